//! Spells a fix as changes to TOML text. Hints quote these, and `check --fix` makes them.

use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, Palette, Slot};
use gridsprite_model::source::{Span, Spanned};

use super::edit::{Edit, EditKind, EntryKey, Shield};
use super::fix::{Fix, NewValue};
use crate::config::syntax::{toml_key, toml_string};
use crate::resolve::project::Project;

/// Everything that a fix writes.
pub struct FixText<'a> {
    pub change: TextChange<'a>,
    /// The slot's `rgb565` pin, and its new value.
    pub pin: Option<(&'a Spanned<u16>, u16)>,
    /// The entries that keep other palettes as they are.
    pub shields: Vec<NewEntry<'a>>,
}

pub enum TextChange<'a> {
    /// Puts this text in place of a value.
    Replace(&'a Span, String),
    Add(NewEntry<'a>),
}

/// An entry to add to a table of a palette's file.
pub struct NewEntry<'a> {
    pub palette: &'a Palette,
    pub key: EntryKey,
    /// The whole entry, such as `3 = "#102030"`.
    pub text: String,
}

impl<'a> NewEntry<'a> {
    fn new(palette: &'a Palette, key: EntryKey, value: &str) -> Self {
        let name = match &key {
            EntryKey::Role(role) => toml_key(role),
            EntryKey::Slot(slot) => {
                true_name(palette, *slot).map_or(slot.to_string(), |name| toml_key(name))
            }
        };
        Self { palette, key, text: format!("{name} = {value}") }
    }

    pub fn table(&self) -> &'static str {
        match self.key {
            EntryKey::Slot(_) => "slots",
            EntryKey::Role(_) => "roles",
        }
    }
}

impl<'a> FixText<'a> {
    pub fn of(Fix { edit, value }: &Fix<'a>, project: &Project) -> Self {
        let text = match *value {
            NewValue::Slot(slot) => slot_value(slot, edit, project),
            NewValue::Color(color) if edit.line().text().starts_with('\'') && !edit.is_override => {
                format!("'{color}'")
            }
            NewValue::Color(color) => format!("\"{color}\""),
        };
        let pin = match (edit.kind, *value) {
            (EditKind::Recolor, NewValue::Color(color)) if !edit.is_override => {
                edit.entry().pin.as_ref().map(|pin| (pin, color.to_rgb565()))
            }
            _ => None,
        };
        let change = match edit.key().filter(|_| edit.is_override) {
            Some(key) => TextChange::Add(NewEntry::new(edit.palette(), key, &text)),
            None => TextChange::Replace(edit.line(), text),
        };
        let shields = edit.shields.iter().map(|shield| shield_entry(shield, edit)).collect();
        Self { change, pin, shields }
    }
}

/// Spells the override that gives a palette the value that it has before the edit.
fn shield_entry<'a>(Shield { palette, key }: &Shield<'a>, edit: &Edit<'_>) -> NewEntry<'a> {
    let written = edit.line().text();
    let value = match (edit.kind, key) {
        (EditKind::Repoint(_), _) => written.to_owned(),
        (EditKind::Recolor, key) => {
            // A role that is a colour is held in a palette of one slot.
            let entry = palette.slot(if let EntryKey::Slot(slot) = key { *slot } else { Slot(0) });
            let is_a_token = written.starts_with("\"{") || written.starts_with("'{");
            if is_a_token && entry.adjustments.is_empty() {
                written.to_owned()
            } else {
                format!("\"{}\"", entry.color)
            }
        }
    };
    NewEntry::new(palette, key.clone(), &value)
}

/// Spells a slot by its name, if that means the slot in every palette that will read it. Otherwise
/// it spells the number.
fn slot_value(slot: Slot, edit: &Edit<'_>, project: &Project) -> String {
    let is_in_a_palette = edit.file() == edit.palette().file();
    let means_the_slot = |name: &&Name| {
        let mut readers = project
            .palettes
            .iter()
            .filter(|palette| !is_in_a_palette || palette.is_or_extends(edit.palette()));
        readers.all(|palette| palette.slot_named(name) == Some(slot))
            && !project.roles.iter().any(|role| role.name.is(name))
            && !name.starts_with('{')
            && !AnyColor::looks_literal(name)
    };
    let name = true_name(edit.palette(), slot).filter(means_the_slot);
    name.map_or(slot.to_string(), |name| toml_string(name))
}

/// Returns a slot's name, unless the colour has been replaced since, as when a palette makes its
/// `magenta` cream.
fn true_name(palette: &Palette, slot: Slot) -> Option<&Name> {
    let entry = palette.slot(slot);
    let is_true =
        |name: &&Name| entry.is_derived || name.span.source.name == entry.color.span.source.name;
    entry.name.as_ref().filter(is_true)
}
