//! From a position to text.

use core::fmt::{self, Write};

use crate::castling::{Castle, Rights};
use crate::{Position, Side, Square};

/// Writes all six fields of the FEN. An en passant square appears only if the capture is legal.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            write_rank(self, rank, f)?;
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        f.write_str(if self.side_to_move == Side::White { "w " } else { "b " })?;
        write_castling(self.castling, f)?;
        match self.en_passant {
            Some(target) => write!(f, " {target}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", self.halfmove_clock, self.fullmove_number)
    }
}

fn write_rank(position: &Position, rank: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut gap = 0;
    for file in 0..8 {
        match position.piece_at(Square::at(file, rank)) {
            Some(piece) => {
                write_gap(gap, f)?;
                f.write_char(piece.letter())?;
                gap = 0;
            }
            None => gap += 1,
        }
    }
    write_gap(gap, f)
}

fn write_gap(squares: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if squares > 0 { f.write_char((b'0' + squares).into()) } else { Ok(()) }
}

fn write_castling(rights: Rights, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if rights == Rights::NONE {
        return f.write_char('-');
    }
    Castle::ALL
        .into_iter()
        .filter(|&castle| rights.allows(castle))
        .try_for_each(|castle| f.write_char(castle.fen_letter()))
}
