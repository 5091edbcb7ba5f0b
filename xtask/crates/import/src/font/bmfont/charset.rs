//! Finds the character set of a BMFont's IDs.

use gridsprite_model::diagnostic::Diagnostic;

use super::records::FontRecord;
use crate::font::charset::{self, Charset};

/// The character sets of Windows, as its number, BMFont's name and the code page.
const WINDOWS_SETS: [(&str, &str, u16); 15] = [
    ("0", "ANSI", 1252),
    ("77", "MAC", 10000),
    ("128", "SHIFTJIS", 932),
    ("129", "HANGUL", 949),
    ("134", "GB2312", 936),
    ("136", "CHINESEBIG5", 950),
    ("161", "GREEK", 1253),
    ("162", "TURKISH", 1254),
    ("163", "VIETNAMESE", 1258),
    ("177", "HEBREW", 1255),
    ("178", "ARABIC", 1256),
    ("186", "BALTIC", 1257),
    ("204", "RUSSIAN", 1251),
    ("222", "THAI", 874),
    ("238", "EASTEUROPE", 1250),
];

/// Character sets that depend on the machine that saved the font. They all agree on ASCII.
const LOCAL_SETS: [&str; 4] = ["1", "DEFAULT", "255", "OEM"];

/// Returns the character set that `info` declares, and checks the font's `ids` against it.
pub(super) fn declared(info: Option<&FontRecord>, ids: &[u32]) -> Result<Charset, Diagnostic> {
    let Some(info) = info else { return Ok(Charset::Unicode) };
    let name = info.get("charset").unwrap_or_default();
    // Hiero writes Unicode, with `unicode=0` and an empty `charset`.
    if info.integer_or("unicode", 0)? != 0 || name.is_empty() {
        return Ok(Charset::Unicode);
    }
    if LOCAL_SETS.contains(&name) && ids.iter().all(|&id| id < 0x80) {
        return Ok(Charset::Ascii);
    }
    let of_windows = WINDOWS_SETS.iter().find(|(number, word, _)| [*number, *word].contains(&name));
    let known = match of_windows {
        Some(&(.., page)) => Charset::code_page(page),
        None => Charset::named(name),
    };
    let charset = known.ok_or_else(|| charset::unknown(name, &info.span))?;
    match ids.iter().find(|&&id| id > 0xFF && charset.character(id).is_none()) {
        Some(id) => Err(info
            .error(format!("the character set `{name}` has no code {id}"))
            .help("if the font's IDs are Unicode's, set its `charset` to \"unicode\"")),
        None => Ok(charset),
    }
}
