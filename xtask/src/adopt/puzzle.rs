//! A theme and some new colours in, and the cost of any placing of those colours out.
//!
//! Everything about colour is worked out here once, so that trying a placing only reads tables.

use std::collections::HashSet;
use std::ops::{AddAssign, SubAssign};

use super::look::Look;
use super::uses::{Use, Uses};
use crate::model::color::Rgb;
use crate::model::contrast::{Sample, Thresholds};
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

// These are in the units of `Look::loss`, where a step from black to a middle grey is 0.36.

/// For each of the new colours that has no slot while another has two.
const UNPLACED_COST: f32 = 0.2;
/// For a role that no longer takes the slot, or follows the role, that it did.
const OVERRIDE_COST: f32 = 0.005;
/// For the lighter of two colours becoming the darker, by the lightness that lay between them.
const FLIP_COST: f32 = 0.3;
const WIDEST_FLIP: f32 = 0.3;
/// For two colours becoming one, by the loss that lay between them.
const MERGE_COST: f32 = 1.5;
const WIDEST_MERGE: f32 = 0.05;
/// Two colours that no rule and no skin puts side by side count for this, shared among all.
const UNRELATED_SHARE: f32 = 1.5;

// These are in the units of a rule's margin.

/// For a rule that fails at all.
const FAILURE_COST: f32 = 0.2;
/// For a failure that no small change of colour would mend.
const HOPELESS_COST: f32 = 5.0;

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

/// Its parts are whole millionths, so that taking one back leaves exactly what there was.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub look: i64,
    /// 0 if every rule passes.
    pub shortfall: i64,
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

/// How a use stood to another, which it should go on doing.
struct Tie {
    other: usize,
    was_lighter: bool,
    flip: i64,
    merge: i64,
}

/// At least one of these pairs of uses must meet some thresholds.
struct Demand {
    pairs: Vec<[usize; 2]>,
    thresholds: usize,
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
            least = least.min(if is_hopeless { millionths(HOPELESS_COST) } else { shortfall });
        }
        least
    }
}

fn costs_alone(it: &Use, shown: &[Rgb], project: &Project) -> Vec<Cost> {
    let was = Look::of(it.shown);
    let cost = |&color: &Rgb| Cost {
        look: millionths(it.weight * was.loss(Look::of(color))),
        shortfall: if it.is_ink && project.loses_ink(color) {
            millionths(HOPELESS_COST)
        } else {
            0
        },
    };
    shown.iter().map(cost).collect()
}

/// Those that a placing has a say in, and each set of thresholds that they have.
fn demands(theme: &Theme, uses: &Uses<'_>) -> (Vec<Demand>, Vec<Thresholds>) {
    let mut demands: Vec<Demand> = Vec::new();
    let mut all_thresholds: Vec<Thresholds> = Vec::new();
    for demand in theme.demands() {
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        let mut is_met_anyway = false;
        for pair in demand.pairs() {
            match pair.both().map(|paint| uses.of(paint)) {
                [Some(one), Some(other)] if one.min(other) < uses.free() => {
                    pairs.push([one, other])
                }
                _ => is_met_anyway |= pair.passes(),
            }
        }
        if pairs.is_empty() || is_met_anyway {
            continue;
        }
        let least = demand.pairs()[0].least;
        let thresholds =
            all_thresholds.iter().position(|known| *known == least).unwrap_or_else(|| {
                all_thresholds.push(least);
                all_thresholds.len() - 1
            });
        demands.push(Demand { pairs, thresholds });
    }
    (demands, all_thresholds)
}

fn shortfalls(samples: &[Sample], new: usize, least: Thresholds) -> Vec<Vec<i64>> {
    let shortfall = |one: &Sample, other: &Sample| match one.stands_apart(other, least) {
        true => 0,
        false => millionths(FAILURE_COST + 1.0 - one.margin(other, least) as f32),
    };
    let row = |one: &Sample| samples.iter().map(|other| shortfall(one, other)).collect();
    samples[..new].iter().map(row).collect()
}

/// The uses that are seen side by side, each pair in both orders.
fn related(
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

fn ties(free: &[Use], related: &HashSet<[usize; 2]>) -> Vec<Vec<Tie>> {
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
            ties[own].push(Tie {
                other,
                was_lighter: step > 0.0,
                flip: millionths(weight * FLIP_COST * step.abs().min(WIDEST_FLIP)),
                merge: millionths(
                    weight * MERGE_COST * looks[own].loss(looks[other]).min(WIDEST_MERGE),
                ),
            });
        }
    }
    ties
}

pub(super) fn millionths(cost: f32) -> i64 {
    (cost * 1e6) as i64
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.look += other.look;
        self.shortfall += other.shortfall;
    }
}

impl SubAssign for Cost {
    fn sub_assign(&mut self, other: Self) {
        self.look -= other.look;
        self.shortfall -= other.shortfall;
    }
}
