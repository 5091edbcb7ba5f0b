//! Finds the characters that a program's strings use, so that a font can be cut down to them.

mod escape;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::font::symbols;
use gridsprite_model::source::{Source, Spanned};

use self::escape::{Language, Literal};

/// Lists each distinct character with the place of its first use, in the order of the file.
///
/// An escape counts both as the character that it stands for and as the characters that spell it,
/// since not every program interprets escapes. A control character counts only if it is escaped.
pub fn characters(source: &Arc<Source>) -> Result<Vec<Spanned<char>>, Diagnostic> {
    let text = &source.text;
    let language = Language::of(Path::new(&source.name));
    let mut seen: HashSet<char> = HashSet::new();
    let mut found: Vec<Spanned<char>> = Vec::new();
    // The opening quote and the kind of the string literal that the scan is inside, if any.
    let mut open: Option<(char, Literal)> = None;
    let mut escape_end = 0;
    for (at, written) in text.char_indices() {
        let mut add = |character: char, length: usize| {
            // Files that were joined together have byte-order marks inside.
            if character != '\u{FEFF}' && seen.insert(character) {
                found.push(source.span(at..at + length).with(character));
            }
        };
        if !written.is_control() {
            add(written, written.len_utf8());
        }
        if at < escape_end {
            continue;
        }
        match (written, open) {
            ('\n', _) => open = None,
            ('"' | '\'', None) => open = Some((written, Literal::opened_after(&text[..at]))),
            (_, Some((quote, _))) if written == quote => open = None,
            _ => {}
        }
        let escape = match written {
            '\\' => {
                let literal = open.map_or(Literal::Plain, |(_, literal)| literal);
                escape::read_backslash(&text[at..], language, literal)
            }
            '&' => escape::read_xml_reference(&text[at..], language),
            _ => None,
        };
        let Some(escape) = escape else { continue };
        escape_end = at + escape.length;
        let meaning = escape.meaning.ok_or_else(|| unknown_name(source, &text[at..escape_end]))?;
        meaning.chars().for_each(|character| add(character, escape.length));
    }
    Ok(found)
}

/// Lists the LVGL symbols that a program names, each as a range of one character. A font need not
/// have them, since LVGL falls back on its own font.
pub fn symbols(source: &Arc<Source>) -> Vec<Spanned<RangeInclusive<char>>> {
    let mut seen: HashSet<char> = HashSet::new();
    let words = source.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let named = words.filter_map(|word| Some((word, symbols::named(word)?)));
    let firsts = named.filter(|(_, symbol)| seen.insert(*symbol));
    firsts.map(|(word, symbol)| source.span_of(word).with(symbol..=symbol)).collect()
}

fn unknown_name(source: &Arc<Source>, escape: &str) -> Diagnostic {
    let message = format!("cannot tell which character `{escape}` names");
    Diagnostic::error(Code::Syntax, &source.span_of(escape), message)
        .help("write the character itself, or an escape with its number")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn beyond_ascii(name: &str, text: &str) -> String {
        let found = characters(&Source::new(name, text)).unwrap();
        found.iter().map(|it| it.value).filter(|it| !it.is_ascii()).collect()
    }

    #[test]
    fn each_language_has_its_escapes_read() {
        for (name, text, expected) in [
            ("a.json", r#""\u00e4 \ud83d\ude00 \\u00f6""#, "ä😀"),
            ("a.rs", r#""\u{1F600} \U000000DF \x{E9}""#, "😀ßé"),
            ("a.c", r#""21\xC2\xB0" "C \342\202\254""#, "°€"),
            ("a.c", r#""21\xB0 \344\xf6""#, "°äö"),
            ("a.c", r#"L"\x20AC" u8"\xC3\xA4" "\033[0m""#, "€ä"),
            ("a.py", r#""21\xb0C \xdf\xab""#, "°ß«"),
            ("a.py", r#"b"it's \xc2\xb0" + '\xc2'"#, "°Â"),
            ("a.xml", "<s>21&#176; &#x20AC; &amp;#228;</s>", "°€"),
            ("a.c", "f(&deg); p = &deg;", ""),
            ("a.txt", r"C:\users\xavier \N \u12 &#; &", ""),
        ] {
            assert_eq!(beyond_ascii(name, text), expected, "{text}");
        }
    }

    #[test]
    fn an_entity_of_xml_gives_its_character() {
        let found = characters(&Source::new("a.xml", "&lt;")).unwrap();
        assert_eq!(String::from_iter(found.iter().map(|it| it.value)), "&<lt;");
    }

    #[test]
    fn an_escape_by_name_is_refused() {
        for (name, escape) in [("a.py", r"\N{DEGREE SIGN}"), ("a.html", "&deg;")] {
            let error = characters(&Source::new(name, format!("21{escape}C"))).err().unwrap();
            assert!(error.message().contains(escape), "{error}");
        }
    }
}
