//! A picture and a level in, and the picture in greys out, with that level moved to the middle.

use crate::color::{Rgb, Rgba};
use crate::pixmap::Pixmap;

/// The darkest grey that lights a pixel of one bit.
const MIDDLE: u32 = 128;

/// Black and white stay, so dithering still has every tone between them. `level` must not be 0.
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
