//! A map's tree of layers in, and a flat list of them out, each with what its groups give it.

use std::path::Path;

use embedded_graphics::geometry::Point;

use super::cells::{self, Order};
use super::objects::{self, Templates};
use super::reader::{Numbering, Reader};
use super::{properties, tilesets};
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::import::element::{Element, within_reach};
use crate::import::map::{Anchor, Content, Layer, Style, TileRef, UNTINTED, multiplied};
use crate::limits::CellCount;
use crate::model::map::ObjectFacts;
use crate::model::pixmap::Size;
use crate::name::Name;

const MOST_NESTING: usize = 32;

pub(super) struct Layers<'a> {
    pub path: &'a Path,
    pub cell: Size,
    pub order: Order,
    pub numbering: Numbering,
    pub cells: &'a mut CellCount,
    pub templates: Templates,
    /// Those of object layers too.
    pub names: Vec<Name>,
    pub offsets: Vec<Point>,
    pub layers: Vec<Layer>,
    pub objects: Vec<(ObjectFacts, Option<TileRef>)>,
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
        for layer in if group.is_xml() { group.items() } else { group.list("layers")? } {
            let kind = layer.tag().map(str::to_owned).or_else(|| Some(layer.text("type")?.value));
            match kind.as_deref() {
                Some("group") => {
                    self.read_group(&layer, style(&layer, outer, reader)?, depth + 1, reader)?
                }
                Some(kind @ ("layer" | "tilelayer" | "imagelayer" | "objectgroup")) => {
                    self.read_layer(&layer, kind, style(&layer, outer, reader)?, reader)?;
                }
                // A map's other elements lie among its layers.
                _ if layer.is_xml() => {}
                _ => {
                    return Err(layer.error(
                        "expected a tile layer, an image layer, an object layer or a group",
                    ));
                }
            }
        }
        Ok(())
    }

    fn read_layer(
        &mut self,
        layer: &Element<'_>,
        kind: &str,
        style: Style,
        reader: &mut Reader<'_>,
    ) -> Result<(), Diagnostic> {
        let name = layer.name("name").unwrap_or_else(|| layer.span().with("layer".to_owned()));
        self.names.push(name.clone());
        self.offsets.push(style.offset);
        let content = match kind {
            "objectgroup" => {
                for object in layer.each("object", "objects")? {
                    let context = objects::Context {
                        path: self.path,
                        numbering: &self.numbering,
                        layer: &name,
                        style,
                    };
                    self.objects.push(objects::read(
                        &object,
                        &context,
                        &mut self.templates,
                        reader,
                    )?);
                }
                return Ok(());
            }
            "imagelayer" => {
                let Some(picture) = tilesets::picture(layer, self.path)? else { return Ok(()) };
                let repeats = |name: &str| Ok(layer.flag(name)?.unwrap_or(false));
                Content::Picture(picture, [repeats("repeatx")?, repeats("repeaty")?])
            }
            _ => {
                let mut stamps = cells::stamps(layer, self.cell, &self.numbering, self.cells)?;
                self.order.sort(&mut stamps);
                Content::Tiles { stamps, anchor: Anchor::BottomLeft }
            }
        };
        self.layers.push(Layer { name, style, cell: self.cell, content });
        Ok(())
    }
}

fn style(layer: &Element<'_>, outer: Style, reader: &mut Reader<'_>) -> Result<Style, Diagnostic> {
    reader.warn_unless(layer, "mode", "normal", "blend mode");
    if let Some(first) = layer.list("properties")?.first() {
        let message =
            "a layer's properties are left out; those of maps, tiles and objects are kept";
        reader
            .warnings
            .push(Diagnostic::error(Code::Map, &first.span(), message).at_level(Level::Note));
    }
    let factor = |name: &str| Ok(layer.real(name)?.unwrap_or(1.0));
    let opacity = (255.0 * factor("opacity")?) as u8;
    let tint = properties::color(layer, "tintcolor")?.unwrap_or(UNTINTED);
    let offset = outer.offset + layer.point("offsetx", "offsety")?;
    within_reach(offset.x.abs().max(offset.y.abs()).into(), &layer.span())?;
    Ok(Style {
        is_visible: outer.is_visible && layer.flag("visible")?.unwrap_or(true),
        offset,
        parallax: [
            outer.parallax[0] * factor("parallaxx")?,
            outer.parallax[1] * factor("parallaxy")?,
        ],
        tint: multiplied(multiplied(outer.tint, tint), [u8::MAX, u8::MAX, u8::MAX, opacity]),
    })
}
