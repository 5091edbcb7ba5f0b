//! Draws a page of the game's moves.

use assets::{Role, Theme};
use chess::San;
use embedded_graphics::text::Alignment;

use super::button::{ButtonFace, Icon};
use super::colors;
use super::strip::{Strip, format_short};
use crate::layout::{LISTED_MOVES, MOVE_LIST, area};
use crate::scene::{Control, Scene};

const ROW_HEIGHT: u32 = 17;

#[derive(PartialEq)]
pub(super) struct MoveList {
    first_number: usize,
    /// White's move and Black's, for each row.
    moves: [[Option<San>; 2]; LISTED_MOVES],
    arrows: [ButtonFace; 2],
}

impl MoveList {
    pub fn of(scene: &Scene) -> Option<Self> {
        let first = scene.listed_moves()?.start;
        let before = scene.contest.before_plies();
        // If Black moved first, White's place is empty.
        let gap = core::iter::repeat_n(None, before.side_to_move().index());
        let mut plies = gap.chain(scene.contest.plies().map(Some)).skip(2 * first);
        let mut next = || plies.next().flatten();
        let arrows = [(Control::Earlier, Icon::Arrow(3)), (Control::Later, Icon::Arrow(1))];
        Some(Self {
            first_number: usize::from(before.fullmove_number()) + first,
            moves: core::array::from_fn(|_| [next(), next()]),
            arrows: arrows.map(|(control, icon)| ButtonFace::of(scene, control, Some(icon), "")),
        })
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill_rounded(MOVE_LIST, theme.color(Role::Panel));
        let left = MOVE_LIST.top_left.x + 4;
        for (row, pair) in self.moves.iter().enumerate().filter(|(_, pair)| **pair != [None; 2]) {
            let top = MOVE_LIST.top_left.y + 4 + row as i32 * ROW_HEIGHT as i32;
            let column = |x: i32, width: u32| area(left + x, top, width, ROW_HEIGHT);
            if !strip.touches(column(0, 160)) {
                continue;
            }
            if row.is_multiple_of(2) {
                strip.fill_rounded(column(0, 160), colors::raised(theme));
            }
            let number = format_short(format_args!("{}.", self.first_number + row));
            strip.label(&number, column(0, 30), Alignment::Right, colors::muted(theme));
            for (x, san) in [38, 100].into_iter().zip(pair) {
                let text = san.as_ref().map_or("", San::as_str);
                strip.label(text, column(x, 60), Alignment::Left, theme.color(Role::PanelText));
            }
        }
        self.arrows.iter().for_each(|face| face.paint(theme, strip));
    }
}
