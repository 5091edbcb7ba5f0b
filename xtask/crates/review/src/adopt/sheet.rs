//! Draws the choices side by side, numbered as `--pick` takes them.

use embedded_graphics::prelude::*;

use super::choices::Choice;
use crate::render::canvas::TooLarge;
use crate::render::grid::{self, Labelled};

/// A small picture is enlarged as far as it fits in a square of this side.
const TILE_SIDE: u32 = 640;

#[derive(Default)]
pub struct ChoiceSheet {
    tiles: Vec<Labelled>,
}

impl ChoiceSheet {
    /// Adds the next choice.
    pub fn add(&mut self, choice: &Choice) -> Result<(), TooLarge> {
        let number = self.tiles.len() + 1;
        let label = if choice.is_nudged { format!("{number}, nudged") } else { number.to_string() };
        let picture = choice.picture()?;
        grid::check_room(&picture, number)?;
        self.tiles.push(Labelled { label, picture });
        Ok(())
    }

    pub fn tiles(&self) -> &[Labelled] {
        &self.tiles
    }

    /// Encodes the sheet as a PNG file, sealed as generated.
    pub fn to_png(&self) -> Result<Vec<u8>, TooLarge> {
        let sizes = self.tiles.iter().map(|tile| tile.picture.size());
        let longest_side = sizes.map(|size| size.width.max(size.height)).fold(1, u32::max);
        grid::draw(&self.tiles, (TILE_SIDE / longest_side).max(1))?.to_png(1)
    }
}
