//! Gathers the settings that decide a frame's bytes: its encoding, colours, scale and colour key.

use std::hash::{Hash, Hasher};

use super::encoding::Encoding;
use crate::color::Rgb;
use crate::display::Display;
use crate::name::Name;

#[derive(Clone)]
pub struct Recipe<'a> {
    pub encoding: Encoding,
    /// The project's display. Colours are reduced to what it can show, whatever the encoding.
    pub panel: Display,
    pub coloring: Coloring<'a>,
    /// The factor by which an indexed frame is enlarged. It does not apply to frames of colours.
    pub scale: usize,
    /// A table of the number to store for each value, if values are not stored as they are.
    pub renumbering: Option<Box<[u8; 256]>>,
    /// A colour key: the code to store for transparent pixels, in place of a mask.
    pub key: Option<u32>,
}

/// A group's colours under one skin and theme, for an encoding that stores colours. The default is
/// empty, for encodings that do not.
#[derive(Clone, Default)]
pub struct Coloring<'a> {
    pub skin: Option<&'a Name>,
    /// Set only if the output lists its themes.
    pub theme: Option<&'a Name>,
    /// The colour of each value, or `None` for a transparent one.
    pub inks: Vec<Option<Rgb>>,
}

/// Hashes all that decides a frame's bytes, which the names of its skin and theme do not.
impl Hash for Recipe<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { encoding, panel, coloring, scale, renumbering, key } = self;
        (encoding, panel, &coloring.inks, scale, renumbering, key).hash(state);
    }
}

impl Recipe<'_> {
    /// Makes a recipe that stores frames unchanged, with no skin.
    pub fn new(encoding: Encoding, panel: Display) -> Self {
        Self {
            encoding,
            panel,
            coloring: Coloring::default(),
            scale: 1,
            renumbering: None,
            key: None,
        }
    }

    /// Returns the code to store for a colour, in the pixel format of `display`.
    pub fn code(&self, color: Rgb, display: &Display) -> u32 {
        if *display == self.panel {
            display.code(color)
        } else {
            display.code(self.panel.nominal(color))
        }
    }
}
