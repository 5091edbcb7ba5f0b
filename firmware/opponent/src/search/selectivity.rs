//! Decides which of a node's moves are skipped, and which are searched less deeply.

use super::Node;
use crate::exchange::{loses_material, piece_value};
use crate::ordering::OrderedMove;
use crate::score::{Score, is_mate};

/// No move is skipped at a greater depth than this.
const PRUNING_DEPTH: i32 = 5;
/// Futility pruning assumes that a quiet move gains at most this much for each ply left.
const FUTILITY_MARGIN: Score = 90;
/// Delta pruning assumes that a capture gains at most this much beyond its victim's value.
const DELTA_MARGIN: Score = 180;
/// Up to these depths, a capture or a quiet move is skipped if it loses the exchange on its square.
const LOSING_CAPTURE_DEPTH: i32 = 2;
const LOSING_QUIET_DEPTH: i32 = 3;
/// This much history makes a quiet move's reduction one ply smaller.
const HISTORY_PER_PLY: i32 = 2048;

impl Node {
    /// Returns whether the quiescence search leaves a move out. It tries no losing capture, and no
    /// quiet escape from check once one escape is known.
    pub(super) fn is_left_out_of_quiescence(&self, ordered: OrderedMove) -> bool {
        let is_needless = if self.in_check { ordered.is_quiet } else { ordered.is_dubious() };
        self.depth <= 0 && is_needless && !is_mate(self.best)
    }

    /// Returns whether a move is skipped, unless it gives check. None is while the node's best score
    /// is a mate.
    pub(super) fn is_prunable(&self, ordered: OrderedMove) -> bool {
        if self.in_check || is_mate(self.best) {
            return false;
        }
        if self.depth <= 0 {
            return self.gains_too_little(ordered);
        }
        if self.is_pv() || self.depth > PRUNING_DEPTH || !self.has_spare_moves() {
            return false;
        }
        if !ordered.is_ordinary() {
            return ordered.is_dubious() && self.depth <= LOSING_CAPTURE_DEPTH;
        }
        let is_futile = self.static_eval + FUTILITY_MARGIN * self.depth <= self.alpha;
        is_futile
            || self.has_tried_enough()
            || (self.depth <= LOSING_QUIET_DEPTH && loses_material(&self.position, ordered.mv))
    }

    /// Returns the late move reduction: how many plies less deep a move is searched at first. It
    /// grows with the logarithms of the depth and of the move's place in the order.
    pub(super) fn reduction(&self, ordered: OrderedMove, gives_check: bool) -> i32 {
        let is_unpromising = ordered.is_ordinary() || ordered.is_dubious();
        if self.depth < 3 || self.tried <= 2 || self.in_check || !is_unpromising {
            return 0;
        }
        let mut plies = (twice_log2(self.depth) * twice_log2(self.tried.into()) + 12) / 18;
        plies += i32::from(!self.is_improving);
        plies -= i32::from(self.is_pv()) + i32::from(gives_check);
        plies -= if ordered.is_quiet { i32::from(ordered.priority) / HISTORY_PER_PLY } else { 1 };
        plies.clamp(0, self.depth - 2)
    }

    /// Delta pruning: returns whether even the victim and a promotion cannot raise `alpha`.
    fn gains_too_little(&self, ordered: OrderedMove) -> bool {
        let victim =
            self.position.victim(ordered.mv).map_or(0, |(_, piece)| piece_value(piece.kind));
        let gain = victim + ordered.mv.promotion.map_or(0, piece_value);
        self.static_eval + gain + DELTA_MARGIN <= self.alpha
    }

    /// Late move pruning: returns whether so many moves have failed that the rest will too.
    fn has_tried_enough(&self) -> bool {
        let usual = 4 + self.depth * self.depth;
        i32::from(self.tried) > if self.is_improving { usual * 3 / 2 } else { usual }
    }
}

/// Returns twice the binary logarithm, rounded down.
fn twice_log2(number: i32) -> i32 {
    (number * number).ilog2() as i32
}
