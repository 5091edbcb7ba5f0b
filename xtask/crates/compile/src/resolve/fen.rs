//! Parses the piece placement field of Forsyth-Edwards notation (FEN).

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::source::Span;

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const LETTERS: &str = "pnbrqk";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChessPiece {
    /// The kind of piece: 0 to 5 for pawn, knight, bishop, rook, queen and king.
    pub kind: usize,
    pub is_black: bool,
}

/// The squares of one rank, from the a-file.
pub type ChessRank = [Option<ChessPiece>; 8];
/// The squares, indexed `[row][column]` from a8.
pub type ChessPosition = [ChessRank; 8];

/// What is wrong with a FEN.
pub struct FenError<'a> {
    /// The part of the text that is at fault.
    pub part: &'a str,
    cause: String,
}

impl ChessPiece {
    /// Finds the piece that a letter stands for. White's letters are capitals.
    pub fn of_letter(letter: char) -> Option<Self> {
        let kind = LETTERS.find(letter.to_ascii_lowercase())?;
        Some(Self { kind, is_black: letter.is_lowercase() })
    }
}

impl FenError<'_> {
    pub fn at(&self, place: &Span) -> Diagnostic {
        Diagnostic::error(Code::Syntax, place, format!("bad FEN: {}", self.cause))
            .help(format!("the starting position is `{START}`"))
    }
}

/// Parses a FEN's first field. The other fields do not affect a picture, and are ignored.
pub fn parse(fen: &str) -> Result<ChessPosition, FenError<'_>> {
    let field = fen.split_whitespace().next().unwrap_or(fen);
    let ranks: Vec<&str> = field.split('/').collect();
    if ranks.len() != 8 {
        let cause = format!("it has {}, not 8", count(ranks.len(), "rank"));
        return Err(FenError { part: field, cause });
    }
    let mut position = ChessPosition::default();
    for (row, rank) in ranks.into_iter().enumerate() {
        position[row] = parse_rank(rank, &format!("rank {}", 8 - row))?;
    }
    Ok(position)
}

/// Parses one rank. An error calls it `name`.
pub fn parse_rank<'a>(rank: &'a str, name: &str) -> Result<ChessRank, FenError<'a>> {
    let mut squares: Vec<Option<ChessPiece>> = Vec::new();
    for (at, letter) in rank.char_indices() {
        match (letter.to_digit(10), ChessPiece::of_letter(letter)) {
            (Some(empty @ 1..=8), _) => squares.extend((0..empty).map(|_| None)),
            (_, Some(piece)) => squares.push(Some(piece)),
            _ => {
                let cause = format!("{letter:?} is neither a piece nor a count from 1 to 8");
                return Err(FenError { part: &rank[at..at + letter.len_utf8()], cause });
            }
        }
    }
    squares.try_into().map_err(|squares: Vec<Option<ChessPiece>>| {
        let cause = format!("{name} has {}, not 8", count(squares.len(), "square"));
        FenError { part: rank, cause }
    })
}
