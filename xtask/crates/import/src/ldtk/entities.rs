//! Reads an LDtk entity as an object.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::{ObjectFacts, ObjectShape, Stacking};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::{Property, Type, Value};

use super::definitions::Definitions;
use super::fields::{self, PointGrid};
use crate::element::Element;
use crate::element::parse::checked_pixels;
use crate::map::{EditorObject, LayerStyle, MapLevel};

/// Entity fields that follow from `px` and from the entity's class.
const DERIVED: &str = "defUid __grid __worldX __worldY";
/// Entity fields that style its marker in the editor. LDtk's exported pictures show no entities.
const MARKER: &str = "__smartColor __tile";

pub(super) fn add(
    entity: &Element<'_>,
    layer: &Name,
    style: LayerStyle,
    cell: Size,
    definitions: &Definitions,
    level: &mut MapLevel,
) -> Result<(), Diagnostic> {
    entity.ignore(DERIVED);
    entity.ignore(MARKER);
    let class = entity.required("__identifier")?;
    let position = fields::point(entity, "px")? + style.offset;
    let side = |name: &str| entity.required_integer::<u16>(name).map(u32::from);
    let (width, height) = (side("width")?, side("height")?);
    let [pivot_x, pivot_y] = fields::floats(entity, "__pivot")?;
    let part = |side: u32, fraction: f64| checked_pixels(f64::from(side) * fraction, &class.span);
    let top_left = position - Point::new(part(width, pivot_x)?, part(height, pivot_y)?);

    // Every entity of a class has the same tags, so the level holds them once.
    let tags = entity.list("__tags")?;
    let tags: Vec<Value> =
        tags.iter().filter_map(|tag| Some(Value::Text(tag.content()?.value))).collect();
    if !tags.is_empty() {
        let tags = Property::new(&class.span, "tags", Type::Text.list(), Value::List(tags));
        level.inherited_properties.push(tags.within(&class));
    }

    let declared =
        definitions.declared.classes.iter().find(|known| known.name.value == class.value);
    let declared = declared.map_or(&[][..], |class| &class.properties);
    let facts = ObjectFacts {
        key: entity.text("iid").map(|iid| iid.value).unwrap_or_default(),
        name: class.span.with(String::new()),
        layer: layer.clone(),
        position,
        area: Rectangle::new(top_left, (width, height).into()),
        rotation: 0,
        is_visible: style.is_visible,
        shape: ObjectShape::Rectangle,
        properties: fields::read_all(
            entity,
            declared,
            &definitions.declared.enums,
            PointGrid { cell, offset: style.offset },
        )?,
        class,
        stacking: Stacking::default(),
    };
    level.objects.push(EditorObject {
        facts,
        tile: None,
        style,
        depth: 0.0,
        text_style: Vec::new(),
    });
    Ok(())
}
