//! Encodes a picture for our own decoder in LVGL: a signature, and then a movie of one frame.

use super::encoding::{Encoding, PixelFormat};
use super::frame::{EncodedFrame, Form};
use super::movie::{self, EncodedMovie, Footage};
use super::recipe::Recipe;
use crate::compress::Compress;
use crate::display::Display;
use crate::limits::OutOfMemory;
use crate::pixmap::Position;

/// "GSM", and the format's version.
const SIGNATURE: [u8; 4] = *b"GSM\x01";

pub(super) fn encode(footage: &Footage<'_>, choice: Compress) -> Result<EncodedFrame, OutOfMemory> {
    let EncodedMovie { bytes, format, needs } =
        in_plain_colors(footage, |footage| EncodedMovie::new(footage, choice))?;
    let bytes = [&SIGNATURE[..], &bytes].concat();
    Ok(EncodedFrame::whole(footage.frames[0].0.size(), bytes, Form::Movie { format, needs }))
}

/// Decodes a picture, and returns its first pixel that differs from the footage that it was made of.
pub fn first_wrong_pixel(
    picture: &EncodedFrame,
    footage: &Footage<'_>,
) -> Result<Option<Position>, OutOfMemory> {
    let movie = picture.bytes.strip_prefix(&SIGNATURE).unwrap_or_default();
    let fault = in_plain_colors(footage, |footage| movie::first_wrong_pixel(movie, footage))?;
    Ok(fault.map(|(_, position)| position))
}

/// Calls `work` with the footage as the decoder takes it, whichever of LVGL's formats it would have
/// if it were plain: as coverage, or else in RGB565 or RGB888.
fn in_plain_colors<T>(footage: &Footage<'_>, work: impl FnOnce(&Footage<'_>) -> T) -> T {
    let Recipe { encoding, panel, .. } = *footage.recipe;
    let pixel = match encoding.pixel {
        PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => {
            Encoding::plain(panel.full_color()).pixel
        }
        PixelFormat::Bgra => PixelFormat::Color(Display::RGB888),
        PixelFormat::Rgb565Alpha => PixelFormat::Color(Display::RGB565),
        other @ (PixelFormat::Coverage(_) | PixelFormat::Color(_)) => other,
    };
    let encoding = Encoding { pixel, ..encoding };
    let recipe = Recipe { encoding, ..footage.recipe.clone() };
    work(&Footage { frames: footage.frames.clone(), recipe: &recipe, ..*footage })
}
