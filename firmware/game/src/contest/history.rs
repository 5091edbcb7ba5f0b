//! Records a game's latest moves in fixed memory, so that they can be taken back.

use chess::{Game, Kind, Move, Played, Position, San};
use heapless::Deque;

/// How many half-moves can be taken back.
pub(super) const MAX_UNDO_PLIES: usize = 128;

/// The current state, the oldest state kept, and the moves between them. Undoing replays from the
/// oldest state, which also restores what the draw rules remember.
pub(super) struct History {
    pub now: State,
    pub oldest: State,
    pub since: Deque<(Move, San), MAX_UNDO_PLIES>,
}

#[derive(Clone)]
pub(super) struct State {
    pub game: Game,
    pub last_move: Option<Move>,
    /// How many pieces have been captured, indexed `[side][kind]`.
    pub lost: [[u8; Kind::ALL.len()]; 2],
}

impl History {
    pub fn new(position: Position) -> Self {
        Self::after(State { game: Game::new(position), last_move: None, lost: Default::default() })
    }

    /// Creates a history that starts at `oldest`.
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
