//! Defines the flags of the touch screen, which a window and a script both show.

use game::{Input, Layout, Setup};
use serde::{Deserialize, Serialize};

#[derive(clap::Args)]
pub struct TouchOptions {
    /// Enlarge N times [default: 2 for the window, 1 for screenshots]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    pub scale: Option<u8>,
    /// The shape of the screen [default: wide for the window, tall for scripts]
    #[arg(long, ignore_case = true)]
    layout: Option<Shape>,
    /// How pieces are moved [default: either for the window, drag for scripts]
    #[arg(long, value_name = "WAY", ignore_case = true)]
    move_by: Option<MoveBy>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shape {
    /// A device's panel of 240 x 320, with the controls below the board
    Tall,
    /// 434 x 240, with the moves and the controls beside the board
    Wide,
}

/// An [`Input`], as a flag or a file spells it.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MoveBy {
    Drag,
    Tap,
    Either,
}

impl TouchOptions {
    pub fn are_given(&self) -> bool {
        self.scale.is_some() || self.layout.is_some() || self.move_by.is_some()
    }

    /// Changes in `setup` what these flags give.
    pub fn apply(&self, mut setup: Setup) -> Setup {
        setup.layout = match self.layout {
            Some(Shape::Tall) => &Layout::TALL,
            Some(Shape::Wide) => &Layout::WIDE,
            None => setup.layout,
        };
        setup.settings.input = self.move_by.map_or(setup.settings.input, Input::from);
        setup
    }
}

impl From<MoveBy> for Input {
    fn from(way: MoveBy) -> Self {
        match way {
            MoveBy::Drag => Self::Drag,
            MoveBy::Tap => Self::Tap,
            MoveBy::Either => Self::Either,
        }
    }
}

impl From<Input> for MoveBy {
    fn from(input: Input) -> Self {
        match input {
            Input::Drag => Self::Drag,
            Input::Tap => Self::Tap,
            Input::Either => Self::Either,
        }
    }
}
