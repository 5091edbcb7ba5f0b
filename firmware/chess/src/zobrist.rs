//! Supplies the random numbers for Zobrist hashing. Each feature of a position, such as a piece on
//! a square, has a number, and the position's key is the XOR of them all.
//!
//! The numbers are computed when needed, since a table would take 6 KiB of a 32 KiB flash cache.

use crate::castling::CastlingRights;
use crate::piece::Piece;
use crate::square::Square;

// Every feature of a position has a number of its own, and pieces take the first ones.
const FIRST_CASTLING: usize = 2 * 6 * 64;
const FIRST_EN_PASSANT: usize = FIRST_CASTLING + 16;

pub(crate) const BLACK_TO_MOVE: u64 = splitmix64(FIRST_EN_PASSANT + 8);

pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    splitmix64((piece.side.index() * 6 + piece.kind.index()) * 64 + square.index())
}

pub(crate) fn castling(rights: CastlingRights) -> u64 {
    splitmix64(FIRST_CASTLING + rights.index())
}

pub(crate) fn en_passant(target: Square) -> u64 {
    splitmix64(FIRST_EN_PASSANT + usize::from(target.file()))
}

/// Output number `feature` of the SplitMix64 generator.
const fn splitmix64(feature: usize) -> u64 {
    let mut bits = (feature as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
