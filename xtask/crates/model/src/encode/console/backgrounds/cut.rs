//! Cuts a group of maps into the hardware's tiles, whose pixels are still the group's values.

use std::cmp::Reverse;

use embedded_graphics::geometry::Point;

use super::limits::check_size;
use super::request::Request;
use crate::diagnostic::Diagnostic;
use crate::flatten::{Flattener, Layout, Steps, layouts};
use crate::map::{PlacedTile, Tile};
use crate::pixmap::Pixmap;
use crate::subpalette::ColorSet;

#[derive(Clone)]
pub(super) struct Cut {
    pub tiles: Vec<Steps<Option<u8>>>,
    /// How many of the first tiles must keep their numbers.
    pub fixed: usize,
    /// The backgrounds of each map, with their cells.
    pub maps: Vec<Vec<(Layout, Pixmap<PlacedTile>)>>,
    pub blocks: Vec<Pixmap<PlacedTile>>,
}

impl Cut {
    pub fn new(request: Request<'_>) -> Result<Self, Diagnostic> {
        let Request { console, group, maps, looks, .. } = request;
        let frames = &group.sprites[0].frames;
        let step = |&(frame, ms): &(usize, u16)| Some((looks.of_frame(&frames[frame].pixels)?, ms));
        let steps = |tile: &Tile| tile.frames.iter().filter_map(step).collect();
        let art: Vec<Steps<Option<u8>>> = maps.tiles.iter().map(steps).collect();

        let tiling = &maps.tiling;
        let mut flattener = Flattener::new(&art, request.can_flip());
        let mut blocks: Vec<Pixmap<PlacedTile>> = Vec::new();
        if tiling.keeps_unused || tiling.keeps_order {
            blocks = flattener.blocks(&maps.own_tiles(), &group.name, tiling.keeps_order)?;
        }
        let fixed = if tiling.keeps_order { flattener.tiles.all.len() } else { 0 };
        let mut all: Vec<Vec<(Layout, Pixmap<PlacedTile>)>> = Vec::new();
        for map in &maps.maps {
            let mut backgrounds: Vec<(Layout, Pixmap<PlacedTile>)> = Vec::new();
            for layout in layouts(map, console, tiling.flattens)? {
                check_size(request, &map.info.name, layout.size)?;
                let cells = flattener.background(map, &layout)?;
                backgrounds.push((layout, cells));
            }
            all.push(backgrounds);
        }
        Ok(Self { tiles: flattener.tiles.all, fixed, maps: all, blocks })
    }

    pub fn has_clear(&self) -> bool {
        self.tiles.iter().flatten().any(|(picture, _)| picture.pixels().contains(&None))
    }

    /// Returns the value that the most tiles have.
    pub fn commonest_value(&self) -> u8 {
        let mut tiles = [0_usize; 256];
        for (picture, _) in self.tiles.iter().flatten() {
            ColorSet::of_tile(picture).iter().for_each(|value| tiles[usize::from(value)] += 1);
        }
        (0..=u8::MAX).min_by_key(|&value| Reverse(tiles[usize::from(value)])).unwrap_or(0)
    }

    /// Makes a value transparent, so that the backdrop shows in its place. Returns `None` if another
    /// background would show instead.
    pub fn without(&self, value: u8) -> Option<Self> {
        if self.maps.iter().any(|backgrounds| backgrounds.len() > 1) {
            return None;
        }
        let mut cut = self.clone();
        let pixels = cut.tiles.iter_mut().flatten().flat_map(|(picture, _)| picture.pixels_mut());
        pixels.filter(|pixel| **pixel == Some(value)).for_each(|pixel| *pixel = None);
        Some(cut)
    }

    /// Finds the first map that shows a tile. Returns its index, and the tile's position on it.
    pub fn place_of(&self, tile: usize) -> Option<(usize, Point)> {
        self.maps.iter().enumerate().find_map(|(map, backgrounds)| {
            backgrounds.iter().find_map(|(layout, cells)| {
                let index = cells.pixels().iter().position(|cell| cell.tile as usize == tile)?;
                Some((map, layout.corner_of(index)))
            })
        })
    }
}
