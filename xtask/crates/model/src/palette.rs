//! Defines palettes, the roles that pick from them, and the names by which a colour is asked for.

use std::fmt;
use std::path::PathBuf;

use super::adjust::Adjust;
use super::color::Rgb;
use crate::diagnostic::{Code, Diagnostic};
use crate::name::{Name, same_name};
use crate::source::{Span, Spanned};
use crate::value::choices::choices;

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
    /// Parses a name or a slot number. Returns `None` for a number past the last slot.
    pub fn parse(word: &str) -> Option<Self> {
        if is_number(word) {
            Some(Self::Slot(Slot(word.parse().ok()?)))
        } else {
            Some(Self::Word(word.to_owned()))
        }
    }
}

/// A colour from a palette, or one that is spelt out.
#[derive(Clone)]
pub enum AnyColor {
    Named(ColorName),
    Literal(Rgb),
}

impl AnyColor {
    /// Returns true if a word has the shape of `#RRGGBB` or of `oklch(…)`, valid or not.
    pub fn looks_literal(word: &str) -> bool {
        word.starts_with('#') || word.ends_with(')')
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

choices! {
    /// Which of a theme's two palettes a colour is looked up in.
    #[derive(Default)]
    pub enum Layer {
        /// Uses the theme's background palette.
        Background = "background",
        /// Uses the theme's sprite palette.
        #[default]
        Sprite = "sprite",
    }
}

/// A name for what a colour is used for, such as `sky`.
pub struct Role {
    pub name: Name,
    pub layer: Layer,
    pub color: Spanned<AnyColor>,
}

/// The colour that a role takes under one palette, in place of the manifest's.
#[derive(Clone)]
pub struct RoleOverride {
    pub role: Name,
    pub color: Spanned<AnyColor>,
    /// The adjustments that palettes made to a literal colour as they inherited it, in order.
    pub adjustments: Vec<Adjust>,
}

impl RoleOverride {
    /// Adjusts a literal colour. A named one changes with the slot that it leads to.
    pub fn adjust(&mut self, adjust: Adjust) {
        if let AnyColor::Literal(color) = &mut self.color.value {
            *color = adjust.apply(*color);
            self.adjustments.push(adjust);
        }
    }
}

/// What a slot holds.
#[derive(Clone)]
pub struct SlotEntry {
    pub name: Option<Name>,
    pub color: Spanned<Rgb>,
    /// The RGB565 value that an outside table gives this colour.
    pub pin: Option<Spanned<u16>>,
    /// The adjustments that palettes made as they inherited the colour, in order.
    pub adjustments: Vec<Adjust>,
    /// True if no line holds the colour, as for a ramp's step. The span is then what the colour was
    /// made from, and a fix must add an entry rather than replace that text.
    pub is_derived: bool,
}

impl SlotEntry {
    pub fn unnamed(color: Spanned<Rgb>) -> Self {
        Self { name: None, color, pin: None, adjustments: Vec::new(), is_derived: false }
    }

    /// Adjusts the colour, and drops the pin, which was for the old colour.
    pub fn adjust(&mut self, adjust: Adjust) {
        self.color.value = adjust.apply(self.color.value);
        self.pin = None;
        self.adjustments.push(adjust);
    }

    /// Makes slots for the colours of a binary file, which has no lines for errors to point at.
    pub fn unnamed_in(file: &Span, colors: impl IntoIterator<Item = Rgb>) -> Vec<Self> {
        let numbered = colors.into_iter().enumerate();
        numbered.map(|(index, color)| Self::unnamed(file.item(index).with(color))).collect()
    }
}

pub struct Palette {
    pub name: Name,
    /// The names of the palettes that it extends, nearest first.
    pub bases: Vec<Name>,
    /// Holds 1 to 256 slots.
    pub slots: Vec<SlotEntry>,
    /// Roles that take another colour under this palette, inherited ones included.
    pub overrides: Vec<RoleOverride>,
    /// The `[adjust]` tables of the palettes that it extends and then its own, in the order in
    /// which they apply.
    pub adjustments: Vec<Adjust>,
    /// The slots and roles that no fix may change, inherited ones included.
    pub locked: Vec<ColorRef>,
    /// Where the palette's own `[adjust]` table is, if it has one.
    pub adjust_table: Option<Span>,
    /// The token files that its colours come from.
    pub token_files: Vec<PathBuf>,
}

impl Palette {
    /// Makes a palette that extends no other.
    pub fn new(name: Name, slots: Vec<SlotEntry>) -> Self {
        Self {
            name,
            bases: Vec::new(),
            slots,
            overrides: Vec::new(),
            adjustments: Vec::new(),
            locked: Vec::new(),
            adjust_table: None,
            token_files: Vec::new(),
        }
    }

    /// Applies an `[adjust]` table to every colour that the palette has so far.
    pub fn adjust(&mut self, adjust: Adjust) {
        self.slots.iter_mut().for_each(|entry| entry.adjust(adjust));
        self.overrides.iter_mut().for_each(|role| role.adjust(adjust));
        self.adjustments.push(adjust);
    }

    /// Passes a colour from outside the palette through all of the palette's adjustments.
    pub fn adjusted(&self, mut entry: SlotEntry) -> SlotEntry {
        self.adjustments.iter().for_each(|&adjust| entry.adjust(adjust));
        entry
    }

    pub fn override_of(&self, role: &str) -> Option<&RoleOverride> {
        self.overrides.iter().find(|known| known.role.is(role))
    }

    /// Overrides a role, in place of any override that the palette inherited.
    pub fn set_override(&mut self, role: Name, color: Spanned<AnyColor>) {
        self.overrides.retain(|inherited| !inherited.role.is(&role));
        self.overrides.push(RoleOverride { role, color, adjustments: Vec::new() });
    }

    pub fn locks_slot(&self, slot: Slot) -> bool {
        self.locked.iter().any(|locked| match &locked.value {
            ColorName::Slot(number) => *number == slot,
            ColorName::Word(word) => self.slot_named(word) == Some(slot),
        })
    }

    pub fn locks_role(&self, role: &str) -> bool {
        let is_it =
            |name: &ColorName| matches!(name, ColorName::Word(word) if same_name(word, role));
        self.locked.iter().any(|locked| is_it(locked))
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

    /// Names a slot for a message, as in "slot 14 (magenta)".
    pub fn describe(&self, slot: Slot) -> String {
        match &self.slot(slot).name {
            Some(name) => format!("slot {slot} ({name})"),
            None => format!("slot {slot}"),
        }
    }

    /// Returns true if the palette extends another and `span` is in its own file, and so is a
    /// change to what it inherits.
    pub fn departs_at(&self, span: &Span) -> bool {
        !self.bases.is_empty() && span.source.name == self.file()
    }

    pub fn file(&self) -> &str {
        &self.name.span.source.name
    }

    /// Returns true if the file is in another tool's format, which has no role overrides and no
    /// pins.
    pub fn is_foreign(&self) -> bool {
        !self.name.span.source.is_toml()
    }

    /// Returns the advice for a foreign palette that does not suit the project.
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

    /// Lists the palette's own file, the files of the palettes that it extends, and its token files.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = std::iter::once(&self.name).chain(&self.bases);
        let palettes = names.map(|name| PathBuf::from(&name.span.source.name));
        palettes.chain(self.token_files.iter().cloned()).collect()
    }

    pub fn is_or_extends(&self, other: &Self) -> bool {
        self.name.value == other.name.value || self.extends(other)
    }

    /// Returns true if the palette inherits from `other`, directly or through others.
    pub fn extends(&self, other: &Self) -> bool {
        self.bases.iter().any(|base| base.value == other.name.value)
    }
}
