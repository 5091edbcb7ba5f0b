//! Scores a placing of new colours in a theme. Lower is better.
//!
//! The cost is a sum of four kinds of term:
//!
//! - for each slot and role, how far its colour has moved, weighted by how much it is seen;
//! - for each two of them, a penalty if they become one colour or swap which is lighter;
//! - for each constraint, how far it is from passing;
//! - for the palette file, each new colour left out and each role that needs an override.
//!
//! All colour arithmetic is done once, in [`CostModel::new`], so scoring only reads tables.

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;

use super::constraints::{IndexedConstraint, constraints, shortfalls};
use super::cost::{Cost, HOPELESS, OklabColor, millionths};
use super::penalties::{PairPenalty, penalties, related};
use super::uses::{ColorUse, ColorUses};

/// The cost of each new colour that has no slot while another has two.
const UNPLACED_COST: f32 = 0.2;
/// The cost of a role that leaves the slot, or stops following the role, that it had.
const OVERRIDE_COST: f32 = 0.005;

/// A candidate answer: a new colour for each slot, and a slot for each role.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placing {
    /// The index of each slot's new colour.
    pub colors: Vec<usize>,
    /// The slot of each role.
    pub slots: Vec<usize>,
}

/// The slot and the colour that a placing gives one use. Each fixed use gets a slot and a colour of
/// its own, numbered after the real ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Assignment {
    slot: usize,
    color: usize,
}

/// The tables that score a placing. A "use" is an index into [`ColorUses::all`].
pub(super) struct CostModel {
    /// How many new colours there are.
    pub colors: usize,
    pub slots: usize,
    /// For each role, the use whose slot it takes unless it is overridden.
    pub follows: Vec<usize>,
    /// The cost of one use taking one colour, indexed `[use][new colour]`.
    pub use_costs: Vec<Vec<Cost>>,
    /// The penalties between each slot or role and the others, indexed by use.
    penalties: Vec<Vec<PairPenalty>>,
    /// The indices of the constraints that each slot or role takes part in, indexed by use.
    constraints_of: Vec<Vec<usize>>,
    constraints: Vec<IndexedConstraint>,
    /// Contrast deficits, indexed `[thresholds][new colour][other colour]`.
    shortfalls: Vec<Vec<Vec<i64>>>,
    /// The lightness of each new colour, and then of each fixed colour.
    lightness: Vec<f32>,
}

impl CostModel {
    /// Builds the tables. `shown` holds the new colours as the display shows them.
    pub fn new(project: &Project, theme: &Theme, shown: &[Rgb]) -> Self {
        let uses = ColorUses::new(project, theme);
        let (free, fixed) = uses.all.split_at(uses.free());
        let fixed = fixed.iter().map(|color_use| color_use.shown);
        let samples: Vec<Sample> = shown.iter().copied().chain(fixed).map(Sample::new).collect();
        let (constraints, thresholds) = constraints(theme, &uses);
        let mut constraints_of: Vec<Vec<usize>> = vec![Vec::new(); free.len()];
        for (index, constraint) in constraints.iter().enumerate() {
            for &end in constraint.pairs.as_flattened().iter().filter(|&&end| end < free.len()) {
                constraints_of[end].push(index);
            }
        }
        constraints_of.iter_mut().for_each(Vec::dedup);
        Self {
            colors: shown.len(),
            slots: uses.slots,
            use_costs: free
                .iter()
                .map(|color_use| costs_of_use(color_use, shown, project))
                .collect(),
            penalties: penalties(free, &related(project, theme, &uses, &constraints)),
            shortfalls: thresholds
                .iter()
                .map(|&least| shortfalls(&samples, shown.len(), least))
                .collect(),
            lightness: samples
                .iter()
                .map(|sample| OklabColor::of(sample.shown).lightness())
                .collect(),
            follows: uses.follows,
            constraints_of,
            constraints,
        }
    }

    /// Returns the assignment of every use.
    pub fn assignments(&self, placing: &Placing) -> Vec<Assignment> {
        let free = (0..self.use_costs.len()).map(|index| self.assignment(placing, index));
        let fixed = (self.colors..self.lightness.len())
            .map(|color| Assignment { slot: self.slots + color, color });
        free.chain(fixed).collect()
    }

    /// Returns the assignment of the slot or role whose use is `index`.
    pub fn assignment(&self, placing: &Placing, index: usize) -> Assignment {
        let slot = if index < self.slots { index } else { placing.slots[index - self.slots] };
        Assignment { slot, color: placing.colors[slot] }
    }

    pub fn is_overridden(&self, placing: &Placing, role: usize) -> bool {
        placing.slots[role] != self.assignment(placing, self.follows[role]).slot
    }

    /// Computes the whole cost. The search updates it with [`Self::cost_around`] instead.
    pub fn cost(&self, placing: &Placing) -> Cost {
        let assignments = self.assignments(placing);
        let mut cost = self.file_cost(placing);
        for (index, penalties) in self.penalties.iter().enumerate() {
            cost += self.use_costs[index][assignments[index].color];
            let earlier = penalties.iter().filter(|penalty| penalty.other < index);
            cost.look +=
                earlier.map(|penalty| self.penalty_cost(penalty, index, &assignments)).sum::<i64>();
        }
        cost.shortfall += self
            .constraints
            .iter()
            .map(|constraint| self.shortfall(constraint, &assignments))
            .sum::<i64>();
        cost
    }

    /// Sums the terms that depend on the assignment of one slot or role.
    pub fn cost_around(&self, index: usize, assignments: &[Assignment]) -> Cost {
        let mut cost = self.use_costs[index][assignments[index].color];
        for penalty in &self.penalties[index] {
            cost.look += self.penalty_cost(penalty, index, assignments);
        }
        for &constraint in &self.constraints_of[index] {
            cost.shortfall += self.shortfall(&self.constraints[constraint], assignments);
        }
        cost
    }

    /// Sums the terms that concern the palette file: colours left out, and overrides.
    pub fn file_cost(&self, placing: &Placing) -> Cost {
        let mut is_placed = [false; 256];
        let mut unplaced = self.colors.min(self.slots);
        for &color in &placing.colors {
            if !is_placed[color] {
                is_placed[color] = true;
                unplaced -= 1;
            }
        }
        let overrides =
            (0..self.follows.len()).filter(|&role| self.is_overridden(placing, role)).count();
        let look = UNPLACED_COST * unplaced as f32 + OVERRIDE_COST * overrides as f32;
        Cost { look: millionths(look), shortfall: 0 }
    }

    fn penalty_cost(&self, penalty: &PairPenalty, index: usize, assignments: &[Assignment]) -> i64 {
        let (own, other) = (assignments[index].color, assignments[penalty.other].color);
        let (lightness, others) = (self.lightness[own], self.lightness[other]);
        if own == other {
            penalty.merge
        } else if lightness != others && (lightness > others) != penalty.was_lighter {
            penalty.flip
        } else {
            0
        }
    }

    /// Returns the shortfall of the constraint's best pair.
    fn shortfall(&self, constraint: &IndexedConstraint, assignments: &[Assignment]) -> i64 {
        let table = &self.shortfalls[constraint.thresholds];
        let mut least = i64::MAX;
        for &[one, other] in &constraint.pairs {
            let (one, other) = (assignments[one], assignments[other]);
            let shortfall = table[one.color.min(other.color)][one.color.max(other.color)];
            // Two uses of one slot change together, so no nudge could separate them.
            let is_hopeless = shortfall > 0 && one.slot == other.slot;
            least = least.min(if is_hopeless { HOPELESS } else { shortfall });
        }
        least
    }
}

/// Returns the cost of giving one use each of the new colours.
fn costs_of_use(color_use: &ColorUse, shown: &[Rgb], project: &Project) -> Vec<Cost> {
    let was = OklabColor::of(color_use.shown);
    let cost = |&color: &Rgb| Cost {
        look: millionths(color_use.weight * was.loss(OklabColor::of(color))),
        shortfall: if color_use.is_ink && project.loses_ink(color) { HOPELESS } else { 0 },
    };
    shown.iter().map(cost).collect()
}
