//! The quieter shades of a theme, which are mixed from its roles.

use assets::{Color, Role, Theme, blend_colors};

/// Behind a setting's value, and around what cannot be pressed.
pub(super) fn raised(theme: Theme) -> Color {
    blend_colors(theme.color(Role::Panel), theme.color(Role::PanelText), 36)
}

/// For words that matter less than those beside them.
pub(super) fn muted(theme: Theme) -> Color {
    blend_colors(theme.color(Role::Panel), theme.color(Role::PanelText), 160)
}
