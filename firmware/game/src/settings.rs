//! Defines the settings that the player can change in the menu, and how a game starts.

use assets::Theme;
use chess::{Position, Side};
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

impl Settings {
    /// The menu's choices of opponent: a person, and then the computer from its weakest level.
    pub const OPPONENTS: [Option<Level>; 4] =
        [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard)];
}

/// Moves `value` forward through `choices` by `places`, or back if that is negative, wrapping at
/// either end.
pub fn step<T: Copy + PartialEq>(value: &mut T, choices: &[T], places: isize) {
    let at = choices.iter().position(|choice| choice == value).unwrap_or(0);
    *value = choices[(at as isize + places).rem_euclid(choices.len() as isize) as usize];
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
    /// Every limit, in the menu's order.
    pub const ALL: [Self; 4] = [Self::None, Self::Five, Self::Fifteen, Self::Thirty];

    /// Returns the minutes on each clock, or 0 for no clock.
    pub const fn minutes(self) -> u8 {
        self as u8
    }

    /// Returns the seconds on each clock, or `None` for no clock.
    pub fn seconds(self) -> Option<u32> {
        (self != Self::None).then(|| 60 * u32::from(self.minutes()))
    }

    /// Returns the name that the menu shows.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Five => "Blitz 5",
            Self::Fifteen => "Rapid 15",
            Self::Thirty => "Classical 30",
        }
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
