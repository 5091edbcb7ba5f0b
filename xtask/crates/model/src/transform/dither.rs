//! Dithers pictures: replaces the colours that are not available with patterns of those that are.
//!
//! Floyd-Steinberg and Atkinson pass each pixel's error on to its neighbours. Bayer picks each
//! pixel's colour by its position in a fixed matrix.

mod diffusion;
mod gamut;
mod ordered;

use self::gamut::{Gamut, MixingSpace};
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::host::Host;
use crate::pixmap::Pixmap;
use crate::value::choices::choices;

choices! {
    #[derive(Default, Hash)]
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
    host: &Host,
) {
    // Atkinson's method loses the darkest and the lightest eighth of the range. Measured in linear
    // light, that would be most of a photo.
    let measure = if method == Dither::Atkinson { MixingSpace::Levels } else { MixingSpace::Light };
    let gamut = match colors {
        Some(colors) => Gamut::of_colors(colors, display, measure),
        None => Gamut::of_display(display, measure),
    };
    let dither_one = |picture: &mut Pixmap<Rgba>| match method {
        Dither::None => {}
        Dither::FloydSteinberg => diffusion::diffuse(picture, &gamut, diffusion::FLOYD_STEINBERG),
        Dither::Atkinson => diffusion::diffuse(picture, &gamut, diffusion::ATKINSON),
        Dither::Bayer => ordered::bayer(picture, &gamut),
    };
    host.map(pictures, |picture| picture.size().area(), dither_one);
}

/// The darkest grey that lights a pixel on a one-bit display.
const MIDDLE: u32 = 128;

/// Converts a picture to grey, so that a one-bit display turns from black to white at `level`. The
/// tones on each side are stretched linearly, so dithering still has all of them to work with.
/// `level` must not be 0.
pub fn threshold(picture: &mut Pixmap<Rgba>, level: u8) {
    let level = u32::from(level);
    for pixel in picture.pixels_mut() {
        let luma = u32::from(Rgb::without_alpha(*pixel).luma());
        let gray = if luma < level {
            luma * MIDDLE / level
        } else {
            255 - (255 - luma) * (255 - MIDDLE) / (255 - level).max(1)
        };
        *pixel = Rgb([gray as u8; 3]).with_alpha(pixel[3]);
    }
}
