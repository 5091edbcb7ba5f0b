//! Cuts a frame into the pieces that become its objects.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::{PointsIter, Rectangle};

use crate::console::{Console, TILE};
use crate::map::rectangle;
use crate::pixmap::{Pixmap, Size};
use crate::subpalette::TilePixels;

pub(super) struct Piece {
    /// Where it is in its frame, which it may stick out of.
    pub area: Rectangle,
    pub pixels: TilePixels,
}

impl Piece {
    pub fn is_blank(&self) -> bool {
        self.pixels.pixels().iter().all(Option::is_none)
    }
}

/// Covers a frame with objects of one `size`, or else with the largest that fit. It goes down each
/// column in turn, which is the order of rgbgfx's `--columns`.
pub(super) fn pieces(console: &Console, frame: &TilePixels, size: Option<Size>) -> Vec<Piece> {
    let sizes = console.objects.sizes.iter().map(|&(size, _)| size);
    let sizes: Vec<Size> = size.map_or_else(|| sizes.collect(), |size| vec![size]);
    let mut pieces: Vec<Piece> = Vec::new();
    // The parts that are still to be covered, each as its corner and its size.
    let mut left = vec![(Point::zero(), frame.size().rounded_up_to(size.unwrap_or(TILE)))];
    while let Some((corner, room)) = left.pop() {
        let fitting = sizes.iter().filter(|it| it.width <= room.width && it.height <= room.height);
        let Some(&size) = fitting.max_by_key(|size| size.area()) else { continue };
        let area = rectangle(corner, size);
        let pixel = |at: Point| *frame.rows().nth(at.y as usize)?.get(at.x as usize)?;
        pieces.push(Piece { area, pixels: Pixmap::new(size, area.points().map(pixel).collect()) });

        let beside = Size { width: room.width - size.width, ..room };
        let below = Size { height: room.height - size.height, ..size };
        left.extend([(corner + area.size.x_axis(), beside), (corner + area.size.y_axis(), below)]);
    }
    pieces
}
