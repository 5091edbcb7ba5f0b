//! Holds the text of a CSS or attribute value with its span, and has the helpers that parse values.

use std::rc::Rc;

use cssparser::{ParseErrorKind, Parser};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;
use roxmltree::{Attribute, Node};

pub(crate) use crate::css::parse::{ParseResult, invalid, take_comma, take_rest};
use crate::excerpt::excerpt;
use crate::svg::file::{SvgFile, plain_attribute};

/// Functions that browsers evaluate and this reader does not. Gradient functions count too.
#[rustfmt::skip]
const BROWSER_FUNCTIONS: &[&str] = &[
    "attr", "contrast-color", "env", "if", "image-set", "sibling-count", "sibling-index",
    // Shapes
    "circle", "ellipse", "inset", "path", "polygon", "rect", "shape", "xywh",
    // Depth
    "matrix3d", "perspective", "rotate3d", "rotatex", "rotatey",
    // Arithmetic
    "abs", "acos", "asin", "atan", "atan2", "cos", "exp", "hypot", "log", "mod", "pow", "rem",
    "round", "sign", "sin", "sqrt", "tan",
];
/// Units that need a window or a font.
const BROWSER_UNITS: &[&str] =
    &["cap", "ch", "ic", "lh", "rlh", "vb", "vh", "vi", "vmax", "vmin", "vw"];

/// The value of an attribute, or of a CSS declaration.
#[derive(Clone)]
pub(crate) struct CssValue {
    pub name: Rc<str>,
    pub text: Rc<str>,
    pub span: Span,
    pub is_attribute: bool,
}

impl CssValue {
    /// Returns an element's attribute, unless it is missing or is a placeholder.
    pub fn of(file: &SvgFile<'_>, element: Node<'_, '_>, name: &str) -> Option<Self> {
        Self::of_attribute(file, plain_attribute(element, name)?)
    }

    pub fn of_attribute(file: &SvgFile<'_>, attribute: Attribute<'_, '_>) -> Option<Self> {
        let text = attribute.value().trim();
        (!is_placeholder(text)).then(|| Self {
            name: attribute.name().into(),
            text: text.into(),
            span: file.source.span(attribute.range()),
            is_attribute: true,
        })
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Returns true if the value has a function or a unit that only a browser can evaluate.
    pub fn needs_browser(&self) -> bool {
        let text = self.text.to_ascii_lowercase();
        let mut words = text.split_inclusive(|it: char| !it.is_ascii_alphanumeric() && it != '-');
        words.any(|word| match word.strip_suffix('(') {
            Some(name) => name.ends_with("-gradient") || BROWSER_FUNCTIONS.contains(&name),
            None => {
                let unit = word.trim_matches(|it: char| !it.is_ascii_alphabetic());
                !word.starts_with(unit) && BROWSER_UNITS.contains(&unit)
            }
        })
    }

    /// Parses the whole value as CSS.
    pub fn parse<T>(
        &self,
        parser: impl FnOnce(&mut Parser<'_>) -> ParseResult<T>,
    ) -> Result<T, Diagnostic> {
        Parser::new(&self.text).parse_entirely(parser).map_err(|error| match error.kind {
            ParseErrorKind::Custom(cause) => cause,
            ParseErrorKind::Basic(_) => self.not_parsed(),
        })
    }

    /// Makes the error for a value that did not parse.
    pub fn not_parsed(&self) -> Diagnostic {
        if self.needs_browser() { self.unsupported() } else { self.unreadable() }
    }

    pub fn unreadable(&self) -> Diagnostic {
        self.error("cannot read").help("correct it, or give a plain value in its place")
    }

    /// Makes the error for a value that a browser draws and resvg cannot.
    pub fn unsupported(&self) -> Diagnostic {
        self.error("cannot draw").help("remove it, or export the picture as a PNG")
    }

    /// Makes an error whose message is `words`, followed by the value in quotes.
    pub fn error(&self, words: &str) -> Diagnostic {
        let (name, text) = (&self.name, excerpt(&self.text));
        let message = if self.is_attribute {
            format!("{words} `{name}=\"{text}\"`")
        } else {
            format!("{words} `{name}: {text}`")
        };
        Diagnostic::error(Code::Image, &self.span, message)
    }
}

/// Returns true for the text that editors written in JavaScript save for a value that was never
/// set.
pub(super) fn is_placeholder(text: &str) -> bool {
    matches!(text, "" | "null" | "undefined" | "NaN")
}

/// Parses one of these keywords, in any case, and returns it as the list spells it.
pub(crate) fn keyword(
    input: &mut Parser<'_>,
    keywords: &[&'static str],
) -> ParseResult<&'static str> {
    let word = input.expect_ident()?;
    keywords.iter().find(|it| it.eq_ignore_ascii_case(word)).copied().map_or_else(invalid, Ok)
}

/// Consumes this keyword if it comes next, and returns whether it did.
pub(crate) fn take_keyword(input: &mut Parser<'_>, keyword: &str) -> bool {
    input.try_parse(|input| input.expect_ident_matching(keyword)).is_ok()
}
