//! What is kept while a map, and the files that it names, are read.

use std::collections::HashMap;
use std::path::PathBuf;

use super::types::Types;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::element::Element;
use crate::import::map::{Open, TileRef, Tileset};
use crate::model::map::Flips;
use crate::source::Span;

pub(super) struct Reader<'a> {
    pub open: Open<'a>,
    pub types: &'a Types,
    pub warnings: &'a mut Diagnostics,
    pub tilesets: Vec<Tileset>,
    /// For each of those, the point by which its tiles are placed as objects, in halves of a side.
    pub alignments: Vec<[i32; 2]>,
    /// The number of each tileset that has a file of its own.
    pub external: HashMap<PathBuf, u32>,
}

/// A file's tilesets: the global ID of each one's first tile, in order, and its number.
pub(super) struct Numbering(pub Vec<(u32, u32)>);

impl<'a> Reader<'a> {
    pub fn new(open: Open<'a>, types: &'a Types, warnings: &'a mut Diagnostics) -> Self {
        Self {
            open,
            types,
            warnings,
            tilesets: Vec::new(),
            alignments: Vec::new(),
            external: HashMap::new(),
        }
    }

    /// Warns of an attribute that changes the picture and is not followed, unless it is `usual`.
    pub fn warn_unless(&mut self, element: &Element<'_>, name: &str, usual: &str, what: &str) {
        if let Some(value) = element.name(name).filter(|value| value.value != usual) {
            let message =
                format!("the {what} `{value}` cannot be drawn, so it counts as `{usual}`");
            self.warnings.push(Diagnostic::warning(Code::Map, &value.span, message));
        }
    }
}

impl Numbering {
    /// The tile that a global ID stands for, if any. Its top four bits are flags.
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
