//! Makes safe and distinct file names of users' names.

use std::collections::HashSet;

const LONGEST: usize = 100;

/// Those that have been given out, in lower case.
#[derive(Default)]
pub(super) struct Stems(HashSet<String>);

impl Stems {
    /// Gives one that is safe in a file's name and in a link, and that no other file has.
    pub fn add(&mut self, name: &str) -> String {
        let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !"+_".contains(c);
        let mut stem = deunicode::deunicode(name).replace(is_unsafe, "-");
        stem.truncate(LONGEST);
        while !self.0.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{}", self.0.len());
        }
        stem
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
