//! What the player can choose.

use assets::Theme;
use chess::Side;
use opponent::Level;

/// The menu's choices. The default is two players with no clock, who drag their pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How well the computer plays, if it does.
    pub opponent: Option<Level>,
    /// The side at the bottom of the screen. The computer takes the other.
    pub side: Side,
    /// Each side's time for the whole game.
    pub clock: TimeLimit,
    /// The colours.
    pub theme: Theme,
    /// Whether a front end should play the cues.
    pub has_sound: bool,
    /// How pieces are moved.
    pub input: Input,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            opponent: None,
            side: Side::White,
            clock: TimeLimit::None,
            theme: Theme::DEFAULT,
            has_sound: true,
            input: Input::Drag,
        }
    }
}

/// Each side's time for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeLimit {
    /// No clock.
    None = 0,
    /// Five minutes.
    Five = 5,
    /// Fifteen minutes.
    Fifteen = 15,
    /// Thirty minutes.
    Thirty = 30,
}

impl TimeLimit {
    /// In the menu's order.
    pub const ALL: [Self; 4] = [Self::None, Self::Five, Self::Fifteen, Self::Thirty];

    /// 0 for no clock.
    pub const fn minutes(self) -> u8 {
        self as u8
    }

    /// The limit that has this many [`TimeLimit::minutes`].
    pub fn of_minutes(minutes: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|limit| limit.minutes() == minutes)
    }
}

/// How pieces are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Press, drag and release.
    Drag,
    /// Tap one square, and then another.
    Tap,
}
