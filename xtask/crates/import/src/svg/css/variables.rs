//! Holds custom properties, and substitutes them for `var()`.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{ParseError, Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;

use super::value::{Parsed, Value, rest, take_comma};

/// Variables that each name the next one twice double in length at every step.
const LONGEST_VALUE: usize = 1 << 16;
/// Counts the variables, brackets and fallbacks that a `var()` is inside.
const MOST_NESTING: usize = 64;

/// The custom properties that one element sets, and those that it inherits.
#[derive(Default)]
pub(super) struct Variables {
    /// `None` is one that is set to `initial`, or that cannot be worked out.
    own: HashMap<Rc<str>, Option<Rc<str>>>,
    inherited: Option<Rc<Self>>,
}

impl Variables {
    /// Works out the variables that an element declares, which may refer to each other.
    pub fn with(self: &Rc<Self>, declared: &[&Value]) -> Rc<Self> {
        if declared.is_empty() {
            return Rc::clone(self);
        }
        let mut pending: HashMap<&str, &Value> =
            declared.iter().map(|&value| (&*value.name, value)).collect();
        pending.retain(|_, value| !value.is("inherit") && !value.is("unset"));
        let mut resolver = Resolver { pending, own: HashMap::new(), inherited: self, depth: 0 };
        for value in declared {
            resolver.lookup(&value.name);
        }
        Rc::new(Self { own: resolver.own, inherited: Some(Rc::clone(self)) })
    }

    /// Replaces each `var()` in a value.
    pub fn substitute(&self, value: &Value) -> Result<Value, Diagnostic> {
        if !value.text.as_bytes().windows(4).any(|it| it.eq_ignore_ascii_case(b"var(")) {
            return Ok(value.clone());
        }
        let (pending, own) = (HashMap::new(), HashMap::new());
        let text = Resolver { pending, own, inherited: self, depth: 0 }.text_of(value)?;
        Ok(Value { text, ..value.clone() })
    }

    fn get(&self, name: &str) -> Option<Rc<str>> {
        match self.own.get(name) {
            Some(text) => text.clone(),
            None => self.inherited.as_ref()?.get(name),
        }
    }
}

struct Resolver<'a> {
    /// The element's variables that are not worked out yet.
    pending: HashMap<&'a str, &'a Value>,
    own: HashMap<Rc<str>, Option<Rc<str>>>,
    inherited: &'a Variables,
    depth: usize,
}

impl Resolver<'_> {
    fn lookup(&mut self, name: &str) -> Option<Rc<str>> {
        if let Some(value) = self.pending.remove(name) {
            // While it is being worked out it has no value, which ends any cycle.
            self.own.insert(Rc::clone(&value.name), None);
            let text = self.text_of(value).ok().filter(|_| !value.is("initial"));
            self.own.insert(Rc::clone(&value.name), text);
        }
        self.own.get(name).cloned().unwrap_or_else(|| self.inherited.get(name))
    }

    fn text_of(&mut self, value: &Value) -> Result<Rc<str>, Diagnostic> {
        let mut text = String::new();
        value.parse(|input| self.copy(input, value, &mut text))?;
        Ok(text.trim().into())
    }

    /// Copies the rest of the input to `out`, with each `var()` replaced.
    fn copy(&mut self, input: &mut Parser<'_>, value: &Value, out: &mut String) -> Parsed<()> {
        self.depth += 1;
        let copied = self.copy_tokens(input, value, out);
        self.depth -= 1;
        copied
    }

    fn copy_tokens(
        &mut self,
        input: &mut Parser<'_>,
        value: &Value,
        out: &mut String,
    ) -> Parsed<()> {
        loop {
            if out.len() > LONGEST_VALUE || self.depth > MOST_NESTING {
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
    fn replace(&mut self, input: &mut Parser<'_>, value: &Value, out: &mut String) -> Parsed<()> {
        let name = input.expect_ident_cloned()?;
        let has_fallback = take_comma(input);
        match self.lookup(&name) {
            Some(text) => {
                out.push_str(&text);
                rest(input);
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
