//! Gives each cut tile a palette, and numbers the different *patterns*, which are tiles of slots.

use super::cut::Cut;
use super::request::Request;
use crate::console::{SIDE, TILE};
use crate::encode::console::bytes::Reference;
use crate::flatten::{Steps, TileSet};
use crate::map::{Flips, PlacedTile};
use crate::pixmap::{Pixmap, Size};
use crate::subpalette::misfit::Misfit;
use crate::subpalette::{ColorSet, Fitted, Room, Savings, Tenant, TilePixels, fit};

pub(super) struct Patterns {
    pub all: Vec<Steps<u8>>,
    pub fitted: Fitted,
    /// The pattern of each cut tile, and the flips that make it that tile.
    pub of_tiles: Vec<PlacedTile>,
    /// The blank pattern that pads a background to whole blocks, if any needs it.
    pub padding: Option<usize>,
}

impl Patterns {
    /// With `spare_palettes`, it takes more palettes than the colours need where that saves tiles.
    pub fn new(
        request: Request<'_>,
        cut: &Cut,
        room: Room,
        spare_palettes: bool,
    ) -> Result<Self, Misfit> {
        let Request { maps, looks, .. } = request;
        // The steps of an animation are shown through one cell, and so share a palette.
        let tenant = |(number, steps): (usize, &Steps<Option<u8>>)| {
            let pixels = steps.iter().flat_map(|(picture, _)| picture.pixels()).copied().collect();
            let pixels = Pixmap::new(Size { height: SIDE * steps.len(), ..TILE }, pixels);
            Tenant { pixels, can_share: number >= cut.fixed && steps.len() == 1 }
        };
        let tenants: Vec<Tenant> = cut.tiles.iter().enumerate().map(tenant).collect();
        let known: Vec<ColorSet> =
            maps.tiling.reduced_to.iter().map(|&it| looks.firsts(it)).collect();
        let savings = Savings { flips: request.can_flip(), spare_palettes };
        let fitted = fit(&tenants, room, savings, &looks.colors, &known)?;

        let mut patterns: TileSet<u8> = TileSet::new(request.can_flip());
        let mut of_tiles: Vec<PlacedTile> = Vec::new();
        for (number, (steps, &palette)) in cut.tiles.iter().zip(&fitted.of_tiles).enumerate() {
            let slots = |(picture, ms): &(TilePixels, u16)| (fitted.slots(picture, palette), *ms);
            let add = if number < cut.fixed { TileSet::push } else { TileSet::add };
            of_tiles.push(add(&mut patterns, steps.iter().map(slots).collect()));
        }
        let mut sizes = cut.maps.iter().flatten().map(|(layout, _)| layout.size);
        let is_padded = sizes.any(|size| request.stored_size(size) != size);
        let blank = vec![(Pixmap::new(TILE, vec![0; TILE.area()]), 0)];
        let padding = is_padded.then(|| patterns.add(blank).tile as usize);
        Ok(Self { all: patterns.all, fitted, of_tiles, padding })
    }

    /// Returns what the hardware must show for a cell of the cut maps.
    pub fn reference(&self, cell: PlacedTile) -> Reference {
        let PlacedTile { tile, flips } = self.of_tiles[cell.tile as usize];
        let flips = Flips { x: flips.x != cell.flips.x, y: flips.y != cell.flips.y, ..flips };
        Reference { tile: tile as usize, palette: self.fitted.of_tiles[cell.tile as usize], flips }
    }
}
