//! Packs a group of maps into tiles, palettes and the cells of backgrounds.

mod cells;
mod cut;
mod limits;
mod patterns;
mod request;

use self::cells::CellPacker;
use self::cut::Cut;
use self::patterns::Patterns;
pub use self::request::Request;
use super::bytes::TileBytes;
use crate::diagnostic::Diagnostic;
use crate::flatten::Layout;
use crate::pixmap::{Pixmap, Size};
use crate::subpalette::Room;
use crate::subpalette::misfit::Misfit;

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

/// Cut maps whose tiles have their palettes.
struct Solved {
    cut: Cut,
    patterns: Patterns,
    /// The value that is left to the backdrop, and so needs no slot, if any is.
    backdrop: Option<u8>,
}

impl Request<'_> {
    pub fn encode(self) -> Result<EncodedBackgrounds, Diagnostic> {
        let Self { console, maps, .. } = self;
        let depth = console.depth(maps.tiling.depth.as_ref())?;
        let most = console.subpalettes(maps.tiling.subpalettes.as_ref(), depth)?;
        let cut = Cut::new(self)?;
        let reserves_zero = console.backgrounds.is_zero_clear || cut.has_clear();
        let room = Room { depth, most, reserves_zero };

        let mut solved = self.solve(cut, room)?;
        if self.check_count(&solved, room).is_err()
            && let Ok(fewer) = Patterns::new(self, &solved.cut, room, true)
        {
            solved.patterns = fewer;
        }
        self.check_count(&solved, room)?;
        self.finish(solved, room)
    }

    fn solve(self, mut cut: Cut, room: Room) -> Result<Solved, Diagnostic> {
        let has_clear = cut.has_clear();
        let mut backdrop: Option<u8> = None;
        // If the backdrop shows anyway, it can stand for the art that has its colour.
        if let Some(value) =
            self.backdrop.filter(|_| has_clear).and_then(|it| self.looks.always(it))
            && let Some(cleared) = cut.without(value)
        {
            (cut, backdrop) = (cleared, Some(value));
        }
        let spare_palettes = self.maps.tiling.subpalettes.is_some();
        let misfit = match Patterns::new(self, &cut, room, spare_palettes) {
            Ok(patterns) => return Ok(Solved { cut, patterns, backdrop }),
            Err(misfit) => misfit,
        };
        // Opaque art hides the backdrop, which is then free to be one more colour of every palette.
        let value = cut.commonest_value();
        if room.reserves_zero
            && !has_clear
            && self.backdrop.is_none()
            && let Some(cut) = cut.without(value)
            && let Ok(patterns) = Patterns::new(self, &cut, room, spare_palettes)
        {
            return Ok(Solved { cut, patterns, backdrop: Some(value) });
        }
        Err(self.explain(&misfit, &cut, room))
    }

    fn explain(self, misfit: &Misfit, cut: &Cut, room: Room) -> Diagnostic {
        let Self { console, group, maps, .. } = self;
        let name = |map: usize| &maps.maps[map].info.name;
        let place = |tile: usize| match cut.place_of(tile) {
            Some((map, at)) => format!("at ({}, {}) of `{}`", at.x, at.y, name(map)),
            None => "which no map shows".to_owned(),
        };
        let first = cut.place_of(misfit.first_tile()).map_or(&group.name, |(map, _)| name(map));
        let mut error = misfit.explain(&first.span, &group.title(), "tile", &place);
        if console.backgrounds.is_zero_clear {
            error =
                error.note(format!("slot 0 of each palette is transparent on {}", console.title));
        } else if room.reserves_zero {
            error = error.note(
                "slot 0 of each palette is kept for where nothing is drawn: in transparent pixels, \
                 in empty cells, and beyond an edge that does not end with a whole tile",
            );
        }
        let most = console.backgrounds.memory.most_palettes(room.depth);
        error.help(misfit.advice(&group.name.span, most))
    }

    fn check_count(
        self,
        Solved { cut, patterns, .. }: &Solved,
        room: Room,
    ) -> Result<(), Diagnostic> {
        let cells_of_maps = cut.maps.iter().map(|backgrounds| {
            backgrounds.iter().map(|(layout, _)| self.stored_size(layout.size).area()).sum()
        });
        let most = limits::most_tiles(self, room.depth, cells_of_maps.max().unwrap_or(0));
        if patterns.all.len() <= most {
            return Ok(());
        }
        let first_over = patterns.of_tiles.iter().position(|placed| placed.tile as usize >= most);
        let place = first_over.and_then(|tile| cut.place_of(tile));
        Err(limits::too_many_tiles(self, patterns.all.len(), most, place))
    }

    fn finish(
        self,
        Solved { cut, patterns, backdrop }: Solved,
        room: Room,
    ) -> Result<EncodedBackgrounds, Diagnostic> {
        let [mut tiles, mut steps] = [(); 2].map(|()| TileBytes::new(self.console, room.depth));
        let mut animations: Vec<Animation> = Vec::new();
        for (tile, own) in patterns.all.iter().enumerate() {
            tiles.push(&own[0].0);
            if own.len() > 1 {
                own.iter().for_each(|(picture, _)| steps.push(picture));
                animations.push(Animation { tile, ms: own.iter().map(|&(_, ms)| ms).collect() });
            }
        }

        let mut packer = CellPacker::new(self, &cut, &patterns, &tiles);
        let blocks = cut.blocks.iter().map(|block| packer.pack(block)).collect::<Result<_, _>>()?;
        let mut maps: Vec<Vec<Background>> = Vec::new();
        for of_map in &cut.maps {
            let mut backgrounds: Vec<Background> = Vec::new();
            for (layout, cells) in of_map {
                let (stored_size, cells) =
                    (self.stored_size(layout.size), packer.pack_background(cells)?);
                backgrounds.push(Background { layout: layout.clone(), stored_size, cells });
            }
            maps.push(backgrounds);
        }

        let (mut palettes, has_backdrop) = (patterns.fitted.palettes, room.reserves_zero);
        if has_backdrop {
            palettes.iter_mut().for_each(|palette| palette[0] = backdrop);
        }
        Ok(EncodedBackgrounds { tiles, palettes, has_backdrop, maps, blocks, animations, steps })
    }
}
