//! Finds the sprite for a piece.

use assets::{Theme, pieces};
use chess::{Kind, Piece, Side};

/// A piece's sprite, at its own size.
pub fn piece_image(piece: Piece, theme: Theme) -> assets::SpriteImage<'static, assets::Color> {
    let sprite = match piece.kind {
        Kind::Pawn => &pieces::PAWN,
        Kind::Knight => &pieces::KNIGHT,
        Kind::Bishop => &pieces::BISHOP,
        Kind::Rook => &pieces::ROOK,
        Kind::Queen => &pieces::QUEEN,
        Kind::King => &pieces::KING,
    };
    sprite.image(skin(piece.side), theme)
}

pub(super) fn skin(side: Side) -> pieces::Skin {
    match side {
        Side::White => pieces::Skin::White,
        Side::Black => pieces::Skin::Black,
    }
}
