//! A map from Tiled in, as XML or JSON, and its layers and objects out.

mod cells;
mod draft;
mod layers;
mod objects;
mod project;
mod properties;
mod reader;
mod tilesets;
mod types;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use self::cells::Order;
use self::layers::Layers;
use self::reader::Reader;
use self::types::Types;
use super::element::{self, Element, within_reach};
use super::map::{Content, Document, Level, Open, Style};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::CellCount;
use crate::model::color::Rgb;
use crate::model::map::{Outline, rectangle};
use crate::model::pixmap::Size;
use crate::source::{Source, Span, Spanned};
use crate::text;

/// Tiled keeps an infinite map in squares of this many cells, and shows those that have a tile.
const CHUNK: i32 = 16;

/// `project` is the `.tiled-project` file that defines its classes and enums, if it has one.
pub(crate) fn read(
    path: &Path,
    source: &Arc<Source>,
    project: Option<&Spanned<PathBuf>>,
    open: Open<'_>,
    cells: &mut CellCount,
    warnings: &mut Diagnostics,
) -> Result<Document, Diagnostic> {
    let types = match project {
        Some(file) => element::read(&open(file, "project")?, "a Tiled project", project::read)?,
        None => Types::default(),
    };
    let mut reader = Reader::new(open, &types, warnings);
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
    let cell = map.size("tilewidth", "tileheight")?;
    let is_infinite = map.flag("infinite")?.unwrap_or(false);
    let mut layers = Layers {
        path,
        cell,
        order: Order::of(map),
        numbering: tilesets::read_all(map, path, reader)?,
        cells,
        templates: Default::default(),
        names: Vec::new(),
        offsets: Vec::new(),
        layers: Vec::new(),
        objects: Vec::new(),
    };
    layers.read_group(map, Style::default(), 0, reader)?;

    let Layers { names, offsets, layers, objects, .. } = layers;
    let tile_layers = layers.iter().filter_map(|layer| match &layer.content {
        Content::Tiles { stamps, .. } => Some(stamps),
        Content::Values(_) | Content::Picture(..) => None,
    });
    let bounds = if is_infinite {
        chunks_around(tile_layers.flatten().map(|stamp| stamp.at), cell)
    } else {
        let side = |name: &str, cell: usize| {
            let cells: u16 = map.required_whole(name)?;
            within_reach(f64::from(cells.max(1)) * cell as f64, &map.span())
                .map(|side| side as usize)
        };
        rectangle(
            Point::zero(),
            Size { width: side("width", cell.width)?, height: side("height", cell.height)? },
        )
    };
    let least = offsets.iter().copied().fold(Point::zero(), Point::component_min);
    let most = offsets.iter().copied().fold(Point::zero(), Point::component_max);
    let corner = bounds.bottom_right().unwrap_or(bounds.top_left);
    let outline = Outline {
        name: Span::file(path).with(text::stem(path)),
        bounds,
        extent: Rectangle::with_corners(bounds.top_left + least, corner + most),
        cell,
        background: properties::color(map, "backgroundcolor")?.map(Rgb::without_alpha),
        layers: names,
        properties: properties::with_defaults(map, map.name("class").as_ref(), reader.types)?,
    };
    Ok(Level { outline, layers, objects })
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
