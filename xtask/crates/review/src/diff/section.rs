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
        Self::titled(&format!("{kind} {name}"), versions)
    }

    pub fn titled<T>(title: &str, versions: &Versions<T>) -> Self {
        let fate = match versions {
            [None, _] => " (added)",
            [_, None] => " (removed)",
            _ => "",
        };
        Self { title: escape(title) + fate, ..Self::default() }
    }
}

/// Writes the line that names the themes in which a change shows, besides the one that is pictured.
pub(super) fn other_themes<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let names: Vec<String> = names.map(escape).collect();
    (!names.is_empty()).then(|| format!("Also in {}", names.join(", ")))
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
