//! Lays the screen out for a terminal of a given size. Mouse handling and drawing both use it.

use chess::{Side, Square};
use ratatui::layout::{Position, Rect, Size};

use super::colors::Look;

pub const SMALLEST: Size = Geometry::size_for(CELLS[CELLS.len() - 1]);

/// The possible sizes of a square, largest first. A character is two pixels high, so the first two
/// hold a 14-pixel sprite.
const CELLS: [Size; 5] =
    [Size::new(16, 8), Size::new(14, 7), Size::new(9, 4), Size::new(7, 3), Size::new(5, 2)];
const SPRITE_SIDE: u16 = 14;
/// The columns for the rank numbers, and the same again between the board and the side panel.
const GUTTER: u16 = 2;
const PANEL_WIDTH: u16 = 24;
/// The lines below the board: the file letters, the status and the keys.
const LINES_BELOW: u16 = 3;
/// The fewest lines that an online game has for its chat.
pub const CHAT_ROWS: u16 = 3;
const PROMPT_WIDTH: u16 = 12;
const ANSWER_WIDTH: u16 = 10;

#[derive(Clone, Copy)]
pub struct Geometry {
    cell: Size,
    /// The area in use, which is centred in the terminal.
    whole: Rect,
}

impl Geometry {
    /// Returns the largest layout that fits `area`, if any does.
    pub fn fit(area: Rect, look: Look) -> Option<Self> {
        CELLS.into_iter().find_map(|cell| {
            let Size { width, height } = Self::size_for(cell);
            let left = area.width.checked_sub(width)? / 2;
            let top = area.height.checked_sub(height)? / 2;
            let geometry = Self { cell, whole: Rect::new(left, top, width, height) };
            (look.can_draw_sprites() || !geometry.holds_sprites()).then_some(geometry)
        })
    }

    pub fn fit_above_chat(area: Rect, look: Look) -> Option<Self> {
        Self::fit(Rect { height: area.height.checked_sub(CHAT_ROWS)?, ..area }, look)
    }

    const fn size_for(cell: Size) -> Size {
        Size::new(8 * cell.width + 2 * GUTTER + PANEL_WIDTH, 8 * cell.height + LINES_BELOW)
    }

    pub fn holds_sprites(self) -> bool {
        self.cell.width >= SPRITE_SIDE
    }

    pub fn board(self) -> Rect {
        Rect::new(self.whole.x + GUTTER, self.whole.y, 8 * self.cell.width, 8 * self.cell.height)
    }

    pub fn square(self, square: Square, bottom: Side) -> Rect {
        let (column, row) =
            (u16::from(bottom.rank(square.file())), u16::from((!bottom).rank(square.rank())));
        let (board, Size { width, height }) = (self.board(), self.cell);
        Rect::new(board.x + column * width, board.y + row * height, width, height)
    }

    pub fn square_at(self, at: Position, bottom: Side) -> Option<Square> {
        Square::all().find(|&square| self.square(square, bottom).contains(at))
    }

    pub fn panel(self) -> Rect {
        Rect { x: self.board().right() + GUTTER, width: PANEL_WIDTH, ..self.board() }
    }

    pub fn status(self) -> Rect {
        Rect { y: self.whole.bottom() - 2, height: 1, ..self.whole }
    }

    pub fn keys(self) -> Rect {
        Rect { y: self.whole.bottom() - 1, ..self.status() }
    }

    /// Returns the area for chat, which is the rest of the `screen` below the keys.
    pub fn chat(self, screen: Rect) -> Rect {
        let top = self.whole.bottom();
        Rect { y: top, height: screen.bottom() - top, ..self.whole }
    }

    /// Returns the place of one choice of promotion, on the status line.
    pub fn answer(self, index: u16) -> Rect {
        Rect {
            x: self.whole.x + PROMPT_WIDTH + index * ANSWER_WIDTH,
            width: ANSWER_WIDTH,
            ..self.status()
        }
    }
}
