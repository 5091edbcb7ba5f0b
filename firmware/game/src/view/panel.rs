//! Draws the area below the board: the status line, the trays and the buttons.

use assets::{Role, Theme};
use chess::{FenError, San, Side};
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::text::Alignment;

use super::button::{ButtonFace, Icon};
use super::colors;
use super::damage::Damage;
use super::strip::{Strip, format_short, text_width};
use super::tray::Tray;
use crate::contest::Proposal;
use crate::layout::{self, Button};
use crate::scene::{Action, Control, FreeBoard, Mode, Overlay, Question, Scene};

pub(super) struct Panel {
    status: &'static str,
    suffix: StatusSuffix,
    trays: [Tray; 2],
    buttons: [ButtonFace; Button::ALL.len()],
}

/// What follows the status on its line.
#[derive(PartialEq)]
enum StatusSuffix {
    Nothing,
    LastMove { number: u16, by: Side, san: San, is_pressed: bool },
    Tools([ButtonFace; 2]),
}

impl Panel {
    pub fn of(scene: &Scene) -> Self {
        let face = |button: Button| {
            let (icon, label) = legend(scene, button);
            ButtonFace::of(scene, Control::Button(button), Some(icon), label)
        };
        Self {
            status: status(scene),
            suffix: StatusSuffix::of(scene),
            trays: Side::ALL.map(|side| Tray::of(scene, side)),
            buttons: Button::ALL.map(face),
        }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if self.status != old.status || self.suffix != old.suffix {
            damage.add(layout::STATUS);
        }
        for (new, old) in self.trays.iter().zip(&old.trays) {
            new.compare(old, damage);
        }
        for (new, old) in self.buttons.iter().zip(&old.buttons) {
            new.compare(old, damage);
        }
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill(layout::PANEL, theme.color(Role::Panel));
        let line = layout::STATUS.resized_width(236, AnchorX::Right);
        strip.label(self.status, line, Alignment::Left, theme.color(Role::PanelText));
        self.suffix.paint(theme, strip);
        for (side, tray) in Side::ALL.into_iter().zip(&self.trays) {
            strip.within(layout::tray(side), |strip| tray.paint(theme, strip));
        }
        self.buttons.iter().for_each(|face| face.paint(theme, strip));
    }
}

impl StatusSuffix {
    fn of(scene: &Scene) -> Self {
        if scene.question.is_some() {
            return Self::Nothing;
        }
        if matches!(scene.mode, Mode::Free(_)) {
            let tools = [(Control::Clear, "CLEAR"), (Control::Reset, "RESET")];
            return Self::Tools(
                tools.map(|(control, label)| ButtonFace::of(scene, control, None, label)),
            );
        }
        let last = scene.contest.plies().next_back().filter(|_| scene.shows_last_move());
        let Some(san) = last else { return Self::Nothing };
        let position = scene.contest.game().position();
        let by = !position.side_to_move();
        let number = position.fullmove_number() - u16::from(by == Side::Black);
        Self::LastMove { number, by, san, is_pressed: scene.pressed() == Some(Control::LastMove) }
    }

    fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        match *self {
            Self::Nothing => {}
            Self::Tools(faces) => faces.iter().for_each(|face| face.paint(theme, strip)),
            Self::LastMove { number, by, san, is_pressed } => {
                strip.within(layout::LAST_MOVE, |strip| {
                    let area = layout::LAST_MOVE;
                    let face =
                        if is_pressed { colors::muted(theme) } else { colors::raised(theme) };
                    let ink = theme.color(Role::PanelText);
                    strip.fill_rounded(area, face);
                    Icon::List.paint(
                        area.resized_width(15, AnchorX::Right),
                        colors::muted(theme),
                        strip,
                    );

                    let room = area.resized_width(area.size.width - 14, AnchorX::Left);
                    let dots = if by == Side::White { ". " } else { "..." };
                    let numbered = format_short(format_args!("{number}{dots}{san}"));
                    let fits = text_width(&numbered) < room.size.width - 1;
                    strip.label(
                        if fits { &numbered } else { san.as_str() },
                        room,
                        Alignment::Center,
                        ink,
                    );
                })
            }
        }
    }
}

fn legend(scene: &Scene, button: Button) -> (Icon, &'static str) {
    let is_over = scene.contest.mover().is_none();
    let is_listing = matches!(scene.overlay, Some(Overlay::Moves { .. }));
    match (scene.action(button), scene.question) {
        (Action::Menu, _) => (Icon::Menu, "MENU"),
        (Action::Turn, _) => (Icon::Turn, "TURN"),
        (_, Some(Question::Confirm(asked))) if asked == button => (Icon::Yes, "YES"),
        (_, Some(Question::Confirm(_))) => (Icon::No, "NO"),
        (Action::Propose, _) => match scene.contest.proposal() {
            Some(Proposal::Start) => (Icon::Play, "START"),
            Some(Proposal::Draw) if scene.contest.has_offer() => (Icon::Yes, "TAKE DRAW"),
            Some(Proposal::Draw) => (Icon::Turn, "DRAW"),
            Some(Proposal::Rematch) | None => (Icon::Again, "REMATCH"),
        },
        (Action::NewGame, _) if is_over => (Icon::Again, "REMATCH"),
        (Action::NewGame, _) => (Icon::New, "NEW GAME"),
        (Action::Resign, _) => (Icon::Flag, "RESIGN"),
        (Action::Moves, _) if is_listing => (Icon::Flag, "RESULT"),
        (Action::Moves, _) => (Icon::List, "MOVES"),
        (Action::Play, _) => (Icon::Play, "PLAY"),
        (Action::Back, _) => (Icon::Undo, "BACK"),
    }
}

fn status(scene: &Scene) -> &'static str {
    match (scene.question, &scene.mode) {
        (Some(Question::Promotion { .. }), _) => "Promote to which piece?",
        (Some(Question::Confirm(button)), _) if scene.action(button) == Action::Resign => {
            ["Resign for White?", "Resign for Black?"][scene.contest.player().index()]
        }
        (Some(Question::Confirm(_)), _) if scene.contest.has_offer() => "Accept the draw?",
        (Some(Question::Confirm(_)), _) if scene.contest.is_online() => "Offer a draw?",
        (Some(Question::Confirm(_)), Mode::Free(_)) => "Abandon the game for this?",
        (Some(Question::Confirm(_)), _) => "Abandon this game?",
        (None, Mode::Free(free)) => free_status(free),
        (None, _) => scene.contest.status(),
    }
}

fn free_status(free: &FreeBoard) -> &'static str {
    let (for_each_side, side) = match free.position {
        Ok(_) => (["White to move", "Black to move"], free.side_to_move),
        Err(FenError::KingCount(side)) => (["White needs one king", "Black needs one king"], side),
        Err(FenError::TooMuchMaterial(side)) => {
            (["White has too much", "Black has too much"], side)
        }
        Err(FenError::WaitingSideInCheck(side)) => {
            (["White is left in check", "Black is left in check"], side)
        }
        Err(FenError::PawnOnBackRank(_)) => return "Pawn on a back rank",
        Err(_) => return "This is not legal",
    };
    for_each_side[side.index()]
}
