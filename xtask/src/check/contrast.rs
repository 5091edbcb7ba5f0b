//! Two colours that a rule holds apart are too close on the display.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Subject;
use crate::color::Rgb;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::resolve::{Paint, Pair, Theme};
use crate::source::Span;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    let failures: Vec<(&Theme, Pair<'_>)> = (subject.themes.iter())
        .flat_map(|theme| theme.pairs().into_iter().map(move |pair| (theme, pair)))
        .filter(|(_, pair)| !pair.passes())
        .collect();
    let mut involvement: HashMap<&Span, usize> = HashMap::new();
    for (_, pair) in &failures {
        for span in suspects(pair).iter().map(|line| line.span).collect::<HashSet<&Span>>() {
            *involvement.entry(span).or_default() += 1;
        }
    }
    for (theme, pair) in &failures {
        // One bad edit usually breaks several pairs, so the line that most failures share is
        // the likeliest to be it. A tie goes to a line that sets a palette apart from its base.
        let mut lines = suspects(pair);
        lines.sort_by_key(|line| {
            std::cmp::Reverse((involvement[line.span], line.paint.palette.departs_at(line.span)))
        });
        diagnostics.push(report(theme, pair, &lines));
    }
}

/// A line whose edit could mend a failure.
struct Suspect<'a> {
    span: &'a Span,
    paint: &'a Paint,
}

fn share_a_slot(pair: &Pair<'_>) -> bool {
    pair.subject.slot == pair.other.slot && Rc::ptr_eq(&pair.subject.palette, &pair.other.palette)
}

fn suspects<'a>(pair: &Pair<'a>) -> Vec<Suspect<'a>> {
    let both = |line: fn(&Paint) -> &Span| {
        [pair.subject, pair.other].map(|paint| Suspect { span: line(paint), paint })
    };
    if !share_a_slot(pair) {
        both(Paint::defined_at).into_iter().chain(both(|paint| &paint.chosen_at)).collect()
    } else if pair.subject.chosen_at == pair.other.chosen_at {
        both(|paint| &paint.named_at).into()
    } else {
        both(|paint| &paint.chosen_at).into()
    }
}

fn report(theme: &Theme, pair: &Pair<'_>, lines: &[Suspect<'_>]) -> Diagnostic {
    let Pair { subject, other, min_distance } = pair;
    let message = format!(
        "in {}, {} {} and {} {} are {} apart; the minimum is {min_distance}",
        theme.name,
        subject.label,
        typed(subject),
        other.label,
        typed(other),
        below(pair.distance(), *min_distance),
    );
    let (culprit, rest) = (&lines[0], &lines[1..]);
    let Paint { label, palette, slot, .. } = culprit.paint;
    let help = if share_a_slot(pair) {
        format!(
            "both take {} of {}; give {label} another slot",
            palette.describe(*slot),
            palette.name
        )
    } else {
        format!(
            "change {} of {}, or give {label} another slot",
            palette.describe(*slot),
            palette.name
        )
    };
    let diagnostic = Diagnostic::error(Code::Contrast, culprit.span, message);
    let diagnostic = diagnostic.label(explain(culprit)).help(help);
    rest.iter().fold(diagnostic, |diagnostic, line| diagnostic.also(line.span, explain(line)))
}

fn typed(paint: &Paint) -> Rgb {
    *paint.palette.slot(paint.slot).color
}

fn explain(Suspect { span, paint }: &Suspect<'_>) -> String {
    if *span == paint.defined_at() {
        format!("{}, which the display shows as {}", paint.label, paint.shown)
    } else {
        format!("{} takes {}", paint.label, paint.palette.describe(paint.slot))
    }
}

/// A distance to one decimal, or to more where rounding would make it look like a pass.
fn below(distance: f64, minimum: f64) -> String {
    let decimals = if minimum - distance < 0.05 { 3 } else { 1 };
    format!("{distance:.decimals$}")
}
