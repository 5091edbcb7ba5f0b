//! Resolves a screen's chess board, and finds where its squares are for the items that follow it.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use super::fen::{self, ChessPiece};
use super::screen::BoardSquares;

/// Where a whole board lies on a screen.
#[derive(Clone, Copy)]
pub(super) struct BoardPlace {
    pub at: Point,
    /// The side of a square, in pixels.
    pub cell: u32,
    pub flip: bool,
    /// The index of the set of pieces that stands on it.
    pub set: usize,
}

impl BoardPlace {
    /// Finds the area of a square that is named as in `e4`.
    pub fn square(&self, name: &Name) -> Result<Rectangle, Diagnostic> {
        let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = name.to_ascii_lowercase().as_bytes() else {
            let message = format!("`{name}` is not a square");
            let error = Diagnostic::error(Code::Value, &name.span, message);
            return Err(error.help("the squares are `a1` to `h8`"));
        };
        let from_white = Point::new((file - b'a').into(), (b'8' - rank).into());
        let place = if self.flip { Point::new(7, 7) - from_white } else { from_white };
        Ok(Rectangle::new(self.at + place * self.cell as i32, Size::new_equal(self.cell)))
    }
}

/// Parses the value of `board`, which is a position or a single rank.
pub(super) fn squares(text: &Spanned<String>) -> Result<BoardSquares, Diagnostic> {
    let parsed = if text.contains('/') {
        fen::parse(text).map(|position| BoardSquares::Whole(Box::new(position)))
    } else {
        fen::parse_rank(text.trim(), "the rank").map(|rank| BoardSquares::Rank(Box::new(rank)))
    };
    parsed.map_err(|error| error.at(&text.span))
}

/// Parses the value of `piece`.
pub(super) fn piece(letter: &Name) -> Result<ChessPiece, Diagnostic> {
    letter.parse().ok().and_then(ChessPiece::of_letter).ok_or_else(|| {
        Diagnostic::error(Code::Value, &letter.span, format!("`{letter}` is not a piece"))
            .help("write one of `KQRBNP` for White, or of `kqrbnp` for Black")
    })
}
