//! Says where everything is on the screen. Touch handling and drawing both use it.

use assets::{board, markers};
use chess::{Kind, Piece, Side, Square};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// The whole panel.
pub const SCREEN: Rectangle = area(0, 0, 240, 320);
/// The room for the board. A board with small cells stands in the middle of it.
pub(crate) const BOARD: Rectangle = area(0, 0, 240, 240);
/// The 64 squares.
pub(crate) const SQUARES: Rectangle = area(MARGIN, MARGIN, 8 * board::CELL, 8 * board::CELL);
/// Everything below the board.
pub(crate) const PANEL: Rectangle = area(0, 240, 240, 80);
pub(crate) const STATUS: Rectangle = area(0, 240, 240, 16);
/// The last move's place at the end of the status line. The free board has CLEAR and RESET there.
pub(crate) const LAST_MOVE: Rectangle = area(158, 241, 78, 14);
pub(crate) const CLEAR: Rectangle = area(142, 241, 46, 14);
pub(crate) const RESET: Rectangle = area(190, 241, 46, 14);
pub(crate) const RESULT: Rectangle = area(32, 90, 176, 60);
pub(crate) const MOVE_LIST: Rectangle = area(16, 14, 208, 212);
pub(crate) const EARLIER: Rectangle = area(184, 18, 36, 100);
pub(crate) const LATER: Rectangle = area(184, 122, 36, 100);
/// How many numbered moves the list shows at once.
pub(crate) const LISTED_MOVES: usize = 12;
pub(crate) const PICKER: Rectangle = area(16, 91, 208, 58);
pub(crate) const PICKER_KINDS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

pub(crate) const MENU_DONE: Rectangle = area(4, 286, 232, 31);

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

/// Where a dragged piece is drawn, relative to the finger. It is half a square higher, to stay in
/// sight.
const HELD: Rectangle = area(-CELL / 2, -CELL, CELL as u32, CELL as u32);

pub(crate) const fn area(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// Returns the area of a board square. Squares are numbered row by row from the screen's top left.
pub(crate) fn cell(index: usize) -> Rectangle {
    let corner = Point::new(index as i32 % 8, index as i32 / 8) * CELL;
    Rectangle::new(SQUARES.top_left + corner, Size::new_equal(board::CELL))
}

/// Returns the area of one of the eight squares along the top of the menu.
pub(crate) fn menu_sample(index: usize) -> Rectangle {
    area(MARGIN + index as i32 * CELL, 0, board::CELL, board::CELL)
}

/// Returns where to draw a dragged piece, which stays on the screen wherever the finger goes.
pub(crate) fn held(finger: Point) -> Rectangle {
    let farthest = Point::zero() + (SCREEN.size - HELD.size);
    let corner = (finger + HELD.top_left).component_max(Point::zero()).component_min(farthest);
    Rectangle::new(corner, HELD.size)
}

/// Returns the area of a side's row below the board.
pub(crate) fn tray(side: Side) -> Rectangle {
    area(4, 256 + 17 * side.index() as i32, 186, 16)
}

/// Returns the area of a side's clock, at the right end of its row.
pub(crate) fn clock(side: Side) -> Rectangle {
    area(152, tray(side).top_left.y, 38, 16)
}

/// Returns the area of a spare piece. On the free board, each tray holds one of every kind.
pub(crate) fn spare(piece: Piece) -> Rectangle {
    area(4 + 31 * (5 - piece.kind.index() as i32), tray(piece.side).top_left.y, 31, 16)
}

pub(crate) fn spare_at(point: Point) -> Option<Piece> {
    let mut pieces =
        Side::ALL.into_iter().flat_map(|side| Kind::ALL.map(|kind| Piece { side, kind }));
    pieces.find(|piece| spare(*piece).contains(point))
}

/// The areas of one setting's row in the menu.
pub(crate) struct MenuRow {
    pub name: Rectangle,
    /// The arrow that steps back.
    pub back: Rectangle,
    /// The value and the forward arrow. Touching either steps forward.
    pub forward: Rectangle,
}

pub(crate) fn menu_row(index: usize) -> MenuRow {
    let top = 36 + 35 * index as i32;
    MenuRow {
        name: area(6, top, 62, 31),
        back: area(68, top, 26, 31),
        forward: area(96, top, 140, 31),
    }
}

/// Returns the area of a menu action, which lies above where `button` is during a game.
pub(crate) fn menu_action(button: Button) -> Rectangle {
    area(button.area().top_left.x, 251, 114, 31)
}

pub(crate) fn picker_choice(index: usize) -> Rectangle {
    Rectangle::new(PICKER.top_left + Point::new(4 + 50 * index as i32, 4), Size::new_equal(50))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
    /// The button beside the trays.
    Small,
}

impl Button {
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Small];

    pub fn area(self) -> Rectangle {
        match self {
            Self::Left => area(4, 292, 114, 25),
            Self::Right => area(122, 292, 114, 25),
            Self::Small => area(194, 256, 42, 33),
        }
    }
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

/// The four bars that make a frame of this `width` just inside `area`.
pub(crate) fn edges(area: Rectangle, width: u32) -> [Rectangle; 4] {
    let Rectangle { top_left, size } = area;
    let (across, down) = (Size::new(size.width, width), Size::new(width, size.height));
    [
        Rectangle::new(top_left, across),
        Rectangle::new(top_left + (size - across), across),
        Rectangle::new(top_left, down),
        Rectangle::new(top_left + (size - down), down),
    ]
}

/// Intersects two rectangles. This is much cheaper than `Rectangle::intersection`, because sizes
/// here are too small to overflow.
pub(crate) fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let start = a.top_left.component_max(b.top_left);
    let Point { x, y } = (a.top_left + a.size).component_min(b.top_left + b.size) - start;
    (x > 0 && y > 0).then(|| Rectangle::new(start, Size::new(x as u32, y as u32)))
}
