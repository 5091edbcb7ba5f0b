//! Holds the colours that a dither may use, and finds the nearest of them.
//!
//! Colours are compared as the panel shows them, in an opponent space: luminance, red minus
//! luminance, and blue minus luminance. The space is linear, so a pattern looks like the average of
//! its pixels' points.

use std::collections::HashMap;

use crate::color::Rgb;
use crate::display::{Channels, Display};
use crate::nearest_color::{NearestSearch, Point};
use crate::perceptual::linear_levels;
use crate::pigment::is_gray;

/// What each of red, green and blue adds to luminance.
const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];
/// The weight of hue against lightness. Noise in lightness is far easier to see.
const HUE_WEIGHT: f32 = 0.4;
/// The weight of hue on e-paper. With less, a dark red would replace every dark grey.
const PIGMENT_HUE_WEIGHT: f32 = 1.5;
/// A colour with at most this chroma is a grey, give or take a photo's noise.
const GRAY_CHROMA: f32 = 8.0;
/// From this chroma up, any pixel of a colour's pattern may take a coloured ink.
const FULL_CHROMA: f32 = 24.0;

/// The quantity whose average a dither pattern preserves.
#[derive(Clone, Copy)]
pub(super) enum MixingSpace {
    /// Linear light, which is physically correct.
    Light,
    /// The sRGB levels, which are closer to perceived lightness.
    Levels,
}

pub(super) struct Gamut {
    space: OpponentSpace,
    choices: Choices,
    /// On colour e-paper, the choices that have no hue. Elsewhere it is empty.
    grays: Vec<GamutColor>,
    /// The most error that is carried into one pixel. Without a bound, the error from a colour that
    /// no mixture can reach would pile up, and smear across whatever comes next.
    pub max_error: f32,
}

/// Converts between colours and points in the opponent space.
struct OpponentSpace {
    display: Display,
    /// The value of each 8-bit level in the chosen [`MixingSpace`], from 0 to 1.
    scale: [f32; 256],
    hue_weight: f32,
    /// The panel's black and its white, by channel.
    range: [[f32; 3]; 2],
}

enum Choices {
    /// A palette. `exact` maps each colour, and the colour that it is shown as, to that colour.
    Listed { colors: Vec<Rgb>, lights: NearestSearch, exact: HashMap<Rgb, Rgb> },
    /// Any mixture of these levels of red, green and blue.
    Levels([Vec<u8>; 3]),
}

/// One of the gamut's colours.
#[derive(Clone, Copy, Default)]
pub(super) struct GamutColor {
    pub color: Rgb,
    /// The colour's point in the opponent space.
    pub light: Point,
    /// The colour's index in a palette, from which the next search starts.
    position: usize,
}

impl Gamut {
    /// Makes a gamut of 1 to 256 colours, as `display` shows them.
    pub fn of_colors(colors: &[Rgb], display: &Display, measure: MixingSpace) -> Self {
        let space = OpponentSpace::new(display, measure);
        let shown = colors.iter().map(|&color| (display.show(color), color));
        let lights =
            NearestSearch::new(shown.clone().map(|(shown, _)| space.of_shown(shown)).collect());
        // Later entries replace earlier ones, so a colour matches itself before any that is shown as it.
        let exact = shown.rev().chain(colors.iter().map(|&color| (color, color))).collect();
        let max_error = lights.widest_gap();
        let grays = gray_inks(colors, &lights, display);
        Self {
            space,
            choices: Choices::Listed { colors: colors.to_vec(), lights, exact },
            grays,
            max_error,
        }
    }

    /// Makes a gamut of every colour that `display` can show.
    pub fn of_display(display: &Display, measure: MixingSpace) -> Self {
        let Some(levels) = display.channel_levels() else {
            return Self::of_colors(&display.listed_colors().unwrap_or_default(), display, measure);
        };
        // The levels reach from black to white, so every colour is some mixture of them.
        Self {
            space: OpponentSpace::new(display, measure),
            choices: Choices::Levels(levels),
            grays: Vec::new(),
            max_error: 1.0,
        }
    }

    /// Returns the gamut's colour that matches this one exactly, if any. It needs no dithering.
    pub fn exact(&self, color: Rgb) -> Option<Rgb> {
        match &self.choices {
            Choices::Listed { exact, .. } => exact.get(&color).copied(),
            Choices::Levels(_) => (self.space.display.show(color) == color).then_some(color),
        }
    }

    /// Returns the point that a pattern should average to, for a colour of the art.
    pub fn wanted(&self, color: Rgb) -> Point {
        let OpponentSpace { display, range: [black, white], .. } = &self.space;
        let is_gray = matches!(display.channels, Channels::Gray(_));
        let light = self.space.by_channel(if is_gray { Rgb([color.luma(); 3]) } else { color });
        // Scale into the panel's range. E-paper's white is dull, and every lighter tone would
        // otherwise be lost.
        self.space
            .opponent(std::array::from_fn(|at| black[at] + light[at] * (white[at] - black[at])))
    }

    /// Gives the share of a colour's pattern, from 0 to 1, that may take coloured inks.
    ///
    /// E-paper's dull inks can average to a grey, but the eye sees them as coloured specks. So a
    /// grey gets none, and the share rises with chroma, which leaves no edge in a gradient.
    pub fn colored_share(&self, color: Rgb) -> f32 {
        if self.grays.is_empty() {
            return 1.0;
        }
        ((f32::from(color.chroma()) - GRAY_CHROMA) / (FULL_CHROMA - GRAY_CHROMA)).clamp(0.0, 1.0)
    }

    /// Finds the choice nearest to `light`, among the greys unless it `may_be_colored`. `guess` is
    /// any earlier choice, and the nearer it is, the quicker the search.
    pub fn nearest(&self, light: Point, may_be_colored: bool, guess: GamutColor) -> GamutColor {
        if !may_be_colored {
            let gap = |gray: &&GamutColor| (gray.light[0] - light[0]).abs();
            return *self.grays.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(&guess);
        }
        match &self.choices {
            Choices::Listed { colors, lights, .. } => {
                let position = lights.nearest(light, guess.position);
                GamutColor { color: colors[position], light: lights.point(position), position }
            }
            Choices::Levels(levels) => {
                let wanted = self.space.channels(light);
                let color = Rgb(std::array::from_fn(|at| {
                    self.space.nearest_level(&levels[at], wanted[at])
                }));
                GamutColor { color, light: self.space.of_shown(color), position: 0 }
            }
        }
    }
}

/// Lists the colours that e-paper shows with no hue, if it has enough of them to mix any grey and
/// has other colours too.
fn gray_inks(colors: &[Rgb], lights: &NearestSearch, display: &Display) -> Vec<GamutColor> {
    let Some(pigments) = display.pigments() else { return Vec::new() };
    let mut grays: Vec<GamutColor> = Vec::new();
    for (position, &color) in colors.iter().enumerate() {
        if is_gray(pigments.nearest(color).nominal) {
            grays.push(GamutColor { color, light: lights.point(position), position });
        }
    }
    let has_two_tones = grays.iter().any(|gray| gray.light != grays[0].light);
    if has_two_tones && grays.len() < colors.len() { grays } else { Vec::new() }
}

impl OpponentSpace {
    fn new(display: &Display, measure: MixingSpace) -> Self {
        let scale: [f32; 256] = match measure {
            MixingSpace::Light => linear_levels(),
            MixingSpace::Levels => std::array::from_fn(|level| level as f32 / 255.0),
        };
        let mut space =
            Self { display: *display, scale, hue_weight: HUE_WEIGHT, range: [[0.0; 3], [1.0; 3]] };
        if let Some(pigments) = display.pigments() {
            space.hue_weight = PIGMENT_HUE_WEIGHT;
            space.range =
                [pigments.darkest(), pigments.lightest()].map(|end| space.by_channel(end.shown));
        }
        space
    }

    fn by_channel(&self, color: Rgb) -> [f32; 3] {
        color.0.map(|level| self.scale[usize::from(level)])
    }

    fn of_shown(&self, color: Rgb) -> Point {
        self.opponent(self.by_channel(color))
    }

    fn nearest_level(&self, levels: &[u8], wanted: f32) -> u8 {
        let light = |level: u8| self.scale[usize::from(level)];
        let above =
            levels.partition_point(|&level| light(level) < wanted).clamp(1, levels.len() - 1);
        let (low, high) = (levels[above - 1], levels[above]);
        if wanted - light(low) < light(high) - wanted { low } else { high }
    }

    fn opponent(&self, [red, green, blue]: [f32; 3]) -> Point {
        let luminance = LUMINANCE[0] * red + LUMINANCE[1] * green + LUMINANCE[2] * blue;
        [luminance, self.hue_weight * (red - luminance), self.hue_weight * (blue - luminance)]
    }

    fn channels(&self, [luminance, redness, blueness]: Point) -> [f32; 3] {
        let red = luminance + redness / self.hue_weight;
        let blue = luminance + blueness / self.hue_weight;
        [red, (luminance - LUMINANCE[0] * red - LUMINANCE[2] * blue) / LUMINANCE[1], blue]
    }
}
