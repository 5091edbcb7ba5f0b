//! Parses the piece placement field of Forsyth-Edwards notation (FEN).

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::source::Source;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const LETTERS: &str = "pnbrqk";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChessPiece {
    /// The kind of piece: 0 to 5 for pawn, knight, bishop, rook, queen and king.
    pub kind: usize,
    pub is_black: bool,
}

/// The squares, indexed `[row][column]` from a8.
pub(crate) type ChessPosition = [[Option<ChessPiece>; 8]; 8];

pub fn start() -> ChessPosition {
    parse(START).expect("the starting position is well-formed")
}

/// Parses a FEN's first field. The other fields do not affect a picture, and are ignored.
pub fn parse(fen: &str) -> Result<ChessPosition, Diagnostic> {
    let source = Source::new("--fen", fen);
    let error = |part: &str, cause: String| {
        Diagnostic::error(Code::Syntax, &source.span_of(part), format!("bad FEN: {cause}"))
            .help(format!("the starting position is `{START}`"))
    };
    let field = source.text.split_whitespace().next().unwrap_or(&source.text);
    let ranks: Vec<&str> = field.split('/').collect();
    if ranks.len() != 8 {
        return Err(error(field, format!("it has {}, not 8", count(ranks.len(), "rank"))));
    }
    let mut position = ChessPosition::default();
    for (row, rank) in ranks.into_iter().enumerate() {
        let mut squares: Vec<Option<ChessPiece>> = Vec::new();
        for (at, letter) in rank.char_indices() {
            match (letter.to_digit(10), LETTERS.find(letter.to_ascii_lowercase())) {
                (Some(empty @ 1..=8), _) => squares.extend((0..empty).map(|_| None)),
                (_, Some(kind)) => {
                    squares.push(Some(ChessPiece { kind, is_black: letter.is_lowercase() }))
                }
                _ => {
                    let cause = format!("{letter:?} is neither a piece nor a count from 1 to 8");
                    return Err(error(&rank[at..at + letter.len_utf8()], cause));
                }
            }
        }
        position[row] = squares.try_into().map_err(|squares: Vec<Option<ChessPiece>>| {
            error(rank, format!("rank {} has {}, not 8", 8 - row, count(squares.len(), "square")))
        })?;
    }
    Ok(position)
}
