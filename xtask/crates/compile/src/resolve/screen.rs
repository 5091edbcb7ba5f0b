//! Defines the mock-ups of screens, as lists of items whose names have all been looked up.

use std::borrow::Cow;

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::Rgb;
use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorRef;
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::geometry::Orient;

use super::fen::{ChessPiece, ChessPosition, ChessRank};
use crate::config::screen::Align;

/// In a text, this stands for the theme's name.
pub const THEME_PLACEHOLDER: &str = "{theme}";

#[derive(Default)]
pub struct Screens {
    pub all: Vec<Screen>,
    /// The roles and slots that the screens draw with. Each theme resolves them all.
    pub colors: Vec<ColorRef>,
}

/// A mock-up of what a program draws.
pub struct Screen {
    pub name: Name,
    pub size: Size,
    /// `None` leaves the panel blank.
    pub background: Option<ScreenColor>,
    /// From the back to the front. An item that is drawn in several places is here once for each.
    pub items: Vec<Item>,
}

#[derive(Clone, Copy)]
pub enum ScreenColor {
    Literal(Rgb),
    /// An index into [`Screens::colors`].
    Named(usize),
}

/// A blend of an item's colour toward another.
#[derive(Clone, Copy)]
pub struct Fade {
    pub to: ScreenColor,
    /// How far it goes, out of 255.
    pub by: u8,
}

/// Something drawn on a screen. Groups, sprites, frames, maps, skins and sets are given by index.
pub enum Item {
    Rect(Rect),
    Sprite {
        at: Point,
        group: usize,
        sprite: usize,
        frame: usize,
        skin: usize,
        look: SpriteLook,
    },
    Map {
        at: Point,
        group: usize,
        map: usize,
        skin: usize,
    },
    Text(Text),
    Board {
        at: Point,
        set: usize,
        squares: BoardSquares,
        flip: bool,
    },
    /// A chess piece, fitted into a square of this `side`.
    Piece {
        at: Point,
        side: u32,
        set: usize,
        piece: ChessPiece,
    },
}

#[derive(Clone, Copy)]
pub struct Rect {
    pub area: Rectangle,
    pub color: ScreenColor,
    pub fade: Option<Fade>,
    /// The radius of its corners, which is 0 for square ones.
    pub radius: u32,
    /// The width of its border, if only that is drawn.
    pub border: Option<u32>,
}

/// How a sprite's art is changed as it is drawn.
#[derive(Clone, Copy)]
pub struct SpriteLook {
    pub scale: u16,
    pub turn: Option<Orient>,
    /// The one colour that replaces all of its own.
    pub color: Option<ScreenColor>,
    pub fade: Option<Fade>,
}

/// The squares that a board item shows.
pub enum BoardSquares {
    Whole(Box<ChessPosition>),
    /// A row of squares, without coordinates.
    Rank(Box<ChessRank>),
}

pub struct Text {
    /// The top left corner of its box.
    pub at: Point,
    /// The text in each language. Never empty.
    pub translations: Vec<Spanned<String>>,
    pub font: usize,
    pub color: ScreenColor,
    pub fade: Option<Fade>,
    pub width: Option<Spanned<usize>>,
    pub align: Align,
    /// The distance from one line to the next. It is at least 1.
    pub line_height: usize,
}

impl Screen {
    /// Names the screen in one of its translations.
    pub fn title(&self, translation: usize) -> String {
        match translation {
            0 => self.name.value.clone(),
            other => format!("{}, translation {other}", self.name),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(text) => Some(text),
            _ => None,
        })
    }

    /// Returns the largest number of translations that any text has.
    pub fn translations(&self) -> usize {
        self.texts().map(|text| text.translations.len()).max().unwrap_or(1)
    }
}

impl Text {
    /// Returns what is drawn in a translation, under the theme of this name. A text that lacks the
    /// translation shows its first.
    pub fn words(&self, translation: usize, theme: &str) -> Cow<'_, str> {
        let words = self.translations.get(translation).unwrap_or(&self.translations[0]);
        if words.contains(THEME_PLACEHOLDER) {
            Cow::Owned(words.replace(THEME_PLACEHOLDER, theme))
        } else {
            Cow::Borrowed(words)
        }
    }
}
