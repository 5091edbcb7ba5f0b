//! Two palettes in, and every colour of the project under them out.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_model::asset::{Ink, Origin, Skin, Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostics, every};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, ColorRef, Layer, Palette, Slot};
use gridsprite_model::source::Spanned;

use super::board::Board;
use super::color::{Inks, Label, ResolvedColor};
use super::comparison::{Comparison, Constraint, Scope};
use super::ground::Ground;
use super::output::Selection;
use super::painter::{Painter, Scheme};
use super::pair::Pair;
use super::rule::Rule;
use super::theme_palettes::ThemePalettes;

/// What a theme colours.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'a> {
    pub groups: &'a [SpriteGroup],
    pub board: Option<&'a Board>,
    pub screen_colors: &'a [ColorRef],
    pub rules: &'a [Rule],
}

pub struct Theme {
    pub name: Name,
    pub palettes: ThemePalettes,
    /// In the order of the project's roles.
    pub roles: Vec<ResolvedColor>,
    /// By group, then by skin.
    inks: Vec<Vec<Inks>>,
    /// The board's light and dark squares, if there is a board.
    pub squares: Vec<ResolvedColor>,
    /// One for each colour that a screen names.
    pub screen_colors: Vec<ResolvedColor>,
    comparisons: Vec<Comparison>,
}

impl Theme {
    pub(super) fn resolve(
        scheme: Scheme<'_>,
        subjects: Subjects<'_>,
        palettes: ThemePalettes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        // Everything is looked up before anything is given up on, so that one run reports it all.
        let painter = Painter { scheme, palettes: &palettes };
        let roles = diagnostics.all(scheme.roles.iter().map(|role| painter.role(role)));
        let inks = every(subjects.groups.iter().map(|group| skins(group, &painter, diagnostics)));
        let mut behind = |colors: &[ColorRef]| {
            let paints = colors.iter().map(|color| painter.paint(color, Layer::Background, None));
            diagnostics.all(paints)
        };
        let squares = behind(subjects.board.map_or(&[], |board| &board.squares));
        let screen_colors = behind(subjects.screen_colors);
        let of_rules = subjects.rules.iter().map(|rule| behind(&rule.roles).zip(behind(&rule.on)));
        let of_rules = every(of_rules)?;

        let inks = inks?;
        let mut all_comparisons: Vec<Comparison> = Vec::new();
        for (rule, (roles, mut on)) in subjects.rules.iter().zip(of_rules) {
            for Ground { group, values } in &rule.grounds {
                on.extend(
                    inks[*group].iter().flat_map(|skin| {
                        values.iter().filter_map(|&value| skin.get(value)?.clone())
                    }),
                );
            }
            all_comparisons.extend(Comparison::all(rule, roles, &on, subjects.groups, &inks));
        }
        Some(Self {
            name: palettes.name(),
            roles: roles?,
            squares: squares?,
            screen_colors: screen_colors?,
            palettes,
            inks,
            comparisons: all_comparisons,
        })
    }

    pub fn inks(&self, group: &SpriteGroup, skin: usize) -> &Inks {
        &self.inks[group.index][skin]
    }

    /// The same, as the display shows them.
    pub fn shown_inks(&self, group: &SpriteGroup, skin: usize) -> Vec<Option<Rgb>> {
        self.inks(group, skin).iter().map(|ink| Some(ink.as_ref()?.shown)).collect()
    }

    /// Every colour that the project draws under this theme.
    pub fn drawn(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.roles.iter().chain(self.every_ink()).chain(&self.squares).chain(&self.screen_colors)
    }

    pub fn every_ink(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.inks.iter().flatten().flatten().flatten()
    }

    /// Every colour that it draws or checks.
    pub fn paints(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.drawn().chain(
            self.comparisons.iter().flat_map(|each| each.subjects.iter().chain(&each.others)),
        )
    }

    /// Whether a slot of one of its palettes is part of it. A mixed theme has only the slots
    /// that it takes.
    pub fn depends_on(&self, palette: &Palette, slot: Slot) -> bool {
        !self.palettes.is_mixed() || self.paints().any(|paint| paint.is(palette, slot))
    }

    /// Whether some rule says what a skin is drawn on.
    pub fn has_ground_for(&self, group: &SpriteGroup, skin: usize) -> bool {
        self.comparisons
            .iter()
            .any(|each| each.skins == [(group.index, skin)] && !each.others.is_empty())
    }

    /// What the rules and the board say that things are drawn on.
    pub fn grounds(&self) -> impl Iterator<Item = &ResolvedColor> {
        let across = self.comparisons.iter().filter(|each| each.scope != Scope::AnyOne);
        across.flat_map(|each| &each.others).chain(&self.squares)
    }

    /// All that the rules ask for, each once.
    pub fn constraints(&self) -> Vec<Constraint<'_>> {
        self.demands_where(|_| true)
    }

    /// Every pair that the rules hold apart, each once. Of two skins, it is the pair of inks that
    /// differ most.
    pub fn pairs(&self) -> Vec<Pair<'_>> {
        self.demands_where(|_| true).iter().filter_map(Constraint::best).collect()
    }

    /// The same, leaving out the inks of all but these groups' skins.
    pub fn pairs_within(&self, selections: &[Selection]) -> Vec<Pair<'_>> {
        let constraints = self.demands_where(|(group, skin)| {
            selections.iter().any(|chosen| chosen.group == group && chosen.skins.contains(&skin))
        });
        constraints.iter().filter_map(Constraint::best).collect()
    }

    fn demands_where(&self, takes_skin: impl Fn((usize, usize)) -> bool) -> Vec<Constraint<'_>> {
        let taken =
            self.comparisons.iter().filter(|each| each.skins.iter().copied().all(&takes_skin));
        let mut constraints: Vec<Constraint<'_>> =
            taken.flat_map(Comparison::constraints).collect();
        let mut seen = HashSet::new();
        constraints.retain(|constraint| {
            let Constraint::One(pair) = constraint else { return true };
            let mut key = pair.both().map(|paint| (&paint.label, &paint.palette.name.value));
            key.sort();
            seen.insert((key, pair.least.bits()))
        });
        constraints
    }
}

/// The palettes that these themes and groups draw with, each once.
pub fn palettes_used_by<'a>(
    themes: impl IntoIterator<Item = &'a Theme>,
    groups: impl IntoIterator<Item = &'a SpriteGroup>,
) -> Vec<&'a Arc<Palette>> {
    let themed = themes.into_iter().flat_map(|theme| theme.palettes.both());
    let fixed = groups.into_iter().filter_map(|group| group.palette.as_ref());
    let mut used: Vec<&Arc<Palette>> = themed.chain(fixed).collect();
    used.sort_by_key(|palette| &palette.name.value);
    used.dedup_by_key(|palette| &palette.name.value);
    used
}

fn skins(
    group: &SpriteGroup,
    themed: &Painter<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Inks>> {
    let fixed = group.palette.as_ref().map(ThemePalettes::single);
    let painter = Painter { palettes: fixed.as_ref().unwrap_or(themed.palettes), ..*themed };
    every(group.skins().iter().map(|skin| {
        diagnostics.all(skin.inks.iter().enumerate().map(|(value, ink)| {
            let Some(ink) = ink else { return Ok(None) };
            let label = ink_label(group, skin, value, ink);
            painter.ink(ink, group.layer, Some(label)).map(Some)
        }))
    }))
}

/// What messages call an ink that has no role.
fn ink_label(group: &SpriteGroup, skin: &Skin, value: usize, ink: &Ink) -> Label {
    match (&group.values.origin, ink) {
        (Origin::Image(_), _) => Label::ImageColor(value),
        (Origin::Own(_), _) if matches!(group.softness, Softness::Coverage(_)) => {
            Label::Text(format!("the tint of {}", group.name))
        }
        (Origin::Own(_), _) => {
            Label::Text(format!("colour {value} of {}/{}", group.name, skin.name))
        }
        (Origin::Slots(_), Ink::Named(Spanned { value: ColorName::Slot(slot), .. })) => {
            Label::Text(format!("slot {slot} in {}", group.name))
        }
        _ => {
            let character = group.values.characters[value];
            Label::Text(format!("`{character}` of {}/{}", group.name, skin.name))
        }
    }
}
