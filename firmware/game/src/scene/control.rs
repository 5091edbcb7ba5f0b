//! Lists the things on the screen that can be pressed, and where each is.

use embedded_graphics::primitives::Rectangle;

use crate::layout::{self, Button};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One of [`layout::PICKER_KINDS`].
    Choice(usize),
    OutsidePicker,
    /// Opens the list of moves, or closes it.
    LastMove,
    Earlier,
    Later,
    Clear,
    Reset,
    StepBack(Setting),
    StepForward(Setting),
    Exit(Exit),
}

/// A row of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Opponent,
    Side,
    Clock,
    Theme,
    Sound,
    Input,
}

/// A way out of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    TakeBack,
    FreeBoard,
    Done,
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Opponent, Self::Side, Self::Clock, Self::Theme, Self::Sound, Self::Input];
}

impl Exit {
    pub const ALL: [Self; 3] = [Self::TakeBack, Self::FreeBoard, Self::Done];
}

impl Control {
    pub fn area(self) -> Rectangle {
        match self {
            Self::Button(button) => button.area(),
            Self::Choice(index) => layout::picker_choice(index),
            Self::OutsidePicker => layout::SCREEN,
            Self::LastMove => layout::LAST_MOVE,
            Self::Earlier => layout::EARLIER,
            Self::Later => layout::LATER,
            Self::Clear => layout::CLEAR,
            Self::Reset => layout::RESET,
            Self::StepBack(setting) => layout::menu_row(setting as usize).back,
            Self::StepForward(setting) => layout::menu_row(setting as usize).forward,
            Self::Exit(Exit::TakeBack) => layout::menu_action(Button::Left),
            Self::Exit(Exit::FreeBoard) => layout::menu_action(Button::Right),
            Self::Exit(Exit::Done) => layout::MENU_DONE,
        }
    }

    /// Returns the area that responds to touch, which includes this control's share of the gap
    /// around it.
    pub fn reach(self) -> Rectangle {
        self.area().offset(match self {
            Self::Button(_) => 2,
            Self::Choice(_) => 0,
            _ => 1,
        })
    }
}
