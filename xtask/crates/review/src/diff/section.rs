//! What the summary says of one theme or sprite.

use super::markdown::text;
use crate::changes::Versions;

#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    /// Sentences, already escaped.
    pub lines: Vec<String>,
    pub colors: Vec<ColorRow>,
    /// Each picture's heading and file.
    pub pictures: Vec<(&'static str, String)>,
}

pub(super) struct ColorRow {
    pub what: String,
    pub before: String,
    pub after: String,
    pub contrast: String,
}

impl Section {
    pub fn new<T>(kind: &str, name: &str, versions: &Versions<T>) -> Self {
        let fate = match versions {
            [None, _] => " (added)",
            [_, None] => " (removed)",
            _ => "",
        };
        Self { title: format!("{kind} {}{fate}", text(name)), ..Self::default() }
    }
}
