//! From a colour's name to a slot of a palette, through roles and their overrides.

use std::cell::OnceCell;
use std::rc::Rc;

use super::theme::ThemePalettes;
use super::{Palette, Project};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::color_name::{ColorName, ColorRef, Slot};
use crate::load::manifest::{Layer, Role};
use crate::model::color::Rgb;
use crate::model::vision::Appearance;
use crate::name::Name;
use crate::source::Span;

/// A colour in use, with the lines that decided it.
#[derive(Clone)]
pub(crate) struct Paint {
    /// What messages call it: its role, if it has one.
    pub label: String,
    pub palette: Rc<Palette>,
    pub slot: Slot,
    /// The slot's colour as the display shows it.
    pub shown: Rgb,
    /// The names that led to the slot: the one that asked for it, then each role's. Never empty.
    pub choices: Vec<Choice>,
    appearance: OnceCell<Appearance>,
}

/// A place where a colour is named.
#[derive(Clone)]
pub(crate) struct Choice {
    pub span: Span,
    /// The palette that a slot number written there would mean.
    pub palette: Rc<Palette>,
    /// The role that it defines or overrides, if any.
    pub role: Option<String>,
}

impl Paint {
    /// Its label, without the marks that messages put around names.
    pub fn name(&self) -> String {
        self.label.replace('`', "")
    }

    pub fn is(&self, palette: &Palette, slot: Slot) -> bool {
        self.slot == slot && std::ptr::eq(&*self.palette, palette)
    }

    pub fn typed(&self) -> Rgb {
        *self.palette.slot(self.slot).color
    }

    /// Where its slot's colour is written.
    pub fn defined_at(&self) -> &Span {
        &self.palette.slot(self.slot).color.span
    }

    /// The place that names its slot.
    pub fn last_choice(&self) -> &Choice {
        &self.choices[self.choices.len() - 1]
    }

    /// The last of its choices that does not also decide `rival`.
    pub fn choice_apart_from(&self, rival: &Self) -> &Choice {
        let is_own =
            |choice: &&Choice| rival.choices.iter().all(|theirs| theirs.span != choice.span);
        self.choices.iter().rfind(is_own).unwrap_or(&self.choices[0])
    }

    pub fn appearance(&self) -> &Appearance {
        self.appearance.get_or_init(|| Appearance::of(self.shown))
    }
}

pub(super) struct Painter<'a> {
    pub project: &'a Project,
    pub palettes: &'a ThemePalettes,
}

impl Painter<'_> {
    pub fn role(&self, role: &Role) -> Result<Paint, Diagnostic> {
        let name = role.name.span.holding(ColorName::Word(role.name.clone()));
        self.paint(&name, role.layer, None)
    }

    /// Looks `asked` up in `layer`, or in its own layer if it is a role. `purpose` labels it
    /// if no role does.
    pub fn paint(
        &self,
        asked: &ColorRef,
        layer: Layer,
        purpose: Option<String>,
    ) -> Result<Paint, Diagnostic> {
        let (mut color, mut palette) = (asked, self.palettes.layer(layer));
        let mut through: Vec<&str> = Vec::new();
        let mut choices =
            vec![Choice { span: asked.span.clone(), palette: Rc::clone(palette), role: None }];
        while let Some(role) = self.role_named(color) {
            // In `white = "white"`, the second word can only mean the slot.
            if through.last() == Some(&role.name.as_str()) {
                break;
            }
            let circular = through.contains(&role.name.as_str());
            through.push(&role.name);
            if circular {
                return Err(cycle(&through, color));
            }
            palette = self.palettes.layer(role.layer);
            let overridden = palette.overrides.iter().find(|(name, _)| name.is(&role.name));
            color = overridden.map_or(&role.color, |(_, color)| color);
            let role = Some(role.name.value.clone());
            choices.push(Choice { span: color.span.clone(), palette: Rc::clone(palette), role });
        }
        let slot = self.slot(color, palette)?;
        Ok(Paint {
            label: (through.first().map(|role| format!("`{role}`")).or(purpose))
                .unwrap_or_else(|| palette.describe(slot)),
            palette: Rc::clone(palette),
            slot,
            shown: self.project.display.show(*palette.slot(slot).color),
            choices,
            appearance: OnceCell::new(),
        })
    }

    fn role_named(&self, color: &ColorRef) -> Option<&Role> {
        let ColorName::Word(word) = &color.value else { return None };
        self.project.roles.iter().find(|role| word.is(&role.name))
    }

    fn slot(&self, color: &ColorRef, palette: &Palette) -> Result<Slot, Diagnostic> {
        let lacks = |what: String| {
            let message = format!("palette `{}` has no {what}", palette.name);
            let last = palette.slots.len() - 1;
            Diagnostic::error(Code::Missing, &color.span, message)
                .also(&palette.name.span, format!("its slots are 0 to {last}"))
                .help("add the slot, override the role there, or leave the palette out of `themes`")
        };
        match &color.value {
            ColorName::Slot(slot) if slot.index() < palette.slots.len() => Ok(*slot),
            ColorName::Slot(slot) => Err(lacks(format!("slot {slot}"))),
            ColorName::Word(word) => palette.slot_named(word).ok_or_else(|| {
                // A word that no palette knows is one typo, not one fault for each palette.
                if self.project.palettes.iter().any(|other| other.slot_named(word).is_some()) {
                    lacks(format!("slot named `{word}`"))
                } else {
                    self.unknown(word, palette)
                }
            }),
        }
    }

    fn unknown(&self, word: &Name, palette: &Palette) -> Diagnostic {
        let roles = self.project.roles.iter().map(|role| role.name.as_str());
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
