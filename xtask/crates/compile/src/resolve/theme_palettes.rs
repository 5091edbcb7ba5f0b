//! Finds a theme's background palette and sprite palette from its name, and expands lists of
//! themes.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Layer, Palette};

use super::palette::Palettes;

#[derive(Clone)]
pub struct ThemePalettes {
    pub background: Arc<Palette>,
    pub sprite: Arc<Palette>,
}

impl ThemePalettes {
    pub fn single(palette: &Arc<Palette>) -> Self {
        Self { background: Arc::clone(palette), sprite: Arc::clone(palette) }
    }

    /// Finds the palettes of a theme such as `Slate`, or of a mixed theme such as `NES+PR32`.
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

    /// Returns a key that sorts a theme after those whose palettes it inherits or mixes.
    pub fn depth(&self) -> (bool, usize) {
        (self.is_mixed(), self.background.bases.len())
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

    /// Expands a list of themes, without repeats. `*` stands for `all`, and `!NAME` leaves a theme
    /// out. A list of nothing but exclusions starts from `all`.
    pub fn listed(
        names: &[Name],
        all: &[Self],
        palettes: &Palettes,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Self> {
        let is_exclusion = |name: &Name| {
            name.starts_with('!')
                && !palettes.names().iter().any(|palette| name.starts_with(palette.as_str()))
        };
        let mut themes: Vec<Self> =
            if names.iter().all(is_exclusion) { all.to_vec() } else { Vec::new() };
        let mut unwanted: HashSet<String> = HashSet::new();
        for name in names {
            if name.value == "*" {
                themes.extend_from_slice(all);
            } else if is_exclusion(name) {
                let name = name.span.with(name[1..].to_owned());
                unwanted.extend(Self::find(&name, palettes, diagnostics).map(|it| it.name().value));
            } else {
                themes.extend(Self::find(name, palettes, diagnostics));
            }
        }
        let had_any = !themes.is_empty();
        let mut seen: HashSet<String> = HashSet::new();
        themes.retain(|theme| {
            let name = theme.name().value;
            !unwanted.contains(&name) && seen.insert(name)
        });
        if had_any && themes.is_empty() {
            let message = "this list leaves every theme out";
            diagnostics.push(Diagnostic::error(Code::Value, &names[0].span, message));
        }
        themes
    }
}
