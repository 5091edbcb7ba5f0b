//! A puzzle in, and the best placing that simulated annealing finds out.
//!
//! Its random numbers have a fixed seed, and its work is counted and not timed, so a puzzle always
//! gets the same answer.

use fastrand::Rng;

use super::cost::{Cost, millionths};
use super::puzzle::{Placing, Puzzle, Seat};

/// There is a run for each of these prices of a failing rule, in look. At a low one it moves freely
/// among good-looking placings, and at a high one it finds a passing one however that looks.
const PRICES: [f32; 6] = [0.3, 0.6, 1.2, 2.5, 5.0, 20.0];
/// The price by which placings are compared when none passes.
const FINAL_PRICE: f32 = 2.0;
/// A run has this many steps for each slot and role, unless they would come to too much work.
const STEPS_FOR_EACH: usize = 3_000;
/// Of a run: its steps, times the slots and roles that each one has to look at.
const MOST_WORK: usize = 6_000_000;
/// The first is for a price of 1. At the last, even an override is seldom taken for nothing.
const HOTTEST: f32 = 0.2;
const COLDEST: f32 = 0.0005;

pub(super) fn solve(puzzle: &Puzzle, start: &Placing) -> Placing {
    let mut rng = Rng::with_seed(1);
    let rank = |cost: Cost| (cost.shortfall > 0, energy(cost, FINAL_PRICE));
    let mut best = (rank(puzzle.cost(start)), start.clone());
    let size = puzzle.alone.len();
    let steps = (STEPS_FOR_EACH * size).min(MOST_WORK / size);
    for price in PRICES {
        let mut walk = Walk::new(puzzle, start);
        let mut temperature = HOTTEST * price;
        let cooling = libm::powf(COLDEST / temperature, 1.0 / steps as f32);
        for _ in 0..steps {
            let allowance = millionths(-temperature * libm::logf(1.0 - rng.f32()));
            if walk.step(price, allowance, &mut rng) && rank(walk.cost) < best.0 {
                best = (rank(walk.cost), walk.placing.clone());
            }
            temperature *= cooling;
        }
    }
    best.1
}

fn energy(cost: Cost, price: f32) -> i64 {
    cost.look + (cost.shortfall as f64 * f64::from(price)) as i64
}

/// A placing, and its cost, which is kept up by looking only at what each step moves.
struct Walk<'a> {
    puzzle: &'a Puzzle,
    placing: Placing,
    seats: Vec<Seat>,
    cost: Cost,
    /// Room for the placing and the seats that are on trial.
    next: Placing,
    next_seats: Vec<Seat>,
}

impl<'a> Walk<'a> {
    fn new(puzzle: &'a Puzzle, start: &Placing) -> Self {
        let seats = puzzle.seats(start);
        let (placing, next) = (start.clone(), start.clone());
        Self { puzzle, placing, cost: puzzle.cost(start), next, next_seats: seats.clone(), seats }
    }

    /// Tries a random change, and keeps it unless it raises the energy by more than `allowance`.
    fn step(&mut self, price: f32, allowance: i64, rng: &mut Rng) -> bool {
        let Self { puzzle, next, next_seats, .. } = self;
        next.colors.copy_from_slice(&self.placing.colors);
        next.slots.copy_from_slice(&self.placing.slots);
        next_seats.copy_from_slice(&self.seats);
        shake(next, puzzle.colors, rng);

        let mut cost = self.cost;
        cost -= puzzle.untidiness(&self.placing);
        cost += puzzle.untidiness(next);
        for index in 0..puzzle.alone.len() {
            let seat = puzzle.seat(next, index);
            if seat != next_seats[index] {
                cost -= puzzle.cost_around(index, next_seats);
                next_seats[index] = seat;
                cost += puzzle.cost_around(index, next_seats);
            }
        }
        let is_kept = energy(cost, price) - energy(self.cost, price) <= allowance;
        if is_kept {
            std::mem::swap(&mut self.placing, next);
            std::mem::swap(&mut self.seats, next_seats);
            self.cost = cost;
        }
        is_kept
    }
}

/// Makes one small change at random. There are so many `colors` to choose from.
fn shake(placing: &mut Placing, colors: usize, rng: &mut Rng) {
    let slots = placing.colors.len();
    let (slot, other_slot, color) = (below(slots, rng), below(slots, rng), below(colors, rng));
    let role = (!placing.slots.is_empty()).then(|| below(placing.slots.len(), rng));
    match (rng.u8(..8), role) {
        (0..=2, Some(role)) => placing.slots[role] = slot,
        (3, Some(role)) => {
            placing.slots[role] = slot;
            placing.colors[slot] = color;
        }
        // The roles go with their colours, so that none of them looks any different.
        (4, _) => {
            placing.colors.swap(slot, other_slot);
            for taken in placing.slots.iter_mut().filter(|taken| [slot, other_slot].contains(taken))
            {
                *taken = slot + other_slot - *taken;
            }
        }
        (5, _) => placing.colors.swap(slot, other_slot),
        _ => placing.colors[slot] = color,
    }
}

/// Unlike `Rng::usize`, it gives the same on systems of 32 and of 64 bits.
fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}
