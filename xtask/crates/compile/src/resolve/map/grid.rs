//! Builds maps from character grids, whose tiles are the sprites of another group.

use std::cell::OnceCell;

use embedded_graphics::geometry::Point;
use gridsprite_import::map::DeclaredTypes;
use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::SymbolFrames;
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::{
    CLASS, Cells, Flips, MapInfo, Object, ObjectFacts, Parallax, PlacedTile, Plane, TileMap,
};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::property::{Class, Enum, Property, Type, Value};
use gridsprite_model::sprite::Sprite;

use crate::config::layers::LayersConfig;
use crate::config::map::MapConfig;
use crate::config::output::is_on;
use crate::prepare::map::planes::{TileInCell, stack};
use crate::prepare::map::{CutMaps, CutTile, FragmentId, TILE_CLASS};

/// Builds the maps and their group. The group holds a copy of each sprite in the legend, in order,
/// and keeps the colours of the group that they come from.
pub(super) fn maps(
    config: &MapConfig,
    grids: Vec<(Name, SymbolFrames)>,
    earlier: &[SpriteGroup],
    diagnostics: &mut Diagnostics,
) -> Option<(SpriteGroup, CutMaps)> {
    let of_sprites = &earlier[..earlier.partition_point(|group| group.maps.is_none())];
    let source = diagnostics.ok(SpriteGroup::find(of_sprites, config.tiles.as_ref()?))?;
    let found =
        config.legend().iter().map(|(_, name)| Ok(&source.sprites[source.find_sprite(name)?]));
    let sprites: Vec<&Sprite> = diagnostics.all(found)?;
    let cell = sprites.first()?.frames.first()?.size();
    diagnostics.all(
        config
            .legend()
            .iter()
            .zip(&sprites)
            .map(|((_, name), sprite)| check_size(name, sprite, cell, config)),
    )?;

    let maps = diagnostics
        .all(grids.into_iter().map(|(name, drawing)| map(name, drawing, cell, config)))?;
    let classes = config
        .objects()
        .iter()
        .map(|(_, name)| Class { name: name.clone(), properties: Vec::new() });
    let tile_class = Enum {
        name: config.name.span.with(TILE_CLASS.to_owned()),
        variants: sprites.iter().map(|sprite| sprite.name.clone()).collect(),
    };
    let cut = CutMaps {
        keeps_unused_tiles: is_on(&config.keep_tiles),
        maps,
        tiles: sprites.iter().enumerate().map(|(picture, sprite)| tile(picture, sprite)).collect(),
        declared: DeclaredTypes {
            classes: classes.collect(),
            enums: vec![tile_class],
            ..DeclaredTypes::default()
        },
    };
    let group = SpriteGroup {
        index: earlier.len(),
        name: config.name.clone(),
        sprites: sprites.into_iter().cloned().collect(),
        values: source.values.clone(),
        palette: source.palette.clone(),
        max_bytes: config.max_bytes.clone().map(|most| most.map(|most| most.0)),
        compress: config.compress.clone(),
        deltas: None,
        drawn: if let Softness::Coverage(_) = source.softness {
            source.drawn.clone()
        } else {
            OnceCell::new()
        },
        maps: None,
        ..*source
    };
    Some((group, cut))
}

fn check_size(
    name: &Name,
    sprite: &Sprite,
    cell: Size,
    config: &MapConfig,
) -> Result<(), Diagnostic> {
    let Some(frame) = sprite.frames.iter().find(|frame| frame.size() != cell) else {
        return Ok(());
    };
    let (_, first) = &config.legend()[0];
    let message = format!("`{name}` is {}, and a map's tiles are all one size", frame.size());
    Err(Diagnostic::error(Code::Map, &name.span, message)
        .also(&first.span, format!("this is {cell}")))
}

fn tile(picture: usize, sprite: &Sprite) -> CutTile {
    let class = Property {
        name: sprite.name.span.with(CLASS.to_owned()),
        kind: Type::Enum(TILE_CLASS.to_owned()),
        value: Value::Variant(sprite.name.value.clone()),
    };
    let frames =
        sprite.frame_ms().enumerate().map(|(fragment, ms)| (FragmentId { picture, fragment }, ms));
    CutTile { frames: frames.collect(), properties: vec![class] }
}

fn map(
    name: Name,
    drawing: SymbolFrames,
    cell: Size,
    config: &MapConfig,
) -> Result<TileMap<PlacedTile>, Diagnostic> {
    let layers = layer_names(&name, drawing.frames.len(), config)?;
    // A legend has at most 256 characters, so an index fits in a byte.
    let grids = drawing.into_values(|symbol| symbol.index() as u8);
    let size = grids[0].size();
    let pixels = Size { width: size.width * cell.width, height: size.height * cell.height };
    let pitch = Point::new(cell.width as i32, cell.height as i32);
    let mut map = TileMap {
        info: MapInfo::plain(name, pixels, cell, layers.clone()),
        planes: Vec::new(),
        objects: Vec::new(),
    };

    let classes: Vec<Option<&Name>> =
        config.characters().into_iter().map(|character| config.class_of(character)).collect();
    for (number, layer) in layers.into_iter().enumerate() {
        // A layer that the file leaves out is empty.
        let characters = grids.get(number).map_or(&[][..], Pixmap::pixels);
        let mut laid: Vec<TileInCell> = Vec::new();
        for (index, &character) in characters.iter().enumerate() {
            let at = size.position_of(index);
            let at = Point::new(at.x as i32, at.y as i32);
            // The characters start with the empty cell's, and then those of the tiles.
            let tile = usize::from(character).checked_sub(1);
            if let Some(tile) = tile.filter(|&tile| tile < config.legend().len()) {
                let tile = PlacedTile { tile: tile as u32, flips: Flips::default() };
                laid.push(TileInCell { cell: at, tile, is_opaque: false });
            }
            if let Some(class) = classes[usize::from(character)] {
                let facts = ObjectFacts::in_cell(class, &layer, at.component_mul(pitch), cell);
                map.objects.push(Object { facts, tile: None });
            }
        }
        // The loader has already counted these cells against the limit.
        for (corner, tiles) in stack(laid, &layer, &mut CellCount::default())? {
            let origin = corner.component_mul(pitch);
            map.planes.push(Plane {
                layer: layer.clone(),
                is_visible: true,
                origin,
                cell,
                parallax: Parallax::NONE,
                cells: Cells::Tiles(tiles),
            });
        }
    }
    Ok(map)
}

fn layer_names(map: &Name, count: usize, config: &MapConfig) -> Result<Vec<Name>, Diagnostic> {
    let Some(LayersConfig { names, .. }) = &config.layers else {
        return Ok((0..count).map(|number| map.span.with(format!("layer {number}"))).collect());
    };
    if count > names.len() {
        let message =
            format!("`{map}` has {count} layers, and `layers` names only {}", names.len());
        return Err(Diagnostic::error(Code::Map, &map.span, message)
            .also(&names[0].span, "the names")
            .help("a blank line starts a new layer"));
    }
    Ok(names.to_vec())
}
