//! `diff`.

use std::path::PathBuf;

use super::Context;
use crate::diagnostic::{Diagnostics, count};
use crate::emit::Folder;
use crate::load::revision;
use crate::name::Name;
use crate::pipeline;
use crate::resolve::{Project, Theme};
use crate::review::Drawable;
use crate::review::diff::{self, Version};
use crate::source::{Span, path_name};
use crate::write;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    /// The folder for summary.md and its pictures
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let checkout = revision::checkout(&manifest, &Name::argument("REV", &self.revision));
        let checkout = context.diagnostics.ok(checkout)?;
        let new = with_default_theme(
            pipeline::open(&manifest, &context.meter, &mut context.diagnostics)?,
            &mut context.diagnostics,
        )?;
        let drawable = Drawable::new(&new.0);
        context.warn_of_failures(&drawable, &new.0.themes);

        // The past cannot be mended, so its faults are not reported.
        let old = checkout.manifest.as_ref().ok_or("That revision has no assets, so everything is new.").and_then(|manifest| {
            let mut faults = Diagnostics::default();
            let opened = pipeline::open(manifest, &context.meter, &mut faults).and_then(|project| with_default_theme(project, &mut faults));
            opened.ok_or("That revision's assets have errors and cannot be drawn, so everything counts as new.")
        });
        let old = old.as_ref().map(|(project, theme)| (Drawable::new(project), theme));
        let old = old.as_ref().map(|(drawable, default_theme)| Version { drawable, default_theme });
        let files = diff::files(
            &self.revision,
            old.map_err(|why| **why),
            Version { drawable: &drawable, default_theme: &new.1 },
        );
        let files = context.diagnostics.ok(files.map_err(|error| error.in_file(&self.out)))?;

        let folder = Folder { path: Span::file(&self.out).holding(self.out.clone()), files };
        write::update(
            std::slice::from_ref(&folder),
            Some("move it away, or choose another folder"),
            &mut context.diagnostics,
        )?;
        let (summary, pictures) = folder.files.split_first()?;
        context.shell.summary(&String::from_utf8_lossy(&summary.bytes));
        let written = format!(
            "{} and {}",
            path_name(&self.out.join(&summary.name)),
            count(pictures.len(), "picture")
        );
        context.shell.status("Wrote", &written);
        Some(())
    }
}

fn with_default_theme(project: Project, diagnostics: &mut Diagnostics) -> Option<(Project, Theme)> {
    let theme = Theme::find(&project, None, diagnostics)?;
    (diagnostics.errors() == 0).then_some((project, theme))
}
