//! What a map editor's file holds, whichever editor it is. No picture has been opened yet.

#[cfg(feature = "map-editors")]
mod list;
mod stretch;

use std::collections::BTreeMap;
use std::path::PathBuf;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::{Flips, NamedValue, ObjectFacts, Outline, Parallax, Shape};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Pixmap, Size};
use gridsprite_model::property::{Class, Enum, Property};
use gridsprite_model::source::{Span, Spanned};

#[cfg(feature = "map-editors")]
pub use self::list::without_gaps;
pub use self::stretch::Stretch;

/// The tint that changes nothing.
pub const UNTINTED: Rgba = [u8::MAX; 4];

/// The property that says where a map's origin is in its world.
#[cfg(feature = "map-editors")]
pub const WORLD_POSITION: &str = "world position";
/// The property that says which world that is.
#[cfg(feature = "map-editors")]
pub const WORLD_NAME: &str = "world name";

/// How an importer reads the other files that a map names.
#[cfg(feature = "map-editors")]
pub type Open<'a> =
    &'a mut dyn FnMut(
        &Spanned<PathBuf>,
        &str,
    ) -> Result<std::sync::Arc<gridsprite_model::source::Source>, Diagnostic>;

#[derive(Default)]
pub struct Document {
    pub levels: Vec<Level>,
    pub tilesets: Vec<Tileset>,
    pub declared: Declared,
}

/// Types that the editor defines, whether or not anything has them yet.
#[derive(Default)]
pub struct Declared {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    pub values: Vec<NamedValue>,
    /// The properties of each tile that has any.
    pub tiles: Vec<Vec<Property>>,
}

pub struct Tileset {
    pub name: Name,
    /// `None` if each tile has a picture of its own.
    pub sheet: Option<Sheet>,
    /// Only those of which there is something to say.
    pub tiles: BTreeMap<u32, TileFacts>,
    /// How far from its cell each tile is drawn.
    pub offset: Point,
    /// The point by which a tile is placed as an object, in halves of its sides.
    pub alignment: [i32; 2],
    /// Whether a layer scales each tile to its cell.
    pub fills_cells: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// Whether its picture is part of the editor, and in no file.
    pub is_built_in: bool,
}

/// A picture that is cut into tiles, row by row.
pub struct Sheet {
    pub picture: Picture,
    pub tile: Size,
    pub margin: usize,
    pub spacing: usize,
    /// Whether what is left at the right and bottom makes tiles too, as it does in LDtk.
    pub has_partial_tiles: bool,
    /// The tiles in a row, if IDs do not follow the width of the picture as it is today.
    pub columns: Option<usize>,
}

#[derive(Clone)]
pub struct Picture {
    pub path: Spanned<PathBuf>,
    /// The colour that means transparent.
    pub key: Option<Rgb>,
    /// Only this part of it.
    pub area: Option<Area>,
    pub stretch: Option<Stretch>,
}

#[derive(Default)]
pub struct TileFacts {
    pub class: Option<Name>,
    pub properties: Vec<Property>,
    /// The tile that each frame shows, and for how long.
    pub animation: Vec<(Spanned<u32>, u16)>,
    pub picture: Option<Picture>,
    pub colliders: Vec<Collider>,
}

/// One of a tile's collision shapes. Places count from the tile's top left corner.
pub struct Collider {
    pub name: Name,
    pub class: Option<Name>,
    pub shape: Shape,
    /// The point about which it turns, and from which its corners count.
    pub position: Point,
    /// Before it is turned.
    pub area: Rectangle,
    /// In degrees, clockwise.
    pub rotation: f64,
    pub properties: Vec<Property>,
}

pub struct Level {
    pub outline: Outline,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    pub layer_facts: Vec<LayerFacts>,
    /// The properties of its tilesets, its world and its kinds of entity, which join its own.
    pub borrowed_properties: Vec<Property>,
}

/// What matters of a layer or a group only if the manifest keeps it.
pub struct LayerFacts {
    pub name: Name,
    pub is_visible: bool,
    /// Its own properties, under the names that they have among the map's.
    pub properties: Vec<Property>,
    /// Why it cannot be shown as its editor shows it.
    pub refusal: Option<Diagnostic>,
}

pub struct Object {
    /// A tile object's area is not yet aligned, and a side of 0 stands for the tile's own.
    pub facts: ObjectFacts,
    pub tile: Option<TileRef>,
    /// Its layer's, with its own opacity.
    pub style: Style,
    /// Orders the drawing of one layer's objects. Equal ones are drawn as they are listed.
    pub depth: f64,
    /// How its words are set, if it is text.
    pub text_style: Vec<Property>,
}

pub struct Layer {
    pub name: Name,
    pub style: Style,
    pub cell: Size,
    pub content: Content,
}

/// What a layer has of its own and from the groups that it is in.
#[derive(Clone, Copy)]
pub struct Style {
    /// The layer's position in its map, from the bottom up.
    pub number: usize,
    pub is_visible: bool,
    pub offset: Point,
    /// How far it moves as the camera moves by one pixel.
    pub parallax: [f64; 2],
    /// Where the middle of the screen is on the map when parallax does not shift the layer.
    pub parallax_rest: Point,
    /// Multiplies each pixel. Its alpha is the layer's opacity.
    pub tint: Rgba,
    /// The part of the map outside which its tiles are not drawn. Those hang by their top left.
    pub mask: Option<Rectangle>,
}

pub enum Content {
    /// In the order in which they are drawn.
    Tiles {
        stamps: Vec<Stamp>,
        anchor: Anchor,
    },
    Values(Pixmap<u16>),
    /// With whether it is repeated across, and down.
    Picture(Picture, [bool; 2]),
}

/// The corner by which a layer's tiles are placed. It matters for those that are not a cell's size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    TopLeft,
    BottomLeft,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileRef {
    pub tileset: u32,
    pub id: u32,
    pub flips: Flips,
}

/// A tile at a place in its layer.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub tile: TileRef,
    pub at: Point,
    pub alpha: u8,
    /// The byte of the layer's file at which it is written.
    pub written: u32,
}

impl Stamp {
    pub fn span(&self, layer: &Layer) -> Span {
        let start = self.written as usize;
        layer.name.span.source.span(start..start + 1)
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            number: 0,
            is_visible: true,
            offset: Point::zero(),
            parallax: [1.0; 2],
            parallax_rest: Point::zero(),
            tint: UNTINTED,
            mask: None,
        }
    }
}

impl Style {
    /// `layer` is the one that has this style.
    pub fn stored_parallax(&self, layer: &Name) -> Result<Parallax, Diagnostic> {
        Parallax::new(self.parallax, self.parallax_rest).ok_or_else(|| {
            let message = format!("layer `{layer}` has a parallax beyond 127, which is the limit");
            Diagnostic::error(Code::Limit, &layer.span, message)
        })
    }
}

impl Picture {
    /// Stands for all of a file, as it is.
    pub fn whole(path: Spanned<PathBuf>) -> Self {
        Self { path, key: None, area: None, stretch: None }
    }
}

impl Level {
    pub fn new(outline: Outline) -> Self {
        Self {
            outline,
            layers: Vec::new(),
            objects: Vec::new(),
            layer_facts: Vec::new(),
            borrowed_properties: Vec::new(),
        }
    }

    /// Leaves out every layer but these, and shows those even if they are hidden.
    pub fn keep_layers(&mut self, wanted: &[Name]) {
        let is_wanted = |layer: &Name| wanted.iter().any(|name| name.is(layer));
        let is_group =
            |name: &Name| !self.outline.layers.iter().any(|layer| layer.span == name.span);
        self.layer_facts.retain(|facts| is_wanted(&facts.name) || is_group(&facts.name));
        self.layer_facts.iter_mut().for_each(|facts| facts.is_visible = true);
        self.outline.layers.retain(is_wanted);
        self.objects.retain(|object| is_wanted(&object.facts.layer));
        self.layers.retain(|layer| is_wanted(&layer.name));
        self.layers.iter_mut().for_each(|layer| layer.style.is_visible = true);
    }
}

impl Declared {
    pub fn extend(&mut self, more: Self) {
        self.classes.extend(more.classes);
        self.enums.extend(more.enums);
        self.values.extend(more.values);
        self.tiles.extend(more.tiles);
    }
}

impl Document {
    /// One map, which is all of a picture of this size.
    pub fn of_picture(name: Name, path: Spanned<PathBuf>, size: Size, cell: Size) -> Self {
        let layer = Layer {
            name: name.span.with("picture".to_owned()),
            style: Style::default(),
            cell,
            content: Content::Picture(Picture::whole(path), [false; 2]),
        };
        let outline = Outline::plain(name, size, cell, vec![layer.name.clone()]);
        Self {
            levels: vec![Level { layers: vec![layer], ..Level::new(outline) }],
            ..Self::default()
        }
    }

    /// Every picture that it names, whether or not anything shows it.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let of_tilesets = self.tilesets.iter().flat_map(|tileset| {
            let own = tileset.tiles.values().filter_map(|tile| tile.picture.as_ref());
            own.chain(tileset.sheet.as_ref().map(|sheet| &sheet.picture))
        });
        let layers = self.levels.iter().flat_map(|level| &level.layers);
        of_tilesets.chain(layers.filter_map(|layer| match &layer.content {
            Content::Picture(picture, _) => Some(picture),
            Content::Tiles { .. } | Content::Values(_) => None,
        }))
    }
}

/// Each channel of one colour, scaled by that of another.
pub fn multiplied(color: Rgba, by: Rgba) -> Rgba {
    std::array::from_fn(|channel| {
        ((u16::from(color[channel]) * u16::from(by[channel]) + 127) / 255) as u8
    })
}

/// Multiplies a tint's alpha by an opacity from 0 to 1.
#[cfg(feature = "map-editors")]
pub fn faded(tint: Rgba, opacity: f64) -> Rgba {
    multiplied(tint, [u8::MAX, u8::MAX, u8::MAX, (255.0 * opacity) as u8])
}
