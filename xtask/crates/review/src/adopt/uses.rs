//! A theme in, and a numbered list of the things that take a colour in it out.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::palette::Palette;

/// How much a colour's look matters, by how much of the picture it is likely to fill.
const GROUND_WEIGHT: f32 = 2.5;
const INK_WEIGHT: f32 = 1.5;
const OTHER_WEIGHT: f32 = 1.0;
/// Nothing draws with it by its number or its name, but a program may.
const IDLE_WEIGHT: f32 = 0.3;

/// The palette's slots, then the roles, then the colours that no theme changes.
pub(super) struct Uses<'a> {
    pub all: Vec<Use>,
    pub slots: usize,
    /// For each role, the use whose slot it takes if it is not overridden.
    pub follows: Vec<usize>,
    palette: &'a Arc<Palette>,
    roles: HashMap<&'a str, usize>,
    fixed: HashMap<Rgb, usize>,
}

pub(super) struct Use {
    /// What the display shows for it now.
    pub shown: Rgb,
    pub weight: f32,
    pub is_ink: bool,
}

impl Use {
    fn idle(shown: Rgb) -> Self {
        Self { shown, weight: IDLE_WEIGHT, is_ink: false }
    }

    pub fn is_drawn(&self) -> bool {
        self.weight > IDLE_WEIGHT
    }
}

impl<'a> Uses<'a> {
    /// The theme is of one palette, which no group keeps as its own.
    pub fn new(project: &'a Project, theme: &'a Theme) -> Self {
        let palette = &theme.palettes.background;
        let slots = palette.slots.len();
        let of_slots = palette.colors().map(|color| project.display.show(color));
        let mut shown: Vec<Rgb> =
            of_slots.chain(theme.roles.iter().map(|role| role.shown)).collect();

        let demands = theme.constraints();
        let checked = demands.iter().flat_map(|demand| demand.pairs()).flat_map(|pair| pair.both());
        let fixed: BTreeSet<Rgb> = checked
            .filter(|paint| !Arc::ptr_eq(&paint.palette, palette))
            .map(|it| it.shown)
            .collect();
        let numbered_fixed = fixed.iter().copied().zip(shown.len()..).collect();
        shown.extend(fixed);

        let roles: HashMap<&str, usize> =
            project.roles.iter().map(|role| role.name.as_str()).zip(slots..).collect();
        let follows = theme.roles.iter().map(|paint| {
            roles_of(paint).nth(1).map_or(paint.slot.index(), |followed| roles[followed])
        });
        let mut uses = Self {
            all: shown.into_iter().map(Use::idle).collect(),
            slots,
            follows: follows.collect(),
            palette,
            roles,
            fixed: numbered_fixed,
        };
        uses.weigh(theme.paints(), |it| it.weight = OTHER_WEIGHT);
        uses.weigh(theme.every_ink(), |it| (it.weight, it.is_ink) = (INK_WEIGHT, true));
        uses.weigh(theme.grounds(), |it| it.weight = GROUND_WEIGHT);
        uses
    }

    fn weigh<'p>(
        &mut self,
        paints: impl Iterator<Item = &'p ResolvedColor>,
        change: impl Fn(&mut Use),
    ) {
        for paint in paints {
            if let Some(index) = self.of(paint) {
                change(&mut self.all[index]);
            }
        }
    }

    /// Those that a placing gives a colour: the slots and the roles.
    pub fn free(&self) -> usize {
        self.slots + self.follows.len()
    }

    /// Gives nothing for a colour of some other palette that no rule is about.
    pub fn of(&self, paint: &ResolvedColor) -> Option<usize> {
        if !Arc::ptr_eq(&paint.palette, self.palette) {
            return self.fixed.get(&paint.shown).copied();
        }
        Some(roles_of(paint).next().map_or(paint.slot.index(), |role| self.roles[role]))
    }
}

/// Those that led to its slot, in order.
fn roles_of(paint: &ResolvedColor) -> impl Iterator<Item = &str> {
    paint.choices().filter_map(|choice| choice.role.as_deref())
}
