//! Resolves the `[board]` table: finds the chess pieces' sprites and skins, and the coordinates'
//! font.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorRef;

use crate::config::manifest::BoardConfig;

const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const SIDES: [&str; 2] = ["white", "black"];

pub struct Board {
    /// The side of a square, in pixels.
    pub cell: u32,
    /// The colours of the light squares and the dark squares.
    pub squares: [ColorRef; 2],
    pub group: usize,
    /// The sprite of each piece, from pawn to king.
    pub sprites: Vec<usize>,
    /// White's skin, then Black's.
    pub skins: Vec<usize>,
    /// The font of the rank and file labels, if the board shows them.
    pub coordinates: Option<usize>,
}

type Find = fn(&SpriteGroup, &Name) -> Result<usize, Diagnostic>;

impl Board {
    pub(super) fn resolve(
        config: BoardConfig,
        groups: &[SpriteGroup],
        fonts: &[Font],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let group = diagnostics.ok(SpriteGroup::find(groups, &config.pieces))?;
        let place = &config.pieces.span;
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

        let cell = config.cell.0;
        let drawn = sprites.iter().filter_map(|&index| group.sprites[index].frames.first());
        let side = drawn.map(|frame| frame.size().longer_side()).max().unwrap_or(0);
        if side > cell {
            let message = format!("a cell of {cell} pixels cannot hold a piece of {side}");
            diagnostics.push(Diagnostic::error(Code::Value, &config.cell.span, message));
            return None;
        }
        let coordinates = match &config.coordinates {
            Some(name) => {
                Some(diagnostics.ok(name.find("font", fonts.iter().map(|font| &font.name)))?)
            }
            None => None,
        };
        let squares = [config.light, config.dark];
        Some(Self { cell: cell as u32, squares, group: group.index, sprites, skins, coordinates })
    }
}
