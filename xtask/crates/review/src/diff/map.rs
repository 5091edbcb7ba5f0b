//! Describes what has changed in a map's cells, objects and properties.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::count;
use gridsprite_model::map::{Cells, Object, Parallax, Tile, enclosing, rectangle};
use gridsprite_model::property::{Property, Value};
use gridsprite_model::sprite::Pixels;
use gridsprite_runtime::cell::Cell;

use super::section::{DiffSection, escape};
use crate::changes::Versions;
use crate::comparison::{ComparisonImages, draw_versions};
use crate::render::map::MapFigure;

/// How many pixels around the changes are pictured.
const MARGIN: u32 = 96;
const MOST_LISTED: usize = 8;

/// Hashes of everything in a map. Tiles are hashed by content, because they are renumbered whenever
/// one changes.
struct Digest {
    /// The hash of each cell, by layer name and then by the cell's area.
    cells: BTreeMap<String, HashMap<Rectangle, u64>>,
    /// The description and the area of each object, by its hash.
    objects: HashMap<u64, (String, Rectangle)>,
    /// The hash of the properties, the background, and the layers' order and parallax.
    rest: u64,
}

/// Describes a changed map. Returns `None` if only its colours changed, which the sections of its
/// themes or skins show.
pub(super) fn section(
    versions: &Versions<MapFigure<'_>>,
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let latest = versions[1].or(versions[0])?;
    let mut section = DiffSection::new("Map", &latest.path(), versions);
    let mut area = latest.area;
    if let [Some(old), Some(new)] = versions {
        let whole = enclosing(old.area, new.area);
        let changed = compare([&Digest::of(old), &Digest::of(new)], &mut section.lines);
        if old.map.info.bounds != new.map.info.bounds {
            section.lines.push(format!("Size before: {}; now: {}", old.caption(), new.caption()));
        }
        if section.lines.is_empty() {
            return None;
        }
        let near = changed
            .into_iter()
            .reduce(enclosing)
            .map(|changed| changed.offset(MARGIN as i32).intersection(&whole));
        area = near.filter(|near| !near.is_zero_sized()).unwrap_or(whole);
    }
    section.pictures = images.illustrate(&format!("map-{}", latest.path()), || {
        draw_versions(versions, |map| MapFigure { area, ..map }.excerpt().to_canvas())
    });
    Some(section)
}

/// Adds a line for each difference, and returns the areas that differ.
fn compare([old, new]: [&Digest; 2], lines: &mut Vec<String>) -> Vec<Rectangle> {
    let mut areas: Vec<Rectangle> = Vec::new();
    let none = HashMap::new();
    for layer in old.cells.keys().chain(new.cells.keys()).collect::<BTreeSet<&String>>() {
        let [was, is] = [old, new].map(|digest| digest.cells.get(layer).unwrap_or(&none));
        let before = areas.len();
        areas.extend(
            is.iter().filter(|(area, digest)| was.get(area) != Some(digest)).map(|(area, _)| area),
        );
        areas.extend(was.keys().filter(|area| !is.contains_key(area)));
        if areas.len() > before {
            lines.push(format!(
                "Layer {}: {} changed",
                escape(layer),
                count(areas.len() - before, "cell")
            ));
        }
    }
    for (when, ours, theirs) in [("before", old, new), ("now", new, old)] {
        let mut only: Vec<&(String, Rectangle)> = ours
            .objects
            .iter()
            .filter(|(key, _)| !theirs.objects.contains_key(key))
            .map(|(_, object)| object)
            .collect();
        only.sort_by_key(|(description, _)| description);
        areas.extend(only.iter().map(|(_, area)| area));
        let mut listed: Vec<String> =
            only.iter().take(MOST_LISTED).map(|(description, _)| escape(description)).collect();
        listed.extend(
            (only.len() > MOST_LISTED).then(|| format!("and {} more", only.len() - MOST_LISTED)),
        );
        if !listed.is_empty() {
            lines.push(format!("Objects that differ, {when}: {}", listed.join("; ")));
        }
    }
    if old.rest != new.rest {
        lines.push(
            "Its properties, its background or the order or parallax of its layers have changed"
                .to_owned(),
        );
    }
    areas
}

impl Digest {
    fn of(figure: &MapFigure<'_>) -> Self {
        let map = figure.map;
        let mut tiles: HashMap<Cell, u64> = HashMap::new();
        let mut hash_cell = |cell: Cell| {
            *tiles.entry(cell).or_insert_with(|| {
                digest((hash_tile(&figure.maps.tiles[cell.tile()], figure), cell.flips()))
            })
        };
        let mut cells: BTreeMap<String, HashMap<Rectangle, u64>> = BTreeMap::new();
        for plane in &map.planes {
            let layer = cells.entry(plane.layer.value.clone()).or_default();
            for index in 0..plane.size().area() {
                let content = match &plane.cells {
                    Cells::Tiles(tiles) => tiles.pixels()[index].map_or(0, &mut hash_cell),
                    Cells::Values(values) => values.pixels()[index].into(),
                };
                if content != 0 {
                    let pile =
                        layer.entry(rectangle(plane.corner_of(index), plane.cell)).or_default();
                    *pile = digest((*pile, content, plane.is_visible));
                }
            }
        }

        let mut objects: HashMap<u64, (String, Rectangle)> = HashMap::new();
        for Object { facts, tile } in &map.objects {
            let called = format!("{} {}", facts.class, facts.name);
            let description =
                format!("{} at ({}, {})", called.trim(), facts.position.x, facts.position.y);
            let looks = (
                facts.area,
                facts.rotation,
                facts.is_visible,
                &facts.shape,
                tile.map(&mut hash_cell),
            );
            let mut key = digest((
                &description,
                &facts.layer.value,
                looks,
                hash_properties(&facts.properties),
            ));
            // Two objects can be alike in everything.
            while objects.contains_key(&key) {
                key = digest(key);
            }
            objects.insert(key, (description, facts.area));
        }

        let info = &map.info;
        let layers: Vec<&str> = info.layers.iter().map(|layer| layer.as_str()).collect();
        let moving = map.planes.iter().filter(|plane| plane.parallax != Parallax::NONE);
        let parallax: BTreeSet<(&str, [i16; 2], [i32; 2])> = moving
            .map(|plane| (plane.layer.as_str(), plane.parallax.factors, plane.parallax.rest.into()))
            .collect();
        Self {
            cells,
            objects,
            rest: digest((hash_properties(&info.properties), info.background, layers, parallax)),
        }
    }
}

/// Hashes a tile. A pixel counts as its character or, where colours are part of the art, as its
/// colour.
fn hash_tile(tile: &Tile, figure: &MapFigure<'_>) -> u64 {
    let group = figure.group;
    let inks = figure.view.theme.shown_inks(group, 0);
    // Full-colour pixels are rounded for the display only as they are drawn.
    let shown = |pixel: Rgba| match group.depth.is_full_color() {
        true => figure.view.display.show(Rgb::without_alpha(pixel)).with_alpha(pixel[3]),
        false => pixel,
    };
    let frames =
        tile.frames.iter().map(|&(frame, ms)| match &group.sprites[0].frames[frame].pixels {
            Pixels::Inks(values) if group.own_palette().is_none() => {
                let characters = values
                    .pixels()
                    .iter()
                    .map(|&value| group.values.characters[usize::from(value)]);
                digest((characters.collect::<String>(), ms))
            }
            pixels => {
                let colors = (0..pixels.size().area()).map(|index| pixels.rgba(index, &inks));
                digest((colors.map(shown).collect::<Vec<Rgba>>(), ms))
            }
        });
    digest((frames.collect::<Vec<u64>>(), hash_properties(&tile.properties)))
}

fn hash_properties(properties: &[Property]) -> u64 {
    // A link's key has its file's path in it, which differs in a copy of a revision.
    let hash_item = |value: &Value| match value {
        Value::Link(key) => digest(key.rsplit('#').next()),
        Value::Record(members) => hash_properties(members),
        other => digest(other),
    };
    let pairs = properties.iter().map(|property| {
        (property.name.as_str(), property.value.items().iter().map(hash_item).collect())
    });
    digest(pairs.collect::<BTreeMap<&str, Vec<u64>>>())
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
