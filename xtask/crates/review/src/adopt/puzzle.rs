//! A theme and some new colours in, and the cost of any placing of those colours out.
//!
//! Everything about colour is worked out here once, so that trying a placing only reads tables.

use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::contrast::Sample;

use super::cost::{Cost, HOPELESS, millionths};
use super::demands::{Demand, demands, shortfalls};
use super::look::Look;
use super::ties::{Tie, related, ties};
use super::uses::{Use, Uses};

/// For each of the new colours that has no slot while another has two.
const UNPLACED_COST: f32 = 0.2;
/// For a role that no longer takes the slot, or follows the role, that it did.
const OVERRIDE_COST: f32 = 0.005;

#[derive(Clone)]
pub(super) struct Placing {
    /// For each slot, a position among the new colours.
    pub colors: Vec<usize>,
    /// For each role, its slot.
    pub slots: Vec<usize>,
}

/// Where a placing puts one use. A fixed one has a slot and a colour that are its alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Seat {
    slot: usize,
    color: usize,
}

pub(super) struct Puzzle {
    /// How many new colours there are.
    pub colors: usize,
    pub slots: usize,
    /// As [`Uses::follows`].
    pub follows: Vec<usize>,
    /// By slot and role, then by new colour.
    pub alone: Vec<Vec<Cost>>,
    /// By slot and role.
    ties: Vec<Vec<Tie>>,
    /// By slot and role, the positions of the demands that it takes part in.
    involved: Vec<Vec<usize>>,
    demands: Vec<Demand>,
    /// By thresholds, then by new colour, then by any colour.
    shortfalls: Vec<Vec<Vec<i64>>>,
    /// That of each new colour, and then of each fixed one.
    lightness: Vec<f32>,
}

impl Puzzle {
    /// `shown` are the new colours as the display shows them.
    pub fn new(project: &Project, theme: &Theme, shown: &[Rgb]) -> Self {
        let uses = Uses::new(project, theme);
        let (free, fixed) = uses.all.split_at(uses.free());
        let fixed = fixed.iter().map(|it| it.shown);
        let samples: Vec<Sample> = shown.iter().copied().chain(fixed).map(Sample::new).collect();
        let (demands, thresholds) = demands(theme, &uses);
        let mut involved: Vec<Vec<usize>> = vec![Vec::new(); free.len()];
        for (index, demand) in demands.iter().enumerate() {
            let ends = demand.pairs.as_flattened().iter().filter(|&&end| end < free.len());
            ends.for_each(|&end| involved[end].push(index));
        }
        involved.iter_mut().for_each(Vec::dedup);
        Self {
            colors: shown.len(),
            slots: uses.slots,
            alone: free.iter().map(|it| costs_alone(it, shown, project)).collect(),
            ties: ties(free, &related(project, theme, &uses, &demands)),
            shortfalls: thresholds
                .iter()
                .map(|&least| shortfalls(&samples, shown.len(), least))
                .collect(),
            lightness: samples.iter().map(|sample| Look::of(sample.shown).lightness()).collect(),
            follows: uses.follows,
            involved,
            demands,
        }
    }

    /// The seat of every use.
    pub fn seats(&self, placing: &Placing) -> Vec<Seat> {
        let free = (0..self.alone.len()).map(|index| self.seat(placing, index));
        let fixed = (self.colors..self.lightness.len())
            .map(|color| Seat { slot: self.slots + color, color });
        free.chain(fixed).collect()
    }

    /// That of a slot or a role.
    pub fn seat(&self, placing: &Placing, index: usize) -> Seat {
        let slot = if index < self.slots { index } else { placing.slots[index - self.slots] };
        Seat { slot, color: placing.colors[slot] }
    }

    pub fn is_overridden(&self, placing: &Placing, role: usize) -> bool {
        placing.slots[role] != self.seat(placing, self.follows[role]).slot
    }

    pub fn cost(&self, placing: &Placing) -> Cost {
        let seats = self.seats(placing);
        let mut cost = self.untidiness(placing);
        for (index, ties) in self.ties.iter().enumerate() {
            cost += self.alone[index][seats[index].color];
            let earlier = ties.iter().filter(|tie| tie.other < index);
            cost.look += earlier.map(|tie| self.strain(tie, index, &seats)).sum::<i64>();
        }
        cost.shortfall += self.demands.iter().map(|it| self.shortfall(it, &seats)).sum::<i64>();
        cost
    }

    /// The part of the cost that depends on one slot's or role's seat.
    pub fn cost_around(&self, index: usize, seats: &[Seat]) -> Cost {
        let mut cost = self.alone[index][seats[index].color];
        for tie in &self.ties[index] {
            cost.look += self.strain(tie, index, seats);
        }
        for &demand in &self.involved[index] {
            cost.shortfall += self.shortfall(&self.demands[demand], seats);
        }
        cost
    }

    /// The part of the cost that is about the file, and not about what is drawn.
    pub fn untidiness(&self, placing: &Placing) -> Cost {
        let mut is_placed = [false; 256];
        let mut unplaced = self.colors.min(self.slots);
        for &color in &placing.colors {
            unplaced -= usize::from(!std::mem::replace(&mut is_placed[color], true));
        }
        let overrides =
            (0..self.follows.len()).filter(|&role| self.is_overridden(placing, role)).count();
        let look = UNPLACED_COST * unplaced as f32 + OVERRIDE_COST * overrides as f32;
        Cost { look: millionths(look), shortfall: 0 }
    }

    fn strain(&self, tie: &Tie, index: usize, seats: &[Seat]) -> i64 {
        let (own, other) = (seats[index].color, seats[tie.other].color);
        let (lightness, others) = (self.lightness[own], self.lightness[other]);
        if own == other {
            tie.merge
        } else if lightness != others && (lightness > others) != tie.was_lighter {
            tie.flip
        } else {
            0
        }
    }

    fn shortfall(&self, demand: &Demand, seats: &[Seat]) -> i64 {
        let table = &self.shortfalls[demand.thresholds];
        let mut least = i64::MAX;
        for &[one, other] in &demand.pairs {
            let (one, other) = (seats[one], seats[other]);
            let shortfall = table[one.color.min(other.color)][one.color.max(other.color)];
            // Two uses of one slot move together, so no nudge could part them.
            let is_hopeless = shortfall > 0 && one.slot == other.slot;
            least = least.min(if is_hopeless { HOPELESS } else { shortfall });
        }
        least
    }
}

fn costs_alone(it: &Use, shown: &[Rgb], project: &Project) -> Vec<Cost> {
    let was = Look::of(it.shown);
    let cost = |&color: &Rgb| Cost {
        look: millionths(it.weight * was.loss(Look::of(color))),
        shortfall: if it.is_ink && project.loses_ink(color) { HOPELESS } else { 0 },
    };
    shown.iter().map(cost).collect()
}
