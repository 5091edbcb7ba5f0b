//! Finds the tiles that show in each cell of an area of a map.
//!
//! Neighbouring planes whose cells line up form a stack, and are read together. Each cell is read
//! from the top down to its first opaque tile, so the tiles that are hidden cost nothing.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::cell::Cell;
use super::changes::{self, CellPlace, Change};
use super::grid::Grid;
use super::layout::FrameLayout;
use super::plane::{GridPosition, Plane};
use super::table::{FirstInk, Header};
use super::tileset::{Tileset, frame_of};

/// The most planes in one stack. Any more start another.
const MAX_PLANES: usize = 6;

/// Neighbouring planes whose cells line up within an area.
pub(super) struct PlaneStack<'a> {
    /// The planes' grids from the bottom up, each with the cell at which the area starts.
    grids: [Option<(&'a Grid<'a>, CellPlace)>; MAX_PLANES],
    planes: &'a [Plane<'a>],
    changes: &'a [Change],
    /// The index of the plane at which the next stack starts.
    next: usize,
    depth: usize,
    cell: [u16; 2],
    /// How far into a cell the area starts.
    inset: [usize; 2],
}

/// The part of one cell that is inside the area, along one axis.
#[derive(Clone, Copy)]
pub(super) struct CellSpan {
    /// The distance from the start of the area to the start of the span.
    pub start: usize,
    /// The distance from the start of the cell to the start of the span.
    pub inset: usize,
    pub count: usize,
}

/// The frame that a cell's tile shows.
#[derive(Clone, Copy)]
pub(super) struct TileFrame {
    pub cell: Cell,
    /// The frame's bytes, which others may follow.
    pub bytes: &'static [u8],
    pub layout: &'static FrameLayout,
    pub first_ink: FirstInk,
}

/// Receives the cells of a stack, in order to draw them.
pub(super) trait CellVisitor {
    /// Visits a cell that has no opaque tile, before any of its tiles.
    fn uncovered(&mut self, part: [CellSpan; 2]);

    /// Visits one of a cell's tiles. They come from the bottom up.
    fn tile(&mut self, tile: &TileFrame, part: [CellSpan; 2]);
}

impl<'a> PlaneStack<'a> {
    /// Makes an empty stack, which lies below the lowest plane.
    #[inline(always)]
    pub fn new(planes: &'a [Plane<'a>], changes: &'a [Change]) -> Self {
        let grids = [None; MAX_PLANES];
        Self { grids, planes, changes, next: 0, depth: 0, cell: [0; 2], inset: [0; 2] }
    }

    /// Becomes the next stack up. Returns `false` if no more planes reach into the area.
    #[inline(always)]
    pub fn advance(
        &mut self,
        is_shown: impl Fn(&Plane<'_>) -> bool,
        area: Rectangle,
        camera: Point,
    ) -> bool {
        self.depth = 0;
        while let Some(plane) = self.planes.get(self.next) {
            let [column, row] = plane.locate(area.top_left, camera);
            let reaches = |position: GridPosition, count: u16, cell: u16, length: u32| {
                let start = i64::from(position.index) * i64::from(cell) + position.inset as i64;
                position.index < count.into()
                    && (position.index >= 0 || start + i64::from(length) > 0)
            };
            let is_in_area = reaches(column, plane.grid.columns, plane.cell[0], area.size.width)
                && reaches(row, plane.grid.rows, plane.cell[1], area.size.height);
            // A changed cell may lie outside the plane's grid.
            if is_shown(plane) && (is_in_area || !self.changes.is_empty()) {
                let lines_up = self.cell == plane.cell && self.inset == [column.inset, row.inset];
                if self.depth == MAX_PLANES || (self.depth > 0 && !lines_up) {
                    break;
                }
                (self.cell, self.inset) = (plane.cell, [column.inset, row.inset]);
                let first = CellPlace { plane: self.next, row: row.index, column: column.index };
                self.grids[self.depth] = Some((&plane.grid, first));
                self.depth += 1;
            }
            self.next += 1;
        }
        self.depth > 0
    }

    #[inline(always)]
    pub fn visit_cells<S: Tileset>(
        &self,
        area: Rectangle,
        ms: u32,
        visitor: &mut impl CellVisitor,
    ) {
        // A cell's lowest tile is often its only one, so it is kept apart from those above it.
        let mut above: [Option<TileFrame>; MAX_PLANES] = [None; MAX_PLANES];
        for (down, y) in (0..).zip(self.spans(1, area.size.height)) {
            for (across, x) in (0..).zip(self.spans(0, area.size.width)) {
                let mut lowest: Option<TileFrame> = None;
                let mut height = 0;
                let mut is_uncovered = true;
                for &(grid, first) in self.grids[..self.depth].iter().rev().flatten() {
                    let (column, row) =
                        (first.column.wrapping_add(across), first.row.wrapping_add(down));
                    let word =
                        changes::word(grid, self.changes, CellPlace { column, row, ..first });
                    let Some(cell) = Cell::from_word(word) else { continue };
                    let (bytes, Header { layout, first_ink, .. }) =
                        S::pictures().start_of(frame_of::<S>(cell, ms));
                    if lowest.is_some() {
                        above[height] = lowest;
                        height += 1;
                    }
                    lowest = Some(TileFrame { cell, bytes, layout, first_ink: *first_ink });
                    if !layout.transparent {
                        is_uncovered = false;
                        break;
                    }
                }
                if is_uncovered {
                    visitor.uncovered([x, y]);
                }
                while let Some(tile) = lowest {
                    visitor.tile(&tile, [x, y]);
                    if height == 0 {
                        break;
                    }
                    height -= 1;
                    lowest = above[height];
                }
            }
        }
    }

    /// Cuts `length` pixels along one axis at the boundaries of cells.
    #[inline(always)]
    fn spans(&self, axis: usize, length: u32) -> impl Iterator<Item = CellSpan> {
        let (cell, length) = (usize::from(self.cell[axis]), length as usize);
        let mut next = CellSpan { start: 0, inset: self.inset[axis], count: 0 };
        core::iter::from_fn(move || {
            let span = CellSpan { count: (cell - next.inset).min(length - next.start), ..next };
            next = CellSpan { start: span.start + span.count, inset: 0, count: 0 };
            (span.count > 0).then_some(span)
        })
    }
}
