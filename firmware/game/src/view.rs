//! What the screen should show, as plain data.
//!
//! Painting reads nothing but a [`View`], and two views say exactly where they differ, so the
//! rest of the game never has to mark anything as changed.

mod board;
mod button;
mod damage;
mod menu;
mod panel;
mod picker;
mod screen;
mod strip;
mod tray;

use assets::{Theme, pieces};
use chess::{Kind, Piece, Side};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use self::board::Board;
use self::damage::Damage;
use self::menu::Menu;
use self::panel::Panel;
use self::picker::Picker;
pub(crate) use self::screen::Screen;
use self::strip::Strip;
use crate::effects::Effects;
use crate::layout;
use crate::scene::{Gesture, Scene};

pub(crate) struct View {
    theme: Theme,
    board: Board,
    panel: Panel,
    picker: Option<Picker>,
    /// It hides all the rest.
    menu: Option<Menu>,
    /// The piece in the hand, and its place.
    held: Option<(Piece, Rectangle)>,
}

impl View {
    pub fn of(scene: &Scene, effects: &Effects) -> Self {
        let held = match scene.finger {
            Some((finger, Gesture::Drag(grip))) => Some((grip.piece, layout::held(finger))),
            _ => None,
        };
        Self {
            theme: scene.settings.theme,
            menu: Menu::of(scene),
            board: Board::of(scene, effects),
            panel: Panel::of(scene),
            picker: Picker::of(scene),
            held,
        }
    }

    /// Marks everywhere that this view differs from `old`.
    fn compare(&self, old: &Self, damage: &mut Damage) {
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
        if self.held != old.held {
            self.held.iter().chain(&old.held).for_each(|(_, area)| damage.add(*area));
        }
    }

    /// Fills the strip, back to front.
    fn paint(&self, strip: &mut Strip<'_>) {
        if let Some(menu) = &self.menu {
            return menu.paint(self.theme, strip);
        }
        strip.within(layout::BOARD, |strip| self.board.paint(self.theme, strip));
        strip.within(layout::PANEL, |strip| self.panel.paint(self.theme, strip));
        if let Some(picker) = &self.picker {
            strip.within(layout::PICKER, |strip| picker.paint(self.theme, strip));
        }
        if let Some((piece, area)) = self.held {
            strip.center(piece_image(piece, self.theme).scaled(board::SCALE), area);
        }
    }
}

/// A piece's sprite, at its own size.
pub fn piece_image(piece: Piece, theme: Theme) -> assets::SpriteImage<'static, assets::Color> {
    let sprite = match piece.kind {
        Kind::Pawn => &pieces::PAWN,
        Kind::Knight => &pieces::KNIGHT,
        Kind::Bishop => &pieces::BISHOP,
        Kind::Rook => &pieces::ROOK,
        Kind::Queen => &pieces::QUEEN,
        Kind::King => &pieces::KING,
    };
    let skin = match piece.side {
        Side::White => pieces::Skin::White,
        Side::Black => pieces::Skin::Black,
    };
    sprite.image(skin, theme)
}

/// The four bars that make a frame of this `width` just inside `area`.
fn edges(area: Rectangle, width: u32) -> [Rectangle; 4] {
    let Rectangle { top_left, size } = area;
    let (across, down) = (Size::new(size.width, width), Size::new(width, size.height));
    [
        Rectangle::new(top_left, across),
        Rectangle::new(top_left + (size - across), across),
        Rectangle::new(top_left, down),
        Rectangle::new(top_left + (size - down), down),
    ]
}

/// As `Rectangle::intersection`, at a fraction of its cost, since sizes here are always small.
fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let start = a.top_left.component_max(b.top_left);
    let Point { x, y } = (a.top_left + a.size).component_min(b.top_left + b.size) - start;
    (x > 0 && y > 0).then(|| Rectangle::new(start, Size::new(x as u32, y as u32)))
}
