//! Packs the cells of backgrounds, and checks that the hardware would show the art for each.

use std::collections::HashMap;

use super::cut::Cut;
use super::patterns::Patterns;
use super::request::Request;
use crate::console::TILE;
use crate::diagnostic::{Code, Diagnostic};
use crate::encode::console::bytes::{Reference, TileBytes};
use crate::map::{Flips, PlacedTile};
use crate::pixmap::{Pixmap, Size};
use crate::transform::geometry::mirrored;

pub(super) struct CellPacker<'a> {
    request: Request<'a>,
    cut: &'a Cut,
    patterns: &'a Patterns,
    tiles: &'a TileBytes,
    /// The cells that have been packed and checked already.
    known: HashMap<PlacedTile, u64>,
}

impl<'a> CellPacker<'a> {
    pub fn new(
        request: Request<'a>,
        cut: &'a Cut,
        patterns: &'a Patterns,
        tiles: &'a TileBytes,
    ) -> Self {
        Self { request, cut, patterns, tiles, known: HashMap::new() }
    }

    pub fn pack(&mut self, cells: &Pixmap<PlacedTile>) -> Result<Pixmap<u64>, Diagnostic> {
        let all: Result<Vec<u64>, Diagnostic> =
            cells.pixels().iter().map(|&it| self.bits(it)).collect();
        Ok(Pixmap::new(cells.size(), all?))
    }

    /// Packs a background's cells in the order in which they are stored, with any padding.
    pub fn pack_background(&mut self, cells: &Pixmap<PlacedTile>) -> Result<Vec<u64>, Diagnostic> {
        let (cells, size) = (self.pack(cells)?, self.request.stored_size(cells.size()));
        let blank = Reference {
            tile: self.patterns.padding.unwrap_or(0),
            palette: 0,
            flips: Flips::default(),
        };
        let padding = blank.to_bits(self.request.console.backgrounds.memory.fields);
        let block = self.request.block().unwrap_or(size);
        let blocks = Size { width: size.width / block.width, height: size.height / block.height };
        let cell = |index: usize| {
            let outer = blocks.position_of(index / block.area());
            let inner = block.position_of(index % block.area());
            let row = cells.rows().nth(outer.y * block.height + inner.y)?;
            row.get(outer.x * block.width + inner.x).copied()
        };
        Ok((0..size.area()).map(|index| cell(index).unwrap_or(padding)).collect())
    }

    fn bits(&mut self, cell: PlacedTile) -> Result<u64, Diagnostic> {
        if let Some(&bits) = self.known.get(&cell) {
            return Ok(bits);
        }
        let Request { console, group, .. } = self.request;
        let fields = console.backgrounds.memory.fields;
        let bits = self.patterns.reference(cell).to_bits(fields);
        let (drawn, _) = &self.cut.tiles[cell.tile as usize][0];
        let palettes = &self.patterns.fitted.palettes;
        if Reference::from_bits(bits, fields).draw(TILE, self.tiles, palettes)
            != mirrored(drawn, cell.flips)
        {
            let message = format!("a tile of {} does not decode to its art", group.title());
            return Err(Diagnostic::error(Code::Packing, &group.name.span, message));
        }
        self.known.insert(cell, bits);
        Ok(bits)
    }
}
