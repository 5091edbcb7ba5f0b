//! A `[[contrast]]` rule, with its group, skins and inks found.

use super::Group;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::art::Symbol;
use crate::load::color_name::{ColorRef, Slot};
use crate::load::manifest::{FULL_COLOR, Legend, RuleSpec, Thresholds};
use crate::name::Name;

pub(super) struct Rule {
    pub sprites: Option<RuleSprites>,
    pub between_inks: bool,
    pub roles: Vec<ColorRef>,
    pub on: Vec<ColorRef>,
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
        spec: RuleSpec,
        groups: &[Group],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let sprites = match &spec.sprites {
            Some(name) => {
                Some(sprites(diagnostics.ok(Group::find(groups, name))?, &spec, diagnostics)?)
            }
            None => None,
        };
        let RuleSpec { between_inks, roles, on, least, .. } = spec;
        Some(Self { sprites, between_inks, roles, on, least })
    }
}

fn sprites(group: &Group, spec: &RuleSpec, diagnostics: &mut Diagnostics) -> Option<RuleSprites> {
    if group.bpp == FULL_COLOR {
        let message =
            format!("group `{}` is in full colour, so it has no inks to check", group.name);
        diagnostics.push(Diagnostic::error(Code::Value, &spec.sprites.as_ref()?.span, message));
    }
    let skins = match &spec.skins {
        Some(names) => diagnostics.all(names.iter().map(|name| group.find_skin(name))),
        None => Some((0..group.skins.len()).collect()),
    };
    let mut values = group.drawn.clone();
    if let Some(inks) = &spec.inks {
        let named = diagnostics.all(inks.iter().map(|ink| value(group, ink)))?;
        values.retain(|value| named.contains(value));
    }
    Some(RuleSprites { group: group.index, skins: skins?, values })
}

/// An ink is its character or, in a group without a legend, its slot number too.
fn value(group: &Group, ink: &Name) -> Result<usize, Diagnostic> {
    let typed = match ink.parse::<u8>() {
        _ if group.has_legend => ink.value.clone(),
        Ok(slot) => Legend::Hex.characters()[Symbol::of_slot(Slot(slot)).index()].to_string(),
        _ => ink.to_lowercase(),
    };
    let first = usize::from(group.transparent);
    let known: Vec<String> = group.characters.iter().skip(first).map(char::to_string).collect();
    let position = known.iter().position(|character| *character == typed);
    position
        .map(|at| first + at)
        .ok_or_else(|| ink.unknown("ink", known.iter().map(String::as_str)))
}
