//! An LDtk project's `defs` in, and its tilesets, layers, entities and enums out.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use embedded_graphics::geometry::Point;

use super::fields;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::element::{self, Element};
use crate::import::map::{Declared, Picture, Sheet, TileFacts, Tileset};
use crate::model::map::NamedValue;
use crate::model::pixmap::Size;
use crate::model::property::{Class, Enum, Property, Type, Value};

pub(super) struct Definitions {
    pub cell: Size,
    pub tilesets: Vec<Tileset>,
    /// The number of the tileset with each `uid`.
    pub tileset_numbers: HashMap<i64, u32>,
    /// The factors of the layer with each `uid`, with 1 for one that moves with the level.
    pub parallax: HashMap<i64, [f64; 2]>,
    pub level_fields: Vec<Property>,
    pub declared: Declared,
}

impl Definitions {
    pub fn read(
        project: &Element<'_>,
        path: &Path,
        warnings: &mut Diagnostics,
    ) -> Result<Self, Diagnostic> {
        let all = project.required_child("defs")?;
        let mut definitions = Self {
            cell: project.size("defaultGridSize", "defaultGridSize")?,
            tilesets: Vec::new(),
            tileset_numbers: HashMap::new(),
            parallax: HashMap::new(),
            level_fields: fields::declare_all(&all.list("levelFields")?)?,
            declared: Declared::default(),
        };
        for written in all.list("tilesets")? {
            definitions
                .tileset_numbers
                .insert(written.required_whole("uid")?, definitions.tilesets.len() as u32);
            definitions.tilesets.push(tileset(&written, path)?);
        }
        for layer in all.list("layers")? {
            definitions.add_layer(&layer, warnings)?;
        }
        for entity in all.list("entities")? {
            let properties = fields::declare_all(&entity.list("fieldDefs")?)?;
            definitions
                .declared
                .classes
                .push(Class { name: entity.required("identifier")?, properties });
        }
        for written in all.list("enums")?.iter().chain(&all.list("externalEnums")?) {
            let variants = written
                .list("values")?
                .iter()
                .map(|value| value.required("id"))
                .collect::<Result<_, _>>()?;
            definitions
                .declared
                .enums
                .push(Enum { name: written.required("identifier")?, variants });
        }
        Ok(definitions)
    }

    fn add_layer(
        &mut self,
        layer: &Element<'_>,
        warnings: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let name = layer.required("identifier")?;
        let factor = |key: &str| Ok(1.0 - layer.real(key)?.unwrap_or(0.0));
        let factors = [factor("parallaxFactorX")?, factor("parallaxFactorY")?];
        if factors != [1.0; 2] && layer.flag("parallaxScaling")?.unwrap_or(false) {
            let message =
                format!("layer `{name}` has parallax scaling, and is drawn at its own size");
            warnings.push(Diagnostic::warning(Code::Map, &name.span, message));
        }
        self.parallax.insert(layer.required_whole("uid")?, factors);
        for entry in layer.list("intGridValues")? {
            let Some(called) = entry.name("identifier") else { continue };
            let value = entry.required_whole("value")?;
            self.declared.values.push(NamedValue { layer: name.clone(), name: called, value });
        }
        Ok(())
    }
}

fn tileset(written: &Element<'_>, path: &Path) -> Result<Tileset, Diagnostic> {
    let gap = |name: &str| Ok(usize::from(written.whole::<u16>(name)?.unwrap_or(0)));
    // LDtk's own icons have no file.
    let sheet = match written.path("relPath", path) {
        Some(path) => Some(Sheet {
            picture: Picture { path, key: None, area: None },
            tile: written.size("tileGridSize", "tileGridSize")?,
            margin: gap("padding")?,
            spacing: gap("spacing")?,
            has_partial_tiles: true,
        }),
        None => None,
    };
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for tag in written.list("enumTags")? {
        let property = Property {
            name: tag.required("enumValueId")?,
            kind: Type::Bool,
            value: Value::Bool(true),
        };
        for id in element::numbers(&tag.required_child("tileIds")?) {
            tiles.entry(id?.0).or_default().properties.push(property.clone());
        }
    }
    for entry in written.list("customData")? {
        let Some(data) = entry.text("data") else { continue };
        let property = Property {
            name: data.span.with("data".to_owned()),
            kind: Type::Text,
            value: Value::Text(data.value),
        };
        tiles.entry(entry.required_whole("tileId")?).or_default().properties.push(property);
    }
    Ok(Tileset { name: written.required("identifier")?, sheet, tiles, offset: Point::zero() })
}
