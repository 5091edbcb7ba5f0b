//! Reads the chess position that a preview is asked to draw.

use gridsprite_compile::resolve::fen::{self, ChessPosition};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::Source;

pub fn start() -> ChessPosition {
    parse(fen::START).expect("the starting position is well-formed")
}

/// Parses the value of `--fen`. An error points at the part of it that is at fault.
pub fn parse(text: &str) -> Result<ChessPosition, Diagnostic> {
    let source = Source::new("--fen", text);
    fen::parse(&source.text).map_err(|error| error.at(&source.span_of(error.part)))
}
