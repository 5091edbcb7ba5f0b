//! Searches for the cheapest placing by simulated annealing.
//!
//! Each step makes one small random change. A change that lowers the *energy* (the cost as one
//! number) is kept. One that raises it by `d` is kept with probability `exp(-d / temperature)`,
//! which lets the search climb out of a local minimum. The temperature falls geometrically, so a
//! run explores at first and settles at the end. The result is the best placing seen in any run.
//!
//! The seed is fixed and the steps are counted, not timed, so the same input always gets the same
//! answer.

use fastrand::Rng;

use super::cost::{Cost, millionths};
use super::cost_model::{Assignment, CostModel};
use super::placing::Placing;

/// A price is how much one unit of shortfall adds to the energy. There is one run for each. A cheap
/// run moves freely among good-looking placings, and a dear one finds a passing placing however it
/// looks.
const PRICES: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 10.0, 30.0];
/// The price at which a failing placing is weighed against one that passes.
const NUDGE_PRICE: f32 = 0.6;
/// The price by which placings are compared when none passes.
const RESCUE_PRICE: f32 = 2.0;
/// A run has this many steps for each slot and role, unless they would come to too much work.
const STEPS_FOR_EACH: usize = 3_000;
/// Caps a run's steps multiplied by the number of slots and roles, all of which each step visits.
const MOST_WORK: usize = 6_000_000;
/// The first temperature of a run, which is multiplied by its price.
const HOTTEST: f32 = 0.2;
/// The last temperature. It is so low that even a needless override is seldom accepted.
const COLDEST: f32 = 0.0005;

/// The best placings found. Both are `None` if every placing resembles an earlier choice.
#[derive(Debug, PartialEq)]
pub(super) struct Finalists {
    /// The best that passes every rule.
    pub passing: Option<Placing>,
    /// The best that fails some rule. If another passes, this one is given only if it looks so much
    /// better that it may be worth nudging.
    pub near_miss: Option<Placing>,
}

/// The placing with the least energy so far.
#[derive(Default)]
struct Record(Option<(i64, Placing)>);

impl Record {
    fn energy(&self) -> i64 {
        self.0.as_ref().map_or(i64::MAX, |(energy, _)| *energy)
    }

    fn offer(&mut self, energy: i64, placing: &Placing) {
        if energy < self.energy() {
            self.0 = Some((energy, placing.clone()));
        }
    }

    fn into_placing(self) -> Option<Placing> {
        self.0.map(|(_, placing)| placing)
    }
}

/// The best placings so far, by each of the measures that the finalists are chosen by.
#[derive(Default)]
struct Records {
    passing: Record,
    to_nudge: Record,
    to_rescue: Record,
}

impl Records {
    fn offer(&mut self, cost: Cost, placing: &Placing) {
        if cost.resemblance > 0 {
            return;
        }
        if cost.shortfall == 0 {
            self.passing.offer(cost.look, placing);
        } else {
            self.to_nudge.offer(cost.energy(NUDGE_PRICE), placing);
            self.to_rescue.offer(cost.energy(RESCUE_PRICE), placing);
        }
    }

    fn into_finalists(self) -> Finalists {
        let is_tempting = self.to_nudge.energy() < self.passing.energy();
        let passing = self.passing.into_placing();
        let near_miss = match passing {
            Some(_) => self.to_nudge.into_placing().filter(|_| is_tempting),
            None => self.to_rescue.into_placing(),
        };
        Finalists { passing, near_miss }
    }
}

/// Searches from `start`, and returns the best placings found.
pub(super) fn solve(model: &CostModel, start: &Placing) -> Finalists {
    let mut rng = Rng::with_seed(1);
    let mut records = Records::default();
    records.offer(model.cost(start), start);
    let steps = (STEPS_FOR_EACH * model.size()).min(MOST_WORK / model.size());
    for price in PRICES {
        let mut annealer = Annealer::new(model, start);
        let mut temperature = HOTTEST * price;
        let cooling = libm::powf(COLDEST / temperature, 1.0 / steps as f32);
        for _ in 0..steps {
            // This exceeds a rise of `d` with probability `exp(-d / temperature)`.
            let allowance = millionths(-temperature * libm::logf(1.0 - rng.f32()));
            if annealer.step(price, allowance, &mut rng) {
                records.offer(annealer.cost, &annealer.placing);
            }
            temperature *= cooling;
        }
    }
    records.into_finalists()
}

/// The state of one run. Its cost is updated from only the terms that each step changes.
pub(super) struct Annealer<'a> {
    model: &'a CostModel,
    pub placing: Placing,
    assignments: Vec<Assignment>,
    pub cost: Cost,
    /// The part of `cost` that is [`CostModel::shared_cost`].
    shared_cost: Cost,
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
            shared_cost: model.shared_cost(start),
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
        model.space.mutate(next, rng);

        let mut cost = self.cost;
        let shared_cost = model.shared_cost(next);
        cost -= self.shared_cost;
        cost += shared_cost;
        for index in 0..model.size() {
            let assignment = model.assignment(next, index);
            if assignment != next_assignments[index] {
                cost -= model.cost_around(index, next_assignments);
                next_assignments[index] = assignment;
                cost += model.cost_around(index, next_assignments);
            }
        }
        let is_kept = cost.energy(price) - self.cost.energy(price) <= allowance;
        if is_kept {
            std::mem::swap(&mut self.placing, next);
            std::mem::swap(&mut self.assignments, next_assignments);
            (self.cost, self.shared_cost) = (cost, shared_cost);
        }
        is_kept
    }
}
