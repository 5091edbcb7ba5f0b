//! How a file refers to a colour.

use std::fmt;

use super::toml::{Read, Table, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::color::Rgb;
use crate::name::Name;
use crate::source::Spanned;

/// A position in a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u8);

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
pub(crate) enum ColorName {
    Slot(Slot),
    /// A role if one has this name, and otherwise a slot's name.
    Word(Name),
}

pub(crate) type ColorRef = Spanned<ColorName>;

impl ColorName {
    pub fn read(value: &Value<'_>) -> Read<ColorRef> {
        if !value.is_string() {
            let number = value.integer(0..=u8::MAX);
            let number = number.map_err(|_| value.expected("a name, or a slot from 0 to 255"))?;
            return Ok(value.span.holding(Self::Slot(Slot(number.value))));
        }
        let word = value.name()?;
        if word.starts_with('#') && Rgb::parse(&word).is_some() {
            let error = value.expected("a role, a slot name or a slot number");
            return Err(error.help("colours are defined in palettes; put this one in a slot"));
        }
        Self::from_word(word)
    }

    /// Digits are a slot number, whether they were written as a key, a string or a number.
    pub fn from_word(word: Name) -> Read<ColorRef> {
        if !is_number(&word) {
            return Ok(word.span.clone().holding(Self::Word(word)));
        }
        let slot = word.parse().map_err(|_| {
            let message = format!("there is no slot {word}: a palette has at most 256, from 0");
            Diagnostic::error(Code::Limit, &word.span, message)
        })?;
        Ok(word.span.holding(Self::Slot(Slot(slot))))
    }
}

/// Refuses a role or slot name that could never be looked up.
pub(super) fn usable_name(name: Name) -> Read<Name> {
    if name.trim().is_empty() || is_number(&name) || name.contains(char::is_control) {
        let message = format!("`{name}` cannot be a name");
        let help = "a name is one line with more than digits, since a number is always a slot";
        return Err(Diagnostic::error(Code::Value, &name.span, message).help(help));
    }
    Ok(name)
}

/// Reads a table of `role = colour` entries.
pub(super) fn roles(table: &mut Table<'_>, key: &'static str) -> Vec<(Name, ColorRef)> {
    table.map(key, |name, value, diagnostics| {
        diagnostics.ok(usable_name(name)).zip(diagnostics.ok(ColorName::read(value)))
    })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
