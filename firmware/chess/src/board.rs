//! Stores where the pieces stand, as bitboards. A board does not know whose turn it is.

use crate::attacks;
use crate::piece::{Kind, Piece, Side};
use crate::square::Square;
use crate::square_set::SquareSet;

/// Any pieces on any squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    by_side: [SquareSet; 2],
    by_kind: [SquareSet; 6],
}

impl Board {
    pub(crate) fn start() -> Board {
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
    pub(crate) fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_side[piece.side.index()] = self.side(piece.side) ^ square.into();
        self.by_kind[piece.kind.index()] = self.kind(piece.kind) ^ square.into();
    }

    /// Makes `square` hold this piece, or none.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        for piece in self.piece_at(square).into_iter().chain(piece) {
            self.toggle(piece, square);
        }
    }

    /// Where the pieces of `side` stand.
    pub fn side(&self, side: Side) -> SquareSet {
        self.by_side[side.index()]
    }

    /// Where the pieces of this kind stand, on both sides.
    pub fn kind(&self, kind: Kind) -> SquareSet {
        self.by_kind[kind.index()]
    }

    /// Where the pieces of this kind and side stand.
    pub fn pieces(&self, side: Side, kind: Kind) -> SquareSet {
        self.side(side) & self.kind(kind)
    }

    /// The squares that hold a piece.
    pub fn occupied(&self) -> SquareSet {
        self.side(Side::White) | self.side(Side::Black)
    }

    /// The piece on `square`, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let bit = 1 << (square.index() % 32);
        // Choosing the 32-bit half here saves choosing it again for each bitboard.
        match square.index() < 32 {
            true => self.piece_where(|set| set.halves()[0] & bit != 0),
            false => self.piece_where(|set| set.halves()[1] & bit != 0),
        }
    }

    fn piece_where(&self, holds: impl Fn(SquareSet) -> bool) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| holds(self.side(side)))?;
        let kind = Kind::ALL.into_iter().find(|&kind| holds(self.kind(kind)))?;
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
    pub(crate) fn sliding_attackers(
        &self,
        side: Side,
        target: Square,
        occupied: SquareSet,
    ) -> SquareSet {
        let queens = self.kind(Kind::Queen);
        let sliders = |kind: Kind| (self.kind(kind) | queens) & self.side(side);
        attacks::sliding_attackers(target, sliders(Kind::Bishop), sliders(Kind::Rook), occupied)
    }

    /// Whether `side` has pieces that could mate, if the other side helped as much as it could.
    pub fn can_mate(&self, side: Side) -> bool {
        let all = self.occupied() ^ self.kind(Kind::King);
        let ours = all & self.side(side);
        let bishops = self.kind(Kind::Bishop);
        if ours.only().is_some_and(|piece| self.kind(Kind::Knight).contains(piece)) {
            // A lone knight mates only if one of the king's own pieces blocks its escape. A queen
            // will not do, since it would take the knight.
            return !(all & self.side(!side) & !self.kind(Kind::Queen)).is_empty();
        }
        if (ours & !bishops).is_empty() && !ours.is_empty() {
            // Bishops of one colour also need a blocker. A rook or a queen will not do, since it
            // would block the check.
            let on_both_colors = [SquareSet::DARK, !SquareSet::DARK]
                .into_iter()
                .all(|color| !(bishops & color).is_empty());
            return on_both_colors || !(self.kind(Kind::Pawn) | self.kind(Kind::Knight)).is_empty();
        }
        !ours.is_empty()
    }

    /// Returns whether neither side can mate: there are only bare kings, a lone knight, or bishops
    /// that all stand on one colour.
    pub fn has_insufficient_material(&self) -> bool {
        if !self.kind(Kind::Pawn).is_empty() {
            return false;
        }
        let material = self.occupied() ^ self.kind(Kind::King);
        let bishops = self.kind(Kind::Bishop);
        let lone_knight = material == self.kind(Kind::Knight) && material.only().is_some();
        lone_knight
            || material == bishops & SquareSet::DARK
            || material == bishops & !SquareSet::DARK
    }
}
