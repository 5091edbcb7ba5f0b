//! Gathers the parts of the screen into one view, and paints them in order.

use chess::{Outcome, Piece};
use embedded_graphics::primitives::Rectangle;

use super::appearance::Appearance;
use super::board::Board;
use super::damage::Damage;
use super::menu::Menu;
use super::move_list::MoveList;
use super::panel::Panel;
use super::picker::Picker;
use super::result;
use super::strip::Strip;
use crate::effects::Effects;
use crate::layout::{self, Layout};
use crate::scene::{Gesture, Overlay, Scene};

pub(crate) struct View {
    look: Appearance,
    board: Board,
    panel: Panel,
    picker: Option<Picker>,
    result: Option<Outcome>,
    move_list: Option<MoveList>,
    /// The menu, which hides the panel while it is open, and on a small screen the board too.
    menu: Option<Menu>,
    /// The piece being dragged, and where it is drawn.
    held: Option<(Piece, Rectangle)>,
}

impl View {
    pub fn of(scene: &Scene, effects: &Effects) -> Self {
        let held = match scene.finger {
            Some((finger, Gesture::Drag(held))) => Some((held.piece, scene.layout.held(finger))),
            _ => None,
        };
        let shows_result = matches!(scene.overlay, Some(Overlay::Result { .. }))
            && scene.overlay_age_ms().is_some();
        Self {
            look: Appearance::of(scene),
            menu: Menu::of(scene),
            board: Board::of(scene, effects),
            panel: Panel::of(scene),
            picker: Picker::of(scene),
            result: scene.contest.game().outcome().filter(|_| shows_result),
            move_list: MoveList::of(scene),
            held,
        }
    }

    pub(super) fn layout(&self) -> &'static Layout {
        self.look.layout
    }

    /// Marks everywhere that this view differs from `old`.
    pub(super) fn compare(&self, old: &Self, damage: &mut Damage) {
        let layout = self.layout();
        if (self.look.theme, self.look.pieces) != (old.look.theme, old.look.pieces) {
            return damage.add(layout.screen);
        }
        match (&self.menu, &old.menu) {
            (Some(new), Some(old)) => new.compare(old, layout, damage),
            (None, None) => self.panel.compare(&old.panel, layout, damage),
            (Some(_), None) | (None, Some(_)) => damage.add(layout.menu.area),
        }
        if self.is_board_hidden() {
            return;
        }
        self.board.compare(&old.board, damage);
        if self.picker != old.picker {
            damage.add(layout::PICKER);
        }
        if self.result != old.result {
            damage.add(layout::RESULT);
        }
        if self.move_list != old.move_list {
            damage.add(layout.list.area);
        }
        if self.held != old.held {
            self.held.iter().chain(&old.held).for_each(|(_, area)| damage.add(*area));
        }
    }

    /// Fills the strip, back to front.
    pub(super) fn paint(&self, strip: &mut Strip<'_>) {
        let (look, layout) = (self.look, self.layout());
        match &self.menu {
            Some(menu) => strip.within(layout.menu.area, |strip| menu.paint(look, strip)),
            None => strip.within(layout.panel, |strip| self.panel.paint(look, strip)),
        }
        if self.is_board_hidden() {
            return;
        }
        strip.within(layout::BOARD, |strip| self.board.paint(look, strip));
        if let Some(picker) = &self.picker {
            strip.within(layout::PICKER, |strip| picker.paint(look, strip));
        }
        if let Some(outcome) = self.result {
            strip.within(layout::RESULT, |strip| result::paint(outcome, look, strip));
        }
        if let Some(list) = &self.move_list {
            strip.within(layout.list.area, |strip| list.paint(look, strip));
        }
        if let Some((piece, area)) = self.held {
            look.paint_piece(piece, area, strip);
        }
    }

    fn is_board_hidden(&self) -> bool {
        self.menu.is_some() && !self.layout().is_roomy
    }
}
