//! Where the pieces stand, with no notion of whose turn it is.

use crate::{Kind, Piece, Side, Square, SquareSet, attacks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    by_side: [SquareSet; 2],
    by_kind: [SquareSet; 6],
}

impl Board {
    pub fn start() -> Board {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut board = Board::default();
        for side in Side::ALL {
            for (file, kind) in (0..).zip([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
            {
                board.toggle(Piece { side, kind }, Square::at(file, side.rank(0)));
                board.toggle(Piece { side, kind: Pawn }, Square::at(file, side.rank(1)));
            }
        }
        board
    }

    /// Puts `piece` on an empty square, or lifts it from the one where it stands.
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_side[piece.side.index()] = self.side(piece.side) ^ square.into();
        self.by_kind[piece.kind.index()] = self.kind(piece.kind) ^ square.into();
    }

    pub fn side(&self, side: Side) -> SquareSet {
        self.by_side[side.index()]
    }

    pub fn kind(&self, kind: Kind) -> SquareSet {
        self.by_kind[kind.index()]
    }

    pub fn pieces(&self, side: Side, kind: Kind) -> SquareSet {
        self.side(side) & self.kind(kind)
    }

    pub fn occupied(&self) -> SquareSet {
        self.side(Side::White) | self.side(Side::Black)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| self.side(side).contains(square))?;
        let kind = Kind::ALL.into_iter().find(|&kind| self.kind(kind).contains(square))?;
        Some(Piece { side, kind })
    }

    /// The pieces of `side` that would attack `target` if only `occupied` blocked their way.
    pub fn attackers(&self, side: Side, target: Square, occupied: SquareSet) -> SquareSet {
        let steppers = (attacks::pawn(!side, target) & self.kind(Kind::Pawn))
            | (attacks::knight(target) & self.kind(Kind::Knight))
            | (attacks::king(target) & self.kind(Kind::King));
        (steppers & self.side(side)) | self.sliding_attackers(side, target, occupied)
    }

    /// The bishops, rooks and queens among [`Board::attackers`].
    pub fn sliding_attackers(&self, side: Side, target: Square, occupied: SquareSet) -> SquareSet {
        let queens = self.kind(Kind::Queen);
        let diagonal = attacks::bishop(target, occupied) & (self.kind(Kind::Bishop) | queens);
        let straight = attacks::rook(target, occupied) & (self.kind(Kind::Rook) | queens);
        (diagonal | straight) & self.side(side)
    }

    /// Bare kings, a lone knight, or only bishops that all stand on one colour.
    pub fn has_insufficient_material(&self) -> bool {
        let material = self.occupied() ^ self.kind(Kind::King);
        let bishops = self.kind(Kind::Bishop);
        let lone_knight = material == self.kind(Kind::Knight) && material.only().is_some();
        lone_knight
            || material == bishops & SquareSet::DARK
            || material == bishops & !SquareSet::DARK
    }
}
