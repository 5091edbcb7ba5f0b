//! A game that can be wound back, in fixed memory.

use chess::{Game, Kind, Move, Played, Position, San};
use heapless::Deque;

/// How many half-moves can be taken back.
pub(super) const REMEMBERED: usize = 128;

/// Going back is replaying from the oldest state that is kept, which restores the draw rules' memory too.
pub(super) struct History {
    pub now: State,
    pub oldest: State,
    pub since: Deque<(Move, San), REMEMBERED>,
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
        Self::after(State { game: Game::new(position), last_move: None, lost: Default::default() })
    }

    /// One that cannot go back past this state.
    pub fn after(oldest: State) -> Self {
        Self { now: oldest.clone(), oldest, since: Deque::new() }
    }

    pub fn len(&self) -> usize {
        self.since.len()
    }

    pub fn play(&mut self, mv: Move) -> Option<Played> {
        let played = self.now.play(mv)?;
        if self.since.is_full() {
            self.oldest.play(self.since.pop_front()?.0);
        }
        self.since.push_back((mv, played.san)).ok().map(|()| played)
    }

    pub fn undo(&mut self, plies: usize) {
        self.since.truncate(self.len() - plies);
        self.now.clone_from(&self.oldest);
        for &(mv, _) in &self.since {
            self.now.play(mv);
        }
    }
}

impl State {
    fn play(&mut self, mv: Move) -> Option<Played> {
        let played = self.game.play(mv)?;
        self.last_move = Some(mv);
        if let Some((_, victim)) = played.victim {
            let lost = &mut self.lost[victim.side.index()][victim.kind.index()];
            *lost = lost.saturating_add(1);
        }
        Some(played)
    }
}
