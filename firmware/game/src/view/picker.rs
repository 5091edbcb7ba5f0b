//! Draws the picker that asks which piece to promote to.

use assets::Role;
use chess::{Piece, Side};

use super::appearance::Appearance;
use super::strip::Strip;
use crate::layout;
use crate::scene::{Control, Scene};

#[derive(PartialEq, Eq)]
pub(super) struct Picker {
    side: Side,
    pressed: Option<Control>,
}

impl Picker {
    pub fn of(scene: &Scene) -> Option<Self> {
        scene.is_promoting().then(|| Self {
            side: scene.contest.player(),
            pressed: scene.pressed().filter(|control| *control != Control::OutsidePicker),
        })
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        strip.fill_rounded(layout::PICKER, look.color(Role::Panel));
        for (index, kind) in layout::PICKER_KINDS.into_iter().enumerate() {
            let area = layout::picker_choice(index).offset(-1);
            strip.fill_rounded(area, look.color(Role::Tray));
            if self.pressed == Some(Control::Choice(index as u8)) {
                strip.outline(area, 3, look.color(Role::Selected));
            }
            look.paint_piece(Piece { side: self.side, kind }, area, strip);
        }
    }
}
