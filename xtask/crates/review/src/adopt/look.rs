//! Two colours in, and how much of its look one loses by becoming the other out.

use gridsprite_model::color::Rgb;
use gridsprite_model::vision::oklab;
use palette::Oklab;

/// Lost chroma counts by its root: a dull red is still a red, but a sky that loses as much is grey.
/// It counts for less the darker the colour, whose tint then hardly shows.
const FADING_WEIGHT: f32 = 2.0;
/// Few palettes have true greys, so gained chroma counts only as it is.
const TINTING_WEIGHT: f32 = 2.0;
/// An orange is no red, however light or vivid, so hue counts for most.
const HUE_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Look(Oklab);

impl Look {
    pub fn of(color: Rgb) -> Self {
        Self(oklab(color))
    }

    /// From 0 to 1.
    pub fn lightness(self) -> f32 {
        self.0.l
    }

    fn chroma(self) -> f32 {
        (self.0.a.powi(2) + self.0.b.powi(2)).sqrt()
    }

    /// It is a square, so that several small losses come cheaper than one large one.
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
