//! Searches for the best move by alpha-beta with iterative deepening.
//!
//! The line being searched is kept on an explicit stack instead of the call stack, so the search
//! can pause after any node and resume later.

mod children;
mod entry;

use chess::{Move, Position};
use heapless::Vec;

use crate::evaluate::Evaluator;
use crate::level::Effort;
use crate::ordering::{Ordering, Ranked};
use crate::score::{INFINITE, MATE, Score};
use crate::table::Table;

pub(crate) const MOST_PLIES: usize = 48;
/// The capacity for the moves of all nodes in the line. A node whose moves do not fit is treated as
/// a leaf.
const MOST_MOVES: usize = 1024;
/// How many earlier positions are kept to detect repetition. The fifty-move rule ends a game before
/// an older one could recur.
const MOST_EARLIER: usize = 100;

/// The best move so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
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
    line: Vec<Node, MOST_PLIES>,
    moves: Vec<Ranked, MOST_MOVES>,
    /// The keys of the game's positions before the root.
    earlier: Vec<u64, MOST_EARLIER>,
    table: Table,
    ordering: Ordering,
    evaluator: Evaluator,
    effort: Effort,
    depth: u8,
    nodes: u64,
    best: Option<Choice>,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    alpha: Score,
    beta: Score,
    /// At 0 or less, only captures, promotions and escapes from check are searched.
    depth: i32,
    in_check: bool,
    /// The static evaluation. It is not computed for a node in check.
    standing: Score,
    /// The move to try first. Once a move raises `alpha`, this is the best such move.
    favourite: Option<Move>,
    has_raised_alpha: bool,
    best: Score,
    /// The index of this node's first move in [`Search::moves`]. `tried` counts those taken so far.
    first: u16,
    tried: u16,
    /// How the current child is being searched.
    probe: Probe,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    /// After a pass, to see whether the position is good enough even without a move.
    Pass,
    /// At reduced depth and with a null window, to confirm that a late move is no better.
    Reduced,
    /// At full depth and with a null window, to confirm that a move is no better.
    Scout,
    /// With the full window, to find a move's score.
    Full,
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
            table: Table::new(),
            ordering: Ordering::new(),
            evaluator: Evaluator::new(),
            effort: Effort { nodes: 0, depth: 0, blur: 0, seed: 0 },
            depth: 0,
            nodes: 0,
            best: None,
        }
    }

    /// Begins on a position. `earlier` holds the [keys](Position::key) of those before it in the
    /// game, oldest first.
    pub fn start(&mut self, position: &Position, earlier: &[u64], effort: Effort) {
        self.line.clear();
        self.moves.clear();
        self.earlier.clear();
        self.earlier.extend(earlier[earlier.len().saturating_sub(MOST_EARLIER)..].iter().copied());
        self.table.clear();
        (self.ordering, self.effort, self.depth, self.nodes) = (Ordering::new(), effort, 0, 0);
        self.best = position.legal_moves().first().map(|&mv| Choice { mv, score: 0, depth: 0 });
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
    pub fn best(&self) -> Option<Choice> {
        self.best
    }

    /// How many nodes it has searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn has_ended(&self) -> bool {
        self.line.is_empty() || self.nodes >= self.effort.nodes
    }

    /// Enters one node, and hands scores back up the line until there is another to enter.
    fn visit(&mut self) {
        self.nodes += 1;
        let mut next = self.enter();
        while let Next::Return(score) = next {
            let ply = self.ply();
            self.moves.truncate(self.line[ply].first.into());
            if ply == 0 {
                let root = self.line[0].position;
                self.line.clear();
                return self.deepen(root);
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
        if self.depth < self.effort.depth.min(MOST_PLIES as u8) && !is_settled {
            self.depth += 1;
            self.descend(root, root.in_check(), [-INFINITE, INFINITE], self.depth.into());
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
            standing: -INFINITE,
            favourite: None,
            has_raised_alpha: false,
            best: -INFINITE,
            first: self.moves.len() as u16,
            tried: 0,
            probe: Probe::Full,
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
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}
