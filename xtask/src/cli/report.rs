//! Runs `report`, which writes the gallery as one HTML page.

use std::path::PathBuf;

use gridsprite_model::source::path_name;
use gridsprite_review::gallery;

use super::context::Context;
use super::out_file::named_with;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The page to write
    #[arg(value_name = "OUT.html", value_parser = named_with(&["html", "htm"], "the page's name ends in .html"))]
    out: PathBuf,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project = context.open_to_show().filter(|project| !project.themes.is_empty())?;
        let subject = context.review(&project);
        let page = gallery::page(&subject).map_err(|error| error.in_file(&self.out));
        let page = context.diagnostics.ok(page)?;
        context.write(&self.out, &page, self.force)?;
        context.shell.status("Wrote", &path_name(&self.out));
        Some(())
    }
}
