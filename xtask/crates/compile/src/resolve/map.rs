//! Resolves a `[[maps]]` table and its files into a group that holds the tiles and the maps.

mod grid;
mod links;
mod paint;
mod picture;
mod reduce;
mod schema;
mod tiles;
mod units;

use std::cell::OnceCell;
use std::sync::Arc;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::host::Host;
use gridsprite_model::limits;
use gridsprite_model::map::tiling::Tiling;
use gridsprite_model::map::{Cells, Maps, NamedValue, Object, PlacedTile, Plane, TileMap};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Palette;
use gridsprite_model::sprite::Sprite;
use gridsprite_runtime::cell::Cell;

use self::paint::{Painted, Painter};
use self::tiles::Tiles;
use super::color_resolver::ColorContext;
use super::sprite;
use crate::config::map::MapConfig;
use crate::config::output::is_on;
use crate::load::map::MapFiles;
use crate::prepare::map::CutMaps;

/// Generated code numbers a layer in a byte.
const MOST_LAYERS: usize = 255;

/// Resolves one group of maps. `earlier` includes every sprite group. After an error, the group has
/// no maps.
pub(super) fn group(
    config: &MapConfig,
    files: MapFiles,
    earlier: &[SpriteGroup],
    context: ColorContext<'_>,
    default_palette: Option<&Arc<Palette>>,
    host: &Host,
    diagnostics: &mut Diagnostics,
) -> SpriteGroup {
    let painter = Painter { index: earlier.len(), config, context, default_palette, host };
    let keeps_order = matches!(&files, MapFiles::Pictures(pictures) if pictures.has_tileset);
    let painted = painter.paint(files, earlier, diagnostics);
    let Painted { mut group, cut, reduced_to } = painted;
    let name = config.name.span.with("tiles".to_owned());
    let joined = cut.and_then(|cut| join(cut, &group.sprites, name.clone(), config, diagnostics));
    let (sprite, maps) = joined.unwrap_or_else(|| (sprite::faulty(name), Maps::default()));
    let tiling = Tiling {
        subpalettes: config.most_subpalettes(),
        depth: config.subpalette_depth(),
        reduced_to,
        keeps_mirrors: config.keeps_mirrors(),
        flattens: is_on(&config.flatten),
        keeps_unused: is_on(&config.keep_tiles),
        keeps_order,
        packed: OnceCell::new(),
    };
    group.sprites = vec![sprite];
    group.maps = Some(Box::new(Maps { screen: config.screen(), tiling, ..maps }));
    group
}

/// Joins cut maps with their coloured art. `pictures` has a frame for each fragment.
fn join(
    cut: CutMaps,
    pictures: &[Sprite],
    name: Name,
    config: &MapConfig,
    diagnostics: &mut Diagnostics,
) -> Option<(Sprite, Maps)> {
    refuse_duplicates("map", cut.maps.iter().map(|map| &map.info.name), diagnostics);
    diagnostics.all(cut.maps.iter().flat_map(|map| &map.objects).map(check_size))?;
    let links = links::find(&cut, diagnostics)?;
    let schema = schema::infer(&cut, diagnostics)?;
    let layers = diagnostics.ok(layers(&cut.maps))?;
    let tiles = diagnostics.ok(Tiles::number(&cut, pictures, name, !config.keeps_mirrors()))?;

    let mut values: Vec<NamedValue> = Vec::new();
    for value in cut.declared.values {
        let is_new =
            !values.iter().any(|known| known.layer.is(&value.layer) && known.name.is(&value.name));
        if is_new && layers.iter().any(|layer| layer.is(&value.layer)) {
            values.push(value);
        }
    }
    let maps = diagnostics
        .all(cut.maps.into_iter().map(|map| renumbered(map, |placed| tiles.cell(placed))))?;
    Some((
        tiles.sprite,
        Maps { maps, tiles: tiles.all, layers, values, schema, links, ..Maps::default() },
    ))
}

/// Checks that an object's size, and the offset from its corner to its position, fit the 16 bits
/// that generated code gives them.
fn check_size(Object { facts, .. }: &Object<PlacedTile>) -> Result<(), Diagnostic> {
    let pivot = facts.position - facts.area.top_left;
    let message = if facts.area.size.width.max(facts.area.size.height) > u16::MAX.into() {
        format!("this object is more than {} pixels across, which is the limit", u16::MAX)
    } else if i16::try_from(pivot.x).is_err() || i16::try_from(pivot.y).is_err() {
        format!(
            "this object starts more than {} pixels from its position, which is the limit",
            i16::MAX
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::Limit, &facts.name.span, message))
}

/// Lists the group's layer names. Layers with the same name count as one, within a map and across
/// maps.
fn layers(maps: &[TileMap<PlacedTile>]) -> Result<Vec<Name>, Diagnostic> {
    let mut layers: Vec<Name> = Vec::new();
    for name in maps.iter().flat_map(|map| &map.info.layers) {
        if layers.iter().any(|known| known.is(name)) {
            continue;
        }
        if layers.len() == MOST_LAYERS {
            let message = format!(
                "the group's layers have more than {MOST_LAYERS} names, which is the limit"
            );
            return Err(Diagnostic::error(Code::Limit, &name.span, message));
        }
        layers.push(name.clone());
    }
    Ok(layers)
}

/// Replaces each cut tile in a map with its final cell.
fn renumbered(
    map: TileMap<PlacedTile>,
    cell_of: impl Fn(PlacedTile) -> Option<Cell>,
) -> Result<TileMap<Cell>, Diagnostic> {
    let mut planes: Vec<Plane<Cell>> = Vec::new();
    for Plane { layer, is_visible, origin, cell, parallax, cells } in map.planes {
        let cells = match cells {
            Cells::Values(values) => Cells::Values(values),
            Cells::Tiles(tiles) => Cells::Tiles(
                tiles
                    .map(|placed| cell_of(placed?))
                    .map_err(|_| limits::out_of_memory(&layer.span))?,
            ),
        };
        planes.push(Plane { layer, is_visible, origin, cell, parallax, cells });
    }
    let objects = map
        .objects
        .into_iter()
        .map(|Object { facts, tile }| Object { facts, tile: tile.and_then(&cell_of) });
    Ok(TileMap { info: map.info, planes, objects: objects.collect() })
}
