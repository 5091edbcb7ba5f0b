//! A button's face.

use assets::{Role, Theme};
use embedded_graphics::primitives::Rectangle;

use super::strip::Strip;
use crate::scene::{Control, Scene};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Face {
    label: &'static str,
    /// The roles of its background and its text.
    colors: [Role; 2],
}

impl Face {
    pub fn of(scene: &Scene, control: Control, label: &'static str, is_enabled: bool) -> Self {
        let colors = match is_enabled {
            false => [Role::Panel, Role::Button],
            true if scene.pressed() == Some(control) => [Role::Panel, Role::PanelText],
            true => [Role::Button, Role::ButtonText],
        };
        Self { label, colors }
    }

    pub fn paint(&self, area: Rectangle, theme: Theme, strip: &mut Strip<'_>) {
        strip.within(area, |strip| {
            strip.fill(area, theme.color(self.colors[0]));
            strip.outline(area, 1, theme.color(Role::Button));
            strip.label(self.label, area, theme.color(self.colors[1]));
        });
    }
}
