//! Keeps a fix from blending two of a theme's grounds. No rule need hold a page apart from its
//! cards, but giving them one colour would erase the cards.

use std::collections::HashSet;

use gridsprite_model::color::Rgb;

use super::edit::Edit;
use super::search::distance_from;
use crate::resolve::color::ResolvedColor;
use crate::resolve::theme::Theme;

/// Two grounds must keep this share of the distance between them, or `PLAINLY_APART` if that is
/// less.
const KEPT_SHARE: f32 = 0.5;
const PLAINLY_APART: f32 = 0.03;

/// Each two different grounds of a theme, of which an edit moves only the first.
pub(super) struct Grounds<'a>(Vec<[&'a ResolvedColor; 2]>);

impl<'a> Grounds<'a> {
    pub fn reached_by(edit: &Edit<'_>, themes: &'a [Theme]) -> Self {
        let mut pairs: Vec<[&ResolvedColor; 2]> = Vec::new();
        for theme in themes {
            // A rule may also name art as a ground. That has many shades, which are no flat areas.
            let of_roles = theme.backgrounds().filter(|it| it.last_step().role.is_some());
            let mut seen: HashSet<(Rgb, bool)> = HashSet::new();
            let (moved, fixed): (Vec<_>, Vec<_>) = (of_roles.chain(&theme.squares))
                .filter(|ground| seen.insert((ground.shown, edit.moves(ground))))
                .partition(|ground| edit.moves(ground));
            for one in moved {
                let others = fixed.iter().filter(|other| other.shown != one.shown);
                pairs.extend(others.map(|other| [one, *other]));
            }
        }
        Self(pairs)
    }

    /// Returns true if all stay distinct. `shown_after` gives the new colour of one that moves.
    pub fn stay_apart(&self, shown_after: impl Fn(&ResolvedColor) -> Rgb) -> bool {
        self.0.iter().all(|[moved, other]| {
            let away = distance_from(other.shown);
            away(shown_after(moved)) >= (KEPT_SHARE * away(moved.shown)).min(PLAINLY_APART)
        })
    }
}
