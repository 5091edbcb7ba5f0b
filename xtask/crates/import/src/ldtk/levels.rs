//! Reads one level of an LDtk project, with its background picture.

use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::MapInfo;
use gridsprite_model::pixmap::{Area, Position, Size};

use super::definitions::Definitions;
use super::fields::{self, PointGrid};
use super::layers;
use crate::element::Element;
use crate::element::parse::{self, checked_pixels, expected};
use crate::map::{EditorLayer, ImageRef, LayerContent, LayerStyle, MapLevel, Stretch};

/// Level fields that identify it to the editor, and colour it in the world view.
const BOOKKEEPING: &str = "__header__ iid uid useAutoIdentifier __smartColor externalRelPath";
/// Level fields that are summed up by `__bgColor` and `__bgPos`, or follow from levels' positions.
const DERIVED: &str = "bgColor bgPivotX bgPivotY __neighbours";

/// A level, and where it lies in its world.
pub(super) struct PositionedLevel {
    pub level: MapLevel,
    pub position: Point,
    pub depth: i32,
}

/// Reads a level. `path` is the project file: even a level that has its own file gives paths
/// relative to the project.
pub(super) fn read(
    json: &Element<'_>,
    path: &Path,
    definitions: &Definitions,
    cells: &mut CellCount,
) -> Result<PositionedLevel, Diagnostic> {
    json.ignore(BOOKKEEPING);
    json.ignore(DERIVED);
    let side = |name: &str| {
        let text = json.required(name)?;
        let side = usize::try_from(parse::pixels(&text)?).ok().filter(|side| *side > 0);
        side.ok_or_else(|| expected("a size", &text))
    };
    let size = Size { width: side("pxWid")?, height: side("pxHei")? };
    let cell = definitions.cell;
    let grid = PointGrid { cell, offset: Point::zero() };
    let mut level = MapLevel::new(MapInfo {
        background: json.non_blank("__bgColor").as_ref().map(fields::color).transpose()?,
        properties: fields::read_all(
            json,
            &definitions.level_fields,
            &definitions.declared.enums,
            grid,
        )?,
        ..MapInfo::plain(json.required("identifier")?, size, cell, Vec::new())
    });

    if let Some(layer) = read_background(json, path, cell)? {
        level.info.layers.push(layer.name.clone());
        level.layers.push(layer);
    }
    // LDtk lists layers from the top down.
    for layer in json.required_child("layerInstances")?.items().iter().rev() {
        layers::add(layer, definitions, cells, &mut level)?;
    }
    let depth = json.integer("worldDepth")?.unwrap_or(0);
    Ok(PositionedLevel { level, position: json.point("worldX", "worldY")?, depth })
}

/// Reads a level's background picture, cropped and scaled as by LDtk's
/// `MapLevel.createBgTiledTexture`.
fn read_background(
    level: &Element<'_>,
    path: &Path,
    cell: Size,
) -> Result<Option<EditorLayer>, Diagnostic> {
    // Only `Repeat` matters here. LDtk saves the result of every other mode in `__bgPos`.
    let is_repeated = level.text("bgPos").is_some_and(|mode| mode.value == "Repeat");
    let Some(file) = level.path("bgRelPath", path) else {
        level.ignore("__bgPos");
        return Ok(None);
    };
    let Some(place) = level.child("__bgPos") else {
        let message = "LDtk could not open the level's background picture when it saved this";
        return Err(level
            .error(message)
            .also(&file.span, "the picture")
            .help("find or remove the picture in LDtk, and save again"));
    };
    let scale: [f64; 2] = fields::floats(&place, "scale")?;
    let [x, y, width, height] = fields::floats(&place, "cropRect")?;
    if scale.iter().any(|factor| *factor <= 0.0) || x < 0.0 || y < 0.0 {
        return Err(place.error("expected a scale above 0, and a part of the picture"));
    }
    let rounded = |length: f64| Ok(checked_pixels(length, &place.span())?.max(0) as usize);
    let size = Size {
        width: rounded(width.floor() * scale[0])?.max(1),
        height: rounded(height.floor() * scale[1])?.max(1),
    };

    let name = file.span.with("background picture".to_owned());
    let mut picture = ImageRef::whole(file);
    if scale == [1.0; 2] && x.fract() == 0.0 && y.fract() == 0.0 {
        picture.area = Some(Area { corner: Position { x: rounded(x)?, y: rounded(y)? }, size });
    } else {
        picture.stretch = Some(Stretch { size, start: [x, y], scale });
    }
    let style = LayerStyle { offset: fields::point(&place, "topLeftPx")?, ..LayerStyle::default() };
    Ok(Some(EditorLayer {
        name,
        style,
        cell,
        content: LayerContent::Picture(picture, [is_repeated; 2]),
    }))
}
