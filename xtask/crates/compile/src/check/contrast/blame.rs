//! Groups failing pairs by the line that most likely caused them.
//!
//! A pair's two colours are each decided by two lines: one gives the colour, and one picks the
//! slot. Comparing with the theme's base narrows those down. Of the lines that are left, the one
//! that the most failures share is blamed, since one bad edit usually breaks several pairs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gridsprite_model::source::Span;

use crate::resolve::color::{Label, ResolvedColor};
use crate::resolve::pair::Pair;
use crate::resolve::theme::Theme;

/// A line that could be edited to fix a failure.
#[derive(Clone, Copy)]
pub(super) struct Suspect<'a> {
    pub span: &'a Span,
    /// The colour of the pair that the line decides.
    pub color: &'a ResolvedColor,
}

pub(super) struct Failure<'a> {
    pub theme: &'a Theme,
    pub pair: Pair<'a>,
    pub culprit: Suspect<'a>,
}

/// What is the same for one pair in every theme: its rule, and its colours' labels.
type PairName<'a> = (&'a Span, &'a Label, &'a Label);

/// The pairs of each theme, by the theme's name.
type PairsByTheme<'a> = HashMap<&'a str, HashMap<PairName<'a>, Pair<'a>>>;

/// Returns the failures of `checked`, with those of one cause together. `all` holds every theme
/// that those might extend.
pub(super) fn by_cause<'a>(checked: &'a [Theme], all: &[&'a Theme]) -> Vec<Vec<Failure<'a>>> {
    let mut failing: Vec<(&Theme, Pair<'_>)> = Vec::new();
    for theme in checked {
        failing.extend(theme.pairs().into_iter().filter(|it| !it.passes()).map(|it| (theme, it)));
    }
    failing.sort_by_key(|(theme, _)| theme.palettes.depth());
    let pairs_of = |theme: &'a Theme| theme.pairs().into_iter().map(|it| (name(&it), it)).collect();
    let known: PairsByTheme<'a> =
        all.iter().map(|theme| (theme.name.as_str(), pairs_of(theme))).collect();
    let suspects: Vec<Vec<Suspect<'a>>> =
        failing.iter().map(|(theme, pair)| suspects(theme, pair, &known)).collect();

    let cause = |blamed: Vec<(usize, Suspect<'a>)>| {
        let failure = |(index, culprit): (usize, Suspect<'a>)| {
            let (theme, pair) = failing[index];
            Failure { theme, pair, culprit }
        };
        blamed.into_iter().map(failure).collect()
    };
    fewest_lines(&suspects).into_iter().map(cause).collect()
}

/// Picks lines until each failure has one among its suspects. This is the greedy solution to set
/// cover: it always takes the line that explains the most failures that are left. Returns each
/// line's failures, by their indices, in the order of their first.
fn fewest_lines<'a>(suspects: &[Vec<Suspect<'a>>]) -> Vec<Vec<(usize, Suspect<'a>)>> {
    // A mention is a failure's index, and the position of a line among its suspects.
    let mut mentions: HashMap<&Span, Vec<(usize, usize)>> = HashMap::new();
    for (failure, lines) in suspects.iter().enumerate() {
        for (position, line) in lines.iter().enumerate() {
            mentions.entry(line.span).or_default().push((failure, position));
        }
    }
    // In a tie, a line wins if it is the same colour's in every pair, and then if it comes first
    // among its first failure's suspects.
    let score = |mentions: &[(usize, usize)]| {
        let label = |&(failure, at): &(usize, usize)| &suspects[failure][at].color.label;
        let is_one_color = mentions.iter().all(|mention| label(mention) == label(&mentions[0]));
        (mentions.len(), is_one_color, Reverse(mentions[0]))
    };
    let mut queue: BinaryHeap<_> = mentions.into_values().map(|it| (score(&it), it)).collect();
    let mut is_explained = vec![false; suspects.len()];
    let mut causes: Vec<Vec<(usize, Suspect<'a>)>> = Vec::new();
    while let Some(((count, ..), mut left)) = queue.pop() {
        left.retain(|&(failure, _)| !is_explained[failure]);
        if left.len() == count {
            left.iter().for_each(|&(failure, _)| is_explained[failure] = true);
            causes
                .push(left.iter().map(|&(failure, at)| (failure, suspects[failure][at])).collect());
        } else if !left.is_empty() {
            queue.push((score(&left), left));
        }
    }
    causes.sort_by_key(|cause| cause[0].0);
    causes
}

fn name<'a>(pair: &Pair<'a>) -> PairName<'a> {
    (pair.rule, &pair.subject.label, &pair.other.label)
}

/// Lists the lines that could have made a pair fail. The list is never empty.
fn suspects<'a>(theme: &'a Theme, pair: &Pair<'a>, known: &PairsByTheme<'a>) -> Vec<Suspect<'a>> {
    let mut lines = involved(pair);
    lines.sort_by_key(|line| !line.color.palette.departs_at(line.span));

    let palette = &theme.palettes.background;
    let mut bases = palette.bases.iter().filter(|_| !theme.palettes.is_mixed());
    let Some(in_base) = bases.find_map(|base| known.get(base.as_str())?.get(&name(pair))) else {
        return lines;
    };
    // If the base fails too, the cause is in a line that both have. If it passes, the cause is in a
    // line that it lacks.
    let of_base = involved(in_base);
    let is_shared = |line: &Suspect<'_>| of_base.iter().any(|other| other.span == line.span);
    let narrowed: Vec<Suspect<'a>> =
        lines.iter().filter(|line| is_shared(line) != in_base.passes()).copied().collect();
    match &palette.adjust_table {
        _ if !narrowed.is_empty() => narrowed,
        Some(span) if in_base.passes() => vec![Suspect { span, color: pair.subject }],
        _ => lines,
    }
}

/// Lists the lines that define a pair's two colours, and then the lines that choose their slots.
pub(super) fn involved<'a>(pair: &Pair<'a>) -> Vec<Suspect<'a>> {
    let mut lines: Vec<Suspect<'a>> = Vec::new();
    // If both use one slot, changing its colour cannot separate them.
    if !pair.subject.is_written_with(pair.other) {
        lines.extend(pair.both().map(|color| Suspect { span: color.defined_at(), color }));
    }
    for color in pair.both() {
        lines.push(Suspect { span: &color.last_step_apart_from(pair.rival_of(color)).span, color });
    }
    // One line can be met twice, as when a role is a colour.
    let mut distinct: Vec<Suspect<'a>> = Vec::new();
    for line in lines {
        if distinct.iter().all(|known| known.span != line.span) {
            distinct.push(line);
        }
    }
    distinct
}
