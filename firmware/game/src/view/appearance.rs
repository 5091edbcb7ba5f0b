//! Gathers the choices that every part of the screen is drawn with.

use assets::board::PieceSet;
use assets::{Color, Role, Theme, blend_colors};
use chess::Piece;
use embedded_graphics::primitives::Rectangle;

use super::piece::PieceFit;
use super::strip::Strip;
use crate::layout::Layout;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub theme: Theme,
    pub pieces: PieceSet,
    pub layout: &'static Layout,
}

impl Appearance {
    pub fn of(scene: &Scene) -> Self {
        Self { theme: scene.settings.theme, pieces: scene.settings.pieces, layout: scene.layout }
    }

    pub fn color(self, role: Role) -> Color {
        self.theme.color(role)
    }

    /// Returns the background of a setting's value and of a disabled button.
    pub fn raised(self) -> Color {
        blend_colors(self.color(Role::Panel), self.color(Role::PanelText), 36)
    }

    /// Returns the colour of secondary text.
    pub fn muted(self) -> Color {
        blend_colors(self.color(Role::Panel), self.color(Role::PanelText), 160)
    }

    /// Paints a piece in the middle of `area`, as large as fits its shorter side.
    pub fn paint_piece(self, piece: Piece, area: Rectangle, strip: &mut Strip<'_>) {
        if strip.touches(area) {
            let side = area.size.width.min(area.size.height);
            PieceFit::within(self.pieces, side).paint(piece, self.theme, area, strip);
        }
    }
}
