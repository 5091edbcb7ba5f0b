//! Finds the glyph of a character, whichever character set the `cmap` table is in.

use std::collections::HashMap;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::cmap::{CmapSubtable, EncodingRecord, PlatformId};
use skrifa::{FontRef, GlyphId};

use crate::font::charset::Charset;

/// A symbol font puts each glyph at this private code point plus the byte that types it.
const SYMBOL_PAGE: u32 = 0xF000;
/// The language codes of Icelandic, Turkish, Croatian and Romanian, which each alter Mac Roman.
const MAC_VARIANTS: [u32; 4] = [16, 18, 19, 38];

pub(super) struct Charmap<'a> {
    unicode: Option<CmapSubtable<'a>>,
    /// The glyphs of a symbol or Mac Roman subtable, converted to Unicode.
    converted: HashMap<char, GlyphId>,
}

impl<'a> Charmap<'a> {
    /// Chooses the subtables to use. As in Windows, a symbol font also maps the ordinary letters
    /// that type its symbols. A fallback font does not, or a missing letter would become a symbol.
    pub fn new(font: &FontRef<'a>, is_fallback: bool) -> Result<Self, String> {
        const DAMAGED: &str = "its `cmap` table is missing or damaged";
        let cmap = font.cmap().map_err(|_| DAMAGED)?;
        let mut unicode: Vec<CmapSubtable<'a>> = Vec::new();
        let (mut symbol, mut mac_roman, mut unsupported) = (None, None, None);
        for record in cmap.encoding_records() {
            let Ok(subtable) = record.subtable(cmap.offset_data()) else { continue };
            match (record.platform_id(), record.encoding_id()) {
                // Variation sequences need two characters.
                (PlatformId::Unicode, 5) => {}
                _ if matches!(subtable.format(), 2 | 8) => unsupported = Some(name_of(record)),
                (PlatformId::Unicode | PlatformId::ISO, _) | (PlatformId::Windows, 1 | 10) => {
                    unicode.push(subtable);
                }
                (PlatformId::Windows, 0) => symbol = Some(subtable),
                (PlatformId::Macintosh, 0) if !MAC_VARIANTS.contains(&subtable.language()) => {
                    mac_roman = Some(subtable);
                }
                _ => unsupported = Some(name_of(record)),
            }
        }
        let converted = match (symbol, unsupported, mac_roman) {
            (Some(subtable), ..) => symbols(&subtable, is_fallback),
            _ if !unicode.is_empty() => HashMap::new(),
            (_, Some(name), _) => {
                return Err(format!("its `cmap` table is in {name}, and not in Unicode"));
            }
            (.., Some(subtable)) => {
                by_byte(Charset::Encoded(encoding_rs::MACINTOSH), |byte| lookup(&subtable, byte))
            }
            (None, None, None) => return Err(DAMAGED.to_owned()),
        };
        // Prefer a subtable that goes past U+FFFF, and then the last, which is Windows'.
        let unicode = unicode.into_iter().max_by_key(|subtable| subtable.format() >= 10);
        Ok(Self { unicode, converted })
    }

    pub fn glyph(&self, character: char) -> Option<GlyphId> {
        let of_unicode = self.unicode.as_ref().and_then(|it| lookup(it, character.into()));
        of_unicode.or_else(|| self.converted.get(&character).copied())
    }
}

fn lookup(subtable: &CmapSubtable<'_>, code: u32) -> Option<GlyphId> {
    subtable.map_codepoint(code).filter(|&id| id != GlyphId::NOTDEF)
}

/// Builds a map from characters to glyphs for a single-byte character set.
fn by_byte(charset: Charset, glyph: impl Fn(u32) -> Option<GlyphId>) -> HashMap<char, GlyphId> {
    (0..=0xFF).filter_map(|byte| Some((charset.character(byte)?, glyph(byte)?))).collect()
}

fn symbols(subtable: &CmapSubtable<'_>, is_fallback: bool) -> HashMap<char, GlyphId> {
    // Some fonts use the bare byte as the code, without `SYMBOL_PAGE`.
    let typed = |byte| lookup(subtable, SYMBOL_PAGE + byte).or_else(|| lookup(subtable, byte));
    let mut glyphs = if is_fallback {
        HashMap::new()
    } else {
        by_byte(Charset::Encoded(encoding_rs::WINDOWS_1252), typed)
    };
    for character in '\u{E000}'..='\u{F8FF}' {
        let code = u32::from(character);
        let id = match code.checked_sub(SYMBOL_PAGE) {
            Some(byte @ ..=0xFF) => typed(byte),
            _ => lookup(subtable, code),
        };
        glyphs.extend(id.map(|id| (character, id)));
    }
    glyphs
}

fn name_of(record: &EncodingRecord) -> &'static str {
    match (record.platform_id(), record.encoding_id()) {
        (PlatformId::Windows, 2) => "Shift JIS",
        (PlatformId::Windows, 3) => "GBK",
        (PlatformId::Windows, 4) => "Big5",
        (PlatformId::Windows, 5) => "Wansung",
        (PlatformId::Windows, 6) => "Johab",
        (PlatformId::Macintosh, _) => "a Macintosh character set other than Mac Roman",
        _ => "a character set of its own",
    }
}
