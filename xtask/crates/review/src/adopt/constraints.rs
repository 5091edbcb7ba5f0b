//! Restates a theme's contrast rules in terms of numbered colour uses, for the cost model.

use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::contrast::{Sample, Thresholds};

use super::cost::millionths;
use super::uses::ColorUses;

/// A rule that fails costs this much, plus the fraction of its threshold that it misses.
const FAILURE_COST: f32 = 0.2;
/// Margins are rounded to this many steps. CIEDE2000 can differ in its last bits from system to
/// system, and the search must not.
const MARGIN_STEPS: f64 = 32.0;

/// One of `Theme::constraints`, with its colours replaced by the indices of their uses. It is met
/// if at least one of its pairs meets the thresholds.
pub(super) struct IndexedConstraint {
    pub pairs: Vec<[usize; 2]>,
    /// An index into the thresholds that [`constraints`] returns.
    pub thresholds: usize,
}

/// Returns the constraints that a placing can affect, and the distinct thresholds that they use.
pub(super) fn constraints(
    theme: &Theme,
    uses: &ColorUses,
) -> (Vec<IndexedConstraint>, Vec<Thresholds>) {
    let mut constraints: Vec<IndexedConstraint> = Vec::new();
    let mut all_thresholds: Vec<Thresholds> = Vec::new();
    for constraint in theme.constraints() {
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        let mut is_met_anyway = false;
        for pair in constraint.pairs() {
            match pair.both().map(|resolved| uses.of(resolved)) {
                [Some(one), Some(other)] if one.min(other) < uses.free() => {
                    pairs.push([one, other])
                }
                _ => is_met_anyway |= pair.passes(),
            }
        }
        if pairs.is_empty() || is_met_anyway {
            continue;
        }
        let least = constraint.pairs()[0].least;
        let thresholds =
            all_thresholds.iter().position(|known| *known == least).unwrap_or_else(|| {
                all_thresholds.push(least);
                all_thresholds.len() - 1
            });
        constraints.push(IndexedConstraint { pairs, thresholds });
    }
    (constraints, all_thresholds)
}

/// Tabulates the shortfall of each new colour against every colour. `samples` starts with the `new`
/// new colours, and the fixed ones follow.
pub(super) fn shortfalls(samples: &[Sample], new: usize, least: Thresholds) -> Vec<Vec<i64>> {
    let shortfall = |one: &Sample, other: &Sample| match one.stands_apart(other, least) {
        true => 0,
        false => {
            let margin = (one.margin(other, least) * MARGIN_STEPS).round() / MARGIN_STEPS;
            millionths(FAILURE_COST + 1.0 - margin as f32)
        }
    };
    let row = |one: &Sample| samples.iter().map(|other| shortfall(one, other)).collect();
    samples[..new].iter().map(row).collect()
}
