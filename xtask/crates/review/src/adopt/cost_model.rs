//! Scores a placing of new colours in a theme. Lower is better.
//!
//! The cost is a sum of these terms:
//!
//! - for each slot and role, and for each two of them, how much of the model's look is lost;
//! - for each constraint, how far it is from passing;
//! - for the palette file, each new colour left out and each role that needs an override;
//! - for each earlier choice, how much the placing resembles it.
//!
//! The slow colour arithmetic is done once, in [`CostModel::new`].

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;

use super::color::OklabColor;
use super::constraints::{IndexedConstraint, constraints, shortfalls};
use super::cost::{Cost, HOPELESS, millionths};
use super::look::Look;
use super::placing::{Placing, PlacingSpace};
use super::usage::Usage;
use super::uses::ColorUses;
use super::variety::Variety;

/// The cost of each new colour that has no slot while another has two.
const UNPLACED_COST: i64 = millionths(0.2);
/// The cost of a role that leaves its slot.
const OVERRIDE_COST: i64 = millionths(0.005);
/// The cost of a role that stops following another, whose colour it was meant to have.
const PARTING_COST: i64 = millionths(0.15);

/// The new colours, as the display shows them.
pub(super) struct NewColors {
    /// Starts with those that a slot may take. Any others are only for held roles.
    pub shown: Vec<Rgb>,
    /// How many colours a slot may take.
    pub open: usize,
    /// For each role, the index of the colour that it is held to.
    pub held: Vec<Option<usize>>,
}

/// The slot and the colour that a placing gives one use. Each fixed use gets a slot and a colour of
/// its own, numbered after the real ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Assignment {
    slot: usize,
    color: usize,
}

/// The tables that score a placing. A "use" is an index into [`ColorUses::shown`].
pub(super) struct CostModel {
    pub space: PlacingSpace,
    pub look: Look,
    pub variety: Variety,
    /// The cost of one use taking one colour, indexed `[use][new colour]`.
    use_costs: Vec<Vec<Cost>>,
    /// The indices of the constraints that each slot or role takes part in, indexed by use.
    constraints_of: Vec<Vec<usize>>,
    constraints: Vec<IndexedConstraint>,
    /// Contrast deficits, indexed `[thresholds][new colour][other colour]`.
    shortfalls: Vec<Vec<Vec<i64>>>,
    /// The new colours.
    colors: Vec<OklabColor>,
    /// How many fixed uses there are.
    fixed: usize,
    /// True if a private slot's colour must also be in a slot of the palette.
    needs_slots: bool,
}

impl CostModel {
    pub fn new(project: &Project, theme: &Theme, new: &NewColors) -> Self {
        let uses = ColorUses::new(project, theme);
        let usage = Usage::new(project, theme, &uses);
        let colors: Vec<OklabColor> = new.shown.iter().map(|&it| OklabColor::of(it)).collect();
        let look = Look::new(&uses, &usage, &colors[..new.open]);
        let costs_of_use = |index: usize| {
            let cost = |(&color, &shown): (&OklabColor, &Rgb)| {
                let is_lost = usage.parts[index].is_ink && project.loses_ink(shown);
                let shortfall = if is_lost { HOPELESS } else { 0 };
                Cost { look: look.use_cost(index, color), shortfall, resemblance: 0 }
            };
            colors.iter().zip(&new.shown).map(cost).collect()
        };

        let fixed = &uses.shown[uses.free()..];
        let samples: Vec<Sample> =
            new.shown.iter().chain(fixed).map(|&it| Sample::new(it)).collect();
        let (constraints, thresholds) = constraints(theme, &uses);
        let mut constraints_of: Vec<Vec<usize>> = vec![Vec::new(); uses.free()];
        for (index, constraint) in constraints.iter().enumerate() {
            for &end in constraint.pairs.as_flattened().iter().filter(|&&end| end < uses.free()) {
                constraints_of[end].push(index);
            }
        }
        constraints_of.iter_mut().for_each(Vec::dedup);
        let shortfalls = thresholds.iter().map(|&least| shortfalls(&samples, colors.len(), least));
        Self {
            space: PlacingSpace::new(&uses, new.open, &new.held),
            variety: Variety::new(&usage, project.board.is_some()),
            use_costs: (0..uses.free()).map(costs_of_use).collect(),
            shortfalls: shortfalls.collect(),
            fixed: fixed.len(),
            needs_slots: project.draws_only_slots(),
            look,
            constraints_of,
            constraints,
            colors,
        }
    }

    /// Counts the slots and roles.
    pub fn size(&self) -> usize {
        self.use_costs.len()
    }

    /// Returns the placing in which each slot has its nearest new colour, and no role is overridden.
    pub fn start(&self) -> Placing {
        self.space.start(|index| {
            let colors = 0..self.space.colors;
            colors.min_by_key(|&color| self.use_costs[index][color].look).unwrap_or(0)
        })
    }

    /// Returns the assignment of every use.
    pub fn assignments(&self, placing: &Placing) -> Vec<Assignment> {
        let free = (0..self.size()).map(|index| self.assignment(placing, index));
        let fixed = (0..self.fixed).map(|index| Assignment {
            slot: placing.colors.len() + index,
            color: self.colors.len() + index,
        });
        free.chain(fixed).collect()
    }

    /// Returns the assignment of the slot or role whose use is `index`.
    pub fn assignment(&self, placing: &Placing, index: usize) -> Assignment {
        let slot = self.space.slot_of(placing, index);
        Assignment { slot, color: placing.colors[slot] }
    }

    /// Returns the colour of the slot or role whose use is `index`.
    fn color_of(&self, placing: &Placing, index: usize) -> OklabColor {
        self.colors[self.assignment(placing, index).color]
    }

    /// Returns the colour of each slot and role.
    pub fn colors_of(&self, placing: &Placing) -> Vec<OklabColor> {
        (0..self.size()).map(|index| self.color_of(placing, index)).collect()
    }

    /// Computes the whole cost. The search updates it with [`Self::cost_around`] instead.
    pub fn cost(&self, placing: &Placing) -> Cost {
        let assignments = self.assignments(placing);
        let mut cost = self.shared_cost(placing);
        cost.look += self.look.cost(&self.colors_of(placing));
        for (costs, assignment) in self.use_costs.iter().zip(&assignments) {
            cost.shortfall += costs[assignment.color].shortfall;
        }
        for constraint in &self.constraints {
            cost.shortfall += self.shortfall(constraint, &assignments);
        }
        cost
    }

    /// Sums the terms that depend on the assignment of one slot or role.
    pub fn cost_around(&self, index: usize, assignments: &[Assignment]) -> Cost {
        let color = assignments[index].color;
        let mut cost = self.use_costs[index][color];
        for penalty in &self.look.penalties[index] {
            let other = assignments[penalty.other].color;
            cost.look += penalty.cost(self.colors[color], self.colors[other]);
        }
        for &constraint in &self.constraints_of[index] {
            cost.shortfall += self.shortfall(&self.constraints[constraint], assignments);
        }
        cost
    }

    /// Sums the terms that belong to no one use: the file's, and the resemblance to other choices.
    pub fn shared_cost(&self, placing: &Placing) -> Cost {
        let space = &self.space;
        let (in_slots, in_private_slots) = placing.colors.split_at(space.slots);
        let mut cost = Cost::default();
        let unplaced = space.colors.min(space.slots) - count_distinct(in_slots);
        cost.look += UNPLACED_COST * unplaced as i64;
        for (role, &followed) in space.follows.iter().enumerate() {
            if space.has_left(placing, role) {
                cost.look += if followed < space.slots { OVERRIDE_COST } else { PARTING_COST };
            }
        }
        if self.needs_slots {
            let loose = in_private_slots.iter().filter(|color| !in_slots.contains(color));
            cost.shortfall += HOPELESS * loose.count() as i64;
        }
        cost.resemblance = self.variety.resemblance(|index| self.color_of(placing, index));
        cost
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

/// Counts the different numbers, each of which is below 256.
fn count_distinct(numbers: &[usize]) -> usize {
    let mut is_seen = [false; 256];
    let mut count = 0;
    for &number in numbers {
        if !is_seen[number] {
            is_seen[number] = true;
            count += 1;
        }
    }
    count
}
