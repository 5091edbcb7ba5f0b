//! Packs a group of maps into tiles, palettes and the cells of backgrounds.

use std::cmp::Reverse;
use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use gridsprite_runtime::cell::Cell;

use super::bytes::{Reference, TileBytes};
use super::map_limits::{check_size, most_tiles, stored_size, too_many_tiles};
use crate::asset::SpriteGroup;
use crate::color::Rgb;
use crate::console::{Console, SIDE, TILE};
use crate::diagnostic::{Code, Diagnostic};
use crate::flatten::{Flattener, Layout, Steps, TileSet, layouts};
use crate::map::{Flips, Maps, PlacedTile, Tile, TileMap};
use crate::pixmap::{Pixmap, Size};
use crate::subpalette::looks::Looks;
use crate::subpalette::misfit::Misfit;
use crate::subpalette::{ColorSet, Fitted, Room, Savings, Tenant, TilePixels, fit};
use crate::transform::geometry::mirrored;

/// A group of maps, and what its output asks for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub console: &'a Console,
    pub group: &'a SpriteGroup,
    pub maps: &'a Maps,
    pub looks: &'a Looks,
    /// The colour that shows where nothing is drawn, if it is known and the same in every theme.
    pub backdrop: Option<Rgb>,
    /// True if the program copies only a part of a map to the hardware at a time.
    pub is_streamed: bool,
}

pub struct EncodedBackgrounds {
    pub tiles: TileBytes,
    /// The group's pixel value in each slot of each palette.
    pub palettes: Vec<Vec<Option<u8>>>,
    /// True if slot 0 of each palette is the backdrop, unless it holds a value.
    pub has_backdrop: bool,
    /// The backgrounds of each map, from the bottom up.
    pub maps: Vec<Vec<Background>>,
    /// The cells of each of the group's own tiles, if a program places those.
    pub blocks: Vec<Pixmap<u64>>,
    pub animations: Vec<Animation>,
    /// The picture of each step of each animation.
    pub steps: TileBytes,
}

pub struct Background {
    pub layout: Layout,
    /// The size in cells as it is stored, which the hardware may need to be larger than the map.
    pub stored_size: Size,
    /// The cells, in the order in which they are stored.
    pub cells: Vec<u64>,
}

/// A tile that a program overwrites with one picture after another.
pub struct Animation {
    pub tile: usize,
    /// The milliseconds of each step.
    pub ms: Vec<u16>,
}

/// The maps, cut into the hardware's tiles. A pixel is a value of the group.
struct Cut {
    tiles: Vec<Steps<Option<u8>>>,
    /// How many of the first tiles must keep their numbers.
    fixed: usize,
    maps: Vec<Vec<(Layout, Pixmap<PlacedTile>)>>,
    blocks: Vec<Pixmap<PlacedTile>>,
}

/// The different patterns of slots, and how each cut tile is made of one.
struct Stored {
    fitted: Fitted,
    patterns: TileSet<u8>,
    of_tiles: Vec<PlacedTile>,
}

impl Request<'_> {
    pub fn encode(self) -> Result<EncodedBackgrounds, Diagnostic> {
        let Self { console, maps, .. } = self;
        let depth = console.depth(maps.tiling.depth.as_ref())?;
        let most = console.subpalettes(maps.tiling.subpalettes.as_ref(), depth)?;
        let mut cut = self.cut()?;
        let has_clear = cut.pixels().any(|pixel| pixel.is_none());
        let room =
            Room { depth, most, reserves_zero: has_clear || console.backgrounds.is_zero_clear };

        // Art in the backdrop's colour can be left to the backdrop, and then needs no slot.
        let mut backdrop = self.backdrop.and_then(|color| self.looks.always(color));
        backdrop = backdrop.filter(|&value| has_clear && cut.clear(value));
        let mut stored = self.store(&cut, room, maps.tiling.subpalettes.is_some());
        // Opaque art hides the backdrop, which is then free to be one more colour of every palette.
        if stored.is_err() && room.reserves_zero && !has_clear {
            let mut cleared = self.cut()?;
            let value = cleared.commonest_value();
            if cleared.clear(value)
                && let Ok(fitting) = self.store(&cleared, room, false)
            {
                (cut, stored, backdrop) = (cleared, Ok(fitting), Some(value));
            }
        }
        let mut stored = stored.map_err(|misfit| self.explain(&misfit, &cut, room))?;
        if self.check_count(&cut, &stored, room).is_err() {
            stored = self.store(&cut, room, true).unwrap_or(stored);
        }
        self.check_count(&cut, &stored, room)?;
        self.finish(cut, stored, room, backdrop)
    }

    fn cut(self) -> Result<Cut, Diagnostic> {
        let Self { console, group, maps, looks, .. } = self;
        let frames = &group.sprites[0].frames;
        let step = |&(frame, ms): &(usize, u16)| Some((looks.of_frame(&frames[frame].pixels)?, ms));
        let steps = |tile: &Tile| tile.frames.iter().filter_map(step).collect();
        let art: Vec<Steps<Option<u8>>> = maps.tiles.iter().map(steps).collect();

        let tiling = &maps.tiling;
        let mut flattener = Flattener::new(&art, self.can_flip());
        let has_blocks = tiling.keeps_unused || tiling.keeps_order;
        let blocks = if has_blocks {
            flattener.blocks(&group.name, tiling.keeps_order)?
        } else {
            Vec::new()
        };
        let fixed = if tiling.keeps_order { flattener.tiles.all.len() } else { 0 };
        let mut all: Vec<Vec<(Layout, Pixmap<PlacedTile>)>> = Vec::new();
        for map in &maps.maps {
            let mut backgrounds: Vec<(Layout, Pixmap<PlacedTile>)> = Vec::new();
            for layout in layouts(map, console, tiling.flattens)? {
                if !self.is_streamed {
                    check_size(console, &group.name, &map.info.name, layout.size)?;
                }
                let cells = flattener.background(map, &layout)?;
                backgrounds.push((layout, cells));
            }
            all.push(backgrounds);
        }
        Ok(Cut { tiles: flattener.tiles.all, fixed, maps: all, blocks })
    }

    fn can_flip(self) -> bool {
        self.console.backgrounds.memory.can_flip() && !self.maps.tiling.keeps_mirrors
    }

    /// Gives each tile a palette, and numbers the different patterns of slots.
    fn store(self, cut: &Cut, room: Room, spare_palettes: bool) -> Result<Stored, Misfit> {
        // The steps of an animation are shown through one cell, and so share a palette.
        let tenant = |(number, steps): (usize, &Steps<Option<u8>>)| {
            let pixels = steps.iter().flat_map(|(picture, _)| picture.pixels()).copied().collect();
            let pixels = Pixmap::new(Size { height: SIDE * steps.len(), ..TILE }, pixels);
            Tenant { pixels, can_share: number >= cut.fixed && steps.len() == 1 }
        };
        let tenants: Vec<Tenant> = cut.tiles.iter().enumerate().map(tenant).collect();
        let known: Vec<ColorSet> =
            self.maps.tiling.reduced_to.iter().map(|&it| self.looks.firsts(it)).collect();
        let savings = Savings { flips: self.can_flip(), spare_palettes };
        let fitted = fit(&tenants, room, savings, &self.looks.colors, &known)?;

        let mut patterns = TileSet::new(self.can_flip());
        let mut of_tiles: Vec<PlacedTile> = Vec::new();
        for (number, steps) in cut.tiles.iter().enumerate() {
            let slots =
                |(it, ms): &(TilePixels, u16)| (fitted.slots(it, fitted.of_tiles[number]), *ms);
            let steps: Steps<u8> = steps.iter().map(slots).collect();
            of_tiles.push(if number < cut.fixed {
                patterns.push(steps)
            } else {
                patterns.add(steps)
            });
        }
        let mut layouts = cut.maps.iter().flatten();
        if layouts.any(|(layout, _)| self.stored_size(layout) != layout.size) {
            patterns.add(blank());
        }
        Ok(Stored { fitted, patterns, of_tiles })
    }

    fn stored_size(self, layout: &Layout) -> Size {
        if self.is_streamed { layout.size } else { stored_size(self.console, layout.size) }
    }

    fn check_count(self, cut: &Cut, stored: &Stored, room: Room) -> Result<(), Diagnostic> {
        let cells = |of_map: &Vec<(Layout, _)>| {
            of_map.iter().map(|(it, _)| self.stored_size(it).area()).sum()
        };
        let most_cells: usize =
            if self.is_streamed { 0 } else { cut.maps.iter().map(cells).max().unwrap_or(0) };
        let most = most_tiles(self.console, room.depth, most_cells);
        let count = stored.patterns.all.len();
        if count <= most {
            return Ok(());
        }
        let first_over = stored.of_tiles.iter().position(|placed| placed.tile as usize >= most);
        let place = first_over.and_then(|tile| self.place_of(cut, tile));
        Err(too_many_tiles(self.console, self.group, count, most, place))
    }

    /// Finds the first map that shows a cut tile, and where it does.
    fn place_of(&self, cut: &Cut, tile: usize) -> Option<(&TileMap<Cell>, Point)> {
        self.maps.maps.iter().zip(&cut.maps).find_map(|(map, backgrounds)| {
            backgrounds.iter().find_map(|(layout, cells)| {
                let index = cells.pixels().iter().position(|cell| cell.tile as usize == tile)?;
                Some((map, layout.corner_of(index)))
            })
        })
    }

    fn explain(self, misfit: &Misfit, cut: &Cut, room: Room) -> Diagnostic {
        let Self { console, group, .. } = self;
        let place = |tile: usize| match self.place_of(cut, tile) {
            Some((map, at)) => format!("at ({}, {}) of `{}`", at.x, at.y, map.info.name),
            None => "which no map shows".to_owned(),
        };
        let first = self.place_of(cut, misfit.first_tile());
        let span = first.map_or(&group.name.span, |(map, _)| &map.info.name.span);
        let mut error = misfit.explain(span, &group.title(), "tile", &place);
        if room.reserves_zero {
            error = error.note(match console.backgrounds.is_zero_clear {
                true => format!("slot 0 of each palette is transparent on {}", console.title),
                false => "slot 0 of each palette is kept for where nothing is drawn: in transparent pixels, in \
                          empty cells, and beyond an edge that is not a multiple of 8 pixels away"
                    .to_owned(),
            });
        }
        let most = console.backgrounds.memory.most_palettes(room.depth);
        error.help(misfit.advice(&group.name.span, most))
    }

    fn finish(
        self,
        cut: Cut,
        Stored { fitted, mut patterns, of_tiles }: Stored,
        room: Room,
        backdrop: Option<u8>,
    ) -> Result<EncodedBackgrounds, Diagnostic> {
        let console = self.console;
        let (mut tiles, mut steps) =
            (TileBytes::new(console, room.depth), TileBytes::new(console, room.depth));
        let mut animations: Vec<Animation> = Vec::new();
        for (tile, own) in patterns.all.iter().enumerate() {
            tiles.push(&own[0].0);
            if own.len() > 1 {
                own.iter().for_each(|(picture, _)| steps.push(picture));
                animations.push(Animation { tile, ms: own.iter().map(|&(_, ms)| ms).collect() });
            }
        }

        let fields = console.backgrounds.memory.fields;
        let bits_of = |cell: PlacedTile| {
            let PlacedTile { tile, flips: own } = of_tiles[cell.tile as usize];
            let flips =
                Flips { x: own.x != cell.flips.x, y: own.y != cell.flips.y, transposed: false };
            let palette = fitted.of_tiles[cell.tile as usize];
            let bits = Reference { tile: tile as usize, palette, flips }.to_bits(fields);

            let Reference { tile, palette, flips } = Reference::from_bits(bits, fields);
            let shown = tiles.read(tile, TILE, flips);
            let shown =
                shown.pixels().iter().map(|&slot| fitted.palettes[palette][usize::from(slot)]);
            let drawn = mirrored(&cut.tiles[cell.tile as usize][0].0, cell.flips);
            let message = format!("a tile of {} does not decode to its art", self.group.title());
            match shown.eq(drawn.pixels().iter().copied()) {
                true => Ok(bits),
                false => Err(Diagnostic::error(Code::Packing, &self.group.name.span, message)),
            }
        };
        // Most cells repeat an earlier one, which need not be checked again.
        let mut known: HashMap<PlacedTile, u64> = HashMap::new();
        let mut encode = |cells: &Pixmap<PlacedTile>| -> Result<Pixmap<u64>, Diagnostic> {
            let mut all: Vec<u64> = Vec::new();
            for &cell in cells.pixels() {
                let bits = known.get(&cell).map_or_else(|| bits_of(cell), |&bits| Ok(bits))?;
                all.push(*known.entry(cell).or_insert(bits));
            }
            Ok(Pixmap::new(cells.size(), all))
        };

        let PlacedTile { tile, flips } = patterns.add(blank());
        let padding = Reference { tile: tile as usize, palette: 0, flips }.to_bits(fields);
        let blocks = cut.blocks.iter().map(&mut encode).collect::<Result<_, _>>()?;
        let mut maps: Vec<Vec<Background>> = Vec::new();
        for of_map in cut.maps {
            let mut backgrounds: Vec<Background> = Vec::new();
            for (layout, cells) in of_map {
                let stored_size = self.stored_size(&layout);
                let block = console.backgrounds.block.filter(|_| !self.is_streamed);
                let cells = in_blocks(&encode(&cells)?, stored_size, block, padding);
                backgrounds.push(Background { layout, stored_size, cells });
            }
            maps.push(backgrounds);
        }
        let mut palettes = fitted.palettes.clone();
        if backdrop.is_some() {
            palettes.iter_mut().for_each(|palette| palette[0] = backdrop);
        }
        Ok(EncodedBackgrounds {
            tiles,
            palettes,
            has_backdrop: room.reserves_zero,
            maps,
            blocks,
            animations,
            steps,
        })
    }
}

fn blank() -> Steps<u8> {
    vec![(Pixmap::new(TILE, vec![0; TILE.area()]), 0)]
}

/// Lists cells in square blocks of this side, or else row by row. `padding` fills them to `size`.
fn in_blocks(cells: &Pixmap<u64>, size: Size, side: Option<usize>, padding: u64) -> Vec<u64> {
    let block = side.map_or(size, |side| Size { width: side, height: side });
    let blocks = Size { width: size.width / block.width, height: size.height / block.height };
    let cell = |index: usize| {
        let (outer, inner) =
            (blocks.position_of(index / block.area()), block.position_of(index % block.area()));
        let row = cells.rows().nth(outer.y * block.height + inner.y)?;
        row.get(outer.x * block.width + inner.x).copied()
    };
    (0..size.area()).map(|index| cell(index).unwrap_or(padding)).collect()
}

impl Cut {
    fn pixels(&self) -> impl Iterator<Item = Option<u8>> {
        self.tiles.iter().flatten().flat_map(|(picture, _)| picture.pixels()).copied()
    }

    /// Returns the value that the most tiles have.
    fn commonest_value(&self) -> u8 {
        let mut tiles = [0_usize; 256];
        for (picture, _) in self.tiles.iter().flatten() {
            ColorSet::of_tile(picture).iter().for_each(|value| tiles[usize::from(value)] += 1);
        }
        (0..=u8::MAX).min_by_key(|&value| Reverse(tiles[usize::from(value)])).unwrap_or(0)
    }

    /// Makes a value transparent. Does nothing, and returns false, if another background would then
    /// show through.
    fn clear(&mut self, value: u8) -> bool {
        let is_single = self.maps.iter().all(|backgrounds| backgrounds.len() == 1);
        let pixels = self.tiles.iter_mut().flatten().flat_map(|(picture, _)| picture.pixels_mut());
        pixels.filter(|pixel| is_single && **pixel == Some(value)).for_each(|pixel| *pixel = None);
        is_single
    }
}
