//! Identifiers for C and C++, where everything that a header defines shares one namespace.
//!
//! Each is the output's prefix and then some more words, so no name of a user's can come out as a
//! keyword, or as a macro of the platform's.

use std::collections::{HashMap, HashSet};

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;
use heck::ToSnakeCase;

use super::identifier::{collision, spelled};

/// The start of some identifiers, and the users' names that it was made of.
#[derive(Clone)]
pub(super) struct Stem<'a> {
    snake: String,
    names: Vec<&'a Name>,
}

impl<'a> Stem<'a> {
    pub fn new(prefix: &str) -> Self {
        let mut snake = spelled(prefix, str::to_snake_case);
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

    /// With only the part of the name from this byte on.
    pub fn name_from(&self, name: &'a Name, start: usize) -> Self {
        let mut stem = self.word(&spelled(&name[start..], str::to_snake_case));
        stem.names.push(name);
        stem
    }

    /// With the words that tell one colouring from the others.
    pub fn coloring(&self, coloring: &Coloring<'a>) -> Self {
        let stem = coloring.skin.map_or_else(|| self.clone(), |skin| self.skin(skin));
        match coloring.theme {
            Some(theme) => stem.name(theme),
            None => stem,
        }
    }

    /// The skin that every group without a legend has needs no mention.
    pub fn skin(&self, name: &'a Name) -> Self {
        if name.is("default") { self.clone() } else { self.name(name) }
    }

    /// One of a sprite's `frames`. A still needs no number.
    pub fn frame(&self, index: usize, frames: usize) -> Self {
        if frames == 1 { self.clone() } else { self.word(&index.to_string()) }
    }

    pub fn lower(&self) -> &str {
        &self.snake
    }

    pub fn upper(&self) -> String {
        self.snake.to_ascii_uppercase()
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

    /// Every identifier that it has handed out.
    pub fn into_identifiers(self) -> Vec<String> {
        self.taken.into_keys().collect()
    }

    fn claim(&mut self, identifier: String, stem: &Stem<'a>) -> String {
        if let Some(earlier) = self.taken.insert(identifier.clone(), stem.names.clone()) {
            let own = |names: &[&'a Name], others: &[&'a Name]| {
                let is_own =
                    |name: &&&Name| others.iter().all(|other| !std::ptr::eq(**name, *other));
                names.iter().rfind(is_own).or(names.last()).or(others.last()).copied()
            };
            if let Some((first, second)) =
                own(&earlier, &stem.names).zip(own(&stem.names, &earlier))
                && self.reported.insert([first.span.clone(), second.span.clone()])
            {
                self.diagnostics.push(collision(first, second, &identifier));
            }
        }
        identifier
    }
}
