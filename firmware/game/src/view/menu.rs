//! Draws the menu.

use assets::Role;
use assets::board::Shade;
use chess::{Kind, Piece, Side};
use embedded_graphics::geometry::AnchorX;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::button::{ButtonFace, Icon};
use super::damage::Damage;
use super::strip::{Strip, format_short};
use crate::layout::Layout;
use crate::scene::{Control, Exit, Mode, Scene, Setting};
use crate::settings::{Input, Settings};

/// Where the menu hides the board, these stand on a row of squares to show the set and the theme.
const SAMPLES: [Piece; 4] = [
    Piece { side: Side::White, kind: Kind::King },
    Piece { side: Side::White, kind: Kind::Knight },
    Piece { side: Side::Black, kind: Kind::Queen },
    Piece { side: Side::Black, kind: Kind::Pawn },
];

pub(super) struct Menu {
    settings: Settings,
    is_online: bool,
    /// The two arrows of each of [`Setting::ALL`].
    arrows: [[ButtonFace; 2]; Setting::ALL.len()],
    exits: [ButtonFace; Exit::ALL.len()],
}

impl Menu {
    pub fn of(scene: &Scene) -> Option<Self> {
        let arrows = |setting: Setting| {
            [
                ButtonFace::of(scene, Control::StepBack(setting), Some(Icon::Arrow(2)), ""),
                ButtonFace::of(scene, Control::StepForward(setting), Some(Icon::Arrow(0)), ""),
            ]
        };
        let exit = |exit: Exit| {
            let (icon, label) = match exit {
                Exit::TakeBack => (Icon::Undo, "TAKE BACK"),
                Exit::FreeBoard => (Icon::Board, "FREE BOARD"),
                Exit::Done => (Icon::Yes, "DONE"),
            };
            ButtonFace::of(scene, Control::Exit(exit), Some(icon), label)
        };
        matches!(scene.mode, Mode::Menu).then(|| Self {
            settings: scene.settings,
            is_online: scene.contest.is_online(),
            arrows: Setting::ALL.map(arrows),
            exits: Exit::ALL.map(exit),
        })
    }

    pub fn compare(&self, old: &Self, layout: &Layout, damage: &mut Damage) {
        for setting in Setting::ALL {
            let is_changed = match setting {
                Setting::Clock => self.settings.clock != old.settings.clock,
                _ => self.name_of_value(setting) != old.name_of_value(setting),
            };
            if is_changed {
                damage.add(Control::StepForward(setting).area(layout));
            }
        }
        for (new, old) in self.faces().zip(old.faces()) {
            new.compare(old, layout, damage);
        }
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        strip.fill(look.layout.menu.area, look.color(Role::Panel));
        Setting::ALL.into_iter().for_each(|setting| self.paint_row(setting, look, strip));
        self.exits.iter().for_each(|face| face.paint(look, strip));
    }

    fn faces(&self) -> impl Iterator<Item = &ButtonFace> {
        self.arrows.as_flattened().iter().chain(&self.exits)
    }

    fn paint_row(&self, setting: Setting, look: Appearance, strip: &mut Strip<'_>) {
        let places = look.layout.menu.row(setting as usize);
        let arrow = places.forward.resized_width(places.back.size.width, AnchorX::Right);
        let field = places
            .forward
            .resized_width(places.forward.size.width - arrow.size.width - 2, AnchorX::Left);
        let ink = if setting.is_built() { look.color(Role::PanelText) } else { look.muted() };
        strip.label(name(setting), places.name, Alignment::Left, ink);
        let [back, forward] = &self.arrows[setting as usize];
        back.paint(look, strip);
        forward.paint_in(arrow, look, strip);

        if setting == Setting::Pieces && !look.layout.is_roomy {
            return paint_samples(field, look, strip);
        }
        strip.fill_rounded(field, look.raised());
        let limit = format_short(format_args!("{}", self.settings.clock));
        strip.label(self.name_of_value(setting).unwrap_or(&limit), field, Alignment::Center, ink);
    }

    /// Returns what a row shows. That is `None` for a time limit, whose name has to be formatted.
    fn name_of_value(&self, setting: Setting) -> Option<&'static str> {
        let settings = &self.settings;
        Some(match setting {
            Setting::Opponent | Setting::Clock if self.is_online => "Online",
            Setting::Pieces => settings.pieces.name(),
            Setting::Opponent => {
                let level = settings.opponent.filter(|_| setting.is_built());
                level.map_or("A person", |level| level.name())
            }
            Setting::Side => settings.side.name(),
            Setting::Clock => return None,
            Setting::Theme => settings.theme.name(),
            Setting::Sound if settings.has_sound && setting.is_built() => "On",
            Setting::Sound => "Off",
            Setting::Input => match settings.input {
                Input::Drag => "Dragging",
                Input::Tap => "Tapping",
                Input::Either => "Either",
            },
        })
    }
}

fn paint_samples(field: Rectangle, look: Appearance, strip: &mut Strip<'_>) {
    let side = field.size.width / SAMPLES.len() as u32;
    for (index, piece) in (0..).zip(SAMPLES) {
        let corner = field.top_left + Size::new(index * side, (field.size.height - side) / 2);
        let square = Rectangle::new(corner, Size::new_equal(side));
        let shade = if index % 2 == 0 { Shade::Light } else { Shade::Dark };
        strip.fill(square, shade.color(look.theme));
        look.paint_piece(piece, square, strip);
    }
}

fn name(setting: Setting) -> &'static str {
    match setting {
        Setting::Pieces => "Pieces",
        Setting::Opponent => "Opponent",
        Setting::Side => "Side",
        Setting::Clock => "Clock",
        Setting::Theme => "Theme",
        Setting::Sound => "Sound",
        Setting::Input => "Move by",
    }
}
