//! Parses the text of token values: aliases, JSON pointers and CSS colours.

use cssparser::{Parser, Token};
use gridsprite_model::color::Rgba;
use gridsprite_model::color_space::parse_css;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use crate::css::parse::{ParseResult, invalid, take_rest};
use crate::excerpt::excerpt;

/// The CSS functions that give a colour, whether or not they can be read.
#[rustfmt::skip]
const COLOR_FUNCTIONS: &[&str] = &[
    "rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "light-dark",
    "color-mix", "contrast-color", "device-cmyk",
];

pub(super) const CHOOSE_A_MODE: &str = "choose one with the palette's `mode` key";

/// Returns the token's name in an alias, which is written `{group.token}`.
pub fn alias(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('{')?.strip_suffix('}')?;
    (!name.contains(['{', '}'])).then(|| name.trim())
}

/// A JSON pointer (RFC 6901) to a group, to a token, or to a part of a token's value.
pub(super) struct Pointer {
    /// The path of the token or the group.
    pub token: Name,
    /// The keys and indices that follow `$value`.
    pub within: Vec<String>,
}

impl Pointer {
    pub fn parse(text: &Name) -> Result<Self, Diagnostic> {
        let Some(path) = text.strip_prefix("#/") else {
            let message =
                format!("expected a pointer that starts with `#/`, found `{}`", excerpt(text));
            return Err(Diagnostic::error(Code::Value, &text.span, message)
                .help("to use another file's tokens, list it in the palette's `tokens`"));
        };
        let mut keys = path.split('/').map(|key| key.replace("~1", "/").replace("~0", "~"));
        let names: Vec<String> = keys.by_ref().take_while(|key| key != "$value").collect();
        Ok(Self { token: text.span.with(names.join(".")), within: keys.collect() })
    }
}

/// Checks whether a CSS value is meant as one colour, even if it cannot be read. A shadow or a
/// gradient is not.
pub(super) fn is_meant_as_color(text: &str) -> bool {
    let mut input = Parser::new(text);
    let starts_as_color = match input.next() {
        Ok(Token::Hash(_) | Token::IDHash(_)) => true,
        Ok(Token::Function(name)) => COLOR_FUNCTIONS.contains(&name.to_ascii_lowercase().as_str()),
        Ok(Token::Ident(name)) => parse_css(name).is_some(),
        _ => false,
    };
    starts_as_color && input.next().is_err()
}

/// Checks whether a CSS value is a colour, or could be one once its variables are replaced.
pub(super) fn may_be_color(text: &str) -> bool {
    is_meant_as_color(text) || Parser::new(text).expect_function_matching("var").is_ok()
}

/// Parses a CSS colour. `mode` chooses a side of `light-dark()`.
pub(super) fn css_color(text: &Spanned<String>, mode: Option<&str>) -> Result<Rgba, Diagnostic> {
    let mut chosen = text.as_str();
    while let Ok([light, dark]) = Parser::new(chosen).parse_entirely(light_dark) {
        chosen = match mode {
            Some("light") => light,
            Some("dark") => dark,
            _ => {
                let message = "this colour is one in the mode `light`, and another in `dark`";
                return Err(Diagnostic::error(Code::Value, &text.span, message).help(CHOOSE_A_MODE));
            }
        };
    }
    parse_css(chosen).ok_or_else(|| {
        let shown = excerpt(chosen);
        if !is_meant_as_color(chosen) {
            return Diagnostic::error(Code::Value, &text.span, format!("`{shown}` is not a colour"));
        }
        Diagnostic::error(Code::Color, &text.span, format!("cannot read the colour `{shown}`")).help(
            "write hex digits, or a function of plain numbers in a colour space of CSS Color 4; \
             `calc()`, `color-mix()` and `from` are not evaluated",
        )
    })
}

fn light_dark<'i>(input: &mut Parser<'i>) -> ParseResult<[&'i str; 2]> {
    input.expect_function_matching("light-dark")?;
    input.parse_nested_block(|input| {
        let sides = input.parse_comma_separated(|input| ParseResult::Ok(take_rest(input)))?;
        sides.try_into().or_else(|_| invalid())
    })
}
