//! Reads an LDtk project's `defs`: its layers, entities, enums and tilesets.

use std::collections::HashMap;
use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::NamedValue;
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::{Class, Enum, Property};

use super::{fields, tilesets};
use crate::element::Element;
use crate::map::{Declared, Tileset};

/// Each instance of a layer repeats these, or holds the tiles that its rules have made.
const IN_LAYER_INSTANCES: &str = "__type type gridSize displayOpacity pxOffsetX pxOffsetY \
    tilesetDefUid autoTilesetDefUid autoRuleGroups autoSourceLayerDefUid \
    autoTilesKilledByOtherLayerUid biomeFieldUid";
/// These matter only while a layer is edited.
const LAYER_EDITING: &str = "canSelectWhenInactive doc excludedTags guideGridHei guideGridWid \
    hideFieldsWhenInactive hideInList inactiveOpacity intGridValuesGroups renderInWorldView \
    requiredTags uiColor uiFilterTags useAsyncRender";
/// Each instance of an entity repeats these.
const IN_ENTITY_INSTANCES: &str = "uid width height pivotX pivotY tags";
/// These limit how an entity can be placed.
const ENTITY_LIMITS: &str = "allowOutOfBounds keepAspectRatio limitBehavior limitScope maxCount \
    maxPerLevel maxHeight maxWidth minHeight minWidth resizableX resizableY";
/// These say how the editor marks an entity. Its exported pictures have no entities.
const ENTITY_MARKER: &str = "color doc exportToToc fillOpacity hollow lineOpacity nineSliceBorders \
    renderMode showName tileId tileOpacity tileRect tileRenderMode tilesetId uiTileRect";
/// These say where the editor found an enum, and how it lists it.
const ENUM_EDITING: &str = "uid tags iconTilesetUid externalRelPath externalFileChecksum";
/// These say how the editor marks the value of an enum or an IntGrid.
const VALUE_MARKER: &str = "color tile tileId tileRect __tileSrcRect groupUid";

pub(super) struct Definitions {
    pub cell: Size,
    pub tilesets: Vec<Tileset>,
    /// The number of the tileset with each `uid`.
    pub tileset_numbers: HashMap<i64, u32>,
    /// By `uid`.
    pub layers: HashMap<i64, LayerDefinition>,
    pub level_fields: Vec<Property>,
    pub declared: Declared,
}

/// What a layer's instances do not repeat.
#[derive(Clone, Copy, Default)]
pub(super) struct LayerDefinition {
    /// How far it follows the camera, with 0 for a layer that moves with the level.
    pub parallax: [f64; 2],
    /// Whether parallax shrinks it too.
    pub is_scaled: bool,
    /// The point by which a tile is placed, as shares of its sides.
    pub tile_pivot: [f64; 2],
}

impl Definitions {
    pub fn read(project: &Element<'_>, path: &Path) -> Result<Self, Diagnostic> {
        let all = project.required_child("defs")?;
        let mut definitions = Self {
            cell: project.size("defaultGridSize", "defaultGridSize")?,
            tilesets: Vec::new(),
            tileset_numbers: HashMap::new(),
            layers: HashMap::new(),
            level_fields: fields::declare_all(&all.list("levelFields")?)?,
            declared: Declared::default(),
        };
        for written in all.list("tilesets")? {
            let number = definitions.tilesets.len() as u32;
            definitions.tileset_numbers.insert(written.required_whole("uid")?, number);
            definitions.tilesets.push(tilesets::read(&written, path)?);
        }
        for layer in all.list("layers")? {
            definitions.add_layer(&layer)?;
        }
        for entity in all.list("entities")? {
            definitions.declared.classes.push(class(&entity)?);
        }
        for written in all.list("enums")?.iter().chain(&all.list("externalEnums")?) {
            definitions.declared.enums.push(enum_of(written)?);
        }
        Ok(definitions)
    }

    fn add_layer(&mut self, layer: &Element<'_>) -> Result<(), Diagnostic> {
        layer.dismiss(IN_LAYER_INSTANCES);
        layer.dismiss(LAYER_EDITING);
        let name = layer.required("identifier")?;
        let number = |key: &str| Ok(layer.real(key)?.unwrap_or(0.0));
        let parallax = [number("parallaxFactorX")?, number("parallaxFactorY")?];
        let definition = LayerDefinition {
            parallax,
            is_scaled: layer.flag("parallaxScaling")?.unwrap_or(true),
            tile_pivot: [number("tilePivotX")?, number("tilePivotY")?]
                .map(|share| share.clamp(0.0, 1.0)),
        };
        self.layers.insert(layer.required_whole("uid")?, definition);
        for (position, entry) in (1..=u16::MAX).zip(layer.list("intGridValues")?) {
            entry.dismiss(VALUE_MARKER);
            // Before LDtk 0.8, a value was its position.
            let value = entry.whole("value")?.unwrap_or(position);
            let named = |called| NamedValue { layer: name.clone(), name: called, value };
            self.declared.values.extend(entry.name("identifier").map(named));
        }
        Ok(())
    }
}

fn class(entity: &Element<'_>) -> Result<Class, Diagnostic> {
    entity.dismiss(IN_ENTITY_INSTANCES);
    entity.dismiss(ENTITY_LIMITS);
    entity.dismiss(ENTITY_MARKER);
    let properties = fields::declare_all(&entity.list("fieldDefs")?)?;
    Ok(Class { name: entity.required("identifier")?, properties })
}

fn enum_of(written: &Element<'_>) -> Result<Enum, Diagnostic> {
    written.dismiss(ENUM_EDITING);
    let variant = |value: &Element<'_>| {
        value.dismiss(VALUE_MARKER);
        value.required("id")
    };
    let variants = written.list("values")?.iter().map(variant).collect::<Result<_, _>>()?;
    Ok(Enum { name: written.required("identifier")?, variants })
}
