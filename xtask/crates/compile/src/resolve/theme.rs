//! Resolves a theme: every colour of the project under one background palette and one sprite
//! palette.

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_model::asset::{Ink, Skin, Softness, SpriteGroup, ValueSource};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostics, collect_all};
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, ColorRef, Layer, Palette, Slot};
use gridsprite_model::source::Spanned;
use gridsprite_model::subpalette::looks::Looks;

use super::background::BackgroundArt;
use super::board::Board;
use super::color::{Inks, Label, ResolvedColor};
use super::color_resolver::{ColorContext, ColorResolver};
use super::comparison::{Comparison, Constraint, Pairing};
use super::output::Selection;
use super::pair::Pair;
use super::rule::Rule;
use super::theme_palettes::ThemePalettes;

/// The parts of a project that a theme gives colours to.
#[derive(Clone, Copy)]
pub(super) struct ThemeInput<'a> {
    pub groups: &'a [SpriteGroup],
    pub board: Option<&'a Board>,
    pub screen_colors: &'a [ColorRef],
    pub rules: &'a [Rule],
}

pub struct Theme {
    pub name: Name,
    pub palettes: ThemePalettes,
    /// The colour of each role, in the order of the project's roles.
    pub roles: Vec<ResolvedColor>,
    /// The colours of each skin, indexed `[group][skin]`.
    inks: Vec<Vec<Inks>>,
    /// Each group's palette of its own colours, if it has one, after any adjustments.
    own_palettes: Vec<Option<Arc<Palette>>>,
    /// The board's light and dark squares, if there is a board.
    pub squares: Vec<ResolvedColor>,
    /// The colour for each entry of [`super::screen::Screens::colors`].
    pub screen_colors: Vec<ResolvedColor>,
    comparisons: Vec<Comparison>,
}

impl Theme {
    pub(super) fn resolve(
        context: ColorContext<'_>,
        input: ThemeInput<'_>,
        palettes: ThemePalettes,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        // Look everything up before giving up, so that one run reports every error.
        let resolver = ColorResolver { context, palettes: &palettes };
        let roles = diagnostics.all(context.roles.iter().map(|role| resolver.role(role)));
        let own_palette =
            |group: &SpriteGroup| Some(art_palette(group.own_palette()?, group, &palettes));
        let own_palettes: Vec<Option<Arc<Palette>>> =
            input.groups.iter().map(own_palette).collect();
        let groups = input.groups.iter().zip(&own_palettes);
        let inks = collect_all(
            groups.map(|(group, own)| skins(group, own.as_ref(), &resolver, diagnostics)),
        );
        let mut resolve_all = |colors: &[ColorRef]| {
            diagnostics
                .all(colors.iter().map(|color| resolver.resolve(color, Layer::Background, None)))
        };
        let squares = resolve_all(input.board.map_or(&[], |board| &board.squares));
        let screen_colors = resolve_all(input.screen_colors);
        let of_rules =
            input.rules.iter().map(|rule| resolve_all(&rule.roles).zip(resolve_all(&rule.on)));
        let of_rules = collect_all(of_rules)?;

        let inks = inks?;
        let mut all_comparisons: Vec<Comparison> = Vec::new();
        for (rule, (roles, mut on)) in input.rules.iter().zip(of_rules) {
            for BackgroundArt { group, values } in &rule.background_art {
                on.extend(
                    inks[*group].iter().flat_map(|skin| {
                        values.iter().filter_map(|&value| skin.get(value)?.clone())
                    }),
                );
            }
            all_comparisons.extend(Comparison::all(rule, roles, &on, input.groups, &inks));
        }
        Some(Self {
            name: palettes.name(),
            roles: roles?,
            squares: squares?,
            screen_colors: screen_colors?,
            palettes,
            inks,
            own_palettes,
            comparisons: all_comparisons,
        })
    }

    pub fn inks(&self, group: &SpriteGroup, skin: usize) -> &Inks {
        &self.inks[group.index][skin]
    }

    /// Returns the palette that was made from a group's art, as it is under this theme.
    pub fn own_palette(&self, group: &SpriteGroup) -> Option<&Arc<Palette>> {
        self.own_palettes[group.index].as_ref()
    }

    /// Returns the colour that the display shows for each pixel value of a skin.
    pub fn shown_inks(&self, group: &SpriteGroup, skin: usize) -> Vec<Option<Rgb>> {
        self.inks(group, skin).iter().map(|ink| Some(ink.as_ref()?.shown)).collect()
    }

    /// Lists every colour that the project draws under this theme.
    pub fn drawn(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.roles.iter().chain(self.every_ink()).chain(&self.squares).chain(&self.screen_colors)
    }

    /// Replaces what is shown for each colour that [`Self::drawn`] lists, given its place in that
    /// list. Pictures that are drawn afterwards show where each colour is used.
    pub fn repaint(&mut self, paint: impl Fn(usize) -> Rgb) {
        let inks = self.inks.iter_mut().flatten().flatten().flatten();
        let drawn = self
            .roles
            .iter_mut()
            .chain(inks)
            .chain(&mut self.squares)
            .chain(&mut self.screen_colors);
        for (index, color) in drawn.enumerate() {
            color.shown = paint(index);
        }
    }

    pub fn every_ink(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.inks.iter().flatten().flatten().flatten()
    }

    /// Lists every colour that the theme draws or checks.
    pub fn all_colors(&self) -> impl Iterator<Item = &ResolvedColor> {
        self.drawn().chain(
            self.comparisons.iter().flat_map(|each| each.subjects.iter().chain(&each.others)),
        )
    }

    /// Returns true if the theme includes this slot of one of its palettes. A mixed theme includes
    /// only the slots that it uses.
    pub fn depends_on(&self, palette: &Palette, slot: Slot) -> bool {
        !self.palettes.is_mixed() || self.all_colors().any(|color| color.is(palette, slot))
    }

    /// Returns true if some rule says what a skin is drawn on.
    pub fn has_background_for(&self, group: &SpriteGroup, skin: usize) -> bool {
        self.comparisons
            .iter()
            .any(|each| each.skins == [(group.index, skin)] && !each.others.is_empty())
    }

    /// Lists the colours that the rules say a group is drawn on.
    pub fn backgrounds_of(&self, group: &SpriteGroup) -> impl Iterator<Item = &ResolvedColor> {
        let group = group.index;
        let of_group = self.comparisons.iter().filter(move |each| {
            each.pairing != Pairing::AnyOne && each.skins.iter().any(|&(it, _)| it == group)
        });
        of_group.flat_map(|each| &each.others)
    }

    /// Lists the colours that the rules and the board say things are drawn on.
    pub fn backgrounds(&self) -> impl Iterator<Item = &ResolvedColor> {
        let across = self.comparisons.iter().filter(|each| each.pairing != Pairing::AnyOne);
        across.flat_map(|each| &each.others).chain(&self.squares)
    }

    /// Lists the constraints of all the rules, without repeats.
    pub fn constraints(&self) -> Vec<Constraint<'_>> {
        self.constraints_where(|_| true)
    }

    /// Lists the pairs that must differ, without repeats. For two skins, it lists the pair of inks
    /// that differ most.
    pub fn pairs(&self) -> Vec<Pair<'_>> {
        self.constraints_where(|_| true).iter().filter_map(Constraint::best).collect()
    }

    /// Lists the pairs with their repeats. Two skins that use one role make the same pair, but an
    /// edit to one of the skins changes only its own.
    pub fn every_pair(&self) -> Vec<Pair<'_>> {
        let constraints = self.comparisons.iter().flat_map(Comparison::constraints);
        constraints.filter_map(|constraint| constraint.best()).collect()
    }

    pub fn passes(&self) -> bool {
        self.pairs().iter().all(Pair::passes)
    }

    /// Lists the pairs that must differ, leaving out the inks of skins that are not selected.
    pub fn pairs_within(&self, selections: &[Selection]) -> Vec<Pair<'_>> {
        let constraints = self.constraints_where(|(group, skin)| {
            selections.iter().any(|chosen| chosen.group == group && chosen.skins.contains(&skin))
        });
        constraints.iter().filter_map(Constraint::best).collect()
    }

    fn constraints_where(
        &self,
        takes_skin: impl Fn((usize, usize)) -> bool,
    ) -> Vec<Constraint<'_>> {
        let taken =
            self.comparisons.iter().filter(|each| each.skins.iter().copied().all(&takes_skin));
        let mut constraints: Vec<Constraint<'_>> =
            taken.flat_map(Comparison::constraints).collect();
        let mut seen = HashSet::new();
        constraints.retain(|constraint| {
            let Constraint::One(pair) = constraint else { return true };
            let mut key = pair.both().map(|color| (&color.label, &color.palette.name.value));
            key.sort();
            seen.insert((key, pair.least.bits()))
        });
        constraints
    }
}

/// Lists the palettes that these themes and groups draw with, each once.
pub(crate) fn palettes_used_by<'a>(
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

/// Works out how a group's values look under each of the project's palettes, before there are any
/// themes. Returns `None` if no palette has all that the group names.
pub(super) fn looks_in_any_palette(
    group: &SpriteGroup,
    context: ColorContext<'_>,
    default_palette: Option<&Arc<Palette>>,
) -> Option<Looks> {
    let first = default_palette.or(group.palette.as_ref()).or(group.own_palette());
    let mut colorings: Vec<Vec<Option<Rgb>>> = Vec::new();
    for palette in first.into_iter().chain(context.palettes.iter()) {
        let palettes = &ThemePalettes::single(palette);
        let own = group.own_palette().map(|own| art_palette(own, group, palettes));
        let resolver = ColorResolver { context, palettes };
        for inks in
            skins(group, own.as_ref(), &resolver, &mut Diagnostics::default()).iter().flatten()
        {
            let nominal =
                |ink: &Option<ResolvedColor>| Some(context.display.nominal(ink.as_ref()?.shown));
            colorings.push(inks.iter().map(nominal).collect());
        }
    }
    (!colorings.is_empty()).then(|| Looks::new(&colorings))
}

/// Resolves the inks of each of a group's skins. `own` is the group's own palette under the theme.
fn skins(
    group: &SpriteGroup,
    own: Option<&Arc<Palette>>,
    themed: &ColorResolver<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Inks>> {
    let fixed = group.palette.as_ref().map(ThemePalettes::single);
    let resolver = ColorResolver { palettes: fixed.as_ref().unwrap_or(themed.palettes), ..*themed };
    collect_all(group.skins().iter().map(|skin| {
        diagnostics.all(skin.inks.iter().enumerate().map(|(value, ink)| {
            let Some(ink) = ink else { return Ok(None) };
            let label = ink_label(group, skin, value, ink);
            match ink {
                Ink::Named(color) => resolver.resolve(color, group.layer, Some(label)).map(Some),
                Ink::Own(palette, slot) => {
                    let palette = match group.own_palette().zip(own) {
                        Some((drawn, themed)) if Arc::ptr_eq(drawn, palette) => themed,
                        // This colour is spelt out in a skin.
                        _ => &art_palette(palette, group, themed.palettes),
                    };
                    Ok(Some(resolver.art_color(palette, *slot, label)))
                }
            }
        }))
    }))
}

/// Returns a group's own colours as they are under a theme.
fn art_palette(own: &Arc<Palette>, group: &SpriteGroup, theme: &ThemePalettes) -> Arc<Palette> {
    let adjuster = theme.layer(group.layer);
    if !group.is_adjusted || adjuster.adjustments.is_empty() {
        return Arc::clone(own);
    }
    let name = own.name.span.with(format!("{} {}", own.name, adjuster.name));
    let slots = own.slots.iter().map(|entry| adjuster.adjusted(entry.clone()));
    Arc::new(Palette::new(name, slots.collect()))
}

/// Chooses what messages call an ink that has no role.
fn ink_label(group: &SpriteGroup, skin: &Skin, value: usize, ink: &Ink) -> Label {
    match (&group.values.origin, ink) {
        (ValueSource::Image(_), _) => Label::ImageColor(value),
        (ValueSource::Own(_), _) if matches!(group.softness, Softness::Coverage(_)) => {
            Label::Text(format!("the tint of {}", group.name))
        }
        (ValueSource::Own(_), _) => {
            Label::Text(format!("colour {value} of {}/{}", group.name, skin.name))
        }
        (ValueSource::Slots(_), Ink::Named(Spanned { value: ColorName::Slot(slot), .. })) => {
            Label::Text(format!("slot {slot} in {}", group.name))
        }
        _ => {
            let character = group.values.characters[value];
            Label::Text(format!("`{character}` of {}/{}", group.name, skin.name))
        }
    }
}
