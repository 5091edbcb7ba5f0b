//! Lists the things on the screen that can be pressed, and where each is.

use embedded_graphics::primitives::Rectangle;

use crate::layout::{self, Button, Layout};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// One of [`layout::PICKER_KINDS`].
    Choice(u8),
    OutsidePicker,
    /// Opens the list of moves, or closes it.
    LastMove,
    /// A place in the list of moves, numbered as by `ListLayout::place`.
    ListedMove(u8),
    /// Scrolls the list toward the start of the game.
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
    Pieces,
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
    pub const ALL: [Self; 7] = [
        Self::Pieces,
        Self::Opponent,
        Self::Side,
        Self::Clock,
        Self::Theme,
        Self::Sound,
        Self::Input,
    ];
}

impl Exit {
    pub const ALL: [Self; 3] = [Self::TakeBack, Self::FreeBoard, Self::Done];
}

impl Control {
    pub fn area(self, layout: &Layout) -> Rectangle {
        match self {
            Self::Button(button) => layout.button(button),
            Self::Choice(index) => layout::picker_choice(index.into()),
            Self::OutsidePicker => layout.screen,
            Self::LastMove => layout.last_move,
            Self::ListedMove(index) => layout.list.place(index.into()),
            Self::Earlier => layout.list.earlier,
            Self::Later => layout.list.later,
            Self::Clear => layout.tools[0],
            Self::Reset => layout.tools[1],
            Self::StepBack(setting) => layout.menu.row(setting as usize).back,
            Self::StepForward(setting) => layout.menu.row(setting as usize).forward,
            Self::Exit(exit) => layout.menu.exits[exit as usize],
        }
    }

    /// Returns the area that responds to touch, which includes this control's share of the gap
    /// around it.
    pub fn reach(self, layout: &Layout) -> Rectangle {
        self.area(layout).offset(match self {
            Self::Button(_) => 2,
            Self::Choice(_) | Self::ListedMove(_) => 0,
            _ => 1,
        })
    }
}
