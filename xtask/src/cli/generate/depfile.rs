//! Writes and recognises a depfile. That is a rule of targets and inputs, in the part of Make's
//! syntax that Ninja and CMake read too.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Span, path_name};

use crate::disk;

/// `make` reads each of these as syntax, a pattern or a wildcard, and Ninja would not undo an escape.
const UNSPELLABLE: [char; 8] = [';', '|', '=', '\\', '%', '*', '?', '['];
/// At the end of a name, these mark a member of an archive or a group of targets, or are dropped.
const UNSPELLABLE_AT_END: [char; 4] = [')', '&', ':', ' '];
/// Stands for inputs that cannot be named. It never exists, so the rule always runs.
const ALWAYS: &str = "gridsprite-always-runs";

pub(super) fn rule(
    targets: &[PathBuf],
    inputs: &[PathBuf],
    diagnostics: &mut Diagnostics,
) -> Option<String> {
    let targets = diagnostics.all(targets.iter().map(|path| {
        escape(path).ok_or_else(|| {
            Diagnostic::error(Code::Value, &Span::file(path), cannot_name(path))
                .help("write to another path")
        })
    }))?;
    let mut names: Vec<String> = inputs.iter().filter_map(|path| escape(path)).collect();
    if let Some(path) = inputs.iter().find(|path| escape(path).is_none()) {
        diagnostics.push(
            Diagnostic::warning(Code::Value, &Span::file(path), cannot_name(path))
                .help("until it is renamed, every build runs `gen`"),
        );
        names.push(ALWAYS.to_owned());
    }

    let mut rule = targets.join(" ") + ":";
    for name in &names {
        rule += &format!(" \\\n  {name}");
    }
    rule += "\n";
    // Without a rule of its own, a file that has been removed would stop `make`.
    for name in &names {
        rule += &format!("\n{name}:\n");
    }
    Some(rule)
}

/// Spells a path with forward slashes, which build tools take on every system.
pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Escapes a path. Returns `None` if some build tool would take it for another.
fn escape(path: &Path) -> Option<String> {
    let name = path.to_str()?;
    // `make` expands a leading tilde to a home folder.
    if name.starts_with('~') || name.ends_with(UNSPELLABLE_AT_END) {
        return None;
    }
    let mut escaped = String::new();
    for (index, character) in with_slashes(path).chars().enumerate() {
        match character {
            // The colon after a drive letter is not escaped.
            ':' if cfg!(windows) && index == 1 => escaped.push(':'),
            ' ' | '#' | ':' => escaped.extend(['\\', character]),
            '$' => escaped += "$$",
            _ if character.is_control() || UNSPELLABLE.contains(&character) => return None,
            _ => escaped.push(character),
        }
    }
    Some(escaped)
}

fn cannot_name(path: &Path) -> String {
    format!("a depfile cannot spell `{}`", path_name(path))
}

/// Returns true if the file has exactly the form that [`rule`] writes: one rule with no recipe that
/// depends on a manifest, then an empty rule for each prerequisite. Such a file says nothing that
/// `gen` cannot say again, so it needs no seal.
pub(super) fn is_ours(path: &Path, manifest: &Path) -> bool {
    let Some(text) = read_text(path) else { return false };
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

/// Reads a text file, and turns CRLF into LF.
pub(super) fn read_text(path: &Path) -> Option<String> {
    let text = String::from_utf8(disk::read(path).ok()?).ok()?;
    Some(text.replace("\r\n", "\n"))
}
