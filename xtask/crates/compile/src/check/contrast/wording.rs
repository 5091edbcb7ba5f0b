//! Words the error for the failing pairs of one cause.

use std::collections::{HashMap, HashSet};

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::vision::Vision;

use super::blame::{Failure, Suspect, involved};
use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::{FailedMeasure, Measure, Pair, Reason, below, ratio_text};

/// A list in a message names this many things, and counts the rest.
const MOST_NAMED: usize = 3;

/// Makes the error for one cause. It has no help yet.
pub(super) fn error(failures: &[Failure<'_>]) -> Diagnostic {
    let Failure { theme, pair, culprit } = &failures[0];
    let is_only_vision = failures.iter().all(|failure| {
        failure.pair.shortfalls().iter().all(|it| matches!(it.measure, Measure::DeltaE(_)))
    });
    let code = if is_only_vision { Code::Vision } else { Code::Contrast };
    let is_adjustment = theme.palettes.background.adjust_table.as_ref() == Some(culprit.span);
    let label =
        if is_adjustment { "changes every inherited colour".to_owned() } else { explain(culprit) };
    // One pair may fail in just the same way in several themes.
    let first_faults = faults(pair);
    if failures.iter().any(|failure| faults(&failure.pair) != first_faults) {
        let error = Diagnostic::error(code, culprit.span, summary(failures, is_adjustment));
        return pair_lines(failures).into_iter().fold(error.label(label), Diagnostic::note);
    }

    let mut faults = first_faults.into_iter().map(|(_, fault)| fault);
    let message = format!("in {}, {}", themes(failures), faults.next().unwrap_or_default());
    let mut error = Diagnostic::error(code, culprit.span, message).label(label);
    let rival = pair.rival_of(culprit.color);
    let of_rival = involved(pair).into_iter().find(|line| std::ptr::eq(line.color, rival));
    if let Some(line) = of_rival.filter(|line| line.span != culprit.span) {
        error = error.also(line.span, explain(&line));
    }
    faults.fold(error, Diagnostic::note)
}

/// Describes each measure that a pair fails, in a whole sentence.
pub fn faults(pair: &Pair<'_>) -> Vec<(Code, String)> {
    let [subject, other] = pair.both().map(|color| format!("{} {}", color.label, color.typed()));
    let colors = colors(pair, &subject, &other);
    let fault = |FailedMeasure { measure, figure, least }: FailedMeasure| {
        let (code, what) = match measure {
            Measure::Distance => (Code::Contrast, format!("are {} apart", below(figure, least))),
            Measure::Ratio => {
                (Code::Contrast, format!("have a contrast ratio of {}", ratio_text(figure)))
            }
            Measure::DeltaE(vision) => {
                let figure = below(figure, least);
                (Code::Vision, format!("have a CIEDE2000 of {figure} with {}", eyes(vision)))
            }
        };
        (code, format!("{colors} {what}; the minimum is {least}"))
    };
    pair.shortfalls().into_iter().map(fault).collect()
}

fn colors(pair: &Pair<'_>, subject: &str, other: &str) -> String {
    match pair.reason {
        Reason::Skins(skins) => {
            format!("skins {skins} are alike in every ink: at best, {subject} and {other}")
        }
        Reason::Named | Reason::EveryInk => format!("{subject} and {other}"),
    }
}

fn themes(failures: &[Failure<'_>]) -> String {
    listed(failures.iter().map(|failure| failure.theme.name.to_string()))
}

fn eyes(vision: Vision) -> &'static str {
    if vision == Vision::Normal { "normal vision" } else { vision.name() }
}

/// Says in one line which colour is too close to which others, and in which themes.
fn summary(failures: &[Failure<'_>], is_adjustment: bool) -> String {
    let themes = themes(failures);
    if is_adjustment {
        return format!(
            "in {themes}, `[adjust]` brings {} too close",
            count(failures.len(), "pair")
        );
    }
    let culprit = failures[0].culprit.color;
    let is_one_color = failures.iter().all(|it| it.culprit.color.typed() == culprit.typed());
    let names = listed(failures.iter().map(|failure| failure.culprit.color.label.to_string()));
    let is_one_name = failures.iter().all(|it| it.culprit.color.label == culprit.label);
    let subject = match (is_one_name, is_one_color) {
        (true, true) => format!("{names} {} is", culprit.typed()),
        (true, false) => format!("{names} is"),
        (false, true) => format!("{names}, at {}, are", culprit.typed()),
        (false, false) => format!("{names} are"),
    };
    let rival =
        |Failure { pair, culprit, .. }: &Failure<'_>| match &pair.rival_of(culprit.color).label {
            // As when a sprite is outlined in the role that it stands on.
            label if *label == culprit.color.label => "another use of it".to_owned(),
            label => label.to_string(),
        };
    format!("in {themes}, {subject} too close to {}", listed(failures.iter().map(rival)))
}

/// Writes a line for each pair. Themes in which a pair has the same figures share its line.
fn pair_lines(failures: &[Failure<'_>]) -> Vec<String> {
    let mut lines: Vec<(String, Vec<String>)> = Vec::new();
    let mut index_of: HashMap<String, usize> = HashMap::new();
    for Failure { theme, pair, .. } in failures {
        let line = pair_line(pair);
        let index = *index_of.entry(line.clone()).or_insert(lines.len());
        if index == lines.len() {
            lines.push((line, Vec::new()));
        }
        lines[index].1.push(theme.name.to_string());
    }
    let is_one_theme = failures.iter().all(|it| std::ptr::eq(it.theme, failures[0].theme));
    let with_themes = |(line, themes): (String, Vec<String>)| match is_one_theme {
        true => line,
        false => format!("in {}, {line}", listed(themes)),
    };
    lines.into_iter().map(with_themes).collect()
}

fn pair_line(pair: &Pair<'_>) -> String {
    let [subject, other] = pair.both().map(|color| color.label.to_string());
    let figure = |FailedMeasure { measure, figure, least }: FailedMeasure| match measure {
        Measure::Distance => format!("distance {} < {least}", below(figure, least)),
        Measure::Ratio => format!("ratio {} < {least}", ratio_text(figure)),
        Measure::DeltaE(vision) => {
            format!("CIEDE2000 {} < {least} with {}", below(figure, least), eyes(vision))
        }
    };
    let figures: Vec<String> = pair.shortfalls().into_iter().map(figure).collect();
    format!("{}: {}", colors(pair, &subject, &other), figures.join(", "))
}

/// Writes the caption that a diagnostic puts on a suspect line.
fn explain(Suspect { span, color }: &Suspect<'_>) -> String {
    let ResolvedColor { label, shown, palette, slot, .. } = color;
    if *span != color.defined_at() {
        let source =
            color.palette_slot().map_or(color.typed().to_string(), |it| palette.describe(it));
        format!("{label} takes {source}")
    } else if palette.slot(*slot).adjustments.is_empty() {
        format!("{label}, which the display shows as {shown}")
    } else {
        format!("{label}, which the display shows as {shown} after `[adjust]`")
    }
}

/// Joins names as a sentence would, without repeats: "a", "a and b", or "a, b, c and 2 more".
pub(super) fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut seen: HashSet<String> = HashSet::new();
    let mut names: Vec<String> = names.into_iter().filter(|it| seen.insert(it.clone())).collect();
    if names.len() > MOST_NAMED + 1 {
        let more = names.drain(MOST_NAMED..).count();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
