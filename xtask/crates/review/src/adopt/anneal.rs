//! Searches for the cheapest placing by simulated annealing.
//!
//! Each step makes one small random change. A change that lowers the *energy* (the cost as one
//! number) is kept. One that raises it by `d` is kept with probability `exp(-d / temperature)`,
//! which lets the search climb out of a local minimum. The temperature falls geometrically, so a
//! run explores at first and settles at the end. The result is the best placing seen in any run,
//! where one that passes the rules beats any that does not.
//!
//! The seed is fixed and the steps are counted, not timed, so the same input always gets the same
//! answer.

use fastrand::Rng;

use super::cost::{Cost, millionths};
use super::cost_model::{Assignment, CostModel, Placing};

/// A price is how much one unit of shortfall adds to the energy. There is one run for each. A cheap
/// run moves freely among good-looking placings, and a dear one finds a passing placing however it
/// looks.
const PRICES: [f32; 6] = [0.3, 0.6, 1.2, 2.5, 5.0, 20.0];
/// The price by which placings are compared when none passes.
const FINAL_PRICE: f32 = 2.0;
/// A run has this many steps for each slot and role, unless they would come to too much work.
const STEPS_FOR_EACH: usize = 3_000;
/// Caps a run's steps multiplied by the number of slots and roles, all of which each step visits.
const MOST_WORK: usize = 6_000_000;
/// The first temperature of a run, which is multiplied by its price.
const HOTTEST: f32 = 0.2;
/// The last temperature. It is so low that even a needless override is seldom accepted.
const COLDEST: f32 = 0.0005;

/// Returns the best placing found, which is never worse than `start`.
pub(super) fn solve(model: &CostModel, start: &Placing) -> Placing {
    let mut rng = Rng::with_seed(1);
    let rank = |cost: Cost| (cost.shortfall > 0, energy(cost, FINAL_PRICE));
    let mut best = (rank(model.cost(start)), start.clone());
    let size = model.use_costs.len();
    let steps = (STEPS_FOR_EACH * size).min(MOST_WORK / size);
    for price in PRICES {
        let mut annealer = Annealer::new(model, start);
        let mut temperature = HOTTEST * price;
        let cooling = libm::powf(COLDEST / temperature, 1.0 / steps as f32);
        for _ in 0..steps {
            // This exceeds a rise of `d` with probability `exp(-d / temperature)`.
            let allowance = millionths(-temperature * libm::logf(1.0 - rng.f32()));
            if annealer.step(price, allowance, &mut rng) && rank(annealer.cost) < best.0 {
                best = (rank(annealer.cost), annealer.placing.clone());
            }
            temperature *= cooling;
        }
    }
    best.1
}

/// Combines the two parts of a cost into the one number that the search lowers.
fn energy(cost: Cost, price: f32) -> i64 {
    cost.look + (cost.shortfall as f64 * f64::from(price)) as i64
}

/// The state of one run. Its cost is updated from only the terms that each step changes.
pub(super) struct Annealer<'a> {
    model: &'a CostModel,
    pub placing: Placing,
    assignments: Vec<Assignment>,
    pub cost: Cost,
    /// Buffers for the change that is being tried, so that a step allocates nothing.
    next: Placing,
    next_assignments: Vec<Assignment>,
}

impl<'a> Annealer<'a> {
    pub fn new(model: &'a CostModel, start: &Placing) -> Self {
        let assignments = model.assignments(start);
        let (placing, next) = (start.clone(), start.clone());
        Self {
            model,
            placing,
            cost: model.cost(start),
            next,
            next_assignments: assignments.clone(),
            assignments,
        }
    }

    /// Tries a random change, and keeps it unless it raises the energy by more than `allowance`.
    pub fn step(&mut self, price: f32, allowance: i64, rng: &mut Rng) -> bool {
        let Self { model, next, next_assignments, .. } = self;
        next.colors.copy_from_slice(&self.placing.colors);
        next.slots.copy_from_slice(&self.placing.slots);
        next_assignments.copy_from_slice(&self.assignments);
        mutate(next, model.colors, rng);

        let mut cost = self.cost;
        cost -= model.file_cost(&self.placing);
        cost += model.file_cost(next);
        for index in 0..model.use_costs.len() {
            let assignment = model.assignment(next, index);
            if assignment != next_assignments[index] {
                cost -= model.cost_around(index, next_assignments);
                next_assignments[index] = assignment;
                cost += model.cost_around(index, next_assignments);
            }
        }
        let is_kept = energy(cost, price) - energy(self.cost, price) <= allowance;
        if is_kept {
            std::mem::swap(&mut self.placing, next);
            std::mem::swap(&mut self.assignments, next_assignments);
            self.cost = cost;
        }
        is_kept
    }
}

/// Makes one small random change: moves a role, recolours a slot, does both, or swaps two slots.
/// `colors` is the number of new colours.
fn mutate(placing: &mut Placing, colors: usize, rng: &mut Rng) {
    let slots = placing.colors.len();
    let (slot, other_slot, color) =
        (random_below(slots, rng), random_below(slots, rng), random_below(colors, rng));
    let role = (!placing.slots.is_empty()).then(|| random_below(placing.slots.len(), rng));
    match (rng.u8(..8), role) {
        (0..=2, Some(role)) => placing.slots[role] = slot,
        (3, Some(role)) => {
            placing.slots[role] = slot;
            placing.colors[slot] = color;
        }
        // The roles go with their colours, so that none of them looks any different.
        (4, _) => {
            placing.colors.swap(slot, other_slot);
            for taken in &mut placing.slots {
                if *taken == slot {
                    *taken = other_slot;
                } else if *taken == other_slot {
                    *taken = slot;
                }
            }
        }
        (5, _) => placing.colors.swap(slot, other_slot),
        _ => placing.colors[slot] = color,
    }
}

/// Picks a number below `count`. Unlike `Rng::usize`, it picks alike on 32-bit and 64-bit systems.
fn random_below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}
