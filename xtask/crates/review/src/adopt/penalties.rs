//! Works out the penalties that keep two colours related as they are in the model theme.

use super::color::{OklabColor, excess};
use super::cost::millionths;
use super::usage::{Part, Relation, Usage};

/// The cost of two colours swapping which is lighter, per unit of lightness that lay between them.
/// No more than `WIDEST_FLIP` units count.
const FLIP_COST: f32 = 0.3;
const WIDEST_FLIP: f32 = 0.3;
/// A further cost of such a swap between two colours that border only each other in the art.
const BORDER_FLIP_COST: f32 = 0.3;
/// A board whose light squares are the darker is set up wrongly, so it is the last resort.
const SWAPPED_SQUARES_COST: f32 = 50.0;
/// The cost of two colours becoming one, per unit of loss that lay between them. No more than
/// `WIDEST_MERGE` units count.
const MERGE_COST: f32 = 1.5;
const WIDEST_MERGE: f32 = 0.05;
/// A further cost if that makes a whole detail vanish into its neighbour, or a sprite into a ground.
const VANISHING_COST: f32 = 0.3;
/// Two large grounds in one colour, such as a page and its cards, cost as much as this many
/// sprites that vanish.
const GROUND_OVERLAP: f32 = 2.0;
/// The weight of a pair that no rule or skin puts side by side is this, divided by the number of
/// drawn uses. A related pair has a weight of 1.
const UNRELATED_SHARE: f32 = 1.5;

/// A step in lightness should keep this share of itself, up to `WIDEST_STEP`.
const STEP_SHARE: f32 = 0.7;
const WIDEST_STEP: f32 = 0.3;
/// These weigh what is lost of the step between the squares, and between a body and a large ground.
const SQUARES_STEP_WEIGHT: f32 = 15.0;
const BODY_STEP_WEIGHT: f32 = 4.0;

/// A colour and its shade may move this much further apart in tint for nothing.
const SHADE_SLACK: f32 = 0.02;
/// These weigh the rest. A tint shows at once on white, but painters shift the hue of a coloured
/// shade on purpose.
const NEUTRAL_SHADE_WEIGHT: f32 = 45.0;
const COLORED_SHADE_WEIGHT: f32 = 5.0;

/// The squares may clash this much more than the model's do for nothing.
const CLASH_SLACK: f32 = 0.03;
const CLASH_WEIGHT: f32 = 20.0;

/// What it costs to change how one use relates to the use `other`. It is the same from both ends,
/// or the search's running cost would drift.
pub(super) struct PairPenalty {
    pub other: usize,
    was_lighter: bool,
    /// The cost if the lighter of the two becomes the darker.
    flip: i64,
    /// The cost if they become one colour.
    merge: i64,
    /// The least by which the lighter should stay lighter.
    step: Option<Limit>,
    /// The widest gap in tint, for a colour and its shade.
    tint: Option<Limit>,
    /// The widest gap in hue, for colours that would clash.
    hue: Option<Limit>,
}

/// A bound on some measure. Passing it costs `weight` times the square of the excess.
#[derive(Clone, Copy)]
struct Limit {
    bound: f32,
    weight: f32,
}

impl PairPenalty {
    pub fn cost(&self, own: OklabColor, other: OklabColor) -> i64 {
        let lighter_by = own.lightness - other.lightness;
        let step = if self.was_lighter { lighter_by } else { -lighter_by };
        let mut cost = 0.0;
        if let Some(Limit { bound, weight }) = self.step {
            cost += weight * excess(bound, step);
        }
        if let Some(Limit { bound, weight }) = self.tint {
            cost += weight * excess(own.tint_gap(other), bound);
        }
        if let Some(Limit { bound, weight }) = self.hue {
            cost += weight * excess(clash(own, other), bound);
        }
        if own == other {
            millionths(cost) + self.merge
        } else if step < 0.0 {
            millionths(cost) + self.flip
        } else {
            millionths(cost)
        }
    }
}

/// Returns the penalties of each slot and role against the others. `model` holds their colours in
/// the model theme.
pub(super) fn penalties(model: &[OklabColor], usage: &Usage) -> Vec<Vec<PairPenalty>> {
    let drawn: Vec<usize> = (0..model.len()).filter(|&index| usage.parts[index].is_drawn).collect();
    let mut penalties: Vec<Vec<PairPenalty>> = model.iter().map(|_| Vec::new()).collect();
    for (at, &one) in drawn.iter().enumerate() {
        for &other in drawn[..at].iter().filter(|&&other| model[other] != model[one]) {
            let relation = usage.relation(one, other);
            let share = if relation.is_some() { 1.0 } else { UNRELATED_SHARE / drawn.len() as f32 };
            let pair = ModelPair {
                colors: [model[one], model[other]],
                parts: [usage.parts[one], usage.parts[other]],
                relation: relation.unwrap_or_default(),
            };
            let penalty = pair.penalty(other, share);
            let mirrored = PairPenalty { other: one, was_lighter: !penalty.was_lighter, ..penalty };
            penalties[one].push(penalty);
            penalties[other].push(mirrored);
        }
    }
    penalties
}

/// Two uses, as they are in the model theme.
struct ModelPair {
    colors: [OklabColor; 2],
    parts: [Part; 2],
    relation: Relation,
}

impl ModelPair {
    /// Makes the first use's penalty against the second, whose index is `other`.
    fn penalty(&self, other: usize, share: f32) -> PairPenalty {
        let [first, second] = self.colors;
        let weight = share * self.parts[0].weight() * self.parts[1].weight();
        let gap = first.loss(second).max(second.loss(first));
        let merge = weight * MERGE_COST * gap.min(WIDEST_MERGE) + VANISHING_COST * self.overlap();
        let flip = match self.is_checkered() {
            true => SWAPPED_SQUARES_COST,
            false => {
                weight * FLIP_COST * self.step().min(WIDEST_FLIP)
                    + BORDER_FLIP_COST * self.relation.border
            }
        };
        PairPenalty {
            other,
            was_lighter: first.lightness > second.lightness,
            flip: millionths(flip),
            merge: millionths(merge),
            step: self.step_limit(),
            tint: self.tint_limit(),
            hue: self.hue_limit(),
        }
    }

    fn is_checkered(&self) -> bool {
        self.parts.iter().all(|part| part.is_checkered)
    }

    /// Returns how much would vanish if the two became one colour.
    fn overlap(&self) -> f32 {
        let are_grounds = self.parts.iter().all(|part| part.is_large_ground && !part.is_checkered);
        match self.parts {
            _ if are_grounds && !self.relation.is_checked => GROUND_OVERLAP,
            [ground, ink] | [ink, ground] if ground.is_background && !ground.is_ink => ink.body,
            _ => self.relation.border,
        }
    }

    fn step(&self) -> f32 {
        (self.colors[0].lightness - self.colors[1].lightness).abs()
    }

    /// Keeps the squares apart in lightness, and a sprite's body apart from a large ground.
    fn step_limit(&self) -> Option<Limit> {
        let weight = match self.parts {
            _ if self.is_checkered() => SQUARES_STEP_WEIGHT,
            [ground, ink] | [ink, ground] if ground.is_large_ground && self.relation.is_checked => {
                BODY_STEP_WEIGHT * ink.body
            }
            _ => 0.0,
        };
        let bound = (STEP_SHARE * self.step()).min(WIDEST_STEP);
        (weight > 0.0).then_some(Limit { bound, weight })
    }

    /// Keeps a shade near in tint to the colour beside it. Two colours that touch in the art are
    /// shades of each other if both are neutral, or if they share a hue.
    fn tint_limit(&self) -> Option<Limit> {
        let [first, second] = self.colors;
        let gap = first.tint_gap(second);
        let weight = if first.is_neutral() && second.is_neutral() {
            NEUTRAL_SHADE_WEIGHT
        } else if first.shares_hue_with(second) {
            COLORED_SHADE_WEIGHT
        } else {
            0.0
        };
        let weight = weight * self.relation.border;
        (weight > 0.0).then_some(Limit { bound: gap + SHADE_SLACK, weight })
    }

    /// Keeps the squares from clashing.
    fn hue_limit(&self) -> Option<Limit> {
        let bound = clash(self.colors[0], self.colors[1]) + CLASH_SLACK;
        self.is_checkered().then_some(Limit { bound, weight: CLASH_WEIGHT })
    }
}

/// Measures how much two grounds clash. Grey and cream go with any colour.
fn clash(one: OklabColor, other: OklabColor) -> f32 {
    one.without_cream().hue_gap(other.without_cream())
}
