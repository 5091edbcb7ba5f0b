//! Follows a token's aliases, pointers and variables to the value at their end.

use std::collections::HashMap;
use std::rc::Rc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, Spanned};

use super::errors::{MAX_CHAIN, chain_too_long, cycle};
use super::file::Written;
use super::json::Json;
use super::scope::Scope;
use super::value::{Pointer, alias};
use crate::css::variables::{Fault, substitute};
use crate::excerpt::excerpt;

/// The most bytes of values that one palette's references may lead through. Many aliases of one
/// long value would otherwise take time out of all proportion to the file.
const MAX_BYTES_FOLLOWED: usize = 16 << 20;

pub(super) struct Resolver<'a> {
    pub scope: Scope<'a>,
    /// The aliases that are being followed, outermost first.
    chain: Vec<Name>,
    /// The CSS values whose variables have been replaced, by where they are written.
    substituted: HashMap<Span, Rc<str>>,
    bytes_followed: usize,
}

/// The value at the end of a token's aliases.
pub(super) struct Value {
    pub content: Content,
    /// The W3C `$type`, if the token has one.
    pub kind: Option<Name>,
    /// The opacity that GitHub's Primer writes beside `$value`, in place of the colour's own.
    pub alpha: Option<Json>,
}

pub(super) enum Content {
    Text(Spanned<String>),
    Json(Json),
}

impl<'a> Resolver<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        Self { scope, chain: Vec::new(), substituted: HashMap::new(), bytes_followed: 0 }
    }

    pub fn declared_kind(&self, path: &str, token: &Json) -> Result<Option<Name>, Diagnostic> {
        match token.member("$type")? {
            Some(kind) => kind.required_string().map(Some),
            None => self.scope.groups.kind_around(path),
        }
    }

    pub fn token(&mut self, name: &Name) -> Result<Value, Diagnostic> {
        let found = self.scope.find(name)?.ok_or_else(|| self.scope.missing(name))?;
        self.count_bytes(found.definition.written.text().len(), &name.span)?;
        self.following(name, |resolver| match &found.definition.written {
            Written::Color(text) => {
                let kind = Some(text.span.with("color".to_owned()));
                Ok(Value { kind, ..Content::Text(text.clone()).into() })
            }
            Written::Css(text) => {
                let value = resolver.css_text(text, 0)?.to_string();
                Ok(Content::Text(text.span.with(value)).into())
            }
            Written::W3c(token) => resolver.w3c_token(&found.path, token),
        })
    }

    fn count_bytes(&mut self, bytes: usize, span: &Span) -> Result<(), Diagnostic> {
        self.bytes_followed = self.bytes_followed.saturating_add(bytes);
        if self.bytes_followed <= MAX_BYTES_FOLLOWED {
            return Ok(());
        }
        let most = MAX_BYTES_FOLLOWED >> 20;
        let message = format!("aliases lead through more than {most} MiB, which is the limit");
        Err(Diagnostic::error(Code::Limit, span, message))
    }

    /// Runs `step` with one more alias on the chain, unless that closes a cycle.
    fn following<T>(
        &mut self,
        name: &Name,
        step: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if let Some(start) = self.chain.iter().position(|earlier| earlier.value == name.value) {
            return Err(cycle("aliases", self.chain[start..].iter(), name));
        }
        if self.chain.len() == MAX_CHAIN {
            return Err(chain_too_long("aliases", &name.span));
        }
        self.chain.push(name.clone());
        let result = step(self);
        self.chain.pop();
        result
    }

    fn w3c_token(&mut self, path: &str, token: &Json) -> Result<Value, Diagnostic> {
        let members = token.members()?;
        if let Some(extensions) = members.get("$extensions")
            && let Some(studio) = extensions.member("studio.tokens")?
            && let Some(modifier) = studio.member("modify")?
        {
            let message = format!("Tokens Studio modifies `{path}`, and gridsprite cannot");
            return Err(Diagnostic::error(Code::Color, &modifier.span(), message)
                .help("export the tokens with their modifiers resolved"));
        }
        let mut value = self.follow(members.get("$value").unwrap_or(token))?;
        // An alias with no type of its own has its target's.
        if members.get("$type").is_some() || value.kind.is_none() {
            value.kind = self.declared_kind(path, token)?;
        }
        value.alpha = members.get("alpha").cloned().or(value.alpha);
        Ok(value)
    }

    /// Returns what a JSON value refers to, or else the value itself.
    pub fn follow(&mut self, value: &Json) -> Result<Value, Diagnostic> {
        if let Some(text) = value.string() {
            return match alias(&text) {
                Some(name) => self.token(&text.span.with(name.to_owned())),
                None => Ok(Content::Text(text).into()),
            };
        }
        match value.member("$ref")? {
            Some(pointer) => self.follow_pointer(&pointer.required_string()?),
            None => Ok(Content::Json(value.clone()).into()),
        }
    }

    fn follow_pointer(&mut self, text: &Name) -> Result<Value, Diagnostic> {
        let Pointer { token, within } = Pointer::parse(text)?;
        let mut value = self.token(&token)?;
        for key in within {
            let part = match &value.content {
                Content::Json(json) => json.child(&key)?,
                Content::Text(_) => None,
            };
            let part = part.ok_or_else(|| {
                let message = format!("the value of `{token}` has no `{}`", excerpt(&key));
                Diagnostic::error(Code::UnknownName, &text.span, message)
            })?;
            value = self.following(text, |resolver| resolver.follow(&part))?;
        }
        Ok(value)
    }

    /// Replaces the variables in a CSS value.
    fn css_text(&mut self, value: &Spanned<String>, depth: usize) -> Result<Rc<str>, Diagnostic> {
        if let Some(text) = self.substituted.get(&value.span) {
            return Ok(Rc::clone(text));
        }
        let token =
            |name: &str| value.span.with(name.strip_prefix("--").unwrap_or(name).to_owned());
        let result =
            substitute(value, depth, &mut |name, depth| self.variable(&token(name), depth));
        let refuse = |code, message| Err(Diagnostic::error(code, &value.span, message));
        match result {
            Ok(text) => {
                self.count_bytes(text.len(), &value.span)?;
                self.substituted.insert(value.span.clone(), Rc::clone(&text));
                Ok(text)
            }
            Err(Fault::TooLarge) => refuse(Code::Limit, "this has too many variables"),
            Err(Fault::Syntax) => {
                refuse(Code::Syntax, "expected `var(--name)` or `var(--name, fallback)`")
            }
            Err(Fault::Unset(name)) => Err(self.scope.missing(&token(&name))),
            Err(Fault::InVariable(error)) => Err(error),
        }
    }

    /// Returns the text that `var()` stands for.
    fn variable(&mut self, name: &Name, depth: usize) -> Result<Option<Rc<str>>, Diagnostic> {
        match self.scope.find(name)?.map(|found| &found.definition.written) {
            None => Ok(None),
            Some(Written::Css(text)) if text.eq_ignore_ascii_case("initial") => Ok(None),
            Some(Written::Css(text)) => {
                self.following(name, |resolver| resolver.css_text(text, depth)).map(Some)
            }
            Some(Written::Color(text)) => Ok(Some(text.as_str().into())),
            Some(Written::W3c(token)) => {
                let message = format!("`var()` cannot refer to `{name}`, which is a W3C token");
                Err(Diagnostic::error(Code::Value, &name.span, message)
                    .also(&token.span(), "it is defined here"))
            }
        }
    }
}

impl From<Content> for Value {
    fn from(content: Content) -> Self {
        Self { content, kind: None, alpha: None }
    }
}
