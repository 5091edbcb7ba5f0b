//! Resolves the `[board]` table: finds the sprites and skins of each set of pieces, and the
//! coordinates' font.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorRef;
use gridsprite_model::source::Spanned;

use crate::config::manifest::BoardConfig;

const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const SIDES: [&str; 2] = ["white", "black"];

pub struct Board {
    /// The side of a square, in pixels.
    pub cell: u32,
    /// The colours of the light squares and the dark squares.
    pub squares: [ColorRef; 2],
    /// The sets of pieces. There is at least one, and the first is the default.
    pub sets: Vec<PieceSet>,
    /// The font of the rank and file labels, if the board shows them.
    pub coordinates: Option<usize>,
}

/// A group that has a sprite for each kind of piece, and a skin for each side.
pub struct PieceSet {
    /// The group's name, at the place where `[board]` lists it.
    pub name: Name,
    pub group: usize,
    /// The sprite of each piece, from pawn to king.
    pub sprites: Vec<usize>,
    /// White's skin, then Black's.
    pub skins: Vec<usize>,
    /// The longest side of any of its pieces, in pixels.
    pub size: u32,
}

impl Board {
    pub(super) fn resolve(
        config: BoardConfig,
        groups: &[SpriteGroup],
        fonts: &[Font],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let cell = config.cell.map(|cell| cell.0 as u32);
        let sets: Vec<Option<PieceSet>> = (config.pieces.iter())
            .map(|name| PieceSet::resolve(name, &cell, groups, diagnostics))
            .collect();
        let coordinates = match &config.coordinates {
            Some(name) => {
                Some(diagnostics.ok(name.find("font", fonts.iter().map(|font| &font.name)))?)
            }
            None => None,
        };
        Some(Self {
            cell: cell.value,
            squares: [config.light, config.dark],
            sets: sets.into_iter().collect::<Option<_>>()?,
            coordinates,
        })
    }

    pub fn default_set(&self) -> &PieceSet {
        &self.sets[0]
    }

    /// Chooses the set to draw in a square of this `side`: the `wanted` one if it fits, and
    /// otherwise the first that does. If none fits, it is the wanted one after all.
    pub fn set_within(&self, wanted: usize, side: u32) -> usize {
        let fits = |&index: &usize| self.sets[index].size <= side;
        std::iter::once(wanted).chain(0..self.sets.len()).find(fits).unwrap_or(wanted)
    }

    /// Finds the index of the set that has this name.
    pub fn find_set(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("piece set", self.sets.iter().map(|set| &set.name))
    }
}

impl PieceSet {
    fn resolve(
        name: &Name,
        cell: &Spanned<u32>,
        groups: &[SpriteGroup],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        type Find = fn(&SpriteGroup, &Name) -> Result<usize, Diagnostic>;

        let group = diagnostics.ok(SpriteGroup::find(groups, name))?;
        let place = &name.span;
        let mut need = |kind: &str, names: &[&str], find: Find| {
            diagnostics.all(names.iter().map(|name| {
                find(group, &place.with((*name).to_owned())).map_err(|_| {
                    let message = format!("group `{}` has no {kind} `{name}`", group.name);
                    Diagnostic::error(Code::Missing, place, message)
                        .help(format!("the board needs these {kind}s: {}", names.join(", ")))
                })
            }))
        };
        let sprites = need("sprite", &PIECES, SpriteGroup::find_sprite);
        let skins = need("skin", &SIDES, SpriteGroup::find_skin)?;
        let sprites = sprites?;

        let drawn = sprites.iter().filter_map(|&index| group.sprites[index].frames.first());
        let size = drawn.map(|frame| frame.size().longer_side() as u32).fold(1, u32::max);
        if size > cell.value {
            let message = format!("a cell of {cell} pixels cannot hold a piece of {size}");
            let error = Diagnostic::error(Code::Value, &cell.span, message);
            diagnostics.push(error.also(place, "the piece is in this set"));
            return None;
        }
        let name = place.with(group.name.value.clone());
        Some(Self { name, group: group.index, sprites, skins, size })
    }

    /// Returns the largest whole scale at which every piece fits a square of this `side`. That is 0
    /// if some piece is too large for it.
    pub fn scale_within(&self, side: u32) -> u16 {
        (side / self.size) as u16
    }
}
