//! An LDtk project in, and its levels out.

mod definitions;
mod fields;
mod layers;

use std::path::Path;
use std::sync::Arc;

use embedded_graphics::geometry::Point;

use self::definitions::Definitions;
use super::element::{self, Element, expected};
use super::map::{Content, Document, Layer, Level, Open, Picture, Style};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::CellCount;
use crate::model::map::{Outline, rectangle};
use crate::model::pixmap::{Area, Position, Size};
use crate::model::property::{Property, Type, Value};
use crate::source::Source;

/// Whether JSON is LDtk's, which can be saved as `.json` too.
pub(crate) fn is_project(source: &Source) -> bool {
    source.text.contains("\"jsonVersion\"") && source.text.contains("\"defs\"")
}

pub(crate) fn read(
    path: &Path,
    source: &Arc<Source>,
    open: Open<'_>,
    cells: &mut CellCount,
    warnings: &mut Diagnostics,
) -> Result<Document, Diagnostic> {
    element::read(source, "an LDtk project", |project| {
        let definitions = Definitions::read(project, path, warnings)?;
        let mut listed = project.list("levels")?;
        for world in project.list("worlds")? {
            listed.extend(world.list("levels")?);
        }
        let mut levels: Vec<Level> = Vec::new();
        for entry in listed {
            let mut read =
                |level: &Element<'_>| read_level(level, path, &definitions, cells, warnings);
            levels.push(match entry.path("externalRelPath", path) {
                Some(file) => element::read(&open(&file, "level")?, "an LDtk level", read)?,
                None => read(&entry)?,
            });
        }
        if levels.is_empty() {
            return Err(project.error("the project has no level"));
        }
        Ok(Document { levels, tilesets: definitions.tilesets, declared: definitions.declared })
    })
}

/// `path` is the project's, from which even a level in a file of its own counts its paths.
fn read_level(
    level: &Element<'_>,
    path: &Path,
    definitions: &Definitions,
    cells: &mut CellCount,
    warnings: &mut Diagnostics,
) -> Result<Level, Diagnostic> {
    let side = |name: &str| {
        let text = level.required(name)?;
        let side = usize::try_from(element::pixels(&text)?).ok().filter(|side| *side > 0);
        side.ok_or_else(|| expected("a size", &text))
    };
    let bounds = rectangle(Point::zero(), Size { width: side("pxWid")?, height: side("pxHei")? });
    let name = level.required("identifier")?;
    let mut properties = fields::read_all(level, &definitions.level_fields, definitions.cell)?;
    let value = Value::Point(level.point("worldX", "worldY")?);
    properties.push(Property {
        name: name.span.with("world position".to_owned()),
        kind: Type::Point,
        value,
    });
    let outline = Outline {
        name,
        bounds,
        extent: bounds,
        cell: definitions.cell,
        background: level.name("__bgColor").as_ref().map(fields::color).transpose()?,
        layers: Vec::new(),
        properties,
    };

    let mut read = Level { outline, layers: Vec::new(), objects: Vec::new() };
    if let Some(layer) = background(level, path, definitions.cell, warnings)? {
        read.outline.layers.push(layer.name.clone());
        read.layers.push(layer);
    }
    // LDtk lists them from the top down.
    for layer in level.required_child("layerInstances")?.items().iter().rev() {
        layers::add(layer, definitions, cells, &mut read)?;
    }
    Ok(read)
}

fn background(
    level: &Element<'_>,
    path: &Path,
    cell: Size,
    warnings: &mut Diagnostics,
) -> Result<Option<Layer>, Diagnostic> {
    let (Some(file), Some(place)) = (level.path("bgRelPath", path), level.child("__bgPos")) else {
        return Ok(None);
    };
    if fields::reals::<2>(&place, "scale")? != [1.0; 2] {
        let message = "a level's background picture is left out if it is scaled";
        warnings.push(
            Diagnostic::warning(Code::Map, &file.span, message)
                .help("save it at the size at which it shows"),
        );
        return Ok(None);
    }
    let is_repeated = level.text("bgPos").is_some_and(|how| how.value == "Repeat");
    let [x, y, width, height] =
        fields::reals(&place, "cropRect")?.map(|number| usize::from(number as u16));
    let area = Area {
        corner: Position { x, y },
        size: Size { width: width.max(1), height: height.max(1) },
    };
    let name = file.span.with("background picture".to_owned());
    let picture = Picture { path: file, key: None, area: (!is_repeated).then_some(area) };
    let style = Style { offset: fields::point(&place, "topLeftPx")?, ..Style::default() };
    Ok(Some(Layer { name, style, cell, content: Content::Picture(picture, [is_repeated; 2]) }))
}
