//! Guesses which line caused a contrast failure.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gridsprite_model::source::Span;

use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;

/// A line that could be edited to fix a failure.
pub(super) struct Suspect<'a> {
    pub span: &'a Span,
    pub color: &'a ResolvedColor,
}

/// How many failures each line takes part in.
pub(super) struct Blame<'a>(HashMap<&'a Span, usize>);

impl<'a> Blame<'a> {
    pub fn among<'p>(failures: impl Iterator<Item = &'p Pair<'a>>) -> Self
    where
        'a: 'p,
    {
        let mut counts = HashMap::new();
        for pair in failures {
            for span in involved(pair).iter().map(|line| line.span).collect::<HashSet<&Span>>() {
                *counts.entry(span).or_default() += 1;
            }
        }
        Self(counts)
    }

    /// Lists the lines behind a failure, the likeliest culprit first. One bad edit usually breaks
    /// several pairs, so lines rank by how many failures they take part in. In a tie, a line that
    /// overrides a base palette wins.
    pub fn suspects(&self, pair: &Pair<'a>) -> Vec<Suspect<'a>> {
        let mut lines = involved(pair);
        lines.sort_by_key(|line| {
            Reverse((self.0[line.span], line.color.palette.departs_at(line.span)))
        });
        lines
    }
}

/// Lists the lines that define a pair's two colours, and the lines that choose their slots.
fn involved<'a>(pair: &Pair<'a>) -> Vec<Suspect<'a>> {
    let both = |line: &dyn Fn(&'a ResolvedColor) -> &'a Span| {
        pair.both().map(|color| Suspect { span: line(color), color })
    };
    let chosen = both(&|color| &color.last_step_apart_from(pair.rival_of(color)).span);
    // If both use one slot, changing its colour cannot separate them.
    if pair.subject.defined_at() == pair.other.defined_at() {
        chosen.into()
    } else {
        both(&ResolvedColor::defined_at).into_iter().chain(chosen).collect()
    }
}
