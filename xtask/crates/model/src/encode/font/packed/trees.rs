//! Learns the decision trees of a font's model.
//!
//! The trees grow greedily, as in CART. A leaf is split by the test that saves the most bits of the
//! streams, unless that is less than the new node takes. So a small font gets a small model. All
//! the arithmetic is in integers, so that every system makes the same choices.

use std::mem;

use gridsprite_runtime::glyph_model::{CHANCES, NODE_BYTES, THRESHOLD_BIAS, chance};
use gridsprite_runtime::glyph_strip::{Inputs, LEVEL_INPUTS};
use gridsprite_runtime::range_coder::CERTAIN;

/// Costs are numbers of bits, with this many binary places.
const COST_PLACES: u32 = 16;
const NODE_COST: u64 = (8 * NODE_BYTES as u64) << COST_PLACES;

/// The cost of a yes, at each chance that a model can name.
const YES_COSTS: [u32; CHANCES as usize] = {
    let mut costs = [0; CHANCES as usize];
    let mut code = 0;
    while code < CHANCES {
        costs[code as usize] = log2(CERTAIN) - log2(chance(code));
        code += 1;
    }
    costs
};

/// Returns a logarithm with [`COST_PLACES`] binary places. Each squaring gives one of them.
const fn log2(number: u32) -> u32 {
    const ONE: u64 = 1 << 30;
    let mut logarithm = number.ilog2();
    let mut mantissa = (number as u64 * ONE) >> logarithm;
    let mut places = 0;
    while places < COST_PLACES {
        mantissa = mantissa * mantissa / ONE;
        logarithm *= 2;
        if mantissa >= 2 * ONE {
            mantissa /= 2;
            logarithm += 1;
        }
        places += 1;
    }
    logarithm
}

/// A question that was put to a tree, and its answer.
pub(super) struct Sample {
    pub inputs: Inputs,
    pub answer: bool,
}

/// How often some questions had each answer.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The noes, and then the yeses.
    counts: [u32; 2],
}

impl Tally {
    fn of(samples: &[Sample]) -> Self {
        let mut tally = Self::default();
        samples.iter().for_each(|sample| tally.count(sample.answer));
        tally
    }

    pub fn count(&mut self, answer: bool) {
        self.counts[usize::from(answer)] += 1;
    }

    /// Returns the code of the chance that is nearest to the share of yeses. It inverts [`chance`].
    pub fn chance_code(self) -> u8 {
        let [no, yes] = self.counts.map(u64::from);
        let of_the_rarer = no.min(yes) * u64::from(CERTAIN) / (no + yes).max(1);
        let code = (((of_the_rarer / 2).isqrt() / 2) as u8).min(CHANCES / 2 - 1);
        if yes <= no { code } else { CHANCES - 1 - code }
    }

    /// Returns what these answers cost if they share one leaf.
    fn cost(self) -> u64 {
        let [no, yes] = self.counts.map(u64::from);
        let yes_cost = |code: u8| u64::from(YES_COSTS[usize::from(code)]);
        let code = self.chance_code();
        // The chances are symmetric, so a no costs what a yes does at the opposite code.
        yes * yes_cost(code) + no * yes_cost(CHANCES - 1 - code)
    }
}

/// A node's test: whether one input exceeds another by more than a threshold.
#[derive(Clone, Copy, Default)]
struct Test {
    first: usize,
    second: usize,
    /// The threshold, as it is stored.
    threshold: u8,
}

impl Test {
    /// Returns the difference between a sample's two inputs, on the scale of a stored threshold.
    fn difference(self, sample: &Sample) -> u8 {
        let [first, second] = [self.first, self.second].map(|at| i32::from(sample.inputs[at]));
        (first - second + THRESHOLD_BIAS).clamp(0, u8::MAX.into()) as u8
    }

    /// Parts samples into those that fail this test and those that pass it.
    fn split(self, samples: &mut [Sample]) -> [&mut [Sample]; 2] {
        let mut failed = 0;
        for at in 0..samples.len() {
            if self.difference(&samples[at]) <= self.threshold {
                samples.swap(failed, at);
                failed += 1;
            }
        }
        samples.split_at_mut(failed).into()
    }
}

/// Grows a tree from each list of samples, and returns the bytes of all their nodes.
///
/// The nodes are made breadth first, which puts the roots first and every child after its parent.
pub(super) fn grow(samples: &mut [Vec<Sample>]) -> Vec<u8> {
    let mut nodes: Vec<(Test, &mut [Sample])> = Vec::new();
    for of_tree in samples {
        // A tree needs a root, even if no test is worth one.
        nodes.push((best_test(of_tree, 0).unwrap_or_default(), of_tree));
    }
    let mut bytes: Vec<u8> = Vec::new();
    let mut at = 0;
    while let Some((test, samples)) = nodes.get_mut(at) {
        let (test, samples) = (*test, mem::take(samples));
        bytes.extend([(test.first << 4 | test.second) as u8, test.threshold]);
        for side in test.split(samples) {
            // A side stays a leaf if a link cannot reach as far as a new node would be.
            let link = u8::try_from(usize::from(CHANCES) + nodes.len() - at - 1).ok();
            match link.and_then(|link| Some((link, best_test(side, NODE_COST)?))) {
                Some((link, test)) => {
                    bytes.push(link);
                    nodes.push((test, side));
                }
                None => bytes.push(Tally::of(side).chance_code()),
            }
        }
        at += 1;
    }
    bytes
}

/// Finds the test that makes these samples cheapest, if it saves more than `least_saving`.
fn best_test(samples: &[Sample], least_saving: u64) -> Option<Test> {
    let all = Tally::of(samples);
    let mut cost_to_beat = all.cost().checked_sub(least_saving)?;
    let mut best = None;
    for first in 1..size_of::<Inputs>() {
        // A level is compared with every other. A place or a length only meets input 0, which is 0.
        let seconds = if first < LEVEL_INPUTS { first } else { 1 };
        for second in 0..seconds {
            let pair = Test { first, second, threshold: 0 };
            let mut by_difference = [Tally::default(); 256];
            for sample in samples {
                by_difference[usize::from(pair.difference(sample))].count(sample.answer);
            }
            let mut failing = Tally::default();
            let mut passing = all;
            for (threshold, moved) in (0..u8::MAX).zip(by_difference) {
                if moved.counts == [0, 0] {
                    continue;
                }
                for (answer, count) in moved.counts.into_iter().enumerate() {
                    failing.counts[answer] += count;
                    passing.counts[answer] -= count;
                }
                let cost = failing.cost() + passing.cost();
                if cost < cost_to_beat {
                    cost_to_beat = cost;
                    best = Some(Test { threshold, ..pair });
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costs_are_the_logarithms_of_the_chances() {
        for code in 0..CHANCES {
            let exact = (f64::from(CERTAIN) / f64::from(chance(code))).log2();
            let cost = f64::from(YES_COSTS[usize::from(code)]) / f64::from(1 << COST_PLACES);
            assert!((cost - exact).abs() < 1e-4, "{code}: {cost} for {exact}");
        }
    }

    #[test]
    fn answers_that_come_at_a_chance_are_given_its_code() {
        for code in 0..CHANCES {
            assert_eq!(
                Tally { counts: [CERTAIN - chance(code), chance(code)] }.chance_code(),
                code
            );
        }
    }
}
