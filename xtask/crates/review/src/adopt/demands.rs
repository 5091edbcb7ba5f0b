//! A theme's rules in, and what they ask of a placing out.

use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::contrast::{Sample, Thresholds};

use super::cost::millionths;
use super::uses::Uses;

/// What a rule that fails at all adds to the part of its margin that it lacks.
const FAILURE_COST: f32 = 0.2;

/// At least one of these pairs of uses must meet some thresholds.
pub(super) struct Demand {
    pub pairs: Vec<[usize; 2]>,
    /// A position among the thresholds that came with it.
    pub thresholds: usize,
}

/// Those that a placing has a say in, and each set of thresholds that they have.
pub(super) fn demands(theme: &Theme, uses: &Uses<'_>) -> (Vec<Demand>, Vec<Thresholds>) {
    let mut demands: Vec<Demand> = Vec::new();
    let mut all_thresholds: Vec<Thresholds> = Vec::new();
    for demand in theme.constraints() {
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        let mut is_met_anyway = false;
        for pair in demand.pairs() {
            match pair.both().map(|paint| uses.of(paint)) {
                [Some(one), Some(other)] if one.min(other) < uses.free() => {
                    pairs.push([one, other])
                }
                _ => is_met_anyway |= pair.passes(),
            }
        }
        if pairs.is_empty() || is_met_anyway {
            continue;
        }
        let least = demand.pairs()[0].least;
        let thresholds =
            all_thresholds.iter().position(|known| *known == least).unwrap_or_else(|| {
                all_thresholds.push(least);
                all_thresholds.len() - 1
            });
        demands.push(Demand { pairs, thresholds });
    }
    (demands, all_thresholds)
}

/// For each of the first `new` samples, its shortfall against every sample.
pub(super) fn shortfalls(samples: &[Sample], new: usize, least: Thresholds) -> Vec<Vec<i64>> {
    let shortfall = |one: &Sample, other: &Sample| match one.stands_apart(other, least) {
        true => 0,
        false => millionths(FAILURE_COST + 1.0 - one.margin(other, least) as f32),
    };
    let row = |one: &Sample| samples.iter().map(|other| shortfall(one, other)).collect();
    samples[..new].iter().map(row).collect()
}
