//! The things that were placed on a map, apart from its tiles.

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
    /// It may be empty.
    pub name: &'static str,
    /// The layer that it is on.
    pub layer: S::Layer,
    /// The point by which it was placed, and about which it turns.
    pub position: Point,
    /// In degrees, clockwise.
    pub rotation: i16,
    /// Whether its editor shows it.
    pub visible: bool,
    /// Its outline.
    pub shape: &'static Shape,
    /// How far its position is from its top left corner.
    pub pivot: [i16; 2],
    pub size: [u16; 2],
    /// The tile that it shows, as a cell would hold it.
    pub tile: u16,
}

impl<S: Tileset> Object<S> {
    /// The rectangle that it takes on the map, before it is turned.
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

/// An object's outline. Corners count from its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Its whole area.
    Rectangle,
    /// Its position alone.
    Point,
    /// The ellipse that fills its area.
    Ellipse,
    /// Its area, with the two ends rounded.
    Capsule,
    /// A closed outline.
    Polygon(&'static [Point]),
    /// An open one.
    Polyline(&'static [Point]),
    /// These words, within its area.
    Text(&'static str),
}

/// Where an object is that a property refers to: `ALL[link.map].objects()[link.object]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// Its map's position in the group's `ALL`.
    pub map: usize,
    /// Its position among that map's objects.
    pub object: usize,
}
