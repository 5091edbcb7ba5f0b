//! Makes users' names and text safe to put in source code, as identifiers and as comments.

use std::collections::HashMap;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;

/// A letter case, such as `heck::ToSnakeCase::to_snake_case`.
pub(super) type Case = fn(&str) -> String;

/// Turns names that share a namespace into identifiers, and reports any two that come out alike.
pub(super) fn identifiers<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    case: Case,
    reserved: &[&str],
    diagnostics: &mut Diagnostics,
) -> Vec<String> {
    let mut taken: HashMap<String, &Name> = HashMap::new();
    let convert = |name: &'a Name| {
        let identifier = identifier(name, case, reserved);
        if let Some(first) = taken.insert(identifier.clone(), name) {
            diagnostics.push(collision(first, name, &identifier));
        }
        identifier
    };
    names.into_iter().map(convert).collect()
}

pub(super) fn collision(first: &Name, second: &Name, identifier: &str) -> Diagnostic {
    let message = format!("`{first}` and `{second}` both become the identifier `{identifier}`");
    Diagnostic::error(Code::Duplicate, &second.span, message)
        .also(&first.span, "the other name")
        .help("rename one of them")
}

/// Spells a name in ASCII letters, digits and underscores.
pub(super) fn transliterate(name: &str, case: Case) -> String {
    let word = case(&deunicode::deunicode(name));
    if !word.is_empty() {
        return word;
    }
    // Punctuation alone, as in a font's `+.txt`, is transliterate by code point.
    let points: Vec<String> = name.chars().map(|c| format!("u{:04x}", u32::from(c))).collect();
    case(&points.join(" "))
}

/// Turns a name into an identifier that neither starts with a digit nor is a reserved word.
pub(super) fn identifier(name: &str, case: Case, reserved: &[&str]) -> String {
    let mut word = transliterate(name, case);
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        word.insert(0, '_');
    }
    if reserved.contains(&word.as_str()) {
        word.push('_');
    }
    word
}

/// Replaces the characters that could end a line comment, or reorder the text that follows it.
pub(super) fn comment(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), "\u{FFFD}")
}

/// Makes text safe for a line comment in C. There a line that ends in a backslash, or in the
/// trigraph for one, would also swallow the next line.
pub(super) fn c_comment(text: &str) -> String {
    let text = comment(text);
    let joins_next_line = ["\\", "??/"].iter().any(|ending| text.trim_end().ends_with(ending));
    if joins_next_line { text + " ." } else { text }
}

#[cfg(test)]
mod tests {
    use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

    use super::*;

    #[test]
    fn awkward_names_become_identifiers() {
        let snake = |name| identifier(name, str::to_snake_case, &["type"]);
        assert_eq!(snake("2-up"), "_2_up");
        assert_eq!(snake("type"), "type_");
        assert_eq!(snake("König"), "konig");
        assert_eq!(snake("Ko\u{308}nig"), "konig");
        assert_eq!(identifier("+", str::to_shouty_snake_case, &[]), "U002B");
        assert_eq!(identifier("NES+PR32", str::to_upper_camel_case, &[]), "NesPr32");
    }
}
