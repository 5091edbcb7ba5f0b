//! Defines tile maps: which tile is in each cell, and the objects placed among them.
//!
//! A *layer* is what a map editor shows. An editor may stack several tiles in one cell of a layer,
//! so a layer is stored as one or more *planes*, each with at most one tile in a cell.

pub mod tiling;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_runtime::cell::Cell;
pub use gridsprite_runtime::cell::Flips;
use gridsprite_runtime::plane::WITH_MAP;

use self::tiling::Tiling;
use super::color::Rgb;
use super::pixmap::{Pixmap, Size};
use super::property::{Property, Schema, Value};
use super::sprite::Sprite;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::Name;

/// The name of the property that holds a tile's or a map's class.
pub const CLASS: &str = "class";
/// The name of the property that holds a tile's number in its tileset.
pub const ID: &str = "id";
/// The name of the property that holds a tile's tileset, in a group that has several.
pub const TILESET: &str = "tileset";

/// The maps of one group. The group has a single sprite, with a frame for each of `tiles`, followed
/// by the remaining frames of the animated tiles.
#[derive(Default)]
pub struct Maps {
    pub maps: Vec<TileMap<Cell>>,
    /// Animated tiles come first.
    pub tiles: Vec<Tile>,
    /// The names of the layers of all the maps, without repeats.
    pub layers: Vec<Name>,
    pub values: Vec<NamedValue>,
    pub schema: Schema,
    /// Finds an object by its key, as `(index of the map, index of the object)`.
    pub links: HashMap<String, (usize, usize)>,
    /// The size of the screen, if the manifest gives it.
    pub screen: Option<Size>,
    pub tiling: Tiling,
    /// The tiles for an engine that cannot flip them. They are made when an output first asks.
    pub unflipped: std::cell::OnceCell<Unflipped>,
}

/// A group's tiles, with a separate frame for each flip that the maps use.
pub struct Unflipped {
    /// The first frame is blank, for empty cells.
    pub sprite: Sprite,
    /// The frame that shows each different cell.
    pub frames: HashMap<Cell, usize>,
    /// The animation of each animated cell.
    pub animations: Vec<EvenAnimation>,
}

/// An animation of `count` consecutive frames from `first`, each shown for `ticks` ticks.
pub struct EvenAnimation {
    pub first: usize,
    pub count: usize,
    pub ticks: usize,
}

#[derive(Clone)]
pub struct Tile {
    /// The steps of the tile's animation, as `(frame of the group's sprite, milliseconds)`.
    pub frames: Vec<(usize, u16)>,
    /// Empty for a tile that was cut from a larger picture.
    pub properties: Vec<Property>,
}

/// A name for one of the numbers in a layer of values.
#[derive(Clone)]
pub struct NamedValue {
    pub layer: Name,
    pub name: Name,
    pub value: u16,
}

/// One map. `C` is what a cell holds: a [`PlacedTile`] at first, and a [`Cell`] once the group's tiles
/// have their final numbers.
pub struct TileMap<C> {
    pub info: MapInfo,
    /// The planes, from the bottom up. A layer has as many as its tallest stack has tiles. An empty
    /// layer has one blank cell, which tells a program that fills it where its cells are.
    pub planes: Vec<Plane<C>>,
    pub objects: Vec<Object<C>>,
}

/// Everything about a map except its cells and objects. Positions are in the editor's pixels.
pub struct MapInfo {
    pub name: Name,
    pub bounds: Rectangle,
    /// The area that the editor shows, which exceeds `bounds` if layers are shifted.
    pub extent: Rectangle,
    pub cell: Size,
    pub background: Option<Rgb>,
    /// The names of the layers of every kind, from the bottom up.
    pub layers: Vec<Name>,
    pub properties: Vec<Property>,
}

/// One of the tiles that a group's art has been cut into, and how it is flipped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlacedTile {
    pub tile: u32,
    pub flips: Flips,
}

impl From<Cell> for PlacedTile {
    fn from(cell: Cell) -> Self {
        Self { tile: cell.tile() as u32, flips: cell.flips() }
    }
}

/// A grid of cells that holds a layer, or one level of a layer's stacked tiles.
pub struct Plane<C> {
    pub layer: Name,
    pub is_visible: bool,
    /// The position of the first cell's top left pixel.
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

/// Everything about an object except its tile.
#[derive(Clone)]
pub struct ObjectFacts {
    /// The identifier by which links refer to the object.
    pub key: String,
    /// The name may be empty. Its span locates the object in its file.
    pub name: Name,
    pub class: Name,
    pub layer: Name,
    /// The point by which the object was placed, and about which it rotates.
    pub position: Point,
    /// The object's bounds before rotation.
    pub area: Rectangle,
    /// In degrees, clockwise.
    pub rotation: i16,
    pub is_visible: bool,
    pub shape: ObjectShape,
    pub properties: Vec<Property>,
    pub stacking: Stacking,
}

impl ObjectFacts {
    /// Describes a nameless object that covers one cell, whose top left pixel is at `corner`.
    pub fn in_cell(class: &Name, layer: &Name, corner: Point, cell: Size) -> Self {
        Self {
            key: String::new(),
            name: class.span.with(String::new()),
            class: class.clone(),
            layer: layer.clone(),
            position: corner,
            area: rectangle(corner, cell),
            rotation: 0,
            is_visible: true,
            shape: ObjectShape::Rectangle,
            properties: Vec::new(),
            stacking: Stacking::default(),
        }
    }
}

/// An object's place in the drawing order.
#[derive(Clone, Copy, Default)]
pub struct Stacking {
    /// How many of the map's planes are drawn before the object.
    pub planes_below: usize,
    /// The object's position among the map's objects, from the bottom up.
    pub rank: usize,
}

/// The shape of an object. Corners are relative to the object's position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ObjectShape {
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

    /// Lists the numbers of a map's layers of every kind, from the bottom up.
    pub fn layers_of(&self, map: &TileMap<Cell>) -> Vec<usize> {
        let mut numbers: Vec<usize> = Vec::new();
        for number in map.info.layers.iter().map(|layer| self.layer_number(layer)) {
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        numbers
    }

    /// Lists the tiles whose class no other tile has, each with that class. A tile of a grid has its
    /// sprite's name as its class.
    pub fn named_tiles(&self) -> Vec<(&Name, Cell)> {
        // The schema's first copy of a name has the place that an error about it should show.
        let mut names: HashMap<&str, &Name> = HashMap::new();
        for variant in self.schema.enums.iter().flat_map(|each| &each.variants) {
            names.entry(variant.as_str()).or_insert(variant);
        }
        let mut by_class: BTreeMap<String, Vec<(&Name, Cell)>> = BTreeMap::new();
        for (number, tile) in self.tiles.iter().enumerate() {
            if let Some(Value::Variant(class)) = tile.property(CLASS)
                && let Some(&name) = names.get(class.as_str())
                && let Some(cell) = Cell::new(number, Flips::default())
            {
                by_class.entry(name.to_lowercase()).or_default().push((name, cell));
            }
        }
        by_class.into_values().filter(|tiles| tiles.len() == 1).flatten().collect()
    }

    /// Returns the index of an object's class in the schema.
    pub fn class_number(&self, object: &ObjectFacts) -> usize {
        let classes = &self.schema.classes;
        classes.iter().position(|class| class.name.value == object.class.value).unwrap_or(0)
    }

    pub fn find(&self, name: &Name) -> Result<&TileMap<Cell>, Diagnostic> {
        Ok(&self.maps[name.find("map", self.maps.iter().map(|map| &map.info.name))?])
    }

    /// Returns how far from its origin a plane is drawn with the camera at (0, 0).
    pub fn parallax_offset(&self, plane: &Plane<Cell>) -> Result<Point, Diagnostic> {
        if plane.parallax == Parallax::NONE || plane.tiles().is_none() {
            return Ok(Point::zero());
        }
        match self.screen {
            Some(Size { width, height }) => {
                Ok(plane.parallax.shift(Point::new(width as i32, height as i32) / 2))
            }
            None if plane.is_blank() => Ok(Point::zero()),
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

    /// Lists the numbers of the tiles that [`own_tiles`] selects.
    pub fn own_tiles(&self) -> Vec<usize> {
        own_tiles(self.tiles.iter().map(|tile| &tile.properties[..]))
    }

    pub fn animated(&self) -> &[Tile] {
        &self.tiles[..self.tiles.partition_point(|tile| tile.frames.len() > 1)]
    }

    pub fn planes(&self) -> impl Iterator<Item = &Plane<Cell>> {
        self.maps.iter().flat_map(|map| &map.planes)
    }

    /// Lists the cell of every tile that a layer or an object shows, with repeats.
    pub fn shown_cells(&self) -> impl Iterator<Item = Cell> {
        let of_layers = self.planes().flat_map(Plane::placed).map(|(_, cell)| cell);
        let objects = self.maps.iter().flat_map(|map| &map.objects);
        of_layers.chain(objects.filter_map(|object| object.tile))
    }

    /// Lists the different cells that are shown flipped.
    pub fn flipped_cells(&self) -> BTreeSet<Cell> {
        self.shown_cells().filter(|cell| cell.flips() != Flips::default()).collect()
    }
}

impl Tile {
    /// Returns `None` if the tile has no value of its own for the property.
    pub fn property(&self, name: &str) -> Option<&Value> {
        let own = self.properties.iter().find(|property| property.name.value == name);
        own.map(|property| &property.value)
    }

    pub fn duration_ms(&self) -> u32 {
        self.frames.iter().map(|&(_, ms)| u32::from(ms)).fold(0, u32::saturating_add)
    }
}

impl MapInfo {
    /// Describes a map that comes from no editor, and so has no offset, background or properties.
    /// `size` is in pixels.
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
    /// Returns the plane's size in cells.
    pub fn size(&self) -> Size {
        match &self.cells {
            Cells::Tiles(tiles) => tiles.size(),
            Cells::Values(values) => values.size(),
        }
    }

    /// Returns true for the plane of an empty layer.
    pub fn is_blank(&self) -> bool {
        match &self.cells {
            Cells::Tiles(tiles) => matches!(tiles.pixels(), [None]),
            Cells::Values(values) => values.pixels() == [0],
        }
    }

    pub fn tiles(&self) -> Option<&Pixmap<Option<C>>> {
        match &self.cells {
            Cells::Tiles(tiles) => Some(tiles),
            Cells::Values(_) => None,
        }
    }

    /// Lists the cells that have a tile, each with the position of its top left pixel.
    pub fn placed(&self) -> impl Iterator<Item = (Point, C)> {
        let cells = self.tiles().map_or(&[][..], Pixmap::pixels).iter().enumerate();
        cells.filter_map(|(index, cell)| cell.map(|cell| (self.corner_of(index), cell)))
    }

    /// Returns the top left pixel of the cell with this index, counting row by row.
    pub fn corner_of(&self, index: usize) -> Point {
        let at = self.size().position_of(index);
        self.origin + Point::new((at.x * self.cell.width) as i32, (at.y * self.cell.height) as i32)
    }
}

impl ObjectShape {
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

    /// Returns a text object's text, and `""` for any other shape.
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

/// Lists the tiles that a program can know, given the properties of each. Those are the tiles of an
/// editor, a grid or a tileset. Tiles that were cut from pictures count only if there are no others.
pub fn own_tiles<'a>(properties: impl Iterator<Item = &'a [Property]>) -> Vec<usize> {
    let are_known: Vec<bool> = properties.map(|own| !own.is_empty()).collect();
    let has_known = are_known.contains(&true);
    (0..are_known.len()).filter(|&tile| are_known[tile] || !has_known).collect()
}

/// Makes an embedded-graphics rectangle from a pixmap's size.
pub fn rectangle(top_left: Point, size: Size) -> Rectangle {
    let size = embedded_graphics::geometry::Size::new(size.width as u32, size.height as u32);
    Rectangle::new(top_left, size)
}

/// Returns the bottom right pixel, or the top left one if the rectangle is empty.
pub fn last_pixel(area: Rectangle) -> Point {
    area.bottom_right().unwrap_or(area.top_left)
}

/// Returns the smallest rectangle that contains both.
pub fn enclosing(one: Rectangle, other: Rectangle) -> Rectangle {
    Rectangle::with_corners(
        one.top_left.component_min(other.top_left),
        last_pixel(one).component_max(last_pixel(other)),
    )
}

/// How a layer scrolls relative to its map.
///
/// Editors shift such a layer in proportion to how far the middle of the screen is from `rest`. A
/// device knows only the camera, which is at the screen's top left corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parallax {
    /// How far the layer scrolls when the camera moves 256 pixels, as `[x, y]`.
    pub factors: [i16; 2],
    /// Where the middle of the screen is on the map when the layer is not shifted.
    pub rest: Point,
}

impl Parallax {
    pub const NONE: Self = Self { factors: [WITH_MAP; 2], rest: Point::zero() };

    /// Returns `None` if a factor is too large to store.
    pub fn new(factors: [f64; 2], rest: Point) -> Option<Self> {
        let [across, down] =
            factors.map(|factor| i16::try_from((factor * f64::from(WITH_MAP)).round() as i64).ok());
        let factors = [across?, down?];
        Some(if factors == Self::NONE.factors { Self::NONE } else { Self { factors, rest } })
    }

    /// Returns how far the layer is shifted while this point of the map is in the screen's middle.
    pub fn shift(self, middle: Point) -> Point {
        let along = |axis: usize| {
            let lag = i64::from(WITH_MAP) - i64::from(self.factors[axis]);
            let distance = i64::from(middle[axis]) - i64::from(self.rest[axis]);
            let rounded = (lag * distance + i64::from(WITH_MAP / 2)).div_euclid(WITH_MAP.into());
            // No layer reaches this far, and sums of a few such distances cannot overflow.
            rounded.clamp(-(1 << 28), 1 << 28) as i32
        };
        Point::new(along(0), along(1))
    }
}
