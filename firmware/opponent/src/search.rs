//! Iterative alpha-beta. The line being searched is a stack of its own, and not the call stack, so
//! the search can stop after any node and go on later.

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
/// The moves of every node in the line. A node for whose moves there is no room is a leaf.
const MOST_MOVES: usize = 1024;
/// No position can come again after fifty moves by each side.
const MOST_EARLIER: usize = 100;

/// The best move so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// In hundredths of a pawn, unless [`mate_in`](crate::mate_in) says otherwise.
    pub score: i32,
    /// The plies to which it was searched, which is 0 if it was not.
    pub depth: u8,
}

/// A search and all its memory, some 38 KiB. Each starts afresh, whatever came before.
pub struct Search {
    /// From the root to the node that is to be entered next. Empty once the search has ended.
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
    /// The score without searching, unless it is in check.
    standing: Score,
    /// The move to try first, and then the best that has raised `alpha`.
    favourite: Option<Move>,
    has_raised_alpha: bool,
    best: Score,
    /// Where its moves start in [`Search::moves`], and how many have been taken up.
    first: u16,
    tried: u16,
    /// Why the node below it is being searched.
    probe: Probe,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    /// To see if the position is good enough even without a move.
    Pass,
    /// To confirm at less depth that a late move is no better.
    Reduced,
    /// To confirm that a move is no better.
    Scout,
    /// To score a move.
    Full,
}

/// What a step leaves to do.
enum Next {
    /// A child has been put on the line.
    Enter,
    /// The last node on the line is worth this much.
    Return(Score),
}

impl Search {
    /// One that has not been started, and has nothing to do.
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

    /// Starts again one ply deeper, unless that could tell nothing new.
    fn deepen(&mut self, root: Position) {
        let Some(best) = self.best else { return };
        // Reductions can hide a shorter mate, so one counts as settled only with depth to spare.
        let is_settled = 2 * (MATE - best.score.abs()) < Score::from(self.depth);
        if self.depth < self.effort.depth.min(MOST_PLIES as u8) && !is_settled {
            self.depth += 1;
            self.descend(root, root.in_check(), [-INFINITE, INFINITE], self.depth.into());
        }
    }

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

    /// How far the last node is from the root.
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
    /// Whether its exact score is wanted, and not just on which side of `beta` that lies.
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}
