//! Defines the cost of a placing, and how the change from one colour to another is measured.

use std::ops::{AddAssign, SubAssign};

use gridsprite_model::color::Rgb;
use gridsprite_model::vision::oklab;
use palette::Oklab;

/// How bad a placing is. Both parts are whole millionths, so subtracting a term undoes adding it
/// exactly, which floats would not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cost {
    /// How far the theme's look has moved, in the units of [`OklabColor::loss`]. A change from black to
    /// middle grey is 0.36.
    pub look: i64,
    /// How far the rules are from passing, in the units of a rule's margin. It is 0 if all pass.
    pub shortfall: i64,
}

/// The shortfall of a failure that no small change of colour could fix.
pub(super) const HOPELESS: i64 = millionths(5.0);

pub(super) const fn millionths(cost: f32) -> i64 {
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

/// Weighs lost chroma. The square roots of chroma are compared, so the same loss costs more in a pale
/// colour, which turns grey, than in a vivid one. A loss counts for less in a dark colour, whose tint hardly shows.
const FADING_WEIGHT: f32 = 2.0;
/// Gained chroma is measured linearly, which is more lenient, because few palettes have true greys.
const TINTING_WEIGHT: f32 = 2.0;
/// Hue counts most, because an orange does not pass for a red at any lightness or chroma.
const HUE_WEIGHT: f32 = 4.0;

/// A colour in Oklab, where distances match what the eye sees.
#[derive(Clone, Copy)]
pub(super) struct OklabColor(Oklab);

impl OklabColor {
    pub fn of(color: Rgb) -> Self {
        Self(oklab(color))
    }

    /// Returns the lightness, from 0 to 1.
    pub fn lightness(self) -> f32 {
        self.0.l
    }

    fn chroma(self) -> f32 {
        (self.0.a.powi(2) + self.0.b.powi(2)).sqrt()
    }

    /// Measures how much of its look this colour loses by becoming `other`. The result is a
    /// weighted squared distance, so several small losses cost less than one large one.
    pub fn loss(self, other: Self) -> f32 {
        let lightness = (self.0.l - other.0.l).powi(2);
        let (was, is) = (self.chroma(), other.chroma());
        let chroma = if is < was {
            FADING_WEIGHT * (self.0.l * (was.sqrt() - is.sqrt())).powi(2)
        } else {
            TINTING_WEIGHT * (is - was).powi(2)
        };
        let across = (self.0.a - other.0.a).powi(2) + (self.0.b - other.0.b).powi(2);
        let hue = across - (is - was).powi(2);
        lightness + chroma + HUE_WEIGHT * hue.max(0.0)
    }
}
