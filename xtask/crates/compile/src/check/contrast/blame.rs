//! Which line most likely caused a failure.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gridsprite_model::source::Span;

use crate::resolve::color::ResolvedColor;
use crate::resolve::pair::Pair;

/// A line whose edit could mend a failure.
pub(super) struct Suspect<'a> {
    pub span: &'a Span,
    pub paint: &'a ResolvedColor,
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

    /// A failure's lines, the likeliest first. One bad edit usually breaks several pairs, so that
    /// is the line which most failures share. A tie goes to one that sets a palette apart from
    /// its base.
    pub fn suspects(&self, pair: &Pair<'a>) -> Vec<Suspect<'a>> {
        let mut lines = involved(pair);
        lines.sort_by_key(|line| {
            Reverse((self.0[line.span], line.paint.palette.departs_at(line.span)))
        });
        lines
    }
}

fn involved<'a>(pair: &Pair<'a>) -> Vec<Suspect<'a>> {
    let both = |line: &dyn Fn(&'a ResolvedColor) -> &'a Span| {
        pair.both().map(|paint| Suspect { span: line(paint), paint })
    };
    let chosen = both(&|paint| &paint.choice_apart_from(pair.rival_of(paint)).span);
    // No new colour can part two uses of one slot.
    if pair.subject.defined_at() == pair.other.defined_at() {
        chosen.into()
    } else {
        both(&ResolvedColor::defined_at).into_iter().chain(chosen).collect()
    }
}
