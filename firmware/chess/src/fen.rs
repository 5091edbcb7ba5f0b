//! Reads and writes positions in Forsyth–Edwards Notation (FEN).

pub(crate) mod error;
mod validate;

use core::fmt::{self, Write};
use core::str::FromStr;

use self::error::FenError;
use crate::board::Board;
use crate::castling::{Castle, CastlingRights};
use crate::piece::{Kind, Piece, Side};
use crate::position::Position;
use crate::square::Square;

/// Reads a FEN. Trailing fields may be left out, and default to `w - - 0 1`.
///
/// An en passant square is dropped unless the capture is legal, and move number 0 is read as 1.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        let mut fields = text.split_whitespace();
        let board = read_board(fields.next().ok_or(FenError::Empty)?)?;
        let side_to_move = read_side(fields.next().unwrap_or("w"))?;
        let castling = read_castling(fields.next().unwrap_or("-"))?;
        let en_passant = read_en_passant(fields.next().unwrap_or("-"))?;
        let clock = fields.next().map_or(Ok(0), str::parse).or(Err(FenError::HalfmoveClock))?;
        let number = fields.next().map_or(Ok(1), str::parse).or(Err(FenError::FullmoveNumber))?;
        if fields.next().is_some() {
            return Err(FenError::TooManyFields);
        }

        let mut position = Position::new(board, side_to_move, castling);
        position.halfmove_clock = clock;
        position.fullmove_number = u16::max(number, 1);
        validate::position(&position)?;
        if let Some(target) = en_passant {
            validate::en_passant(&position, target)?;
            position.offer_en_passant(target);
        }
        Ok(position)
    }
}

fn read_board(field: &str) -> Result<Board, FenError> {
    let rank_count = field.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut board = Board::default();
    for (rank, text) in (0..8).rev().zip(field.split('/')) {
        read_rank(text, rank, &mut board)?;
    }
    Ok(board)
}

fn read_rank(text: &str, rank: u8, board: &mut Board) -> Result<(), FenError> {
    let wrong_width = FenError::RankWidth(rank + 1);
    let mut file = 0u8;
    for character in text.chars() {
        if let '1'..='8' = character {
            file = file.saturating_add(character as u8 - b'0');
        } else {
            let piece = read_piece(character).ok_or(FenError::BoardCharacter(character))?;
            board.toggle(piece, Square::new(file, rank).ok_or(wrong_width)?);
            file += 1;
        }
    }
    if file == 8 { Ok(()) } else { Err(wrong_width) }
}

fn read_piece(letter: char) -> Option<Piece> {
    let kind = Kind::from_letter(letter.to_ascii_uppercase().try_into().ok()?)?;
    let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
    Some(Piece { side, kind })
}

fn read_side(field: &str) -> Result<Side, FenError> {
    match field {
        "w" => Ok(Side::White),
        "b" => Ok(Side::Black),
        _ => Err(FenError::SideToMove),
    }
}

fn read_castling(field: &str) -> Result<CastlingRights, FenError> {
    if field == "-" {
        return Ok(CastlingRights::NONE);
    }
    field.chars().try_fold(CastlingRights::NONE, |rights, letter| {
        Castle::ALL
            .into_iter()
            .find(|&castle| castle.fen_letter() == letter && !rights.allows(castle))
            .map(|castle| rights.with(castle))
            .ok_or(FenError::CastlingField)
    })
}

fn read_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match field {
        "-" => Ok(None),
        name => name.parse().map(Some).or(Err(FenError::EnPassantField)),
    }
}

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

fn write_castling(rights: CastlingRights, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if rights == CastlingRights::NONE {
        return f.write_char('-');
    }
    Castle::ALL
        .into_iter()
        .filter(|&castle| rights.allows(castle))
        .try_for_each(|castle| f.write_char(castle.fen_letter()))
}
