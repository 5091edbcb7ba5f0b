//! Reads the tilesets that a map or a template lists, and the data of their tiles.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::ObjectShape;
use gridsprite_model::pixmap::{Area, Position};
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::source::Spanned;

use super::cells::GidTable;
use super::object_data::{self, ObjectData};
use super::properties::{self, PropertyScope, overlay};
use super::values;
use crate::element::parse::{self, expected};
use crate::element::{self, Element};
use crate::map::{Collider, EditorTileset, OpenMapFile, TileFacts, TileSheet};

/// Tileset fields that describe the file, or follow from the picture. A tileset's own file may keep
/// a stale `firstgid`; the one that counts is in each map.
const DERIVED: &str = "type version tiledversion tilecount columns firstgid";
/// Tileset fields that set up the editor's view and its brushes.
const EDITING: &str =
    "backgroundcolor editorsettings transformations terraintypes terrains wangsets";

/// Opens the files that a map refers to, and keeps the tilesets and templates read so far.
pub(super) struct TiledLoader<'a> {
    pub open: OpenMapFile<'a>,
    pub scope: PropertyScope<'a>,
    pub tilesets: Vec<EditorTileset>,
    /// The properties of the tilesets, already renamed to sit among the map's.
    pub tileset_properties: Vec<Property>,
    /// The properties set on each tile, without its class's defaults, by tileset index and tile ID.
    pub tile_properties: HashMap<(u32, u32), Vec<Property>>,
    /// The index in `tilesets` of each tileset that has its own file.
    pub external: HashMap<PathBuf, u32>,
    pub templates: HashMap<PathBuf, ObjectData>,
}

impl<'a> TiledLoader<'a> {
    pub fn new(open: OpenMapFile<'a>, scope: PropertyScope<'a>) -> Self {
        Self {
            open,
            scope,
            tilesets: Vec::new(),
            tileset_properties: Vec::new(),
            tile_properties: HashMap::new(),
            external: HashMap::new(),
            templates: HashMap::new(),
        }
    }
}

/// Loads the tilesets that a map or a template lists. `path` is the file that `parent` is in.
pub(super) fn read_all(
    parent: &Element<'_>,
    path: &Path,
    loader: &mut TiledLoader<'_>,
) -> Result<GidTable, Diagnostic> {
    let mut listed = parent.repeated("tileset", "tilesets")?;
    // A JSON template has a single `tileset` instead of a list.
    listed.extend(parent.child("tileset").filter(|_| !parent.is_xml()));

    let mut gid_table: Vec<(u32, u32)> = Vec::new();
    for entry in listed {
        let mut number = loader.tilesets.len() as u32;
        match entry.path("source", path) {
            None => add(&entry, path, loader)?,
            Some(file) if loader.external.contains_key(&file.value) => {
                number = loader.external[&file.value]
            }
            Some(file) => {
                let source = (loader.open)(&file, "tileset")?;
                element::read(&source, "a Tiled tileset", |root| add(root, &file, loader))?;
                loader.external.insert(file.value, number);
            }
        }
        // When a tileset has its own file, Tiled ignores the entry's other fields.
        if entry.non_blank("source").is_some() {
            entry.ignore_all();
        }
        gid_table.push((entry.required_integer("firstgid")?, number));
    }
    gid_table.sort_unstable();
    Ok(GidTable(gid_table))
}

fn add(tileset: &Element<'_>, path: &Path, loader: &mut TiledLoader<'_>) -> Result<(), Diagnostic> {
    tileset.ignore(DERIVED);
    tileset.ignore(EDITING);
    let gap = |name: &str| Ok(usize::from(tileset.integer::<u16>(name)?.unwrap_or(0)));
    let sheet = match values::picture(tileset, path)? {
        Some(picture) => Some(TileSheet {
            picture,
            tile: tileset.size("tilewidth", "tileheight")?,
            margin: gap("margin")?,
            spacing: gap("spacing")?,
            has_partial_tiles: false,
            columns: None,
        }),
        None => {
            // Each tile of a collection has the size of its own picture.
            tileset.ignore("tilewidth tileheight margin spacing");
            None
        }
    };
    let tiles = read_tiles(tileset, path, loader)?;
    check_grid(tileset, tiles.values().any(|tile| !tile.colliders.is_empty()))?;
    let offset =
        tileset.child("tileoffset").map_or(Ok(Point::zero()), |offset| offset.point("x", "y"))?;
    let name =
        tileset.non_blank("name").unwrap_or_else(|| tileset.span().with("tileset".to_owned()));
    let properties = loader.scope.read_with_class(tileset, "tileset")?;
    loader.tileset_properties.extend(properties.into_iter().map(|each| each.within(&name)));
    loader.tilesets.push(EditorTileset {
        name,
        sheet,
        tiles,
        offset,
        alignment: alignment(tileset)?,
        fills_cells: one_of(tileset, "tilerendersize", ["tile", "grid"])? == "grid",
        keeps_aspect: one_of(tileset, "fillmode", ["stretch", "preserve-aspect-fit"])? != "stretch",
        is_built_in: false,
    });
    Ok(())
}

/// Reads a field that must be one of two words.
fn one_of<'a>(
    owner: &Element<'_>,
    name: &str,
    [default, other]: [&'a str; 2],
) -> Result<&'a str, Diagnostic> {
    match owner.non_blank(name) {
        None => Ok(default),
        Some(word) if word.value == default => Ok(default),
        Some(word) if word.value == other => Ok(other),
        Some(word) => Err(expected(&format!("`{default}` or `{other}`"), &word)),
    }
}

/// Checks that the tileset's collision shapes, if it has any, were drawn on an orthogonal grid.
fn check_grid(tileset: &Element<'_>, has_colliders: bool) -> Result<(), Diagnostic> {
    let Some(grid) = tileset.child("grid") else { return Ok(()) };
    grid.ignore("width height");
    match grid.non_blank("orientation") {
        Some(kind) if has_colliders && kind.value != "orthogonal" => {
            let message = format!("the tileset's collision shapes lie on a grid that is {kind}");
            Err(Diagnostic::error(Code::Map, &kind.span, message)
                .help("set its Orientation to Orthogonal in Tiled"))
        }
        _ => Ok(()),
    }
}

fn alignment(tileset: &Element<'_>) -> Result<[i32; 2], Diagnostic> {
    let Some(word) = tileset.non_blank("objectalignment") else { return Ok([0, 2]) };
    Ok(match word.as_str() {
        "topleft" => [0, 0],
        "top" => [1, 0],
        "topright" => [2, 0],
        "left" => [0, 1],
        "center" => [1, 1],
        "right" => [2, 1],
        "bottomleft" | "unspecified" => [0, 2],
        "bottom" => [1, 2],
        "bottomright" => [2, 2],
        _ => return Err(expected("an alignment", &word)),
    })
}

/// The longest frame allowed, an hour. A frame is stored as steps of at most 65,535 ms.
const MAX_FRAME_MS: u32 = 3_600_000;

/// Tile fields that only guide the editor's brushes.
const BRUSH_HINTS: &str = "terrain probability";
/// Fields of the object layer that holds a tile's collision shapes. Nothing draws that layer.
const COLLISION_LAYER: &str =
    "id name type draworder color opacity visible locked x y width height";

/// Reads the pictures, properties, collision shapes and animations of a tileset's tiles. The
/// tileset must be the next one to be added to the loader.
fn read_tiles(
    tileset: &Element<'_>,
    path: &Path,
    loader: &mut TiledLoader<'_>,
) -> Result<BTreeMap<u32, TileFacts>, Diagnostic> {
    let scope = loader.scope;
    let mut tiles: BTreeMap<u32, TileFacts> = BTreeMap::new();
    for (id, tile) in listed(tileset)? {
        tiles.insert(id, facts(&tile, path, loader)?);
    }
    // Before Tiled 1.2, JSON had the tiles' properties in tables of their own.
    let types = tileset.child("tilepropertytypes");
    if let Some(tables) = tileset.child("tileproperties") {
        for (id, table) in tables.members() {
            let types = types.as_ref().and_then(|types| types.child(id));
            let tile = tiles.entry(parse::integer(&table.span().with(id.to_owned()))?).or_default();
            overlay(&mut tile.properties, scope.read_legacy(&table, types.as_ref())?);
        }
    }

    for (id, tile) in &mut tiles {
        let defaults = scope.types.defaults(tile.class.as_ref(), "tile");
        let own = tile.properties.clone();
        tile.properties = defaults;
        overlay(&mut tile.properties, own.clone());
        loader.tile_properties.insert((loader.tilesets.len() as u32, *id), own);
    }
    Ok(tiles)
}

/// Lists each tile with its ID. Before Tiled 1.2, JSON had a table of tiles instead of an array.
fn listed<'a>(tileset: &Element<'a>) -> Result<Vec<(u32, Element<'a>)>, Diagnostic> {
    match tileset.child("tiles").filter(Element::is_object) {
        Some(table) => {
            let members = table.members().into_iter();
            members
                .map(|(id, tile)| Ok((parse::integer(&tile.span().with(id.to_owned()))?, tile)))
                .collect()
        }
        None => {
            let tiles = tileset.repeated("tile", "tiles")?.into_iter();
            tiles.map(|tile| Ok((tile.required_integer("id")?, tile))).collect()
        }
    }
}

fn facts(
    tile: &Element<'_>,
    path: &Path,
    loader: &mut TiledLoader<'_>,
) -> Result<TileFacts, Diagnostic> {
    let scope = loader.scope;
    tile.ignore(BRUSH_HINTS);
    let mut facts = TileFacts { class: properties::class(tile), ..TileFacts::default() };
    if let Some(layer) = tile.child("objectgroup") {
        layer.ignore(COLLISION_LAYER);
        // Tiled moves this layer's properties to the tile.
        facts.properties = scope.read(&layer)?;
        for shape in layer.repeated("object", "objects")? {
            facts.colliders.push(collider(&shape, path, loader)?);
        }
    }
    overlay(&mut facts.properties, scope.read(tile)?);

    facts.picture = values::picture(tile, path)?;
    let start = |name: &str| Ok(usize::from(tile.integer::<u16>(name)?.unwrap_or(0)));
    let corner = Position { x: start("x")?, y: start("y")? };
    if let Some(picture) = facts.picture.as_mut().filter(|_| tile.text("width").is_some()) {
        picture.area = Some(Area { corner, size: tile.size("width", "height")? });
    }

    let mut frames: Vec<(Spanned<u32>, u32)> = Vec::new();
    for frame in tile.list("animation")? {
        let id = frame.required("tileid")?;
        frames.push((id.span.with(parse::integer(&id)?), frame.required_integer("duration")?));
    }
    if frames.is_empty() && tile.is_xml() {
        frames = frames_in_properties(&facts.properties);
    }
    facts.animation = steps(frames)?;
    Ok(facts)
}

fn collider(
    object: &Element<'_>,
    path: &Path,
    loader: &mut TiledLoader<'_>,
) -> Result<Collider, Diagnostic> {
    object.ignore("id");
    // A collision shape cannot be a tile, and so neither can its template.
    let (scope, no_tiles) = (loader.scope, GidTable(Vec::new()));
    let template = match object.path("template", path) {
        Some(file) => {
            element::read(&(loader.open)(&file, "template")?, "a Tiled template", |root| {
                ObjectData::default().read(
                    &object_data::object_of_template(root)?,
                    &no_tiles,
                    scope,
                )
            })?
        }
        None => ObjectData::default(),
    };
    let data = template.read(object, &no_tiles, scope)?;
    let position = object.point("x", "y")?;
    let mut properties = scope.types.defaults(data.class.as_ref(), "object");
    overlay(&mut properties, data.properties.clone());
    Ok(Collider {
        area: data.area(position),
        name: data.name.unwrap_or_else(|| object.span().with(String::new())),
        class: data.class,
        shape: data.shape.unwrap_or(ObjectShape::Rectangle),
        position,
        rotation: data.rotation,
        properties,
    })
}

/// Reads `animation-frame0`, `animation-delay0` and so on, which Tiled plays for The Mana World.
/// Those delays are hundredths of a second.
fn frames_in_properties(properties: &[Property]) -> Vec<(Spanned<u32>, u32)> {
    let number = |name: String| {
        let found = properties.iter().find(|property| property.name.value == name)?;
        let Value::Int(integer) = found.value.converted(&Type::Int)? else { return None };
        Some(found.name.span.with(u32::try_from(integer).ok()?))
    };
    let frame = |index: usize| {
        let delay = number(format!("animation-delay{index}"))?;
        Some((number(format!("animation-frame{index}"))?, delay.saturating_mul(10)))
    };
    (0..).map_while(frame).collect()
}

/// Splits frames into steps whose durations fit 16 bits. Tiled stays for ever on a frame of 0 ms,
/// so such a first frame makes the tile a still.
fn steps(frames: Vec<(Spanned<u32>, u32)>) -> Result<Vec<(Spanned<u32>, u16)>, Diagnostic> {
    let mut steps: Vec<(Spanned<u32>, u16)> = Vec::new();
    for (id, ms) in frames {
        if ms == 0 && steps.is_empty() {
            return Ok(vec![(id, 0)]);
        }
        if ms == 0 {
            let message = "Tiled stops on this frame, which lasts 0 ms, but a tile's animation always repeats";
            return Err(Diagnostic::error(Code::Map, &id.span, message)
                .help("give it a duration, or remove it"));
        }
        if ms > MAX_FRAME_MS {
            let message = format!("this frame lasts {ms} ms, and the limit is {MAX_FRAME_MS}");
            return Err(Diagnostic::error(Code::Limit, &id.span, message));
        }
        for start in (0..ms).step_by(u16::MAX.into()) {
            steps.push((id.clone(), u16::try_from(ms - start).unwrap_or(u16::MAX)));
        }
    }
    Ok(steps)
}
