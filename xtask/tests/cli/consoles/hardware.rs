//! Reads a console's files as its hardware would, with none of gridsprite's code.

use std::path::{Path, PathBuf};

use crate::preview::Picture;

/// Returns the 15-bit word of each pixel, or `None` where it is transparent.
pub fn words(picture: &Picture) -> Vec<Option<u16>> {
    let word = |pixel: &u32| {
        let [red, green, blue, alpha] = pixel.to_be_bytes().map(u16::from);
        (alpha > 0).then_some(red >> 3 | green >> 3 << 5 | blue >> 3 << 10)
    };
    picture.pixels.iter().map(word).collect()
}

/// The files whose names start alike.
pub struct Files(pub PathBuf);

impl Files {
    pub fn read(&self, extension: &str) -> Vec<u8> {
        let name = format!("{}.{extension}", self.0.display());
        std::fs::read(Path::new(&name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn words(&self, extension: &str) -> Vec<u16> {
        self.read(extension).as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect()
    }

    /// Counts a Game Boy's tiles and palettes.
    pub fn counts(&self) -> (usize, usize) {
        (self.read("2bpp").len() / 16, self.read("pal").len() / 8)
    }

    /// Draws a Game Boy Color's background that is this many tiles wide.
    pub fn game_boy(&self, columns: usize) -> Vec<Option<u16>> {
        let (tiles, colors) = (self.read("2bpp"), self.words("pal"));
        let cells = Vec::from_iter(self.read("tilemap").into_iter().zip(self.read("attrmap")));
        let pixel = |(x, y): (usize, usize)| {
            let (number, attributes) = cells[y / 8 * columns + x / 8];
            let tile = usize::from(number) + if attributes & 0x08 == 0 { 0 } else { 256 };
            let (x, y) = (flipped(x, attributes & 0x20 != 0), flipped(y, attributes & 0x40 != 0));
            let color = colors[4 * usize::from(attributes & 7) + two_bit_slot(&tiles, tile, x, y)];
            (color != 0x8000).then_some(color)
        };
        places(8 * columns, 8 * cells.len() / columns).map(pixel).collect()
    }

    /// Draws the top left of a Game Boy Advance's background of `stored_columns`, which is 32 or 64.
    /// Slot 0 shows `backdrop`.
    pub fn advance(
        &self,
        bits: usize,
        stored_columns: usize,
        [width, height]: [usize; 2],
        backdrop: Option<u16>,
    ) -> Vec<Option<u16>> {
        let (tiles, colors, cells) =
            (self.read(&format!("{bits}bpp")), self.words("pal"), self.words("map"));
        let pixel = |(x, y): (usize, usize)| {
            let block = y / 256 * (stored_columns / 32) + x / 256;
            let cell = usize::from(cells[1024 * block + y / 8 % 32 * 32 + x / 8 % 32]);
            let (x, y) = (flipped(x, cell & 0x400 != 0), flipped(y, cell & 0x800 != 0));
            match packed_slot(&tiles, bits, cell & 0x3FF, x, y) {
                0 => backdrop,
                slot => Some(colors[16 * (cell >> 12) + slot]),
            }
        };
        places(width, height).map(pixel).collect()
    }
}

pub fn two_bit_slot(tiles: &[u8], tile: usize, x: usize, y: usize) -> usize {
    let bit = |plane: usize| usize::from(tiles[16 * tile + 2 * y + plane] >> (7 - x) & 1);
    bit(0) + 2 * bit(1)
}

pub fn packed_slot(tiles: &[u8], bits: usize, tile: usize, x: usize, y: usize) -> usize {
    let start = (64 * tile + 8 * y + x) * bits;
    usize::from(tiles[start / 8]) >> (start % 8) & ((1 << bits) - 1)
}

fn flipped(at: usize, is_flipped: bool) -> usize {
    if is_flipped { 7 - at % 8 } else { at % 8 }
}

fn places(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..width * height).map(move |index| (index % width, index / width))
}
