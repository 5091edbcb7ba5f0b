//! Reads a map from Tiled, as XML or JSON.

mod cells;
mod draft;
mod encoding;
mod layers;
mod numbering;
mod objects;
mod pictures;
mod project;
mod properties;
mod reader;
mod text;
mod tiles;
mod tilesets;
mod types;
mod values;
pub mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::{Outline, rectangle};
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Source, Span, Spanned};

use self::cells::Order;
pub use self::encoding::decode;
use self::layers::Layers;
use self::properties::Scope;
use self::reader::Reader;
use self::types::Types;
use super::element::{self, Element, within_reach};
use super::map::{Content, Document, Level, Open, Style};

/// Tiled keeps an infinite map in squares of this many cells, and shows those that have a tile.
const CHUNK: i32 = 16;

/// These describe the file, or are the editor's own bookkeeping.
const BOOKKEEPING: &str =
    "version tiledversion compressionlevel nextlayerid nextobjectid editorsettings";
/// Tiled keeps these for any map, but uses them only for one that is not orthogonal.
const OF_OTHER_GRIDS: &str = "hexsidelength staggeraxis staggerindex skewx skewy";

/// `project` is the `.tiled-project` file that defines its classes and enums, if it has one.
pub fn read(
    path: &Path,
    source: &Arc<Source>,
    project: Option<&Spanned<PathBuf>>,
    open: Open<'_>,
    cells: &mut CellCount,
) -> Result<Document, Diagnostic> {
    let types = project.map_or(Ok(Types::default()), |file| project::read(file, open))?;
    let mut reader = Reader::new(open, Scope { types: &types, map: &source.name });
    let level = element::read(source, "a Tiled map", |map| level(path, map, &mut reader, cells))?;
    let tilesets = reader.tilesets;
    Ok(Document { levels: vec![level], tilesets, declared: types.into_declared() })
}

fn level(
    path: &Path,
    map: &Element<'_>,
    reader: &mut Reader<'_>,
    cells: &mut CellCount,
) -> Result<Level, Diagnostic> {
    check_kind(map)?;
    map.dismiss(BOOKKEEPING);
    map.dismiss(OF_OTHER_GRIDS);
    let cell = map.size("tilewidth", "tileheight")?;
    let name = Span::file(path).with(gridsprite_model::text::stem(path));
    let mut layers = Layers {
        path,
        order: Order::of(map)?,
        numbering: tilesets::read_all(map, path, reader)?,
        cells,
        offsets: Vec::new(),
        level: Level::new(Outline::plain(name, cell, cell, Vec::new())),
    };
    let parallax_rest = map.point("parallaxoriginx", "parallaxoriginy")?;
    layers.read_group(map, Style { parallax_rest, ..Style::default() }, 0, reader)?;

    let Layers { offsets, mut level, .. } = layers;
    let bounds = bounds(map, &level)?;
    let least = offsets.iter().copied().fold(Point::zero(), Point::component_min);
    let most = offsets.iter().copied().fold(Point::zero(), Point::component_max);
    let corner = bounds.bottom_right().unwrap_or(bounds.top_left);
    let outline = &mut level.outline;
    outline.bounds = bounds;
    outline.extent = Rectangle::with_corners(bounds.top_left + least, corner + most);
    outline.properties = reader.scope.read_with_class(map, "map")?;
    if let Some(color) = values::color(map, "backgroundcolor")?.filter(|color| color[3] > 0) {
        outline.background = Some(Rgb::without_alpha(color));
        let name = map.span().with("background".to_owned());
        outline.properties.extend(values::transparency(&name, color[3]));
    }
    level.borrowed_properties = std::mem::take(&mut reader.tileset_properties);
    Ok(level)
}

fn bounds(map: &Element<'_>, level: &Level) -> Result<Rectangle, Diagnostic> {
    let cell = level.outline.cell;
    if map.flag("infinite")?.unwrap_or(false) {
        map.dismiss("width height");
        let stamps = level.layers.iter().flat_map(|layer| match &layer.content {
            Content::Tiles { stamps, .. } => &stamps[..],
            Content::Values(_) | Content::Picture(..) => &[],
        });
        return Ok(chunks_around(stamps.map(|stamp| stamp.at), cell));
    }
    let side = |name: &str, cell: usize| {
        let cells: u16 = map.required_whole(name)?;
        within_reach(f64::from(cells.max(1)) * cell as f64, &map.span()).map(|side| side as usize)
    };
    let size = Size { width: side("width", cell.width)?, height: side("height", cell.height)? };
    Ok(rectangle(Point::zero(), size))
}

fn check_kind(map: &Element<'_>) -> Result<(), Diagnostic> {
    let kind = map.tag().map(str::to_owned).or_else(|| Some(map.text("type")?.value));
    let Some(orientation) =
        map.text("orientation").filter(|_| kind.as_ref().is_none_or(|kind| kind == "map"))
    else {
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

/// `corners` has the bottom left one of each cell that has a tile.
fn chunks_around(corners: impl Iterator<Item = Point>, cell: Size) -> Rectangle {
    let chunk = Point::new(cell.width as i32, cell.height as i32) * CHUNK;
    let start = |corner: Point| {
        Point::new(corner.x.div_euclid(chunk.x), (corner.y - 1).div_euclid(chunk.y))
            .component_mul(chunk)
    };
    let starts = corners.map(start).map(|start| (start, start));
    match starts
        .reduce(|(least, most), (next, _)| (least.component_min(next), most.component_max(next)))
    {
        Some((least, most)) => Rectangle::with_corners(least, most + chunk - Point::new(1, 1)),
        None => rectangle(Point::zero(), cell),
    }
}
