//! Judges how well new colours keep the model theme's look, whatever the rules say.
//!
//! Each slot and role pays for how far its colour has moved. It pays more for spoiling the part that
//! it plays: a black or white body must stay so, a coloured mark must keep its hue, and a large
//! ground must be calm. `penalties` has the terms that involve two colours.
//!
//! The weights were chosen by looking at the results for well-known palettes. Most of them multiply
//! a squared distance in Oklab, where 0.1 is the chroma of a clear colour.

use super::color::{OklabColor, excess, square};
use super::cost::millionths;
use super::penalties::{PairPenalty, penalties};
use super::usage::{Part, Usage};
use super::uses::ColorUses;

/// These weigh a change of lightness, a change of hue and a gain of chroma in a neutral colour that
/// fills a sprite.
const BODY_LIGHTNESS_WEIGHT: f32 = 6.0;
const BODY_HUE_WEIGHT: f32 = 15.0;
const BODY_CHROMA_WEIGHT: f32 = 30.0;
/// The chroma that such a colour may gain for nothing.
const BODY_CHROMA_SLACK: f32 = 0.02;

/// A mark should have this much chroma in its own hue, if it had that much.
const MARK_CHROMA: f32 = 0.1;
const MARK_WEIGHT: f32 = 25.0;

/// Weighs the chroma by which a large ground is more than calm.
const VIVID_WEIGHT: f32 = 40.0;
/// A flat ground is calm if it gains no more chroma than this. It may be a sky, which is vivid.
const GROUND_CHROMA_SLACK: f32 = 0.05;
/// A checkered ground is busy, so it is calm only up to this chroma, whatever the model's was.
const CALM_CHROMA: f32 = 0.07;
/// Olive is calm only up to this chroma.
const CALM_OLIVE_CHROMA: f32 = 0.02;
/// A checkered ground aims at the model's colour, muted to this chroma.
const MUTED_CHROMA: f32 = 0.08;

pub(super) struct Look {
    targets: Vec<Target>,
    /// The penalties between each slot or role and the others, indexed by use.
    pub penalties: Vec<Vec<PairPenalty>>,
}

/// What one slot or role should look like.
struct Target {
    /// Its colour in the model theme.
    was: OklabColor,
    /// The colour to come near to.
    aim: OklabColor,
    part: Part,
}

impl Look {
    /// Sets the targets for a palette of these new colours.
    pub fn new(uses: &ColorUses, usage: &Usage, colors: &[OklabColor]) -> Self {
        let lightnesses = || colors.iter().map(|color| color.lightness);
        let darkest = lightnesses().fold(f32::MAX, f32::min);
        let lightest = lightnesses().fold(darkest, f32::max);
        let model: Vec<OklabColor> =
            uses.shown[..uses.free()].iter().map(|&shown| OklabColor::of(shown)).collect();
        let target = |(&was, &part): (&OklabColor, &Part)| {
            let mut aim =
                if part.is_checkered { was.without_cream().muted(MUTED_CHROMA) } else { was };
            // Otherwise a black outline would claim a palette's one dark colour at any price.
            aim.lightness = aim.lightness.clamp(darkest, lightest);
            Target { was, aim, part }
        };
        Self {
            targets: model.iter().zip(&usage.parts).map(target).collect(),
            penalties: penalties(&model, usage),
        }
    }

    /// Returns the cost of giving one use a colour.
    pub fn use_cost(&self, index: usize, color: OklabColor) -> i64 {
        let target = &self.targets[index];
        // The model's own colour was chosen by a person, however vivid it is.
        if color == target.was {
            return 0;
        }
        let color = if target.part.is_checkered { color.without_cream() } else { color };
        let moved = (target.part.weight() + target.part.body) * target.aim.loss(color);
        millionths(moved + target.as_body(color) + target.as_mark(color) + target.as_ground(color))
    }

    /// Returns the cost of a whole theme, given the colour of each slot and role.
    pub fn cost(&self, colors: &[OklabColor]) -> i64 {
        let mut cost = 0;
        for (index, &color) in colors.iter().enumerate() {
            cost += self.use_cost(index, color);
            for penalty in self.penalties[index].iter().filter(|penalty| penalty.other < index) {
                cost += penalty.cost(color, colors[penalty.other]);
            }
        }
        cost
    }
}

impl Target {
    /// Keeps a sprite that is black, grey or white reading as that.
    fn as_body(&self, color: OklabColor) -> f32 {
        if !self.was.is_neutral() {
            return 0.0;
        }
        let lightness = BODY_LIGHTNESS_WEIGHT * square(self.aim.lightness - color.lightness);
        let hue = BODY_HUE_WEIGHT * square(self.aim.hue_gap(color));
        let chroma = BODY_CHROMA_WEIGHT * excess(color.chroma, self.aim.chroma + BODY_CHROMA_SLACK);
        self.part.body * (lightness + hue + chroma)
    }

    /// Keeps the hue of a colour that a program draws by itself, such as a red warning.
    fn as_mark(&self, color: OklabColor) -> f32 {
        let Part { is_drawn, is_ink, is_large_ground, .. } = self.part;
        if !is_drawn || is_ink || is_large_ground || self.was.is_neutral() {
            return 0.0;
        }
        MARK_WEIGHT * excess(self.was.chroma.min(MARK_CHROMA), color.chroma_in_hue_of(self.was))
    }

    /// Keeps a large ground calm.
    fn as_ground(&self, color: OklabColor) -> f32 {
        let calm = match self.part {
            Part { is_checkered: true, .. } if color.is_olive() => CALM_OLIVE_CHROMA,
            Part { is_checkered: true, .. } => CALM_CHROMA,
            Part { is_large_ground: true, .. } => self.was.chroma + GROUND_CHROMA_SLACK,
            _ => return 0.0,
        };
        VIVID_WEIGHT * excess(color.chroma, calm)
    }
}
