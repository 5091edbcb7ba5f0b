//! A game that can be wound back, in fixed memory.

use chess::{Game, Kind, Move, Played, Position};
use heapless::Deque;

/// How many half-moves can be taken back.
const REMEMBERED: usize = 128;

/// Going back is replaying from the oldest state that is kept, which restores the draw rules' memory too.
pub(super) struct History {
    pub now: State,
    oldest: State,
    since: Deque<Move, REMEMBERED>,
}

#[derive(Clone)]
pub(super) struct State {
    pub game: Game,
    pub last_move: Option<Move>,
    /// By side, then by kind.
    pub lost: [[u8; Kind::ALL.len()]; 2],
}

impl History {
    pub fn new(position: Position) -> Self {
        let now = State { game: Game::new(position), last_move: None, lost: Default::default() };
        Self { oldest: now.clone(), now, since: Deque::new() }
    }

    pub fn len(&self) -> usize {
        self.since.len()
    }

    pub fn play(&mut self, mv: Move) -> Option<Played> {
        let played = self.now.play(mv)?;
        if self.since.is_full() {
            self.oldest.play(self.since.pop_front()?);
        }
        self.since.push_back(mv).ok().map(|()| played)
    }

    pub fn undo(&mut self, plies: usize) {
        self.since.truncate(self.len() - plies);
        self.now.clone_from(&self.oldest);
        for &mv in &self.since {
            self.now.play(mv);
        }
    }
}

impl State {
    fn play(&mut self, mv: Move) -> Option<Played> {
        let played = self.game.play(mv)?;
        self.last_move = Some(mv);
        if let Some((_, victim)) = played.victim {
            self.lost[victim.side.index()][victim.kind.index()] += 1;
        }
        Some(played)
    }
}
