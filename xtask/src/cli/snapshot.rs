//! Runs `snapshot`, which writes or checks the pictures and table of each theme.

use std::path::{Path, PathBuf};

use gridsprite_compile::output_file::Folder;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_import::image;
use gridsprite_model::diagnostic::count;
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::snapshot::{self, Snapshots, StoredFile};

use super::context::Context;
use super::tables::theme_in_full;
use crate::disk;

/// The subfolder where a failed check leaves its pictures.
const CHANGES: &str = "changes";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder for the snapshots [default: `snapshots`, beside the manifest]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Fail if any differs, and leave before, after and difference pictures in DIR/changes
    #[arg(long)]
    check: bool,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let manifest = context.manifest()?;
        let path = self.folder.clone().unwrap_or_else(|| manifest.with_file_name("snapshots"));
        let project = context.open()?;
        // A theme that could not be drawn would lose its snapshots.
        context.if_no_errors(())?;
        let subject = context.review(&project);
        let table = |theme: &Theme| theme_in_full(&project, theme);
        let taken = snapshot::take(&subject, table, &|name| stored(&path.join(name)), self.check);
        let Snapshots { files, changes } =
            context.diagnostics.ok(taken.map_err(|error| error.in_file(&path)))?;

        let place = |path: PathBuf| Span::file(&path).with(path);
        let changes = Folder { path: place(path.join(CHANGES)), files: changes };
        let snapshots = [Folder { path: place(path.clone()), files }];
        let writer = context.review_writer(&path, self.force);
        if !self.check {
            let written = writer.update(&snapshots, &mut context.diagnostics)?;
            if written.is_empty() {
                context.shell.status("Fresh", "every snapshot is up to date");
            }
            written.iter().for_each(|file| context.shell.written(file));
            return writer.clear(changes.path, &mut context.diagnostics);
        }

        if changes.files.is_empty() {
            writer.clear(changes.path, &mut context.diagnostics)?;
        } else {
            writer.update(std::slice::from_ref(&changes), &mut context.diagnostics)?;
            let what =
                format!("{} in {}", count(changes.files.len(), "file"), path_name(&changes.path));
            context.shell.status("Wrote", &what);
        }
        let help =
            "if the change is meant, run this again without `--check`, and commit the folder";
        context.diagnostics.extend(writer.stale_files(&snapshots[0], help));
        context.if_no_errors(())?;
        context.shell.status("Fresh", "every snapshot is up to date");
        Some(())
    }
}

/// Reads a stored snapshot. A file that cannot be read counts as different, and is reported when
/// the folder is compared.
fn stored(path: &Path) -> Option<StoredFile> {
    let bytes = disk::read(path).ok()?;
    let picture = image::read_first_frame(path, &bytes).ok();
    Some(StoredFile { bytes, picture })
}
