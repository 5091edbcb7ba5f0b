//! Serialises a contest to the bytes that a device keeps in flash, and restores it.
//!
//! | Bytes | Holds, little-endian |
//! | --- | --- |
//! | 0..96 | The oldest position that can be gone back to, as FEN and then spaces |
//! | 96..108 | The pieces that White and then Black had lost by then, from the pawn to the king |
//! | 108..110 | The move that led to it |
//! | 110 | 1 if White has resigned, 2 if Black has, 3 if a flag has fallen, and otherwise 0 |
//! | 111 | The clock's limit, in minutes |
//! | 112..120 | The milliseconds that White and Black have left |
//! | 120..124 | The computer's seed |
//! | 124..380 | The moves since that position, and then none |
//! | 380 | The clock's increment, in seconds |
//! | 381..384 | Zeros, since flash is written in words |
//!
//! A move is packed as `from + 64 * to + 4096 * promotion`, where `promotion` runs from 1 for a
//! knight to 4 for a queen. Squares count along the ranks from a1. 0 means no move.

use core::fmt::Write;

use chess::{Game, Kind, Move, Outcome, Side, Square};

use super::clock::Clock;
use super::history::{History, MAX_UNDO_PLIES, State};
use super::{Contest, SavedGame};
use crate::time_limit::TimeLimit;

const FEN_BYTES: usize = 96;
const LOST: usize = FEN_BYTES;
const LAST_MOVE: usize = 108;
const ENDING: usize = 110;
const LIMIT: usize = 111;
const LEFT_MS: usize = 112;
const SEED: usize = 120;
const MOVES: usize = 124;
const INCREMENT: usize = 380;

const WHITE_RESIGNED: u8 = 1;
const BLACK_RESIGNED: u8 = 2;
const FLAG_FELL: u8 = 3;

const _: () = assert!(INCREMENT == MOVES + 2 * MAX_UNDO_PLIES);

impl Contest {
    pub(crate) fn save(&self) -> SavedGame {
        let mut saved: SavedGame = [0; _];
        let mut put = |at: usize, bytes: &[u8]| saved[at..][..bytes.len()].copy_from_slice(bytes);
        let oldest = &self.history.oldest;
        let mut fen = heapless::String::<FEN_BYTES>::new();
        // It fits, since no FEN has more than 93 characters.
        let _ = write!(fen, "{}", oldest.game.position());
        put(0, &[b' '; FEN_BYTES]);
        put(0, fen.as_bytes());
        put(LOST, oldest.lost.as_flattened());
        put(LAST_MOVE, &oldest.last_move.map_or([0; 2], pack));
        let ending = match self.game().outcome() {
            Some(Outcome::Resigned { winner: Side::Black }) => WHITE_RESIGNED,
            Some(Outcome::Resigned { winner: Side::White }) => BLACK_RESIGNED,
            Some(Outcome::Timeout { .. }) => FLAG_FELL,
            _ => 0,
        };
        put(ENDING, &[ending]);
        put(LIMIT, &[self.clock.limit.minutes()]);
        put(INCREMENT, &[self.clock.limit.increment_seconds()]);
        put(LEFT_MS, self.clock.left_ms.map(u32::to_le_bytes).as_flattened());
        put(SEED, &self.seed.to_le_bytes());
        for (index, (mv, _)) in self.history.since.iter().enumerate() {
            put(MOVES + 2 * index, &pack(*mv));
        }
        saved
    }

    /// Replaces the game with a saved one, whose clocks wait for the next move. Returns `None`, and
    /// changes nothing, if the bytes are not a valid game.
    #[inline(never)] // It needs much stack, though only once.
    pub(crate) fn restore(&mut self, saved: &SavedGame) -> Option<()> {
        let word = |at: usize| u32::from_le_bytes(core::array::from_fn(|byte| saved[at + byte]));
        let position = str::from_utf8(&saved[..FEN_BYTES]).ok()?.parse().ok()?;
        let mut oldest = State {
            game: Game::new(position),
            last_move: unpack([saved[LAST_MOVE], saved[LAST_MOVE + 1]]),
            lost: Default::default(),
        };
        oldest.lost.as_flattened_mut().copy_from_slice(&saved[LOST..LAST_MOVE]);
        let mut history = History::after(oldest);
        for mv in saved[MOVES..INCREMENT].as_chunks().0.iter().copied().map_while(unpack) {
            history.play(mv)?;
        }
        match saved[ENDING] {
            WHITE_RESIGNED => history.now.game.resign(Side::White),
            BLACK_RESIGNED => history.now.game.resign(Side::Black),
            FLAG_FELL => history.now.game.time_out(),
            _ => {}
        }
        let limit = TimeLimit::new(saved[LIMIT], saved[INCREMENT])?;
        self.clock =
            Clock { limit, left_ms: [word(LEFT_MS), word(LEFT_MS + 4)], is_running: false };
        self.history = history;
        self.seed = word(SEED);
        Some(())
    }
}

fn pack(mv: Move) -> [u8; 2] {
    let packed = mv.from.index() | mv.to.index() << 6 | mv.promotion.map_or(0, Kind::index) << 12;
    (packed as u16).to_le_bytes()
}

fn unpack(bytes: [u8; 2]) -> Option<Move> {
    let packed = usize::from(u16::from_le_bytes(bytes));
    let from = Square::all().nth(packed % 64)?;
    let to = Square::all().nth(packed / 64 % 64)?;
    let promotion = Kind::PROMOTIONS.into_iter().find(|kind| kind.index() == packed >> 12);
    (packed != 0).then_some(Move { from, to, promotion })
}
