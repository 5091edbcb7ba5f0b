//! Defines a position, and how a move changes it.

use core::fmt;

use crate::board::Board;
use crate::castling::{Castle, CastlingRights};
use crate::chess_move::Move;
use crate::piece::{Kind, Piece, Side};
use crate::square::Square;
use crate::square_set::SquareSet;
use crate::zobrist;

/// Everything that a FEN records. It is read from FEN with `parse`, and displays as FEN.
///
/// Each side always has one king, and the side that is not to move is never in check.
///
/// ```
/// use chess::Position;
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
/// let castled = position.after("e1g1".parse()?).ok_or("illegal move")?;
/// assert_eq!(castled.to_string(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) side_to_move: Side,
    pub(crate) castling: CastlingRights,
    /// Set only while the capture is legal, so that positions which play alike have one key.
    pub(crate) en_passant: Option<Square>,
    /// The Zobrist key of the fields above.
    pub(crate) key: u64,
    /// Half-moves since the last capture or pawn move.
    pub(crate) halfmove_clock: u16,
    pub(crate) fullmove_number: u16,
}

impl Position {
    /// The position that a game starts from.
    pub fn start() -> Position {
        Position::new(Board::start(), Side::White, CastlingRights::ALL)
    }

    #[inline(never)] // It is seldom called, and flash is short.
    pub(crate) fn new(board: Board, side_to_move: Side, castling: CastlingRights) -> Position {
        let turn_key = if side_to_move == Side::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        let key = Square::all()
            .filter_map(|square| Some(zobrist::piece(board.piece_at(square)?, square)))
            .fold(turn_key ^ zobrist::castling(castling), |key, piece_key| key ^ piece_key);
        Position {
            board,
            side_to_move,
            castling,
            en_passant: None,
            key,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// The piece on `square`, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the Zobrist hash of everything that counts towards repetition.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Half-moves since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The number of the move in play. It starts at 1, and rises after each of Black's moves until
    /// it reaches `u16::MAX`.
    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    /// Where the king of `side` stands.
    pub fn king(&self, side: Side) -> Square {
        self.board.pieces(side, Kind::King).first().expect("each side has a king")
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        !self.checkers(self.side_to_move).is_empty()
    }

    /// The squares that hold a piece.
    pub fn occupied(&self) -> SquareSet {
        self.board.occupied()
    }

    /// The piece that `mv` would take, and its square, which in en passant is not `mv.to`.
    ///
    /// The move is not checked, so a promotion has its victim before the new piece is chosen.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<(Square, Piece)> {
        let is_possible =
            self.en_passant.is_some() || self.board.side(!self.side_to_move).contains(mv.to);
        if is_possible { self.find_victim(mv) } else { None }
    }

    fn find_victim(&self, mv: Move) -> Option<(Square, Piece)> {
        let us = self.side_to_move;
        let en_passant =
            self.en_passant == Some(mv.to) && self.en_passant_candidates(mv.to).contains(mv.from);
        let square = if en_passant { self.en_passant_victim(mv.to) } else { mv.to };
        self.piece_at(square).filter(|piece| piece.side != us).map(|piece| (square, piece))
    }

    /// The position that `mv` leads to. `None` if the move is illegal.
    pub fn after(&self, mv: Move) -> Option<Position> {
        self.is_legal(mv).then(|| self.after_legal(mv))
    }

    /// The pieces that give check to the king of `side`.
    pub(crate) fn checkers(&self, side: Side) -> SquareSet {
        self.board.attackers(!side, self.king(side), self.occupied())
    }

    /// Returns the position after a pass, for a search's null move pruning, or `None` in check.
    /// Nothing before the pass counts towards repetition or the fifty-move rule.
    pub fn after_null_move(&self) -> Option<Position> {
        let mut next = *self;
        next.pass_turn();
        next.halfmove_clock = 0;
        (!self.in_check()).then_some(next)
    }

    /// Plays a move from [`Position::legal_moves`], without checking it as [`Position::after`]
    /// does.
    ///
    /// # Panics
    ///
    /// Any other move may panic, or give a position that does so later.
    pub fn after_legal(&self, mv: Move) -> Position {
        let piece = self.piece_at(mv.from).expect("a legal move starts on a piece");
        let victim = self.victim(mv);
        let mut next = *self;

        if let Some((square, taken)) = victim {
            next.toggle(taken, square);
        }
        next.move_piece(piece, mv);
        if let Some(castle) = Castle::made_by(piece.kind, mv) {
            next.move_piece(Piece { kind: Kind::Rook, ..piece }, castle.rook_move());
        }
        next.set_castling(self.castling.after(mv));
        next.pass_turn();

        if piece.kind == Kind::Pawn || victim.is_some() {
            next.halfmove_clock = 0;
        }
        if piece.kind == Kind::Pawn && mv.from.rank().abs_diff(mv.to.rank()) == 2 {
            next.offer_en_passant(Square::at(mv.from.file(), piece.side.rank(2)));
        }
        next
    }

    /// Records that a pawn has just passed over `target`, if it can legally be taken there.
    pub(crate) fn offer_en_passant(&mut self, target: Square) {
        let mut candidates = self.en_passant_candidates(target).into_iter();
        if candidates.any(|from| self.en_passant_is_safe(from, target)) {
            self.en_passant = Some(target);
            self.key ^= zobrist::en_passant(target);
        }
    }

    fn toggle(&mut self, piece: Piece, square: Square) {
        self.board.toggle(piece, square);
        self.key ^= zobrist::piece(piece, square);
    }

    fn move_piece(&mut self, piece: Piece, mv: Move) {
        self.toggle(piece, mv.from);
        self.toggle(Piece { kind: mv.promotion.unwrap_or(piece.kind), ..piece }, mv.to);
    }

    fn set_castling(&mut self, rights: CastlingRights) {
        if rights != self.castling {
            self.key ^= zobrist::castling(self.castling) ^ zobrist::castling(rights);
            self.castling = rights;
        }
    }

    fn pass_turn(&mut self) {
        if let Some(target) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(target);
        }
        if self.side_to_move == Side::Black {
            self.fullmove_number = self.fullmove_number.saturating_add(1);
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, key {:016x})", self.key)
    }
}
