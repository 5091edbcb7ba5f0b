//! One of a map's objects in, and the pixels of its tile or its outline out.

use std::f64::consts::{FRAC_PI_2, TAU};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};
use gridsprite_model::color::Rgba;
use gridsprite_model::map::{ObjectFacts, Shape};

use super::canvas::Canvas;

const OUTLINE: Rgba = [0xFF, 0x00, 0xFF, 0xFF];
/// How far the arms of the cross that marks a point reach.
const ARM: f64 = 3.0;
/// The straight lines that make a quarter of a circle.
const ARC_STEPS: u32 = 8;

/// A place before the object is turned, from its position.
type Place = (f64, f64);

/// Gives `put` the pixels of an object's outline that lie within `shown`.
pub(super) fn draw_outline(
    object: &ObjectFacts,
    shown: Rectangle,
    put: &mut dyn FnMut(Point, Rgba),
) {
    let corners: Vec<Point> =
        outline(object).into_iter().map(|place| on_map(object, place)).collect();
    for ends in corners.windows(2).filter(|ends| {
        !Rectangle::with_corners(ends[0], ends[1]).intersection(&shown).is_zero_sized()
    }) {
        Line::new(ends[0], ends[1])
            .points()
            .filter(|at| shown.contains(*at))
            .for_each(|at| put(at, OUTLINE));
    }
}

/// Gives `put` the pixels of an object's picture that lie within `shown`.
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
        let (x, y) = turned((f64::from(from.x) + 0.5, f64::from(from.y) + 0.5), -object.rotation);
        let (across, down) = (x - f64::from(start.x), y - f64::from(start.y));
        if across >= 0.0 && down >= 0.0 {
            put(at, picture.rgba(across as u32, down as u32));
        }
    }
}

/// The corners of one unbroken line.
fn outline(object: &ObjectFacts) -> Vec<Place> {
    let place = |at: Point| (f64::from(at.x), f64::from(at.y));
    let (width, height) =
        (f64::from(object.area.size.width) - 1.0, f64::from(object.area.size.height) - 1.0);
    let radii = match &object.shape {
        Shape::Polyline(corners) => return corners.iter().copied().map(place).collect(),
        Shape::Polygon(corners) => {
            return corners.iter().chain(corners.first()).copied().map(place).collect();
        }
        _ if object.shape == Shape::Point || object.area.is_zero_sized() => {
            return vec![(-ARM, 0.0), (ARM, 0.0), (0.0, 0.0), (0.0, -ARM), (0.0, ARM)];
        }
        Shape::Ellipse => (width / 2.0, height / 2.0),
        Shape::Capsule => (width.min(height) / 2.0, width.min(height) / 2.0),
        Shape::Rectangle | Shape::Point | Shape::Text(_) => (0.0, 0.0),
    };
    let (left, top) = place(object.area.top_left - object.position);
    let (near, far) =
        ((left + radii.0, top + radii.1), (left + width - radii.0, top + height - radii.1));
    let mut corners: Vec<Place> = Vec::new();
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

fn on_map(object: &ObjectFacts, place: Place) -> Point {
    let (x, y) = turned(place, object.rotation);
    object.position + Point::new(x.round() as i32, y.round() as i32)
}

/// Clockwise, as y runs down.
fn turned((x, y): Place, degrees: i16) -> Place {
    let (sine, cosine) = libm::sincos(f64::from(degrees) / 360.0 * TAU);
    (x * cosine - y * sine, x * sine + y * cosine)
}
