//! Looks up a colour's name under one theme. It follows roles, and the palette's overrides of them,
//! until it reaches a slot or a literal colour.

use std::sync::Arc;

use gridsprite_model::contrast::Sample;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::palette::{
    AnyColor, ColorName, ColorRef, Layer, Palette, Role, RoleOverride, Slot, SlotEntry,
};

use super::color::{ColorOrigin, Label, LookupStep, ResolvedColor};
use super::palette::Palettes;
use super::theme_palettes::ThemePalettes;

/// What colour lookups need that is the same in every theme.
#[derive(Clone, Copy)]
pub(super) struct ColorContext<'a> {
    pub display: Display,
    pub roles: &'a [Role],
    pub palettes: &'a Palettes,
}

impl ColorContext<'_> {
    /// Reports the names in the palettes' `[roles]` and `locked` that refer to nothing.
    pub fn check_palettes(self, diagnostics: &mut Diagnostics) {
        for palette in self.palettes.iter() {
            for RoleOverride { role, .. } in &palette.overrides {
                diagnostics.ok(role.find("role", self.roles.iter().map(|role| &role.name)));
            }
            let resolver =
                ColorResolver { context: self, palettes: &ThemePalettes::single(palette) };
            for locked in palette.locked.iter().filter(|it| resolver.role_named(it).is_none()) {
                diagnostics.ok(resolver.slot(locked, palette));
            }
        }
    }
}

pub(super) struct ColorResolver<'a> {
    pub context: ColorContext<'a>,
    pub palettes: &'a ThemePalettes,
}

/// The slot that a lookup ends at.
struct Found {
    origin: ColorOrigin,
    palette: Arc<Palette>,
    slot: Slot,
}

impl ColorResolver<'_> {
    pub fn role(&self, role: &Role) -> Result<ResolvedColor, Diagnostic> {
        let name = role.name.span.with(ColorName::Word(role.name.value.clone()));
        self.resolve(&name, role.layer, None)
    }

    /// Resolves a colour that a group took from its art.
    pub fn art_color(&self, palette: &Arc<Palette>, slot: Slot, label: Label) -> ResolvedColor {
        let span = palette.slot(slot).color.span.clone();
        let asked = LookupStep { span, palette: Arc::clone(palette), role: None };
        let found = Found { origin: ColorOrigin::Art, palette: Arc::clone(palette), slot };
        self.finish(found, label, asked, Vec::new())
    }

    /// Resolves a role or slot. A slot is looked up in the palette of `layer`, and a role in that
    /// of its own layer. `purpose` becomes the label if no role is involved.
    pub fn resolve(
        &self,
        asked: &ColorRef,
        layer: Layer,
        purpose: Option<Label>,
    ) -> Result<ResolvedColor, Diagnostic> {
        let mut name: ColorRef = asked.clone();
        let mut palette = self.palettes.layer(layer);
        let asked =
            LookupStep { span: asked.span.clone(), palette: Arc::clone(palette), role: None };
        let mut roles: Vec<&str> = Vec::new();
        let mut through: Vec<LookupStep> = Vec::new();
        let found = loop {
            // In `white = "white"`, the second word can only mean the slot.
            let role =
                self.role_named(&name).filter(|role| roles.last() != Some(&role.name.as_str()));
            let Some(role) = role else {
                let slot = self.slot(&name, palette)?;
                break Found { origin: ColorOrigin::Slot, palette: Arc::clone(palette), slot };
            };
            let circular = roles.contains(&role.name.as_str());
            roles.push(&role.name);
            if circular {
                return Err(cycle(&roles, &name));
            }
            palette = self.palettes.layer(role.layer);
            let overridden = palette.override_of(&role.name);
            let color = overridden.map_or(&role.color, |overridden| &overridden.color);
            through.push(LookupStep {
                span: color.span.clone(),
                palette: Arc::clone(palette),
                role: Some(role.name.value.clone()),
            });
            match &color.value {
                AnyColor::Named(next) => name = color.span.with(next.clone()),
                AnyColor::Literal(literal) => {
                    let entry = SlotEntry::unnamed(color.span.with(*literal));
                    break literal_slot(entry, overridden, palette);
                }
            }
        };
        let label = match roles.first() {
            Some(role) => Label::Text(format!("`{role}`")),
            None => purpose.unwrap_or_else(|| Label::Text(palette.describe(found.slot))),
        };
        Ok(self.finish(found, label, asked, through))
    }

    fn finish(
        &self,
        Found { origin, palette, slot }: Found,
        label: Label,
        asked: LookupStep,
        through: Vec<LookupStep>,
    ) -> ResolvedColor {
        let shown = self.context.display.show(*palette.slot(slot).color);
        let sample = Sample::new(shown);
        ResolvedColor { label, origin, palette, slot, shown, asked, through, sample }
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
        if AnyColor::looks_literal(word) {
            let help = "write \"#RRGGBB\", \"#RGB\" or an opaque CSS colour such as \"oklch(60% 0.1 250)\"";
            let message = format!("`{word}` is not a colour, a role or a slot name");
            return Diagnostic::error(Code::Value, &word.span, message).help(help);
        }
        word.unknown(
            "role or slot name",
            roles.filter(|role| !word.is(role)).chain(palette.slot_names()),
        )
    }
}

/// Puts a role's literal colour in a palette of one slot, which has the name and the bases of the
/// palette that the role was looked up in.
fn literal_slot(entry: SlotEntry, overridden: Option<&RoleOverride>, palette: &Palette) -> Found {
    let entry = match overridden {
        Some(overridden) => SlotEntry { adjustments: overridden.adjustments.clone(), ..entry },
        // Every palette inherits the manifest's roles, so all of its adjustments apply.
        None => palette.adjusted(entry),
    };
    let single =
        Palette { bases: palette.bases.clone(), ..Palette::new(palette.name.clone(), vec![entry]) };
    Found { origin: ColorOrigin::Literal, palette: Arc::new(single), slot: Slot(0) }
}

fn cycle(roles: &[&str], color: &ColorRef) -> Diagnostic {
    Diagnostic::error(Code::Value, &color.span, format!("a cycle of roles: {}", roles.join(" -> ")))
        .help("a word is a role if one has that name; give the slot by number")
}
