//! Holds custom properties, and substitutes them for `var()`.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{ParseError, Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;

use super::value::{CssValue, ParseResult, take_comma, take_rest};

/// The longest value allowed after substitution. Variables that each use the next one twice double
/// in length at every step.
const MAX_VALUE_BYTES: usize = 1 << 16;
/// The most variables, brackets and fallbacks that a `var()` may be nested in.
const MAX_NESTING: usize = 64;

/// The custom properties that one element sets, and those that it inherits.
#[derive(Default)]
pub(super) struct Variables {
    /// The variables set on this element. `None` marks one that is `initial` or cannot be resolved.
    own: HashMap<Rc<str>, Option<Rc<str>>>,
    inherited: Option<Rc<Self>>,
}

impl Variables {
    /// Resolves the variables that an element declares, which may refer to each other, on top of
    /// these inherited ones.
    pub fn with(self: &Rc<Self>, declared: &[&CssValue]) -> Rc<Self> {
        if declared.is_empty() {
            return Rc::clone(self);
        }
        let mut pending: HashMap<&str, &CssValue> =
            declared.iter().map(|&value| (&*value.name, value)).collect();
        pending.retain(|_, value| !value.is("inherit") && !value.is("unset"));
        let mut resolver =
            VariableResolver { pending, own: HashMap::new(), inherited: self, depth: 0 };
        for value in declared {
            resolver.lookup(&value.name);
        }
        Rc::new(Self { own: resolver.own, inherited: Some(Rc::clone(self)) })
    }

    /// Replaces each `var()` in a value.
    pub fn substitute(&self, value: &CssValue) -> Result<CssValue, Diagnostic> {
        if !value.text.as_bytes().windows(4).any(|it| it.eq_ignore_ascii_case(b"var(")) {
            return Ok(value.clone());
        }
        let (pending, own) = (HashMap::new(), HashMap::new());
        let text = VariableResolver { pending, own, inherited: self, depth: 0 }.text_of(value)?;
        Ok(CssValue { text, ..value.clone() })
    }

    fn get(&self, name: &str) -> Option<Rc<str>> {
        match self.own.get(name) {
            Some(text) => text.clone(),
            None => self.inherited.as_ref()?.get(name),
        }
    }
}

struct VariableResolver<'a> {
    /// The element's variables that are not resolved yet.
    pending: HashMap<&'a str, &'a CssValue>,
    own: HashMap<Rc<str>, Option<Rc<str>>>,
    inherited: &'a Variables,
    depth: usize,
}

impl VariableResolver<'_> {
    fn lookup(&mut self, name: &str) -> Option<Rc<str>> {
        if let Some(value) = self.pending.remove(name) {
            // The variable has no value while it is being resolved, which breaks any cycle.
            self.own.insert(Rc::clone(&value.name), None);
            let text = self.text_of(value).ok().filter(|_| !value.is("initial"));
            self.own.insert(Rc::clone(&value.name), text);
        }
        self.own.get(name).cloned().unwrap_or_else(|| self.inherited.get(name))
    }

    fn text_of(&mut self, value: &CssValue) -> Result<Rc<str>, Diagnostic> {
        let mut text = String::new();
        value.parse(|input| self.copy(input, value, &mut text))?;
        Ok(text.trim().into())
    }

    /// Copies the rest of the input to `out`, with each `var()` replaced.
    fn copy(
        &mut self,
        input: &mut Parser<'_>,
        value: &CssValue,
        out: &mut String,
    ) -> ParseResult<()> {
        self.depth += 1;
        let copied = self.copy_tokens(input, value, out);
        self.depth -= 1;
        copied
    }

    fn copy_tokens(
        &mut self,
        input: &mut Parser<'_>,
        value: &CssValue,
        out: &mut String,
    ) -> ParseResult<()> {
        loop {
            if out.len() > MAX_VALUE_BYTES || self.depth > MAX_NESTING {
                return Err(ParseError::custom(value.error("there are too many variables in")));
            }
            let start = input.position();
            let Ok(token) = input.next_including_whitespace().cloned() else { return Ok(()) };
            match token {
                Token::Function(name) if name.eq_ignore_ascii_case("var") => {
                    input.parse_nested_block(|input| self.replace(input, value, out))?;
                    // The space keeps `var(--n)px` from becoming one token.
                    out.push(' ');
                }
                Token::Function(_) | Token::ParenthesisBlock => {
                    out.push_str(input.slice_from(start));
                    input.parse_nested_block(|input| self.copy(input, value, out))?;
                    out.push(')');
                }
                _ => out.push_str(input.slice_from(start)),
            }
        }
    }

    /// Replaces one `var()`, given its arguments.
    fn replace(
        &mut self,
        input: &mut Parser<'_>,
        value: &CssValue,
        out: &mut String,
    ) -> ParseResult<()> {
        let name = input.expect_ident_cloned()?;
        let has_fallback = take_comma(input);
        match self.lookup(&name) {
            Some(text) => {
                out.push_str(&text);
                take_rest(input);
                Ok(())
            }
            None if has_fallback => self.copy(input, value, out),
            None => {
                let error = value.error(&format!("`{name}` has no value in"));
                let help = format!("set it in the SVG, or give a fallback: `var({name}, VALUE)`");
                Err(ParseError::custom(error.help(help)))
            }
        }
    }
}
