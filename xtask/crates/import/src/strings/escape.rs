//! Reads the character escapes of C, Python, JSON, Rust and XML.

use std::path::Path;

use crate::kind::extension;

/// How far to search for the end of an escape. The longest name in Unicode has 88 characters.
const LONGEST_NAME: usize = 100;
const XML_ENTITIES: [(&str, char); 5] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];

/// A family of languages that read escapes alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    /// `\xB0` is a character, as in Python and JavaScript.
    Script,
    /// `&name;` is an entity.
    Markup,
    /// `\xC2\xB0` is two bytes, as in C and gettext.
    Other,
}

/// The kind of a string literal, which the letter before its opening quote gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Literal {
    Plain,
    /// Python's `b"..."`.
    Bytes,
    /// C's `L"..."`, `u"..."` and `U"..."`.
    Wide,
}

pub(super) struct Escape {
    /// How many bytes of the source it takes.
    pub length: usize,
    /// The text that it stands for, or `None` if it gives a character by a name that is not known.
    pub meaning: Option<String>,
}

impl Language {
    pub fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            "py" | "pyi" | "js" | "mjs" | "ts" | "qml" | "yaml" | "yml" | "toml" => Self::Script,
            "xml" | "html" | "htm" | "xhtml" | "svg" | "xlf" | "xliff" | "resx" => Self::Markup,
            _ => Self::Other,
        }
    }
}

impl Literal {
    /// Returns the kind of literal that a quote opens. `before` is all the text before the quote.
    pub fn opened_after(before: &str) -> Self {
        let mut backwards = before.chars().rev();
        let prefix = backwards.next();
        let ends_a_word = backwards.next().is_some_and(char::is_alphanumeric);
        match (prefix, ends_a_word) {
            (Some('b' | 'B'), false) => Self::Bytes,
            (Some('L' | 'u' | 'U'), false) => Self::Wide,
            _ => Self::Plain,
        }
    }
}

impl Escape {
    fn of(code: u32, length: usize) -> Option<Self> {
        Some(Self { length, meaning: Some(char::from_u32(code)?.into()) })
    }
}

/// Reads the escape at the start of `text`, which must start with a backslash.
pub(super) fn read_backslash(text: &str, language: Language, literal: Literal) -> Option<Escape> {
    match text.as_bytes()[1..] {
        [kept @ (b'\\' | b'"' | b'\''), ..] => Escape::of(kept.into(), 2),
        [b'N', b'{', ..] => {
            Some(Escape { length: 4 + up_to(&text[3..], b'}')?.len(), meaning: None })
        }
        [b'u' | b'x', b'{', ..] => {
            let digits = up_to(&text[3..], b'}')?;
            Escape::of(number(digits, 16)?, digits.len() + 4)
        }
        [b'U', ..] => Escape::of(number(text.get(2..10)?, 16)?, 10),
        [b'u', ..] => read_utf16(text),
        [b'x', ..] if literal == Literal::Wide && language == Language::Other => {
            let digits = leading_digits(&text[2..], 16, 8);
            Escape::of(number(digits, 16)?, digits.len() + 2)
        }
        _ if language == Language::Script && literal != Literal::Bytes => {
            let (code, length) = read_byte(text)?;
            Escape::of(code.into(), length)
        }
        _ => read_byte_run(text),
    }
}

/// Reads the XML character or entity reference at the start of `text`, which must start with `&`.
pub(super) fn read_xml_reference(text: &str, language: Language) -> Option<Escape> {
    let name = up_to(&text[1..], b';')?;
    let length = name.len() + 2;
    if let Some(digits) = name.strip_prefix('#') {
        let code = match digits.strip_prefix(['x', 'X']) {
            Some(hex) => number(hex, 16)?,
            None => number(digits, 10)?,
        };
        return Escape::of(code, length);
    }
    if let Some(&(_, character)) = XML_ENTITIES.iter().find(|(known, _)| *known == name) {
        return Escape::of(character.into(), length);
    }
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_name && language == Language::Markup).then_some(Escape { length, meaning: None })
}

/// Reads `\uXXXX`, or the surrogate pair of two such escapes for a character past U+FFFF.
fn read_utf16(text: &str) -> Option<Escape> {
    let unit = |at: usize| Some(number(text.get(at..at + 6)?.strip_prefix("\\u")?, 16)? as u16);
    let character = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
    Escape::of(character.into(), 6 * character.len_utf16())
}

/// Reads a run of escaped bytes as UTF-8. A byte that is not valid UTF-8 is read as Latin-1, as
/// libraries with fonts of 256 glyphs do.
fn read_byte_run(text: &str) -> Option<Escape> {
    let mut run: Vec<u8> = Vec::new();
    let mut length = 0;
    while let Some((value, used)) = read_byte(&text[length..]) {
        run.push(value);
        length += used;
    }
    let characters = run.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))
    });
    (length > 0).then(|| Escape { length, meaning: Some(characters.collect()) })
}

/// Reads `\xB0` or `\260`, and returns its value and its length.
fn read_byte(text: &str) -> Option<(u8, usize)> {
    let rest = text.strip_prefix('\\')?;
    let (digits, radix, prefix_length) = match rest.strip_prefix('x') {
        Some(rest) => (rest.get(..2)?, 16, 2),
        None => (leading_digits(rest, 8, 3), 8, 1),
    };
    Some((number(digits, radix)?.try_into().ok()?, prefix_length + digits.len()))
}

/// Returns the text before `mark`, if that is on the same line and within [`LONGEST_NAME`] bytes.
fn up_to(text: &str, mark: u8) -> Option<&str> {
    let mut line = text.bytes().take(LONGEST_NAME).take_while(|&byte| byte != b'\n');
    Some(&text[..line.position(|byte| byte == mark)?])
}

fn leading_digits(text: &str, radix: u32, most: usize) -> &str {
    &text[..text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count()]
}

fn number(digits: &str, radix: u32) -> Option<u32> {
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}
