//! One grid of a map's cells: how they are packed, and which of them is at a point.

use embedded_graphics::geometry::Point;

/// The parallax factor of a plane that moves with the map.
pub const WITH_MAP: i16 = 256;

/// A 16-bit word for each cell, any of which can be read without the others.
#[derive(Debug)]
pub struct Grid<'a> {
    pub columns: u16,
    pub rows: u16,
    /// A byte for each cell if there is a legend, and otherwise its word, high byte first.
    pub cells: &'a [u8],
    /// The word that each byte stands for.
    pub legend: &'a [u16],
    /// Unless this is 0, the grid is cut into square blocks with sides of 2 to this power, and
    /// `cells` has each different block once.
    pub shift: u8,
    /// Which block is at each place, row by row.
    pub blocks: &'a [u16],
}

impl Grid<'_> {
    /// Outside the grid it is 0.
    #[inline(always)]
    pub(super) fn word_or_zero(&self, column: i32, row: i32) -> u16 {
        let is_inside = (column as u32) < self.columns.into() && (row as u32) < self.rows.into();
        if is_inside { self.word(column as usize, row as usize) } else { 0 }
    }

    #[inline(always)]
    pub fn word(&self, column: usize, row: usize) -> u16 {
        let (columns, shift) = (usize::from(self.columns), self.shift);
        let mut index = row * columns + column;
        if shift > 0 {
            let last = (1 << shift) - 1;
            let across = (columns + last) >> shift;
            let block = usize::from(self.blocks[(row >> shift) * across + (column >> shift)]);
            index = (((block << shift) + (row & last)) << shift) + (column & last);
        }
        if self.legend.is_empty() {
            return u16::from_be_bytes(self.cells.as_chunks().0[index]);
        }
        self.legend[usize::from(self.cells[index])]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Tiles,
    /// Tiles that are drawn only if their layer is asked for.
    HiddenTiles,
    Values,
}

/// A layer of a map, or one level of it where tiles are stacked.
#[derive(Debug)]
pub struct Plane<'a> {
    pub grid: Grid<'a>,
    /// Where its first cell is on the map.
    pub origin: Point,
    /// A cell's width and height in pixels.
    pub cell: [u16; 2],
    /// How far it moves as the camera moves by [`WITH_MAP`].
    pub parallax: [i16; 2],
    /// How far from `origin` it is drawn with the camera at (0, 0), if it has parallax.
    pub parallax_offset: Point,
    pub layer: u8,
    pub content: Content,
}

/// Where a point is among a plane's columns, or among its rows.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// It may be before the first, or past the last.
    pub index: i32,
    /// How many pixels into that the point is.
    pub inset: usize,
}

impl Plane<'_> {
    /// Finds the column and the row at a point of a target, whose origin is at `camera` on the map.
    #[inline(always)]
    pub(super) fn locate(&self, point: Point, camera: Point) -> [Spot; 2] {
        let along = |axis: usize| {
            self.spot(axis, point[axis].wrapping_add(self.scrolled(axis, camera[axis])))
        };
        [along(0), along(1)]
    }

    /// Finds the column, or the row, at a place on the map, as its editor has it without parallax.
    #[inline(always)]
    pub(super) fn spot(&self, axis: usize, place: i32) -> Spot {
        let offset = place.wrapping_sub(self.origin[axis]);
        let size = i32::from(self.cell[axis]).max(1);
        Spot { index: offset.div_euclid(size), inset: offset.rem_euclid(size) as usize }
    }

    #[inline(always)]
    fn scrolled(&self, axis: usize, camera: i32) -> i32 {
        let factor = self.parallax[axis];
        if factor == WITH_MAP {
            return camera;
        }
        let moved = (i64::from(camera) * i64::from(factor)) >> WITH_MAP.ilog2();
        (moved as i32).wrapping_sub(self.parallax_offset[axis])
    }
}
