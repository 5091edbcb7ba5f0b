//! Two colours that a rule holds apart are too close on the display, or look alike to some eyes.

mod advice;
mod blame;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;
use gridsprite_model::vision::Vision;

use self::advice::Advisor;
use self::blame::{Blame, Suspect};
use super::figure::below;
use super::subject::Subject;
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::{Measure, Pair, Reason, Shortfall, ratio_text};
use crate::resolve::theme::Theme;

/// When so many pairs fail one rule about all of a group's inks, the rule is the likelier fault.
const FLOOD: usize = 10;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    let failures: Vec<(&Theme, Pair<'_>)> = (subject.themes.iter())
        .flat_map(|theme| theme.pairs().into_iter().map(move |pair| (theme, pair)))
        .filter(|(_, pair)| !pair.passes())
        .collect();
    if failures.is_empty() {
        return;
    }
    let blame = Blame::among(failures.iter().map(|(_, pair)| pair));
    let mut advisor = Advisor::new(subject.project, subject.themes);
    for (theme, pair) in &failures {
        let lines = blame.suspects(pair);
        let fixes = advisor.suggest(pair, lines[0].paint);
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
    diagnostics.extend(floods(failures.iter().map(|(_, pair)| pair)));
}

/// What is wrong with a pair, by each measure that it fails.
pub fn faults(pair: &Pair<'_>) -> Vec<(Code, String)> {
    let [subject, other] = pair.both().map(|paint| format!("{} {}", paint.label, paint.typed()));
    let colors = match pair.reason {
        Reason::Skins(skins) => {
            format!("skins {skins} are alike in every ink: at best, {subject} and {other}")
        }
        Reason::Named | Reason::EveryInk => format!("{subject} and {other}"),
    };
    let fault = |Shortfall { measure, figure, least }: Shortfall| {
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

fn explain(Suspect { span, paint }: &Suspect<'_>) -> String {
    let ResolvedColor { label, shown, palette, slot, .. } = paint;
    if *span != paint.defined_at() {
        format!("{label} takes {}", palette.describe(*slot))
    } else if palette.slot(*slot).adjustments.is_empty() {
        format!("{label}, which the display shows as {shown}")
    } else {
        format!("{label}, which the display shows as {shown} after `[adjust]`")
    }
}

/// A note for each rule that seems not to suit its art.
fn floods<'a>(failures: impl Iterator<Item = &'a Pair<'a>>) -> Vec<Diagnostic> {
    let mut rules: Vec<&Span> = Vec::new();
    rules.extend(failures.filter(|pair| matches!(pair.reason, Reason::EveryInk)).map(|it| it.rule));
    rules.sort_by_key(|rule| rule.range.start);
    let flooded = rules.chunk_by(|one, next| one == next).filter(|same| same.len() >= FLOOD);
    let note = |same: &[&Span]| {
        let message =
            format!("{} pairs fail this rule, which checks every ink of its group", same.len());
        let help = "for shaded art, set `outline = true`: then only the inks on a sprite's edge \
                    must stand out, and shades may be close to each other";
        Diagnostic::error(Code::Contrast, same[0], message).at_level(Level::Note).help(help)
    };
    flooded.map(note).collect()
}
