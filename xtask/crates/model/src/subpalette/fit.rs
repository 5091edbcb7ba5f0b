//! Gives tiles their sub-palettes: packs the colours, and then arranges them.

use super::arrange::arrange;
use super::color_set::ColorSet;
use super::misfit::Misfit;
use super::pack::pack;
use super::problem::{Fitted, Room, Savings, Tenant};
use crate::color::Rgb;

/// Gives every tile a sub-palette, or says what would have to be repainted.
///
/// `colors` has the colour of each value. `known` may hold sub-palettes that are known to fit, and
/// the search then only tries to do with fewer.
pub fn fit(
    tiles: &[Tenant],
    room: Room,
    savings: Savings,
    colors: &[Rgb],
    known: &[ColorSet],
) -> Result<Fitted, Misfit> {
    let sets: Vec<ColorSet> = tiles.iter().map(|tile| ColorSet::of_tile(&tile.pixels)).collect();
    let palettes = pack(&sets, room.capacity(), room.most, known);
    if !sets.iter().all(|set| set.is_within_any(&palettes)) {
        return Err(Misfit::new(tiles, &sets, palettes, room, colors));
    }
    Ok(arrange(tiles, &palettes, room, savings, colors))
}
