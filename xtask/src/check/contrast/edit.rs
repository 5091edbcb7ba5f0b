//! A change to one line, and the colours that it reaches through inheritance and roles.

use std::path::Path;

use crate::import::kind::extension;
use crate::model::palette::Palette;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Edit<'a> {
    pub line: &'a Span,
    /// If set, the line stays, and this palette overrides it for itself and those that extend it.
    pub only_under: Option<&'a Palette>,
}

impl<'a> Edit<'a> {
    /// Changing the line itself comes first, then overriding it in `palette`, where that differs.
    pub fn ways(line: &'a Span, palette: Option<&'a Palette>) -> Vec<Self> {
        let mut ways = vec![Self { line, only_under: None }];
        if palette
            .is_some_and(|palette| palette.file() != line.source.name && is_toml(palette.file()))
        {
            ways.push(Self { line, only_under: palette });
        }
        ways
    }

    pub fn reaches(&self, line: &Span, palette: &Palette) -> bool {
        line == self.line && self.only_under.is_none_or(|base| palette.is_or_extends(base))
    }
}

/// Only gridsprite's own palettes have overrides, and colours that can be typed in.
pub(super) fn is_toml(file: &str) -> bool {
    extension(Path::new(file)) == "toml"
}
