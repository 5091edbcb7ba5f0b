//! Runs `check --fix`, which writes the edits that make a project pass its contrast rules.

use std::sync::Arc;

use gridsprite_compile::pipeline::{self, Encoded};
use gridsprite_model::diagnostic::Level;
use gridsprite_model::source::path_name;
use gridsprite_review::autofix::pending::{ChangeRecord, Originals, PendingEdits};
use gridsprite_review::autofix::{EditedProject, Fixer};

use super::context::Context;
use super::tables::columns;
use crate::write::batch::Batch;
use crate::write::guard::Guard;

/// Edits the project if it then passes. What is still wrong is left for the check that follows.
pub(super) fn run(denies_warnings: bool, context: &mut Context) -> Option<()> {
    let manifest = context.manifest()?;
    let originals = Originals::read(&context.disk, &manifest);
    let fixer = Fixer { manifest: &manifest, only: None, progress: &context.progress };
    let Ok(edited) = fixer.open(PendingEdits::new(Arc::new(context.disk.clone()))) else {
        context.shell.status("Kept", "every file as it was, since no colour mends these errors");
        return Some(());
    };
    let edited = match fixer.update_pins(edited).and_then(|edited| fixer.fix_all(edited)) {
        Ok(edited) => edited,
        Err(error) => {
            context.shell.status("Kept", &format!("every file as it was, since {error}"));
            return Some(());
        }
    };
    if edited.pending.changes.is_empty() {
        return Some(());
    }
    if !passes(&edited, denies_warnings) {
        context.shell.status("Kept", "every file as it was, since more is wrong than its colours");
        return Some(());
    }
    let guard = Guard::new(&context.disk);
    let mut batch = Batch::new(&guard);
    let staged = edited
        .pending
        .overlay
        .edits
        .iter()
        .try_for_each(|(path, bytes)| batch.edit(path, originals.of(path), bytes));
    context.diagnostics.ok(staged.and_then(|()| batch.commit()))?;
    context.shell.summary(&format!("{}\n", changes(&edited.pending.changes)));
    for (path, _) in edited.pending.overlay.edits.iter() {
        context.shell.status("Fixed", &path_name(path));
    }
    Some(())
}

/// Lays the edits out as a table.
pub(super) fn changes(records: &[ChangeRecord]) -> String {
    let rows =
        records.iter().cloned().map(|ChangeRecord { file, what, was, now }| [file, what, was, now]);
    columns(["file", "edit", "was", "now"], rows)
}

/// Returns true if the edited project passes every check, and not only the contrast rules.
fn passes(EditedProject { project, findings, .. }: &EditedProject, denies_warnings: bool) -> bool {
    let mut findings = findings.clone();
    if project.outputs.is_empty() {
        Encoded::new(project, project.outputs_to_measure(), &mut findings)
            .check(project, &mut findings);
    } else {
        pipeline::compile(project, &(), &mut findings);
    }
    let has_warnings = findings.iter().any(|finding| finding.level() == Level::Warning);
    findings.errors() == 0 && !(denies_warnings && has_warnings)
}
