//! A picture of swatches: a strip or a grid of equal blocks, at any size.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::load::image::{self, Image};
use crate::model::color::Rgb;
use crate::source::path_name;

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let Image { span, width, height, pixels, .. } = image::decode(path, bytes)?;
    // Every change of colour falls on a block's edge.
    let (mut across, mut down) = (width, height);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let differs_from =
            |back: usize| pixels.get(y * width + x) != pixels.get(y * width + x - back);
        across = if x % across != 0 && differs_from(1) { gcd(across, x) } else { across };
        down = if y % down != 0 && differs_from(width) { gcd(down, y) } else { down };
    }
    // Swatches are square where they can be, so that a colour which repeats is counted twice.
    if down == height && across.is_multiple_of(height) {
        across = height;
    } else if across == width && down.is_multiple_of(width) {
        down = width;
    }
    if (width / across) * (height / down) > limits::SLOTS {
        let message = format!(
            "`{}` seems to be a picture, not a palette: it is not 256 swatches or fewer",
            path_name(path)
        );
        return Err(Diagnostic::error(Code::Value, &span, message)
            .help("a palette image is a strip or grid of equal blocks"));
    }
    let corners = (0..height)
        .step_by(down)
        .flat_map(|y| (0..width).step_by(across).map(move |x| y * width + x));
    let mut colors: Vec<[u8; 4]> = corners.map(|at| pixels.get(at)).collect();
    // A grid's last row is padded with nothing.
    while colors.pop_if(|color| color[3] == 0).is_some() {}
    Ok(colors.into_iter().map(|[r, g, b, _]| Rgb([r, g, b])).collect())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
