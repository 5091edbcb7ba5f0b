//! Reads an LDtk project's `defs`: its layers, entities, enums and tilesets.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::map::NamedValue;
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::{Class, Enum, Property, Type, Value};

use super::fields;
use crate::element::Element;
use crate::element::parse::{self};
use crate::map::{DeclaredTypes, EditorTileset, ImageRef, TileFacts, TileSheet};

/// Layer fields that each instance repeats, and rules whose resulting tiles the instance holds.
const IN_LAYER_INSTANCES: &str = "__type type gridSize displayOpacity pxOffsetX pxOffsetY \
    tilesetDefUid autoTilesetDefUid autoRuleGroups autoSourceLayerDefUid \
    autoTilesKilledByOtherLayerUid biomeFieldUid";
/// Layer fields that matter only during editing.
const LAYER_EDITING: &str = "canSelectWhenInactive doc excludedTags guideGridHei guideGridWid \
    hideFieldsWhenInactive hideInList inactiveOpacity intGridValuesGroups renderInWorldView \
    requiredTags uiColor uiFilterTags useAsyncRender";
/// Entity fields that each instance repeats.
const IN_ENTITY_INSTANCES: &str = "uid width height pivotX pivotY tags";
/// Entity fields that limit where and how the editor can place it.
const ENTITY_LIMITS: &str = "allowOutOfBounds keepAspectRatio limitBehavior limitScope maxCount \
    maxPerLevel maxHeight maxWidth minHeight minWidth resizableX resizableY";
/// Entity fields that style its marker in the editor. LDtk's exported pictures show no entities.
const ENTITY_MARKER: &str = "color doc exportToToc fillOpacity hollow lineOpacity nineSliceBorders \
    renderMode showName tileId tileOpacity tileRect tileRenderMode tilesetId uiTileRect";
/// Enum fields that say where the editor found it and how it lists it.
const ENUM_EDITING: &str = "uid tags iconTilesetUid externalRelPath externalFileChecksum";
/// Fields that style an enum or IntGrid value in the editor.
const VALUE_MARKER: &str = "color tile tileId tileRect __tileSrcRect groupUid";

pub(super) struct Definitions {
    pub cell: Size,
    pub tilesets: Vec<EditorTileset>,
    /// The index in `tilesets` for each tileset's `uid`.
    pub tileset_numbers: HashMap<i64, u32>,
    /// The layer definitions, by `uid`.
    pub layers: HashMap<i64, LayerDefinition>,
    pub level_fields: Vec<Property>,
    pub declared: DeclaredTypes,
}

/// The settings of a layer that its instances do not repeat.
#[derive(Clone, Copy, Default)]
pub(super) struct LayerDefinition {
    /// How far the layer follows the camera. At 0 it moves with the level.
    pub parallax: [f64; 2],
    /// Whether parallax also scales the layer.
    pub is_scaled: bool,
    /// The point by which a tile is placed, as fractions of its width and height.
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
            declared: DeclaredTypes::default(),
        };
        for json in all.list("tilesets")? {
            let number = definitions.tilesets.len() as u32;
            definitions.tileset_numbers.insert(json.required_integer("uid")?, number);
            definitions.tilesets.push(read_tileset(&json, path)?);
        }
        for layer in all.list("layers")? {
            definitions.add_layer(&layer)?;
        }
        for entity in all.list("entities")? {
            definitions.declared.classes.push(class(&entity)?);
        }
        for json in all.list("enums")?.iter().chain(&all.list("externalEnums")?) {
            definitions.declared.enums.push(read_enum(json)?);
        }
        Ok(definitions)
    }

    fn add_layer(&mut self, layer: &Element<'_>) -> Result<(), Diagnostic> {
        layer.ignore(IN_LAYER_INSTANCES);
        layer.ignore(LAYER_EDITING);
        let name = layer.required("identifier")?;
        let number = |key: &str| Ok(layer.float(key)?.unwrap_or(0.0));
        let parallax = [number("parallaxFactorX")?, number("parallaxFactorY")?];
        let definition = LayerDefinition {
            parallax,
            is_scaled: layer.boolean("parallaxScaling")?.unwrap_or(true),
            tile_pivot: [number("tilePivotX")?, number("tilePivotY")?]
                .map(|share| share.clamp(0.0, 1.0)),
        };
        self.layers.insert(layer.required_integer("uid")?, definition);
        for (position, entry) in (1..=u16::MAX).zip(layer.list("intGridValues")?) {
            entry.ignore(VALUE_MARKER);
            // Before LDtk 0.8, a value was its position.
            let value = entry.integer("value")?.unwrap_or(position);
            if let Some(value_name) = entry.non_blank("identifier") {
                self.declared.values.push(NamedValue {
                    layer: name.clone(),
                    name: value_name,
                    value,
                });
            }
        }
        Ok(())
    }
}

fn class(entity: &Element<'_>) -> Result<Class, Diagnostic> {
    entity.ignore(IN_ENTITY_INSTANCES);
    entity.ignore(ENTITY_LIMITS);
    entity.ignore(ENTITY_MARKER);
    let properties = fields::declare_all(&entity.list("fieldDefs")?)?;
    Ok(Class { name: entity.required("identifier")?, properties })
}

fn read_enum(json: &Element<'_>) -> Result<Enum, Diagnostic> {
    json.ignore(ENUM_EDITING);
    let variant = |value: &Element<'_>| {
        value.ignore(VALUE_MARKER);
        value.required("id")
    };
    let variants = json.list("values")?.iter().map(variant).collect::<Result<_, _>>()?;
    Ok(Enum { name: json.required("identifier")?, variants })
}

/// Tileset fields that follow from its picture, or matter only during editing.
const TILESET_EDITING: &str =
    "__cHei pxWid pxHei cachedPixelData savedSelections tags tagsSourceEnumUid";

fn read_tileset(json: &Element<'_>, path: &Path) -> Result<EditorTileset, Diagnostic> {
    json.ignore(TILESET_EDITING);
    let gap = |name: &str| Ok(usize::from(json.integer::<u16>(name)?.unwrap_or(0)));
    let (margin, spacing, columns) = (gap("padding")?, gap("spacing")?, gap("__cWid")?);
    let tile = json.size("tileGridSize", "tileGridSize")?;
    let sheet = json.path("relPath", path).map(|path| TileSheet {
        picture: ImageRef::whole(path),
        tile,
        margin,
        spacing,
        has_partial_tiles: true,
        columns: (columns > 0).then_some(columns),
    });
    Ok(EditorTileset {
        name: json.required("identifier")?,
        sheet,
        tiles: tiles(json)?,
        offset: Point::zero(),
        alignment: [0; 2],
        fills_cells: false,
        keeps_aspect: false,
        is_built_in: json.non_blank("embedAtlas").is_some(),
    })
}

/// Reads the enum tags and the custom data of a tileset's tiles as properties.
fn tiles(tileset: &Element<'_>) -> Result<BTreeMap<u32, TileFacts>, Diagnostic> {
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for tag in tileset.list("enumTags")? {
        let property = Property {
            name: tag.required("enumValueId")?,
            kind: Type::Bool,
            value: Value::Bool(true),
        };
        for id in parse::integer_list(&tag.required_child("tileIds")?) {
            tiles.entry(id?.0).or_default().properties.push(property.clone());
        }
    }
    for entry in tileset.list("customData")? {
        let id = entry.required_integer("tileId")?;
        let Some(data) = entry.text("data") else { continue };
        let property = Property::new(&data.span, "data", Type::Text, Value::Text(data.value));
        tiles.entry(id).or_default().properties.push(property);
    }
    Ok(tiles)
}
