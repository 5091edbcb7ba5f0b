//! Shows and edits a project's files as text, and keeps the version that loses a conflict.

use std::path::Path;

use gridsprite_model::text;
use gridsprite_review::autofix::rewrite;
use serde::Deserialize;
use serde_json::json;

use crate::blobs::Bytes;
use crate::draft::check_inside;
use crate::workspace::{Answer, Workspace};

/// A longer file is not shown, because a browser's text area would freeze the page.
const LONGEST_TEXT: usize = 1 << 20;

/// Says who made one of two versions of a file.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Whose {
    Studio,
    Disk,
}

/// Decodes a file, or returns `None` if it is binary or too long to show.
pub(super) fn as_text(path: &Path, bytes: &[u8]) -> Option<String> {
    let source = (bytes.len() <= LONGEST_TEXT).then(|| text::decode_own_format(path, bytes))?;
    Some(source.ok()?.text.clone())
}

pub(super) fn text(workspace: &Workspace<'_>, path: &Path) -> Answer {
    let bytes = workspace.read_source(path)?;
    // Writing decoded text back would lose the bytes that are not valid, and would compose accents.
    let is_exact = text::as_written(path, &bytes).ok() == as_text(path, &bytes);
    Ok(json!({
        "text": as_text(path, &bytes),
        "size": bytes.len(),
        "editable": is_exact && check_inside(path).is_ok(),
    }))
}

pub(super) fn set_text(workspace: &Workspace<'_>, path: &Path, new: &str) -> Answer {
    let source = text::decode(path, &workspace.read_source(path)?)?;
    let mut overlay = workspace.overlay();
    rewrite::set_text(&mut overlay, &source, new)?;
    workspace.answer_edit(&overlay)
}

pub(super) fn keep_copy(
    workspace: &Workspace<'_>,
    path: &Path,
    whose: Whose,
    Bytes(bytes): Bytes,
) -> Answer {
    check_inside(path)?;
    let whose = match whose {
        Whose::Studio => "studio",
        Whose::Disk => "disk",
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut copy = path.with_file_name(format!("{name}.{whose}.bak"));
    let mut number = 1;
    while workspace.files.exists(&copy) {
        number += 1;
        copy = path.with_file_name(format!("{name}.{whose}-{number}.bak"));
    }
    let mut overlay = workspace.overlay();
    overlay.edits.insert(&copy, bytes);
    workspace.answer_edit(&overlay)
}
