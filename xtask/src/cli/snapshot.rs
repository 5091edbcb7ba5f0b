//! Runs `snapshot`, which writes or checks the pictures and table of each theme.

use std::fs;
use std::path::{Path, PathBuf};

use gridsprite_compile::output_file::{Folder, seal};
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_import::image;
use gridsprite_model::diagnostic::count;
use gridsprite_model::source::{Span, Spanned, path_name};
use gridsprite_review::snapshot::{self, Snapshots, StoredFile};

use super::context::Context;
use super::tables::theme_in_full;
use crate::disk;
use crate::write::folder::Writer;
use crate::write::guard::Claim;

/// The subfolder where a failed check leaves its pictures.
const CHANGES: &str = "changes";
const GITIGNORE: &str = ".gitignore";
/// What git is to ignore in [`CHANGES`]. It is not `*`, which would hide a person's own files there.
const IGNORED: &str = "/.gitignore
/.gridsprite-files
/*-before.png
/*-after.png
/*-after.txt
/*-difference.png
";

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
            return remove_changes(changes.path, &writer, context);
        }

        if changes.files.is_empty() {
            remove_changes(changes.path, &writer, context)?;
        } else {
            writer.update(std::slice::from_ref(&changes), &mut context.diagnostics)?;
            hide_from_git(&changes.path, context)?;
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

/// Makes the folder of changes ignore itself, unless a person has put a `.gitignore` there.
fn hide_from_git(folder: &Path, context: &mut Context) -> Option<()> {
    let path = folder.join(GITIGNORE);
    if !is_ours(&path, context) {
        return Some(());
    }
    context.write(&path, &seal::text(format!("# {}\n{IGNORED}", seal::COMMENT)), false)
}

/// Removes what gridsprite wrote in the folder of changes, and the folder if that leaves it empty.
fn remove_changes(
    folder: Spanned<PathBuf>,
    writer: &Writer<'_>,
    context: &mut Context,
) -> Option<()> {
    writer.clear(folder.clone(), &mut context.diagnostics)?;
    let path = folder.join(GITIGNORE);
    if is_ours(&path, context) && path.metadata().is_ok_and(|file| file.len() > 0) {
        // This fails, as it should, if anything else has been put there.
        let _ = fs::remove_file(path).and_then(|()| fs::remove_dir(&*folder));
    }
    Some(())
}

/// Returns true if nobody's work would be lost with this file. `--force` is about snapshots, and
/// does not count.
fn is_ours(path: &Path, context: &Context) -> bool {
    !path.is_symlink() && context.guard(path).allow_replacing(path, Claim::Unknown).is_ok()
}

/// Reads a stored snapshot. A file that cannot be read counts as different, and is reported when
/// the folder is compared.
fn stored(path: &Path) -> Option<StoredFile> {
    let bytes = disk::read(path).ok()?;
    let picture = image::read_first_frame(path, &bytes).ok();
    Some(StoredFile { bytes, picture })
}
