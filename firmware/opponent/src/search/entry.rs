//! Enters a node, and tries to score it without searching its moves: as a draw, from the
//! transposition table, or by pruning.

use chess::Kind;

use super::{ChildSearch, Next, Node, Search};
use crate::evaluate::evaluate;
use crate::score::{DRAW, INFINITE, MATE, MAX_PLIES, Score, is_mate};
use crate::table::{Bound, SearchResult};

/// Reverse futility pruning cuts off a node whose static evaluation exceeds `beta` by this much for
/// each ply left.
const REVERSE_FUTILITY_MARGIN: Score = 75;
const REVERSE_FUTILITY_DEPTH: i32 = 6;
/// The margin is this much smaller for a side whose position is improving.
const IMPROVING_CREDIT: Score = 50;
/// From this depth up, a node with no move to try first is searched one ply less deep.
const UNGUIDED_DEPTH: i32 = 4;

impl Search {
    pub(super) fn enter(&mut self) -> Next {
        let ply = self.ply();
        if ply > 0 && self.is_drawn() {
            return Next::Return(DRAW);
        }
        let earlier_eval = ply.checked_sub(2).map_or(-INFINITE, |ply| self.line[ply].static_eval);
        let node = &mut self.line[ply];
        // Mate distance pruning: no mate from here could be quicker than the one already found.
        if node.alpha >= MATE - ply as Score {
            return Next::Return(node.alpha);
        }
        // The check extension: a check costs no depth.
        if node.in_check && node.depth >= 0 {
            node.depth += 1;
        }
        let found = self.table.get(node.position.key(), ply);
        node.best_move = if ply == 0 {
            self.best.map(|best| best.mv)
        } else {
            found.and_then(|found| found.best)
        };
        if let Some(found) = found.filter(|found| found.depth >= node.depth && !node.is_pv()) {
            let wrong_way = if found.score >= node.beta { Bound::AtMost } else { Bound::AtLeast };
            if found.bound != wrong_way {
                return Next::Return(found.score);
            }
        }
        // Internal iterative reduction: a deep search with no move to try first costs too much.
        if node.best_move.is_none() && node.depth >= UNGUIDED_DEPTH {
            node.depth -= 1;
        }
        if ply + 1 == MAX_PLIES {
            return Next::Return(evaluate(&node.position, &self.options, &mut self.evaluator));
        }
        if !node.in_check {
            node.static_eval = evaluate(&node.position, &self.options, &mut self.evaluator);
            node.is_improving = node.static_eval > earlier_eval;
            if let Some(found) = found.filter(|_| ply > 0) {
                node.static_eval = refined(node.static_eval, found);
            }
            if let Some(next) = self.prune() {
                return next;
            }
        }
        self.list_moves()
    }

    /// Returns whether the last node is a draw. One repetition counts, since either side could
    /// repeat again.
    fn is_drawn(&self) -> bool {
        let (position, before) = (&self.line[self.ply()].position, &self.line[..self.ply()]);
        let keys =
            self.earlier.iter().copied().chain(before.iter().map(|node| node.position.key()));
        let mut since = keys.rev().take(position.halfmove_clock().into()).skip(1).step_by(2);
        since.any(|key| key == position.key())
            || (position.halfmove_clock() >= 100 && position.has_legal_move())
            || position.board().has_insufficient_material()
    }

    /// Tries to settle a node that is not in check: by stalemate, standing pat, reverse futility
    /// pruning or a null move. Returns `None` if its moves must be searched.
    fn prune(&mut self) -> Option<Next> {
        let ply = self.ply();
        let follows_a_pass = ply > 0 && self.line[ply - 1].child_search == ChildSearch::NullMove;
        let node = &mut self.line[ply];
        let Node { static_eval, beta, depth, is_improving, .. } = *node;
        let has_spare_moves = node.has_spare_moves();
        if !has_spare_moves && !node.position.has_legal_move() {
            return Some(Next::Return(DRAW));
        }
        if depth <= 0 {
            (node.best, node.alpha) = (static_eval, node.alpha.max(static_eval));
            return (static_eval >= beta).then_some(Next::Return(static_eval));
        }
        if node.is_pv() || is_mate(beta) || static_eval < beta || !has_spare_moves {
            return None;
        }
        let credit = if is_improving { IMPROVING_CREDIT } else { 0 };
        let margin = REVERSE_FUTILITY_MARGIN * depth - credit;
        if depth <= REVERSE_FUTILITY_DEPTH && static_eval - margin >= beta {
            return Some(Next::Return(static_eval));
        }
        let passed = node.position.after_null_move().filter(|_| depth >= 2 && !follows_a_pass)?;
        node.child_search = ChildSearch::NullMove;
        // The further ahead the side is, the less search it takes to confirm that.
        let reduction = 4 + depth / 4 + ((static_eval - beta) / 200).min(2);
        Some(self.descend(passed, false, [-beta, 1 - beta], (depth - reduction).max(0)))
    }
}

/// Returns the score of an earlier search in place of a static evaluation, if its bound shows that
/// the evaluation is wrong.
fn refined(static_eval: Score, found: SearchResult) -> Score {
    let wrong_way = if found.score > static_eval { Bound::AtMost } else { Bound::AtLeast };
    if found.bound == wrong_way || is_mate(found.score) { static_eval } else { found.score }
}

impl Node {
    /// Whether the side to move has more than pawns and one knight or bishop. With less, stalemate
    /// and zugzwang are too common to assume that it has a harmless move.
    pub(super) fn has_spare_moves(&self) -> bool {
        let (board, side) = (self.position.board(), self.position.side_to_move());
        let pieces = board.side(side) & !board.kind(Kind::Pawn) & !board.kind(Kind::King);
        let heavy = board.kind(Kind::Rook) | board.kind(Kind::Queen);
        !(pieces & heavy).is_empty() || pieces.into_iter().nth(1).is_some()
    }
}
