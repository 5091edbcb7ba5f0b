//! Defines the objects that are placed on a map, such as doors and spawn points.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::cell::Cell;
use super::tileset::Tileset;

/// One of Tiled's objects or LDtk's entities, or a character that a grid's `objects` names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Object<S: Tileset> {
    /// What it is, with its properties.
    pub class: S::Class,
    /// The name that its editor gives it, which may be empty.
    pub name: &'static str,
    /// The layer that it is on.
    pub layer: S::Layer,
    /// The point by which it was placed, and about which it turns.
    pub position: Point,
    /// In degrees, clockwise.
    pub rotation: i16,
    /// Whether its editor shows it.
    pub visible: bool,
    /// The object's outline.
    pub shape: &'static Shape,
    /// How far its position is from its top left corner.
    pub(crate) pivot: [i16; 2],
    pub(crate) size: [u16; 2],
    /// The tile that it shows, packed as a cell, or 0 if it shows none.
    pub(crate) tile: u16,
}

impl<S: Tileset> Object<S> {
    /// Returns the rectangle that the object takes on the map, before it is turned.
    pub const fn area(&self) -> Rectangle {
        let ([left, above], [width, height]) = (self.pivot, self.size);
        let top_left = Point::new(self.position.x - left as i32, self.position.y - above as i32);
        Rectangle::new(top_left, Size::new(width as u32, height as u32))
    }

    /// Returns the properties of the tile that it shows, if it is a tile object.
    pub fn tile(&self) -> Option<&'static S::Tile> {
        Some(S::tile(Cell::from_word(self.tile)?.tile()))
    }
}

/// An object's outline. Corners are relative to the object's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The object's whole area.
    Rectangle,
    /// The object's position alone.
    Point,
    /// The ellipse that fills the object's area.
    Ellipse,
    /// The object's area, with both ends rounded.
    Capsule,
    /// A closed outline.
    Polygon(&'static [Point]),
    /// An open outline.
    Polyline(&'static [Point]),
    /// Text, within the object's area.
    Text(&'static str),
}

/// A property's reference to an object, which is `ALL[link.map].objects()[link.object]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The index of the object's map in the group's `ALL`.
    pub map: usize,
    /// The index of the object among that map's objects.
    pub object: usize,
}
