//! Typed access to a TOML document.
//!
//! Deriving `Deserialize` would stop at a file's first fault. This reports them all, each with
//! its span, and knows a table's valid keys from the ones that were asked for.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::text::RESAVE;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::name::Name;
use crate::source::{Source, Span, Spanned};

/// What a token can cost in memory, with its share of the tables and errors made from it.
const BYTES_PER_TOKEN: u64 = 512;

pub(crate) type Read<T> = Result<T, Diagnostic>;

/// Parses `source` and hands its top-level table to `read`.
pub(super) fn document<T>(
    source: &Arc<Source>,
    diagnostics: &mut Diagnostics,
    read: impl FnOnce(&mut Table<'_>) -> Option<T>,
) -> Option<T> {
    // The parser lists every token before it looks at any.
    let tokens = source.text.bytes().filter(|byte| b"[]{}=,.\n\"' ".contains(byte)).count() as u64;
    diagnostics.ok(limits::need_room(BYTES_PER_TOKEN * tokens, &source.span(0..0)))?;
    let parsed = DeTable::parse(&source.text).map_err(|error| {
        let span = source.span(error.span().unwrap_or(0..0));
        let diagnostic = Diagnostic::error(Code::Syntax, &span, error.message());
        if source.text[span.range.start..].starts_with('#') {
            diagnostic
                .help("`#` starts a comment in TOML; a colour needs quotes, as in \"#1B1F3B\"")
        } else {
            diagnostic
        }
    });
    let root = DeValue::Table(diagnostics.ok(parsed)?.into_inner());
    Value { raw: &root, span: source.span(0..0) }.table(diagnostics, read)
}

#[derive(Clone)]
pub(crate) struct Value<'a> {
    raw: &'a DeValue<'a>,
    pub span: Span,
}

impl<'a> Value<'a> {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Value, &self.span, message)
    }

    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let found = match self.raw {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            _ => {
                let text = &self.span.source.text[self.span.range.clone()];
                format!("`{}`", text.chars().take(40).collect::<String>())
            }
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.raw, DeValue::Table(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.raw, DeValue::Array(_))
    }

    pub fn is_string(&self) -> bool {
        matches!(self.raw, DeValue::String(_))
    }

    pub fn string(&self) -> Read<Name> {
        match self.raw {
            DeValue::String(text) => decoded(self.span.holding(text.to_string())),
            _ => Err(self.expected("a string")),
        }
    }

    /// A string that names something: not blank, and on one line.
    pub fn name(&self) -> Read<Name> {
        let text = self.string()?;
        if text.trim().is_empty() || text.contains(char::is_control) {
            return Err(self.expected("a name on one line"));
        }
        Ok(self.span.holding(text.trim().to_owned()))
    }

    pub fn boolean(&self) -> Read<Spanned<bool>> {
        match self.raw {
            DeValue::Boolean(value) => Ok(self.span.holding(*value)),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Read<Spanned<T>>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        match self.whole().and_then(|whole| T::try_from(whole).ok()) {
            Some(value) if range.contains(&value) => Ok(self.span.holding(value)),
            _ => Err(self.expected(format_args!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// A finite number that is not negative.
    pub fn amount(&self) -> Read<f64> {
        let number = match self.raw {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.whole().map(|whole| whole as f64),
        };
        number
            .filter(|number: &f64| number.is_finite() && *number >= 0.0)
            .ok_or_else(|| self.expected("a number of 0 or more"))
    }

    fn whole(&self) -> Option<i64> {
        match self.raw {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok(),
            _ => None,
        }
    }

    /// One of a fixed set of words.
    pub fn choice<T: Copy>(&self, kind: &str, choices: &[(&str, T)]) -> Read<T> {
        let word = self.string()?;
        let chosen = choices.iter().find(|(name, _)| word.is(name));
        chosen
            .map(|(_, value)| *value)
            .ok_or_else(|| word.unknown(kind, choices.iter().map(|(name, _)| *name)))
    }

    /// The items of a list. Any other value counts as a list of itself.
    pub fn items(&self) -> Vec<Value<'a>> {
        match self.raw {
            DeValue::Array(items) => items.iter().map(|item| self.child(item)).collect(),
            _ => vec![self.clone()],
        }
    }

    /// A list of exactly `N` items, which `shape` shows.
    pub fn tuple<const N: usize>(&self, shape: &str) -> Read<[Value<'a>; N]> {
        self.items().try_into().map_err(|_| self.expected(shape))
    }

    /// The entries of a table whose keys are the user's own, in the order written.
    pub fn entries(&self) -> Read<Vec<(Name, Value<'a>)>> {
        let DeValue::Table(table) = self.raw else {
            return Err(self.expected("a table"));
        };
        let entries = table.iter().map(|(key, value)| {
            let name = self.span.source.span(key.span()).holding(key.get_ref().to_string());
            Ok((decoded(name)?, self.child(value)))
        });
        let mut entries: Vec<(Name, Value<'a>)> = entries.collect::<Read<_>>()?;
        entries.sort_by_key(|(key, _)| key.span.range.start);
        Ok(entries)
    }

    /// Reads a table with fixed keys. Any key that `read` did not ask for is an error, so `read`
    /// must ask for all of them before it gives up.
    pub fn table<T>(
        &self,
        diagnostics: &mut Diagnostics,
        read: impl FnOnce(&mut Table<'_>) -> Option<T>,
    ) -> Option<T> {
        let entries = diagnostics.ok(self.entries())?;
        let mut table = Table { span: self.span.clone(), entries, asked: Vec::new(), diagnostics };
        let value = read(&mut table);
        for (key, _) in &table.entries {
            if !table.asked.contains(&key.as_str()) {
                table.diagnostics.push(key.unknown("key", table.asked.iter().copied()));
            }
        }
        value
    }

    fn child(&self, raw: &'a toml::Spanned<DeValue<'a>>) -> Value<'a> {
        Value { raw: raw.get_ref(), span: self.span.source.span(raw.span()) }
    }
}

fn decoded(text: Name) -> Read<Name> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let message = "this text is not valid UTF-8";
        return Err(Diagnostic::error(Code::Syntax, &text.span, message).help(RESAVE));
    }
    Ok(text)
}

/// A table with fixed keys. Each getter reports its own faults and then gives nothing.
pub(crate) struct Table<'a> {
    pub span: Span,
    entries: Vec<(Name, Value<'a>)>,
    asked: Vec<&'static str>,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Table<'a> {
    pub fn get(&mut self, key: &'static str) -> Option<Value<'a>> {
        if !self.asked.contains(&key) {
            self.asked.push(key);
        }
        let entry = self.entries.iter().find(|(name, _)| name.value == key);
        entry.map(|(_, value)| value.clone())
    }

    /// Reports `key` if it is absent.
    pub fn require(&mut self, key: &'static str) -> &mut Self {
        if self.get(key).is_none() {
            let message = format!("missing key `{key}`");
            self.diagnostics.push(Diagnostic::error(Code::Missing, &self.span, message));
        }
        self
    }

    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Read<T>,
    ) -> Option<T> {
        let value = self.get(key)?;
        self.diagnostics.ok(read(&value))
    }

    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value<'a>) -> Read<T>,
    ) -> Option<T> {
        self.require(key).optional(key, read)
    }

    /// A switch that is off unless it is given.
    pub fn flag(&mut self, key: &'static str) -> bool {
        self.optional(key, Value::boolean).is_some_and(|flag| *flag)
    }

    /// A list that, if it is given, holds something.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&Value<'a>) -> Read<T>,
    ) -> Option<Spanned<Vec<T>>> {
        let value = self.get(key)?;
        let items = value.items();
        if items.is_empty() {
            self.diagnostics.push(value.error(format!("`{key}` is empty")));
        }
        Some(value.span.holding(self.diagnostics.all(items.iter().map(read))?))
    }

    /// A table whose keys are the user's own. Faulty entries are left out.
    pub fn map<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(Name, &Value<'a>, &mut Diagnostics) -> Option<T>,
    ) -> Vec<T> {
        let entries = self.optional(key, Value::entries).unwrap_or_default().into_iter();
        entries.filter_map(|(name, value)| read(name, &value, self.diagnostics)).collect()
    }

    pub fn table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Table<'_>) -> Option<T>,
    ) -> Option<T> {
        self.get(key)?.table(self.diagnostics, read)
    }

    /// An array of tables. Faulty ones are left out.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&mut Table<'_>) -> Option<T>,
    ) -> Vec<T> {
        let items = self.get(key).map(|value| value.items()).unwrap_or_default();
        items.iter().filter_map(|item| item.table(self.diagnostics, &read)).collect()
    }

    /// Accepts the remaining keys unread, for when an earlier fault hides what they should be.
    pub fn abandon(&mut self) {
        self.entries.clear();
    }
}
