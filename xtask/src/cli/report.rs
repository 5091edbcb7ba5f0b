//! `report`.

use std::path::PathBuf;

use super::{Context, named_with};
use crate::pipeline;
use crate::review::{Drawable, gallery};
use crate::source::path_name;
use crate::write::atomic;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The page to write
    #[arg(value_name = "OUT.html", value_parser = named_with(&["html", "htm"], "the page's name ends in .html"))]
    out: PathBuf,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project =
            pipeline::open(&context.manifest()?, &context.meter, &mut context.diagnostics)?;
        let drawable = Drawable::new(context.clean(&project)?);
        context.warn_of_failures(&drawable, &project.themes);
        let page = gallery::page(&drawable).map_err(|error| error.in_file(&self.out));
        context.diagnostics.ok(page.and_then(|page| atomic::replace(&self.out, page.as_bytes())))?;
        context.shell.status("Wrote", &path_name(&self.out));
        Some(())
    }
}
