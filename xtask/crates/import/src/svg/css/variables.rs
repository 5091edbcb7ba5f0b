//! Holds custom properties, and substitutes them for `var()`.

use std::collections::HashMap;
use std::rc::Rc;

use gridsprite_model::diagnostic::Diagnostic;

use super::value::CssValue;
use crate::css::variables::{Fault, substitute};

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
        let mut resolver = VariableResolver { pending, own: HashMap::new(), inherited: self };
        for value in declared {
            resolver.lookup(&value.name, 0);
        }
        Rc::new(Self { own: resolver.own, inherited: Some(Rc::clone(self)) })
    }

    /// Replaces each `var()` in a value.
    pub fn substitute(&self, value: &CssValue) -> Result<CssValue, Diagnostic> {
        if !value.text.as_bytes().windows(4).any(|it| it.eq_ignore_ascii_case(b"var(")) {
            return Ok(value.clone());
        }
        let (pending, own) = (HashMap::new(), HashMap::new());
        let text = VariableResolver { pending, own, inherited: self }.text_of(value, 0)?;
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
}

impl VariableResolver<'_> {
    fn lookup(&mut self, name: &str, depth: usize) -> Option<Rc<str>> {
        if let Some(value) = self.pending.remove(name) {
            // The variable has no value while it is being resolved, which breaks any cycle.
            self.own.insert(Rc::clone(&value.name), None);
            let text = self.text_of(value, depth).ok().filter(|_| !value.is("initial"));
            self.own.insert(Rc::clone(&value.name), text);
        }
        self.own.get(name).cloned().unwrap_or_else(|| self.inherited.get(name))
    }

    fn text_of(&mut self, value: &CssValue, depth: usize) -> Result<Rc<str>, Diagnostic> {
        let text = substitute(&value.text, depth, &mut |name, depth| Ok(self.lookup(name, depth)));
        text.map_err(|fault| match fault {
            Fault::Syntax => value.not_parsed(),
            Fault::TooLarge => value.error("there are too many variables in"),
            Fault::Unset(name) => value
                .error(&format!("`{name}` has no value in"))
                .help(format!("set it in the SVG, or give a fallback: `var({name}, VALUE)`")),
            Fault::InVariable(error) => error,
        })
    }
}
