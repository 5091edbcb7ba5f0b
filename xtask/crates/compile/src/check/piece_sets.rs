//! Explains a failure of the contrast rule that `[board]` implies, since no table spells it out.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;

use super::input::CheckInput;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let Some(board) = &input.project.board else { return };
    // The contrast check runs first, so without an error there is nothing to explain.
    if diagnostics.errors() == 0 {
        return;
    }
    let pairs = input.themes.iter().flat_map(|theme| theme.pairs());
    let broken: Vec<&Span> = pairs.filter(|pair| !pair.passes()).map(|pair| pair.rule).collect();
    for set in board.sets.iter().filter(|set| broken.contains(&&set.name.span)) {
        let message =
            format!("`[board]` needs the outline of `{}` to stand out from both squares", set.name);
        let help = format!(
            "to check other inks or thresholds, write a `[[contrast]]` rule with \
             `sprites = {:?}` and both squares in `on`",
            set.name.value
        );
        let note = Diagnostic::error(Code::Contrast, &set.name.span, message).at_level(Level::Note);
        diagnostics.push(note.help(help));
    }
}
