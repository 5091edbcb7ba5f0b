//! Turns a frame's pixels into a movie's values, each of which holds a pixel's colour and alpha.

use gridsprite_runtime::movie_format::ValueFormat;

use super::footage::Footage;
use crate::color::Rgb;
use crate::encode::encoding::PixelFormat;
use crate::encode::recipe::Recipe;
use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;
use crate::sprite::Pixels;

/// Chooses the format of the values. They have alpha only if some pixel needs it.
pub(super) fn format_of(footage: &Footage<'_>) -> ValueFormat {
    let any =
        |test: &dyn Fn(&Pixels) -> bool| footage.frames.iter().any(|(pixels, _)| test(pixels));
    let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
    let is_zero_clear = footage.is_zero_clear;
    ValueFormat(match footage.recipe.encoding.pixel {
        PixelFormat::Coverage(_) => ValueFormat::ALPHA,
        PixelFormat::Index(_) if any(&|pixels| pixels.has_clear(false)) => 1 | ValueFormat::ALPHA,
        PixelFormat::Index(_) => 1 | flag(ValueFormat::CLEAR_ZERO, is_zero_clear),
        _ => {
            let has_alpha = any(&|pixels| pixels.has_clear(is_zero_clear));
            (footage.recipe.encoding.bits() / 8) | flag(ValueFormat::ALPHA, has_alpha)
        }
    })
}

/// Returns the value of each pixel. Where there is alpha, every transparent pixel has the value 0.
pub(super) fn of_frame(
    pixels: &Pixels,
    recipe: &Recipe<'_>,
    format: ValueFormat,
) -> Result<Pixmap<u32>, OutOfMemory> {
    let value = |color: u32, alpha: u8| match alpha {
        _ if !format.has_alpha() => color,
        0 => 0,
        _ => color << 8 | u32::from(alpha),
    };
    let size = pixels.size();
    match (recipe.encoding.pixel, pixels) {
        (PixelFormat::Color(display), _) => {
            let colors = (0..size.area()).map(|index| pixels.rgba(index, &recipe.coloring.inks));
            let code = |color| recipe.code(Rgb::without_alpha(color), &display);
            Pixmap::collect(size, colors.map(|color| value(code(color), color[3])))
        }
        (_, Pixels::Inks(indices)) => indices.map(|index| value(index.into(), u8::MAX)),
        (_, Pixels::SoftInks { values, alpha }) => {
            let pairs = values.pixels().iter().zip(alpha.pixels());
            Pixmap::collect(size, pairs.map(|(&index, &alpha)| value(index.into(), alpha)))
        }
        (_, Pixels::Coverage(alpha)) => alpha.map(u32::from),
        (_, Pixels::Direct(_)) => panic!("no output asks for indices of full colour"),
    }
}
