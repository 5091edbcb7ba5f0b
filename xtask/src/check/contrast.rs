//! Two colours that a rule holds apart are too close on the display, or look alike to some eyes.

mod blame;
mod candidate;
mod edit;
mod fix;
mod other_color;
mod other_slot;
mod search;

use self::blame::{Blame, Suspect};
use self::fix::Fixer;
use super::figure::below;
use super::subject::Subject;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::vision::Vision;
use crate::resolve::paint::Paint;
use crate::resolve::pair::Pair;
use crate::resolve::theme::Theme;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    let failures: Vec<(&Theme, Pair<'_>)> = (subject.themes.iter())
        .flat_map(|theme| theme.pairs().into_iter().map(move |pair| (theme, pair)))
        .filter(|(_, pair)| !pair.passes())
        .collect();
    if failures.is_empty() {
        return;
    }
    let blame = Blame::among(failures.iter().map(|(_, pair)| pair));
    let mut fixer = Fixer::new(subject.project, subject.themes);
    for (theme, pair) in &failures {
        let lines = blame.suspects(pair);
        let fixes = fixer.suggest(pair, lines[0].paint);
        for (code, fault) in faults(pair) {
            let [subject, other] =
                pair.both().map(|paint| format!("{} {}", paint.label, paint.typed()));
            let message = format!("in {}, {subject} and {other} {fault}", theme.name);
            let mut diagnostic =
                Diagnostic::error(code, lines[0].span, message).label(explain(&lines[0]));
            for line in &lines[1..] {
                diagnostic = diagnostic.also(line.span, explain(line));
            }
            diagnostics.push(fixes.iter().fold(diagnostic, Diagnostic::help));
        }
    }
}

fn faults(pair: &Pair<'_>) -> impl Iterator<Item = (Code, String)> {
    let contrast = pair.is_too_close().then(|| {
        let least = pair.least.distance;
        (
            Code::Contrast,
            format!("are {} apart; the minimum is {least}", below(pair.distance(), least)),
        )
    });
    let measured = pair.delta_e().zip(pair.least.delta_e).filter(|_| pair.looks_alike());
    let vision = measured.map(|((delta_e, vision), least)| {
        let delta_e = below(delta_e, least);
        let eyes = if vision == Vision::Normal { "normal vision" } else { vision.name() };
        (Code::Vision, format!("have a CIEDE2000 of {delta_e} with {eyes}; the minimum is {least}"))
    });
    contrast.into_iter().chain(vision)
}

fn explain(Suspect { span, paint }: &Suspect<'_>) -> String {
    let Paint { label, shown, palette, slot, .. } = paint;
    if *span == paint.defined_at() {
        format!("{label}, which the display shows as {shown}")
    } else {
        format!("{label} takes {}", palette.describe(*slot))
    }
}
