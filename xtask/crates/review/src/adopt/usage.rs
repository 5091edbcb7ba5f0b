//! Works out what the project does with each slot and role, and which of them are seen together.

use std::collections::{BTreeMap, BTreeSet};

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;

use super::art::{ArtUsage, Border};
use super::grounds;
use super::uses::ColorUses;

/// The facts about a project that its look is judged by. No new colour affects them.
pub(super) struct Usage {
    /// What each slot and role is used for, indexed by use.
    pub parts: Vec<Part>,
    /// The pairs of uses that are seen together, each with the lower use first.
    relations: BTreeMap<[usize; 2], Relation>,
    /// The large grounds of the picture that choices are shown by.
    pub main_grounds: Vec<usize>,
}

/// The part that one slot or role plays.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    /// If false, the project never draws with it. A program still may.
    pub is_drawn: bool,
    pub is_ink: bool,
    /// True if a rule or the board says that things are drawn on it.
    pub is_background: bool,
    pub is_large_ground: bool,
    /// True for the board's squares, which are large grounds that alternate.
    pub is_checkered: bool,
    /// The largest share that it has of the inside of any sprite.
    pub body: f32,
}

/// How two uses are seen together. Any two in a rule, on the board or in one skin have a relation.
#[derive(Clone, Copy, Default)]
pub(super) struct Relation {
    /// How much they touch in the art, from 0 to 1. See [`Border::share`].
    pub border: f32,
    /// True if a rule holds them apart.
    pub is_checked: bool,
}

impl Usage {
    pub fn new(project: &Project, theme: &Theme, uses: &ColorUses) -> Self {
        let grounds = grounds::by_picture(project, theme, uses);
        let mut usage = Self {
            parts: vec![Part::default(); uses.free()],
            relations: BTreeMap::new(),
            main_grounds: grounds.first().cloned().unwrap_or_default(),
        };
        let index_of = |resolved: &ResolvedColor| uses.free_use_of(resolved);
        for index in theme.all_colors().filter_map(index_of) {
            usage.parts[index].is_drawn = true;
        }
        for index in theme.backgrounds().filter_map(index_of) {
            usage.parts[index].is_background = true;
        }
        for index in theme.squares.iter().filter_map(index_of) {
            usage.parts[index].is_checkered = true;
        }
        for index in grounds.concat() {
            usage.parts[index].is_large_ground = true;
        }

        for pair in theme.constraints().iter().flat_map(|constraint| constraint.pairs()) {
            if let [Some(one), Some(other)] = pair.both().map(index_of) {
                usage.relate(one, other).is_checked = true;
            }
        }
        // Many skins draw with the same uses, whose pairs need relating only once.
        let mut sets: BTreeSet<BTreeSet<usize>> = BTreeSet::new();
        sets.insert(theme.squares.iter().filter_map(index_of).collect());
        for group in project.groups.iter().filter(|group| group.follows_theme()) {
            let art = ArtUsage::of(group);
            for skin in 0..group.skins().len() {
                let inks = theme.inks(group, skin).iter();
                let inks: Vec<Option<usize>> = inks.map(|ink| index_of(ink.as_ref()?)).collect();
                usage.add_skin(&inks, &art);
                sets.insert(inks.into_iter().flatten().collect());
            }
        }
        for set in &sets {
            for &one in set {
                for &other in set.range(..one) {
                    usage.relate(one, other);
                }
            }
        }
        usage
    }

    pub fn relation(&self, one: usize, other: usize) -> Option<Relation> {
        self.relations.get(&[one.min(other), one.max(other)]).copied()
    }

    fn relate(&mut self, one: usize, other: usize) -> &mut Relation {
        self.relations.entry([one.min(other), one.max(other)]).or_default()
    }

    /// Records what one skin draws. `inks` holds the use that draws each value of the art.
    fn add_skin(&mut self, inks: &[Option<usize>], art: &ArtUsage) {
        for (value, ink) in inks.iter().enumerate() {
            let Some(ink) = *ink else { continue };
            let part = &mut self.parts[ink];
            part.is_ink = true;
            part.body = part.body.max(art.body.get(value).copied().unwrap_or(0.0));
        }
        for &Border { values, share } in &art.borders {
            if let [Some(one), Some(other)] = values.map(|value| *inks.get(value)?) {
                let relation = self.relate(one, other);
                relation.border = relation.border.max(share);
            }
        }
    }
}

impl Part {
    /// Returns how much the colour's look matters, by how much of the picture it may fill.
    pub fn weight(self) -> f32 {
        if self.is_background || self.is_large_ground {
            2.5
        } else if self.is_ink {
            1.5
        } else if self.is_drawn {
            1.0
        } else {
            0.3
        }
    }
}
