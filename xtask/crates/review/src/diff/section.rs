//! Defines one section of the summary, and escapes users' text for it.

use crate::changes::Versions;

#[derive(Default)]
pub(super) struct DiffSection {
    pub title: String,
    /// Sentences that are already escaped.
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

impl DiffSection {
    pub fn new<T>(kind: &str, name: &str, versions: &Versions<T>) -> Self {
        let fate = match versions {
            [None, _] => " (added)",
            [_, None] => " (removed)",
            _ => "",
        };
        Self { title: format!("{kind} {}{fate}", escape(name)), ..Self::default() }
    }
}

/// Escapes users' text, by writing whatever Markdown or HTML could interpret as a character
/// reference. An underscore inside a word means nothing to Markdown, so it stays.
pub(super) fn escape(words: &str) -> String {
    let characters: Vec<char> = words.chars().collect();
    let is_in_word = |at: usize| {
        [at.wrapping_sub(1), at + 1]
            .iter()
            .all(|&at| characters.get(at).is_some_and(|c| c.is_alphanumeric()))
    };
    let escaped = characters.iter().enumerate().map(|(at, &character)| {
        if character.is_alphanumeric()
            || " +-,()/".contains(character)
            || (character == '_' && is_in_word(at))
        {
            character.to_string()
        } else {
            format!("&#{};", u32::from(character))
        }
    });
    escaped.collect()
}
