//! Says where everything is on the screen. Touch handling and drawing both use it.

mod board;
mod rectangles;

use chess::{Kind, Piece, Side};
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

pub(crate) use self::board::{
    BOARD, CELL, MARKER_SCALE, Orientation, PICKER, PICKER_KINDS, RESULT, SQUARES, cell,
    cell_around, picker_choice,
};
pub(crate) use self::rectangles::{area, edges, overlap};

/// The whole of a device's panel.
pub const SCREEN: Rectangle = area(0, 0, 240, 320);

/// The most numbered moves that the list of any layout shows at once.
pub(crate) const MOST_LISTED_MOVES: usize = 12;
const TRAY: Size = Size::new(186, 16);
const CLOCK_WIDTH: u32 = 38;
const SPARE_WIDTH: u32 = 31;

/// The places of everything around the board, on a screen of one shape.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub(crate) screen: Rectangle,
    /// The screen in parts that are drawn in turn. None is more than 240 pixels wide.
    pub(crate) regions: &'static [Rectangle],
    /// Everything that is not the board.
    pub(crate) panel: Rectangle,
    /// Whether the panel has room for the list of moves and the menu. If not, they cover the board.
    pub(crate) is_roomy: bool,
    pub(crate) status: Rectangle,
    /// The last move, which opens the list. A roomy layout has no need of it.
    pub(crate) last_move: Rectangle,
    /// The free board's CLEAR and RESET.
    pub(crate) tools: [Rectangle; 2],
    /// The corners of the upper tray and the lower.
    trays: [Point; 2],
    /// In the order of [`Button::ALL`].
    buttons: [Rectangle; Button::ALL.len()],
    pub(crate) list: ListLayout,
    pub(crate) menu: MenuLayout,
    /// How far above the pointer a dragged piece is drawn, so that a finger does not hide it.
    lift: i32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ListLayout {
    pub area: Rectangle,
    first_row: Rectangle,
    pub rows: usize,
    pub earlier: Rectangle,
    pub later: Rectangle,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MenuLayout {
    pub area: Rectangle,
    first_row: MenuRow,
    /// The distance from one row to the next.
    pitch: i32,
    /// TAKE BACK, FREE BOARD and DONE.
    pub exits: [Rectangle; 3],
}

/// The areas of one setting's row in the menu.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MenuRow {
    pub name: Rectangle,
    /// The arrow that steps back.
    pub back: Rectangle,
    /// The value and the forward arrow. Touching either steps forward.
    pub forward: Rectangle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
    /// The button that takes a move back.
    Middle,
    /// The button that opens the menu.
    Small,
}

impl Button {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Middle, Self::Small];
}

impl Layout {
    /// A device's 240 x 320 panel, for a finger. The controls are below the board.
    ///
    /// Users' scripts tap these controls by their coordinates, so each must keep its middle.
    pub const TALL: Self = Self {
        screen: SCREEN,
        regions: &[SCREEN],
        panel: area(0, 240, 240, 80),
        is_roomy: false,
        status: area(0, 240, 240, 16),
        last_move: area(158, 241, 78, 14),
        tools: [area(142, 241, 46, 14), area(190, 241, 46, 14)],
        trays: [Point::new(4, 256), Point::new(4, 273)],
        buttons: [
            area(4, 292, 84, 25),
            area(152, 292, 84, 25),
            area(92, 292, 56, 25),
            area(194, 256, 42, 33),
        ],
        list: ListLayout {
            area: area(16, 14, 208, 212),
            first_row: area(20, 18, 160, 17),
            rows: MOST_LISTED_MOVES,
            earlier: area(184, 18, 36, 100),
            later: area(184, 122, 36, 100),
        },
        menu: MenuLayout {
            area: SCREEN,
            first_row: MenuRow {
                name: area(6, 1, 62, 31),
                back: area(68, 1, 26, 31),
                forward: area(96, 1, 140, 31),
            },
            pitch: 35,
            exits: [area(4, 251, 114, 31), area(122, 251, 114, 31), area(4, 286, 232, 31)],
        },
        lift: CELL / 2,
    };

    /// A window of 434 x 240, for a mouse. The moves and the controls are beside the board.
    pub const WIDE: Self = {
        const PANEL: Rectangle = area(240, 0, 194, 240);
        Self {
            screen: area(0, 0, 434, 240),
            regions: &[BOARD, PANEL],
            panel: PANEL,
            is_roomy: true,
            status: area(240, 175, 194, 16),
            last_move: Rectangle::zero(),
            tools: [area(244, 79, 91, 21), area(339, 79, 91, 21)],
            trays: [Point::new(244, 4), Point::new(244, 158)],
            buttons: [
                area(244, 216, 91, 21),
                area(339, 216, 91, 21),
                area(244, 192, 91, 21),
                area(339, 192, 91, 21),
            ],
            list: ListLayout {
                area: area(244, 26, 186, 126),
                first_row: area(244, 26, 162, 14),
                rows: 9,
                earlier: area(410, 26, 20, 62),
                later: area(410, 90, 20, 62),
            },
            menu: MenuLayout {
                area: PANEL,
                first_row: MenuRow {
                    name: area(244, 4, 59, 23),
                    back: area(303, 4, 18, 23),
                    forward: area(323, 4, 107, 23),
                },
                pitch: 26,
                exits: [area(244, 192, 91, 21), area(339, 192, 91, 21), area(244, 216, 186, 21)],
            },
            lift: 0,
        }
    };

    /// Returns the size of the screen, in pixels.
    pub fn size(&self) -> Size {
        self.screen.size
    }

    pub(crate) fn button(&self, button: Button) -> Rectangle {
        self.buttons[button as usize]
    }

    /// Returns where to draw a dragged piece, which stays on the screen wherever the finger goes.
    pub(crate) fn held(&self, finger: Point) -> Rectangle {
        let Rectangle { top_left, size } = cell_around(finger - Point::new(0, self.lift));
        let farthest = Point::zero() + (self.screen.size - size);
        Rectangle::new(top_left.component_max(Point::zero()).component_min(farthest), size)
    }

    /// Returns the area of a side's row. Beside the board, each is at its own side's end.
    pub(crate) fn tray(&self, side: Side, orientation: Orientation) -> Rectangle {
        let lower = if self.is_roomy { orientation.0 } else { Side::Black };
        Rectangle::new(self.trays[usize::from(side == lower)], TRAY)
    }

    /// Returns the spare piece at a point. On the free board, each tray holds one of every kind.
    pub(crate) fn spare_at(&self, point: Point, orientation: Orientation) -> Option<Piece> {
        let mut pieces =
            Side::ALL.into_iter().flat_map(|side| Kind::ALL.map(|kind| Piece { side, kind }));
        pieces.find(|piece| spare(self.tray(piece.side, orientation), piece.kind).contains(point))
    }
}

/// Returns the area of a clock, at the right end of its tray.
pub(crate) fn clock(tray: Rectangle) -> Rectangle {
    tray.resized_width(CLOCK_WIDTH, AnchorX::Right)
}

/// Returns the area of a spare piece in a tray, whose first is the king.
pub(crate) fn spare(tray: Rectangle, kind: Kind) -> Rectangle {
    let place = (Kind::King.index() - kind.index()) as u32;
    Rectangle::new(tray.top_left + Size::new(place * SPARE_WIDTH, 0), Size::new(SPARE_WIDTH, 16))
}

impl ListLayout {
    pub fn row(&self, index: usize) -> Rectangle {
        let down = index as i32 * self.first_row.size.height as i32;
        self.first_row.translate(Point::new(0, down))
    }

    /// Returns the area of one move. Places are numbered by rows, with White's move before Black's.
    pub fn place(&self, index: usize) -> Rectangle {
        let Rectangle { top_left, size } = self.row(index / 2);
        area(top_left.x + [34, 96][index % 2], top_left.y, 62, size.height)
    }
}

impl MenuLayout {
    pub fn row(&self, index: usize) -> MenuRow {
        let lowered = |area: Rectangle| area.translate(Point::new(0, self.pitch * index as i32));
        let MenuRow { name, back, forward } = self.first_row;
        MenuRow { name: lowered(name), back: lowered(back), forward: lowered(forward) }
    }
}
