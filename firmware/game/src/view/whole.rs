//! Gathers the parts of the screen into one view, and paints them in order.

use assets::Theme;
use chess::{Outcome, Piece};
use embedded_graphics::primitives::Rectangle;

use super::board::Board;
use super::damage::Damage;
use super::menu::Menu;
use super::move_list::MoveList;
use super::panel::Panel;
use super::picker::Picker;
use super::piece::PieceFit;
use super::result;
use super::strip::Strip;
use crate::effects::Effects;
use crate::layout;
use crate::scene::{Gesture, Overlay, Scene};

pub(crate) struct View {
    theme: Theme,
    board: Board,
    panel: Panel,
    picker: Option<Picker>,
    result: Option<Outcome>,
    move_list: Option<MoveList>,
    /// The menu, which hides everything else while it is open.
    menu: Option<Menu>,
    /// The piece being dragged, and where it is drawn.
    held: Option<(Piece, Rectangle)>,
}

impl View {
    pub fn of(scene: &Scene, effects: &Effects) -> Self {
        let held = match scene.finger {
            Some((finger, Gesture::Drag(dragged))) => Some((dragged.piece, layout::held(finger))),
            _ => None,
        };
        Self {
            theme: scene.settings.theme,
            menu: Menu::of(scene),
            board: Board::of(scene, effects),
            panel: Panel::of(scene),
            picker: Picker::of(scene),
            result: scene
                .contest
                .game()
                .outcome()
                .filter(|_| scene.overlay == Some(Overlay::Result)),
            move_list: MoveList::of(scene),
            held,
        }
    }

    /// Marks everywhere that this view differs from `old`.
    pub(super) fn compare(&self, old: &Self, damage: &mut Damage) {
        if self.theme != old.theme || self.menu.is_some() != old.menu.is_some() {
            return damage.add(layout::SCREEN);
        }
        if let (Some(new), Some(old)) = (&self.menu, &old.menu) {
            return new.compare(old, damage);
        }
        self.board.compare(&old.board, damage);
        self.panel.compare(&old.panel, damage);
        if self.picker != old.picker {
            damage.add(layout::PICKER);
        }
        if self.result != old.result {
            damage.add(layout::RESULT);
        }
        if self.move_list != old.move_list {
            damage.add(layout::MOVE_LIST);
        }
        if self.held != old.held {
            self.held.iter().chain(&old.held).for_each(|(_, area)| damage.add(*area));
        }
    }

    /// Fills the strip, back to front.
    pub(super) fn paint(&self, strip: &mut Strip<'_>) {
        if let Some(menu) = &self.menu {
            return menu.paint(self.theme, strip);
        }
        strip.within(layout::BOARD, |strip| self.board.paint(self.theme, strip));
        strip.within(layout::PANEL, |strip| self.panel.paint(self.theme, strip));
        if let Some(picker) = &self.picker {
            strip.within(layout::PICKER, |strip| picker.paint(self.theme, strip));
        }
        if let Some(outcome) = self.result {
            strip.within(layout::RESULT, |strip| result::paint(outcome, self.theme, strip));
        }
        if let Some(list) = &self.move_list {
            strip.within(layout::MOVE_LIST, |strip| list.paint(self.theme, strip));
        }
        if let Some((piece, area)) = self.held {
            PieceFit::BOARD.paint(piece, self.theme, area, strip);
        }
    }
}
