//! Searches a node's moves in turn, by principal variation search: the first move gets the full
//! window, and each later one a null window unless it proves better.

use chess::{Kind, Move, Position};

use super::{BestMove, ChildSearch, Next, Node, Search};
use crate::checks::CheckingSquares;
use crate::evaluate::evaluate;
use crate::ordering::{OrderedMove, piece_index};
use crate::score::{DRAW, MATE, Score, is_mate};
use crate::table::{Bound, SearchResult};

/// A bonus at the root for queening at once when winning. Without it the search would put promotion
/// off: a lead fades with each move since a pawn's, so the line that promotes last scores best.
const PROMOTION_BONUS: Score = 150;

impl Search {
    pub(super) fn list_moves(&mut self) -> Next {
        let ply = self.ply();
        let node = &self.line[ply];
        let is_exhaustive = node.depth > 0 || node.in_check;
        let moves =
            if is_exhaustive { node.position.legal_moves() } else { node.position.forcing_moves() };
        if is_exhaustive && moves.is_empty() {
            return Next::Return(if node.in_check { ply as Score - MATE } else { DRAW });
        }
        if self.moves.len() + moves.len() > self.moves.capacity() {
            return Next::Return(evaluate(&node.position, &self.options, &mut self.evaluator));
        }
        for of_one_piece in moves.chunk_by(|one, next| one.from == next.from) {
            let piece = piece_index(&node.position, of_one_piece[0]);
            let prioritize = |&mv: &Move| {
                self.ordering.prioritize(&node.position, ply, node.best_move, piece, mv)
            };
            self.moves.extend(of_one_piece.iter().map(prioritize));
        }
        self.try_next()
    }

    /// Continues the last node now that its child has a score. `score` is from this node's side.
    pub(super) fn resume(&mut self, score: Score) -> Next {
        let ply = self.ply();
        let bonus = if is_mate(score) { 0 } else { self.bonus() };
        let score = score + bonus;
        let node = &mut self.line[ply];
        let tried = &self.moves[node.first.into()..][..node.tried.into()];
        let Some(&OrderedMove { mv, .. }) = tried.last() else {
            // No move has been tried, so the child was the null move. A pass is not legal, so it
            // cannot prove a mate.
            let capped = if is_mate(score) { node.beta } else { score };
            return if score >= node.beta { Next::Return(capped) } else { self.list_moves() };
        };
        let again = match node.child_search {
            ChildSearch::Reduced if score > node.alpha => Some(ChildSearch::NullWindow),
            ChildSearch::NullWindow if score > node.alpha && score < node.beta => {
                Some(ChildSearch::FullWindow)
            }
            _ => None,
        };
        if let Some(child_search) = again {
            let child = node.position.after_legal(mv);
            return self.search_child(child, child.in_check(), child_search, 0);
        }
        node.best = node.best.max(score);
        if score > node.alpha {
            (node.alpha, node.best_move, node.has_raised_alpha) = (score, Some(mv), true);
            if ply == 0 {
                self.best = Some(BestMove { mv, score: score - bonus, depth: self.depth });
            }
        }
        if score < node.beta {
            return self.try_next();
        }
        self.ordering.record_cutoff(&node.position, ply, node.depth, tried);
        self.finish()
    }

    fn try_next(&mut self) -> Next {
        let ply = self.ply();
        let node = &mut self.line[ply];
        let mut checking_squares = None;
        while let Some(ordered) = take_best(&mut self.moves[usize::from(node.first + node.tried)..])
        {
            node.tried += 1;
            if node.is_left_out_of_quiescence(ordered) {
                continue;
            }
            // A check is never pruned, but most moves can be seen not to be one without making them.
            let is_prunable = node.is_prunable(ordered);
            if is_prunable {
                let squares =
                    checking_squares.get_or_insert_with(|| CheckingSquares::of(&node.position));
                if !squares.may_give_check(&node.position, ordered.mv) {
                    continue;
                }
            }
            let child = node.position.after_legal(ordered.mv);
            let gives_check = child.in_check();
            if is_prunable && !gives_check {
                continue;
            }
            let (child_search, reduction) = match node.reduction(ordered, gives_check) {
                _ if node.tried == 1 || node.depth <= 0 => (ChildSearch::FullWindow, 0),
                0 => (ChildSearch::NullWindow, 0),
                reduction => (ChildSearch::Reduced, reduction),
            };
            return self.search_child(child, gives_check, child_search, reduction);
        }
        self.finish()
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        child: Position,
        in_check: bool,
        child_search: ChildSearch,
        reduction: i32,
    ) -> Next {
        let ply = self.ply();
        let bonus = self.bonus();
        let node = &mut self.line[ply];
        node.child_search = child_search;
        let alpha = if is_mate(node.alpha) { node.alpha } else { node.alpha - bonus };
        let beta = if child_search == ChildSearch::FullWindow { node.beta } else { alpha + 1 };
        let depth = node.depth - 1 - reduction;
        self.descend(child, in_check, [-beta, -alpha], depth)
    }

    /// Returns the [`PROMOTION_BONUS`] if the move being tried earns it, and otherwise 0.
    fn bonus(&self) -> Score {
        let [root] = &self.line[..] else { return 0 };
        let is_queening = |mv: Move| mv.promotion == Some(Kind::Queen);
        let trying = self.moves[..root.tried.into()].last();
        let is_winning = root.static_eval > PROMOTION_BONUS;
        if is_winning && trying.is_some_and(|ordered| is_queening(ordered.mv)) {
            PROMOTION_BONUS
        } else {
            0
        }
    }

    fn finish(&mut self) -> Next {
        let ply = self.ply();
        let Node { ref position, best: score, beta, depth, best_move, has_raised_alpha, .. } =
            self.line[ply];
        let bound = match has_raised_alpha {
            _ if score >= beta => Bound::AtLeast,
            true => Bound::Exact,
            false => Bound::AtMost,
        };
        // The table is too small to hold quiescence nodes too.
        if depth > 0 {
            self.table.put(
                position.key(),
                ply,
                SearchResult { best: best_move, score, bound, depth },
            );
        }
        Next::Return(score)
    }
}

/// Brings the best of the moves to the front. Most nodes end after a move or two, so sorting them
/// all would be wasted.
fn take_best(moves: &mut [OrderedMove]) -> Option<OrderedMove> {
    // The low bits break a tie in favour of the earlier move, and say which move it was.
    let keys = moves.iter().zip(0..).map(|(ordered, at)| (i32::from(ordered.priority) << 16) - at);
    let best = usize::from(keys.max()?.wrapping_neg() as u16);
    moves.swap(0, best);
    Some(moves[0])
}
