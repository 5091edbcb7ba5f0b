//! Turns tiles, palettes, cells and objects into a console's bytes, and back.

use crate::color::Rgb;
use crate::console::{Console, Fields, SIDE, TileLayout, tile_bytes};
use crate::depth::Depth;
use crate::display::Display;
use crate::map::Flips;
use crate::pixmap::{Pixmap, Size};
use crate::transform::geometry::mirrored;

/// Some tiles, as the hardware takes them.
pub struct TileBytes {
    layout: TileLayout,
    pub depth: Depth,
    pub bytes: Vec<u8>,
}

impl TileBytes {
    pub(super) fn new(console: &Console, depth: Depth) -> Self {
        Self { layout: console.tile_layout, depth, bytes: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.bytes.len() / tile_bytes(self.depth)
    }

    /// Adds the tiles of a picture of slots, row by row. Its sides must be multiples of 8.
    pub(super) fn push(&mut self, picture: &Pixmap<u8>) {
        let (first, size) = (self.count(), picture.size());
        self.bytes.resize(self.bytes.len() + size.area() * usize::from(self.depth.bits()) / 8, 0);
        for (index, &slot) in picture.pixels().iter().enumerate() {
            for (bit, place) in self.places(first, size, index).enumerate() {
                self.bytes[place / 8] |= (slot >> bit & 1) << (place % 8);
            }
        }
    }

    /// Reads a picture whose tiles start at `first`.
    fn read(&self, first: usize, size: Size) -> Pixmap<u8> {
        let slot = |index: usize| {
            let bits = self.places(first, size, index).map(|it| self.bytes[it / 8] >> (it % 8) & 1);
            bits.enumerate().map(|(bit, value)| value << bit).sum()
        };
        Pixmap::new(size, (0..size.area()).map(slot).collect())
    }

    /// Lists where each bit of a picture's pixel is, from the lowest, counting bits from bit 0 of
    /// the first byte.
    fn places(
        &self,
        first: usize,
        size: Size,
        index: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let (at, bits, layout) =
            (size.position_of(index), usize::from(self.depth.bits()), self.layout);
        let tile = first + at.y / SIDE * (size.width / SIDE) + at.x / SIDE;
        let (row, x) = ((tile * SIDE + at.y % SIDE) * SIDE * bits, at.x % SIDE);
        (0..bits).map(move |bit| match layout {
            TileLayout::PlanesByRow => row + 8 * bit + (7 - x),
            TileLayout::Packed => row + x * bits + bit,
        })
    }
}

/// What a cell or an object shows.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub tile: usize,
    pub palette: usize,
    pub flips: Flips,
}

impl Reference {
    /// Draws the picture of this size that the hardware would, as the values in its palette.
    pub fn draw(
        self,
        size: Size,
        tiles: &TileBytes,
        palettes: &[Vec<Option<u8>>],
    ) -> Pixmap<Option<u8>> {
        let slots = mirrored(&tiles.read(self.tile, size), self.flips);
        let values = slots.pixels().iter().map(|&slot| palettes[self.palette][usize::from(slot)]);
        Pixmap::new(size, values.collect())
    }

    pub fn to_bits(self, fields: Fields) -> u64 {
        deposit(self.tile, fields.tile)
            | deposit(self.palette, fields.palette)
            | deposit(self.flips.x.into(), fields.flip_x)
            | deposit(self.flips.y.into(), fields.flip_y)
    }

    pub fn from_bits(bits: u64, fields: Fields) -> Self {
        let flips =
            Flips { transposed: false, x: bits & fields.flip_x != 0, y: bits & fields.flip_y != 0 };
        Self { tile: extract(bits, fields.tile), palette: extract(bits, fields.palette), flips }
    }
}

fn set_bits(mask: u64) -> impl Iterator<Item = u32> {
    (0..u64::BITS).filter(move |bit| mask >> bit & 1 == 1)
}

/// Spreads the bits of a number over those of a mask.
fn deposit(number: usize, mask: u64) -> u64 {
    set_bits(mask).enumerate().map(|(from, to)| (number as u64 >> from & 1) << to).sum()
}

/// Gathers the bits that a mask selects into a number.
fn extract(bits: u64, mask: u64) -> usize {
    set_bits(mask).enumerate().map(|(to, from)| ((bits >> from & 1) as usize) << to).sum()
}

/// Splits a cell or an object into its members, each of which has a name and takes some bytes.
pub fn members(mut bits: u64, members: &[(&str, usize)]) -> Vec<u16> {
    let mut take = |bytes: usize| {
        let member = bits & ((1 << (8 * bytes)) - 1);
        bits >>= 8 * bytes;
        member as u16
    };
    members.iter().map(|&(_, bytes)| take(bytes)).collect()
}

/// Returns a word for each slot of each palette. `None` is a slot with no colour.
pub fn palette_words(console: &Console, colors: &[Option<Rgb>]) -> Vec<u16> {
    let word = |color: Rgb| Display::RGB555.code(console.display.nominal(color)) as u16;
    colors.iter().map(|color| color.map_or(console.unused_color, word)).collect()
}

/// Returns a byte for each palette of four shades. A slot with no colour has its own number.
pub fn palette_shades(console: &Console, colors: &[Option<Rgb>]) -> Vec<u8> {
    let shade = |(color, slot): (&Option<Rgb>, u8)| {
        color.map_or(slot, |color| console.display.code(color) as u8) << (2 * slot)
    };
    colors.chunks(4).map(|palette| palette.iter().zip(0..).map(shade).sum()).collect()
}
