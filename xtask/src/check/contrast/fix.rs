//! The smallest edits that mend a failure and cause no other.
//!
//! One line can reach many themes, through inheritance and through roles. So an edit is judged by
//! every pair, in every theme, that it would change.

use std::cell::Cell;
use std::collections::HashMap;

use super::{other_color, other_slot};
use crate::model::palette::Palette;
use crate::resolve::paint::Paint;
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
        let mut sides = vec![(culprit, rival), (rival, culprit)];
        // A group's own colours are in its art, where no line can change them.
        sides.retain(|(paint, _)| self.project.palettes.holds(&paint.palette));
        let slot = sides.iter().find_map(|(paint, rival)| {
            let choice = paint.choice_apart_from(rival);
            self.once(&choice.span, &choice.palette, |fixer| {
                other_slot::suggest(fixer.project, &fixer.pairs, paint, choice)
            })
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

    fn color(&self, paint: &Paint) -> Option<Help> {
        if self.tried.get() >= MOST_TRIED {
            return Some(vec!["mend the errors above to get a colour for this one too".to_owned()]);
        }
        Some(vec![other_color::suggest(self.project, &self.pairs, paint, &self.tried)?])
    }
}
