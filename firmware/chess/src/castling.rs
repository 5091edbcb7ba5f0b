//! The four ways to castle, and the rights to them.

use crate::chess_move::Move;
use crate::piece::{Kind, Side};
use crate::square::Square;

/// One way to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Castle {
    pub side: Side,
    pub kingside: bool,
}

impl Move {
    /// Returns the rook's part of a legal move, if it is castling. `mover` is the piece that moves.
    pub fn rook_move(self, mover: Kind) -> Option<Move> {
        Castle::made_by(mover, self).map(Castle::rook_move)
    }
}

impl Castle {
    /// All four, in the order that FEN lists them.
    pub const ALL: [Castle; 4] = [
        Castle { side: Side::White, kingside: true },
        Castle { side: Side::White, kingside: false },
        Castle { side: Side::Black, kingside: true },
        Castle { side: Side::Black, kingside: false },
    ];

    /// Returns the castling that a legal move by a piece of `kind` performs, if any.
    pub fn made_by(kind: Kind, mv: Move) -> Option<Castle> {
        let side = if mv.from.rank() == 0 { Side::White } else { Side::Black };
        let castles = kind == Kind::King && mv.from.file().abs_diff(mv.to.file()) == 2;
        castles.then_some(Castle { side, kingside: mv.to.file() > mv.from.file() })
    }

    pub fn king_move(self) -> Move {
        self.along_back_rank(4, if self.kingside { 6 } else { 2 })
    }

    pub fn rook_move(self) -> Move {
        if self.kingside { self.along_back_rank(7, 5) } else { self.along_back_rank(0, 3) }
    }

    pub fn fen_letter(self) -> char {
        ['K', 'Q', 'k', 'q'][self.index()]
    }

    fn index(self) -> usize {
        self.side.index() * 2 + usize::from(!self.kingside)
    }

    fn along_back_rank(self, from_file: u8, to_file: u8) -> Move {
        let rank = self.side.rank(0);
        Move { from: Square::at(from_file, rank), to: Square::at(to_file, rank), promotion: None }
    }
}

/// The ways to castle whose king and rook have not moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CastlingRights(u8);

impl CastlingRights {
    pub const NONE: CastlingRights = CastlingRights(0);
    pub const ALL: CastlingRights = CastlingRights(0b1111);

    pub fn allows(self, castle: Castle) -> bool {
        self.0 & (1 << castle.index()) != 0
    }

    pub fn with(self, castle: Castle) -> CastlingRights {
        CastlingRights(self.0 | (1 << castle.index()))
    }

    /// Returns the rights that remain after `mv`, which may move a king or a rook, or take a rook.
    pub fn after(self, mv: Move) -> CastlingRights {
        let mut rights = self;
        for castle in Castle::ALL {
            let rook = castle.rook_move().from;
            if mv.from == castle.king_move().from || mv.from == rook || mv.to == rook {
                rights.0 &= !(1 << castle.index());
            }
        }
        rights
    }

    /// Returns a different number below 16 for each combination of rights.
    pub fn index(self) -> usize {
        self.0.into()
    }
}
