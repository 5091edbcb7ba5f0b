//! Says how a group's tiles are to be stored, where an output has a choice.

use std::cell::OnceCell;

use crate::depth::Depth;
use crate::source::Spanned;
use crate::subpalette::ColorSet;
use crate::subpalette::packed::PackedTiles;

#[derive(Default)]
pub struct Tiling {
    /// The most sub-palettes, if the manifest says. It then gives the `depth` too, unless a console
    /// takes the group.
    pub subpalettes: Option<Spanned<usize>>,
    /// The depth of a sub-palette, if the manifest says.
    pub depth: Option<Spanned<Depth>>,
    /// The values of the sub-palettes that the tiles were repainted to fit, if they were.
    pub reduced_to: Vec<ColorSet>,
    /// True if a tile is never stored as the mirror image of another.
    pub keeps_mirrors: bool,
    /// True if layers that scroll together are one background on a console that has several.
    pub flattens: bool,
    /// True if the group has tiles that no cell shows, for a program to place.
    pub keeps_unused: bool,
    /// True if the tiles are those of a tileset, and each must keep its number.
    pub keeps_order: bool,
    /// The tiles in sub-palettes. They are packed when an output first asks.
    pub packed: OnceCell<PackedTiles>,
}
