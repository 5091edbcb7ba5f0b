//! Dithers pictures: replaces the colours that are not available with patterns of those that are.
//!
//! Floyd-Steinberg and Atkinson pass each pixel's error on to its neighbours. Bayer compares each
//! pixel with a fixed matrix of thresholds.

mod diffusion;
mod gamut;
mod ordered;

use self::gamut::{Gamut, Measure};
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::pixmap::Pixmap;
use crate::value::choices::choices;

choices! {
    #[derive(Default)]
    pub enum Dither {
        /// Gives each pixel the nearest colour.
        #[default]
        None = "none",
        /// Gives the truest tones, for photos.
        FloydSteinberg = "floyd-steinberg",
        /// Gives more contrast and less noise, for few colours.
        Atkinson = "atkinson",
        /// Uses a fixed pattern, for animations.
        Bayer = "bayer",
    }
}

/// Dithers pictures to 1 to 256 `colors`, as the display shows them, or with `None` to all of the
/// display's colours. A pixel that is transparent, or has one of those colours already, stays as it
/// is and passes no error on to its neighbours.
pub fn dither(
    pictures: &mut [Pixmap<Rgba>],
    colors: Option<&[Rgb]>,
    display: &Display,
    method: Dither,
) {
    // Atkinson's method loses the darkest and the lightest eighth of the range. Measured in linear
    // light, that would be most of a photo.
    let measure = if method == Dither::Atkinson { Measure::Levels } else { Measure::Light };
    let gamut = match colors {
        Some(colors) => Gamut::of_colors(colors, display, measure),
        None => Gamut::of_display(display, measure),
    };
    for picture in pictures {
        match method {
            Dither::None => {}
            Dither::FloydSteinberg => {
                diffusion::diffuse(picture, &gamut, diffusion::FLOYD_STEINBERG)
            }
            Dither::Atkinson => diffusion::diffuse(picture, &gamut, diffusion::ATKINSON),
            Dither::Bayer => ordered::bayer(picture, &gamut),
        }
    }
}
