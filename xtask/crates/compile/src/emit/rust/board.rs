//! Prepares the module of the chess board for `templates/rust/board.rs.txt`.

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::font::Font;
use gridsprite_model::palette::{ColorName, ColorRef};
use heck::ToSnakeCase;

use super::fonts::FontsItem;
use super::groups::GroupItem;
use super::literal::color;
use super::names::{Documented, quoted, variants};
use crate::emit::context::OutputContext;
use crate::emit::identifier::identifier;
use crate::emit::listing::inline;
use crate::resolve::board::{Board, PieceSet};

/// The variants of `Kind` and of `Side`, in the order of a set's sprites and skins.
const KINDS: [&str; 6] = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"];
const SIDES: [&str; 2] = ["White", "Black"];
const LABELS: &str = "12345678abcdefgh";

pub(super) struct BoardItem {
    pub module: String,
    pub cell: u32,
    /// The expression for the colour of the light squares under `theme`, and that for the dark.
    pub shades: [String; 2],
    pub sets: Vec<SetItem>,
    /// The most pixel values that any set has.
    pub inks: usize,
    /// This is `None` if the output has no fonts, and so no type for one.
    pub coordinates: Option<CoordinatesItem>,
}

pub(super) struct SetItem {
    pub variant: Documented,
    /// The set's name as a string literal.
    pub literal: String,
    /// The module of its group.
    pub module: String,
    pub size: u32,
    pub scale: u16,
    /// Each variant of `Kind`, with the identifier of its sprite.
    pub sprites: Vec<(&'static str, String)>,
    /// Each variant of `Side`, with the identifier of its skin.
    pub skins: Vec<(&'static str, String)>,
}

#[derive(Default)]
pub(super) struct CoordinatesItem {
    /// The path of the font's static, if the board has a font and the output takes it.
    pub font: Option<String>,
    pub width: i64,
    pub height: i32,
}

impl BoardItem {
    /// Returns `None` unless the project has a board, and the output takes both skins of some set.
    pub fn new(
        context: &OutputContext<'_>,
        roles: &[Documented],
        groups: &[GroupItem<'_>],
        fonts: Option<&FontsItem>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let board = context.project.board.as_ref()?;
        let taken: Vec<(&PieceSet, &GroupItem<'_>)> = (board.sets.iter())
            .filter_map(|set| Some((set, item_of_set(context, set, groups)?)))
            .collect();
        let inks = taken.iter().map(|(_, group)| group.values).max()?;
        let identifiers = variants(taken.iter().map(|(set, _)| &set.name), diagnostics);
        let sets = taken.into_iter().zip(identifiers);
        Some(Self {
            module: module_name(context, groups),
            cell: board.cell,
            shades: [0, 1].map(|index| shade(context, &board.squares[index], index, roles)),
            sets: sets
                .map(|((set, group), identifier)| set_item(context, board, set, group, identifier))
                .collect(),
            inks,
            coordinates: fonts.map(|fonts| coordinates(context, board, fonts).unwrap_or_default()),
        })
    }
}

/// Finds the module of a set's group, if the output takes that group with both sides' skins.
fn item_of_set<'a, 'b>(
    context: &OutputContext<'_>,
    set: &PieceSet,
    groups: &'a [GroupItem<'b>],
) -> Option<&'a GroupItem<'b>> {
    let taken = context.skins(&context.project.groups[set.group]);
    let has_both_sides = set.skins.iter().all(|skin| taken.contains(skin));
    groups.iter().find(|item| item.group == set.group).filter(|_| has_both_sides)
}

/// Names the module `board`, or `board_` if a group has that name.
fn module_name(context: &OutputContext<'_>, groups: &[GroupItem<'_>]) -> String {
    let prefix = context.config().prefix.as_ref().map_or("", |prefix| prefix);
    let mut module = identifier(&format!("{prefix} board"), str::to_snake_case, &[]);
    if groups.iter().any(|group| group.module == module) {
        module.push('_');
    }
    module
}

/// Writes the expression for one of the two squares' colours. A role needs no table of its own.
fn shade(
    context: &OutputContext<'_>,
    square: &ColorRef,
    index: usize,
    roles: &[Documented],
) -> String {
    let project = context.project;
    if let ColorName::Word(word) = &square.value
        && let Some(role) = project.roles.iter().position(|role| role.name.is(word))
    {
        return format!("theme.color(super::Role::{})", roles[role].identifier);
    }
    let shown = context.themes.iter().map(|theme| theme.squares[index].shown);
    let colors = inline(shown.map(|shown| color(project.display, shown)));
    format!("(const {{ [{colors}] }})[theme as usize]")
}

fn set_item(
    context: &OutputContext<'_>,
    board: &Board,
    set: &PieceSet,
    group: &GroupItem<'_>,
    identifier: String,
) -> SetItem {
    let taken = context.skins(&context.project.groups[set.group]);
    let sprites = set.sprites.iter().map(|&index| group.statics.sprites[index].identifier.clone());
    let skins = set.skins.iter().filter_map(|skin| {
        let position = taken.iter().position(|taken| taken == skin)?;
        Some(group.skins[position].variant.identifier.clone())
    });
    SetItem {
        variant: Documented { identifier, doc: format!("The group {}.", quoted(&set.name)) },
        literal: format!("{:?}", set.name.value),
        module: group.module.clone(),
        size: set.size,
        scale: set.scale_within(board.cell),
        sprites: KINDS.into_iter().zip(sprites).collect(),
        skins: SIDES.into_iter().zip(skins).collect(),
    }
}

fn coordinates(
    context: &OutputContext<'_>,
    board: &Board,
    fonts: &FontsItem,
) -> Option<CoordinatesItem> {
    let index = board.coordinates?;
    let position = context.output.fonts.iter().position(|&taken| taken == index)?;
    let font: &Font = &context.project.fonts[index];
    let widths = LABELS.chars().map(|label| font.width(&label.to_string()));
    Some(CoordinatesItem {
        font: Some(format!("{}::{}", fonts.module, fonts.fonts[position].identifier)),
        width: widths.fold(0, i64::max),
        height: font.face.line_height,
    })
}
