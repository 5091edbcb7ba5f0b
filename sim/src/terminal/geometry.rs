//! Lays the screen out for a terminal of a given size. Mouse handling and drawing both use it.

use chess::{Side, Square};
use ratatui::layout::{Position, Rect, Size};

use super::colors::Look;

pub const SMALLEST: Size = Geometry::size_for(TEXT_CELL);

/// The sizes of a square that holds a sprite, largest first. A character is two pixels high.
const SPRITE_CELLS: [Size; 4] =
    [Size::new(30, 15), Size::new(16, 8), Size::new(14, 7), Size::new(9, 4)];
/// The size of a square that holds one character, which would be lost in a larger one.
const TEXT_CELL: Size = Size::new(5, 2);
/// The columns for the rank numbers, and the same again between the board and the side panel.
const GUTTER: u16 = 2;
const PANEL_WIDTH: u16 = 24;
/// The lines below the board: the file letters, the status and the keys.
const LINES_BELOW: u16 = 3;
/// The fewest lines that are worth giving to chat below the keys.
const CHAT_ROWS: u16 = 3;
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
        let sprite_cells = SPRITE_CELLS.into_iter().filter(|_| look.can_draw_sprites());
        sprite_cells.chain([TEXT_CELL]).find_map(|cell| Self::centered(cell, area))
    }

    /// Returns the same layout as [`Geometry::fit`], moved up if that makes room for chat below it.
    pub fn fit_with_chat(area: Rect, look: Look) -> Option<Self> {
        let alone = Self::fit(area, look)?;
        let above_chat = Rect { height: area.height - CHAT_ROWS, ..area };
        Some(Self::centered(alone.cell, above_chat).unwrap_or(alone))
    }

    fn centered(cell: Size, area: Rect) -> Option<Self> {
        let Size { width, height } = Self::size_for(cell);
        let left = area.width.checked_sub(width)? / 2;
        let top = area.height.checked_sub(height)? / 2;
        Some(Self { cell, whole: Rect::new(left, top, width, height) })
    }

    const fn size_for(cell: Size) -> Size {
        Size::new(8 * cell.width + 2 * GUTTER + PANEL_WIDTH, 8 * cell.height + LINES_BELOW)
    }

    pub fn holds_sprites(self) -> bool {
        self.cell != TEXT_CELL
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

    /// Returns the rest of the `screen` below the keys, if that is enough for chat.
    pub fn chat_below(self, screen: Rect) -> Option<Rect> {
        let top = self.whole.bottom();
        let rest = Rect { y: top, height: screen.bottom() - top, ..self.whole };
        (rest.height >= CHAT_ROWS).then_some(rest)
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
