//! Mixes a theme's quieter shades from its roles.

use assets::{Color, Role, Theme, blend_colors};

/// Returns the background of a setting's value and of a disabled button.
pub(super) fn raised(theme: Theme) -> Color {
    blend_colors(theme.color(Role::Panel), theme.color(Role::PanelText), 36)
}

/// Returns the colour of secondary text.
pub(super) fn muted(theme: Theme) -> Color {
    blend_colors(theme.color(Role::Panel), theme.color(Role::PanelText), 160)
}
