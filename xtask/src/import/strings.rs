//! A file of a program's strings in, and the characters that they use out.

use std::collections::HashSet;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Spanned};
use crate::text::RESAVE;

/// Each character with its first place, in the order of those. An escape such as `\u00E4` counts
/// as its character too, since tools that write JSON spell all but ASCII so.
pub(crate) fn characters(source: &Arc<Source>) -> Result<Vec<Spanned<char>>, Diagnostic> {
    let text = &source.text;
    let mut seen: HashSet<char> = HashSet::new();
    let mut found: Vec<Spanned<char>> = Vec::new();
    let mut is_escaped = false;
    for (at, written) in text.char_indices() {
        if written == char::REPLACEMENT_CHARACTER {
            let span = source.span(at..at + written.len_utf8());
            return Err(Diagnostic::error(Code::Syntax, &span, "this is not UTF-8").help(RESAVE));
        }
        is_escaped = written == '\\' && !is_escaped;
        let meant = if is_escaped { escape(&text[at..]) } else { None };
        for (character, length) in [(written, written.len_utf8())].into_iter().chain(meant) {
            // Files that were joined together have byte-order marks inside.
            if !character.is_control() && character != '\u{FEFF}' && seen.insert(character) {
                found.push(source.span(at..at + length).with(character));
            }
        }
    }
    Ok(found)
}

/// The character that an escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    if let Some(rest) = text.strip_prefix("\\u{") {
        let digits = rest.bytes().take(7).position(|byte| byte == b'}')?;
        return Some((char::from_u32(hex(rest, digits)?)?, digits + 4));
    }
    if let Some(rest) = text.strip_prefix("\\U") {
        return Some((char::from_u32(hex(rest, 8)?)?, 10));
    }
    // A character past U+FFFF takes two escapes.
    let unit = |start: usize| Some(hex(text.get(start..)?.strip_prefix("\\u")?, 4)? as u16);
    let character = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
    Some((character, 6 * character.len_utf16()))
}

fn hex(text: &str, digits: usize) -> Option<u32> {
    let digits = text.get(..digits).filter(|digits| !digits.starts_with('+'))?;
    u32::from_str_radix(digits, 16).ok()
}
