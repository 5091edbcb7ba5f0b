//! Runs `diff`, which shows what has changed visibly since a git revision.

use std::path::PathBuf;

use gridsprite_compile::output_file::Folder;
use gridsprite_compile::pipeline::{self, Encoded, Progress};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::{Diagnostics, count};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::diff::{self, ProjectVersion};
use gridsprite_review::measured::MeasuredProject;

use super::context::Context;
use super::git::{self, Checkout};
use crate::disk::Disk;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    /// The folder for summary.md and its pictures
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let checkout = git::checkout(&manifest, &Name::argument("REV", &self.revision));
        let checkout = context.diagnostics.ok(checkout)?;
        let (project, theme) = with_default_theme(context.open()?, &mut context.diagnostics)?;
        let new = context.review(&project);

        // Nobody can fix an old revision, so its errors are not reported.
        let mut faults = Diagnostics::default();
        let past = open_past(&context.disk, &checkout, &context.progress, &mut faults);
        let past =
            past.as_ref().map(|(project, theme)| (measure_past(project, &mut faults), theme));
        let old = match &past {
            Ok((measured, default_theme)) => Ok(ProjectVersion { measured, default_theme }),
            Err(reason) => Err(**reason),
        };
        let files = diff::files(
            &self.revision,
            old,
            ProjectVersion { measured: &new, default_theme: &theme },
        );

        let folder = Folder { path: Span::file(&self.out).with(self.out.clone()), files };
        let writer = context.review_writer(&self.out, self.force);
        writer.update(std::slice::from_ref(&folder), &mut context.diagnostics)?;
        let (summary, pictures) = folder.files.split_first()?;
        context.shell.summary(str::from_utf8(&summary.bytes).ok()?);
        let written = format!(
            "{} and {}",
            path_name(&self.out.join(&summary.name)),
            count(pictures.len(), "picture")
        );
        context.shell.status("Wrote", &written);
        Some(())
    }
}

/// Opens the project at the old revision, or returns the sentence that says why it cannot be shown.
fn open_past(
    disk: &Disk,
    checkout: &Checkout,
    progress: &dyn Progress,
    faults: &mut Diagnostics,
) -> Result<(Project, Theme), &'static str> {
    let Some(manifest) = &checkout.manifest else {
        return Err("That revision has no assets, so everything is new.");
    };
    pipeline::open(disk, manifest, progress, faults)
        .and_then(|project| with_default_theme(project, faults))
        .ok_or(
            "That revision's assets have errors and cannot be drawn, so everything counts as new.",
        )
}

fn measure_past<'a>(project: &'a Project, faults: &mut Diagnostics) -> MeasuredProject<'a> {
    let encoded = Encoded::new(project, project.outputs_to_measure(), faults);
    MeasuredProject {
        project,
        sizes: if faults.errors() == 0 { encoded.sizes } else { Vec::new() },
    }
}

/// Pairs a project with the theme that its sprites are drawn in. That is the default theme or, if
/// that has an error, the first one.
fn with_default_theme(project: Project, diagnostics: &mut Diagnostics) -> Option<(Project, Theme)> {
    let theme = diagnostics.with_theme_errors(|faults| {
        let first = || {
            project.theme_of(project.themes.first()?.palettes.clone(), &mut Diagnostics::default())
        };
        project.find_theme(None, faults).or_else(first)
    })?;
    project.can_be_shown(diagnostics).then_some((project, theme))
}
