//! Resolves a `[[contrast]]` table as far as no theme is needed: finds its group, skins and pixel
//! values.

use std::collections::HashSet;

use gridsprite_model::asset::{SpriteGroup, ValueSource};
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::{Legend, Symbol};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorRef, Slot};
use gridsprite_model::source::{Span, Spanned};

use super::background::{self, BackgroundArt};
use super::color_resolver::ColorContext;
use super::outline::edge_values;
use crate::config::rule::{InkName, RuleConfig};

pub(super) struct Rule {
    /// The start of the rule's table in the manifest.
    pub span: Span,
    pub sprites: Option<RuleSprites>,
    pub between_inks: bool,
    pub between_skins: bool,
    pub roles: Vec<ColorRef>,
    /// The entries of `on` that name colours.
    pub on: Vec<ColorRef>,
    /// The entries of `on` that name art.
    pub background_art: Vec<BackgroundArt>,
    pub least: Thresholds,
}

pub(super) struct RuleSprites {
    pub group: usize,
    pub skins: Vec<usize>,
    /// The pixel values to check: those that the rule names and some sprite draws.
    pub values: Vec<usize>,
    /// With `outline = true`, the values on a sprite's edge. Only these must contrast with `on`.
    pub outline: Option<Vec<usize>>,
}

impl Rule {
    pub fn resolve(
        Spanned { value: config, span }: Spanned<RuleConfig>,
        groups: &[SpriteGroup],
        context: ColorContext<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (mut on, mut background_art): (Vec<ColorRef>, Vec<BackgroundArt>) =
            (Vec::new(), Vec::new());
        for word in config.on.as_deref().unwrap_or_default() {
            match background::find(word, groups, context) {
                Some(found) => background_art.extend(diagnostics.ok(found)),
                None => on.push(word.clone()),
            }
        }
        let sprites = match &config.sprites {
            Some(name) => Some(sprites(name, groups, &config, diagnostics)?),
            None => None,
        };
        Some(Self {
            span,
            sprites,
            between_inks: config.is_between_inks(),
            between_skins: config.between_skins().is_some(),
            least: config.thresholds(),
            roles: config.roles.map(|roles| roles.0).unwrap_or_default(),
            on,
            background_art,
        })
    }
}

fn sprites(
    name: &Name,
    groups: &[SpriteGroup],
    config: &RuleConfig,
    diagnostics: &mut Diagnostics,
) -> Option<RuleSprites> {
    let group = diagnostics.ok(SpriteGroup::find(groups, name))?;
    if group.depth.is_full_color() {
        diagnostics.push(background::no_inks(group, &name.span));
    }
    let skins = match &config.skins {
        Some(names) => diagnostics.all(names.iter().map(|name| group.find_skin(name))),
        None => Some((0..group.skins().len()).collect()),
    };
    let mut values: Vec<usize> = group.drawn().to_vec();
    if let Some(inks) = &config.inks {
        let named = diagnostics.all(inks.iter().map(|ink| value(group, ink)))?;
        values.retain(|value| named.contains(value));
    }
    let mut skins: Vec<usize> = skins?;
    let mut seen: HashSet<usize> = HashSet::new();
    skins.retain(|&skin| seen.insert(skin));
    if let (Some(flag), [_]) = (config.between_skins(), &skins[..]) {
        let message = format!("`between_skins` needs two skins of `{}`, and has one", group.name);
        diagnostics.push(Diagnostic::error(Code::Value, flag, message));
    }
    let outline = config
        .is_outline()
        .then(|| edge_values(group).into_iter().filter(|value| values.contains(value)).collect());
    Some(RuleSprites { group: group.index, skins, values, outline })
}

/// Finds the pixel value of an ink, which is named by its character. In a group without a legend, a
/// slot number also works.
fn value(group: &SpriteGroup, ink: &Spanned<InkName>) -> Result<usize, Diagnostic> {
    let ink: Name = ink.span.with(ink.0.clone());
    let character: String = match (&group.values.origin, ink.parse::<u8>()) {
        (ValueSource::Legend, _) => ink.value.clone(),
        (_, Ok(slot)) => Legend::Hex.character(Symbol::of_slot(Slot(slot))).to_string(),
        (_, Err(_)) => ink.to_lowercase(),
    };
    let first = if group.values.transparent { 1 } else { 0 };
    let known: Vec<String> =
        group.values.characters.iter().skip(first).map(char::to_string).collect();
    match known.iter().position(|known| *known == character) {
        Some(position) => Ok(first + position),
        None => Err(ink.unknown("ink", known.iter().map(String::as_str))),
    }
}
