//! Draws the menu, which fills the screen.

use assets::board::Shade;
use assets::{Role, Theme};
use chess::{Kind, Piece, Side};
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::text::Alignment;

use super::button::{ButtonFace, Icon};
use super::colors;
use super::damage::Damage;
use super::piece::PieceFit;
use super::strip::Strip;
use crate::layout;
use crate::scene::{Control, Exit, Mode, Scene, Setting};
use crate::settings::{Input, Settings};

/// A row of squares along the top shows the theme.
const SAMPLES: [Kind; 4] = [Kind::King, Kind::Queen, Kind::Knight, Kind::Pawn];

pub(super) struct Menu {
    rows: [Row; Setting::ALL.len()],
    exits: [ButtonFace; Exit::ALL.len()],
}

struct Row {
    setting: Setting,
    value: &'static str,
    back: ButtonFace,
    forward: ButtonFace,
}

impl Menu {
    pub fn of(scene: &Scene) -> Option<Self> {
        let row = |setting: Setting| Row {
            setting,
            value: match scene.contest.is_online() && !scene.can_change(setting) {
                true => "Online",
                false => value(setting, &scene.settings),
            },
            back: ButtonFace::of(scene, Control::StepBack(setting), Some(Icon::Arrow(2)), ""),
            forward: ButtonFace::of(scene, Control::StepForward(setting), Some(Icon::Arrow(0)), ""),
        };
        let exit = |exit: Exit| {
            let (icon, label) = match exit {
                Exit::TakeBack => (Icon::Undo, "TAKE BACK"),
                Exit::FreeBoard => (Icon::Board, "FREE BOARD"),
                Exit::Done => (Icon::Yes, "DONE"),
            };
            ButtonFace::of(scene, Control::Exit(exit), Some(icon), label)
        };
        matches!(scene.mode, Mode::Menu)
            .then(|| Self { rows: Setting::ALL.map(row), exits: Exit::ALL.map(exit) })
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        for (new, old) in self.rows.iter().zip(&old.rows) {
            new.back.compare(&old.back, damage);
            if (new.value, new.forward) != (old.value, old.forward) {
                damage.add(Control::StepForward(new.setting).area());
            }
        }
        for (new, old) in self.exits.iter().zip(&old.exits) {
            new.compare(old, damage);
        }
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill(layout::SCREEN, theme.color(Role::Panel));
        for index in 0..2 * SAMPLES.len() {
            let piece = Piece {
                side: Side::ALL[index / SAMPLES.len()],
                kind: SAMPLES[index % SAMPLES.len()],
            };
            let square = layout::menu_sample(index);
            strip.fill(square, [Shade::Light, Shade::Dark][index % 2].color(theme));
            PieceFit::BOARD.paint(piece, theme, square, strip);
        }
        self.rows.iter().for_each(|row| row.paint(theme, strip));
        self.exits.iter().for_each(|face| face.paint(theme, strip));
    }
}

impl Row {
    fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        let places = layout::menu_row(self.setting as usize);
        let arrow = places.forward.resized_width(places.back.size.width, AnchorX::Right);
        let field = places
            .forward
            .resized_width(places.forward.size.width - arrow.size.width - 2, AnchorX::Left);
        let ink = match self.setting.is_built() {
            true => theme.color(Role::PanelText),
            false => colors::muted(theme),
        };
        strip.label(name(self.setting), places.name, Alignment::Left, ink);
        self.back.paint(theme, strip);
        strip.fill_rounded(field, colors::raised(theme));
        strip.label(self.value, field, Alignment::Center, ink);
        self.forward.paint_in(arrow, theme, strip);
    }
}

fn name(setting: Setting) -> &'static str {
    match setting {
        Setting::Opponent => "Opponent",
        Setting::Side => "Side",
        Setting::Clock => "Clock",
        Setting::Theme => "Theme",
        Setting::Sound => "Sound",
        Setting::Input => "Move by",
    }
}

fn value(setting: Setting, settings: &Settings) -> &'static str {
    match setting {
        Setting::Opponent => {
            let level = settings.opponent.filter(|_| setting.is_built());
            level.map_or("A person", |level| level.name())
        }
        Setting::Side => settings.side.name(),
        Setting::Clock => settings.clock.name(),
        Setting::Theme => settings.theme.name(),
        Setting::Sound if settings.has_sound && setting.is_built() => "On",
        Setting::Sound => "Off",
        Setting::Input if settings.input == Input::Drag => "Dragging",
        Setting::Input => "Tapping",
    }
}
