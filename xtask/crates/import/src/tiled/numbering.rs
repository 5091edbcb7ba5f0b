//! Turns the global IDs of a map or a template into tiles.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::Flips;
use gridsprite_model::source::Span;

use crate::map::TileRef;

/// A file's tilesets: the global ID of each one's first tile, in order, and its number.
pub(super) struct Numbering(pub Vec<(u32, u32)>);

impl Numbering {
    /// The tile that a global ID stands for, if any. Its top four bits are flags, of which
    /// the lowest turns only hexagons.
    pub fn tile(
        &self,
        global: u32,
        place: impl FnOnce() -> Span,
    ) -> Result<Option<TileRef>, Diagnostic> {
        let is_set = |bit: u32| global >> bit & 1 == 1;
        let flips = Flips { x: is_set(31), y: is_set(30), transposed: is_set(29) };
        let number = global % (1 << 28);
        if number == 0 {
            return Ok(None);
        }
        let after = self.0.partition_point(|&(first, _)| first <= number);
        match self.0[..after].last() {
            Some(&(first, tileset)) => Ok(Some(TileRef { tileset, id: number - first, flips })),
            None => {
                Err(Diagnostic::error(Code::Map, &place(), format!("no tileset has tile {number}")))
            }
        }
    }
}
