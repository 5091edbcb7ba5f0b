//! Escapes users' words, so that Markdown shows just those words.

/// Users' words, with everything that Markdown or HTML could read into them made a character
/// reference. An underscore inside a word means nothing to Markdown, so it stays.
pub(super) fn text(words: &str) -> String {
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
