//! Below the board: the status line, the trays and the buttons.

use assets::{Role, Theme};
use chess::{FenError, Side};

use super::button::Face;
use super::damage::Damage;
use super::strip::Strip;
use super::tray::Tray;
use crate::layout::{self, Button};
use crate::scene::{Action, Control, FreeBoard, Mode, Question, Scene};

pub(super) struct Panel {
    status: &'static str,
    trays: [Tray; 2],
    buttons: [Face; Button::ALL.len()],
}

impl Panel {
    pub fn of(scene: &Scene) -> Self {
        let face = |button: Button| {
            Face::of(scene, Control::Button(button), label(scene, button), scene.is_enabled(button))
        };
        Self {
            status: status(scene),
            trays: Side::ALL.map(|side| Tray::of(scene, side)),
            buttons: Button::ALL.map(face),
        }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if self.status != old.status {
            damage.add(layout::STATUS);
        }
        for (new, old) in self.trays.iter().zip(&old.trays) {
            new.compare(old, damage);
        }
        let changed = Button::ALL
            .into_iter()
            .filter(|&at| self.buttons[at as usize] != old.buttons[at as usize]);
        changed.for_each(|button| damage.add(button.area()));
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill(layout::PANEL, theme.color(Role::Panel));
        strip.label(self.status, layout::STATUS, theme.color(Role::PanelText));
        for (side, tray) in Side::ALL.into_iter().zip(&self.trays) {
            strip.within(layout::tray(side), |strip| tray.paint(theme, strip));
        }
        for (button, face) in Button::ALL.into_iter().zip(&self.buttons) {
            face.paint(button.area(), theme, strip);
        }
    }
}

fn label(scene: &Scene, button: Button) -> &'static str {
    match (scene.action(button), scene.question) {
        (Action::Menu, _) => "MENU",
        (Action::Turn, _) => "TURN",
        (_, Some(Question::Confirm(asked))) if asked == button => "YES",
        (_, Some(Question::Confirm(_))) => "NO",
        (Action::NewGame, _) => "NEW GAME",
        (Action::Resign, _) => "RESIGN",
        (Action::Play, _) => "PLAY",
        (Action::Back, _) => "BACK",
    }
}

fn status(scene: &Scene) -> &'static str {
    match (scene.question, &scene.mode) {
        (Some(Question::Promotion { .. }), _) => "Promote to which piece?",
        (Some(Question::Confirm(button)), _) if scene.action(button) == Action::Resign => {
            ["Resign for White?", "Resign for Black?"][scene.contest.player().index()]
        }
        (Some(Question::Confirm(_)), Mode::Free(_)) => "Abandon the game for this?",
        (Some(Question::Confirm(_)), _) => "Abandon this game?",
        (None, Mode::Free(free)) => free_status(free),
        (None, _) => scene.contest.status(),
    }
}

fn free_status(free: &FreeBoard) -> &'static str {
    let (for_each_side, side) = match free.position {
        Ok(_) => (["Free board: White to move", "Free board: Black to move"], free.side_to_move),
        Err(FenError::KingCount(side)) => (["White needs one king", "Black needs one king"], side),
        Err(FenError::TooMuchMaterial(side)) => {
            (["White has too many pieces", "Black has too many pieces"], side)
        }
        Err(FenError::WaitingSideInCheck(side)) => {
            (["White is in check out of turn", "Black is in check out of turn"], side)
        }
        Err(FenError::PawnOnBackRank(_)) => return "A pawn is on a back rank",
        Err(_) => return "This position is not legal",
    };
    for_each_side[side.index()]
}
