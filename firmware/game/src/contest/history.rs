//! Records a game's latest moves in fixed memory, so that they can be looked at or taken back.

use chess::{Game, Kind, Move, Piece, Played, Position, San, Side, Square};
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
    pub lost: Losses,
}

/// How many pieces have been captured, indexed `[side][kind]`.
type Losses = [[u8; Kind::ALL.len()]; 2];

/// What a screen shows of one point in a game.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// How many of the history's half-moves lead to it.
    pub plies: usize,
    pub position: Position,
    pub last_move: Option<Move>,
    pub lost: Losses,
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

    pub fn now(&self) -> Moment {
        self.now.moment(self.len())
    }

    /// Replays this many half-moves from the oldest state.
    pub fn after_plies(&self, plies: usize) -> Moment {
        let mut moment = self.oldest.moment(0);
        for &(mv, _) in self.since.iter().take(plies) {
            count_loss(&mut moment.lost, moment.position.victim(mv));
            moment.position = moment.position.after_legal(mv);
            moment.last_move = Some(mv);
            moment.plies += 1;
        }
        moment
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
        count_loss(&mut self.lost, played.victim);
        Some(played)
    }

    fn moment(&self, plies: usize) -> Moment {
        let Self { game, last_move, lost } = self;
        Moment { plies, position: *game.position(), last_move: *last_move, lost: *lost }
    }
}

impl Moment {
    /// Returns the lead of `side` in material, in pawns, or 0 if it is not ahead.
    pub fn lead(&self, side: Side) -> u32 {
        let board = self.position.board();
        let worth = |side: Side| -> u32 {
            let each = Kind::ALL.into_iter().zip([1, 3, 3, 5, 9]);
            each.map(|(kind, pawns)| pawns * board.pieces(side, kind).len() as u32).sum()
        };
        worth(side).saturating_sub(worth(!side))
    }
}

fn count_loss(lost: &mut Losses, victim: Option<(Square, Piece)>) {
    if let Some((_, piece)) = victim {
        let count = &mut lost[piece.side.index()][piece.kind.index()];
        *count = count.saturating_add(1);
    }
}
