//! Packs fonts, with a module for each format.

pub mod classes;
pub mod framebuf;
pub mod gfx;
pub mod lvgl;
pub mod packed;
pub mod u8g2;
pub mod unsupported;

#[cfg(test)]
mod tests;

use std::collections::HashMap;

/// Joins glyphs' bitmaps into one array, storing equal bitmaps once.
#[derive(Default)]
struct BitmapPool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, usize>,
}

impl BitmapPool {
    /// Adds a bitmap unless it is already there, and returns its offset in `bytes`.
    fn add(&mut self, bitmap: Vec<u8>) -> usize {
        if let Some(&offset) = self.offsets.get(&bitmap) {
            return offset;
        }
        let offset = self.bytes.len();
        self.bytes.extend(&bitmap);
        self.offsets.insert(bitmap, offset);
        offset
    }
}
