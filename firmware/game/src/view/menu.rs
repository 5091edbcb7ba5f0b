//! The menu, which fills the screen.

use assets::{Role, Theme};
use chess::{Kind, Piece, Side};

use super::board::SCALE;
use super::button::Face;
use super::damage::Damage;
use super::piece::piece_image;
use super::strip::Strip;
use crate::layout;
use crate::scene::{Control, Item, Mode, Scene};
use crate::settings::{Input, TimeLimit};

/// Of the items that are settings.
const NAMES: [&str; 6] = ["Opponent", "Side", "Clock", "Theme", "Sound", "Move by"];
/// A row of squares along the top shows the theme.
const SAMPLES: [Kind; 4] = [Kind::King, Kind::Queen, Kind::Knight, Kind::Pawn];

pub(super) struct Menu([Face; Item::ALL.len()]);

impl Menu {
    pub fn of(scene: &Scene) -> Option<Self> {
        let face = |item: Item| {
            Face::of(scene, Control::Item(item), label(scene, item), scene.offers(item))
        };
        matches!(scene.mode, Mode::Menu).then(|| Self(Item::ALL.map(face)))
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        let changed =
            Item::ALL.into_iter().filter(|&item| self.0[item as usize] != old.0[item as usize]);
        changed.for_each(|item| damage.add(item.area()));
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        strip.fill(layout::SCREEN, theme.color(Role::Panel));
        for index in 0..2 * SAMPLES.len() {
            let piece = Piece {
                side: Side::ALL[index / SAMPLES.len()],
                kind: SAMPLES[index % SAMPLES.len()],
            };
            strip.fill(
                layout::cell(index),
                theme.color([Role::LightSquare, Role::DarkSquare][index % 2]),
            );
            strip.center(piece_image(piece, theme).scaled(SCALE), layout::cell(index));
        }
        for (index, name) in NAMES.into_iter().enumerate() {
            strip.label(name, layout::menu_row(index)[0], theme.color(Role::PanelText));
        }
        for (item, face) in Item::ALL.into_iter().zip(&self.0) {
            face.paint(item.area(), theme, strip);
        }
    }
}

fn label(scene: &Scene, item: Item) -> &'static str {
    let settings = &scene.settings;
    match item {
        Item::Opponent => settings
            .opponent
            .filter(|_| scene.offers(item))
            .map_or("A person", |level| level.name()),
        Item::Side => ["White", "Black"][settings.side.index()],
        Item::Clock => match settings.clock {
            TimeLimit::None => "None",
            TimeLimit::Five => "5 minutes",
            TimeLimit::Fifteen => "15 minutes",
            TimeLimit::Thirty => "30 minutes",
        },
        Item::Theme => settings.theme.name(),
        Item::Sound if settings.has_sound && scene.offers(item) => "On",
        Item::Sound => "Off",
        Item::Input if settings.input == Input::Drag => "Dragging",
        Item::Input => "Tapping",
        Item::TakeBack => "TAKE BACK",
        Item::FreeBoard => "FREE BOARD",
        Item::Done => "DONE",
    }
}
