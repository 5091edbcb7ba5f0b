//! One layer of an LDtk level in, and its tiles, values and entities out.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::definitions::Definitions;
use super::fields;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::{self, Element, within_reach};
use crate::import::map::{Anchor, Content, Layer, Level, Stamp, Style, TileRef};
use crate::limits::CellCount;
use crate::model::map::{Flips, ObjectFacts, Shape};
use crate::model::pixmap::{Pixmap, Size};
use crate::name::Name;

pub(super) fn add(
    layer: &Element<'_>,
    definitions: &Definitions,
    cells: &mut CellCount,
    level: &mut Level,
) -> Result<(), Diagnostic> {
    let name = layer.required("__identifier")?;
    let cell = layer.size("__gridSize", "__gridSize")?;
    let parallax = layer.whole("layerDefUid")?.and_then(|uid: i64| definitions.parallax.get(&uid));
    let style = Style {
        is_visible: layer.flag("visible")?.unwrap_or(true),
        offset: layer.point("__pxTotalOffsetX", "__pxTotalOffsetY")?,
        parallax: parallax.copied().unwrap_or([1.0; 2]),
        tint: [u8::MAX, u8::MAX, u8::MAX, alpha(layer, "__opacity")?],
    };
    level.outline.layers.push(name.clone());

    let values = values(layer, cells)?.map(Content::Values);
    let stamps = stamps(layer, definitions, cells)?;
    let tiles = (!stamps.is_empty()).then_some(Content::Tiles { stamps, anchor: Anchor::TopLeft });
    for content in values.into_iter().chain(tiles) {
        level.layers.push(Layer { name: name.clone(), style, cell, content });
    }
    for written in layer.list("entityInstances")? {
        level.objects.push((entity(&written, &name, style, cell, definitions)?, None));
    }
    Ok(())
}

fn alpha(owner: &Element<'_>, name: &str) -> Result<u8, Diagnostic> {
    Ok((255.0 * owner.real(name)?.unwrap_or(1.0)).round() as u8)
}

fn values(layer: &Element<'_>, cells: &mut CellCount) -> Result<Option<Pixmap<u16>>, Diagnostic> {
    let Some(list) =
        layer.child("intGridCsv").filter(|list| element::numbers(list).next().is_some())
    else {
        return Ok(None);
    };
    let side = |name: &str| layer.required_whole::<u16>(name).map(usize::from);
    let size = Size { width: side("__cWid")?, height: side("__cHei")? };
    cells.add(size.area() as u64, &layer.span())?;
    let mut values: Vec<u16> = Vec::new();
    for number in element::numbers(&list).take(size.area() + 1) {
        let (value, written) = number?;
        let too_large = |_| {
            Diagnostic::error(
                Code::Limit,
                &layer.source.span_of(written),
                "an IntGrid value is at most 65535",
            )
        };
        values.push(value.try_into().map_err(too_large)?);
    }
    if values.len() != size.area() {
        return Err(list.error(format!(
            "the layer is {size} cells, and this list does not have that many values"
        )));
    }
    Ok(Some(Pixmap::new(size, values)))
}

fn stamps(
    layer: &Element<'_>,
    definitions: &Definitions,
    cells: &mut CellCount,
) -> Result<Vec<Stamp>, Diagnostic> {
    let mut tiles = layer.list("gridTiles")?;
    tiles.extend(layer.list("autoLayerTiles")?);
    if tiles.is_empty() {
        return Ok(Vec::new());
    }
    cells.add(tiles.len() as u64, &layer.span())?;
    let uid = layer.required("__tilesetDefUid")?;
    let Some(&tileset) = definitions.tileset_numbers.get(&element::whole(&uid)?) else {
        return Err(Diagnostic::error(
            Code::Missing,
            &uid.span,
            format!("the project has no tileset {uid}"),
        ));
    };
    let stamp = |tile: &Element<'_>| {
        let bits: u8 = tile.whole("f")?.unwrap_or(0);
        let flips = Flips { x: bits & 1 != 0, y: bits & 2 != 0, transposed: false };
        Ok(Stamp {
            tile: TileRef { tileset, id: tile.required_whole("t")?, flips },
            at: fields::point(tile, "px")?,
            alpha: alpha(tile, "a")?,
            written: tile.span().range.start as u32,
        })
    };
    tiles.iter().map(stamp).collect()
}

fn entity(
    entity: &Element<'_>,
    layer: &Name,
    style: Style,
    cell: Size,
    definitions: &Definitions,
) -> Result<ObjectFacts, Diagnostic> {
    let class = entity.required("__identifier")?;
    let position = fields::point(entity, "px")? + style.offset;
    let size = entity.point("width", "height")?.component_max(Point::zero());
    let [across, down] = fields::reals(entity, "__pivot")?;
    let part =
        |side: i32, share: f64| within_reach(f64::from(side) * share.clamp(0.0, 1.0), &class.span);
    let top_left = position - Point::new(part(size.x, across)?, part(size.y, down)?);
    let declared =
        definitions.declared.classes.iter().find(|known| known.name.value == class.value);
    Ok(ObjectFacts {
        key: entity.text("iid").map(|iid| iid.value).unwrap_or_default(),
        name: class.span.with(String::new()),
        layer: layer.clone(),
        position,
        area: Rectangle::new(top_left, (size.x as u32, size.y as u32).into()),
        rotation: 0,
        is_visible: style.is_visible,
        shape: Shape::Rectangle,
        properties: fields::read_all(
            entity,
            declared.map_or(&[], |class| &class.properties),
            cell,
        )?,
        class,
    })
}
