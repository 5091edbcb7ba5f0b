//! Decides which edits a hint or a fix may make.
//!
//! Two things never change: a theme that passes, and a locked slot or role. An edit that would
//! reach one of those is refused, unless it is in a palette that only inherits the edit. That
//! palette is then given an override with its present value.

use std::collections::HashSet;
use std::fmt;

use gridsprite_model::palette::Palette;

use super::edit::{Edit, EditKind, EntryKey, Shield};
use super::rank::{AddedEntries, Rank};
use crate::resolve::color::{ColorOrigin, LookupStep, ResolvedColor};
use crate::resolve::pair::Pair;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

/// What a run of fixes remembers about the project as the user left it.
#[derive(Clone, Default)]
pub struct Baseline {
    /// The names of the themes that passed before any fix.
    passing: HashSet<String>,
    pub added: AddedEntries,
}

impl Baseline {
    pub fn of<'a>(themes: impl IntoIterator<Item = &'a Theme>) -> Self {
        let passing = themes.into_iter().filter(|theme| theme.passes());
        let passing = passing.map(|theme| theme.name.value.clone()).collect();
        Self { passing, added: AddedEntries::default() }
    }
}

/// The edits that could fix one pair.
#[derive(Default)]
pub struct Candidates<'a> {
    /// The edits that are allowed, with the lowest rank first.
    pub allowed: Vec<(Rank, Edit<'a>)>,
    /// Why the others are not, without repeats.
    pub obstacles: Vec<Obstacle>,
}

/// Why an edit is not allowed.
#[derive(Clone, PartialEq)]
pub enum Obstacle {
    /// It would change the locked slot or role with this description.
    Locked(String),
    /// It would change the theme of this name.
    Passes(String),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Locked(what) => write!(f, "{what}, which is locked"),
            Self::Passes(theme) => write!(f, "{theme}, which passes"),
        }
    }
}

/// Something that an edit reaches and must not change.
struct Conflict<'a> {
    /// The override that would protect it, if an override can.
    shield: Option<Shield<'a>>,
    obstacle: Obstacle,
}

#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub project: &'a Project,
    /// Every theme that an edit could change, including those that the manifest leaves out.
    pub themes: &'a [&'a Theme],
    pub baseline: &'a Baseline,
}

impl<'a> Policy<'a> {
    /// Lists the edits to either colour of a pair. Among equals, those to `first` come first.
    pub fn candidates(&self, pair: &Pair<'a>, first: &'a ResolvedColor) -> Candidates<'a> {
        let second = pair.rival_of(first);
        let mut candidates = Candidates::default();
        for (target, rival) in [(first, second), (second, first)] {
            for kind in self.kinds(target, rival) {
                let ways: Vec<_> =
                    Edit::ways(target, kind).into_iter().map(|it| self.permit(it)).collect();
                // The last way reaches the fewest themes, so its obstacle is the one that matters.
                if let Some(Err(obstacle)) = ways.last()
                    && !candidates.obstacles.contains(obstacle)
                {
                    candidates.obstacles.push(obstacle.clone());
                }
                candidates.allowed.extend(ways.into_iter().flatten());
            }
        }
        candidates.allowed.sort_by_key(|(rank, _)| *rank);
        candidates
    }

    /// Lists each kind of edit that would move `target` and leave `rival` where it is.
    fn kinds(&self, target: &'a ResolvedColor, rival: &ResolvedColor) -> Vec<EditKind<'a>> {
        // A group's own colours are in its art, where no line can change them.
        if target.origin == ColorOrigin::Art {
            return Vec::new();
        }
        let own_steps = target.lookup_steps().filter(|step| !rival.goes_through(step));
        let (mut steps, uses): (Vec<&LookupStep>, Vec<&LookupStep>) =
            own_steps.rev().partition(|step| step.role.is_some());
        // The place where the colour is used is edited only if no role can be.
        if steps.is_empty() {
            steps.extend(uses.into_iter().filter(|step| self.is_drawn_with(step)));
        }
        // A role that is a colour is better given a new colour than a slot.
        if target.origin == ColorOrigin::Literal {
            steps.retain(|step| step.span != *target.defined_at());
        }
        steps.into_iter().map(EditKind::Repoint).chain([EditKind::Recolor]).collect()
    }

    /// Returns true if a step is an ink or a board's square. Any other is in a rule, and editing a
    /// rule would make it pass with nothing fixed.
    fn is_drawn_with(&self, step: &LookupStep) -> bool {
        let mut squares = self.project.board.iter().flat_map(|board| &board.squares);
        squares.any(|square| square.span == step.span)
            || self.project.groups.iter().any(|group| group.names_ink_at(&step.span))
    }

    /// Ranks an edit and adds the shields that it needs, or says why it cannot be made.
    fn permit(&self, mut edit: Edit<'a>) -> Result<(Rank, Edit<'a>), Obstacle> {
        let home = edit.palette();
        let is_heir =
            |it: &Palette| edit.file() == home.file() && it.extends(home) && !it.is_foreign();
        let mut shields: Vec<Shield<'a>> = Vec::new();
        for Conflict { shield, obstacle } in self.conflicts(&edit) {
            let shield = shield.filter(|shield| is_heir(shield.palette)).ok_or(obstacle)?;
            if !shields.iter().any(|known| covers(known, &shield)) {
                shields.retain(|known| !covers(&shield, known));
                shields.push(shield);
            }
        }
        edit.shields = shields;

        let colors = self.themes.iter().flat_map(|theme| theme.all_colors());
        let moved = colors.filter(|color| edit.moves(color));
        let displaced = self.baseline.added.displaced_choices(&edit, moved);
        // Pointing a role away from the slot that was written for it would get round the lock.
        if let Some(color) = displaced.iter().find(|color| color.palette.locks_slot(color.slot)) {
            return Err(Obstacle::Locked(color.palette.describe(color.slot)));
        }
        let rank =
            if displaced.is_empty() { self.baseline.added.rank(&edit) } else { Rank::OwnColor };
        Ok((rank, edit))
    }

    /// Lists everything that the edit reaches and must not change.
    fn conflicts(&self, edit: &Edit<'a>) -> Vec<Conflict<'a>> {
        let mut conflicts: Vec<Conflict<'a>> = Vec::new();
        for &theme in self.themes {
            let passes = self.baseline.passing.contains(theme.name.as_str());
            let mut note_color = |color: &'a ResolvedColor, obstacle: &dyn Fn() -> Obstacle| {
                let Some(palette) = edit.palette_for(color) else { return };
                let key = match edit.kind {
                    EditKind::Repoint(_) => edit.key(),
                    EditKind::Recolor => Some(EntryKey::holding(color)),
                };
                let shield = key.map(|key| Shield { palette, key });
                conflicts.push(Conflict { shield, obstacle: obstacle() });
            };
            let theme_passes = || Obstacle::Passes(theme.name.value.clone());

            for (role, color) in self.project.roles.iter().zip(&theme.roles) {
                if theme.palettes.layer(role.layer).locks_role(&role.name) {
                    note_color(color, &|| Obstacle::Locked(color.label.to_string()));
                }
            }
            if passes {
                theme.all_colors().for_each(|color| note_color(color, &theme_passes));
            }
            // A slot that nothing draws with still counts, since a program may use it.
            for palette in theme.palettes.both() {
                let slots = palette.numbered().map(|(slot, _)| slot);
                for slot in slots.filter(|&slot| edit.adjustments(palette, slot).is_some()) {
                    let obstacle = if palette.locks_slot(slot) {
                        Obstacle::Locked(palette.describe(slot))
                    } else if passes && theme.depends_on(palette, slot) {
                        theme_passes()
                    } else {
                        continue;
                    };
                    let shield = Some(Shield { palette, key: EntryKey::Slot(slot) });
                    conflicts.push(Conflict { shield, obstacle });
                }
            }
        }
        conflicts
    }
}

/// Returns true if `shield` makes `other` needless, because that palette inherits it.
fn covers(shield: &Shield<'_>, other: &Shield<'_>) -> bool {
    shield.key == other.key && other.palette.is_or_extends(shield.palette)
}
