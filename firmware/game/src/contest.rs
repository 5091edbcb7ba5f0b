//! Runs a game between two players, with clocks and a history of moves to take back.
//!
//! It knows nothing of screens, input or networks, so every front end shares it.

mod clock;
mod computer;
mod history;
#[cfg(feature = "online")]
mod online;
mod remote;
mod saved;
mod seats;
mod status;

use chess::{Game, Kind, Move, Outcome, Position, San, Side};
use opponent::Level;

use self::clock::Clock;
pub use self::clock::ClockReading;
use self::computer::Computer;
pub use self::computer::Opponent;
use self::history::History;
pub(crate) use self::history::Moment;
pub use self::remote::{Phase, Proposal, Request, RoomStatus, ServerState};
use crate::event::Event;
use crate::settings::Settings;
use crate::time_limit::TimeLimit;

/// A serialised [`Contest`]. Devices keep these in flash, so the layout in `saved.rs` is fixed.
pub type SavedGame = [u8; 384];

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person at this screen.
    Local,
    /// The computer.
    Computer(Level),
    /// A person who plays through the server.
    Remote,
}

/// A game with its players, its clocks and its history.
pub struct Contest {
    history: History,
    clock: Clock,
    computer: Option<Computer>,
    seed: u32,
    /// Whether each side has been told that its time is low.
    is_warned: [bool; 2],
    #[cfg(feature = "online")]
    remote: Option<remote::Remote>,
}

impl Contest {
    /// Starts a game from `position`. The `seed` picks which game the computer plays.
    pub fn new(position: Position, settings: &Settings, seed: u32) -> Self {
        Self {
            history: History::new(position),
            clock: Clock::new(settings.clock),
            computer: Computer::of(settings),
            seed,
            is_warned: [false; 2],
            #[cfg(feature = "online")]
            remote: None,
        }
    }

    /// Starts another game, with full clocks and the next seed. An online game restarts through
    /// [`Contest::propose`] instead.
    pub fn restart(&mut self, position: Position) -> Event {
        self.history = History::new(position);
        self.clock = Clock::new(self.clock.limit);
        self.seed = self.seed.wrapping_add(1);
        self.begin_turn();
        Event::NewGame
    }

    /// Sets the computer's side and level from `settings`, or removes the computer.
    pub(crate) fn seat_computer(&mut self, settings: &Settings) {
        self.computer = Computer::of(settings);
    }

    /// Resets both clocks to `limit`, unless that is their limit already.
    pub(crate) fn set_clock(&mut self, limit: TimeLimit) {
        if limit != self.clock.limit {
            self.clock = Clock::new(limit);
        }
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        &self.history.now.game
    }

    /// The move that led to the position.
    pub fn last_move(&self) -> Option<Move> {
        self.history.now.last_move
    }

    /// How many pieces `side` has lost, by kind.
    pub fn lost(&self, side: Side) -> [u8; Kind::ALL.len()] {
        self.history.now.lost[side.index()]
    }

    /// Returns the game as it stands.
    pub(crate) fn now(&self) -> Moment {
        self.history.now()
    }

    /// Returns the game as it stood after this many of [`Contest::plies`].
    pub(crate) fn after(&self, plies: usize) -> Moment {
        self.history.after_plies(plies)
    }

    /// Returns how many half-moves the history holds. Only these can be looked at or taken back.
    pub(crate) fn plies(&self) -> usize {
        self.history.len()
    }

    /// Returns how many of [`Contest::plies`] lead to one of this game's positions, or 0 if it is
    /// older than all of them.
    pub(crate) fn plies_up_to(&self, position: &Position) -> usize {
        let number = |position: &Position| {
            2 * usize::from(position.fullmove_number()) + position.side_to_move().index()
        };
        number(position).saturating_sub(number(self.before_plies()))
    }

    /// Returns one of [`Contest::plies`], counted from 0.
    pub(crate) fn san(&self, ply: usize) -> Option<San> {
        self.history.since.get(ply).map(|(_, san)| *san)
    }

    /// Returns the position before the first of [`Contest::plies`].
    pub(crate) fn before_plies(&self) -> &Position {
        self.history.oldest.game.position()
    }

    /// Returns how many numbered moves [`Contest::plies`] spans.
    pub(crate) fn move_count(&self) -> usize {
        (self.before_plies().side_to_move().index() + self.history.len()).div_ceil(2)
    }

    /// What the clock of `side` shows, if there is one.
    pub fn clock(&self, side: Side) -> Option<ClockReading> {
        let left_ms = match self.remote() {
            Some(remote) => remote.status.clock_ms?[side.index()],
            None => self.clock.left_ms(side)?,
        };
        Some(ClockReading::of(left_ms))
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        self.clock.is_running && self.clock.limit != TimeLimit::NONE && self.mover().is_some()
    }

    /// The side to move, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.game().outcome().is_none().then(|| self.game().position().side_to_move())
    }

    /// Whether starting another game would throw one away.
    pub fn is_in_progress(&self) -> bool {
        self.mover().is_some() && *self.game().position() != Position::start()
    }

    /// Lets time pass on the clock of the side to move.
    pub fn advance(&mut self, ms: u32) -> Option<Event> {
        let mover = self.mover()?;
        if let Some(computer) = &mut self.computer {
            computer.wait(ms);
        }
        self.clock.run(mover, ms).then(|| {
            self.history.now.game.time_out();
            Event::TimedOut
        })
    }

    /// Reports that the local player's time is low. It does so once, and not again until
    /// increments or a new game have put the clock well clear.
    pub(crate) fn warn_of_low_time(&mut self) -> Option<Event> {
        let mover = self.mover().filter(|_| self.is_players_turn())?;
        let reading = self.clock(mover)?;
        let is_warned = &mut self.is_warned[mover.index()];
        if reading.is_well_clear() {
            *is_warned = false;
        }
        if *is_warned || !reading.is_low() {
            return None;
        }
        *is_warned = true;
        Some(Event::LowTime)
    }

    /// On the computer's turn, lets it search one more slice, and move if it has finished.
    pub fn think(&mut self, opponent: &mut Opponent) -> Option<Event> {
        let mover = self.mover()?;
        let computer = self.computer.as_mut().filter(|computer| computer.side == mover)?;
        let mv = computer.think(
            opponent,
            &self.history.now.game,
            self.clock.left_ms(mover),
            self.seed,
        )?;
        self.make(mv)
    }

    /// Plays a local player's move. Returns `None`, and changes nothing, if the move is illegal or
    /// it is not their turn.
    pub fn play(&mut self, mv: Move) -> Option<Event> {
        if !self.is_players_turn() {
            return None;
        }
        let event = self.make(mv)?;
        if let Some(remote) = self.remote_mut() {
            remote.plies += 1;
            remote.request = Some(Request::Move(mv));
        }
        Some(event)
    }

    /// Resigns for [`Contest::player`]. Online, the game ends only when the server says so.
    pub fn resign(&mut self) -> Option<Event> {
        if let Some(remote) = self.remote_mut() {
            remote.request = Some(Request::Resign);
            return None;
        }
        let side = self.player();
        self.history.now.game.resign(side);
        Some(Event::Resigned)
    }

    /// Whether [`Contest::take_back`] would do anything.
    pub fn can_take_back(&self) -> bool {
        let is_final = matches!(
            self.game().outcome(),
            Some(Outcome::Resigned { .. } | Outcome::Timeout { .. })
        );
        !is_final && !self.is_online() && self.history.len() >= self.plies_to_take_back()
    }

    /// Undoes a person's last move, and the computer's answer to it. The clocks keep their
    /// readings, and stop if that was the first move.
    pub fn take_back(&mut self) -> Option<Event> {
        if !self.can_take_back() {
            return None;
        }
        let plies = self.plies_to_take_back();
        self.history.undo(plies);
        if self.last_move().is_none() {
            self.clock.is_running = false;
        }
        self.begin_turn();
        Some(Event::TookBack(plies))
    }

    fn plies_to_take_back(&self) -> usize {
        let has_answered =
            self.computer.is_some() && self.game().position().side_to_move() == self.player();
        if has_answered { 2 } else { 1 }
    }

    fn make(&mut self, mv: Move) -> Option<Event> {
        let played = self.history.play(mv)?;
        self.clock.press(played.piece.side);
        self.begin_turn();
        Some(Event::Moved { played, outcome: self.game().outcome() })
    }

    fn begin_turn(&mut self) {
        if let Some(computer) = &mut self.computer {
            computer.forget();
        }
    }
}

/// Without the feature `online` no contest is remote, so the compiler removes every branch that
/// asks about one.
#[cfg(not(feature = "online"))]
impl Contest {
    fn remote(&self) -> Option<&remote::Remote> {
        None
    }

    fn remote_mut(&mut self) -> Option<&mut remote::Remote> {
        None
    }
}
