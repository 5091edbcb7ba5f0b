//! All that decides a frame's bytes, besides its pixels.

use super::encoding::Encoding;
use crate::color::Rgb;
use crate::display::Display;
use crate::name::Name;

#[derive(Clone)]
pub struct Recipe<'a> {
    pub encoding: Encoding,
    /// The project's display. Colours are stored as it takes them, in any encoding.
    pub panel: Display,
    pub coloring: Coloring<'a>,
    /// How many times values are enlarged. Colours never are.
    pub scale: usize,
    /// What each value is stored as, if not as itself.
    pub renumbering: Option<Box<[u8; 256]>>,
    /// The code that a colour which is not drawn is stored as, in place of a mask.
    pub key: Option<u32>,
}

/// One way to colour a group, for an encoding that holds colours. The default has none.
#[derive(Clone, Default)]
pub struct Coloring<'a> {
    pub skin: Option<&'a Name>,
    /// Only if the output lists its themes.
    pub theme: Option<&'a Name>,
    /// The colour of each value that is drawn.
    pub inks: Vec<Option<Rgb>>,
}

impl Recipe<'_> {
    /// For frames as they are, in no skin.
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

    /// What is stored for a colour in the pixel format of `display`.
    pub fn code(&self, color: Rgb, display: &Display) -> u32 {
        if *display == self.panel {
            display.code(color)
        } else {
            display.code(self.panel.nominal(color))
        }
    }
}
