//! Makes identifiers for C and C++, where everything that a header defines shares one namespace.
//!
//! Each identifier starts with the output's prefix, so no user's name can come out as a keyword or
//! as one of the platform's macros.

use std::collections::{HashMap, HashSet};

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;
use heck::ToSnakeCase;

use super::identifier::{collision, transliterate};

/// The start of some identifiers, such as `assets_items_heart`.
#[derive(Clone)]
pub(super) struct Stem<'a> {
    snake: String,
    /// The users' names that went into it, so that a collision can be traced to one of them.
    names: Vec<&'a Name>,
}

impl<'a> Stem<'a> {
    pub fn new(prefix: &str) -> Self {
        let mut snake = transliterate(prefix, str::to_snake_case);
        if snake.starts_with(|first: char| first.is_ascii_digit()) {
            snake.insert(0, 'n');
        }
        Self { snake, names: Vec::new() }
    }

    pub fn word(&self, word: &str) -> Self {
        let gap = if word.is_empty() { "" } else { "_" };
        Self { snake: format!("{}{gap}{word}", self.snake), names: self.names.clone() }
    }

    pub fn name(&self, name: &'a Name) -> Self {
        self.name_from(name, 0)
    }

    /// Adds the part of a user's name from the byte `start` on.
    pub fn name_from(&self, name: &'a Name, start: usize) -> Self {
        let mut stem = self.word(&transliterate(&name[start..], str::to_snake_case));
        stem.names.push(name);
        stem
    }

    /// Adds the skin and the theme that tell one colouring from the others.
    pub fn coloring(&self, coloring: &Coloring<'a>) -> Self {
        let stem = coloring.skin.map_or_else(|| self.clone(), |skin| self.skin(skin));
        match coloring.theme {
            Some(theme) => stem.name(theme),
            None => stem,
        }
    }

    /// Adds a skin's name, unless that is `default`, the skin of every group without a legend.
    pub fn skin(&self, name: &'a Name) -> Self {
        if name.is("default") { self.clone() } else { self.name(name) }
    }

    /// Adds a frame's index, unless the sprite has only one frame.
    pub fn frame(&self, index: usize, frames: usize) -> Self {
        if frames == 1 { self.clone() } else { self.word(&index.to_string()) }
    }

    pub fn lower(&self) -> &str {
        &self.snake
    }

    pub fn upper(&self) -> String {
        self.snake.to_ascii_uppercase()
    }

    /// Returns what the names of C functions start with. They have an extra word, because a
    /// program may well have its own `hero_draw`.
    pub fn for_functions(&self) -> String {
        format!("gridsprite_{}", self.snake)
    }
}

/// Hands out identifiers, and reports two things that ask for the same one.
pub(super) struct Scope<'a, 'd> {
    taken: HashMap<String, Vec<&'a Name>>,
    reported: HashSet<[Span; 2]>,
    pub diagnostics: &'d mut Diagnostics,
}

impl<'a, 'd> Scope<'a, 'd> {
    pub fn new(diagnostics: &'d mut Diagnostics) -> Self {
        Self { taken: HashMap::new(), reported: HashSet::new(), diagnostics }
    }

    pub fn lower(&mut self, stem: &Stem<'a>, suffix: &str) -> String {
        self.claim(stem.word(suffix).snake, stem)
    }

    pub fn upper(&mut self, stem: &Stem<'a>, suffix: &str) -> String {
        self.claim(stem.word(suffix).upper(), stem)
    }

    /// Returns every identifier that the scope has handed out.
    pub fn into_identifiers(self) -> Vec<String> {
        self.taken.into_keys().collect()
    }

    fn claim(&mut self, identifier: String, stem: &Stem<'a>) -> String {
        if let Some(earlier) = self.taken.insert(identifier.clone(), stem.names.clone())
            && let Some(first) = name_to_blame(&earlier, &stem.names)
            && let Some(second) = name_to_blame(&stem.names, &earlier)
            && self.reported.insert([first.span.clone(), second.span.clone()])
        {
            self.diagnostics.push(collision(first, second, &identifier));
        }
        identifier
    }
}

/// Picks the name to report for one side of a collision: the last of `names` that the other side
/// does not share, or failing that, the last name of either side.
fn name_to_blame<'a>(names: &[&'a Name], others: &[&'a Name]) -> Option<&'a Name> {
    let is_shared = |name: &Name| others.iter().any(|other| std::ptr::eq(name, *other));
    let unshared = names.iter().rfind(|name| !is_shared(name));
    unshared.or(names.last()).or(others.last()).copied()
}
