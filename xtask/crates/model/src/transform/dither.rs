//! Pictures and the colours that they may have in, and patterns of those out, which from a distance
//! look like the pictures.

mod diffusion;
mod gamut;
mod ordered;

use serde::Deserialize;

use self::gamut::{Gamut, Measure};
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::pixmap::Pixmap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Dither {
    /// Each pixel takes the nearest colour
    #[default]
    None,
    /// The truest tones, for photos
    FloydSteinberg,
    /// More contrast and less noise, for few colours
    Atkinson,
    /// A fixed pattern, for animations
    Bayer,
}

/// `colors` are from 1 to 256, and count as the display shows them. With none, they are all of the
/// display's. A transparent pixel, and one that has one of those colours already, stays as it is and
/// passes nothing on to its neighbours.
pub fn dither(
    pictures: &mut [Pixmap<Rgba>],
    colors: Option<&[Rgb]>,
    display: &Display,
    method: Dither,
) {
    // Atkinson's drops the last eighth at either end. Of light, that would be most of a photo.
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
