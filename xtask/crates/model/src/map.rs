//! Tile maps: which tile is where, and the objects among them.

mod parallax;

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_runtime::cell::Cell;
pub use gridsprite_runtime::cell::Flips;

pub use self::parallax::Parallax;
use super::color::Rgb;
use super::pixmap::{Pixmap, Size};
use super::property::{Property, Schema};
use super::sprite::Sprite;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::Name;

/// The maps of a group. Its one sprite has a frame for each of `tiles`, and then the further
/// frames of those that are animated.
#[derive(Default)]
pub struct Maps {
    pub maps: Vec<TileMap<Cell>>,
    /// Those that are animated come first.
    pub tiles: Vec<Tile>,
    /// The name of every layer of any of its maps, each once.
    pub layers: Vec<Name>,
    pub values: Vec<NamedValue>,
    pub schema: Schema,
    /// Where the object with each key is: its map's number, and its own.
    pub links: HashMap<String, (usize, usize)>,
    /// The size of the screen, if the manifest gives it.
    pub screen: Option<Size>,
    /// For an engine that cannot flip a tile. It is made when an output first asks.
    pub unflipped: std::cell::OnceCell<Unflipped>,
}

/// A picture for each way in which some tile is placed.
pub struct Unflipped {
    /// Its first frame is blank.
    pub sprite: Sprite,
    /// Each cell that a map has, with the frame that shows it.
    pub frames: HashMap<Cell, usize>,
    /// The frames of an animated cell follow one another, and are equally long.
    pub animations: Vec<EvenAnimation>,
}

pub struct EvenAnimation {
    pub first: usize,
    pub count: usize,
    pub ticks: usize,
}

#[derive(Clone)]
pub struct Tile {
    /// The number of each frame's picture, and how long it shows.
    pub frames: Vec<(usize, u16)>,
    /// A piece of a picture has none.
    pub properties: Vec<Property>,
}

/// One of the values that a layer of values can have.
#[derive(Clone)]
pub struct NamedValue {
    pub layer: Name,
    pub name: Name,
    pub value: u16,
}

/// `C` is what a cell holds: a [`Placed`] until the group's tiles have their numbers.
pub struct TileMap<C> {
    pub outline: Outline,
    /// From the bottom up. A layer has one for each tile in its tallest stack, so none if it is empty.
    pub planes: Vec<Plane<C>>,
    pub objects: Vec<Object<C>>,
}

/// All of a map but what is in it. Places are in pixels, as its editor has them.
pub struct Outline {
    pub name: Name,
    pub bounds: Rectangle,
    /// What its editor shows of it, which is more if layers are shifted.
    pub extent: Rectangle,
    pub cell: Size,
    pub background: Option<Rgb>,
    /// Of every kind, from the bottom up.
    pub layers: Vec<Name>,
    pub properties: Vec<Property>,
}

/// One of the tiles that a group's art has been cut into, and how it is flipped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placed {
    pub tile: u32,
    pub flips: Flips,
}

/// A grid of cells.
pub struct Plane<C> {
    pub layer: Name,
    pub is_visible: bool,
    /// Where its first cell is.
    pub origin: Point,
    pub cell: Size,
    pub parallax: Parallax,
    pub cells: Cells<C>,
}

pub enum Cells<C> {
    Tiles(Pixmap<Option<C>>),
    /// Numbers that are never drawn, as in LDtk's IntGrid.
    Values(Pixmap<u16>),
}

pub struct Object<C> {
    pub facts: ObjectFacts,
    pub tile: Option<C>,
}

#[derive(Clone)]
pub struct ObjectFacts {
    /// What links to it say.
    pub key: String,
    /// It may be empty. Its place is the object's.
    pub name: Name,
    pub class: Name,
    pub layer: Name,
    /// The point by which it was placed, and about which it turns.
    pub position: Point,
    /// Before it is turned.
    pub area: Rectangle,
    /// In degrees, clockwise.
    pub rotation: i16,
    pub is_visible: bool,
    pub shape: Shape,
    pub properties: Vec<Property>,
    pub stacking: Stacking,
}

/// When an object is drawn.
#[derive(Clone, Copy, Default)]
pub struct Stacking {
    /// How many of its map's planes lie under it.
    pub planes_below: usize,
    /// Its position among the map's objects, from the bottom up.
    pub rank: usize,
}

/// Corners count from the object's position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Rectangle,
    Point,
    Ellipse,
    Capsule,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text(String),
}

impl Maps {
    pub fn layer_number(&self, layer: &Name) -> usize {
        self.layers.iter().position(|known| known.is(layer)).unwrap_or(0)
    }

    /// The position among the schema's classes of an object's.
    pub fn class_number(&self, object: &ObjectFacts) -> usize {
        self.schema
            .classes
            .iter()
            .position(|class| class.name.value == object.class.value)
            .unwrap_or(0)
    }

    pub fn find(&self, name: &Name) -> Result<&TileMap<Cell>, Diagnostic> {
        Ok(&self.maps[name.find("map", self.maps.iter().map(|map| &map.outline.name))?])
    }

    /// Returns how far from its origin a plane is drawn with the camera at (0, 0).
    pub fn parallax_offset(&self, plane: &Plane<Cell>) -> Result<Point, Diagnostic> {
        match self.screen {
            _ if plane.parallax == Parallax::NONE || plane.tiles().is_none() => Ok(Point::zero()),
            Some(Size { width, height }) => {
                Ok(plane.parallax.shift(Point::new(width as i32, height as i32) / 2))
            }
            None => {
                let message = format!(
                    "layer `{}` has parallax, so where it is drawn depends on the size of the screen",
                    plane.layer
                );
                Err(Diagnostic::error(Code::Missing, &plane.layer.span, message)
                    .help("give that in the `[[maps]]` table, as in `screen = [320, 240]`"))
            }
        }
    }

    pub fn animated(&self) -> &[Tile] {
        &self.tiles[..self.tiles.partition_point(|tile| tile.frames.len() > 1)]
    }

    pub fn planes(&self) -> impl Iterator<Item = &Plane<Cell>> {
        self.maps.iter().flat_map(|map| &map.planes)
    }
}

impl Tile {
    pub fn duration_ms(&self) -> u32 {
        self.frames.iter().map(|&(_, ms)| u32::from(ms)).fold(0, u32::saturating_add)
    }
}

impl Outline {
    /// That of a map of this many pixels, of which no editor has anything to say.
    pub fn plain(name: Name, size: Size, cell: Size, layers: Vec<Name>) -> Self {
        let bounds = rectangle(Point::zero(), size);
        Self {
            name,
            bounds,
            extent: bounds,
            cell,
            background: None,
            layers,
            properties: Vec::new(),
        }
    }
}

impl<C: Copy> Plane<C> {
    /// In cells.
    pub fn size(&self) -> Size {
        match &self.cells {
            Cells::Tiles(tiles) => tiles.size(),
            Cells::Values(values) => values.size(),
        }
    }

    pub fn tiles(&self) -> Option<&Pixmap<Option<C>>> {
        match &self.cells {
            Cells::Tiles(tiles) => Some(tiles),
            Cells::Values(_) => None,
        }
    }

    /// Each cell that has a tile, with where its top left pixel is.
    pub fn placed(&self) -> impl Iterator<Item = (Point, C)> {
        let cells = self.tiles().map_or(&[][..], Pixmap::pixels).iter().enumerate();
        cells.filter_map(|(index, cell)| cell.map(|cell| (self.corner_of(index), cell)))
    }

    /// The top left pixel of the cell with this number, counting row by row.
    pub fn corner_of(&self, index: usize) -> Point {
        let at = self.size().position_of(index);
        self.origin + Point::new((at.x * self.cell.width) as i32, (at.y * self.cell.height) as i32)
    }
}

impl Shape {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Point => "point",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
            Self::Text(_) => "text",
        }
    }

    /// Empty, unless it is words.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn corners(&self) -> &[Point] {
        match self {
            Self::Polygon(corners) | Self::Polyline(corners) => corners,
            _ => &[],
        }
    }
}

/// The rectangle of this size at a place.
pub fn rectangle(top_left: Point, size: Size) -> Rectangle {
    let size = embedded_graphics::geometry::Size::new(size.width as u32, size.height as u32);
    Rectangle::new(top_left, size)
}

/// An empty rectangle counts as its first pixel.
pub fn last_pixel(area: Rectangle) -> Point {
    area.bottom_right().unwrap_or(area.top_left)
}

pub fn enclosing(one: Rectangle, other: Rectangle) -> Rectangle {
    Rectangle::with_corners(
        one.top_left.component_min(other.top_left),
        last_pixel(one).component_max(last_pixel(other)),
    )
}
