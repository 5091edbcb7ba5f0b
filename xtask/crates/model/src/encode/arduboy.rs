//! A sprite's frames, in pages of one bit, in; and its one array for Arduboy2's `Sprites` out.
//!
//! The array starts with a width and a height. With a mask, each byte of a frame is followed by
//! that of its mask.

pub mod font;

use super::frame::EncodedFrame;
use super::group::EncodedSprite;

pub const HEADER_BYTES: usize = 2;

/// Whether it must be drawn with a mask. Without one, a last page that is not full would blank the
/// rows below the sprite.
pub fn needs_mask(sprite: &EncodedSprite<'_>) -> bool {
    sprite.frames.iter().any(|frame| frame.data.has_alpha() || frame.data.size.height % 8 != 0)
}

/// Its sides must fit in a byte.
pub fn array(sprite: &EncodedSprite<'_>) -> Vec<u8> {
    let size = sprite.frames[0].data.size;
    let has_mask = needs_mask(sprite);
    let mut bytes: Vec<u8> = vec![size.width as u8, size.height as u8];
    for frame in &sprite.frames {
        for (index, &pixels) in frame.data.pixels().iter().enumerate() {
            bytes.push(pixels);
            if has_mask {
                bytes.push(mask_byte(&frame.data, index));
            }
        }
    }
    bytes
}

fn mask_byte(frame: &EncodedFrame, index: usize) -> u8 {
    if frame.has_alpha() {
        return frame.alpha()[index];
    }
    let page = index / frame.size.width;
    let rows = (frame.size.height - 8 * page).min(8);
    u8::MAX >> (8 - rows)
}
