//! Replaces each `var()` in a CSS value with the variable's value, or else with its fallback.

use std::rc::Rc;

use cssparser::{ParseError, ParseErrorKind, Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;

use super::parse::{take_comma, take_rest};

/// The longest value allowed after substitution. Variables that each use the next one twice double
/// in length at every step.
const MAX_VALUE_BYTES: usize = 1 << 16;
/// The most variables, brackets and fallbacks that a `var()` may be nested in.
const MAX_NESTING: usize = 64;

/// Why a value has no result.
pub(crate) enum Fault {
    Syntax,
    /// The result is too long, or its variables are nested too deeply.
    TooLarge,
    /// This variable has neither a value nor a fallback.
    Unset(String),
    /// Looking up a variable failed.
    InVariable(Diagnostic),
}

/// Finds a variable's value by its name, which starts with `--`. It also takes the depth to pass
/// to [`substitute`], if that value has variables of its own.
pub(crate) type Lookup<'a> = dyn FnMut(&str, usize) -> Result<Option<Rc<str>>, Diagnostic> + 'a;

type Copied = Result<(), ParseError<Fault>>;

/// Replaces each `var()` in `text`, and drops its comments. `depth` is 0 for the outermost value.
pub(crate) fn substitute(
    text: &str,
    depth: usize,
    lookup: &mut Lookup<'_>,
) -> Result<Rc<str>, Fault> {
    let mut substitution = Substitution { lookup, out: String::new() };
    let copied = Parser::new(text).parse_entirely(|input| substitution.copy(input, depth + 1));
    match copied.map_err(|error| error.kind) {
        Ok(()) => Ok(substitution.out.trim().into()),
        Err(ParseErrorKind::Custom(fault)) => Err(fault),
        Err(ParseErrorKind::Basic(_)) => Err(Fault::Syntax),
    }
}

struct Substitution<'a, 'b> {
    lookup: &'a mut Lookup<'b>,
    out: String,
}

impl Substitution<'_, '_> {
    /// Copies the rest of the input, with each `var()` replaced.
    fn copy(&mut self, input: &mut Parser<'_>, depth: usize) -> Copied {
        loop {
            if self.out.len() > MAX_VALUE_BYTES || depth > MAX_NESTING {
                return Err(ParseError::custom(Fault::TooLarge));
            }
            let start = input.position();
            let Ok(token) = input.next_including_whitespace_and_comments().cloned() else {
                return Ok(());
            };
            match token {
                Token::Function(name) if name.eq_ignore_ascii_case("var") => {
                    input.parse_nested_block(|input| self.replace(input, depth))?;
                    // The space keeps `var(--n)px` from becoming one token.
                    self.out.push(' ');
                }
                Token::Function(_) | Token::ParenthesisBlock => {
                    self.out.push_str(input.slice_from(start));
                    input.parse_nested_block(|input| self.copy(input, depth + 1))?;
                    self.out.push(')');
                }
                Token::Comment(_) => self.out.push(' '),
                _ => self.out.push_str(input.slice_from(start)),
            }
        }
    }

    /// Replaces one `var()`, given its arguments.
    fn replace(&mut self, input: &mut Parser<'_>, depth: usize) -> Copied {
        let name = input.expect_ident_cloned()?;
        if !name.starts_with("--") {
            return Err(ParseError::custom(Fault::Syntax));
        }
        let has_fallback = take_comma(input);
        match (self.lookup)(&name, depth) {
            Ok(Some(text)) => {
                self.out.push_str(&text);
                take_rest(input);
                Ok(())
            }
            Ok(None) if has_fallback => self.copy(input, depth + 1),
            Ok(None) => Err(ParseError::custom(Fault::Unset(name.to_string()))),
            Err(error) => Err(ParseError::custom(Fault::InVariable(error))),
        }
    }
}
