//! Makes and intersects rectangles.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

pub(crate) const fn area(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// The four bars that make a frame of this `width` just inside `area`.
pub(crate) fn edges(area: Rectangle, width: u32) -> [Rectangle; 4] {
    let Rectangle { top_left, size } = area;
    let (across, down) = (Size::new(size.width, width), Size::new(width, size.height));
    [
        Rectangle::new(top_left, across),
        Rectangle::new(top_left + (size - across), across),
        Rectangle::new(top_left, down),
        Rectangle::new(top_left + (size - down), down),
    ]
}

/// Intersects two rectangles. This is much cheaper than `Rectangle::intersection`, because sizes
/// here are too small to overflow.
pub(crate) fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let start = a.top_left.component_max(b.top_left);
    let Point { x, y } = (a.top_left + a.size).component_min(b.top_left + b.size) - start;
    (x > 0 && y > 0).then(|| Rectangle::new(start, Size::new(x as u32, y as u32)))
}
