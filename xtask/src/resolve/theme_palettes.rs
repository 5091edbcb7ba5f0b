//! A theme's name in, and its background palette and sprite palette out.

use std::collections::HashSet;
use std::sync::Arc;

use super::palette::Palettes;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::palette::{Layer, Palette};
use crate::name::Name;

#[derive(Clone)]
pub(crate) struct ThemePalettes {
    pub background: Arc<Palette>,
    pub sprite: Arc<Palette>,
}

impl ThemePalettes {
    pub fn single(palette: &Arc<Palette>) -> Self {
        Self { background: Arc::clone(palette), sprite: Arc::clone(palette) }
    }

    /// Reads `Slate` or `NES+PR32`.
    pub fn find(name: &Name, palettes: &Palettes, diagnostics: &mut Diagnostics) -> Option<Self> {
        let parts = name.split('+').map(|part| name.span.with(part.trim().to_owned()));
        let mut find = |part: &Name| palettes.find(part, diagnostics);
        match &parts.collect::<Vec<Name>>()[..] {
            [only] => Some(Self::single(&find(only)?)),
            [background, sprite] => {
                let (background, sprite) = find(background).zip(find(sprite))?;
                Some(Self { background, sprite })
            }
            _ => {
                let message = format!("theme `{name}` has more than two palettes");
                let help = "a theme is one palette, or BACKGROUND+SPRITE";
                diagnostics.push(Diagnostic::error(Code::Value, &name.span, message).help(help));
                None
            }
        }
    }

    pub fn is_mixed(&self) -> bool {
        !Arc::ptr_eq(&self.background, &self.sprite)
    }

    pub fn name(&self) -> Name {
        let Self { background, sprite } = self;
        if self.is_mixed() {
            background.name.span.with(format!("{}+{}", background.name, sprite.name))
        } else {
            background.name.clone()
        }
    }

    pub fn layer(&self, layer: Layer) -> &Arc<Palette> {
        match layer {
            Layer::Background => &self.background,
            Layer::Sprite => &self.sprite,
        }
    }

    pub fn both(&self) -> [&Arc<Palette>; 2] {
        [&self.background, &self.sprite]
    }

    /// The themes that a list names, each once. `*` stands for every palette.
    pub fn listed(names: &[Name], palettes: &Palettes, diagnostics: &mut Diagnostics) -> Vec<Self> {
        let mut themes = Vec::new();
        for name in names {
            match name.as_str() {
                "*" => themes.extend(palettes.iter().map(Self::single)),
                _ => themes.extend(Self::find(name, palettes, diagnostics)),
            }
        }
        let mut seen = HashSet::new();
        themes.retain(|theme| seen.insert(theme.name().value));
        themes
    }
}
