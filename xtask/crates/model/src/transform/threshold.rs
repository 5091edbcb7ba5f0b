//! Moves the level at which a one-bit display turns from black to white.

use crate::color::{Rgb, Rgba};
use crate::pixmap::Pixmap;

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
