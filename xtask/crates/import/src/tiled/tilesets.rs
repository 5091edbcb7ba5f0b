//! Reads the tilesets that a map or a template lists.

use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};

use super::numbering::Numbering;
use super::reader::Reader;
use super::{pictures, tiles};
use crate::element::{self, Element, expected};
use crate::map::{Sheet, Tileset};

/// These describe the file, or follow from the picture. A tileset's own file may keep the
/// `firstgid` that it had in some map, where each map has its own.
const DERIVED: &str = "type version tiledversion tilecount columns firstgid";
/// These set up the editor's view of the tileset and its brushes, whose work is in the cells.
const EDITING: &str =
    "backgroundcolor editorsettings transformations terraintypes terrains wangsets";

/// `path` is that of the file that `parent` is in.
pub(super) fn read_all(
    parent: &Element<'_>,
    path: &Path,
    reader: &mut Reader<'_>,
) -> Result<Numbering, Diagnostic> {
    let mut listed = parent.each("tileset", "tilesets")?;
    // A template has only one.
    listed.extend(parent.child("tileset").filter(|_| !parent.is_xml()));

    let mut numbering: Vec<(u32, u32)> = Vec::new();
    for entry in listed {
        let mut number = reader.tilesets.len() as u32;
        match entry.path("source", path) {
            None => add(&entry, path, reader)?,
            Some(file) if reader.external.contains_key(&file.value) => {
                number = reader.external[&file.value]
            }
            Some(file) => {
                let source = (reader.open)(&file, "tileset")?;
                element::read(&source, "a Tiled tileset", |root| add(root, &file, reader))?;
                reader.external.insert(file.value, number);
            }
        }
        // Tiled reads nothing else of a tileset that has a file of its own.
        if entry.name("source").is_some() {
            entry.dismiss_all();
        }
        numbering.push((entry.required_whole("firstgid")?, number));
    }
    numbering.sort_unstable();
    Ok(Numbering(numbering))
}

fn add(tileset: &Element<'_>, path: &Path, reader: &mut Reader<'_>) -> Result<(), Diagnostic> {
    tileset.dismiss(DERIVED);
    tileset.dismiss(EDITING);
    let gap = |name: &str| Ok(usize::from(tileset.whole::<u16>(name)?.unwrap_or(0)));
    let sheet = match pictures::read(tileset, path)? {
        Some(picture) => Some(Sheet {
            picture,
            tile: tileset.size("tilewidth", "tileheight")?,
            margin: gap("margin")?,
            spacing: gap("spacing")?,
            has_partial_tiles: false,
            columns: None,
        }),
        None => {
            // Each tile of a collection has the size of its own picture.
            tileset.dismiss("tilewidth tileheight margin spacing");
            None
        }
    };
    let tiles = tiles::read_all(tileset, path, reader)?;
    check_grid(tileset, tiles.values().any(|tile| !tile.colliders.is_empty()))?;
    let offset =
        tileset.child("tileoffset").map_or(Ok(Point::zero()), |offset| offset.point("x", "y"))?;
    let name = tileset.name("name").unwrap_or_else(|| tileset.span().with("tileset".to_owned()));
    let properties = reader.scope.read_with_class(tileset, "tileset")?;
    reader.tileset_properties.extend(properties.into_iter().map(|each| each.within(&name)));
    reader.tilesets.push(Tileset {
        name,
        sheet,
        tiles,
        offset,
        alignment: alignment(tileset)?,
        fills_cells: is_second(tileset, "tilerendersize", ["tile", "grid"])?,
        keeps_aspect: is_second(tileset, "fillmode", ["stretch", "preserve-aspect-fit"])?,
        is_built_in: false,
    });
    Ok(())
}

/// Reads a field that is one of two words, and the first if it is left out.
fn is_second(
    owner: &Element<'_>,
    name: &str,
    [first, second]: [&str; 2],
) -> Result<bool, Diagnostic> {
    match owner.name(name) {
        Some(word) if word.value == second => Ok(true),
        Some(word) if word.value != first => {
            Err(expected(&format!("`{first}` or `{second}`"), &word))
        }
        _ => Ok(false),
    }
}

/// A tileset's grid is the one on which its collision shapes are drawn.
fn check_grid(tileset: &Element<'_>, has_colliders: bool) -> Result<(), Diagnostic> {
    let Some(grid) = tileset.child("grid") else { return Ok(()) };
    grid.dismiss("width height");
    match grid.name("orientation") {
        Some(kind) if has_colliders && kind.value != "orthogonal" => {
            let message = format!("the tileset's collision shapes lie on a grid that is {kind}");
            Err(Diagnostic::error(Code::Map, &kind.span, message)
                .help("set its Orientation to Orthogonal in Tiled"))
        }
        _ => Ok(()),
    }
}

fn alignment(tileset: &Element<'_>) -> Result<[i32; 2], Diagnostic> {
    let Some(word) = tileset.name("objectalignment") else { return Ok([0, 2]) };
    Ok(match word.as_str() {
        "topleft" => [0, 0],
        "top" => [1, 0],
        "topright" => [2, 0],
        "left" => [0, 1],
        "center" => [1, 1],
        "right" => [2, 1],
        "bottomleft" | "unspecified" => [0, 2],
        "bottom" => [1, 2],
        "bottomright" => [2, 2],
        _ => return Err(expected("an alignment", &word)),
    })
}
