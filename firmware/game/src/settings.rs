//! Defines the settings that the player can change in the menu, and how a game starts.

use assets::Theme;
use assets::board::PieceSet;
use chess::{Position, Side};
use opponent::Level;

use crate::layout::Layout;
use crate::time_limit::TimeLimit;

/// The menu's choices. The default is two players with no clock, who drag their pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How well the computer plays, if it does.
    pub opponent: Option<Level>,
    /// The side at the bottom of the screen. The computer takes the other.
    pub side: Side,
    /// The time control.
    pub clock: TimeLimit,
    /// The colours.
    pub theme: Theme,
    /// The art of the pieces.
    pub pieces: PieceSet,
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
            clock: TimeLimit::NONE,
            theme: Theme::DEFAULT,
            pieces: PieceSet::DEFAULT,
            has_sound: true,
            input: Input::Drag,
        }
    }
}

/// How pieces are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Press, drag and release.
    Drag,
    /// Tap one square, and then another.
    Tap,
    /// Whichever the player does: a piece that is released on its own square waits for a tap.
    Either,
}

impl Input {
    /// Every way, in the menu's order.
    pub const ALL: [Self; 3] = [Self::Drag, Self::Tap, Self::Either];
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
    /// The shape of the screen.
    pub layout: &'static Layout,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            position: Position::start(),
            seed: 0,
            layout: &Layout::TALL,
        }
    }
}
