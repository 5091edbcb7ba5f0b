//! Flattens a map's tree of layers, and gives each what its groups pass on.

use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::CellCount;
use gridsprite_model::name::Name;

use super::cells::{self, Order};
use super::numbering::Numbering;
use super::reader::Reader;
use super::{objects, pictures, values};
use crate::element::{Element, expected, within_reach};
use crate::map::{Anchor, Content, Layer, LayerFacts, Level, Style, UNTINTED, faded, multiplied};

const MOST_NESTING: usize = 32;

/// These matter only while a layer is edited. `color` is that of its objects' outlines.
const EDITING: &str = "id locked color";
/// Tiled saves these for every kind of layer, but draws only tile layers by them.
const IN_CELLS: &str = "x y width height";

pub(super) struct Layers<'a> {
    pub path: &'a Path,
    pub order: Order,
    pub numbering: Numbering,
    pub cells: &'a mut CellCount,
    /// The offset of each layer so far.
    pub offsets: Vec<Point>,
    pub level: Level,
}

impl Layers<'_> {
    /// `group` may be the map itself.
    pub fn read_group(
        &mut self,
        group: &Element<'_>,
        outer: Style,
        depth: usize,
        reader: &mut Reader<'_>,
    ) -> Result<(), Diagnostic> {
        if depth > MOST_NESTING {
            let message =
                format!("groups are nested more than {MOST_NESTING} deep, which is the limit");
            return Err(Diagnostic::error(Code::Limit, &group.span(), message));
        }
        for layer in group.each("layer imagelayer objectgroup group", "layers")? {
            layer.dismiss(EDITING);
            let kind = match layer.tag() {
                Some(tag) => layer.span().with(tag.to_owned()),
                None => layer.required("type")?,
            };
            let name = layer.name("name").unwrap_or_else(|| layer.span().with("layer".to_owned()));
            let style = Style { number: self.offsets.len(), ..style(&layer, &kind, outer)? };
            let properties = reader.scope.read_with_class(&layer, "layer")?;

            let has_pixels = if kind.value == "group" {
                layer.dismiss(IN_CELLS);
                self.read_group(&layer, style, depth + 1, reader)?;
                false
            } else {
                self.level.outline.layers.push(name.clone());
                self.offsets.push(style.offset);
                self.read_layer(&layer, &kind, &name, style, reader)?
            };
            // A group does not pass its blend mode on.
            let mode = layer.name("mode").filter(|mode| has_pixels && mode.value != "normal");
            self.level.layer_facts.push(LayerFacts {
                is_visible: style.is_visible,
                properties: properties.into_iter().map(|each| each.within(&name)).collect(),
                refusal: mode.map(|mode| blended(&name, &mode)),
                name,
            });
        }
        Ok(())
    }

    /// Returns whether the layer has anything to draw.
    fn read_layer(
        &mut self,
        layer: &Element<'_>,
        kind: &Name,
        name: &Name,
        style: Style,
        reader: &mut Reader<'_>,
    ) -> Result<bool, Diagnostic> {
        let cell = self.level.outline.cell;
        let content = match kind.as_str() {
            "layer" | "tilelayer" => {
                let mut stamps = cells::stamps(layer, cell, &self.numbering, self.cells)?;
                if stamps.is_empty() {
                    return Ok(false);
                }
                self.order.sort(&mut stamps);
                Content::Tiles { stamps, anchor: Anchor::BottomLeft }
            }
            "imagelayer" => {
                layer.dismiss(IN_CELLS);
                let repeats = |name: &str| Ok(layer.flag(name)?.unwrap_or(false));
                let repeats = [repeats("repeatx")?, repeats("repeaty")?];
                let Some(picture) = pictures::read(layer, self.path)? else { return Ok(false) };
                Content::Picture(picture, repeats)
            }
            "objectgroup" => return self.read_objects(layer, name, style, reader),
            _ => {
                return Err(expected(
                    "a tile layer, an image layer, an object layer or a group",
                    kind,
                ));
            }
        };
        self.level.layers.push(Layer { name: name.clone(), style, cell, content });
        Ok(true)
    }

    /// Returns whether any of the objects is a tile.
    fn read_objects(
        &mut self,
        layer: &Element<'_>,
        name: &Name,
        style: Style,
        reader: &mut Reader<'_>,
    ) -> Result<bool, Diagnostic> {
        layer.dismiss(IN_CELLS);
        let is_top_down = match layer.name("draworder") {
            Some(order) if order.value == "index" => false,
            Some(order) if order.value != "topdown" => {
                return Err(expected("`topdown` or `index`", &order));
            }
            _ => true,
        };
        let context = objects::Context {
            path: self.path,
            numbering: &self.numbering,
            layer: name,
            style,
            is_top_down,
        };
        let mut has_tiles = false;
        for written in layer.each("object", "objects")? {
            let object = objects::read(&written, &context, reader)?;
            has_tiles |= object.tile.is_some();
            self.level.objects.push(object);
        }
        Ok(has_tiles)
    }
}

fn style(layer: &Element<'_>, kind: &str, outer: Style) -> Result<Style, Diagnostic> {
    let factor = |name: &str| Ok(layer.real(name)?.unwrap_or(1.0));
    let parallax =
        [outer.parallax[0] * factor("parallaxx")?, outer.parallax[1] * factor("parallaxy")?];
    let tint = values::color(layer, "tintcolor")?.unwrap_or(UNTINTED);

    // Before Tiled 0.15, an image layer had its offset in `x` and `y`.
    let is_old = kind == "imagelayer" && layer.is_xml() && layer.text("offsetx").is_none();
    let mut offset = layer.point("offsetx", "offsety")?;
    if is_old {
        offset = layer.point("x", "y")?;
    }
    offset += outer.offset;
    within_reach(offset.x.abs().max(offset.y.abs()).into(), &layer.span())?;
    Ok(Style {
        is_visible: layer.flag("visible")?.unwrap_or(true) && outer.is_visible,
        offset,
        parallax,
        tint: faded(multiplied(outer.tint, tint), factor("opacity")?),
        ..outer
    })
}

fn blended(layer: &Name, mode: &Name) -> Diagnostic {
    let message =
        format!("layer `{layer}` has the blend mode `{mode}`, which a device cannot draw");
    Diagnostic::error(Code::Map, &mode.span, message)
        .help("set its Blend Mode to Normal in Tiled, or list the other layers in `layers`")
}
