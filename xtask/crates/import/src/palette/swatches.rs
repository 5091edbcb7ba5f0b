//! Reads a PNG as a palette.
//!
//! The picture is usually a strip or a grid of equal swatches, at any scale. The size of a swatch
//! is the greatest common divisor of the positions at which the colour changes. An indexed picture
//! that has too many swatches gives its colour table instead.

use std::collections::HashSet;
use std::path::Path;

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::{IndexedRaster, Raster};
use gridsprite_model::source::{Span, path_name};

use super::errors::ambiguous_file;
use crate::image;

const SWATCHES_HELP: &str =
    "a palette image is a strip or grid of equal blocks, with no gaps or labels";

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let picture = image::decode(path, bytes)?.frames.swap_remove(0);
    if let Raster::Indexed(raster) = &picture
        && is_aseprite_palette(raster)
    {
        return Ok(without_padding(raster.palette.to_vec()));
    }
    let block = largest_block(&picture);
    if picture.size().area() / block.area() > limits::SLOTS {
        return color_table(path, &picture);
    }
    let colors = without_padding(swatch_colors(&picture, block));
    match ambiguity(&picture, block, &colors) {
        Some(finding) => Err(ambiguous_file(path, finding).help(SWATCHES_HELP)),
        None => Ok(colors),
    }
}

/// Checks for a palette as Aseprite saves it: one pixel for each entry of the colour table, with
/// the last row padded with index 0. A single row must have no padding.
fn is_aseprite_palette(raster: &IndexedRaster) -> bool {
    let Some((listed, filler)) = raster.indices.pixels().split_at_checked(raster.palette.len())
    else {
        return false;
    };
    listed.iter().enumerate().all(|(at, &index)| usize::from(index) == at)
        && filler.len() < raster.indices.size().width
        && (raster.indices.size().height > 1 || filler.is_empty())
        && filler.iter().all(|&index| index == 0)
}

/// Returns an indexed picture's colour table, as an editor would. Refuses any other picture.
fn color_table(path: &Path, picture: &Raster) -> Result<Vec<Rgb>, Diagnostic> {
    let finding = "seems to be a picture, not a palette: it is not 256 swatches or fewer";
    let Raster::Indexed(IndexedRaster { palette, .. }) = picture else {
        let message = format!("`{}` {finding}", path_name(path));
        return Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(SWATCHES_HELP));
    };
    Ok(palette.iter().copied().map(Rgb::without_alpha).collect())
}

/// Finds the largest block size for which every change of colour falls on the edge of a block.
fn largest_block(picture: &Raster) -> Size {
    let Size { width, height } = picture.size();
    let mut block = picture.size();
    for y in 0..height {
        for x in 0..width {
            let index = y * width + x;
            let color = picture.color(index);
            if x % block.width != 0 && color != picture.color(index - 1) {
                block.width = gcd(block.width, x);
            }
            if y % block.height != 0 && color != picture.color(index - width) {
                block.height = gcd(block.height, y);
            }
        }
    }
    block
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Checks whether each block of a strip could as well be several square swatches of one colour.
fn divides_into_squares(block: Size, picture: Size) -> bool {
    let is_row = block.height == picture.height && block.width.is_multiple_of(block.height);
    let is_column = block.width == picture.width && block.height.is_multiple_of(block.width);
    block.width != block.height && (is_row || is_column)
}

/// Lists the colour of each swatch, row by row.
fn swatch_colors(picture: &Raster, swatch: Size) -> Vec<Rgba> {
    let Size { width, height } = picture.size();
    let mut colors: Vec<Rgba> = Vec::new();
    for y in (0..height).step_by(swatch.height) {
        colors.extend((0..width).step_by(swatch.width).map(|x| picture.color(y * width + x)));
    }
    colors
}

/// Drops the transparent swatches that pad a grid's last row.
fn without_padding(mut colors: Vec<Rgba>) -> Vec<Rgb> {
    while colors.pop_if(|color| Rgb::if_drawn(*color).is_none()).is_some() {}
    colors.into_iter().map(Rgb::without_alpha).collect()
}

/// Returns a reason why these colours may not be the palette that was meant, if there is one.
fn ambiguity(picture: &Raster, block: Size, colors: &[Rgb]) -> Option<&'static str> {
    if divides_into_squares(block, picture.size()) {
        return Some("has either oblong swatches, or square ones of which each repeats");
    }
    let shown: HashSet<Rgb> = colors.iter().copied().collect();
    // A palette of fixed length is padded with one colour, so a run at the end does not count.
    let filler = colors.iter().rev().take_while(|color| Some(*color) == colors.last()).count();
    if colors.len() - filler >= 2 * shown.len() && !colors.is_empty() {
        return Some("repeats its colours so often that it may be a picture, or have gaps");
    }
    if let Raster::Indexed(IndexedRaster { palette, .. }) = picture {
        let table: HashSet<Rgb> = palette.iter().copied().filter_map(Rgb::if_drawn).collect();
        // One unused colour is allowed, since it may be the table's padding.
        if table.difference(&shown).count() > 1 {
            return Some("has colours in its colour table that no swatch shows");
        }
    }
    None
}
