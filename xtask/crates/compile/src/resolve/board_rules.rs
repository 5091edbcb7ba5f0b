//! Makes the contrast rules that `[board]` implies: the outline of each set of pieces must stand
//! out from both squares.
//!
//! A written rule replaces the implied one for whatever it covers. So a project can choose other
//! thresholds, and no pair of colours is reported twice.

use std::cell::LazyCell;

use gridsprite_model::asset::{Ink, SpriteGroup};
use gridsprite_model::name::same_name;
use gridsprite_model::palette::{ColorName, ColorRef, Role};

use super::board::{Board, PieceSet};
use super::color_resolver::ColorContext;
use super::outline::edge_values;
use super::rule::{Rule, RuleSprites};
use crate::config::rule::RuleConfig;

/// Lists a rule for each set, side and square that no `written` rule covers.
pub(super) fn implied_rules(
    board: &Board,
    written: &[Rule],
    groups: &[SpriteGroup],
    ColorContext { display, roles, .. }: ColorContext<'_>,
) -> Vec<Rule> {
    // On a display of two colours, every outline has the colour of one of the squares.
    if display.listed_colors().is_some_and(|colors| colors.len() <= 2) {
        return Vec::new();
    }
    let covered = board.squares.each_ref().map(|square| Covered::on(square, written, groups));
    let mut implied: Vec<Rule> = Vec::new();
    for set in &board.sets {
        let group = &groups[set.group];
        // Finding the outline reads every pixel, and a set that written rules cover needs none.
        let outline = LazyCell::new(|| edge_values(group));
        for &skin in &set.skins {
            for (square, covered) in board.squares.iter().zip(&covered) {
                if covered.skins.contains(&(group.index, skin)) {
                    continue;
                }
                let is_covered = |value: usize| {
                    themed_ink(group, skin, value).is_some_and(|ink| covered.has_role(ink, roles))
                };
                let values = outline.iter().copied().filter(|&value| !is_covered(value));
                implied.push(rule(set, skin, values.collect(), square));
            }
        }
    }
    implied
}

fn rule(set: &PieceSet, skin: usize, outline: Vec<usize>, square: &ColorRef) -> Rule {
    Rule {
        span: set.name.span.clone(),
        sprites: Some(RuleSprites {
            group: set.group,
            skins: vec![skin],
            values: outline.clone(),
            outline: Some(outline),
        }),
        between_inks: false,
        between_skins: false,
        roles: Vec::new(),
        on: vec![square.clone()],
        background_art: Vec::new(),
        least: RuleConfig::new().thresholds(),
    }
}

/// What the written rules hold against one square.
#[derive(Default)]
struct Covered<'a> {
    /// The `(group, skin)` indices that rules name.
    skins: Vec<(usize, usize)>,
    /// The colours that rules name, and the inks of those skins that they check.
    colors: Vec<&'a ColorRef>,
}

impl<'a> Covered<'a> {
    fn on(square: &ColorRef, written: &'a [Rule], groups: &'a [SpriteGroup]) -> Self {
        let mut covered = Self::default();
        for rule in written.iter().filter(|rule| rule.on.iter().any(|on| is_same(on, square))) {
            covered.colors.extend(&rule.roles);
            let Some(sprites) = &rule.sprites else { continue };
            let group = &groups[sprites.group];
            let values = sprites.outline.as_ref().unwrap_or(&sprites.values);
            for &skin in &sprites.skins {
                covered.skins.push((group.index, skin));
                let inks = values.iter().filter_map(|&value| themed_ink(group, skin, value));
                covered.colors.extend(inks);
            }
        }
        covered
    }

    /// Returns true if `ink` is a role that is covered. A slot never is, because its colour depends
    /// on the palette that it is looked up in.
    fn has_role(&self, ink: &ColorRef, roles: &[Role]) -> bool {
        let ColorName::Word(word) = &ink.value else { return false };
        roles.iter().any(|role| role.name.is(word))
            && self.colors.iter().any(|color| is_same(color, ink))
    }
}

/// Returns the role or slot that a pixel value is drawn with, if the theme decides its colour.
fn themed_ink(group: &SpriteGroup, skin: usize, value: usize) -> Option<&ColorRef> {
    match group.skins()[skin].inks.get(value)? {
        Some(Ink::Named(color)) if group.palette.is_none() => Some(color),
        _ => None,
    }
}

fn is_same(one: &ColorRef, other: &ColorRef) -> bool {
    match (&one.value, &other.value) {
        (ColorName::Slot(one), ColorName::Slot(other)) => one == other,
        (ColorName::Word(one), ColorName::Word(other)) => same_name(one, other),
        _ => false,
    }
}
