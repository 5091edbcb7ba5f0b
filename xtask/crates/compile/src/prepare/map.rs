//! Editors' maps and pictures in, and planes of equal cells out, with the art of just those tiles
//! that they show. No colour has been chosen yet.
//!
//! A device draws a grid quickly, and little else. So whatever does not fill exactly one cell,
//! such as a tall tree or an image layer, is cut here into pieces that do.

mod collision;
mod cutter;
mod level;
mod objects;
mod opacity;
mod pieces;
pub mod planes;
mod sources;
mod tilesets;

use gridsprite_import::map::{Declared, Document};
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::limits::{CellCount, Extent};
use gridsprite_model::map::{Placed, TileMap};
use gridsprite_model::name::Name;

use self::collision::Detail;
use self::cutter::Cutter;
use self::level::LevelCutter;
use self::opacity::Opacity;
pub use self::pieces::{CutTile, PieceNumber};
pub use self::sources::OpenPicture;
use self::tilesets::Tilesets;
pub use self::tilesets::{CLASS, TILE_CLASS};
use super::Sheets;
use crate::config::group::GroupConfig;

/// A group's maps, whose tiles have yet to be told apart by their final pixels.
pub struct CutMaps {
    pub maps: Vec<TileMap<Placed>>,
    pub tiles: Vec<CutTile>,
    pub declared: Declared,
}

/// What a whole project's maps have taken so far.
#[derive(Default)]
pub struct Totals {
    pub cells: CellCount,
    pub art: Extent,
}

/// Also gives each picture's name, and the pieces that were taken of it.
pub fn cut(
    documents: Vec<Document>,
    config: &GroupConfig,
    open: OpenPicture<'_>,
    totals: &mut Totals,
    diagnostics: &mut Diagnostics,
) -> Option<(CutMaps, Vec<(Name, Sheets)>)> {
    let errors = diagnostics.errors();
    let has_several = tilesets::are_several(&documents);
    let detail = Detail::of(&documents);
    let mut levels = LevelCutter {
        cutter: Cutter::new(config, open, &mut totals.art),
        opacity: Opacity::new(config),
        cells: &mut totals.cells,
    };
    let mut declared = Declared::default();
    declared.enums.push(collision::kinds(&config.name.span));
    let mut maps: Vec<TileMap<Placed>> = Vec::new();
    for document in documents {
        let tilesets = Tilesets { all: &document.tilesets, has_several, detail };
        declared.extend(document.declared);
        declared.extend(tilesets.declared());
        levels.cutter.forget_tiles();
        for level in document.levels {
            maps.extend(diagnostics.ok(levels.cut(level, tilesets)));
        }
    }
    diagnostics.extend(levels.opacity.into_findings());
    let (tiles, art) = levels.cutter.finish(diagnostics);
    (diagnostics.errors() == errors).then_some((CutMaps { maps, tiles, declared }, art))
}
