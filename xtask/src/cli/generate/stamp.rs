//! Writes and recognises a stamp, which is the list of outputs that a build uses as its target.
//!
//! Builds read a stamp as a bare list, so it has no room for a seal. It needs none: as long as it
//! names only outputs, it says nothing that `gen` cannot say again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridsprite_compile::emit;
use gridsprite_compile::output_file::Folder;
use gridsprite_compile::output_file::ledger::{self, Ledger};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};

use super::depfile;
use crate::disk;

/// Lists the outputs, one on each line.
pub(super) fn text(files: &[PathBuf]) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for file in files {
        if file.to_str().is_none_or(|name| name.contains(['\n', '\r'])) {
            let message = format!("a stamp cannot spell `{}`", path_name(file));
            return Err(Diagnostic::error(Code::Value, &Span::file(file), message)
                .help("write to a path that is valid Unicode, with no line break"));
        }
        text += &(depfile::with_slashes(file) + "\n");
    }
    Ok(text)
}

/// Returns true if every line of the file is the path of an output, of this run or of an earlier
/// one.
pub(super) fn is_ours(path: &Path, outputs: &[Folder]) -> bool {
    let Some(text) = depfile::read_text(path) else { return false };
    let names: HashSet<&str> =
        outputs.iter().flat_map(|folder| &folder.files).map(|file| file.name.as_str()).collect();
    text.lines().all(|line| {
        // The line may be relative to another working directory, so a name that is in use is
        // enough.
        let (_, name) = line.rsplit_once('/').unwrap_or(("", line));
        names.contains(name)
            || (emit::may_write(name) && was_output(Path::new(line), name, outputs))
    })
}

/// Returns true if the folder's ledger lists the file, or the file is gone from an output folder.
fn was_output(path: &Path, name: &str, outputs: &[Folder]) -> bool {
    let Ok(folder) = std::path::absolute(path.with_file_name(".")) else { return false };
    let ledger = disk::read(&folder.join(ledger::FILE_NAME)).ok().map(|it| Ledger::parse(&it));
    if path.exists() {
        return ledger.is_some_and(|ledger| ledger.lists(name));
    }
    let is_folder =
        |output: &Folder| std::path::absolute(&*output.path).is_ok_and(|it| it == folder);
    ledger.is_some() || outputs.iter().any(is_folder)
}
