//! Below the board: the status line, the trays and the buttons.

use assets::{Role, Theme};
use chess::{Kind, Outcome, Piece, Side};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::{Damage, Strip, piece_image};
use crate::layout::{self, Button};
use crate::scene::{Control, Question, Scene};

/// The room that one captured piece takes. A tray holds fifteen.
const TRAY_PLACE: Size = Size::new(15, 16);

pub(super) struct Panel {
    status: &'static str,
    lost: [[u8; Kind::ALL.len()]; 2],
    buttons: [(&'static str, Look); 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Ready,
    Pressed,
    Disabled,
}

impl Panel {
    pub fn of(scene: &Scene) -> Self {
        let button = |button: Button| {
            let label = match (button, scene.question) {
                (_, Some(Question::Confirm(asked))) if asked == button => "YES",
                (_, Some(Question::Confirm(_))) => "NO",
                (Button::NewGame, _) => "NEW GAME",
                (Button::Resign, _) => "RESIGN",
            };
            let look = match scene.pressed() {
                Some(Control::Button(pressed)) if pressed == button => Look::Pressed,
                _ if scene.is_enabled(button) => Look::Ready,
                _ => Look::Disabled,
            };
            (label, look)
        };
        Self { status: status(scene), lost: scene.lost, buttons: Button::ALL.map(button) }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if self.status != old.status {
            damage.add(layout::STATUS);
        }
        for side in
            Side::ALL.into_iter().filter(|side| self.lost[side.index()] != old.lost[side.index()])
        {
            damage.add(layout::tray(side));
        }
        for button in Button::ALL
            .into_iter()
            .filter(|&at| self.buttons[at as usize] != old.buttons[at as usize])
        {
            damage.add(button.area());
        }
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill(layout::PANEL, theme.color(Role::Panel));
        strip.label(self.status, layout::STATUS, theme.color(Role::PanelText));
        for side in Side::ALL {
            strip.within(layout::tray(side), |strip| self.paint_tray(side, theme, strip));
        }
        for (button, (label, look)) in Button::ALL.into_iter().zip(self.buttons) {
            let (face, text) = match look {
                Look::Ready => (Role::Button, Role::ButtonText),
                Look::Pressed => (Role::Panel, Role::PanelText),
                Look::Disabled => (Role::Panel, Role::Button),
            };
            strip.within(button.area(), |strip| {
                strip.fill(button.area(), theme.color(face));
                strip.outline(button.area(), 1, theme.color(Role::Button));
                strip.label(label, button.area(), theme.color(text));
            });
        }
    }

    fn paint_tray(&self, side: Side, theme: Theme, strip: &mut Strip<'_>) {
        let tray = layout::tray(side);
        strip.fill(tray, theme.color(Role::Tray));
        let mut place = Rectangle::new(tray.top_left + Point::new(4, 0), TRAY_PLACE);
        for kind in Kind::ALL.into_iter().rev() {
            for _ in 0..self.lost[side.index()][kind.index()] {
                strip.center(piece_image(Piece { side, kind }, theme), place);
                place.top_left += TRAY_PLACE.x_axis();
            }
        }
    }
}

fn status(scene: &Scene) -> &'static str {
    let position = scene.game.position();
    let mover = position.side_to_move().index();
    match (scene.game.outcome(), scene.question) {
        (Some(Outcome::Checkmate { winner }), _) => {
            ["Checkmate: White wins", "Checkmate: Black wins"][winner.index()]
        }
        (Some(Outcome::Resigned { winner }), _) => {
            ["Black resigns: White wins", "White resigns: Black wins"][winner.index()]
        }
        (Some(Outcome::Stalemate), _) => "Draw: stalemate",
        (Some(Outcome::FiftyMoves), _) => "Draw: fifty-move rule",
        (Some(Outcome::Repetition), _) => "Draw: threefold repetition",
        (Some(Outcome::InsufficientMaterial), _) => "Draw: insufficient material",
        (None, Some(Question::Promotion { .. })) => "Promote to which piece?",
        (None, Some(Question::Confirm(Button::NewGame))) => "Abandon this game?",
        (None, Some(Question::Confirm(Button::Resign))) => {
            ["Resign for White?", "Resign for Black?"][mover]
        }
        (None, None) if position.in_check() => {
            ["Check! White to move", "Check! Black to move"][mover]
        }
        (None, None) => ["White to move", "Black to move"][mover],
    }
}
