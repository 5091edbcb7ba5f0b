//! The tilesets that a map or a template lists in, and what they say of their tiles out.

use std::collections::BTreeMap;
use std::path::Path;

use embedded_graphics::geometry::Point;

use super::reader::{Numbering, Reader};
use super::{draft, properties};
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::{self, Element, expected};
use crate::import::map::{Picture, Sheet, TileFacts, Tileset};
use crate::model::color::Rgb;
use crate::model::pixmap::{Area, Position};
use crate::model::property::overlay;
use crate::source::Spanned;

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
        numbering.push((entry.required_whole("firstgid")?, number));
    }
    numbering.sort_unstable();
    Ok(Numbering(numbering))
}

fn add(tileset: &Element<'_>, path: &Path, reader: &mut Reader<'_>) -> Result<(), Diagnostic> {
    reader.warn_unless(tileset, "tilerendersize", "tile", "tile render size");
    let gap = |name: &str| Ok(usize::from(tileset.whole::<u16>(name)?.unwrap_or(0)));
    let sheet = match picture(tileset, path)? {
        Some(picture) => Some(Sheet {
            picture,
            tile: tileset.size("tilewidth", "tileheight")?,
            margin: gap("margin")?,
            spacing: gap("spacing")?,
            has_partial_tiles: false,
        }),
        None => None,
    };
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for tile in tileset.each("tile", "tiles")? {
        tiles.insert(tile.required_whole("id")?, facts(&tile, path, reader)?);
    }
    let offset =
        tileset.child("tileoffset").map_or(Ok(Point::zero()), |offset| offset.point("x", "y"))?;
    let name = tileset.name("name").unwrap_or_else(|| tileset.span().with("tileset".to_owned()));
    reader.alignments.push(alignment(tileset)?);
    reader.tilesets.push(Tileset { name, sheet, tiles, offset });
    Ok(())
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

fn facts(
    tile: &Element<'_>,
    path: &Path,
    reader: &mut Reader<'_>,
) -> Result<TileFacts, Diagnostic> {
    let class = properties::class(tile);
    let mut properties = properties::with_defaults(tile, class.as_ref(), reader.types)?;
    if let Some(shapes) = tile.child("objectgroup") {
        overlay(&mut properties, draft::collision_boxes(&shapes, reader)?);
    }
    let mut picture = picture(tile, path)?;
    if let Some(picture) = picture.as_mut().filter(|_| tile.text("width").is_some()) {
        let start = |name: &str| Ok(usize::from(tile.whole::<u16>(name)?.unwrap_or(0)));
        let corner = Position { x: start("x")?, y: start("y")? };
        picture.area = Some(Area { corner, size: tile.size("width", "height")? });
    }
    let frames = tile.list("animation")?;
    let animation = frames.iter().map(|frame| step(frame, reader)).collect::<Result<_, _>>()?;
    Ok(TileFacts { class, properties, animation, picture })
}

fn step(frame: &Element<'_>, reader: &mut Reader<'_>) -> Result<(Spanned<u32>, u16), Diagnostic> {
    let id = frame.required("tileid")?;
    let asked: u32 = frame.required_whole("duration")?;
    let ms = asked.clamp(1, u16::MAX.into());
    if ms != asked {
        let message = format!("a frame shows for 1 to 65535 ms, so {asked} counts as {ms}");
        reader.warnings.push(Diagnostic::warning(Code::Map, &frame.span(), message));
    }
    Ok((id.span.with(element::whole(&id)?), ms as u16))
}

/// That of a tileset, a tile or an image layer.
pub(super) fn picture(owner: &Element<'_>, path: &Path) -> Result<Option<Picture>, Diagnostic> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let (file, key) = if owner.is_xml() {
        (image.path("source", path), properties::color(&image, "trans")?)
    } else {
        (owner.path("image", path), properties::color(owner, "transparentcolor")?)
    };
    if image.child("data").is_some() {
        return Err(image
            .error("a picture that is embedded in a map cannot be read")
            .help("save it as a file"));
    }
    Ok(file.map(|path| Picture { path, key: key.map(Rgb::without_alpha), area: None }))
}
