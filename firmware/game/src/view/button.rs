//! Draws a button with its icon and label.

use assets::{Color, Role, Sprite, Theme, blend_colors, icons};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::damage::Damage;
use super::strip::{Strip, text_width};
use crate::layout::Layout;
use crate::scene::{Control, Scene};

/// The darker edge under a button, into which a press pushes it.
const DEPTH: u32 = 2;
const ICON_GAP: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Icon {
    New,
    Again,
    Flag,
    List,
    Menu,
    Undo,
    Board,
    Yes,
    No,
    Play,
    Turn,
    /// An arrow that points right, turned clockwise by this many quarter turns.
    Arrow(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ButtonFace {
    control: Control,
    icon: Option<Icon>,
    label: &'static str,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ready,
    Pressed,
    Disabled,
}

impl Icon {
    fn sprite(self) -> &'static Sprite<icons::Skin> {
        match self {
            Self::New => &icons::NEW,
            Self::Again => &icons::AGAIN,
            Self::Flag => &icons::FLAG,
            Self::List => &icons::LIST,
            Self::Menu => &icons::MENU,
            Self::Undo => &icons::UNDO,
            Self::Board => &icons::BOARD,
            Self::Yes => &icons::YES,
            Self::No => &icons::NO,
            Self::Play => &icons::PLAY,
            Self::Turn => &icons::TURN,
            Self::Arrow(_) => &icons::ARROW,
        }
    }

    pub fn paint(self, area: Rectangle, ink: Color, strip: &mut Strip<'_>) {
        let quarters = if let Self::Arrow(quarters) = self { quarters } else { 0 };
        let image = self.sprite().image(icons::Skin::Default, Theme::DEFAULT);
        strip.center(image.turned(quarters.into()).with_inks(&[ink; 2]), area);
    }
}

impl ButtonFace {
    pub fn of(scene: &Scene, control: Control, icon: Option<Icon>, label: &'static str) -> Self {
        let state = match scene.offers(control) {
            false => State::Disabled,
            true if scene.pressed() == Some(control) => State::Pressed,
            true => State::Ready,
        };
        Self { control, icon, label, state }
    }

    pub fn compare(&self, old: &Self, layout: &Layout, damage: &mut Damage) {
        if self != old {
            damage.add(self.control.area(layout));
        }
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        self.paint_in(self.control.area(look.layout), look, strip);
    }

    /// Paints the button in `area`, for a control of which only a part looks like a button.
    pub fn paint_in(&self, area: Rectangle, look: Appearance, strip: &mut Strip<'_>) {
        if !strip.touches(area) {
            return;
        }
        let depth = DEPTH.min(area.size.height / 10);
        let mut top = Rectangle::new(area.top_left, area.size - Size::new(0, depth));
        let button = look.color(Role::Button);
        let shaded = |amount: u8| blend_colors(button, look.color(Role::Panel), amount);
        let (face, ink) = match self.state {
            State::Ready => {
                strip.fill_rounded(area, shaded(120));
                (button, look.color(Role::ButtonText))
            }
            State::Pressed => {
                top.top_left.y += depth as i32;
                (shaded(60), look.color(Role::ButtonText))
            }
            State::Disabled => (look.raised(), look.muted()),
        };
        strip.fill_rounded(top, face);
        self.paint_legend(top, ink, strip);
    }

    /// Paints the icon before the label, or above it if the button is too narrow.
    fn paint_legend(&self, area: Rectangle, ink: Color, strip: &mut Strip<'_>) {
        let Rectangle { top_left, size } = area;
        let Some(icon) = self.icon else {
            return strip.label(self.label, area, Alignment::Center, ink);
        };
        if self.label.is_empty() {
            return icon.paint(area, ink, strip);
        }
        if size.width < 2 * size.height {
            let half = Size::new(size.width, size.height / 2);
            icon.paint(Rectangle::new(top_left + Size::new(0, 2), half), ink, strip);
            let lower = Rectangle::new(top_left + half.y_axis(), half);
            return strip.label(self.label, lower, Alignment::Center, ink);
        }
        let widths = [icon.sprite().size().width, text_width(self.label)];
        let indent = size.width.saturating_sub(widths[0] + ICON_GAP + widths[1]) / 2;
        let part = |x: u32, width: u32| {
            Rectangle::new(top_left + Size::new(x, 0), Size::new(width, size.height))
        };
        icon.paint(part(indent, widths[0]), ink, strip);
        let text_area = part(indent + widths[0] + ICON_GAP, widths[1]);
        strip.label(self.label, text_area, Alignment::Left, ink);
    }
}
