//! A map's planes and an area of a target in, and the tiles that show in each cell there out.
//!
//! Planes whose cells line up are gone through together, in one pass. A cell is read from the top
//! down to its first opaque tile, so whatever that tile hides costs nothing.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::cell::Cell;
use super::layout::FrameLayout;
use super::plane::{Grid, Plane, Spot};
use super::tileset::{Tileset, frame_of};

/// The most planes in a pass. Any more make another.
const DEPTH: usize = 6;

pub(super) struct Pass<'a> {
    /// From the bottom up, each with the column and the row at which the area starts.
    grids: [Option<(&'a Grid<'a>, i32, i32)>; DEPTH],
    depth: usize,
    cell: [u16; 2],
    /// How far into a cell the area starts.
    inset: [usize; 2],
}

/// The columns, or the rows, that the area has of one cell.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    /// From the start of the area.
    pub start: usize,
    /// From the start of the cell.
    pub inset: usize,
    pub count: usize,
}

/// A cell's tile, looked up.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub cell: Cell,
    /// They may run on past its frame.
    pub bytes: &'static [u8],
    pub layout: &'static FrameLayout,
}

/// What is done with each cell of a pass.
pub(super) trait Visitor {
    /// It has no opaque tile. This comes before its tiles.
    fn bare(&mut self, part: [Slice; 2]);

    /// From the bottom up.
    fn tile(&mut self, tile: &Tile, part: [Slice; 2]);
}

impl<'a> Pass<'a> {
    /// Takes the next planes that line up. Gives nothing if no more of them reach into the area.
    #[inline(always)]
    pub fn next(
        planes: &mut &'a [Plane<'a>],
        is_shown: impl Fn(&Plane<'_>) -> bool,
        area: Rectangle,
        camera: Point,
    ) -> Option<Self> {
        let mut pass = Self { grids: [None; DEPTH], depth: 0, cell: [0; 2], inset: [0; 2] };
        while let [plane, rest @ ..] = planes {
            let [column, row] = plane.locate(area.top_left, camera);
            let reaches = |spot: Spot, count: u16, cell: u16, length: u32| {
                let start = i64::from(spot.index) * i64::from(cell) + spot.inset as i64;
                spot.index < count.into() && start + i64::from(length) > 0
            };
            if is_shown(plane)
                && reaches(column, plane.grid.columns, plane.cell[0], area.size.width)
                && reaches(row, plane.grid.rows, plane.cell[1], area.size.height)
            {
                let lines_up = pass.cell == plane.cell && pass.inset == [column.inset, row.inset];
                if pass.depth == DEPTH || (pass.depth > 0 && !lines_up) {
                    break;
                }
                (pass.cell, pass.inset) = (plane.cell, [column.inset, row.inset]);
                pass.grids[pass.depth] = Some((&plane.grid, column.index, row.index));
                pass.depth += 1;
            }
            *planes = rest;
        }
        (pass.depth > 0).then_some(pass)
    }

    #[inline(always)]
    pub fn run<S: Tileset>(&self, area: Rectangle, ms: u32, visitor: &mut impl Visitor) {
        let mut pile: [Option<Tile>; DEPTH] = [None; DEPTH];
        for (down, y) in (0..).zip(self.slices(1, area.size.height)) {
            for (across, x) in (0..).zip(self.slices(0, area.size.width)) {
                let mut height = 0;
                let mut is_bare = true;
                for &(grid, column, row) in self.grids[..self.depth].iter().rev().flatten() {
                    let word =
                        grid.word_or_zero(column.wrapping_add(across), row.wrapping_add(down));
                    let Some(cell) = Cell::from_word(word) else { continue };
                    let (bytes, layout) = S::pictures().start_of(frame_of::<S>(cell, ms));
                    pile[height] = Some(Tile { cell, bytes, layout });
                    height += 1;
                    if !layout.transparent {
                        is_bare = false;
                        break;
                    }
                }
                if is_bare {
                    visitor.bare([x, y]);
                }
                for tile in pile[..height].iter().rev().flatten() {
                    visitor.tile(tile, [x, y]);
                }
            }
        }
    }

    #[inline(always)]
    fn slices(&self, axis: usize, length: u32) -> impl Iterator<Item = Slice> {
        let (cell, length) = (usize::from(self.cell[axis]), length as usize);
        let mut next = Slice { start: 0, inset: self.inset[axis], count: 0 };
        core::iter::from_fn(move || {
            let slice = Slice { count: (cell - next.inset).min(length - next.start), ..next };
            next = Slice { start: slice.start + slice.count, inset: 0, count: 0 };
            (slice.count > 0).then_some(slice)
        })
    }
}
