//! Reads a map from Tiled, as XML or JSON.
//!
//! The `tiled` crate reads maps only as XML, does not read a project's classes and enums, and skips
//! what it does not know. This reader covers those, and keeps the place of each value for errors.

mod cells;
mod layers;
mod object_data;
mod objects;
mod project;
mod properties;
mod tilesets;
mod values;
pub mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use encoding_rs::{Encoding, UTF_8};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::{MapInfo, rectangle};
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Source, Span, Spanned};
use gridsprite_model::text;

use self::cells::RenderOrder;
use self::layers::LayerCollector;
use self::properties::PropertyScope;
use self::tilesets::TiledLoader;
use super::element::parse::checked_pixels;
use super::element::{self, Element};
use super::map::{LayerContent, LayerStyle, MapDocument, MapLevel, OpenMapFile};
use crate::xml::declared_encoding;

/// The side, in cells, of the square chunks that Tiled stores an infinite map in.
const CHUNK: i32 = 16;

/// Map fields that describe the file, or are the editor's own bookkeeping.
const BOOKKEEPING: &str =
    "version tiledversion compressionlevel nextlayerid nextobjectid editorsettings";
/// Map fields that Tiled always saves, but uses only when the map is not orthogonal.
const NON_ORTHOGONAL: &str = "hexsidelength staggeraxis staggerindex skewx skewy";

/// Decodes XML in the encoding that it declares, and any other file as ordinary text.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let Some(label) = declared_encoding(bytes) else { return text::decode(path, bytes) };
    match Encoding::for_label_no_replacement(label) {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Some(encoding) if encoding.name().starts_with("UTF-16") => {
            text::decode_as(path, bytes, UTF_8)
        }
        Some(encoding) => text::decode_as(path, bytes, encoding),
        None => {
            let message = format!("the file is in an unknown encoding, `{}`", label.escape_ascii());
            Err(Diagnostic::error(Code::Syntax, &Span::file(path), message).help(text::RESAVE))
        }
    }
}

/// Reads a map. `project` is the `.tiled-project` file that defines its classes and enums, if any.
pub fn read(
    path: &Path,
    source: &Arc<Source>,
    project: Option<&Spanned<PathBuf>>,
    open: OpenMapFile<'_>,
    cells: &mut CellCount,
) -> Result<MapDocument, Diagnostic> {
    let types = project::read(project, open)?;
    let mut loader = TiledLoader::new(open, PropertyScope { types: &types, map: &source.name });
    let level = element::read(source, "a Tiled map", |map| level(path, map, &mut loader, cells))?;
    let tilesets = loader.tilesets;
    Ok(MapDocument { levels: vec![level], tilesets, declared: types.into_declared() })
}

fn level(
    path: &Path,
    map: &Element<'_>,
    loader: &mut TiledLoader<'_>,
    cells: &mut CellCount,
) -> Result<MapLevel, Diagnostic> {
    check_kind(map)?;
    map.ignore(BOOKKEEPING);
    map.ignore(NON_ORTHOGONAL);
    let cell = map.size("tilewidth", "tileheight")?;
    let name = Span::file(path).with(gridsprite_model::text::stem(path));
    let mut layers = LayerCollector {
        path,
        order: RenderOrder::of(map)?,
        gid_table: tilesets::read_all(map, path, loader)?,
        cells,
        offsets: Vec::new(),
        level: MapLevel::new(MapInfo::plain(name, cell, cell, Vec::new())),
    };
    let parallax_rest = map.point("parallaxoriginx", "parallaxoriginy")?;
    layers.read_group(map, LayerStyle { parallax_rest, ..LayerStyle::default() }, 0, loader)?;

    let LayerCollector { offsets, mut level, .. } = layers;
    let bounds = bounds(map, &level)?;
    let least = offsets.iter().copied().fold(Point::zero(), Point::component_min);
    let most = offsets.iter().copied().fold(Point::zero(), Point::component_max);
    let corner = bounds.bottom_right().unwrap_or(bounds.top_left);
    let info = &mut level.info;
    info.bounds = bounds;
    info.extent = Rectangle::with_corners(bounds.top_left + least, corner + most);
    info.properties = loader.scope.read_with_class(map, "map")?;
    if let Some(color) = values::color(map, "backgroundcolor")?.filter(|color| color[3] > 0) {
        info.background = Some(Rgb::without_alpha(color));
        let name = map.span().with("background".to_owned());
        info.properties.extend(values::transparency(&name, color[3]));
    }
    level.inherited_properties = std::mem::take(&mut loader.tileset_properties);
    Ok(level)
}

/// Returns the map's area in pixels. An infinite map covers the chunks that hold a tile.
fn bounds(map: &Element<'_>, level: &MapLevel) -> Result<Rectangle, Diagnostic> {
    let cell = level.info.cell;
    if map.boolean("infinite")?.unwrap_or(false) {
        map.ignore("width height");
        let stamps = level.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Tiles { stamps, .. } => &stamps[..],
            LayerContent::Values(_) | LayerContent::Picture(..) => &[],
        });
        return Ok(chunks_around(stamps.map(|stamp| stamp.at), cell));
    }
    let side = |name: &str, cell: usize| {
        let cells: u16 = map.required_integer(name)?;
        checked_pixels(f64::from(cells.max(1)) * cell as f64, &map.span()).map(|side| side as usize)
    };
    let size = Size { width: side("width", cell.width)?, height: side("height", cell.height)? };
    Ok(rectangle(Point::zero(), size))
}

/// Checks that the file is a map, and that the map is orthogonal.
fn check_kind(map: &Element<'_>) -> Result<(), Diagnostic> {
    let kind = map.tag().map(str::to_owned).or_else(|| Some(map.text("type")?.value));
    let is_map = kind.as_ref().is_none_or(|kind| kind == "map");
    let Some(orientation) = map.text("orientation").filter(|_| is_map) else {
        let seems = kind.map_or(String::new(), |kind| format!(": it holds a `{kind}`"));
        return Err(map
            .error(format!("`{}` is not a map from Tiled or LDtk{seems}", map.source.name))
            .help(
                "a map names its own tilesets and templates; `\"!pattern\"` leaves other files out",
            ));
    };
    if orientation.value == "orthogonal" {
        return Ok(());
    }
    let message = format!("the map is {orientation}, and only an orthogonal one can be drawn");
    Err(Diagnostic::error(Code::Map, &orientation.span, message))
}

/// Returns the rectangle around the chunks that hold some cells. `corners` yields each cell's
/// bottom left corner.
fn chunks_around(corners: impl Iterator<Item = Point>, cell: Size) -> Rectangle {
    let chunk = Point::new(cell.width as i32, cell.height as i32) * CHUNK;
    let start = |corner: Point| {
        Point::new(corner.x.div_euclid(chunk.x), (corner.y - 1).div_euclid(chunk.y))
            .component_mul(chunk)
    };
    let mut starts = corners.map(start);
    let Some(first) = starts.next() else { return rectangle(Point::zero(), cell) };
    let (mut least, mut most) = (first, first);
    for start in starts {
        least = least.component_min(start);
        most = most.component_max(start);
    }
    Rectangle::with_corners(least, most + chunk - Point::new(1, 1))
}
