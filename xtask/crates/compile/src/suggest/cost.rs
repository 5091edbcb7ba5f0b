//! Says how much a fix disturbs a project, so that hints and `check --fix` prefer the same ones.
//!
//! Costs are squared distances, so that several small changes cost less than one large one.

use std::collections::HashSet;

use super::edit::{Edit, EditKind};
use super::fix::Fix;
use super::search::distance_from;
use crate::resolve::color::Label;
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// How many times more it counts to move a colour that things are drawn on, since that fills more
/// of the screen.
const GROUND_WEIGHT: f32 = 4.0;
/// The cost of an override, which is one more line to maintain. It breaks ties.
const OVERRIDE_COST: f32 = 0.003 * 0.003;
/// The cost of each other palette that must be edited to keep it as it is. A fix that stays in one
/// file wins unless it is plainly more visible.
const SHIELD_COST: f32 = 0.05 * 0.05;
/// The cost of giving a role a colour that is not in the palette. A slot wins if it is about this
/// near, as orange is to yellow.
const OFF_PALETTE_COST: f32 = 0.25 * 0.25;

#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub project: &'a Project,
    pub themes: &'a [&'a Theme],
    /// The pairs of all the themes.
    pub pairs: &'a [Pair<'a>],
}

impl Costs<'_> {
    /// Returns what a fix costs, per failure that it fixes.
    pub fn of(&self, fix: &Fix<'_>) -> f32 {
        let mut total = self.visibility(fix) + SHIELD_COST * fix.edit.shields.len() as f32;
        if fix.edit.is_override {
            total += OVERRIDE_COST;
        }
        if fix.spells_a_role() {
            total += OFF_PALETTE_COST;
        }
        let display = &self.project.display;
        let reached = self.pairs.iter().filter(|it| it.both().iter().any(|it| fix.edit.moves(it)));
        let fixed = reached.filter(|pair| !pair.passes() && fix.lets_pass(pair, display));
        total / fixed.count().max(1) as f32
    }

    /// Returns true if a new colour is worth looking for. `slot` is the best slot for the edit.
    pub fn wants_a_color(&self, edit: &Edit<'_>, slot: Option<&Fix<'_>>) -> bool {
        let target = edit.target;
        match (edit.kind, slot) {
            (EditKind::Recolor, _) => true,
            _ if !edit.can_spell_a_color(self.project) => false,
            // Rather than turn a blue sky red, give the role a blue that passes.
            (_, Some(fix)) => self.visibility(fix) > OFF_PALETTE_COST,
            // What is left is to change the slot, but a pinned one should match its outside table.
            (_, None) => edit.entry().pin.is_some() && !target.palette.locks_slot(target.slot),
        }
    }

    /// Sums the squares of the distances that a fix moves all the themes' colours.
    fn visibility(&self, fix: &Fix<'_>) -> f32 {
        let mut total = 0.0;
        for theme in self.themes {
            let mut seen: HashSet<&Label> = HashSet::new();
            let grounds = theme.backgrounds().map(|color| (GROUND_WEIGHT, color));
            for (weight, color) in grounds.chain(theme.all_colors().map(|color| (1.0, color))) {
                if fix.edit.moves(color) && seen.insert(&color.label) {
                    let moved = distance_from(color.shown)(fix.shown(color, &self.project.display));
                    total += weight * moved.powi(2);
                }
            }
        }
        total
    }
}
