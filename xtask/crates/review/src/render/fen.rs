//! The placement field of Forsyth-Edwards notation.

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::source::Source;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const LETTERS: &str = "pnbrqk";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// From pawn, 0, to king, 5.
    pub kind: usize,
    pub is_black: bool,
}

/// Ranks from the eighth down, each from the a-file.
pub type Placement = [[Option<Piece>; 8]; 8];

pub fn start() -> Placement {
    parse(START).expect("the starting position is well-formed")
}

/// Reads the first field. The others say nothing that a picture shows.
pub fn parse(fen: &str) -> Result<Placement, Diagnostic> {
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
    let mut placement = Placement::default();
    for (row, rank) in ranks.into_iter().enumerate() {
        let mut squares: Vec<Option<Piece>> = Vec::new();
        for (at, letter) in rank.char_indices() {
            match (letter.to_digit(10), LETTERS.find(letter.to_ascii_lowercase())) {
                (Some(empty @ 1..=8), _) => squares.extend((0..empty).map(|_| None)),
                (_, Some(kind)) => {
                    squares.push(Some(Piece { kind, is_black: letter.is_lowercase() }))
                }
                _ => {
                    let cause = format!("{letter:?} is neither a piece nor a count from 1 to 8");
                    return Err(error(&rank[at..at + letter.len_utf8()], cause));
                }
            }
        }
        placement[row] = squares.try_into().map_err(|squares: Vec<Option<Piece>>| {
            error(rank, format!("rank {} has {}, not 8", 8 - row, count(squares.len(), "square")))
        })?;
    }
    Ok(placement)
}
