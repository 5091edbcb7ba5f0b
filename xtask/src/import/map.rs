//! What a map editor's file holds, whichever editor it is. No picture has been opened yet.

use std::collections::BTreeMap;
use std::path::PathBuf;

use embedded_graphics::geometry::Point;

use crate::model::color::{Rgb, Rgba};
use crate::model::map::{Flips, NamedValue, ObjectFacts, Outline};
use crate::model::pixmap::{Area, Pixmap, Size};
use crate::model::property::{Class, Enum, Property};
use crate::name::Name;
use crate::source::{Span, Spanned};

/// The tint that changes nothing.
pub(crate) const UNTINTED: Rgba = [u8::MAX; 4];

/// How an importer reads the other files that a map names.
#[cfg(feature = "map-editors")]
pub(crate) type Open<'a> = &'a mut dyn FnMut(
    &Spanned<PathBuf>,
    &str,
) -> Result<
    std::sync::Arc<crate::source::Source>,
    crate::diagnostic::Diagnostic,
>;

#[derive(Default)]
pub(crate) struct Document {
    pub levels: Vec<Level>,
    pub tilesets: Vec<Tileset>,
    pub declared: Declared,
}

/// Types that the editor defines, whether or not anything has them yet.
#[derive(Default)]
pub(crate) struct Declared {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    pub values: Vec<NamedValue>,
    /// The properties of each tile that has any.
    pub tiles: Vec<Vec<Property>>,
}

pub(crate) struct Tileset {
    pub name: Name,
    /// `None` if each tile has a picture of its own.
    pub sheet: Option<Sheet>,
    /// Only those of which there is something to say.
    pub tiles: BTreeMap<u32, TileFacts>,
    /// How far from its cell each tile is drawn.
    pub offset: Point,
}

/// A picture that is cut into tiles, row by row.
pub(crate) struct Sheet {
    pub picture: Picture,
    pub tile: Size,
    pub margin: usize,
    pub spacing: usize,
    /// Whether what is left at the right and bottom makes tiles too, as it does in LDtk.
    pub has_partial_tiles: bool,
}

#[derive(Clone)]
pub(crate) struct Picture {
    pub path: Spanned<PathBuf>,
    /// The colour that means transparent.
    pub key: Option<Rgb>,
    /// Only this part of it.
    pub area: Option<Area>,
}

#[derive(Default)]
pub(crate) struct TileFacts {
    pub class: Option<Name>,
    pub properties: Vec<Property>,
    /// The tile that each frame shows, and for how long.
    pub animation: Vec<(Spanned<u32>, u16)>,
    pub picture: Option<Picture>,
}

pub(crate) struct Level {
    pub outline: Outline,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub objects: Vec<(ObjectFacts, Option<TileRef>)>,
}

pub(crate) struct Layer {
    pub name: Name,
    pub style: Style,
    pub cell: Size,
    pub content: Content,
}

/// What a layer has of its own and from the groups that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub is_visible: bool,
    pub offset: Point,
    pub parallax: [f64; 2],
    /// Multiplies each pixel. Its alpha is the layer's opacity.
    pub tint: Rgba,
}

#[cfg_attr(not(feature = "map-editors"), expect(dead_code, reason = "only editors have tiles"))]
pub(crate) enum Content {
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
#[cfg_attr(not(feature = "map-editors"), expect(dead_code, reason = "only editors have tiles"))]
pub(crate) enum Anchor {
    TopLeft,
    BottomLeft,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileRef {
    pub tileset: u32,
    pub id: u32,
    pub flips: Flips,
}

/// A tile at a place in its layer.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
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
        Self { is_visible: true, offset: Point::zero(), parallax: [1.0; 2], tint: UNTINTED }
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
            content: Content::Picture(Picture { path, key: None, area: None }, [false; 2]),
        };
        let outline = Outline::plain(name, size, cell, vec![layer.name.clone()]);
        Self {
            levels: vec![Level { outline, layers: vec![layer], objects: Vec::new() }],
            ..Self::default()
        }
    }

    /// Leaves out every layer but these, and shows those even if they are hidden.
    pub fn keep_layers(&mut self, wanted: &[Name]) {
        let is_wanted = |layer: &Name| wanted.iter().any(|name| name.is(layer));
        for level in &mut self.levels {
            level.outline.layers.retain(is_wanted);
            level.objects.retain(|(object, _)| is_wanted(&object.layer));
            level.layers.retain(|layer| is_wanted(&layer.name));
            level.layers.iter_mut().for_each(|layer| layer.style.is_visible = true);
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
pub(crate) fn multiplied(color: Rgba, by: Rgba) -> Rgba {
    std::array::from_fn(|channel| {
        ((u16::from(color[channel]) * u16::from(by[channel]) + 127) / 255) as u8
    })
}
