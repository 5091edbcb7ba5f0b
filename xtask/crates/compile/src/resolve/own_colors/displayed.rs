//! Fits the colours that art keeps for sub-palettes to the display, losing no more than it must.

use std::cmp::Reverse;
use std::collections::HashSet;

use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::limits;
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::index::distinct_colors;

/// Gives the Game Boy's shades to art of up to four colours by their order of lightness, if two of
/// them are nearest to one shade. Art for it is often drawn in greens that are close together.
pub(super) fn spread_shades(rasters: &mut [Raster], display: &Display) {
    let Some(mut shades) = display.listed_colors().filter(|_| *display == Display::DMG) else {
        return;
    };
    let Some(mut colors) = distinct_colors(rasters, shades.len()) else { return };
    let nearest: HashSet<Rgb> = colors.iter().map(|&color| display.nominal(color)).collect();
    if nearest.len() == colors.len() {
        return;
    }
    colors.sort_by_key(|color| Reverse(color.luma()));
    shades.sort_by_key(|shade| Reverse(shade.luma()));
    recolor(rasters, |color| match colors.iter().position(|&own| own == color) {
        Some(rank) => shades[rank * (shades.len() - 1) / (colors.len() - 1)],
        None => color,
    });
}

/// Rounds the colours to those that the display shows, if a pixel's value cannot tell them all apart.
pub(super) fn round_if_too_many(rasters: &mut [Raster], display: &Display) {
    if distinct_colors(rasters, limits::SLOTS - 1).is_none() {
        recolor(rasters, |color| display.nominal(color));
    }
}

fn recolor(rasters: &mut [Raster], change: impl Fn(Rgb) -> Rgb) {
    for raster in rasters {
        raster.recolor(|pixel| change(Rgb::without_alpha(pixel)).with_alpha(pixel[3]));
    }
}
