//! Reads an LDtk tileset, with the tags and the data of its tiles.

use std::collections::BTreeMap;
use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::property::{Property, Type, Value};

use crate::element::{self, Element};
use crate::map::{Picture, Sheet, TileFacts, Tileset};

/// These follow from the picture, or matter only while it is edited.
const EDITING: &str = "__cHei pxWid pxHei cachedPixelData savedSelections tags tagsSourceEnumUid";

pub(super) fn read(written: &Element<'_>, path: &Path) -> Result<Tileset, Diagnostic> {
    written.dismiss(EDITING);
    let gap = |name: &str| Ok(usize::from(written.whole::<u16>(name)?.unwrap_or(0)));
    let (margin, spacing, columns) = (gap("padding")?, gap("spacing")?, gap("__cWid")?);
    let tile = written.size("tileGridSize", "tileGridSize")?;
    let sheet = written.path("relPath", path).map(|path| Sheet {
        picture: Picture::whole(path),
        tile,
        margin,
        spacing,
        has_partial_tiles: true,
        columns: (columns > 0).then_some(columns),
    });
    Ok(Tileset {
        name: written.required("identifier")?,
        sheet,
        tiles: tiles(written)?,
        offset: Point::zero(),
        alignment: [0; 2],
        fills_cells: false,
        keeps_aspect: false,
        is_built_in: written.name("embedAtlas").is_some(),
    })
}

fn tiles(tileset: &Element<'_>) -> Result<BTreeMap<u32, TileFacts>, Diagnostic> {
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for tag in tileset.list("enumTags")? {
        let property = Property {
            name: tag.required("enumValueId")?,
            kind: Type::Bool,
            value: Value::Bool(true),
        };
        for id in element::numbers(&tag.required_child("tileIds")?) {
            tiles.entry(id?.0).or_default().properties.push(property.clone());
        }
    }
    for entry in tileset.list("customData")? {
        let id = entry.required_whole("tileId")?;
        let Some(data) = entry.text("data") else { continue };
        let property = Property::new(&data.span, "data", Type::Text, Value::Text(data.value));
        tiles.entry(id).or_default().properties.push(property);
    }
    Ok(tiles)
}
