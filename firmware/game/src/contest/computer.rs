//! Plays the computer's turn: a pause, then a search that is spread over many frames.

use chess::{Game, Move, Side};
use opponent::{Level, SearchOptions};

use crate::settings::Settings;

/// The computer waits this long before it searches, since an instant answer is hard to follow.
const PAUSE_MS: u32 = 300;
/// In a timed game, the search gets at most one node for this many milliseconds left. A
/// microcontroller then spends about a thirtieth of its time on a move.
const MS_LEFT_PER_NODE: u32 = 2;

/// The memory for the computer's search. It is separate from the rest of the game so that a front
/// end can choose where it lives. Without the feature `opponent` it is empty.
pub struct Opponent {
    #[cfg(feature = "opponent")]
    search: opponent::Search,
    #[cfg_attr(not(feature = "opponent"), expect(dead_code))]
    slice: u32,
}

impl Opponent {
    /// Whether this build includes the computer opponent.
    pub const IS_BUILT: bool = cfg!(feature = "opponent");
    /// The number of nodes that a microcontroller searches in about one frame.
    pub const DEVICE_SLICE: u32 = 128;

    /// Creates an opponent that searches `slice` nodes a frame. The slice changes how soon it
    /// moves, but never which move it picks.
    #[inline(always)] // A copy of it would not fit a microcontroller's stack.
    pub const fn new(slice: u32) -> Self {
        Self {
            #[cfg(feature = "opponent")]
            search: opponent::Search::new(),
            slice,
        }
    }
}

#[cfg(feature = "opponent")]
impl Opponent {
    /// How many nodes its latest search has taken so far.
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn start(&mut self, game: &Game, options: SearchOptions) {
        self.search.start(game.position(), game.earlier_keys(), options);
    }

    fn advance(&mut self) -> Option<Move> {
        let is_finished = self.search.advance(self.slice);
        if !is_finished {
            return None;
        }
        self.search.best().map(|choice| choice.mv)
    }
}

#[cfg(not(feature = "opponent"))]
impl Opponent {
    /// Always 0 in this build.
    pub fn nodes(&self) -> u64 {
        0
    }

    fn start(&mut self, _: &Game, _: SearchOptions) {}

    fn advance(&mut self) -> Option<Move> {
        None
    }
}

pub(super) struct Computer {
    pub side: Side,
    pub level: Level,
    waited_ms: u32,
    is_searching: bool,
}

impl Computer {
    pub fn of(settings: &Settings) -> Option<Self> {
        let level = settings.opponent.filter(|_| Opponent::IS_BUILT)?;
        Some(Self { side: !settings.side, level, waited_ms: 0, is_searching: false })
    }

    /// Abandons the pause or the search, because the position has changed.
    pub fn forget(&mut self) {
        (self.waited_ms, self.is_searching) = (0, false);
    }

    pub fn wait(&mut self, ms: u32) {
        self.waited_ms = self.waited_ms.saturating_add(ms);
    }

    pub fn think(
        &mut self,
        opponent: &mut Opponent,
        game: &Game,
        left_ms: Option<u32>,
        seed: u32,
    ) -> Option<Move> {
        if self.waited_ms < PAUSE_MS {
            return None;
        }
        if !self.is_searching {
            self.is_searching = true;
            let options = self.level.search_options(game.position(), seed);
            let affordable = left_ms.map_or(u64::MAX, |ms| (ms / MS_LEFT_PER_NODE).into());
            opponent.start(game, SearchOptions { nodes: options.nodes.min(affordable), ..options });
        }
        opponent.advance()
    }
}
