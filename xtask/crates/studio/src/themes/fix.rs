//! Finds the edits that `check --fix` would make.

use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;
use gridsprite_review::autofix::Fixer;
use gridsprite_review::autofix::pending::{ChangeRecord, PendingEdits};
use serde_json::{Value, json};

use crate::workspace::{Answer, Workspace};

pub(super) fn run(workspace: &Workspace<'_>) -> Answer {
    let fixer = Fixer { manifest: workspace.manifest, only: None, progress: workspace.progress };
    let edited = fixer.open(PendingEdits::new(Arc::clone(&workspace.files)))?;
    let fixed = fixer.update_pins(edited).and_then(|edited| fixer.fix_all(edited));
    let fixed = fixed.map_err(|error| {
        Diagnostic::error(Code::Contrast, &Span::argument("--fix", ""), error.to_string())
            .help("the search moves one colour at a time, so it never makes a dark theme light")
            .help("unlock a colour, or move one by hand, and try again")
    })?;
    Ok(json!({
        "changes": workspace.changes(&fixed.pending.overlay)?,
        "records": records(&fixed.pending.changes),
    }))
}

/// Lists each change in the words of the command line's table.
pub(super) fn records(records: &[ChangeRecord]) -> Value {
    let row = |ChangeRecord { file, what, was, now }: &ChangeRecord| json!({ "file": file, "what": what, "was": was, "now": now });
    records.iter().map(row).collect()
}
