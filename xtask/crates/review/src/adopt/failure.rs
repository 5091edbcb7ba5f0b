//! Words the error for a palette that no placing makes pass.

use gridsprite_compile::check::contrast::faults;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::name::Name;

use super::held::HeldRole;
use crate::autofix::pending::ChangeRecord;
use crate::autofix::{EditedProject, FixError};

/// The most changes of colour that one message lists.
const MOST_LISTED: usize = 6;

/// Makes the error for the best placing, which has these failing pairs.
pub(super) fn no_placing(name: &Name, failures: &[Pair<'_>], held: &[HeldRole]) -> Diagnostic {
    let sets = if held.is_empty() { "" } else { " with the roles that are set" };
    let fails = count(failures.len(), "pair");
    listing(format!("no placing of `{name}` passes{sets}: the best fails {fails}"), failures)
}

/// Makes the error for the pairs whose colours are both set, if there are any. No placing or nudge
/// can change those.
pub(super) fn conflicting_sets(failures: &[Pair<'_>], held: &[HeldRole]) -> Option<Diagnostic> {
    let is_set = |pair: &&Pair<'_>| {
        pair.both().into_iter().all(|color| held.iter().any(|held| held.decides(color)))
    };
    let conflicts: Vec<Pair<'_>> = failures.iter().filter(is_set).copied().collect();
    let message = "the colours that are set break a rule, whatever the others are";
    let error = (!conflicts.is_empty()).then(|| listing(message.to_owned(), &conflicts))?;
    Some(error.help("set other colours, or fewer"))
}

/// Makes an error at the first pair's rule, with a line for each pair. Rendering caps those.
fn listing(message: String, failures: &[Pair<'_>]) -> Diagnostic {
    let first_faults = failures.iter().filter_map(|pair| faults(pair).into_iter().next());
    let (codes, lines): (Vec<Code>, Vec<String>) = first_faults.unzip();
    let label = if failures.len() == 1 { "this rule" } else { "the first pair's rule" };
    let error = Diagnostic::error(codes[0], failures[0].rule, message).label(label);
    lines.into_iter().fold(error, Diagnostic::note)
}

/// Adds the help for a failing placing: what `--nudge` would change, or why it cannot help.
pub(super) fn advise(
    error: Diagnostic,
    nudged: &Result<EditedProject, FixError>,
    held: &[HeldRole],
) -> Diagnostic {
    match nudged {
        Ok(edited) => {
            let changes = nudges(&edited.pending.changes);
            error
                .help(format!("the least change found that passes is {changes}"))
                .help("`--nudge` makes that change")
        }
        Err(why) => {
            let other = if held.is_empty() { "take another palette" } else { "set other colours" };
            error
                .help(format!("`--nudge` cannot help, since {why}"))
                .help(format!("loosen the rules, or {other}"))
        }
    }
}

/// Lists changes of colour, as in "#313131 to #3A3D3A in slot 1".
pub(super) fn nudges(changes: &[ChangeRecord]) -> String {
    let listed = changes.iter().take(MOST_LISTED);
    let mut words: Vec<String> =
        listed.map(|it| format!("{} to {} in {}", it.was, it.now, it.what)).collect();
    if changes.len() > MOST_LISTED {
        words.push(format!("and {} more", changes.len() - MOST_LISTED));
    }
    words.join(", ")
}
