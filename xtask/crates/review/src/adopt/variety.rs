//! Measures whether a placing looks clearly different from the earlier choices.
//!
//! Only what shows in a choice's picture counts: its large grounds and, unless that picture is the
//! board, the bodies of the sprites.

use super::color::OklabColor;
use super::cost::millionths;
use super::usage::Usage;

/// Two placings are clearly different if their weighted differences add up to this much. One large
/// ground does that by going from a calm green to a calm blue.
const CLEARLY_DIFFERENT: f32 = 0.18;
/// The weight of a colour that fills a whole sprite. A large ground has a weight of 1.
const BODY_WEIGHT: f32 = 0.4;
/// The least that it costs to resemble an earlier choice. The fraction of the required difference
/// that is missing is added to it.
const RESEMBLANCE_COST: f32 = 0.5;

pub(super) struct Variety {
    /// The uses that count, each with its weight.
    prominent: Vec<(usize, f32)>,
    /// The colours of those uses in each earlier choice.
    earlier: Vec<Vec<OklabColor>>,
}

impl Variety {
    pub fn new(usage: &Usage, has_board: bool) -> Self {
        let weight = |index: usize| match index {
            _ if usage.main_grounds.contains(&index) => 1.0,
            _ if has_board => 0.0,
            _ => BODY_WEIGHT * usage.parts[index].body,
        };
        let all = 0..usage.parts.len();
        let mut prominent: Vec<(usize, f32)> = all.clone().map(|it| (it, weight(it))).collect();
        prominent.retain(|&(_, weight)| weight > 0.0);
        // A project with no art is shown by its swatches.
        if prominent.is_empty() {
            prominent = all.map(|index| (index, 1.0)).collect();
        }
        Self { prominent, earlier: Vec::new() }
    }

    /// Records a choice, given the colour of each slot and role.
    pub fn add(&mut self, colors: &[OklabColor]) {
        self.earlier.push(self.prominent.iter().map(|&(index, _)| colors[index]).collect());
    }

    /// Returns the cost of resembling earlier choices. `color_of` gives a use's colour.
    pub fn resemblance(&self, color_of: impl Fn(usize) -> OklabColor) -> i64 {
        let mut cost = 0;
        for choice in &self.earlier {
            let mut difference = 0.0;
            for (&(index, weight), &color) in self.prominent.iter().zip(choice) {
                difference += weight * color.difference(color_of(index));
            }
            if difference < CLEARLY_DIFFERENT {
                cost += millionths(RESEMBLANCE_COST + 1.0 - difference / CLEARLY_DIFFERENT);
            }
        }
        cost
    }
}
