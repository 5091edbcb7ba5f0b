//! A picture of swatches in, and its colours out. It is a strip or a grid of equal blocks, at any
//! size.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::import::image;
use crate::limits;
use crate::model::color::{Rgb, Rgba};
use crate::model::pixmap::Size;
use crate::model::raster::Raster;
use crate::source::{Span, path_name};

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let picture = image::decode(path, bytes)?.frames.swap_remove(0);
    let Size { width, height } = picture.size();
    let swatch = swatch_size(&picture);
    if picture.size().area() / swatch.area() > limits::SLOTS {
        let message = format!(
            "`{}` seems to be a picture, not a palette: it is not 256 swatches or fewer",
            path_name(path)
        );
        return Err(Diagnostic::error(Code::Value, &Span::file(path), message)
            .help("a palette image is a strip or grid of equal blocks"));
    }
    let mut colors: Vec<Rgba> = Vec::new();
    for y in (0..height).step_by(swatch.height) {
        colors.extend((0..width).step_by(swatch.width).map(|x| picture.color(y * width + x)));
    }
    // A grid's last row is padded with nothing.
    while colors.pop_if(|color| Rgb::if_drawn(*color).is_none()).is_some() {}
    Ok(colors.into_iter().map(Rgb::without_alpha).collect())
}

/// The largest block such that every change of colour falls on a block's edge.
fn swatch_size(picture: &Raster) -> Size {
    let Size { width, height } = picture.size();
    let mut swatch = picture.size();
    for y in 0..height {
        for x in 0..width {
            let index = y * width + x;
            let color = picture.color(index);
            if x % swatch.width != 0 && color != picture.color(index - 1) {
                swatch.width = gcd(swatch.width, x);
            }
            if y % swatch.height != 0 && color != picture.color(index - width) {
                swatch.height = gcd(swatch.height, y);
            }
        }
    }
    // Swatches are square where they can be, so that a colour which repeats is counted twice.
    if swatch.height == height && swatch.width.is_multiple_of(height) {
        swatch.width = height;
    } else if swatch.width == width && swatch.height.is_multiple_of(width) {
        swatch.height = width;
    }
    swatch
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
