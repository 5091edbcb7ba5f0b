//! Reports colours that break a `[[contrast]]` rule, with the line to blame and suggested fixes.
//! Also warns if a board's light squares are darker than its dark ones.

mod advice;
mod blame;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;
use gridsprite_model::vision::{Vision, luminance};

use self::advice::Advisor;
use self::blame::{Blame, Suspect};
use super::input::CheckInput;
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::{FailedMeasure, Measure, Pair, Reason, below, ratio_text};
use crate::resolve::theme::Theme;

/// If this many pairs fail one rule that covers every ink of a group, the rule itself is probably
/// wrong.
const MANY_FAILURES: usize = 10;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let failures: Vec<(&Theme, Pair<'_>)> = (input.themes.iter())
        .flat_map(|theme| theme.pairs().into_iter().map(move |pair| (theme, pair)))
        .filter(|(_, pair)| !pair.passes())
        .collect();
    if failures.is_empty() {
        return;
    }
    let blame = Blame::among(failures.iter().map(|(_, pair)| pair));
    let mut advisor = Advisor::new(input.project, input.themes);
    for (theme, pair) in &failures {
        let lines = blame.suspects(pair);
        let fixes = advisor.suggest(pair, lines[0].color);
        for (code, fault) in faults(pair) {
            let message = format!("in {}, {fault}", theme.name);
            let mut diagnostic =
                Diagnostic::error(code, lines[0].span, message).label(explain(&lines[0]));
            for line in &lines[1..] {
                diagnostic = diagnostic.also(line.span, explain(line));
            }
            diagnostics.push(fixes.iter().fold(diagnostic, Diagnostic::help));
        }
    }
    diagnostics.extend(unsuitable_rules(failures.iter().map(|(_, pair)| pair)));
}

/// Describes each measure that a pair fails.
pub fn faults(pair: &Pair<'_>) -> Vec<(Code, String)> {
    let [subject, other] = pair.both().map(|color| format!("{} {}", color.label, color.typed()));
    let colors = match pair.reason {
        Reason::Skins(skins) => {
            format!("skins {skins} are alike in every ink: at best, {subject} and {other}")
        }
        Reason::Named | Reason::EveryInk => format!("{subject} and {other}"),
    };
    let fault = |FailedMeasure { measure, figure, least }: FailedMeasure| {
        let (code, what) = match measure {
            Measure::Distance => (Code::Contrast, format!("are {} apart", below(figure, least))),
            Measure::Ratio => {
                (Code::Contrast, format!("have a contrast ratio of {}", ratio_text(figure)))
            }
            Measure::DeltaE(vision) => {
                let eyes = if vision == Vision::Normal { "normal vision" } else { vision.name() };
                (Code::Vision, format!("have a CIEDE2000 of {} with {eyes}", below(figure, least)))
            }
        };
        (code, format!("{colors} {what}; the minimum is {least}"))
    };
    pair.shortfalls().into_iter().map(fault).collect()
}

/// Writes the label that a diagnostic puts on a suspect line.
fn explain(Suspect { span, color }: &Suspect<'_>) -> String {
    let ResolvedColor { label, shown, palette, slot, .. } = color;
    if *span != color.defined_at() {
        format!("{label} takes {}", palette.describe(*slot))
    } else if palette.slot(*slot).adjustments.is_empty() {
        format!("{label}, which the display shows as {shown}")
    } else {
        format!("{label}, which the display shows as {shown} after `[adjust]`")
    }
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

/// Warns if a board's light squares are the darker ones, which makes it look set up wrongly.
pub(super) fn check_squares(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let Some(board) = &input.project.board else { return };
    for theme in input.themes {
        let [light, dark] = &theme.squares[..] else { continue };
        if luminance(light.shown) >= luminance(dark.shown) {
            continue;
        }
        let message = format!(
            "in {}, the light squares, {}, are darker than the dark ones, {}",
            theme.name, light.shown, dark.shown
        );
        let warning = Diagnostic::error(Code::Squares, &board.squares[0].span, message)
            .at_level(Level::Warning)
            .also(&board.squares[1].span, "the dark squares")
            .help(
                "exchange the two colours in that theme's palette, or override their roles there",
            );
        diagnostics.push(warning);
    }
}
