//! Maps the characters of a text grid to symbols, and holds art as symbols until its group has
//! numbered its pixel values.

use super::palette::Slot;
use super::pixmap::Pixmap;
use crate::limits;
use crate::source::Spanned;

/// The characters that a grid may use.
#[derive(Clone, Copy)]
pub enum Legend<'a> {
    /// `.` is transparent, and a hex digit is a slot.
    Hex,
    /// The characters that a group's `legend` key lists.
    Custom(&'a [char]),
}

/// A character's position in its legend. In [`Legend::Hex`], 0 is transparent and `n + 1` is slot
/// `n`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(pub u16);

impl Symbol {
    pub const CLEAR: Self = Self(0);
    pub const COUNT: usize = 1 + limits::SLOTS;

    pub fn of_slot(slot: Slot) -> Self {
        Self(u16::from(slot.0) + 1)
    }

    pub fn slot(self) -> Option<Slot> {
        Some(Slot(self.0.checked_sub(1)? as u8))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Legend<'_> {
    pub fn symbol(self, character: char) -> Option<Symbol> {
        match self {
            Self::Hex if character == '.' => Some(Symbol::CLEAR),
            Self::Hex => Some(Symbol::of_slot(Slot(character.to_digit(16)? as u8))),
            Self::Custom(characters) => {
                let position = characters.iter().position(|known| *known == character)?;
                Some(Symbol(position as u16))
            }
        }
    }

    pub fn character(self, symbol: Symbol) -> char {
        // Slots past 15 come only from images, and need characters only to be shown as grids.
        const ASCII: &[u8] = b".0123456789abcdefghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ";
        match (self, ASCII.get(symbol.index())) {
            (Self::Custom(characters), _) => characters[symbol.index()],
            (Self::Hex, Some(&byte)) => char::from(byte),
            (Self::Hex, None) => {
                let code = 0x100 + (symbol.index() - ASCII.len()) as u32;
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
        }
    }
}

/// A file's frames as symbols, before its group has numbered its values.
pub struct SymbolFrames {
    /// The symbols that the file uses, each with the place of its first use. There are at most 256.
    pub symbols: Vec<Spanned<Symbol>>,
    /// Each pixel is an index into `symbols`.
    pub frames: Vec<Pixmap<u8>>,
}

impl SymbolFrames {
    /// Returns the frames with each pixel replaced by the value of its symbol.
    pub fn into_values(mut self, value_of: impl Fn(Symbol) -> u8) -> Vec<Pixmap<u8>> {
        let mut table = [0; 256];
        for (entry, symbol) in table.iter_mut().zip(&self.symbols) {
            *entry = value_of(symbol.value);
        }
        for frame in &mut self.frames {
            frame.translate(&table);
        }
        self.frames
    }
}
