//! A colour's name in, and a slot of a palette out, by way of roles and their overrides.

use std::sync::Arc;

use gridsprite_model::asset::Ink;
use gridsprite_model::contrast::Sample;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::palette::{ColorName, ColorRef, Layer, Palette, Role, Slot};

use super::color::{Choice, Label, ResolvedColor};
use super::palette::Palettes;
use super::theme_palettes::ThemePalettes;

/// What colours depend on in every theme.
#[derive(Clone, Copy)]
pub(super) struct Scheme<'a> {
    pub display: Display,
    pub roles: &'a [Role],
    pub palettes: &'a Palettes,
}

pub(super) struct Painter<'a> {
    pub scheme: Scheme<'a>,
    pub palettes: &'a ThemePalettes,
}

impl Painter<'_> {
    pub fn role(&self, role: &Role) -> Result<ResolvedColor, Diagnostic> {
        let name = role.name.span.with(ColorName::Word(role.name.value.clone()));
        self.paint(&name, role.layer, None)
    }

    /// `layer` and `purpose` are as for [`Self::paint`].
    pub fn ink(
        &self,
        ink: &Ink,
        layer: Layer,
        purpose: Option<Label>,
    ) -> Result<ResolvedColor, Diagnostic> {
        match ink {
            Ink::Named(color) => self.paint(color, layer, purpose),
            Ink::Own(palette, slot) => {
                let own = Painter { palettes: &ThemePalettes::single(palette), ..*self };
                own.paint(
                    &palette.slot(*slot).color.span.with(ColorName::Slot(*slot)),
                    layer,
                    purpose,
                )
            }
        }
    }

    /// Looks `asked` up in `layer`, or in its own layer if it is a role. `purpose` labels it
    /// if no role does.
    pub fn paint(
        &self,
        asked: &ColorRef,
        layer: Layer,
        purpose: Option<Label>,
    ) -> Result<ResolvedColor, Diagnostic> {
        let mut color = asked;
        let mut palette = self.palettes.layer(layer);
        let asked = Choice { span: asked.span.clone(), palette: Arc::clone(palette), role: None };
        let mut roles: Vec<&str> = Vec::new();
        let mut through: Vec<Choice> = Vec::new();
        while let Some(role) = self.role_named(color) {
            // In `white = "white"`, the second word can only mean the slot.
            if roles.last() == Some(&role.name.as_str()) {
                break;
            }
            let circular = roles.contains(&role.name.as_str());
            roles.push(&role.name);
            if circular {
                return Err(cycle(&roles, color));
            }
            palette = self.palettes.layer(role.layer);
            let overridden = palette.overrides.iter().find(|(name, _)| name.is(&role.name));
            color = overridden.map_or(&role.color, |(_, color)| color);
            let role = Some(role.name.value.clone());
            through.push(Choice { span: color.span.clone(), palette: Arc::clone(palette), role });
        }
        let slot = self.slot(color, palette)?;
        let label = match roles.first() {
            Some(role) => Label::Text(format!("`{role}`")),
            None => purpose.unwrap_or_else(|| Label::Text(palette.describe(slot))),
        };
        let shown = self.scheme.display.show(*palette.slot(slot).color);
        Ok(ResolvedColor {
            label,
            palette: Arc::clone(palette),
            slot,
            shown,
            asked,
            through,
            sample: Sample::new(shown),
        })
    }

    fn role_named(&self, color: &ColorRef) -> Option<&Role> {
        let ColorName::Word(word) = &color.value else { return None };
        self.scheme.roles.iter().find(|role| same_name(word, &role.name))
    }

    fn slot(&self, color: &ColorRef, palette: &Palette) -> Result<Slot, Diagnostic> {
        let lacks = |what: String| {
            let message = format!("palette `{}` has no {what}", palette.name);
            let last = palette.slots.len() - 1;
            let help = if palette.is_foreign() && self.scheme.palettes.names().len() > 1 {
                palette.adoption_advice()
            } else {
                "add the slot, override the role there, or leave the palette out of `themes`"
                    .to_owned()
            };
            Diagnostic::error(Code::Missing, &color.span, message)
                .also(&palette.name.span, format!("its slots are 0 to {last}"))
                .help(help)
        };
        match &color.value {
            ColorName::Slot(slot) if slot.index() < palette.slots.len() => Ok(*slot),
            ColorName::Slot(slot) => Err(lacks(format!("slot {slot}"))),
            ColorName::Word(word) => palette.slot_named(word).ok_or_else(|| {
                // A word that no palette knows is one typo, not one fault for each palette.
                if self.scheme.palettes.iter().any(|other| other.slot_named(word).is_some()) {
                    lacks(format!("slot named `{word}`"))
                } else {
                    self.unknown(&color.span.with(word.clone()), palette)
                }
            }),
        }
    }

    fn unknown(&self, word: &Name, palette: &Palette) -> Diagnostic {
        let roles = self.scheme.roles.iter().map(|role| role.name.as_str());
        word.unknown(
            "role or slot name",
            roles.filter(|role| !word.is(role)).chain(palette.slot_names()),
        )
    }
}

fn cycle(roles: &[&str], color: &ColorRef) -> Diagnostic {
    Diagnostic::error(Code::Value, &color.span, format!("a cycle of roles: {}", roles.join(" -> ")))
        .help("a word is a role if one has that name; give the slot by number")
}
