//! A theme's colours in, and how they stand to each other out, which a placing should keep.

use std::collections::HashSet;

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;

use super::cost::millionths;
use super::demands::Demand;
use super::look::Look;
use super::uses::{Use, Uses};

/// For the lighter of two colours becoming the darker, by the lightness that lay between them.
const FLIP_COST: f32 = 0.3;
const WIDEST_FLIP: f32 = 0.3;
/// For two colours becoming one, by the loss that lay between them.
const MERGE_COST: f32 = 1.5;
const WIDEST_MERGE: f32 = 0.05;
/// Two colours that no rule and no skin puts side by side count for this, shared among all.
const UNRELATED_SHARE: f32 = 1.5;

/// How a use stood to another.
pub(super) struct Tie {
    pub other: usize,
    pub was_lighter: bool,
    /// What it costs in look if that is reversed, and if they become one colour.
    pub flip: i64,
    pub merge: i64,
}

/// The uses that are seen side by side, each pair in both orders.
pub(super) fn related(
    project: &Project,
    theme: &Theme,
    uses: &Uses<'_>,
    demands: &[Demand],
) -> HashSet<[usize; 2]> {
    let mut sets: HashSet<Vec<usize>> = HashSet::new();
    sets.extend(demands.iter().flat_map(|demand| &demand.pairs).map(|pair| pair.to_vec()));
    sets.insert(theme.squares.iter().filter_map(|paint| uses.of(paint)).collect());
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

/// Those of each slot and role.
pub(super) fn ties(free: &[Use], related: &HashSet<[usize; 2]>) -> Vec<Vec<Tie>> {
    let drawn: Vec<usize> = (0..free.len()).filter(|&index| free[index].is_drawn()).collect();
    let looks: Vec<Look> = free.iter().map(|it| Look::of(it.shown)).collect();
    let mut ties: Vec<Vec<Tie>> = free.iter().map(|_| Vec::new()).collect();
    for &own in &drawn {
        for &other in drawn.iter().filter(|&&other| free[other].shown != free[own].shown) {
            let share = if related.contains(&[own, other]) {
                1.0
            } else {
                UNRELATED_SHARE / drawn.len() as f32
            };
            let weight = share * (free[own].weight * free[other].weight);
            let step = looks[own].lightness() - looks[other].lightness();
            // A tie has to cost the same from either end.
            let gap = looks[own].loss(looks[other]).max(looks[other].loss(looks[own]));
            ties[own].push(Tie {
                other,
                was_lighter: step > 0.0,
                flip: millionths(weight * FLIP_COST * step.abs().min(WIDEST_FLIP)),
                merge: millionths(weight * MERGE_COST * gap.min(WIDEST_MERGE)),
            });
        }
    }
    ties
}
