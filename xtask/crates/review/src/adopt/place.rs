//! Sets up the cost model for a project and a file of colours, and makes palettes of its placings.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_compile::resolve::color::ColorOrigin;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::resolve::theme_palettes::ThemePalettes;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorName, Palette, Slot, SlotEntry};

use super::anneal::{self, Finalists};
use super::color::OklabColor;
use super::cost::millionths;
use super::cost_model::{CostModel, NewColors};
use super::held::HeldRole;
use super::placing::Placing;

/// The most colours that the slots choose from.
const MOST_COLORS: usize = 256;
/// A nudge that no rule forces must save this much of the look's cost, and this much more for each
/// unit of its largest change of colour.
const NUDGE_COST: f32 = 0.1;
const NUDGE_COST_BY_CHANGE: f32 = 1.5;

pub(super) struct Placer {
    model: CostModel,
    /// The model palette, under the new name.
    base: Arc<Palette>,
    /// The new colours as they are written.
    colors: Vec<Rgb>,
    /// Each role's name, and the colour that it is held to.
    roles: Vec<(Name, Option<Rgb>)>,
    display: Display,
}

impl Placer {
    /// Prepares to give the colours of `source` to the slots and roles of `like`.
    pub fn new(
        project: &Project,
        like: &Theme,
        source: &Palette,
        name: &Name,
        held: &[HeldRole],
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut roles: Vec<(Name, Option<Rgb>)> =
            project.roles.iter().map(|role| (role.name.clone(), None)).collect();
        let indices = diagnostics.all(held.iter().map(|held| held.find(project)))?;
        for (index, held) in indices.into_iter().zip(held) {
            roles[index].1 = Some(held.color);
        }
        let base = Arc::new(copy_of(like, project, name));
        let theme = project.theme_of(ThemePalettes::single(&base), diagnostics)?;
        let (colors, new) = new_colors(source, &roles, project);
        let model = CostModel::new(project, &theme, &new);
        Some(Self { model, base, colors, roles, display: project.display })
    }

    /// Finds the best placings that clearly differ from every excluded one.
    pub fn search(&self) -> Finalists {
        anneal::solve(&self.model, &self.model.start())
    }

    /// Keeps later searches away from this placing.
    pub fn exclude(&mut self, placing: &Placing) {
        let colors = self.model.colors_of(placing);
        self.model.variety.add(&colors);
    }

    /// Returns true if `nudged`, which was made from `near_miss`, looks so much better than
    /// `passing` that it makes up for the colours that it changed.
    pub fn is_worth_nudging(&self, nudged: &Theme, near_miss: &Placing, passing: &Placing) -> bool {
        let of_slots = nudged.palettes.background.colors().map(|color| self.display.show(color));
        let shown = of_slots.chain(nudged.roles.iter().map(|role| role.shown));
        let after: Vec<OklabColor> = shown.map(OklabColor::of).collect();
        let before = self.model.colors_of(near_miss);
        let changes = before.iter().zip(&after).map(|(before, after)| before.difference(*after));
        let price = millionths(NUDGE_COST + NUDGE_COST_BY_CHANGE * changes.fold(0.0, f32::max));
        let look = &self.model.look;
        look.cost(&after) + price < look.cost(&self.model.colors_of(passing))
    }

    /// Makes the palette that a placing describes.
    pub fn palette(&self, placing: &Placing) -> Palette {
        let (name, space) = (&self.base.name, &self.model.space);
        let entry = |(entry, &color): (&SlotEntry, &usize)| SlotEntry {
            name: entry.name.clone(),
            ..SlotEntry::unnamed(name.span.with(self.colors[color]))
        };
        let slots = self.base.slots.iter().zip(&placing.colors).map(entry).collect();
        let mut palette =
            Palette { overrides: self.base.overrides.clone(), ..Palette::new(name.clone(), slots) };
        for (index, (role, held)) in self.roles.iter().enumerate() {
            let slot = placing.slots[index];
            let has_private_slot = space.private_slots.iter().any(|private| private.role == index);
            let color = match *held {
                Some(color) => AnyColor::Literal(color),
                None if !has_private_slot && !space.has_left(placing, index) => continue,
                None if slot < space.slots => AnyColor::Named(ColorName::Slot(Slot(slot as u8))),
                None => AnyColor::Literal(self.colors[placing.colors[slot]]),
            };
            set_role(&mut palette, role, color);
            if held.is_some() {
                palette.locked.push(role.span.with(ColorName::Word(role.value.clone())));
            }
        }
        palette
    }
}

/// Copies a theme's palette under a new name, with no locks, and with its adjustments applied.
///
/// A group may be fixed to the original whatever the theme. Working on a copy tells that group's
/// colours apart from the theme's.
fn copy_of(like: &Theme, project: &Project, name: &Name) -> Palette {
    let original = &like.palettes.background;
    let mut copy = Palette::new(name.clone(), original.slots.clone());
    copy.overrides.clone_from(&original.overrides);
    for (role, resolved) in project.roles.iter().zip(&like.roles) {
        let is_its_own = resolved.last_step().role.as_ref() == Some(&role.name.value);
        if resolved.origin == ColorOrigin::Literal && is_its_own {
            set_role(&mut copy, &role.name, AnyColor::Literal(resolved.typed()));
        }
    }
    copy
}

fn set_role(palette: &mut Palette, role: &Name, color: AnyColor) {
    palette.set_override(role.clone(), palette.name.span.with(color));
}

/// Numbers the file's colours and the held ones. Returns them as written, and for the cost model.
fn new_colors(
    source: &Palette,
    roles: &[(Name, Option<Rgb>)],
    project: &Project,
) -> (Vec<Rgb>, NewColors) {
    let show = |color: Rgb| project.display.show(color);
    let held = || roles.iter().filter_map(|(_, held)| *held);
    // Colours that the display cannot tell apart are one choice.
    let mut seen = HashSet::new();
    let mut is_new = |color: &Rgb| seen.insert(show(*color));
    let for_slots = held().filter(|_| project.draws_only_slots()).chain(source.colors());
    let mut colors: Vec<Rgb> = for_slots.filter(&mut is_new).collect();
    let open = colors.len().min(MOST_COLORS);
    colors.extend(held().filter(is_new));

    let shown: Vec<Rgb> = colors.iter().map(|&color| show(color)).collect();
    let index_of = |color: Rgb| shown.iter().position(|&known| known == show(color));
    let held = roles.iter().map(|(_, held)| index_of((*held)?)).collect();
    (colors, NewColors { shown, open, held })
}
