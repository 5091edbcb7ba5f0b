//! The `[board]` table, with its pieces found.

use super::Group;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::color_name::ColorRef;
use crate::load::manifest::BoardSpec;
use crate::name::Name;

const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const SIDES: [&str; 2] = ["white", "black"];

pub(crate) struct Board {
    pub cell: u32,
    /// Light, then dark.
    pub squares: [ColorRef; 2],
    pub group: usize,
    /// The sprite of each piece, from pawn to king.
    pub sprites: Vec<usize>,
    /// White's skin, then Black's.
    pub skins: Vec<usize>,
}

impl Board {
    pub(super) fn resolve(
        spec: BoardSpec,
        groups: &[Group],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let group = diagnostics.ok(Group::find(groups, &spec.pieces))?;
        let mut need =
            |kind: &str, names: &[&str], find: fn(&Group, &Name) -> Result<usize, Diagnostic>| {
                diagnostics.all(names.iter().map(|name| {
                    find(group, &spec.pieces.span.holding((*name).to_owned())).map_err(|_| {
                        let message = format!("group `{}` has no {kind} `{name}`", group.name);
                        Diagnostic::error(Code::Missing, &spec.pieces.span, message)
                            .help(format!("the board needs these {kind}s: {}", names.join(", ")))
                    })
                }))
            };
        let found =
            need("sprite", &PIECES, Group::find_sprite).zip(need("skin", &SIDES, Group::find_skin));
        let (sprites, skins) = found?;

        let drawn = sprites.iter().filter_map(|&index| group.sprites[index].frames.first());
        let side = drawn.map(|frame| frame.width.max(frame.height)).max().unwrap_or(0);
        if side > *spec.cell as usize {
            let message = format!("a cell of {} pixels cannot hold a piece of {side}", spec.cell);
            diagnostics.push(Diagnostic::error(Code::Value, &spec.cell.span, message));
            return None;
        }
        Some(Self {
            cell: *spec.cell,
            squares: [spec.light, spec.dark],
            group: group.index,
            sprites,
            skins,
        })
    }
}
