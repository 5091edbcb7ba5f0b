//! Recognises the depfile and the stamp of an earlier run.
//!
//! Builds read a stamp as a bare list, so it has no room for a seal. Neither file needs one: each
//! says nothing that `gen` cannot say again, as long as it has exactly the form that `gen` gives it.

use std::collections::HashSet;
use std::path::Path;

use gridsprite_compile::output_file::{Folder, OutputFile};

use crate::disk;
use crate::write::ledger::Ledger;

/// Whether the file is one rule with no recipe that depends on a manifest, then an empty rule for
/// each of its prerequisites, and nothing else.
pub(super) fn is_depfile(path: &Path, manifest: &Path) -> bool {
    let Some(text) = read(path) else { return false };
    let mut paragraphs = text.strip_suffix('\n').unwrap_or_default().split("\n\n");
    let mut rule = paragraphs.next().unwrap_or_default().split(" \\\n  ");
    let targets = rule.next().unwrap_or_default();
    let prerequisites: Vec<&str> = rule.collect();

    // A name is not escaped alike on the two sides of a colon.
    let unescaped = |name: &str| name.replace('\\', "");
    let empty_rules = prerequisites.iter().map(|name| unescaped(name) + ":");
    let is_manifest = |name: &&str| Path::new(name).extension() == manifest.extension();
    targets.ends_with(':')
        && !targets.contains('\n')
        && prerequisites.iter().any(is_manifest)
        && paragraphs.map(unescaped).eq(empty_rules)
}

/// Whether every line of the file is the path of an output, of this run or of an earlier one.
pub(super) fn is_stamp(path: &Path, outputs: &[Folder]) -> bool {
    let Some(text) = read(path) else { return false };
    let names: HashSet<&str> =
        outputs.iter().flat_map(|folder| &folder.files).map(|file| file.name.as_str()).collect();
    text.lines().all(|line| {
        // The line may count from another working directory, so a name that is in use is enough.
        let (_, name) = line.rsplit_once('/').unwrap_or(("", line));
        names.contains(name)
            || (OutputFile::is_for_program(name) && was_output(Path::new(line), name, outputs))
    })
}

/// Whether its folder lists the file, or is an output folder from which the file has gone.
fn was_output(path: &Path, name: &str, outputs: &[Folder]) -> bool {
    let Ok(folder) = std::path::absolute(path.with_file_name(".")) else { return false };
    let ledger = Ledger::read(&folder);
    if path.exists() {
        return ledger.is_some_and(|ledger| ledger.lists(name));
    }
    let is_folder =
        |output: &Folder| std::path::absolute(&*output.path).is_ok_and(|it| it == folder);
    ledger.is_some() || outputs.iter().any(is_folder)
}

fn read(path: &Path) -> Option<String> {
    let text = String::from_utf8(disk::read(path).ok()?).ok()?;
    Some(text.replace("\r\n", "\n"))
}
