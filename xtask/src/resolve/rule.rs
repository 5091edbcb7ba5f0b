//! A `[[contrast]]` table in, and its group, skins and inks found out.

use super::ground::{self, Ground};
use super::painter::Scheme;
use crate::config::rule::{InkName, RuleConfig, Thresholds};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::asset::{Origin, SpriteGroup};
use crate::model::legend::{Legend, Symbol};
use crate::model::palette::{ColorRef, Slot};
use crate::name::Name;
use crate::source::Spanned;

pub(super) struct Rule {
    pub sprites: Option<RuleSprites>,
    pub between_inks: bool,
    pub roles: Vec<ColorRef>,
    pub on: Vec<ColorRef>,
    /// The rest of `on`.
    pub grounds: Vec<Ground>,
    pub least: Thresholds,
}

pub(super) struct RuleSprites {
    pub group: usize,
    pub skins: Vec<usize>,
    /// The pixel values to check: those that the rule names and some sprite draws.
    pub values: Vec<usize>,
}

impl Rule {
    pub fn resolve(
        config: RuleConfig,
        groups: &[SpriteGroup],
        scheme: Scheme<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let (mut on, mut grounds): (Vec<ColorRef>, Vec<Ground>) = (Vec::new(), Vec::new());
        for word in config.on.as_deref().unwrap_or_default() {
            match ground::find(word, groups, scheme) {
                Some(found) => grounds.extend(diagnostics.ok(found)),
                None => on.push(word.clone()),
            }
        }
        let sprites = match &config.sprites {
            Some(name) => Some(sprites(name, groups, &config, diagnostics)?),
            None => None,
        };
        Some(Self {
            sprites,
            between_inks: config.is_between_inks(),
            least: config.thresholds(),
            roles: config.roles.map(|roles| roles.0).unwrap_or_default(),
            on,
            grounds,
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
        diagnostics.push(ground::no_inks(group, &name.span));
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
    Some(RuleSprites { group: group.index, skins: skins?, values })
}

/// An ink is its character or, in a group without a legend, its slot number too.
fn value(group: &SpriteGroup, ink: &Spanned<InkName>) -> Result<usize, Diagnostic> {
    let ink: Name = ink.span.with(ink.0.clone());
    let character: String = match (&group.values.origin, ink.parse::<u8>()) {
        (Origin::Legend, _) => ink.value.clone(),
        (_, Ok(slot)) => Legend::Hex.character(Symbol::of_slot(Slot(slot))).to_string(),
        (_, Err(_)) => ink.to_lowercase(),
    };
    let first = usize::from(group.values.transparent);
    let known: Vec<String> =
        group.values.characters.iter().skip(first).map(char::to_string).collect();
    match known.iter().position(|known| *known == character) {
        Some(position) => Ok(first + position),
        None => Err(ink.unknown("ink", known.iter().map(String::as_str))),
    }
}
