//! Holds a group of maps, and what its output asks for.

use crate::asset::SpriteGroup;
use crate::color::Rgb;
use crate::console::Console;
use crate::map::Maps;
use crate::pixmap::Size;
use crate::subpalette::looks::Looks;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub console: &'a Console,
    pub group: &'a SpriteGroup,
    pub maps: &'a Maps,
    pub looks: &'a Looks,
    /// The colour that shows where nothing is drawn, if it is known and the same in every theme.
    pub backdrop: Option<Rgb>,
    /// True if the program copies only a part of a map to the hardware at a time.
    pub is_streamed: bool,
}

impl Request<'_> {
    pub(super) fn can_flip(self) -> bool {
        self.console.backgrounds.memory.can_flip() && !self.maps.tiling.keeps_mirrors
    }

    /// Returns the size of the blocks of cells in which a background is stored, if it is.
    pub(super) fn block(self) -> Option<Size> {
        let side = self.console.backgrounds.block.filter(|_| !self.is_streamed)?;
        Some(Size { width: side, height: side })
    }

    /// Returns the size at which a background of this many cells is stored.
    pub(super) fn stored_size(self, cells: Size) -> Size {
        self.block().map_or(cells, |block| cells.rounded_up_to(block))
    }
}
