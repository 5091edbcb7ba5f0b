//! The rules of chess, with no heap and no knowledge of drawing.
//!
//! A [`Position`] knows its legal moves and its notation. A [`Game`] adds the history that the
//! draw rules need, and decides when play ends.
//!
//! ```
//! use chess::{Game, Outcome, Position, Side};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["f2f3", "e7e5", "g2g4"] {
//!     game.play(text.parse()?).ok_or("illegal move")?;
//! }
//! let played = game.play("d8h4".parse()?).ok_or("illegal move")?;
//!
//! assert_eq!(played.san.as_str(), "Qh4#");
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Side::Black }));
//! assert_eq!(
//!     game.position().to_string(),
//!     "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

pub mod attacks;
mod board;
mod castling;
mod chess_move;
mod fen;
mod game;
mod movegen;
mod piece;
mod position;
mod san;
mod sliding;
mod square;
mod square_set;
mod zobrist;

pub use board::Board;
pub use chess_move::{Move, MoveList, ParseMoveError};
pub use fen::error::FenError;
pub use game::{Game, Outcome, Played};
pub use piece::{Kind, Piece, Side};
pub use position::Position;
pub use san::San;
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
