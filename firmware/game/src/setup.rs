//! Defines what a front end chooses before the first frame.

use chess::Position;

use crate::settings::Settings;

/// How a game starts.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// What the menu starts with.
    pub settings: Settings,
    /// The first position. NEW GAME always goes to the standard one.
    pub position: Position,
    /// Picks which games the computer plays.
    pub seed: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self { settings: Settings::default(), position: Position::start(), seed: 0 }
    }
}
