//! Numbers everything that takes a colour in a theme.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::palette::Palette;

/// Every *use* of a colour: the palette's slots, then the roles, then the *fixed* colours, which
/// rules mention but no theme changes. The slots and the roles are the *free* uses.
pub(super) struct ColorUses {
    /// The colour that the display shows for each use in the model theme.
    pub shown: Vec<Rgb>,
    pub slots: usize,
    /// For each role, the use whose colour it takes if it is not overridden. It is `None` for a
    /// role that is written as a colour.
    pub follows: Vec<Option<usize>>,
    palette: Arc<Palette>,
    roles: HashMap<String, usize>,
    fixed: HashMap<Rgb, usize>,
}

impl ColorUses {
    /// Lists the uses. The theme must have a single palette, which no group is fixed to.
    pub fn new(project: &Project, theme: &Theme) -> Self {
        let palette = &theme.palettes.background;
        let slots = palette.slots.len();
        let of_slots = palette.colors().map(|color| project.display.show(color));
        let mut shown: Vec<Rgb> =
            of_slots.chain(theme.roles.iter().map(|role| role.shown)).collect();

        let constraints = theme.constraints();
        let checked = constraints
            .iter()
            .flat_map(|constraint| constraint.pairs())
            .flat_map(|pair| pair.both());
        let fixed: BTreeSet<Rgb> =
            checked.filter(|it| !is_looked_up_in(palette, it)).map(|it| it.shown).collect();
        let numbered_fixed = fixed.iter().copied().zip(shown.len()..).collect();
        shown.extend(fixed);

        let roles: HashMap<String, usize> =
            project.roles.iter().map(|role| role.name.value.clone()).zip(slots..).collect();
        let follows = theme.roles.iter().map(|resolved| match roles_of(resolved).nth(1) {
            Some(followed) => Some(roles[followed]),
            None => resolved.palette_slot().map(|slot| slot.index()),
        });
        Self {
            shown,
            slots,
            follows: follows.collect(),
            palette: Arc::clone(palette),
            roles,
            fixed: numbered_fixed,
        }
    }

    /// Counts the uses that a placing gives a colour: the slots and the roles.
    pub fn free(&self) -> usize {
        self.slots + self.follows.len()
    }

    /// Returns a colour's use, or `None` if it is from another palette and in no rule.
    pub fn of(&self, resolved: &ResolvedColor) -> Option<usize> {
        if !is_looked_up_in(&self.palette, resolved) {
            return self.fixed.get(&resolved.shown).copied();
        }
        Some(roles_of(resolved).next().map_or(resolved.slot.index(), |role| self.roles[role]))
    }

    /// Returns a colour's use, if that is a slot or a role.
    pub fn free_use_of(&self, resolved: &ResolvedColor) -> Option<usize> {
        self.of(resolved).filter(|&index| index < self.free())
    }
}

fn is_looked_up_in(palette: &Arc<Palette>, resolved: &ResolvedColor) -> bool {
    Arc::ptr_eq(&resolved.last_step().palette, palette)
}

/// Lists the roles through which a colour was looked up, in order.
fn roles_of(resolved: &ResolvedColor) -> impl Iterator<Item = &str> {
    resolved.lookup_steps().filter_map(|step| step.role.as_deref())
}
