//! Cuts whole pictures into maps once their colours are final, and matches them to a tileset.

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use gridsprite_import::map::DeclaredTypes;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::map::{Cells, Flips, ID, MapInfo, Parallax, PlacedTile, Plane, TileMap};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::sprite::{Frame, Pixels, Sprite};
use gridsprite_model::transform::geometry::{Crop, Orient, SheetGrid, ways_to_show};

use crate::prepare::map::{CutMaps, CutTile, FragmentId};

/// An error lists this many of the cells that are in no tile.
const MOST_LISTED: usize = 8;

/// How some pictures are cut.
#[derive(Clone, Copy)]
pub(super) struct PictureCutter {
    pub cell: Size,
    /// True if the last picture is the tileset.
    pub has_tileset: bool,
    pub merges_mirrors: bool,
}

impl PictureCutter {
    /// Makes a map of each of a group's sprites. Each sprite's one frame becomes one for each cell.
    pub fn cut(self, group: &mut SpriteGroup) -> Result<CutMaps, Diagnostic> {
        let sizes: Vec<Size> = group.sprites.iter().map(|sprite| sprite.frames[0].size()).collect();
        for sprite in &mut group.sprites {
            sprite.frames = self
                .cells(&sprite.frames[0])
                .map_err(|_| limits::out_of_memory(&sprite.name.span))?;
        }
        let count = group.sprites.len() - usize::from(self.has_tileset);
        let tileset: Option<&Sprite> = group.sprites.get(count);
        let mut cut = CutMaps {
            maps: Vec::new(),
            tiles: Vec::new(),
            keeps_unused_tiles: self.has_tileset,
            declared: DeclaredTypes::default(),
        };
        let mut numbers: HashMap<&Pixels, u32> = HashMap::new();
        for (number, frame) in (0..).zip(tileset.iter().flat_map(|tileset| &tileset.frames)) {
            numbers.entry(&frame.pixels).or_insert(number);
            // Tiles whose properties differ are never merged, so each keeps its place.
            let id = Property::new(&group.name.span, ID, Type::Int, Value::Int(number as i32));
            cut.tiles.push(still(count, number as usize, vec![id]));
        }

        for (index, (picture, &size)) in group.sprites[..count].iter().zip(&sizes).enumerate() {
            let mut cells: Vec<Option<PlacedTile>> = Vec::new();
            let mut unmatched: Vec<usize> = Vec::new();
            for (number, frame) in picture.frames.iter().enumerate() {
                let mut tile = self
                    .find(&frame.pixels, &numbers)
                    .map_err(|_| limits::out_of_memory(&picture.name.span))?;
                if tile.is_none() && !is_blank(&frame.pixels, group.values.transparent) {
                    unmatched.push(number);
                    tile =
                        Some(PlacedTile { tile: cut.tiles.len() as u32, flips: Flips::default() });
                    cut.tiles.push(still(index, number, Vec::new()));
                }
                cells.push(tile);
            }
            if let Some(tileset) = tileset.filter(|_| !unmatched.is_empty()) {
                return Err(self.not_in(tileset, picture, size, &unmatched));
            }
            let layer = picture.name.span.with("picture".to_owned());
            let info = MapInfo::plain(picture.name.clone(), size, self.cell, vec![layer.clone()]);
            let cells = Cells::Tiles(Pixmap::new(self.grid().count(size), cells));
            let plane = Plane {
                layer,
                is_visible: true,
                origin: Point::zero(),
                cell: self.cell,
                parallax: Parallax::NONE,
                cells,
            };
            cut.maps.push(TileMap { info, planes: vec![plane], objects: Vec::new() });
        }
        Ok(cut)
    }

    fn grid(self) -> SheetGrid {
        SheetGrid { size: self.cell, margin: 0, spacing: 0 }
    }

    fn cells(self, whole: &Frame) -> Result<Vec<Frame>, OutOfMemory> {
        let cell = |number: usize| {
            let pixels = whole.pixels.rearranged(&Crop(self.grid().area(whole.size(), number)))?;
            Ok(Frame { source: whole.source, ..Frame::plain(pixels) })
        };
        (0..self.grid().count(whole.size()).area()).map(cell).collect()
    }

    /// Finds the first of a tileset's tiles that shows these pixels, upright if any does.
    fn find(
        self,
        pixels: &Pixels,
        numbers: &HashMap<&Pixels, u32>,
    ) -> Result<Option<PlacedTile>, OutOfMemory> {
        if !self.has_tileset {
            return Ok(None);
        }
        for &flips in ways_to_show(self.merges_mirrors) {
            if let Some(&tile) = numbers.get(&pixels.rearranged(&Orient::from(flips))?) {
                return Ok(Some(PlacedTile { tile, flips }));
            }
        }
        Ok(None)
    }

    /// Builds the error for the cells of a picture of this size that are in no tile.
    fn not_in(self, tileset: &Sprite, picture: &Sprite, size: Size, cells: &[usize]) -> Diagnostic {
        let corner = |&number: &usize| self.grid().area(size, number).corner.to_string();
        let mut corners: Vec<String> = cells.iter().take(MOST_LISTED).map(corner).collect();
        corners.extend((cells.len() > MOST_LISTED).then(|| "and more".to_owned()));
        let message = format!(
            "`{}` has no tile for {} of `{}`, at {}",
            tileset.name.span.source.name,
            count(cells.len(), "cell"),
            picture.name,
            corners.join(", ")
        );
        let or_mirrored = if self.merges_mirrors { ", or its mirror image" } else { ", upright" };
        Diagnostic::error(Code::Map, &picture.name.span, message)
            .help(format!("a cell must have exactly the colours of a tile{or_mirrored}"))
    }
}

fn still(picture: usize, fragment: usize, properties: Vec<Property>) -> CutTile {
    CutTile { frames: vec![(FragmentId { picture, fragment }, 0)], properties }
}

fn is_blank(pixels: &Pixels, is_zero_clear: bool) -> bool {
    let mut inks = [Some(Rgb::default()); 256];
    inks[0] = inks[0].filter(|_| !is_zero_clear);
    (0..pixels.size().area()).all(|index| Rgb::if_drawn(pixels.rgba(index, &inks)).is_none())
}
