//! One grid of a map's cells: how they are packed, and which of them is at a point.

use embedded_graphics::geometry::Point;

/// The parallax factor of a plane that moves with the map.
pub(crate) const WITH_MAP: i16 = 256;

/// A 16-bit word for each cell, any of which can be read without the others.
#[derive(Debug)]
pub(crate) struct Grid<'a> {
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
pub(crate) enum Content {
    Tiles,
    /// Tiles that are drawn only if their layer is asked for.
    HiddenTiles,
    Values,
}

/// A layer of a map, or one level of it where tiles are stacked.
#[derive(Debug)]
pub(crate) struct Plane<'a> {
    pub grid: Grid<'a>,
    /// Where its first cell is on the map.
    pub origin: Point,
    /// A cell's width and height in pixels.
    pub cell: [u16; 2],
    /// How far it moves as the camera moves by [`WITH_MAP`].
    pub parallax: [i16; 2],
    pub layer: u8,
    pub content: Content,
}

/// Where a point is among a plane's columns, or among its rows.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The column or the row, unless the point is outside the plane.
    pub index: Option<usize>,
    /// How far into that the point is.
    pub inset: u32,
    /// How many pixels further on the next one starts.
    pub left: u32,
}

impl Spot {
    /// `offset` counts from the start of `count` cells of this `size`.
    #[inline(always)]
    fn new(offset: i32, size: u16, count: u16) -> Self {
        let size = u32::from(size);
        let index = offset as u32 / size;
        if offset < 0 || index >= u32::from(count) {
            // Past the end this wraps around to a distance that no target has.
            return Self { index: None, inset: 0, left: offset.wrapping_neg() as u32 };
        }
        let inset = offset as u32 - index * size;
        Self { index: Some(index as usize), inset, left: size - inset }
    }
}

impl Plane<'_> {
    /// At `x` on a target whose left edge is at `camera` on the map.
    #[inline(always)]
    pub(super) fn column_at(&self, x: i32, camera: i32) -> Spot {
        let offset = x.wrapping_add(scrolled(camera, self.parallax[0])).wrapping_sub(self.origin.x);
        Spot::new(offset, self.cell[0], self.grid.columns)
    }

    #[inline(always)]
    pub(super) fn row_at(&self, y: i32, camera: i32) -> Spot {
        let offset = y.wrapping_add(scrolled(camera, self.parallax[1])).wrapping_sub(self.origin.y);
        Spot::new(offset, self.cell[1], self.grid.rows)
    }

    /// The word at a point of the target, and where its cell starts. Outside the plane it is 0.
    #[inline(always)]
    pub(super) fn word_at(&self, point: Point, column: Spot, row: Spot) -> (u16, Point) {
        let word = match (column.index, row.index) {
            (Some(column), Some(row)) => self.grid.word(column, row),
            _ => 0,
        };
        let start = |at: i32, spot: Spot| at.wrapping_sub_unsigned(spot.inset);
        (word, Point::new(start(point.x, column), start(point.y, row)))
    }
}

#[inline(always)]
fn scrolled(camera: i32, factor: i16) -> i32 {
    if factor == WITH_MAP {
        return camera;
    }
    ((i64::from(camera) * i64::from(factor)) >> WITH_MAP.ilog2()) as i32
}
