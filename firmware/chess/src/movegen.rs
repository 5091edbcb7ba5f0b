//! Generates legal moves. Checks and pins are worked out first, so no move has to be tried and
//! taken back.
//!
//! Only the functions that return a [`MoveList`], and `perft`, put a list on the stack. The rest
//! work on sets of squares.

use crate::attacks;
use crate::castling::Castle;
use crate::chess_move::{Move, MoveList};
use crate::piece::{Kind, Piece};
use crate::position::Position;
use crate::square::Square;
use crate::square_set::SquareSet;

impl Position {
    /// Every legal move. A promotion appears four times, once for each new piece.
    pub fn legal_moves(&self) -> MoveList {
        self.moves_of(&Generator::new(self))
    }

    /// The legal moves that capture or promote.
    pub fn forcing_moves(&self) -> MoveList {
        self.moves_of(&Generator { is_forcing: true, ..Generator::new(self) })
    }

    fn moves_of(&self, generator: &Generator<'_>) -> MoveList {
        let mut moves = MoveList::new();
        // The closure is inlined once for each kind, so it has no branches on the kind. `identity`
        // is there because stable Rust allows an attribute on a closure only in an argument.
        let mut add = core::convert::identity(
            #[inline(always)]
            |kind: Kind| {
                for from in generator.movers(kind) {
                    let promotes = promotes(Piece { side: self.side_to_move, kind }, from);
                    for to in generator.destinations(kind, from) {
                        if promotes {
                            for new_kind in Kind::PROMOTIONS {
                                moves.push(Move { from, to, promotion: Some(new_kind) });
                            }
                        } else {
                            moves.push(Move { from, to, promotion: None });
                        }
                    }
                }
            },
        );
        add(Kind::Pawn);
        add(Kind::Knight);
        add(Kind::Bishop);
        add(Kind::Rook);
        add(Kind::Queen);
        add(Kind::King);
        moves
    }

    /// Where the piece on `from` may go. Empty unless it belongs to the side to move.
    pub fn destinations(&self, from: Square) -> SquareSet {
        match self.piece_at(from) {
            Some(Piece { side, kind }) if side == self.side_to_move => {
                Generator::new(self).destinations_of_any(kind, from)
            }
            _ => SquareSet::EMPTY,
        }
    }

    /// Returns where the piece on `from` goes if a player drops it on `square`. That is `square`
    /// itself, except that a king dropped on its own rook castles if it may.
    pub fn landing(&self, from: Square, square: Square) -> Square {
        let is_meant = |castle: &Castle| {
            let Move { from: home, to, .. } = castle.king_move();
            (from, square) == (home, castle.rook_move().from)
                && from == self.king(self.side_to_move)
                && self.destinations(from).contains(to)
        };
        Castle::ALL.into_iter().find(is_meant).map_or(square, |castle| castle.king_move().to)
    }

    /// Whether `mv` is one of [`Position::legal_moves`].
    pub fn is_legal(&self, mv: Move) -> bool {
        let promotion_fits = match mv.promotion {
            Some(kind) => self.promotes_from(mv.from) && Kind::PROMOTIONS.contains(&kind),
            None => !self.promotes_from(mv.from),
        };
        promotion_fits && self.destinations(mv.from).contains(mv.to)
    }

    /// How many sequences of `depth` legal moves start here. Draw rules do not cut them short.
    ///
    /// Each level of depth keeps a [`MoveList`] on the stack.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        moves.iter().map(|&mv| self.after_legal(mv).perft(depth - 1)).sum()
    }

    /// Returns whether the side to move has a legal move. This is quicker than listing the moves.
    pub fn has_legal_move(&self) -> bool {
        let generator = Generator::new(self);
        Kind::ALL.into_iter().any(|kind| {
            let mut pieces = self.board.pieces(self.side_to_move, kind).into_iter();
            pieces.any(|from| !generator.destinations_of_any(kind, from).is_empty())
        })
    }

    /// The pawns of the side to move that attack `target`, pinned or not.
    pub(crate) fn en_passant_candidates(&self, target: Square) -> SquareSet {
        let us = self.side_to_move;
        attacks::pawn(!us, target) & self.board.pieces(us, Kind::Pawn)
    }

    /// Where the pawn that passed over `target` stands.
    pub(crate) fn en_passant_victim(&self, target: Square) -> Square {
        Square::at(target.file(), self.side_to_move.rank(4))
    }

    /// Returns whether capturing en passant leaves the king safe. The capture empties two squares
    /// at once, which the test for pins does not cover, so it is played out.
    pub(crate) fn en_passant_is_safe(&self, from: Square, target: Square) -> bool {
        let us = self.side_to_move;
        let victim = SquareSet::from(self.en_passant_victim(target));
        let occupied = self.occupied() ^ from.into() ^ target.into() ^ victim;
        (self.board.attackers(!us, self.king(us), occupied) & !victim).is_empty()
    }

    fn promotes_from(&self, from: Square) -> bool {
        let pawn = Piece { side: self.side_to_move, kind: Kind::Pawn };
        promotes(pawn, from) && self.board.kind(Kind::Pawn).contains(from)
    }
}

/// Whether every move of `piece` from there is a promotion.
#[inline(always)]
fn promotes(piece: Piece, from: Square) -> bool {
    piece.kind == Kind::Pawn && from.rank() == piece.side.rank(6)
}

/// The checks and pins that restrict the side to move, worked out once for a position.
struct Generator<'a> {
    position: &'a Position,
    king: Square,
    in_check: bool,
    /// The squares where a piece other than the king may land. In check, it must take the checker
    /// or block it.
    allowed: SquareSet,
    pinned: SquareSet,
    /// Whether to leave out moves that neither capture nor promote.
    is_forcing: bool,
}

impl Generator<'_> {
    fn new(position: &Position) -> Generator<'_> {
        let (board, us) = (&position.board, position.side_to_move);
        let king = position.king(us);

        let checkers = position.checkers(us);
        let allowed = checkers.into_iter().fold(!board.side(us), |allowed, checker| {
            allowed & (attacks::between(king, checker) | checker.into())
        });

        // Looking through our own pieces finds the sliders that only they hold back.
        let pinned = board
            .sliding_attackers(!us, king, board.side(!us))
            .into_iter()
            .filter_map(|slider| (attacks::between(king, slider) & board.side(us)).only())
            .fold(SquareSet::EMPTY, |pinned, shield| pinned | shield.into());

        Generator {
            position,
            king,
            in_check: !checkers.is_empty(),
            allowed,
            pinned,
            is_forcing: false,
        }
    }

    /// Returns the pieces of `kind` that may have a move. When only forcing moves are wanted, the
    /// pawns that can neither capture nor promote are ruled out together.
    #[inline(always)]
    fn movers(&self, kind: Kind) -> SquareSet {
        let (board, us) = (&self.position.board, self.position.side_to_move);
        let pieces = board.pieces(us, kind);
        if kind != Kind::Pawn || !self.is_forcing {
            return pieces;
        }
        let targets =
            board.side(!us) | self.position.en_passant.map_or(SquareSet::EMPTY, SquareSet::from);
        pieces & (attacks::pawns(!us, targets) | SquareSet::rank(us.rank(6)))
    }

    /// Calls [`Self::destinations`] out of line, so that callers whose `kind` is not a constant
    /// share one copy of it.
    #[inline(never)]
    fn destinations_of_any(&self, kind: Kind, from: Square) -> SquareSet {
        self.destinations(kind, from)
    }

    #[inline(always)]
    fn destinations(&self, kind: Kind, from: Square) -> SquareSet {
        let piece = Piece { side: self.position.side_to_move, kind };
        let wanted = match self.is_forcing && !promotes(piece, from) {
            true => self.position.board.side(!piece.side),
            false => SquareSet::ALL,
        };
        let safe = |reach: SquareSet| self.keep_king_safe(from, reach & wanted);
        match kind {
            Kind::King if self.is_forcing => self.king_steps(wanted),
            Kind::King => self.king_steps(wanted) | self.castles(),
            Kind::Pawn => safe(self.pawn_reach(from)) | self.en_passant(from),
            _ => safe(attacks::of(piece, from, self.position.occupied())),
        }
    }

    fn keep_king_safe(&self, from: Square, reach: SquareSet) -> SquareSet {
        let pinned = !self.pinned.is_empty() && self.pinned.contains(from);
        reach & self.allowed & if pinned { attacks::line(self.king, from) } else { SquareSet::ALL }
    }

    fn pawn_reach(&self, from: Square) -> SquareSet {
        let (board, us) = (&self.position.board, self.position.side_to_move);
        let empty = !board.occupied();
        let single = attacks::forward(us, from.into()) & empty;
        let double = attacks::forward(us, single) & empty & SquareSet::rank(us.rank(3));
        single | double | (attacks::pawn(us, from) & board.side(!us))
    }

    fn en_passant(&self, from: Square) -> SquareSet {
        let position = self.position;
        position
            .en_passant
            .filter(|&target| position.en_passant_candidates(target).contains(from))
            .filter(|&target| position.en_passant_is_safe(from, target))
            .map_or(SquareSet::EMPTY, SquareSet::from)
    }

    fn king_steps(&self, wanted: SquareSet) -> SquareSet {
        let own = self.position.board.side(self.position.side_to_move);
        (attacks::king(self.king) & wanted & !own)
            .into_iter()
            .filter(|&to| self.is_safe_for_king(to))
            .fold(SquareSet::EMPTY, |steps, to| steps | to.into())
    }

    fn castles(&self) -> SquareSet {
        [true, false]
            .into_iter()
            .map(|kingside| Castle { side: self.position.side_to_move, kingside })
            .filter(|&castle| self.can_castle(castle))
            .fold(SquareSet::EMPTY, |targets, castle| targets | castle.king_move().to.into())
    }

    fn can_castle(&self, castle: Castle) -> bool {
        // The rook lands on the square that the king crosses.
        let Move { from: corner, to: crossed, .. } = castle.rook_move();
        self.position.castling.allows(castle)
            && !self.in_check
            && (attacks::between(self.king, corner) & self.position.occupied()).is_empty()
            && self.is_safe_for_king(crossed)
            && self.is_safe_for_king(castle.king_move().to)
    }

    fn is_safe_for_king(&self, square: Square) -> bool {
        // The king is lifted first, or it would shelter the square behind it from a slider.
        let occupied = self.position.occupied() ^ self.king.into();
        self.position.board.attackers(!self.position.side_to_move, square, occupied).is_empty()
    }
}
