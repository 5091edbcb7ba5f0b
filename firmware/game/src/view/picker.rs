//! Draws the picker that asks which piece to promote to.

use assets::{Role, Theme};
use chess::{Piece, Side};

use super::piece::PieceFit;
use super::strip::Strip;
use crate::layout;
use crate::scene::{Control, Scene};

const PIECES: PieceFit = PieceFit::within(48);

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

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill_rounded(layout::PICKER, theme.color(Role::Panel));
        for (index, kind) in layout::PICKER_KINDS.into_iter().enumerate() {
            let area = layout::picker_choice(index).offset(-1);
            strip.fill_rounded(area, theme.color(Role::Tray));
            if self.pressed == Some(Control::Choice(index)) {
                strip.outline(area, 3, theme.color(Role::Selected));
            }
            PIECES.paint(Piece { side: self.side, kind }, theme, area, strip);
        }
    }
}
