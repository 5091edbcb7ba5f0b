//! Writes a rule of targets and inputs, in the part of Make's syntax that Ninja and CMake read too.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::{Span, path_name};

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
        spelt(path).ok_or_else(|| {
            Diagnostic::error(Code::Value, &Span::file(path), cannot_name(path))
                .help("write to another path")
        })
    }))?;
    let mut names: Vec<String> = inputs.iter().filter_map(|path| spelt(path)).collect();
    if let Some(path) = inputs.iter().find(|path| spelt(path).is_none()) {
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

/// Build tools take forward slashes on every system.
pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Escapes a path. Returns `None` if some build tool would take it for another.
fn spelt(path: &Path) -> Option<String> {
    let name = path.to_str()?;
    // `make` expands a leading tilde to a home folder.
    if name.starts_with('~') || name.ends_with(UNSPELLABLE_AT_END) {
        return None;
    }
    let mut spelt = String::new();
    for (index, character) in with_slashes(path).chars().enumerate() {
        match character {
            // This one follows a drive's letter.
            ':' if cfg!(windows) && index == 1 => spelt.push(':'),
            ' ' | '#' | ':' => spelt.extend(['\\', character]),
            '$' => spelt += "$$",
            _ if character.is_control() || UNSPELLABLE.contains(&character) => return None,
            _ => spelt.push(character),
        }
    }
    Some(spelt)
}

fn cannot_name(path: &Path) -> String {
    format!("a depfile cannot spell `{}`", path_name(path))
}
