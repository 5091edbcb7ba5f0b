//! Reports colours that break a `[[contrast]]` rule: one error for each line that is to blame,
//! with suggested fixes. Also warns if a board's light squares are darker than its dark ones.

mod advice;
mod blame;
mod wording;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;
use gridsprite_model::vision::luminance;

use self::advice::Advisor;
pub use self::wording::faults;
use super::input::CheckInput;
use crate::resolve::pair::{Pair, Reason};
use crate::resolve::theme::Theme;
use crate::suggest::cost::Costs;
use crate::suggest::policy::{Baseline, Policy};

/// If this many pairs fail one rule that covers every ink of a group, the rule itself is probably
/// wrong.
const MANY_FAILURES: usize = 10;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    if input.themes.iter().all(Theme::passes) {
        return;
    }
    // A preview may be of a theme that the manifest does not list.
    let listed = &input.project.themes;
    let unlisted =
        input.themes.iter().filter(|theme| !listed.iter().any(|it| it.name.is(&theme.name)));
    let themes: Vec<&Theme> = listed.iter().chain(unlisted).collect();
    let mut others = input.project.unlisted_themes();
    others.retain(|other| !themes.iter().any(|theme| theme.name.is(&other.name)));
    let all: Vec<&Theme> = themes.iter().copied().chain(&others).collect();
    let baseline = Baseline::of(all.iter().copied());
    let pairs: Vec<Pair<'_>> = themes.iter().flat_map(|theme| theme.every_pair()).collect();
    let project = input.project;
    let mut advisor = Advisor::new(
        Policy { project, themes: &all, baseline: &baseline },
        Costs { project, themes: &themes, pairs: &pairs },
    );

    let causes = blame::by_cause(input.themes, &all);
    for failures in &causes {
        let help = advisor.suggest(failures);
        diagnostics.push(help.into_iter().fold(wording::error(failures), Diagnostic::help));
    }
    diagnostics.extend(unsuitable_rules(causes.iter().flatten().map(|failure| &failure.pair)));
}

/// Writes a note for each rule that fails so often that it probably does not suit its art.
fn unsuitable_rules<'a>(failures: impl Iterator<Item = &'a Pair<'a>>) -> Vec<Diagnostic> {
    let mut rules: Vec<&Span> = Vec::new();
    rules.extend(failures.filter(|pair| matches!(pair.reason, Reason::EveryInk)).map(|it| it.rule));
    rules.sort_by_key(|rule| rule.range.start);
    let unsuitable =
        rules.chunk_by(|one, next| one == next).filter(|same| same.len() >= MANY_FAILURES);
    let note = |same: &[&Span]| {
        let message =
            format!("{} pairs fail this rule, which checks every ink of its group", same.len());
        let help = "for shaded art, set `outline = true`: then only the inks on a sprite's edge \
                    must stand out, and shades may be close to each other";
        Diagnostic::error(Code::Contrast, same[0], message).at_level(Level::Note).help(help)
    };
    unsuitable.map(note).collect()
}

/// Warns if a board's light squares are the darker ones, which makes it look set up wrongly, or if
/// all its squares are one colour.
pub(super) fn check_squares(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let Some(board) = &input.project.board else { return };
    for theme in input.themes {
        let [light, dark] = &theme.squares[..] else { continue };
        let (name, light, dark) = (&theme.name, light.shown, dark.shown);
        let (message, help) = if light == dark {
            let message = format!("in {name}, the light and the dark squares are both {light}");
            (message, "give them different colours")
        } else if luminance(light) < luminance(dark) {
            let message = format!(
                "in {name}, the light squares, {light}, are darker than the dark ones, {dark}"
            );
            (
                message,
                "exchange the two colours in that theme's palette, or override their roles there",
            )
        } else {
            continue;
        };
        let warning = Diagnostic::error(Code::Squares, &board.squares[0].span, message)
            .at_level(Level::Warning)
            .also(&board.squares[1].span, "the dark squares")
            .help(help);
        diagnostics.push(warning);
    }
}
