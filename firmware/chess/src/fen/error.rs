//! Lists the reasons for refusing a FEN, with their messages.

use core::fmt;

use crate::piece::Side;
use crate::square::Square;

/// Why a text is not the FEN of a playable position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FenError {
    /// There is nothing but white space.
    Empty,
    /// Something follows the sixth field.
    TooManyFields,
    /// The board has this many ranks, not eight.
    RankCount(usize),
    /// The rank with this number, from 1 to 8, does not have eight squares.
    RankWidth(u8),
    /// This character on the board is neither a piece nor a digit from 1 to 8.
    BoardCharacter(char),
    /// The second field is not `w` or `b`.
    SideToMove,
    /// The third field is not `-` or distinct letters from `KQkq`.
    CastlingField,
    /// The fourth field is not `-` or a square.
    EnPassantField,
    /// The fifth field is not a `u16`.
    HalfmoveClock,
    /// The sixth field is not a `u16`.
    FullmoveNumber,
    /// This side has no king, or several.
    KingCount(Side),
    /// A pawn stands on this square of the first or last rank.
    PawnOnBackRank(Square),
    /// This side has more material than the promotion of its missing pawns explains.
    TooMuchMaterial(Side),
    /// This side is in check, but it is the other's turn.
    WaitingSideInCheck(Side),
    /// The king or the rook for the castling right with this letter is not at home.
    CastlingPiecesMoved(char),
    /// No pawn can just have passed over this en passant square.
    NoPawnPassed(Square),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("the FEN is empty"),
            Self::TooManyFields => f.write_str("a FEN has at most 6 fields"),
            Self::RankCount(count) => {
                write!(f, "the board needs 8 ranks separated by '/', but has {count}")
            }
            Self::RankWidth(rank) => write!(f, "rank {rank} does not have 8 squares"),
            Self::BoardCharacter(found) => {
                write!(f, "{found:?} is neither a piece (PNBRQK, pnbrqk) nor a digit from 1 to 8")
            }
            Self::SideToMove => f.write_str("the side to move must be 'w' or 'b'"),
            Self::CastlingField => {
                f.write_str("castling rights must be '-' or letters from KQkq, each at most once")
            }
            Self::EnPassantField => f.write_str("the en passant field must be '-' or a square"),
            Self::HalfmoveClock => {
                f.write_str("the half-move clock must be a whole number up to 65535")
            }
            Self::FullmoveNumber => {
                f.write_str("the move number must be a whole number up to 65535")
            }
            Self::KingCount(side) => write!(f, "{side:?} must have exactly one king"),
            Self::PawnOnBackRank(square) => {
                write!(f, "the pawn on {square} stands on the first or last rank")
            }
            Self::TooMuchMaterial(side) => {
                write!(f, "{side:?} has more than 8 pawns and promoted pieces in all")
            }
            Self::WaitingSideInCheck(side) => {
                write!(f, "{side:?} is in check, but it is {:?}'s move", !side)
            }
            Self::CastlingPiecesMoved(letter) => {
                write!(f, "castling right '{letter}' needs its king and rook on their home squares")
            }
            Self::NoPawnPassed(square) => {
                write!(f, "no pawn can just have passed over the en passant square {square}")
            }
        }
    }
}

impl core::error::Error for FenError {}
