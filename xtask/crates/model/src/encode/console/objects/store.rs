//! Stores the tiles of objects, packs each object's bits, and checks what the hardware would show.

use super::cut::Piece;
use super::limits::FrameLimits;
use super::request::Request;
use crate::console::tile_bytes;
use crate::diagnostic::{Code, Diagnostic};
use crate::encode::console::bytes::{Reference, TileBytes};
use crate::flatten::TileSet;
use crate::subpalette::Fitted;

pub(super) struct Store<'a> {
    request: Request<'a>,
    fitted: &'a Fitted,
    pub tiles: TileBytes,
    /// The tile that objects count from.
    base: usize,
    /// The pictures of slots that are stored from `base` on, and the first tile of each.
    patterns: TileSet<u8>,
    starts: Vec<usize>,
}

impl<'a> Store<'a> {
    pub fn new(request: Request<'a>, fitted: &'a Fitted) -> Self {
        let tiles = TileBytes::new(request.console, request.depth());
        let patterns = TileSet::new(request.console.objects.memory.can_flip());
        Self { request, fitted, tiles, base: 0, patterns, starts: Vec::new() }
    }

    /// Starts the next frame. If frames are streamed, it can use none of the earlier tiles.
    pub fn start_frame(&mut self) {
        if self.request.is_streamed {
            self.base = self.tiles.count();
            self.patterns = TileSet::new(self.request.console.objects.memory.can_flip());
            self.starts.clear();
        }
    }

    /// Stores a piece in a palette, and returns the bits of its object.
    pub fn add(
        &mut self,
        piece: &Piece,
        palette: usize,
        limits: FrameLimits<'_>,
    ) -> Result<u64, Diagnostic> {
        let slots = self.fitted.slots(&piece.pixels, palette);
        let add = if self.request.shares { TileSet::add } else { TileSet::push };
        let placed = add(&mut self.patterns, vec![(slots.clone(), 0)]);
        if placed.tile as usize == self.starts.len() {
            self.starts.push(self.tiles.count() - self.base);
            self.tiles.push(&slots);
            limits.check_tiles(self.tiles.count() - self.base)?;
        }

        let (console, size) = (self.request.console, slots.size());
        let objects = &console.objects;
        // The hardware's numbers count tiles of the usual depth.
        let scale = tile_bytes(self.tiles.depth) / tile_bytes(console.depths[0]);
        let reference = Reference {
            tile: self.starts[placed.tile as usize] * scale,
            palette,
            flips: placed.flips,
        };
        let of_size = objects.sizes.iter().find(|(it, _)| *it == size).map_or(0, |&(_, bits)| bits);
        let bits = reference.to_bits(objects.memory.fields)
            | of_size
            | if scale > 1 { objects.deep } else { 0 };

        let read = Reference::from_bits(bits, objects.memory.fields);
        let read = Reference { tile: self.base + read.tile / scale, ..read };
        if read.draw(size, &self.tiles, &self.fitted.palettes) != piece.pixels {
            let message = format!("an object of `{}` does not decode to its art", limits.sprite);
            return Err(Diagnostic::error(Code::Packing, &limits.sprite.span, message));
        }
        Ok(bits)
    }
}
