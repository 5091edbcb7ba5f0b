//! Interprets the properties that BDF and PCF share, from X11's Logical Font Description (XLFD).
//!
//! Only the character set and the copyright notices are kept. The other properties name the font or
//! its style, or advise on underlines and the like, and none of them changes a glyph.

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::{Span, Spanned};

use super::charset::{self, Charset};

/// The number of hyphens in a full XLFD name, whose last two fields are the character set.
const HYPHENS_IN_NAME: usize = 14;

#[derive(Default)]
pub(super) struct XlfdProperties {
    name: Option<Spanned<String>>,
    registry: Option<Spanned<String>>,
    encoding: String,
    pub notices: Vec<String>,
}

impl XlfdProperties {
    pub fn set(&mut self, key: &str, value: &str, span: &Span) {
        let value = value.trim().to_owned();
        match key {
            _ if value.is_empty() => {}
            "FONT" => self.name = Some(span.with(value)),
            "CHARSET_REGISTRY" => self.registry = Some(span.with(value)),
            "CHARSET_ENCODING" => self.encoding = value,
            "COPYRIGHT" | "NOTICE" => self.notices.push(value),
            _ => {}
        }
    }

    /// Returns the character set that the font names, or Unicode if it names none.
    pub fn charset(&self) -> Result<Charset, Diagnostic> {
        let Some(name) = self.charset_name() else { return Ok(Charset::Unicode) };
        Charset::named(&name).ok_or_else(|| charset::unknown(&name, &name.span))
    }

    fn charset_name(&self) -> Option<Spanned<String>> {
        if let Some(registry) = &self.registry {
            return Some(registry.span.with(format!("{registry}-{}", self.encoding)));
        }
        let name = self.name.as_ref()?;
        let fields: Vec<&str> = name.split('-').collect();
        match fields[..] {
            ["", .., registry, encoding] if fields.len() > HYPHENS_IN_NAME => {
                let is_given = !matches!(registry, "" | "*");
                is_given.then(|| name.span.with(format!("{registry}-{encoding}")))
            }
            _ => None,
        }
    }
}
