//! Searches for the best move by alpha-beta with iterative deepening.
//!
//! The line being searched is kept on an explicit stack instead of the call stack, so the search
//! can pause after any node and resume later.

mod children;
mod entry;
mod selectivity;

use chess::{Move, Position};
use heapless::Vec;

use crate::evaluate::Evaluator;
use crate::level::SearchOptions;
use crate::ordering::{MoveOrdering, OrderedMove};
use crate::score::{INFINITE, MATE, MAX_PLIES, Score};
use crate::table::TranspositionTable;

/// The capacity for the moves of all nodes in the line. A node whose moves do not fit is treated as
/// a leaf.
const MAX_MOVES: usize = 1024;
/// How many earlier positions are kept to detect repetition. The fifty-move rule ends a game before
/// an older one could recur.
const MAX_EARLIER_KEYS: usize = 100;

const FULL_WINDOW: [Score; 2] = [-INFINITE, INFINITE];
/// Past this depth, an iteration first assumes that its score is within the margin of the last one.
const ASPIRATION_DEPTH: u8 = 4;
const ASPIRATION_MARGIN: Score = 40;
/// A larger score than this swings too much from one iteration to the next.
const STEADY_SCORE: Score = 1000;

/// The best move so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMove {
    /// The move.
    pub mv: Move,
    /// The score in centipawns, or a mate score that [`mate_in`](crate::mate_in) decodes.
    pub score: i32,
    /// The depth to which the move was searched, or 0 if it has not been searched yet.
    pub depth: u8,
}

/// A search and all its memory, about 38 KiB. No search's result depends on an earlier one.
pub struct Search {
    /// The nodes from the root to the one that is entered next. Empty once the search has ended.
    line: Vec<Node, MAX_PLIES>,
    moves: Vec<OrderedMove, MAX_MOVES>,
    /// The keys of the game's positions before the root.
    earlier: Vec<u64, MAX_EARLIER_KEYS>,
    table: TranspositionTable,
    ordering: MoveOrdering,
    evaluator: Evaluator,
    options: SearchOptions,
    depth: u8,
    nodes: u64,
    best: Option<BestMove>,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    alpha: Score,
    beta: Score,
    /// At 0 or less, only captures, promotions and escapes from check are searched.
    depth: i32,
    in_check: bool,
    /// The static evaluation, or the table's score if that is better informed. It is not computed
    /// for a node in check.
    static_eval: Score,
    /// Whether the static evaluation has risen since this side's last turn. If not, less of the
    /// node is searched.
    is_improving: bool,
    /// The move to try first. Once a move raises `alpha`, this is the best such move.
    best_move: Option<Move>,
    has_raised_alpha: bool,
    best: Score,
    /// The index of this node's first move in [`Search::moves`]. `tried` counts those taken so far.
    first: u16,
    tried: u16,
    /// How the current child is being searched.
    child_search: ChildSearch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ChildSearch {
    /// The child follows a pass, to see whether the position is good enough even without a move.
    NullMove,
    /// A shallower search with a null window confirms that a late move is no better.
    Reduced,
    /// A full-depth search with a null window confirms that a move is no better.
    NullWindow,
    /// A search with the full window finds a move's score.
    FullWindow,
}

/// What the search does after a step.
enum Next {
    /// Enter the child that has just been pushed on the line.
    Enter,
    /// Pop the last node on the line, which has this score.
    Return(Score),
}

impl Search {
    /// Creates an idle search. Call [`Search::start`] to give it a position.
    pub const fn new() -> Self {
        Self {
            line: Vec::new(),
            moves: Vec::new(),
            earlier: Vec::new(),
            table: TranspositionTable::new(),
            ordering: MoveOrdering::new(),
            evaluator: Evaluator::new(),
            options: SearchOptions { nodes: 0, depth: 0, noise: 0, seed: 0 },
            depth: 0,
            nodes: 0,
            best: None,
        }
    }

    /// Begins on a position. `earlier` holds the [keys](Position::key) of those before it in the
    /// game, oldest first.
    pub fn start(&mut self, position: &Position, earlier: &[u64], options: SearchOptions) {
        self.line.clear();
        self.moves.clear();
        self.earlier.clear();
        self.earlier
            .extend(earlier[earlier.len().saturating_sub(MAX_EARLIER_KEYS)..].iter().copied());
        self.table.clear();
        (self.ordering, self.options, self.depth, self.nodes) =
            (MoveOrdering::new(), options, 0, 0);
        self.best = position.legal_moves().first().map(|&mv| BestMove { mv, score: 0, depth: 0 });
        self.deepen(*position);
    }

    /// Searches up to this many more nodes, and says whether the search has ended.
    pub fn advance(&mut self, nodes: u32) -> bool {
        for _ in 0..nodes {
            if self.has_ended() {
                break;
            }
            self.visit();
        }
        self.has_ended()
    }

    /// The best move so far, unless the position has none.
    pub fn best(&self) -> Option<BestMove> {
        self.best
    }

    /// How many nodes it has searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn has_ended(&self) -> bool {
        self.line.is_empty() || self.nodes >= self.options.nodes
    }

    /// Enters one node, and hands scores back up the line until there is another to enter.
    fn visit(&mut self) {
        self.nodes += 1;
        let mut next = self.enter();
        while let Next::Return(score) = next {
            let ply = self.ply();
            self.moves.truncate(self.line[ply].first.into());
            if ply == 0 {
                let Node { position, in_check, beta, has_raised_alpha, .. } = self.line[0];
                self.line.clear();
                if has_raised_alpha && score < beta {
                    return self.deepen(position);
                }
                // The score is outside the aspiration window, so this depth is searched again.
                self.descend(position, in_check, FULL_WINDOW, self.depth.into());
                return;
            }
            self.line.truncate(ply);
            next = self.resume(-score);
        }
    }

    /// Starts the next iteration, one ply deeper, unless the depth limit is reached or a mate is
    /// certain.
    fn deepen(&mut self, root: Position) {
        let Some(best) = self.best else { return };
        // Reductions can hide a shorter mate, so one counts as settled only with depth to spare.
        let is_settled = 2 * (MATE - best.score.abs()) < Score::from(self.depth);
        if self.depth < self.options.depth.min(MAX_PLIES as u8) && !is_settled {
            self.depth += 1;
            let is_steady = self.depth > ASPIRATION_DEPTH && best.score.abs() < STEADY_SCORE;
            let around = [best.score - ASPIRATION_MARGIN, best.score + ASPIRATION_MARGIN];
            let window = if is_steady { around } else { FULL_WINDOW };
            self.descend(root, root.in_check(), window, self.depth.into());
        }
    }

    // Pushes a child node on the line.
    #[inline(always)] // So that the position is made in its place, and not copied there.
    fn descend(
        &mut self,
        position: Position,
        in_check: bool,
        [alpha, beta]: [Score; 2],
        depth: i32,
    ) -> Next {
        let pushed = self.line.push(Node {
            position,
            alpha,
            beta,
            depth,
            in_check,
            static_eval: -INFINITE,
            is_improving: false,
            best_move: None,
            has_raised_alpha: false,
            best: -INFINITE,
            first: self.moves.len() as u16,
            tried: 0,
            child_search: ChildSearch::FullWindow,
        });
        debug_assert!(pushed.is_ok(), "a node at the last ply is a leaf");
        Next::Enter
    }

    /// Returns the last node's distance from the root.
    fn ply(&self) -> usize {
        self.line.len() - 1
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Node {
    /// Returns whether this is a principal variation node, which needs an exact score. Other nodes
    /// have a null window, and only ask on which side of `beta` the score lies.
    fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }
}
