//! Lays out the colours that a panel can show by their lightness, chroma and hue in Oklch.

use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::vision::oklab;
use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Oklab, Oklch, Srgb};
use serde::{Deserialize, Serialize};

/// The plane has a column for each step of chroma, and a row for each of lightness, from white
/// down. The steps are finer than those of RGB565.
pub(super) const COLUMNS: usize = 161;
pub(super) const ROWS: usize = 161;
/// More chroma than magenta has, which is the most vivid colour of sRGB.
const MOST_CHROMA: f32 = 0.324;
/// The strip has a cell for each degree of hue.
const HUES: usize = 360;
/// A cell still counts as inside sRGB if a channel is this far outside, in linear light. Without
/// that, no cell would have white, or a primary.
const TOLERANCE: f32 = 0.004;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Position {
    /// From 0 to 1.
    lightness: f32,
    chroma: f32,
    /// In degrees.
    hue: f32,
}

impl Position {
    pub fn of(color: Rgb) -> Self {
        let Oklch { l, chroma, hue } = Oklch::from_color_unclamped(oklab(color));
        Self { lightness: l, chroma, hue: hue.into_positive_degrees() }
    }

    /// Returns the chroma of the plane's last column: that of the most vivid colour of this hue.
    pub fn most_chroma(self) -> f32 {
        // Those colours have one channel full and another off. They form a ring of six edges.
        let ring = (0..=u8::MAX).flat_map(|it| {
            [[255, it, 0], [it, 255, 0], [0, 255, it], [0, it, 255], [it, 0, 255], [255, 0, it]]
        });
        let turn = |other: &Self| 180.0 - ((other.hue - self.hue).rem_euclid(360.0) - 180.0).abs();
        let near = ring.map(|color| Self::of(Rgb(color))).filter(|other| turn(other) < 1.0);
        near.map(|other| other.chroma).reduce(f32::max).unwrap_or(MOST_CHROMA)
    }

    /// Lists the cells of the plane of this hue, row by row. Those outside sRGB are `None`.
    pub fn plane(self, display: Display) -> impl Iterator<Item = Option<Rgb>> {
        let (sine, cosine) = self.hue.to_radians().sin_cos();
        let most_chroma = self.most_chroma();
        (0..ROWS * COLUMNS).map(move |cell| {
            let lightness = 1.0 - (cell / COLUMNS) as f32 / (ROWS - 1) as f32;
            let chroma = most_chroma * (cell % COLUMNS) as f32 / (COLUMNS - 1) as f32;
            let color = within_srgb(Oklab::new(lightness, chroma * cosine, chroma * sine))?;
            Some(display.nominal(color))
        })
    }

    /// Lists a colour of this lightness and chroma for each hue. Where sRGB has none, it takes the
    /// most vivid that it has.
    pub fn strip(self, display: Display) -> impl Iterator<Item = Option<Rgb>> {
        (0..HUES).map(move |hue| Some(display.nominal(Self { hue: hue as f32, ..self }.nearest())))
    }

    /// Returns the colour at this position, with its chroma lowered until it is inside sRGB.
    pub fn nearest(self) -> Rgb {
        let step = MOST_CHROMA / (COLUMNS - 1) as f32;
        let lightness = self.lightness.clamp(0.0, 1.0);
        let most = self.chroma.clamp(0.0, MOST_CHROMA);
        let chromas = (0..COLUMNS).map(|steps| (most - step * steps as f32).max(0.0));
        let polar = chromas.map(|chroma| Oklch::new(lightness, chroma, self.hue));
        polar.map(Oklab::from_color_unclamped).find_map(within_srgb).unwrap_or_default()
    }
}

fn within_srgb(color: Oklab) -> Option<Rgb> {
    let light = LinSrgb::from_color_unclamped(color);
    // Near black, a whole row would be within a fixed tolerance.
    let slack = TOLERANCE * color.l.powi(3);
    let channels: [f32; 3] = light.into();
    let is_inside = channels.iter().all(|channel| (-slack..=1.0 + slack).contains(channel));
    is_inside.then(|| Rgb(Srgb::<u8>::from_linear(light).into()))
}
