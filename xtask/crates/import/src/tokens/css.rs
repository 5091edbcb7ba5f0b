//! Lists the custom properties of a stylesheet, each with the modes in which it applies.
//!
//! `--color-red` is the token `color-red`. Other declarations are skipped, and `@import` is not
//! followed.

use std::collections::HashMap;
use std::sync::Arc;

use cssparser::{Parser, Token};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Source;

use super::css_condition;
use super::file::{Condition, Definition, TokenFile, Written, no_tokens};
use crate::css::syntax::{CssItem, stylesheet};

pub(super) fn read(source: &Arc<Source>) -> Result<TokenFile, Diagnostic> {
    let mut reader = Reader {
        source,
        file: TokenFile::default(),
        contexts: HashMap::new(),
        positions: HashMap::new(),
        initial_values: Vec::new(),
    };
    let top = Context { id: 0, condition: Arc::new(Condition::always()) };
    reader.add_items(&stylesheet(&source.text), &top)?;
    for (name, value) in std::mem::take(&mut reader.initial_values) {
        if !reader.file.tokens.contains_key(name.as_str()) {
            reader.declare(name, value, false, &top);
        }
    }
    if reader.file.tokens.is_empty() {
        let help = "CSS must have custom properties, such as `:root { --red: #FF0000; }`";
        return Err(no_tokens(source, help));
    }
    Ok(reader.file)
}

/// Checks that a stylesheet sets custom properties and styles nothing.
pub(super) fn has_only_variables(source: &Source) -> bool {
    let items = stylesheet(&source.text);
    let mut properties: Vec<&str> = Vec::new();
    list_properties(&items, &mut properties);
    properties.retain(|name| *name != "color-scheme");
    !properties.is_empty() && properties.iter().all(|name| name.starts_with("--"))
}

fn list_properties<'a>(items: &'a [CssItem<'_>], properties: &mut Vec<&'a str>) {
    for item in items {
        match item {
            CssItem::Declaration { name, .. } => properties.push(name),
            CssItem::AtRule { name, .. } if name == "keyframes" || name == "property" => {}
            CssItem::Rule { body, .. } | CssItem::AtRule { body: Some(body), .. } => {
                list_properties(body, properties);
            }
            CssItem::AtRule { body: None, .. } | CssItem::Malformed(_) => {}
        }
    }
}

/// The rules and at-rules that a declaration is inside.
struct Context {
    /// This is the same for two blocks only if they are inside the same selectors and at-rules.
    id: usize,
    condition: Arc<Condition>,
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    file: TokenFile,
    /// The id of each context, by its parent's id and its own selector or at-rule.
    contexts: HashMap<(usize, String), usize>,
    /// The position of a definition among those of its token, by its context's id and its name.
    positions: HashMap<(usize, String), usize>,
    /// The values that `@property` gives, which count only for a property that nothing sets.
    initial_values: Vec<(Name, &'a str)>,
}

impl<'a> Reader<'a> {
    fn add_items(&mut self, items: &[CssItem<'a>], context: &Context) -> Result<(), Diagnostic> {
        for item in items {
            match item {
                CssItem::Declaration { name, value, is_important, whole } => {
                    self.refuse_run_on(value)?;
                    if let Some(name) = name.strip_prefix("--") {
                        let written = whole.split(':').next().unwrap_or(whole);
                        let name = self.source.span_of(written).with(name.to_owned());
                        self.declare(name, value, *is_important, context);
                    }
                }
                CssItem::Rule { selectors, body } => {
                    let condition = css_condition::of_selectors(selectors);
                    let inner = self.enter(context, (*selectors).to_owned(), &condition);
                    self.add_items(body, &inner)?;
                }
                CssItem::AtRule { name, prelude, body: Some(body) } => match name.as_str() {
                    "keyframes" => {}
                    "property" => self.note_initial_value(prelude, body),
                    _ => {
                        let condition = css_condition::of_at_rule(name, prelude);
                        let inner = self.enter(context, format!("@{name} {prelude}"), &condition);
                        self.add_items(body, &inner)?;
                    }
                },
                CssItem::AtRule { body: None, .. } => {}
                CssItem::Malformed(text) => self.refuse_lost_property(text)?,
            }
        }
        Ok(())
    }

    fn enter(&mut self, outer: &Context, prelude: String, condition: &Condition) -> Context {
        let next = self.contexts.len() + 1;
        let id = *self.contexts.entry((outer.id, prelude)).or_insert(next);
        Context { id, condition: Arc::new(outer.condition.and(condition)) }
    }

    /// Adds a definition. It replaces an earlier one in the same context, as in a browser.
    fn declare(&mut self, name: Name, value: &str, is_important: bool, context: &Context) {
        if value.to_ascii_lowercase().contains("light-dark(") {
            self.file.modes.extend(["light", "dark"].map(str::to_owned));
        }
        self.file.modes.extend(context.condition.modes.iter().cloned());
        let written = Written::Css(self.source.span_of(value).with(value.to_owned()));
        let definition =
            Definition { written, condition: Arc::clone(&context.condition), is_important };

        let known = self.file.tokens.entry(name.value.clone()).or_default();
        let position =
            *self.positions.entry((context.id, name.value.clone())).or_insert(known.len());
        if known.is_empty() {
            self.file.order.push(name);
        }
        match known.get_mut(position) {
            Some(earlier) if earlier.is_important && !is_important => {}
            Some(earlier) => *earlier = definition,
            None => known.push(definition),
        }
    }

    fn note_initial_value(&mut self, property: &'a str, body: &[CssItem<'a>]) {
        let Some(token) = property.strip_prefix("--") else { return };
        for item in body {
            if let CssItem::Declaration { name, value, .. } = item
                && name.eq_ignore_ascii_case("initial-value")
            {
                let name = self.source.span_of(property).with(token.to_owned());
                self.initial_values.push((name, value));
            }
        }
    }

    /// Refuses a value that has swallowed the next custom property, for want of a semicolon.
    fn refuse_run_on(&self, value: &str) -> Result<(), Diagnostic> {
        let mut input = Parser::new(value);
        while let Ok(token) = input.next().cloned() {
            let end = input.position().byte_index();
            if let Token::Ident(name) = token
                && name.starts_with("--")
                && input.try_parse(Parser::expect_colon).is_ok()
            {
                let start = self.source.span_of(value).range.start;
                let span = self.source.span(start + end.saturating_sub(name.len())..start + end);
                return Err(Diagnostic::error(Code::Syntax, &span, "expected `;` before this"));
            }
        }
        Ok(())
    }

    /// Refuses text that a browser would skip, if a custom property would be lost with it.
    fn refuse_lost_property(&self, text: &str) -> Result<(), Diagnostic> {
        // Tailwind's `--color-*: initial` clears its own defaults, and defines nothing.
        if !text.contains("--") || text.contains("*:") {
            return Ok(());
        }
        let first_line = text.trim().lines().next().unwrap_or(text);
        let message = "this is not CSS, so the custom property in it would be lost";
        Err(Diagnostic::error(Code::Syntax, &self.source.span_of(first_line), message).help(
            "write `--name: value;` inside a rule such as `:root { }`, and comments as `/* */`",
        ))
    }
}
