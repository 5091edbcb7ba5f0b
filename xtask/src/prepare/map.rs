//! Editors' maps and pictures in, and planes of equal cells out, with the art of just those tiles
//! that they show. No colour has been chosen yet.
//!
//! A device draws a grid quickly, and little else. So whatever does not fill exactly one cell,
//! such as a tall tree or an image layer, is cut here into pieces that do.

mod cutter;
mod opacity;
mod pieces;
pub(crate) mod planes;
mod sources;
mod tilesets;

use embedded_graphics::geometry::Point;

use self::cutter::Cutter;
use self::opacity::Opacity;
use self::pieces::point_of;
pub(crate) use self::pieces::{CutTile, PieceNumber};
use self::planes::{Laid, stack};
pub(crate) use self::sources::OpenPicture;
use self::tilesets::Tilesets;
pub(crate) use self::tilesets::{CLASS, TILE_CLASS};
use super::Sheets;
use crate::config::group::GroupConfig;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::import::map::{Content, Declared, Document, Layer, Level, UNTINTED};
use crate::limits::{CellCount, Extent};
use crate::model::map::{Cells, NO_PARALLAX, Object, Placed, Plane, TileMap};
use crate::name::Name;

/// A group's maps, whose tiles have yet to be told apart by their final pixels.
pub(crate) struct CutMaps {
    pub maps: Vec<TileMap<Placed>>,
    pub tiles: Vec<CutTile>,
    pub declared: Declared,
}

/// What a whole project's maps have taken so far.
#[derive(Default)]
pub(crate) struct Totals {
    pub cells: CellCount,
    pub art: Extent,
}

/// Also gives each picture's name, and the pieces that were taken of it.
pub(crate) fn cut(
    documents: Vec<Document>,
    config: &GroupConfig,
    open: OpenPicture<'_>,
    totals: &mut Totals,
    diagnostics: &mut Diagnostics,
) -> Option<(CutMaps, Vec<(Name, Sheets)>)> {
    let errors = diagnostics.errors();
    let has_several = tilesets::are_several(&documents);
    let mut cutter = Cutter::new(config, open, &mut totals.art);
    let mut opacity = Opacity::new(config);
    let mut declared = Declared::default();
    let mut maps: Vec<TileMap<Placed>> = Vec::new();
    for Document { levels, tilesets, declared: own } in documents {
        let tilesets = Tilesets { all: &tilesets, has_several };
        declared.extend(own);
        declared.extend(tilesets.declared());
        cutter.forget_tiles();
        for level in levels {
            let map = cut_level(level, tilesets, &mut cutter, &mut opacity, &mut totals.cells);
            maps.extend(diagnostics.ok(map));
        }
    }
    diagnostics.extend(opacity.into_findings());
    let (tiles, art) = cutter.finish(diagnostics);
    (diagnostics.errors() == errors).then_some((CutMaps { maps, tiles, declared }, art))
}

fn cut_level(
    level: Level,
    tilesets: Tilesets<'_>,
    cutter: &mut Cutter<'_>,
    opacity: &mut Opacity,
    cells: &mut CellCount,
) -> Result<TileMap<Placed>, Diagnostic> {
    let Level { outline, layers, objects } = level;
    let mut map = TileMap { outline, planes: Vec::new(), objects: Vec::new() };
    for mut layer in layers {
        opacity.settle(&mut layer);
        let (origin, laid): (Point, Vec<Laid>) = match &layer.content {
            Content::Values(values) => {
                let trimmed = planes::trim(values);
                map.planes.extend(trimmed.map(|(corner, values)| {
                    plane(&layer, layer.style.offset, corner, Cells::Values(values))
                }));
                continue;
            }
            // Editors' users hide the sketches and photos that they draw over.
            Content::Picture(..) if !layer.style.is_visible => continue,
            Content::Picture(picture, repeats) => {
                cutter.picture(&layer, picture, *repeats, map.outline.extent)?
            }
            Content::Tiles { stamps, anchor } => {
                cutter.stamps(&layer, stamps, *anchor, tilesets)?
            }
        };
        for (corner, tiles) in stack(laid, &layer.name, cells)? {
            map.planes.push(plane(&layer, origin, corner, Cells::Tiles(tiles)));
        }
    }
    for (facts, tile) in objects {
        let placed =
            tile.map(|tile| cutter.whole(tile, UNTINTED, tilesets, || facts.name.span.clone()));
        map.objects.push(Object { tile: placed.transpose()?, facts });
    }
    Ok(map)
}

/// `corner` is its first cell, on a grid that starts at `origin`.
fn plane(layer: &Layer, origin: Point, corner: Point, cells: Cells<Placed>) -> Plane<Placed> {
    let factor =
        |axis: usize| (layer.style.parallax[axis] * f64::from(NO_PARALLAX[axis])).round() as i16;
    Plane {
        layer: layer.name.clone(),
        is_visible: layer.style.is_visible,
        origin: origin + corner.component_mul(point_of(layer.cell)),
        cell: layer.cell,
        parallax: [factor(0), factor(1)],
        cells,
    }
}
