//! Says where the board's squares are, and the cards that lie over them. Every layout has the board
//! at its top left.

use assets::{board, markers};
use chess::{Kind, Side, Square};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::rectangles::area;

/// The room for the board. A board with small cells stands in the middle of it.
pub(crate) const BOARD: Rectangle = area(0, 0, 240, 240);
/// The 64 squares.
pub(crate) const SQUARES: Rectangle = area(MARGIN, MARGIN, 8 * board::CELL, 8 * board::CELL);
pub(crate) const RESULT: Rectangle = area(32, 90, 176, 60);
pub(crate) const PICKER: Rectangle = area(16, 91, 208, 58);
pub(crate) const PICKER_KINDS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

pub(crate) const CELL: i32 = board::CELL as i32;
const MARGIN: i32 = (BOARD.size.width as i32 - 8 * CELL) / 2;
/// How much larger than its art a marker is on the board.
pub(crate) const MARKER_SCALE: u16 = (board::CELL / markers::RING.size().width) as u16;

const _: () = assert!(
    MARGIN >= 0,
    "`cell` of `[board]` in assets.toml is too large: the screen holds eight squares of 30 pixels"
);
const _: () = assert!(
    MARKER_SCALE > 0,
    "`cell` of `[board]` in assets.toml is too small: a square must hold art/markers/ring.txt"
);

/// Returns the area of a board square. Squares are numbered row by row from the screen's top left.
pub(crate) fn cell(index: usize) -> Rectangle {
    let corner = Point::new(index as i32 % 8, index as i32 / 8) * CELL;
    Rectangle::new(SQUARES.top_left + corner, Size::new_equal(board::CELL))
}

/// Returns an area of a square's size around `center`, for a piece that is between squares.
pub(crate) fn cell_around(center: Point) -> Rectangle {
    Rectangle::new(center - Point::new_equal(CELL / 2), Size::new_equal(board::CELL))
}

pub(crate) fn picker_choice(index: usize) -> Rectangle {
    Rectangle::new(PICKER.top_left + Point::new(4 + 50 * index as i32, 4), Size::new_equal(50))
}

/// Which side sits at the bottom of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(pub Side);

impl Orientation {
    /// Returns the square's index for [`cell`].
    pub fn index(self, square: Square) -> usize {
        let from_white = usize::from((7 - square.rank()) * 8 + square.file());
        if self.0 == Side::White { from_white } else { 63 - from_white }
    }

    pub fn center(self, square: Square) -> Point {
        cell(self.index(square)).top_left + Point::new_equal(CELL / 2)
    }

    pub fn square_at(self, point: Point) -> Option<Square> {
        if !SQUARES.contains(point) {
            return None;
        }
        let point = point - SQUARES.top_left;
        let (column, row) = ((point.x / CELL) as u8, (point.y / CELL) as u8);
        match self.0 {
            Side::White => Square::new(column, 7 - row),
            Side::Black => Square::new(7 - column, row),
        }
    }
}
