//! Works out the penalties that keep colours distinct, and keep the lighter of two the lighter.

use std::collections::HashSet;

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;

use super::constraints::IndexedConstraint;
use super::cost::{OklabColor, millionths};
use super::uses::{ColorUse, ColorUses};

/// The cost of two colours swapping which is lighter, per unit of lightness that lay between them.
/// No more than `WIDEST_FLIP` units count.
const FLIP_COST: f32 = 0.3;
const WIDEST_FLIP: f32 = 0.3;
/// The cost of two colours becoming one, per unit of loss that lay between them. No more than
/// `WIDEST_MERGE` units count.
const MERGE_COST: f32 = 1.5;
const WIDEST_MERGE: f32 = 0.05;
/// The weight of a pair that no rule or skin puts side by side is this, divided by the number of
/// drawn uses. A related pair has a weight of 1.
const UNRELATED_SHARE: f32 = 1.5;

/// What it costs to change how one use relates to the use `other`.
pub(super) struct PairPenalty {
    pub other: usize,
    pub was_lighter: bool,
    /// The cost if the lighter of the two becomes the darker.
    pub flip: i64,
    /// The cost if they become one colour.
    pub merge: i64,
}

/// Finds the pairs of uses that are seen side by side: in a rule, on the board, or in one skin.
/// Each pair is listed in both orders.
pub(super) fn related(
    project: &Project,
    theme: &Theme,
    uses: &ColorUses<'_>,
    constraints: &[IndexedConstraint],
) -> HashSet<[usize; 2]> {
    let mut sets: HashSet<Vec<usize>> = HashSet::new();
    sets.extend(
        constraints.iter().flat_map(|constraint| &constraint.pairs).map(|pair| pair.to_vec()),
    );
    sets.insert(theme.squares.iter().filter_map(|resolved| uses.of(resolved)).collect());
    for group in &project.groups {
        for skin in 0..group.skins().len() {
            sets.insert(
                theme.inks(group, skin).iter().flatten().filter_map(|ink| uses.of(ink)).collect(),
            );
        }
    }
    let mut related: HashSet<[usize; 2]> = HashSet::new();
    for set in &sets {
        related.extend(set.iter().flat_map(|&one| set.iter().map(move |&other| [one, other])));
    }
    related
}

/// Returns the penalties of each slot and role against the others.
pub(super) fn penalties(free: &[ColorUse], related: &HashSet<[usize; 2]>) -> Vec<Vec<PairPenalty>> {
    let drawn: Vec<usize> = (0..free.len()).filter(|&index| free[index].is_drawn()).collect();
    let looks: Vec<OklabColor> =
        free.iter().map(|color_use| OklabColor::of(color_use.shown)).collect();
    let mut penalties: Vec<Vec<PairPenalty>> = free.iter().map(|_| Vec::new()).collect();
    for &own in &drawn {
        for &other in drawn.iter().filter(|&&other| free[other].shown != free[own].shown) {
            let share = if related.contains(&[own, other]) {
                1.0
            } else {
                UNRELATED_SHARE / drawn.len() as f32
            };
            let weight = share * (free[own].weight * free[other].weight);
            let step = looks[own].lightness() - looks[other].lightness();
            // A penalty must be equal from both ends, or the incremental cost would drift.
            let gap = looks[own].loss(looks[other]).max(looks[other].loss(looks[own]));
            penalties[own].push(PairPenalty {
                other,
                was_lighter: step > 0.0,
                flip: millionths(weight * FLIP_COST * step.abs().min(WIDEST_FLIP)),
                merge: millionths(weight * MERGE_COST * gap.min(WIDEST_MERGE)),
            });
        }
    }
    penalties
}
