//! Numbers everything that takes a colour in a theme, and weighs how much each is seen.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::palette::Palette;

/// These weights say how much a colour's look matters, by how much of the picture it may fill.
const BACKGROUND_WEIGHT: f32 = 2.5;
const INK_WEIGHT: f32 = 1.5;
const OTHER_WEIGHT: f32 = 1.0;
/// The weight of a colour that the project never draws with. A program still may.
const IDLE_WEIGHT: f32 = 0.3;

/// Every use of a colour: the palette's slots, then the roles, then the *fixed* colours, which
/// rules mention but no theme changes.
pub(super) struct ColorUses<'a> {
    pub all: Vec<ColorUse>,
    pub slots: usize,
    /// For each role, the use whose slot it takes if it is not overridden.
    pub follows: Vec<usize>,
    palette: &'a Arc<Palette>,
    roles: HashMap<&'a str, usize>,
    fixed: HashMap<Rgb, usize>,
}

pub(super) struct ColorUse {
    /// The colour that the display shows for it in the original theme.
    pub shown: Rgb,
    pub weight: f32,
    pub is_ink: bool,
}

impl ColorUse {
    fn idle(shown: Rgb) -> Self {
        Self { shown, weight: IDLE_WEIGHT, is_ink: false }
    }

    pub fn is_drawn(&self) -> bool {
        self.weight > IDLE_WEIGHT
    }
}

impl<'a> ColorUses<'a> {
    /// Lists the uses. The theme must have a single palette, which no group is fixed to.
    pub fn new(project: &'a Project, theme: &'a Theme) -> Self {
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
        let fixed: BTreeSet<Rgb> = checked
            .filter(|resolved| !Arc::ptr_eq(&resolved.palette, palette))
            .map(|it| it.shown)
            .collect();
        let numbered_fixed = fixed.iter().copied().zip(shown.len()..).collect();
        shown.extend(fixed);

        let roles: HashMap<&str, usize> =
            project.roles.iter().map(|role| role.name.as_str()).zip(slots..).collect();
        let follows = theme.roles.iter().map(|resolved| {
            roles_of(resolved).nth(1).map_or(resolved.slot.index(), |followed| roles[followed])
        });
        let mut uses = Self {
            all: shown.into_iter().map(ColorUse::idle).collect(),
            slots,
            follows: follows.collect(),
            palette,
            roles,
            fixed: numbered_fixed,
        };
        uses.weigh(theme.all_colors(), |it| it.weight = OTHER_WEIGHT);
        uses.weigh(theme.every_ink(), |it| (it.weight, it.is_ink) = (INK_WEIGHT, true));
        uses.weigh(theme.backgrounds(), |it| it.weight = BACKGROUND_WEIGHT);
        uses
    }

    fn weigh<'p>(
        &mut self,
        resolved_colors: impl Iterator<Item = &'p ResolvedColor>,
        change: impl Fn(&mut ColorUse),
    ) {
        for resolved in resolved_colors {
            if let Some(index) = self.of(resolved) {
                change(&mut self.all[index]);
            }
        }
    }

    /// Counts the uses that a placing gives a colour: the slots and the roles.
    pub fn free(&self) -> usize {
        self.slots + self.follows.len()
    }

    /// Returns a colour's use, or `None` if it is from another palette and in no rule.
    pub fn of(&self, resolved: &ResolvedColor) -> Option<usize> {
        if !Arc::ptr_eq(&resolved.palette, self.palette) {
            return self.fixed.get(&resolved.shown).copied();
        }
        Some(roles_of(resolved).next().map_or(resolved.slot.index(), |role| self.roles[role]))
    }
}

/// Lists the roles through which a colour reached its slot, in order.
fn roles_of(resolved: &ResolvedColor) -> impl Iterator<Item = &str> {
    resolved.lookup_steps().filter_map(|choice| choice.role.as_deref())
}
