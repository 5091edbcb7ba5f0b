//! Looks up a colour's name under one theme. It follows roles, and the palette's overrides of them,
//! until it reaches a slot.

use std::sync::Arc;

use gridsprite_model::asset::Ink;
use gridsprite_model::contrast::Sample;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::palette::{ColorName, ColorRef, Layer, Palette, Role, Slot};

use super::color::{Label, LookupStep, ResolvedColor};
use super::palette::Palettes;
use super::theme_palettes::ThemePalettes;

/// What colour lookups need that is the same in every theme.
#[derive(Clone, Copy)]
pub(super) struct ColorContext<'a> {
    pub display: Display,
    pub roles: &'a [Role],
    pub palettes: &'a Palettes,
}

pub(super) struct ColorResolver<'a> {
    pub context: ColorContext<'a>,
    pub palettes: &'a ThemePalettes,
}

impl ColorResolver<'_> {
    pub fn role(&self, role: &Role) -> Result<ResolvedColor, Diagnostic> {
        let name = role.name.span.with(ColorName::Word(role.name.value.clone()));
        self.resolve(&name, role.layer, None)
    }

    /// Resolves a skin's ink. See [`Self::resolve`] for `layer` and `purpose`.
    pub fn ink(
        &self,
        ink: &Ink,
        layer: Layer,
        purpose: Option<Label>,
    ) -> Result<ResolvedColor, Diagnostic> {
        match ink {
            Ink::Named(color) => self.resolve(color, layer, purpose),
            Ink::Own(palette, slot) => {
                let own = ColorResolver { palettes: &ThemePalettes::single(palette), ..*self };
                own.resolve(
                    &palette.slot(*slot).color.span.with(ColorName::Slot(*slot)),
                    layer,
                    purpose,
                )
            }
        }
    }

    /// Resolves a role or slot. A slot is looked up in the palette of `layer`, and a role in that
    /// of its own layer. `purpose` becomes the label if no role is involved.
    pub fn resolve(
        &self,
        asked: &ColorRef,
        layer: Layer,
        purpose: Option<Label>,
    ) -> Result<ResolvedColor, Diagnostic> {
        let mut color = asked;
        let mut palette = self.palettes.layer(layer);
        let asked =
            LookupStep { span: asked.span.clone(), palette: Arc::clone(palette), role: None };
        let mut roles: Vec<&str> = Vec::new();
        let mut through: Vec<LookupStep> = Vec::new();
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
            through.push(LookupStep {
                span: color.span.clone(),
                palette: Arc::clone(palette),
                role,
            });
        }
        let slot = self.slot(color, palette)?;
        let label = match roles.first() {
            Some(role) => Label::Text(format!("`{role}`")),
            None => purpose.unwrap_or_else(|| Label::Text(palette.describe(slot))),
        };
        let shown = self.context.display.show(*palette.slot(slot).color);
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
        self.context.roles.iter().find(|role| same_name(word, &role.name))
    }

    fn slot(&self, color: &ColorRef, palette: &Palette) -> Result<Slot, Diagnostic> {
        let lacks = |what: String| {
            let message = format!("palette `{}` has no {what}", palette.name);
            let last = palette.slots.len() - 1;
            let help = if palette.is_foreign() && self.context.palettes.names().len() > 1 {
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
                // If no palette knows the word, report one typo, not one error for each palette.
                if self.context.palettes.iter().any(|other| other.slot_named(word).is_some()) {
                    lacks(format!("slot named `{word}`"))
                } else {
                    self.unknown(&color.span.with(word.clone()), palette)
                }
            }),
        }
    }

    fn unknown(&self, word: &Name, palette: &Palette) -> Diagnostic {
        let roles = self.context.roles.iter().map(|role| role.name.as_str());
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
