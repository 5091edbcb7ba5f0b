//! Orders a node's moves, since alpha-beta searches less of the tree the sooner the best comes.
//!
//! The order is the transposition table's move, captures that do not lose material, killer moves,
//! other quiet moves by the history heuristic, and last the losing captures.

use chess::{Kind, Move, Position};

use crate::exchange::{loses_material, piece_value};
use crate::score::MAX_PLIES;

/// Each class of move has its own band of priorities. Ordinary quiet moves lie around 0.
const HASH_MOVE: i16 = i16::MAX;
const GOOD_CAPTURE: i16 = 20_000;
const KILLER: i16 = 10_000;
const HISTORY_LIMIT: i32 = 8192;
const BAD_CAPTURE: i16 = -20_000;

#[derive(Clone, Copy)]
pub(crate) struct OrderedMove {
    pub mv: Move,
    /// Whether it neither captures nor promotes.
    pub is_quiet: bool,
    pub priority: i16,
}

impl OrderedMove {
    /// Returns whether this is a capture that loses material, or an underpromotion.
    pub fn is_dubious(self) -> bool {
        !self.is_quiet && self.priority < 0
    }

    /// Returns whether this is a quiet move that is neither a killer nor the hash move.
    pub fn is_ordinary(self) -> bool {
        self.is_quiet && self.priority < KILLER
    }
}

/// The killer and history tables, which record the quiet moves that caused beta cutoffs.
pub(crate) struct MoveOrdering {
    /// The last two quiet moves that caused a cutoff at each ply.
    killers: [[Option<Move>; 2]; MAX_PLIES],
    /// How often a move has caused a cutoff, indexed `[piece_index][destination]`.
    history: [[i16; 64]; 2 * Kind::ALL.len()],
}

impl MoveOrdering {
    pub const fn new() -> Self {
        Self { killers: [[None; 2]; MAX_PLIES], history: [[0; 64]; 2 * Kind::ALL.len()] }
    }

    /// Gives `mv` its priority. `piece` is the move's [`piece_index`].
    pub fn prioritize(
        &self,
        position: &Position,
        ply: usize,
        hash_move: Option<Move>,
        piece: usize,
        mv: Move,
    ) -> OrderedMove {
        let victim = position.victim(mv).map(|(_, piece)| piece_value(piece.kind));
        let is_quiet = victim.is_none() && mv.promotion.is_none();
        let priority = if hash_move == Some(mv) {
            HASH_MOVE
        } else if !is_quiet {
            let is_sound = mv.promotion.is_none_or(|kind| kind == Kind::Queen)
                && !loses_material(position, mv);
            let gain = victim.unwrap_or(0) + mv.promotion.map_or(0, piece_value);
            (if is_sound { GOOD_CAPTURE } else { BAD_CAPTURE }) + gain as i16 - piece as i16 / 2
        } else if let Some(age) = self.killers[ply].iter().position(|killer| *killer == Some(mv)) {
            KILLER + 1 - age as i16
        } else {
            self.history[piece][mv.to.index()]
        };
        OrderedMove { mv, is_quiet, priority }
    }

    /// Records a beta cutoff by the last move in `tried`. If that move is quiet, it is rewarded and
    /// the quiet moves before it are penalised.
    pub fn record_cutoff(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        tried: &[OrderedMove],
    ) {
        let Some((best, others)) = tried.split_last().filter(|(best, _)| best.is_quiet) else {
            return;
        };
        // An escape from check in the quiescence search says little about other positions.
        if depth <= 0 {
            return;
        }
        if self.killers[ply][0] != Some(best.mv) {
            self.killers[ply] = [Some(best.mv), self.killers[ply][0]];
        }
        let bonus = (150 * depth - 75).min(HISTORY_LIMIT / 6);
        let failed = others.iter().filter(|other| other.is_quiet).map(|other| (other.mv, -bonus));
        for (mv, change) in failed.chain([(best.mv, bonus)]) {
            let entry = &mut self.history[piece_index(position, mv)][mv.to.index()];
            // The change shrinks as the entry nears its limit, so the entry never overflows.
            *entry += (change - i32::from(*entry) * bonus / HISTORY_LIMIT) as i16;
        }
    }
}

pub(crate) fn piece_index(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.from).map_or(0, |piece| 2 * piece.kind.index() + piece.side.index())
}
