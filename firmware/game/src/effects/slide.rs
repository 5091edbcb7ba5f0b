//! Slides a piece from its square to its destination, and a castling rook with it.

use chess::{Kind, Move, Piece, Played, Square};
use embedded_graphics::prelude::Point;

use crate::layout::Orientation;

const LENGTH_MS: u32 = 180;
/// The fixed-point scale of progress: this much is the whole slide.
const WHOLE: u32 = 256;

/// How a piece got to its square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// The player has put it there, so it has no way to go.
    Placed,
    /// It was tapped, or somebody else moved it.
    Sliding,
}

/// A move that has been made, and is still being shown.
pub(crate) struct Slide {
    pub played: Played,
    arrival: Arrival,
    past_ms: u32,
}

/// A piece that is on its way.
#[derive(Clone, Copy)]
pub(crate) struct SlidingPiece {
    pub piece: Piece,
    pub destination: Square,
    pub center: Point,
}

impl Slide {
    pub fn new(played: Played, arrival: Arrival) -> Self {
        let has_way_to_go =
            arrival == Arrival::Sliding || played.mv.rook_move(played.piece.kind).is_some();
        Self { played, arrival, past_ms: if has_way_to_go { 0 } else { LENGTH_MS } }
    }

    pub fn advance(&mut self, ms: u32) {
        self.past_ms = self.past_ms.saturating_add(ms).min(LENGTH_MS);
    }

    pub fn has_landed(&self) -> bool {
        self.past_ms == LENGTH_MS
    }

    /// Returns the castling rook and then the piece that moved, each if it is on its way.
    pub fn pieces(&self, orientation: Orientation) -> [Option<SlidingPiece>; 2] {
        // Easing out: the piece leaves at once, and slows as it arrives.
        let time_left = WHOLE * (LENGTH_MS - self.past_ms) / LENGTH_MS;
        let way_left = (time_left * time_left / WHOLE) as i32;
        let along = |piece: Piece, mv: Move| {
            let [from, to] = [mv.from, mv.to].map(|square| orientation.center(square));
            let center = to + (from - to) * way_left / WHOLE as i32;
            SlidingPiece { piece, destination: mv.to, center }
        };
        let Played { piece, mv, .. } = self.played;
        let rook = Piece { kind: Kind::Rook, ..piece };
        [
            mv.rook_move(piece.kind).map(|mv| along(rook, mv)),
            (self.arrival == Arrival::Sliding).then(|| along(piece, mv)),
        ]
    }
}
