//! Turns the colours that a palette file writes into sRGB, looking up those that are tokens.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use gridsprite_import::tokens::{TokenFile, Tokens, alias};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorName, SlotEntry};
use gridsprite_model::source::{Span, Spanned};

use crate::config::palette::PaletteBody;
use crate::config::palette::color::{ColorSource, SlotTable};

/// The token files of a palette, after those that it inherits, and its mode.
#[derive(Clone, Default)]
pub(super) struct TokenSources {
    files: Vec<Arc<TokenFile>>,
    mode: Option<Name>,
}

impl TokenSources {
    /// Adds what a palette's own file says.
    pub fn with(mut self, body: &PaletteBody) -> Self {
        self.files.extend(body.token_files.iter().cloned());
        self.mode = body.mode.clone().or(self.mode);
        self
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }

    pub fn colors(&self) -> Result<Colors<'_>, Diagnostic> {
        match &self.mode {
            _ if !self.files.is_empty() => Ok(Colors {
                tokens: Some(Tokens::new(&self.files, self.mode.as_ref())?),
                ..Colors::default()
            }),
            Some(mode) => Err(no_token_files(mode, "`mode` chooses between the values of tokens")),
            None => Ok(Colors::default()),
        }
    }
}

/// Looks colours up for one palette.
#[derive(Default)]
pub(super) struct Colors<'a> {
    tokens: Option<Tokens<'a>>,
    /// The places whose tokens are not looked up.
    skipped: HashSet<Span>,
}

impl Colors<'_> {
    /// Stops looking up the tokens at these places, whose colours are going to be replaced.
    pub fn skip(&mut self, places: HashSet<Span>) {
        self.skipped = places;
    }

    /// Returns a colour with the span at which the palette file has it, even if it is a token.
    pub fn color(&mut self, source: &Spanned<ColorSource>) -> Result<Spanned<Rgb>, Diagnostic> {
        let color = match &source.value {
            ColorSource::Literal(color) => *color,
            ColorSource::Token(name) => self.token(&source.span.with(name.clone()))?,
        };
        Ok(source.span.with(color))
    }

    pub fn slot(&mut self, slot: &SlotTable) -> Result<SlotEntry, Diagnostic> {
        let pin = slot.rgb565.clone().map(|pin| pin.map(|pin| pin.0));
        Ok(SlotEntry {
            name: slot.name.clone(),
            pin,
            ..SlotEntry::unnamed(self.color(&slot.color)?)
        })
    }

    /// Replaces a role's token with its colour.
    pub fn role(&mut self, color: &Spanned<AnyColor>) -> Result<Spanned<AnyColor>, Diagnostic> {
        if let AnyColor::Named(ColorName::Word(word)) = &color.value
            && let Some(name) = alias(word)
        {
            let literal = self.token(&color.span.with(name.to_owned()))?;
            return Ok(color.span.with(AnyColor::Literal(literal)));
        }
        Ok(color.clone())
    }

    fn token(&mut self, name: &Name) -> Result<Rgb, Diagnostic> {
        match &mut self.tokens {
            _ if self.skipped.contains(&name.span) => Ok(Rgb::default()),
            Some(tokens) => tokens.color(name),
            None => Err(no_token_files(name, &format!("`{{{name}}}` refers to a token"))),
        }
    }
}

fn no_token_files(place: &Name, need: &str) -> Diagnostic {
    Diagnostic::error(Code::Missing, &place.span, format!("{need}, and this palette has none"))
        .help("list their files at its top, as in `tokens = [\"color.tokens.json\"]`")
}
