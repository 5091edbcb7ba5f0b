//! The smallest edits that mend a failure and cause no other.
//!
//! One line can reach many themes, through inheritance and through roles. So an edit is judged by
//! every pair, in every theme, that it would change.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::search::nearest;
use crate::config::rule::Thresholds;
use crate::config::syntax::toml_key;
use crate::import::kind::extension;
use crate::model::color::Rgb;
use crate::model::palette::{Palette, Slot};
use crate::model::vision::{Appearance, oklab_distance_from};
use crate::resolve::paint::{Choice, Paint};
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;
use crate::source::Span;

/// A project with more colours than this to mend needs a rethink, and searching on would be slow.
const MOST_SEARCHES: usize = 64;
/// No search for a colour begins once a run has tried this many. One that finds none tries 65,536.
const MOST_TRIED: usize = 200_000;

/// Lines of help.
type Help = Vec<String>;

pub(super) struct Fixer<'a> {
    project: &'a Project,
    pairs: Vec<Pair<'a>>,
    /// The outcome of each search, by the line that it would change and the palette it was for.
    searched: HashMap<(&'a Span, &'a str), Option<Help>>,
    tried: Cell<usize>,
}

/// What an edit reaches.
#[derive(Clone, Copy)]
struct Edit<'a> {
    line: &'a Span,
    /// If set, the line stays, and this palette overrides it for itself and those that extend it.
    only_under: Option<&'a Palette>,
}

impl<'a> Edit<'a> {
    /// Changing the line itself comes first, then overriding it in `palette`, where that differs.
    fn ways(line: &'a Span, palette: Option<&'a Palette>) -> impl Iterator<Item = Self> {
        let elsewhere =
            palette.filter(|palette| palette.file() != line.source.name && is_toml(palette.file()));
        [None]
            .into_iter()
            .chain(elsewhere.map(Some))
            .map(move |only_under| Self { line, only_under })
    }

    fn reaches(&self, line: &Span, palette: &Palette) -> bool {
        line == self.line && self.only_under.is_none_or(|base| palette.is_or_extends(base))
    }
}

impl<'a> Fixer<'a> {
    /// `themes` may hold one that the project does not check, which a fix must not break either.
    pub fn new(project: &'a Project, themes: &'a [Theme]) -> Self {
        let unlisted = themes
            .iter()
            .filter(|theme| !project.themes.iter().any(|listed| listed.name.is(&theme.name)));
        let pairs = project.themes.iter().chain(unlisted).flat_map(Theme::pairs).collect();
        Self { project, pairs, searched: HashMap::new(), tried: Cell::new(0) }
    }

    /// A slot and a colour that would do: for `culprit` if it can be mended, and
    /// otherwise for the other of the pair.
    pub fn suggest(&mut self, pair: &Pair<'a>, culprit: &'a Paint) -> Help {
        if self.searched.len() >= 2 * MOST_SEARCHES {
            return vec![format!(
                "change {} or its slot; mend the errors above to get suggestions",
                culprit.label
            )];
        }
        let rival = pair.rival_of(culprit);
        let sides = [(culprit, rival), (rival, culprit)];
        let slot = sides.iter().find_map(|(paint, rival)| {
            let choice = paint.choice_apart_from(rival);
            self.once(&choice.span, &choice.palette, |fixer| fixer.slot(paint, choice))
        });
        let color = sides.iter().find_map(|(paint, _)| {
            self.once(paint.defined_at(), &paint.palette, |fixer| fixer.color(paint))
        });
        let or = |found: Option<Help>, none: &str| found.unwrap_or_else(|| vec![none.to_owned()]);
        [
            or(slot, "no other slot, for either colour, passes all of that colour's rules"),
            or(color, "no new colour, for either slot, passes all of that slot's rules"),
        ]
        .concat()
    }

    fn once(
        &mut self,
        line: &'a Span,
        palette: &'a Palette,
        search: impl FnOnce(&Self) -> Option<Help>,
    ) -> Option<Help> {
        let key = (line, palette.name.as_str());
        if !self.searched.contains_key(&key) {
            self.searched.insert(key, search(self));
        }
        self.searched[&key].clone()
    }

    fn slot(&self, paint: &Paint, choice: &'a Choice) -> Option<Help> {
        let palette = &*choice.palette;
        let redrawn =
            self.project.groups.iter().find_map(|group| group.slots_to_redraw(&choice.span));
        let away = oklab_distance_from(paint.typed());
        let mut slots: Vec<(f32, Slot)> =
            palette.numbered().map(|(slot, entry)| (away(*entry.color), slot)).collect();
        slots.retain(|(_, slot)| redrawn.as_ref().is_none_or(|allowed| allowed.contains(&slot.0)));
        slots.sort_by(|a, b| a.0.total_cmp(&b.0));

        let ways = Edit::ways(&choice.span, choice.role.as_ref().map(|_| palette));
        let mut fixes: Vec<(Edit<'_>, Slot)> = ways
            .filter_map(|edit| {
                Some((edit, slots.iter().find(|(_, slot)| self.passes_with_slot(edit, *slot))?.1))
            })
            .collect();
        // An override has fewer themes to satisfy, so it is worth naming too if it gets nearer.
        fixes.dedup_by_key(|(_, slot)| *slot);
        let worded = fixes.iter().map(|&(edit, slot)| {
            let action = match (edit.only_under, &choice.role) {
                (Some(palette), Some(role)) => {
                    format!("add `{} = {slot}` to [roles] in {}", toml_key(role), palette.file())
                }
                _ if edit.line.source.text.is_empty() => {
                    format!("repaint those pixels, first in {:?}", edit.line)
                }
                _ if redrawn.is_some() => {
                    format!("redraw the group's pixels like {:?} with `{:x}`", edit.line, slot.0)
                }
                _ => format!("write `{slot}` at {:?}", edit.line),
            };
            let scope =
                edit.only_under.map_or(String::new(), |palette| format!(" under {}", palette.name));
            let (label, color) = (&paint.label, &palette.slot(slot).color);
            format!(
                "the nearest slot that passes for {label}{scope} is {}, {color}: {action}",
                palette.describe(slot)
            )
        });
        (!fixes.is_empty()).then(|| worded.collect())
    }

    fn passes_with_slot(&self, edit: Edit<'_>, slot: Slot) -> bool {
        let palette_after = |paint: &'a Paint| -> Option<&'a Arc<Palette>> {
            Some(
                &paint
                    .choices
                    .iter()
                    .find(|choice| edit.reaches(&choice.span, &choice.palette))?
                    .palette,
            )
        };
        let mut reached =
            self.project.themes.iter().flat_map(Theme::paints).filter_map(palette_after);
        reached.all(|palette| slot.index() < palette.slots.len())
            && self
                .pairs
                .iter()
                .filter(|pair| pair.both().into_iter().any(|paint| palette_after(paint).is_some()))
                .all(|pair| {
                    let [a, b] = pair.both().map(|paint| match palette_after(paint) {
                        Some(palette) => {
                            Some(self.project.display.show(*palette.slots.get(slot.index())?.color))
                        }
                        None => Some(paint.shown),
                    });
                    a.zip(b).is_some_and(|(a, b)| {
                        Candidate::new(a).stands_apart(&Candidate::new(b), pair.least)
                    })
                })
    }

    fn color(&self, paint: &'a Paint) -> Option<Help> {
        if self.tried.get() >= MOST_TRIED {
            return Some(vec!["mend the errors above to get a colour for this one too".to_owned()]);
        }
        let (palette, slot) = (&*paint.palette, paint.slot);
        Edit::ways(paint.defined_at(), Some(palette)).find_map(|edit| {
            let color = self.nearest_color(paint, edit)?;
            let action = match (edit.only_under, &palette.slot(slot).pin) {
                (Some(palette), _) => {
                    format!("add `{slot} = \"{color}\"` to [slots] in {}", palette.file())
                }
                _ if !is_toml(&edit.line.source.name) => {
                    format!("set slot {slot} to it in {}", edit.line.source.name)
                }
                (None, None) => format!("write `\"{color}\"` at {:?}", edit.line),
                (None, Some(_)) => format!(
                    "write `\"{color}\"` at {:?} and pin it to `0x{:04X}`",
                    edit.line,
                    color.to_rgb565()
                ),
            };
            Some(vec![format!(
                "the nearest colour that passes for {} is {color}: {action}",
                paint.label
            )])
        })
    }

    fn nearest_color(&self, paint: &Paint, edit: Edit<'_>) -> Option<Rgb> {
        let display = self.project.display;
        let mut rivals: Vec<(Candidate, Thresholds)> = Vec::new();
        for pair in &self.pairs {
            let rival =
                match pair.both().map(|paint| edit.reaches(paint.defined_at(), &paint.palette)) {
                    [true, true] if !pair.passes() => return None,
                    [true, false] => pair.other.shown,
                    [false, true] => pair.subject.shown,
                    _ => continue,
                };
            if !rivals.iter().any(|(known, least)| (known.shown, *least) == (rival, pair.least)) {
                rivals.push((Candidate::new(rival), pair.least));
            }
        }
        // Landing on another slot's displayed colour would trade the error for a `collapse`,
        // unless it is that very colour.
        let holds_it = |palette: &&Arc<Palette>| {
            palette
                .slots
                .get(paint.slot.index())
                .is_some_and(|entry| edit.reaches(&entry.color.span, palette))
        };
        let neighbours: Vec<Rgb> = (self.project.palettes.iter().filter(holds_it))
            .flat_map(|palette| palette.numbered().filter(|(slot, _)| *slot != paint.slot))
            .map(|(_, entry)| *entry.color)
            .collect();
        let collapses = |color: Rgb| {
            neighbours
                .iter()
                .any(|other| *other != color && display.show(*other) == display.show(color))
        };
        let passes = |color: Rgb| {
            let candidate = Candidate::new(display.show(color));
            // RGB distance is by far the cheaper test, so all of it comes first.
            rivals
                .iter()
                .all(|(rival, least)| candidate.shown.distance(rival.shown) >= least.distance)
                && rivals.iter().all(|(rival, least)| candidate.stands_apart(rival, *least))
        };
        // On a display with few colours, every one that passes may be taken.
        let mut fallback = None;
        let found = nearest(paint.typed(), |color| {
            self.tried.set(self.tried.get() + 1);
            let passes = passes(color);
            fallback = fallback.or(passes.then_some(color));
            passes && !collapses(color)
        });
        found.or(fallback)
    }
}

/// A displayed colour, whose appearance is worked out only if a rule asks for it.
struct Candidate {
    shown: Rgb,
    appearance: OnceCell<Appearance>,
}

impl Candidate {
    fn new(shown: Rgb) -> Self {
        Self { shown, appearance: OnceCell::new() }
    }

    fn appearance(&self) -> &Appearance {
        self.appearance.get_or_init(|| Appearance::of(self.shown))
    }

    fn stands_apart(&self, other: &Self, least: Thresholds) -> bool {
        self.shown.distance(other.shown) >= least.distance
            && least.delta_e.is_none_or(|least| {
                self.appearance().least_difference(other.appearance()).0 >= least
            })
    }
}

/// Only gridsprite's own palettes have overrides, and colours that can be typed in.
fn is_toml(file: &str) -> bool {
    extension(Path::new(file)) == "toml"
}
