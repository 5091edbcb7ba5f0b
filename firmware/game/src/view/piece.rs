//! Finds the picture of a piece, among the sets that the manifest's `[board]` lists.

use assets::board::{self, PieceSet};
use assets::{Color, SpriteImage, Theme};
use chess::{Kind, Piece, Side};
use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::strip::Strip;

/// The way to draw pieces in a square of some size, such as a place in a tray.
///
/// It takes the chosen set if that fits, and otherwise the first set that does, at the largest whole
/// scale. If no set fits, it shrinks the chosen set by leaving out rows and columns.
#[derive(Clone, Copy)]
pub struct PieceFit {
    set: PieceSet,
    /// The side of the square, in pixels.
    side: u32,
}

impl PieceFit {
    /// Picks the set for a square of this `side`, in pixels.
    pub fn within(chosen: PieceSet, side: u32) -> Self {
        let mut sets = core::iter::once(chosen).chain(PieceSet::ALL.iter().copied());
        Self { set: sets.find(|set| set.size() <= side).unwrap_or(chosen), side }
    }

    /// Returns the colour of a piece at a point of the square, or `None` where it is transparent.
    pub fn pixel(self, piece: Piece, theme: Theme, point: Point) -> Option<Color> {
        let image = self.image(piece, theme);
        // Enlarged art is centred in the square. Art that is too large is centred in one of its own.
        let drawn_side = self.side.max(self.set.size());
        let point = point * drawn_side as i32 / self.side as i32;
        image.pixel(point - (Size::new_equal(drawn_side) - image.size()) / 2)
    }

    /// Paints a piece in the middle of `area`.
    pub(super) fn paint(self, piece: Piece, theme: Theme, area: Rectangle, strip: &mut Strip<'_>) {
        match self.side / self.set.size() {
            0 => self.paint_shrunk(piece, theme, area, strip),
            1 => strip.center_detailed(self.image(piece, theme), area),
            _ => strip.center(self.image(piece, theme), area),
        }
    }

    fn paint_shrunk(self, piece: Piece, theme: Theme, area: Rectangle, strip: &mut Strip<'_>) {
        let square = Rectangle::new(Point::zero(), Size::new_equal(self.side));
        let corner = area.top_left + area.size.saturating_sub(square.size) / 2;
        let pixel = |point: Point| Some(Pixel(corner + point, self.pixel(piece, theme, point)?));
        let Ok(()) = strip.draw_iter(square.points().filter_map(pixel));
    }

    fn image(self, piece: Piece, theme: Theme) -> SpriteImage<'static, Color> {
        let scale = (self.side / self.set.size()).max(1);
        art(self.set, piece, theme).scaled(scale as u16)
    }
}

/// Paints a piece of a set on a square of the board, faded toward a colour by `amount` out of 255.
pub(super) fn paint_faded(
    piece: Piece,
    pieces: PieceSet,
    theme: Theme,
    (color, amount): (Color, u8),
    area: Rectangle,
    strip: &mut Strip<'_>,
) {
    let inks = pieces.to_inks(side(piece.side), theme).faded(color, amount);
    strip.center(art(pieces, piece, theme).scaled(pieces.scale()).with_inks(&inks), area);
}

/// Returns a piece of a set, at the size of its art.
fn art(set: PieceSet, piece: Piece, theme: Theme) -> SpriteImage<'static, Color> {
    let kind = match piece.kind {
        Kind::Pawn => board::Kind::Pawn,
        Kind::Knight => board::Kind::Knight,
        Kind::Bishop => board::Kind::Bishop,
        Kind::Rook => board::Kind::Rook,
        Kind::Queen => board::Kind::Queen,
        Kind::King => board::Kind::King,
    };
    set.image(kind, side(piece.side), theme)
}

fn side(side: Side) -> board::Side {
    match side {
        Side::White => board::Side::White,
        Side::Black => board::Side::Black,
    }
}
