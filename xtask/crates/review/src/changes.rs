//! Matches up the palettes, themes and colours of two versions of a project, and finds what
//! differs.

use std::collections::{HashMap, HashSet};

use gridsprite_compile::resolve::color::{ColorOrigin, ResolvedColor};
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Palette, Slot};

/// A thing as it was and as it is. One side is missing if it was added or removed.
pub(super) type Versions<T> = [Option<T>; 2];

/// Pairs each new item with the old one of the same key, then lists the old ones left over.
pub(super) fn pair_up<T>(
    old: impl IntoIterator<Item = (String, T)>,
    new: impl IntoIterator<Item = (String, T)>,
) -> Vec<Versions<T>> {
    let (keys, mut old): (Vec<String>, Vec<Option<T>>) =
        old.into_iter().map(|(key, item)| (key, Some(item))).unzip();
    let index: HashMap<String, usize> =
        keys.iter().map(|key| key.to_lowercase()).zip(0..).collect();
    let mut pairs: Vec<Versions<T>> = (new.into_iter())
        .map(|(key, item)| {
            [index.get(&key.to_lowercase()).and_then(|&at| old[at].take()), Some(item)]
        })
        .collect();
    pairs.extend(old.into_iter().flatten().map(|item| [Some(item), None]));
    pairs
}

/// Pairs old palettes with new ones: by name, then by file name, then by having the same colours.
pub(super) fn palettes<'a>(
    old: Option<&'a Project>,
    new: &'a Project,
) -> Vec<Versions<&'a Palette>> {
    let named = |project: &'a Project| {
        project.palettes.iter().map(|palette| (palette.name.value.clone(), &**palette))
    };
    let mut pairs = pair_up(old.into_iter().flat_map(named), named(new));
    let file = |palette: &'a Palette| palette.file().rsplit('/').next();
    let colors = |palette: &'a Palette| palette.slots.iter().map(|slot| *slot.color);
    let tests: [&dyn Fn(&'a Palette, &'a Palette) -> bool; 2] =
        [&|old, new| file(old) == file(new), &|old, new| colors(old).eq(colors(new))];
    for is_same in tests {
        for added in 0..pairs.len() {
            let [None, Some(new)] = pairs[added] else { continue };
            let removed = pairs
                .iter_mut()
                .find(|pair| matches!(pair, [Some(old), None] if is_same(old, new)));
            pairs[added][0] = removed.and_then(|pair| pair[0].take());
        }
    }
    pairs.retain(|pair| pair.iter().any(Option::is_some));
    pairs
}

/// Returns true if a palette with errors, which may have lost its name, could be this old one.
pub(super) fn may_be(faulty: &Name, old: &Palette) -> bool {
    let files = [faulty.span.source.name.as_str(), old.file()].map(|file| file.rsplit('/').next());
    faulty.is(&old.name) || (files[0] == files[1] && !faulty.contains('+'))
}

/// Pairs old themes with new ones, even if their palettes were renamed.
pub(super) fn themes<'a>(
    old: Option<&'a Project>,
    new: &'a Project,
    palettes: &[Versions<&Palette>],
) -> Vec<Versions<&'a Theme>> {
    let keyed = |project: &'a Project, side: usize| {
        project.themes.iter().map(move |theme| {
            let identity = |palette: &Palette| {
                palettes
                    .iter()
                    .position(|pair| pair[side].is_some_and(|known| std::ptr::eq(known, palette)))
            };
            (format!("{:?}", theme.palettes.both().map(|palette| identity(palette))), theme)
        })
    };
    pair_up(old.into_iter().flat_map(|old| keyed(old, 0)), keyed(new, 1))
}

/// One colour of a theme that has changed.
pub(super) struct ColorChange {
    pub what: String,
    /// The slot and the colour, worded for the table.
    pub value: Versions<String>,
    /// The names of a slot, if its name is among what changed.
    pub names: Versions<String>,
    pub shown: Versions<Rgb>,
    /// The least distance to any colour that a rule compares it with.
    pub weakest: Versions<f64>,
}

/// A slot or a role as one version of a theme has it.
struct ColorEntry {
    what: String,
    /// The slot that a role or an ink takes.
    takes: Option<Slot>,
    /// The name of a slot, if it has one.
    name: Option<String>,
    typed: Rgb,
    shown: Rgb,
    weakest: Option<f64>,
}

impl ColorEntry {
    fn value(&self) -> String {
        let Self { takes, typed, shown, .. } = self;
        let slot = takes.map(|slot| format!("slot {slot}, ")).unwrap_or_default();
        let shown = if shown == typed { String::new() } else { format!(" (shown as {shown})") };
        format!("{slot}{typed}{shown}")
    }
}

/// Lists the slots, roles and inks that differ between two versions of a theme.
pub(super) fn colors(versions: Versions<(&Project, &Theme)>) -> Vec<ColorChange> {
    let [old, new] = versions
        .map(|version| version.map(|(project, theme)| entries(project, theme)).unwrap_or_default());
    let mut changes: Vec<ColorChange> = Vec::new();
    let mut changed_slots: HashSet<[Rgb; 2]> = HashSet::new();
    for pair in pair_up(old, new) {
        let mut is_renamed = false;
        if let [Some(old), Some(new)] = &pair {
            is_renamed = old.name != new.name;
            let shown = [old.shown, new.shown];
            // A role that kept its slot changes with the slot, which is listed before it.
            let is_listed = new.takes.is_some() && changed_slots.contains(&shown);
            if old.takes == new.takes && !is_renamed && (old.shown == new.shown || is_listed) {
                continue;
            }
            if new.takes.is_none() {
                changed_slots.insert(shown);
            }
        }
        let sides = pair.each_ref().map(Option::as_ref);
        let Some(latest) = sides[1].or(sides[0]) else { continue };
        changes.push(ColorChange {
            what: latest.what.clone(),
            value: sides.map(|entry| entry.map(ColorEntry::value)),
            names: sides.map(|entry| entry?.name.clone().filter(|_| is_renamed)),
            shown: sides.map(|entry| Some(entry?.shown)),
            weakest: sides.map(|entry| entry?.weakest),
        });
    }
    changes
}

/// Lists a theme's colours, each with the key that matches it to another version's.
fn entries(project: &Project, theme: &Theme) -> Vec<(String, ColorEntry)> {
    let pairs = theme.pairs();
    let weakest = |is_it: &dyn Fn(&ResolvedColor) -> bool| {
        pairs
            .iter()
            .filter(|pair| pair.both().into_iter().any(is_it))
            .map(Pair::distance)
            .reduce(f64::min)
    };
    let mut entries = Vec::new();
    for palette in project.palettes_of(std::slice::from_ref(theme)) {
        let layer = theme.palettes.both().iter().position(|known| known.name.is(&palette.name));
        let identity = layer.map_or(palette.name.value.clone(), |layer| layer.to_string());
        for (slot, entry) in palette.numbered().filter(|(slot, _)| theme.depends_on(palette, *slot))
        {
            // A palette that has only roles gets a slot for each, which would repeat the role.
            let is_from_role = |role: &ResolvedColor| {
                role.origin == ColorOrigin::Literal && *role.defined_at() == entry.color.span
            };
            if theme.roles.iter().any(is_from_role) {
                continue;
            }
            let is_it = |resolved: &ResolvedColor| resolved.is(palette, slot);
            let mut uses: Vec<String> = theme
                .roles
                .iter()
                .filter(|resolved| is_it(resolved))
                .map(ResolvedColor::name)
                .collect();
            uses.insert(0, format!("{} {}", palette.name, palette.describe(slot)));
            let (typed, shown) = (*entry.color, project.display.show(*entry.color));
            let entry = ColorEntry {
                what: uses.join(", "),
                takes: None,
                name: entry.name.as_ref().map(|name| name.value.clone()),
                typed,
                shown,
                weakest: weakest(&is_it),
            };
            entries.push((format!("slot {slot} of {identity}"), entry));
        }
    }
    // Colours that are taken from art change with it, and its own section shows that.
    let inks = theme.every_ink().filter(|ink| ink.origin != ColorOrigin::Art);
    let mut resolved_colors: Vec<&ResolvedColor> = theme.roles.iter().chain(inks).collect();
    resolved_colors.sort_by_key(|resolved| &resolved.label);
    resolved_colors.dedup_by_key(|resolved| &resolved.label);
    entries.extend(resolved_colors.into_iter().map(|resolved| {
        let weakest = weakest(&|other| other.label == resolved.label);
        (
            resolved.label.to_string(),
            ColorEntry {
                what: resolved.name(),
                takes: resolved.palette_slot(),
                name: None,
                typed: resolved.typed(),
                shown: resolved.shown,
                weakest,
            },
        )
    }));
    entries
}
