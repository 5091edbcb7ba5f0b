//! Flattens nested rules and at-rules into a list of the style rules that are in force.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use cssparser::Parser;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Source, Span};

use super::selector::{self, Selectors};
use super::value::{CssValue, is_placeholder};
use super::{condition, properties};
use crate::css::syntax::CssItem;
use crate::excerpt::excerpt;
use crate::svg::file::{SVG, external_link_error};

/// At-rules for text, printing or transitions, which change no shape.
#[rustfmt::skip]
const INERT_AT_RULES: &[&str] = &[
    "charset", "counter-style", "font-face", "font-feature-values", "font-palette-values",
    "namespace", "page", "position-try", "starting-style", "view-transition",
];

#[derive(Clone)]
pub(super) struct Declaration {
    /// The property that is set, or `None` for a custom property.
    pub property: Option<&'static str>,
    pub value: CssValue,
    pub is_important: bool,
}

pub(super) struct StyleRule {
    pub selectors: Selectors,
    pub declarations: Vec<Declaration>,
    pub layer: LayerOrder,
}

/// The sort key of a cascade layer. It holds the number of each `@layer` around a rule, outermost
/// first. It ends in `usize::MAX`, since a layer's own rules beat those of the layers inside it.
pub(super) type LayerOrder = Vec<usize>;

/// A piece of CSS text, and its place in the SVG file.
pub(super) struct CssText<'a> {
    pub text: &'a str,
    pub source: &'a Arc<Source>,
    /// The bytes of the file that the text came from. If the lengths differ, the XML had entities,
    /// so errors point at the whole range.
    pub range: Range<usize>,
}

impl CssText<'_> {
    fn span_of(&self, part: &str) -> Span {
        if self.range.len() != self.text.len() {
            return self.source.span(self.range.clone());
        }
        let start = self.range.start + (part.as_ptr().addr() - self.text.as_ptr().addr());
        self.source.span(start..start + part.len())
    }

    /// Expands an item into a declaration for each property that it sets and that can change a
    /// shape.
    pub fn declarations(&self, item: &CssItem<'_>) -> Vec<Declaration> {
        let &CssItem::Declaration { ref name, value, is_important, whole } = item else {
            return Vec::new();
        };
        let declare = |property: Option<&'static str>, name: &str| {
            let (text, span) = (value.into(), self.span_of(whole));
            let value = CssValue { name: name.into(), text, span, is_attribute: false };
            Declaration { property, value, is_important }
        };
        if name.starts_with("--") {
            return vec![declare(None, name)];
        }
        if is_placeholder(value) {
            return Vec::new();
        }
        let name = name.to_ascii_lowercase();
        let properties = properties::of_declaration(&name);
        properties.into_iter().map(|property| declare(Some(property), &name)).collect()
    }

    /// Reports a rule that cannot be evaluated or parsed, unless nothing in it could change a
    /// shape.
    fn error_if_it_matters(
        &self,
        body: &[CssItem<'_>],
        message: String,
        part: &str,
    ) -> Result<(), Diagnostic> {
        if !self.matters(body) {
            return Ok(());
        }
        let help = "remove it, or write its styles in a plain rule such as `.name { ... }`";
        Err(Diagnostic::error(Code::Image, &self.span_of(part), message).help(help))
    }

    fn matters(&self, items: &[CssItem<'_>]) -> bool {
        items.iter().any(|item| match item {
            CssItem::Declaration { .. } => !self.declarations(item).is_empty(),
            CssItem::Rule { body, .. } | CssItem::AtRule { body: Some(body), .. } => {
                self.matters(body)
            }
            CssItem::AtRule { body: None, .. } | CssItem::Malformed(_) => false,
        })
    }

    /// Reports text that is not valid CSS, if it seems meant to set a property that matters.
    pub fn check_malformed(&self, text: &str) -> Result<(), Diagnostic> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        let words: Vec<&str> =
            text.split(|it| !is_in_name(it)).filter(|it| !it.is_empty()).collect();
        let is_property = |word: &&str| !properties::of_declaration(word).is_empty();
        if !words.split_last().is_some_and(|(_, before)| before.iter().any(is_property)) {
            return Ok(());
        }
        let message = format!("cannot read `{}` as CSS", excerpt(text));
        let help = "write each declaration as `name: value;`";
        Err(Diagnostic::error(Code::Image, &self.span_of(text), message).help(help))
    }
}

#[derive(Default)]
pub(super) struct RuleList {
    /// The style rules, in the file's order.
    pub list: Vec<StyleRule>,
    /// The name of each `@keyframes`.
    pub animations: HashSet<String>,
    /// The number of each cascade layer, by its parent layers and its name.
    layers: HashMap<(Vec<usize>, String), usize>,
}

/// The selectors and the cascade layers that enclose some items.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting<'a> {
    selectors: Option<&'a Selectors>,
    layers: &'a [usize],
}

impl RuleList {
    pub fn add(
        &mut self,
        css: &CssText<'_>,
        items: &[CssItem<'_>],
        nesting: Nesting<'_>,
    ) -> Result<(), Diagnostic> {
        let is_declaration = |item: &CssItem<'_>| matches!(item, CssItem::Declaration { .. });
        for run in items.chunk_by(|a, b| is_declaration(a) && is_declaration(b)) {
            match &run[0] {
                CssItem::Declaration { .. } => {
                    let Some(selectors) = nesting.selectors.cloned() else { continue };
                    let declarations = run.iter().flat_map(|it| css.declarations(it)).collect();
                    let layer = [nesting.layers, &[usize::MAX]].concat();
                    self.list.push(StyleRule { selectors, declarations, layer });
                }
                CssItem::Rule { selectors, body } => {
                    self.add_rule(css, selectors, body, nesting)?
                }
                CssItem::AtRule { name, prelude, body } => {
                    self.add_at_rule(css, name, prelude, body.as_deref(), nesting)?;
                }
                CssItem::Malformed(text) => css.check_malformed(text)?,
            }
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        css: &CssText<'_>,
        selectors: &str,
        body: &[CssItem<'_>],
        nesting: Nesting<'_>,
    ) -> Result<(), Diagnostic> {
        match Parser::new(selectors).parse_entirely(|it| selector::parse(it, nesting.selectors)) {
            Ok(parsed) => self.add(css, body, Nesting { selectors: Some(&parsed), ..nesting }),
            Err(_) => {
                let message = format!("cannot read the selector `{}`", excerpt(selectors));
                css.error_if_it_matters(body, message, selectors)
            }
        }
    }

    fn add_at_rule(
        &mut self,
        css: &CssText<'_>,
        name: &str,
        prelude: &str,
        body: Option<&[CssItem<'_>]>,
        nesting: Nesting<'_>,
    ) -> Result<(), Diagnostic> {
        let applies = match (name, body) {
            ("import", _) => {
                let address = Parser::new(prelude).expect_url_or_string();
                return Err(external_link_error(
                    address.as_deref().unwrap_or(prelude),
                    &css.span_of(prelude),
                ));
            }
            ("keyframes" | "-webkit-keyframes", _) => {
                self.animations.insert(prelude.trim_matches(['"', '\'']).to_owned());
                Some(false)
            }
            ("layer", None) => {
                for name in prelude.split(',') {
                    self.layer(nesting.layers, name);
                }
                Some(false)
            }
            ("layer", Some(body)) => {
                let layers = self.layer(nesting.layers, prelude);
                return self.add(css, body, Nesting { layers: &layers, ..nesting });
            }
            ("property", _) => {
                let message = format!("cannot read `@property {}`", excerpt(prelude));
                let help = "set the variable in a plain rule, such as `:root { ... }`";
                let error = Diagnostic::error(Code::Image, &css.span_of(prelude), message);
                return Err(error.help(help));
            }
            // A default namespace other than SVG's would turn the file's selectors off.
            ("namespace", _)
                if Parser::new(prelude).expect_url_or_string().is_ok_and(|it| &*it != SVG) =>
            {
                let message = format!("cannot apply `@namespace {}`", excerpt(prelude));
                let error = Diagnostic::error(Code::Image, &css.span_of(prelude), message);
                return Err(error.help("remove it"));
            }
            ("media", _) => condition::media(prelude),
            ("supports", _) => condition::supports(prelude),
            // Other browsers' prefixes, such as `@-moz-keyframes`.
            _ if name.starts_with('-') || INERT_AT_RULES.contains(&name) => Some(false),
            _ => None,
        };
        let body = body.unwrap_or_default();
        match applies {
            Some(true) => self.add(css, body, nesting),
            Some(false) => Ok(()),
            None => {
                let message = format!("cannot tell whether `@{name} {}` applies", excerpt(prelude));
                css.error_if_it_matters(body, message, prelude)
            }
        }
    }

    /// Returns the path of numbers for a layer such as `theme.dark`. Layers are numbered in the
    /// order in which they are first named.
    fn layer(&mut self, outer: &[usize], name: &str) -> Vec<usize> {
        const MAX_PARTS: usize = 32;
        let mut path = outer.to_vec();
        for part in name.trim().splitn(MAX_PARTS, '.') {
            let next = self.layers.len();
            // A layer with no name is always a new one.
            let part = if part.is_empty() { next.to_string() } else { part.to_owned() };
            path.push(*self.layers.entry((path.clone(), part)).or_insert(next));
        }
        path
    }
}
