//! Draws one of a map's objects, as a rotated tile or as an outline.

use std::f64::consts::{FRAC_PI_2, TAU};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};
use gridsprite_model::color::Rgba;
use gridsprite_model::map::{ObjectFacts, ObjectShape};

use super::canvas::Canvas;

const OUTLINE: Rgba = [0xFF, 0x00, 0xFF, 0xFF];
/// How far the arms of the cross that marks a point reach.
const ARM: f64 = 3.0;
/// The straight lines that make a quarter of a circle.
const ARC_STEPS: u32 = 8;

/// An offset from an object's position, before the object is rotated.
type Offset = (f64, f64);

/// Calls `put` for each pixel of an object's outline that lies within `shown`.
pub(super) fn draw_outline(
    object: &ObjectFacts,
    shown: Rectangle,
    put: &mut dyn FnMut(Point, Rgba),
) {
    let corners: Vec<Point> =
        outline(object).into_iter().map(|offset| on_map(object, offset)).collect();
    for ends in corners.windows(2).filter(|ends| {
        !Rectangle::with_corners(ends[0], ends[1]).intersection(&shown).is_zero_sized()
    }) {
        Line::new(ends[0], ends[1])
            .points()
            .filter(|at| shown.contains(*at))
            .for_each(|at| put(at, OUTLINE));
    }
}

/// Calls `put` for each pixel of an object's rotated picture that lies within `shown`.
pub(super) fn draw_tile(
    object: &ObjectFacts,
    picture: &Canvas,
    shown: Rectangle,
    put: &mut dyn FnMut(Point, Rgba),
) {
    let start = object.area.top_left - object.position;
    let end = start + object.area.size;
    let corners = [(start.x, start.y), (end.x, start.y), (start.x, end.y), (end.x, end.y)];
    let corners = corners.map(|(x, y)| on_map(object, (x.into(), y.into())));
    let least = corners.into_iter().fold(corners[0], Point::component_min);
    let most = corners.into_iter().fold(corners[0], Point::component_max);
    for at in Rectangle::with_corners(least, most).offset(1).intersection(&shown).points() {
        let from = at - object.position;
        let (x, y) = rotated((f64::from(from.x) + 0.5, f64::from(from.y) + 0.5), -object.rotation);
        let (across, down) = (x - f64::from(start.x), y - f64::from(start.y));
        if across >= 0.0 && down >= 0.0 {
            put(at, picture.rgba(across as u32, down as u32));
        }
    }
}

/// Returns the corners of one unbroken line around the object. Rectangles, ellipses and capsules
/// are all drawn as a rectangle with rounded corners.
fn outline(object: &ObjectFacts) -> Vec<Offset> {
    let offset = |at: Point| (f64::from(at.x), f64::from(at.y));
    let (width, height) =
        (f64::from(object.area.size.width) - 1.0, f64::from(object.area.size.height) - 1.0);
    let radii = match &object.shape {
        ObjectShape::Polyline(corners) => return corners.iter().copied().map(offset).collect(),
        ObjectShape::Polygon(corners) => {
            return corners.iter().chain(corners.first()).copied().map(offset).collect();
        }
        _ if object.shape == ObjectShape::Point || object.area.is_zero_sized() => {
            return vec![(-ARM, 0.0), (ARM, 0.0), (0.0, 0.0), (0.0, -ARM), (0.0, ARM)];
        }
        ObjectShape::Ellipse => (width / 2.0, height / 2.0),
        ObjectShape::Capsule => (width.min(height) / 2.0, width.min(height) / 2.0),
        ObjectShape::Rectangle | ObjectShape::Point | ObjectShape::Text(_) => (0.0, 0.0),
    };
    let (left, top) = offset(object.area.top_left - object.position);
    let (near, far) =
        ((left + radii.0, top + radii.1), (left + width - radii.0, top + height - radii.1));
    let mut corners: Vec<Offset> = Vec::new();
    for (quarter, (x, y)) in (0..).zip([far, (near.0, far.1), near, (far.0, near.1)]) {
        let angles = (0..=ARC_STEPS)
            .map(|step| FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS)));
        corners.extend(
            angles.map(|angle| (x + radii.0 * libm::cos(angle), y + radii.1 * libm::sin(angle))),
        );
    }
    corners.push(corners[0]);
    corners
}

fn on_map(object: &ObjectFacts, offset: Offset) -> Point {
    let (x, y) = rotated(offset, object.rotation);
    object.position + Point::new(x.round() as i32, y.round() as i32)
}

/// Rotates an offset clockwise, with y running down.
fn rotated((x, y): Offset, degrees: i16) -> Offset {
    let (sine, cosine) = libm::sincos(f64::from(degrees) / 360.0 * TAU);
    (x * cosine - y * sine, x * sine + y * cosine)
}
