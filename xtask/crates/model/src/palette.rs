//! Palettes, the roles that pick from them, and the names by which a colour is asked for.

use std::fmt;

use serde::Deserialize;

use super::adjust::Adjust;
use super::color::Rgb;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::{Name, same_name};
use crate::source::{Span, Spanned};

/// A position in a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u8);

impl Slot {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub enum ColorName {
    Slot(Slot),
    /// A role if one has this name, and otherwise a slot's name.
    Word(String),
}

/// A place where a colour is asked for.
pub type ColorRef = Spanned<ColorName>;

impl ColorName {
    /// Digits are a slot number, so this gives nothing for a number past the last slot.
    pub fn parse(word: &str) -> Option<Self> {
        if is_number(word) {
            Some(Self::Slot(Slot(word.parse().ok()?)))
        } else {
            Some(Self::Word(word.to_owned()))
        }
    }
}

/// Refuses a role or slot name that could never be looked up.
pub fn check_name(name: &Name) -> Result<(), Diagnostic> {
    if name.trim().is_empty() || is_number(name) || name.contains(char::is_control) {
        let message = format!("`{name}` cannot be a name");
        let help = "a name is one line with more than digits, since a number is always a slot";
        return Err(Diagnostic::error(Code::Value, &name.span, message).help(help));
    }
    Ok(())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Which of a theme's two palettes a colour is looked up in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Background,
    Sprite,
}

/// What a colour is for.
pub struct Role {
    pub name: Name,
    pub layer: Layer,
    pub color: ColorRef,
}

/// What a slot holds.
#[derive(Clone)]
pub struct SlotEntry {
    pub name: Option<Name>,
    pub color: Spanned<Rgb>,
    /// The RGB565 value that an outside table gives this colour.
    pub pin: Option<Spanned<u16>>,
    /// What the colour has been through since the line where it is written, as it was inherited.
    pub adjustments: Vec<Adjust>,
}

impl SlotEntry {
    pub fn unnamed(color: Spanned<Rgb>) -> Self {
        Self { name: None, color, pin: None, adjustments: Vec::new() }
    }

    /// A pin is for the colour as it was, so it goes.
    pub fn adjust(&mut self, adjust: Adjust) {
        self.color.value = adjust.apply(self.color.value);
        self.pin = None;
        self.adjustments.push(adjust);
    }

    /// Slots for the colours of a file that has no lines to show them on.
    pub fn unnamed_in(file: &Span, colors: impl IntoIterator<Item = Rgb>) -> Vec<Self> {
        let numbered = colors.into_iter().enumerate();
        numbered.map(|(index, color)| Self::unnamed(file.item(index).with(color))).collect()
    }
}

pub struct Palette {
    pub name: Name,
    /// The names of the palettes that it extends, nearest first.
    pub bases: Vec<Name>,
    /// From 1 to 256.
    pub slots: Vec<SlotEntry>,
    /// Roles that take another colour under this palette, inherited ones included.
    pub overrides: Vec<(Name, ColorRef)>,
}

impl Palette {
    /// One that extends no other.
    pub fn new(name: Name, slots: Vec<SlotEntry>) -> Self {
        Self { name, bases: Vec::new(), slots, overrides: Vec::new() }
    }

    pub fn slot(&self, slot: Slot) -> &SlotEntry {
        &self.slots[slot.index()]
    }

    pub fn numbered(&self) -> impl Iterator<Item = (Slot, &SlotEntry)> {
        (0..=u8::MAX).map(Slot).zip(&self.slots)
    }

    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.slots.iter().map(|entry| entry.color.value)
    }

    pub fn slot_named(&self, word: &str) -> Option<Slot> {
        let has_it =
            |entry: &SlotEntry| entry.name.as_ref().is_some_and(|name| same_name(word, name));
        self.numbered().find(|(_, entry)| has_it(entry)).map(|(slot, _)| slot)
    }

    pub fn slot_names(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter_map(|entry| Some(entry.name.as_ref()?.as_str()))
    }

    /// "slot 14 (magenta)".
    pub fn describe(&self, slot: Slot) -> String {
        match &self.slot(slot).name {
            Some(name) => format!("slot {slot} ({name})"),
            None => format!("slot {slot}"),
        }
    }

    /// Whether this is a line by which the palette departs from the one that it extends.
    pub fn departs_at(&self, span: &Span) -> bool {
        !self.bases.is_empty() && span.source.name == self.file()
    }

    pub fn file(&self) -> &str {
        &self.name.span.source.name
    }

    /// Whether its file is another tool's, which has no role overrides and no pins.
    pub fn is_foreign(&self) -> bool {
        !self.name.span.source.is_toml()
    }

    /// The advice for a foreign palette that does not suit the project.
    pub fn adoption_advice(&self) -> String {
        let file = self.file();
        let is_plain = file.chars().all(|it| it.is_alphanumeric() || "/._-".contains(it));
        let command = if is_plain {
            format!("`gridsprite adopt {file}`")
        } else {
            format!("`gridsprite adopt` of {file}")
        };
        format!("{command} puts this file's colours in the slots and roles that suit them")
    }

    /// Its own file, and those of the palettes that it extends.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        let names = std::iter::once(&self.name).chain(&self.bases);
        names.map(|name| name.span.source.name.as_str().into()).collect()
    }

    pub fn is_or_extends(&self, other: &Self) -> bool {
        self.name.value == other.name.value
            || self.bases.iter().any(|base| base.value == other.name.value)
    }
}
