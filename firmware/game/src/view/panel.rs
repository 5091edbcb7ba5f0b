//! Draws the area below or beside the board: the status line, the trays and the buttons.

use assets::Role;
use chess::{FenError, San, Side};
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::button::{ButtonFace, Icon};
use super::damage::Damage;
use super::strip::{Strip, format_short, text_width};
use super::tray::Tray;
use crate::contest::{Moment, Proposal};
use crate::layout::{Button, Layout};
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
        let moment = scene.moment();
        Self {
            status: status(scene),
            suffix: StatusSuffix::of(scene, &moment),
            trays: Side::ALL.map(|side| Tray::of(scene, &moment, side)),
            buttons: Button::ALL.map(face),
        }
    }

    pub fn compare(&self, old: &Self, layout: &Layout, damage: &mut Damage) {
        if self.status != old.status || self.suffix != old.suffix {
            damage.add(layout.status);
            layout.tools.into_iter().for_each(|tool| damage.add(tool));
        }
        for (new, old) in self.trays.iter().zip(&old.trays) {
            new.compare(old, damage);
        }
        for (new, old) in self.buttons.iter().zip(&old.buttons) {
            new.compare(old, layout, damage);
        }
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        let Layout { panel, status, .. } = *look.layout;
        strip.fill(panel, look.color(Role::Panel));
        let line = status.resized_width(status.size.width - 4, AnchorX::Right);
        strip.label(self.status, line, Alignment::Left, look.color(Role::PanelText));
        self.suffix.paint(look, strip);
        self.trays.iter().for_each(|tray| tray.paint(look, strip));
        self.buttons.iter().for_each(|face| face.paint(look, strip));
    }
}

impl StatusSuffix {
    fn of(scene: &Scene, moment: &Moment) -> Self {
        if scene.question.is_some() {
            return Self::Nothing;
        }
        if matches!(scene.mode, Mode::Free(_)) {
            let tools = [(Control::Clear, "CLEAR"), (Control::Reset, "RESET")];
            return Self::Tools(
                tools.map(|(control, label)| ButtonFace::of(scene, control, None, label)),
            );
        }
        if !scene.shows_last_move() {
            return Self::Nothing;
        }
        let Some(san) = scene.contest.san(moment.plies - 1) else { return Self::Nothing };
        let position = &moment.position;
        let by = !position.side_to_move();
        let number = position.fullmove_number() - u16::from(by == Side::Black);
        Self::LastMove { number, by, san, is_pressed: scene.pressed() == Some(Control::LastMove) }
    }

    fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        match *self {
            Self::Nothing => {}
            Self::Tools(faces) => faces.iter().for_each(|face| face.paint(look, strip)),
            Self::LastMove { number, by, san, is_pressed } => {
                let area = look.layout.last_move;
                strip.within(area, |strip| {
                    let face = if is_pressed { look.muted() } else { look.raised() };
                    let ink = look.color(Role::PanelText);
                    strip.fill_rounded(area, face);
                    Icon::List.paint(area.resized_width(15, AnchorX::Right), look.muted(), strip);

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
    let shows_the_result = matches!(scene.overlay, Some(Overlay::Result { .. }));
    match (scene.action(button), scene.question) {
        (Action::Menu, _) => (Icon::Menu, "MENU"),
        (Action::Turn, _) => (Icon::Turn, "TURN"),
        (Action::TakeBack, _) => (Icon::Undo, "UNDO"),
        (Action::Previous, _) => (Icon::Arrow(2), "EARLIER"),
        (Action::Next, _) => (Icon::Arrow(0), "LATER"),
        (Action::Return, _) => (Icon::Play, "NOW"),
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
        (Action::Moves, _) if scene.layout.is_roomy && shows_the_result => (Icon::Board, "BOARD"),
        (Action::Moves, _) if scene.listed_moves().is_some() => (Icon::Flag, "RESULT"),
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
        (None, Mode::Review(_)) if scene.contest.is_waited_for() => "It is your move",
        (None, Mode::Review(_)) if scene.is_at_the_latest_position() => "The latest position",
        (None, Mode::Review(_)) => "An earlier position",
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
