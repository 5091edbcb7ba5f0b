//! Holds the tokens of one file, whatever its format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Span, Spanned};

use super::json::Json;

/// The tokens that a file defines. Their values are not yet parsed.
#[derive(Default)]
pub struct TokenFile {
    pub path: PathBuf,
    /// The definitions of each token. One has several if its value depends on the mode.
    pub(super) tokens: BTreeMap<String, Vec<Definition>>,
    /// The tokens that the file lists when it is a palette, in the order written.
    pub(super) order: Vec<Name>,
    /// The groups of a W3C file, by their paths. The root's path is empty.
    pub(super) groups: BTreeMap<String, Group>,
    /// The modes that a palette can choose from, in lower case.
    pub(super) modes: BTreeSet<String>,
}

pub(super) struct Definition {
    pub written: Written,
    pub condition: Arc<Condition>,
    /// True for a CSS declaration that is `!important`.
    pub is_important: bool,
}

/// A token's value, as its file has it.
pub(super) enum Written {
    /// A colour, which refers to nothing.
    Color(Spanned<String>),
    /// The value of a CSS custom property.
    Css(Spanned<String>),
    /// The whole object of a W3C token.
    W3c(Json),
}

/// Says in which modes a definition applies.
#[derive(Clone, Default)]
pub(super) struct Condition {
    /// True if it applies in any mode that has no definition of its own.
    pub is_default: bool,
    /// The modes that it is for, in lower case.
    pub modes: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Group {
    /// The `$type` that its tokens inherit.
    pub kind: Option<Name>,
    /// The path of the group whose tokens it inherits.
    pub extends: Option<Name>,
}

impl TokenFile {
    /// Adds a token that has the same value in every mode.
    pub(super) fn define(&mut self, name: Name, written: Written) -> Result<(), Diagnostic> {
        if let Some([first, ..]) = self.tokens.get(name.as_str()).map(Vec::as_slice) {
            let message = format!("the token `{name}` is defined twice");
            return Err(Diagnostic::error(Code::Duplicate, &name.span, message)
                .also(&first.written.span(), "first defined here"));
        }
        let definition = Definition::new(written, Arc::new(Condition::always()));
        self.tokens.insert(name.value.clone(), vec![definition]);
        self.order.push(name);
        Ok(())
    }
}

impl Definition {
    pub fn new(written: Written, condition: Arc<Condition>) -> Self {
        Self { written, condition, is_important: false }
    }
}

impl Written {
    pub fn span(&self) -> Span {
        match self {
            Self::Color(text) | Self::Css(text) => text.span.clone(),
            Self::W3c(token) => token.span(),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Color(text) | Self::Css(text) => text,
            Self::W3c(token) => token.text(),
        }
    }
}

impl Condition {
    pub fn always() -> Self {
        Self { is_default: true, modes: BTreeSet::new() }
    }

    pub fn never() -> Self {
        Self::default()
    }

    pub fn in_mode(mode: &str) -> Self {
        Self { is_default: false, modes: BTreeSet::from([mode.to_lowercase()]) }
    }

    pub fn or(mut self, other: Self) -> Self {
        self.is_default |= other.is_default;
        self.modes.extend(other.modes);
        self
    }

    pub fn and(&self, other: &Self) -> Self {
        let either = self.modes.union(&other.modes);
        let modes = either.filter(|mode| self.holds_in(mode) && other.holds_in(mode));
        Self { is_default: self.is_default && other.is_default, modes: modes.cloned().collect() }
    }

    pub fn holds_in(&self, mode: &str) -> bool {
        self.is_default || self.modes.contains(mode)
    }
}

/// Reports a file in which a reader found no token. `help` says what a token looks like.
pub(super) fn no_tokens(source: &Arc<Source>, help: &str) -> Diagnostic {
    let message = format!("`{}` has no design tokens", source.name);
    Diagnostic::error(Code::Missing, &source.span(0..0), message).help(help)
}
