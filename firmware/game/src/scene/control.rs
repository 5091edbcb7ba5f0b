//! The things on the screen that can be pressed.

use embedded_graphics::primitives::Rectangle;

use crate::layout::{self, Button};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One of [`layout::PICKER_KINDS`].
    Choice(usize),
    OutsidePicker,
    Item(Item),
}

/// A button of the menu. The first six each step through the values of a setting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Item {
    Opponent,
    Side,
    Clock,
    Theme,
    Sound,
    Input,
    TakeBack,
    FreeBoard,
    Done,
}

impl Item {
    pub const ALL: [Self; 9] = [
        Self::Opponent,
        Self::Side,
        Self::Clock,
        Self::Theme,
        Self::Sound,
        Self::Input,
        Self::TakeBack,
        Self::FreeBoard,
        Self::Done,
    ];

    pub fn area(self) -> Rectangle {
        match self {
            Self::TakeBack => layout::menu_action(Button::Left),
            Self::FreeBoard => layout::menu_action(Button::Right),
            Self::Done => layout::MENU_DONE,
            setting => layout::menu_row(setting as usize)[1],
        }
    }
}
