//! Parses TOML text into a document that structs can be read from, and explains syntax errors.

use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits;
use gridsprite_model::source::Source;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::deserializer::{Parsed, deserialize};

/// What a token can cost in memory, with its share of the tables and errors made from it.
const BYTES_PER_TOKEN: u64 = 512;

pub(super) struct Document<'a> {
    source: &'a Arc<Source>,
    root: Parsed<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Arc<Source>) -> Result<Self, Diagnostic> {
        // The parser lists every token before it looks at any, and aborts if it cannot.
        let tokens = source.text.bytes().filter(|byte| b"[]{}=,.\n\"' ".contains(byte)).count();
        limits::require_memory(BYTES_PER_TOKEN * tokens as u64, &source.span(0..0))?;

        let table = DeTable::parse(&source.text).map_err(|error| syntax_error(source, &error))?;
        Ok(Self { source, root: Parsed::new(0..0, DeValue::Table(table.into_inner())) })
    }

    /// Reads a struct, and reports every key whose name or value is wrong. Those are left out.
    pub fn read<T: DeserializeOwned>(&self, diagnostics: &mut Diagnostics) -> Option<T> {
        deserialize(&self.root, self.source, diagnostics)
    }
}

fn syntax_error(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let span = source.span(error.span().unwrap_or(0..0));
    let diagnostic = Diagnostic::error(Code::Syntax, &span, error.message());
    let rest = &source.text[span.range.start..];
    let line = &source.text[span.lines()];
    if rest.starts_with('#') {
        diagnostic.help("`#` starts a comment in TOML; a colour needs quotes, as in \"#1B1F3B\"")
    } else if let Some(space) = line.chars().find(|c| c.is_whitespace() && !c.is_ascii()) {
        // Text pasted from a web page has these, and the line looks right on screen.
        let code = u32::from(space);
        diagnostic
            .help(format!("U+{code:04X} on this line only looks like a space; type a plain one"))
    } else if line.contains('\\') {
        diagnostic.help("`\\` starts an escape in TOML; write `/` between folders, on every system")
    } else {
        diagnostic
    }
}
