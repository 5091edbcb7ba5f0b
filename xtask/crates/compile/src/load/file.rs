//! Holds what all the loaders share: reading a file that another names, skipping the files that
//! editors leave behind, and reporting progress.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Span, Spanned, path_name};
use gridsprite_model::text;

use crate::files::Files;

/// Takes a verb such as "Reading", the number of files that are done, and the number of all files.
pub(crate) type ReportProgress<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);

pub fn read_text(files: &dyn Files, path: &Path) -> Result<Arc<Source>, Diagnostic> {
    text::decode(path, &files.read(path)?)
}

/// Reads a file that another file names. `what` is the word for it in errors, such as "tileset".
pub(super) fn read_named(
    files: &dyn Files,
    path: &Spanned<PathBuf>,
    what: &str,
) -> Result<Vec<u8>, Diagnostic> {
    if !files.exists(path) {
        let message = format!("the {what} `{}` is not there", path_name(path));
        return Err(Diagnostic::error(Code::Missing, &path.span, message)
            .help("its path counts from the folder of the file that names it"));
    }
    files.read(path).map_err(|error| error.at(&path.span))
}

/// Returns true for a file that an editor or a file manager left behind. Patterns and folder scans
/// skip such files.
pub fn is_clutter(path: &Path) -> bool {
    const FROM_FILE_MANAGERS: [&str; 4] = ["desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r"];
    const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".orig", ".swp"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // `~.txt` and `..txt` are a font's tilde and full stop.
    let is_one_character = path.file_stem().is_some_and(|stem| stem.len() == 1);
    (name.starts_with(['.', '~']) && !is_one_character)
        || (name.starts_with('#') && name.ends_with('#'))
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || FROM_FILE_MANAGERS.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Returns the name of the asset in a file, which is its stem. The span is the whole file.
pub(super) fn name_of(path: &Path) -> Name {
    Span::file(path).with(text::stem(path))
}
