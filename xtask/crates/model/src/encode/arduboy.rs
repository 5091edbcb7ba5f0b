//! Packs a sprite into the single array that Arduboy2's `Sprites` class draws.
//!
//! The array starts with a width and a height. The frames follow, at one bit a pixel, in pages of
//! eight rows. With a mask, each byte of a frame is followed by the matching byte of its mask.

pub mod font;

use super::frame::EncodedFrame;
use super::group::EncodedSprite;

pub const HEADER_BYTES: usize = 2;

/// Returns true if the sprite must be drawn with a mask: it has transparent pixels, or its last
/// page is not full and would blank the rows below it.
pub fn needs_mask(sprite: &EncodedSprite<'_>) -> bool {
    sprite.frames.iter().any(|frame| frame.data.has_alpha() || frame.data.size.height % 8 != 0)
}

/// Builds the array. The sprite's width and height must each fit in a byte.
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

/// Returns one byte of a frame's mask. An opaque frame's mask covers exactly its rows.
fn mask_byte(frame: &EncodedFrame, index: usize) -> u8 {
    if frame.has_alpha() {
        return frame.alpha()[index];
    }
    let page = index / frame.size.width;
    let rows = (frame.size.height - 8 * page).min(8);
    u8::MAX >> (8 - rows)
}
