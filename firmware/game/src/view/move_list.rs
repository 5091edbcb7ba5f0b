//! Draws a page of the game's moves.

use assets::Role;
use chess::San;
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::button::{ButtonFace, Icon};
use super::strip::{Strip, format_short};
use crate::layout::MOST_LISTED_MOVES;
use crate::scene::{Control, Scene};

const NUMBER_WIDTH: u32 = 30;
/// The room between the edge of a move's place and its text.
const INDENT: u32 = 4;

#[derive(PartialEq)]
pub(super) struct MoveList {
    first_number: usize,
    /// The moves, numbered as by `ListLayout::place`.
    moves: [Option<San>; 2 * MOST_LISTED_MOVES],
    /// The place of the move that led to the position on the board.
    current: Option<usize>,
    arrows: [ButtonFace; 2],
}

impl MoveList {
    pub fn of(scene: &Scene) -> Option<Self> {
        let listed = scene.listed_moves()?;
        let places = 0..2 * listed.len();
        let ply_at = |place: usize| scene.listed_ply(place).filter(|_| places.contains(&place));
        let last_ply = scene.moment().plies.checked_sub(1);
        let arrows = [(Control::Earlier, Icon::Arrow(3)), (Control::Later, Icon::Arrow(1))];
        let before = scene.contest.before_plies();
        Some(Self {
            first_number: usize::from(before.fullmove_number()) + listed.start,
            moves: core::array::from_fn(|place| scene.contest.san(ply_at(place)?)),
            current: last_ply.and_then(|ply| places.clone().find(|at| ply_at(*at) == Some(ply))),
            arrows: arrows.map(|(control, icon)| ButtonFace::of(scene, control, Some(icon), "")),
        })
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        let list = &look.layout.list;
        strip.fill_rounded(list.area, look.color(Role::Panel));
        for index in 0..list.rows {
            let row = list.row(index);
            if !strip.touches(row) {
                continue;
            }
            if index.is_multiple_of(2) {
                strip.fill_rounded(row, look.raised());
            }
            let places = [2 * index, 2 * index + 1];
            if places.iter().any(|place| self.moves[*place].is_some()) {
                let number = format_short(format_args!("{}.", self.first_number + index));
                let column = row.resized_width(NUMBER_WIDTH, AnchorX::Left);
                strip.label(&number, column, Alignment::Right, look.muted());
            }
            places.into_iter().for_each(|place| self.paint_move(place, look, strip));
        }
        self.arrows.iter().for_each(|face| face.paint(look, strip));
    }

    fn paint_move(&self, place: usize, look: Appearance, strip: &mut Strip<'_>) {
        let Some(san) = self.moves[place] else { return };
        let area = look.layout.list.place(place);
        let is_current = self.current == Some(place);
        if is_current {
            strip.fill_rounded(area, look.color(Role::Button));
        }
        let ink = look.color(if is_current { Role::ButtonText } else { Role::PanelText });
        let text_area = area.resized_width(area.size.width - INDENT, AnchorX::Right);
        strip.label(san.as_str(), text_area, Alignment::Left, ink);
    }
}
