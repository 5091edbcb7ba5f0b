//! Runs `check --fix`, which writes the edits that make a project pass its contrast rules.

use std::sync::Arc;

use gridsprite_compile::pipeline::{self, Encoded};
use gridsprite_model::diagnostic::Level;
use gridsprite_model::source::path_name;
use gridsprite_review::autofix::originals::Originals;
use gridsprite_review::autofix::revision::{Record, Revision};
use gridsprite_review::autofix::{Mender, Trial};

use super::context::Context;
use super::tables::columns;
use crate::write::batch::Batch;
use crate::write::guard::Guard;

/// Edits the project if it then passes. What is still wrong is left for the check that follows.
pub(super) fn run(denies_warnings: bool, context: &mut Context) -> Option<()> {
    let manifest = context.manifest()?;
    let originals = Originals::read(&context.disk, &manifest);
    let mender = Mender { manifest: &manifest, only: None, progress: &context.progress };
    let Ok(trial) = mender.open(Revision::new(Arc::new(context.disk.clone()))) else {
        context.shell.status("Kept", "every file as it was, since no colour mends these errors");
        return Some(());
    };
    let trial = match mender.update_pins(trial).and_then(|trial| mender.mend(trial)) {
        Ok(trial) => trial,
        Err(stuck) => {
            context.shell.status("Kept", &format!("every file as it was, since {stuck}"));
            return Some(());
        }
    };
    if trial.revision.changes.is_empty() {
        return Some(());
    }
    if !passes(&trial, denies_warnings) {
        context.shell.status("Kept", "every file as it was, since more is wrong than its colours");
        return Some(());
    }
    let guard = Guard::new(&context.disk);
    let mut batch = Batch::new(&guard);
    let staged = trial
        .revision
        .overlay
        .edits
        .iter()
        .try_for_each(|(path, bytes)| batch.edit(path, originals.of(path), bytes));
    context.diagnostics.ok(staged.and_then(|()| batch.commit()))?;
    context.shell.summary(&format!("{}\n", changes(&trial.revision.changes)));
    for (path, _) in trial.revision.overlay.edits.iter() {
        context.shell.status("Fixed", &path_name(path));
    }
    Some(())
}

/// Lays the edits out as a table.
pub(super) fn changes(records: &[Record]) -> String {
    let rows =
        records.iter().cloned().map(|Record { file, what, was, now }| [file, what, was, now]);
    columns(["file", "edit", "was", "now"], rows)
}

/// Returns true if the edited project passes every check, and not only the contrast rules.
fn passes(Trial { project, findings, .. }: &Trial, denies_warnings: bool) -> bool {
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
