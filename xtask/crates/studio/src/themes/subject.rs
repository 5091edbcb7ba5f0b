//! Names a theme's colours as the page selects them: by role, or by slot.

use std::sync::Arc;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, Layer, Palette, Slot, SlotEntry};
use gridsprite_model::source::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    Role(String),
    /// A slot of the theme's palette. In a mixed theme, that is its background palette.
    Slot(u8),
    /// A slot of a mixed theme's sprite palette.
    SpriteSlot(u8),
}

impl Subject {
    /// Returns the role that a colour was asked for by, or else its slot. Returns `None` for a
    /// colour that is not the theme's, such as a picture's own.
    pub fn of(color: &ResolvedColor, theme: &Theme) -> Option<Self> {
        let is_themed = |palette: &Arc<Palette>| {
            theme.palettes.both().iter().any(|own| Arc::ptr_eq(own, palette))
        };
        match color.lookup_steps().find(|step| step.role.is_some()) {
            Some(step) => step.role.clone().filter(|_| is_themed(&step.palette)).map(Self::Role),
            None => Self::slot_of(color, theme),
        }
    }

    /// Returns the slot of the theme that holds a colour, if one does.
    pub fn slot_of(color: &ResolvedColor, theme: &Theme) -> Option<Self> {
        let Slot(slot) = color.palette_slot()?;
        if Arc::ptr_eq(&color.palette, &theme.palettes.background) {
            Some(Self::Slot(slot))
        } else {
            Arc::ptr_eq(&color.palette, &theme.palettes.sprite).then_some(Self::SpriteSlot(slot))
        }
    }

    /// Lists every slot of a theme's palettes.
    pub fn slots(theme: &Theme) -> impl Iterator<Item = (Self, &Palette, &SlotEntry)> {
        let [background, sprite] = theme.palettes.both().map(|palette| &**palette);
        let of_sprites = sprite.numbered().filter(|_| theme.palettes.is_mixed());
        (background.numbered().map(move |(slot, entry)| (Self::Slot(slot.0), background, entry)))
            .chain(of_sprites.map(move |(slot, entry)| (Self::SpriteSlot(slot.0), sprite, entry)))
    }

    pub fn resolve(&self, project: &Project, theme: &Theme) -> Result<ResolvedColor, Diagnostic> {
        let (slot, layer) = match *self {
            Self::Role(ref role) => {
                let roles = project.roles.iter().map(|role| &role.name);
                return Ok(theme.roles[Name::argument("ROLE", role).find("role", roles)?].clone());
            }
            Self::Slot(slot) => (slot, Layer::Background),
            Self::SpriteSlot(slot) => (slot, Layer::Sprite),
        };
        let name = Span::argument("SLOT", &slot.to_string()).with(ColorName::Slot(Slot(slot)));
        project.color_in(theme, &name, layer)
    }
}

/// Finds one of the themes that the project lists.
pub(super) fn find_theme<'a>(project: &'a Project, name: &str) -> Result<&'a Theme, Diagnostic> {
    let names = project.themes.iter().map(|theme| &theme.name);
    Ok(&project.themes[Name::argument("THEME", name).find("theme", names)?])
}

/// Returns true for a slot that is just a role's colour, as all are in a palette that lists none.
/// The page offers only the role.
pub(super) fn is_a_roles_color(slot: &SlotEntry, theme: &Theme) -> bool {
    let mut literals = theme.roles.iter().filter(|role| role.palette_slot().is_none());
    literals.any(|role| *role.defined_at() == slot.color.span)
}
