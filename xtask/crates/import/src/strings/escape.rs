//! Reads the escapes of C, Python, JSON, Rust and XML.

use std::path::Path;

use crate::kind::extension;

/// The longest name in Unicode has 88 characters.
const LONGEST_NAME: usize = 100;
const XML_ENTITIES: [(&str, char); 5] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];

/// Decides the escapes that languages read differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    /// `\xB0` is a character, as in Python and JavaScript.
    Script,
    /// `&name;` is an entity.
    Markup,
    /// `\xC2\xB0` is two bytes, as in C and gettext.
    Other,
}

/// The kind of string that an escape is in, as told by the letter before its quote.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Literal {
    Plain,
    /// Python's `b"..."`.
    Bytes,
    /// C's `L"..."`, `u"..."` and `U"..."`.
    Wide,
}

pub(super) struct Escape {
    pub length: usize,
    /// `None` if the escape gives a name that is not known here.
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
    /// Returns the kind that a quote opens, given all the text before that.
    pub fn opened_after(before: &str) -> Self {
        let mut backwards = before.chars().rev();
        match (backwards.next(), backwards.next().is_some_and(char::is_alphanumeric)) {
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

/// Reads the escape at the start of `text`, which is a backslash.
pub(super) fn backslash(text: &str, language: Language, literal: Literal) -> Option<Escape> {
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
        [b'u', ..] => utf16(text),
        [b'x', ..] if literal == Literal::Wide && language == Language::Other => {
            let digits = leading_digits(&text[2..], 16, 8);
            Escape::of(number(digits, 16)?, digits.len() + 2)
        }
        _ if language == Language::Script && literal != Literal::Bytes => {
            let (code, length) = byte(text)?;
            Escape::of(code.into(), length)
        }
        _ => bytes(text),
    }
}

/// Reads the reference of XML at the start of `text`, which is an ampersand.
pub(super) fn reference(text: &str, language: Language) -> Option<Escape> {
    let name = up_to(&text[1..], b';')?;
    let length = name.len() + 2;
    if let Some(digits) = name.strip_prefix('#') {
        let hex = digits.strip_prefix(['x', 'X']);
        return Escape::of(hex.map_or(number(digits, 10), |hex| number(hex, 16))?, length);
    }
    if let Some(&(_, character)) = XML_ENTITIES.iter().find(|(known, _)| *known == name) {
        return Escape::of(character.into(), length);
    }
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_name && language == Language::Markup).then_some(Escape { length, meaning: None })
}

/// Reads a `\u` with four digits. A character past U+FFFF takes two of them.
fn utf16(text: &str) -> Option<Escape> {
    let unit = |at: usize| Some(number(text.get(at..at + 6)?.strip_prefix("\\u")?, 16)? as u16);
    let character = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
    Escape::of(character.into(), 6 * character.len_utf16())
}

/// Reads a run of escaped bytes as UTF-8. A byte that is not part of any is a character's code, as
/// libraries with fonts of 256 glyphs take it.
fn bytes(text: &str) -> Option<Escape> {
    let mut run: Vec<u8> = Vec::new();
    let mut length = 0;
    while let Some((value, used)) = byte(&text[length..]) {
        run.push(value);
        length += used;
    }
    let characters = run.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))
    });
    (length > 0).then(|| Escape { length, meaning: Some(characters.collect()) })
}

/// Reads `\xB0` or `\260`, and returns its value and its length.
fn byte(text: &str) -> Option<(u8, usize)> {
    let rest = text.strip_prefix('\\')?;
    let (digits, radix, mark) = match rest.strip_prefix('x') {
        Some(rest) => (rest.get(..2)?, 16, 2),
        None => (leading_digits(rest, 8, 3), 8, 1),
    };
    Some((number(digits, radix)?.try_into().ok()?, mark + digits.len()))
}

/// Returns the text before a closing mark, if that comes soon and on the same line.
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
