//! Reads Adobe's Glyph Bitmap Distribution Format (BDF), with the grey levels of Microsoft's
//! version 2.3.
//!
//! The `bdf-parser` crate reads only one bit per pixel, and its errors do not give the line.

mod glyph;
mod header;
mod lines;

use std::collections::HashMap;
use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::font::{Face, describe};
use gridsprite_model::limits::GlyphCount;
use gridsprite_model::text;

use self::header::BdfHeader;
use self::lines::{BdfLine, BdfLines};
use super::GlyphSelection;

pub fn read(path: &Path, bytes: &[u8], selection: GlyphSelection<'_>) -> Result<Face, Diagnostic> {
    // The format is ASCII. Comments and notices come in any encoding, and change no glyph.
    let source = text::decode_own_format(path, bytes)?;
    if !source.text.contains("STARTFONT") {
        let message = format!("`{}` is not a BDF font: it has no `STARTFONT`", source.name);
        return Err(Diagnostic::error(Code::Font, &source.span(0..0), message));
    }
    let mut lines = BdfLines::new(&source);
    let header = BdfHeader::read(&mut lines)?;
    let charset = match selection.charset {
        Some(charset) => charset,
        None => header.properties.charset()?,
    };
    let mut face = header.empty_face();

    let mut total = GlyphCount::default();
    let mut starts: HashMap<u32, BdfLine<'_>> = HashMap::new();
    let mut glyphs_read = 0;
    while let Some(start) = lines.next_if(|line| line.keyword != "ENDFONT") {
        let (code, glyph) = glyph::read(start, &mut lines, &header)?;
        glyphs_read += 1;
        let Ok(code) = u32::try_from(code) else { continue };
        let first = starts.insert(code, start);
        let is_kept = |&it: &char| (selection.is_wanted)(it) && !charset.is_filler(it, &glyph);
        for character in charset.characters(code).filter(is_kept) {
            total.add(glyph.width(), glyph.height(), &start.span())?;
            let kept = face.glyphs.entry(character).or_insert_with(|| glyph.clone());
            if let Some(first) = first.filter(|_| *kept != glyph) {
                return Err(drawn_twice(character, first, start));
            }
        }
    }
    check_end(&mut lines, &header, glyphs_read)?;
    Ok(face)
}

fn drawn_twice(character: char, first: BdfLine<'_>, second: BdfLine<'_>) -> Diagnostic {
    let message = format!("two different glyphs have the code of {}", describe(character));
    Diagnostic::error(Code::Duplicate, &second.span(), message)
        .also(&first.span(), "the first is here")
        .help("delete one of them, or leave the character out with `chars`")
}

/// Reports a file that has lost glyphs, or that has glyphs after `ENDFONT`.
///
/// Some tools write no `ENDFONT` and others miscount `CHARS`, so a file counts as cut short only if
/// both are wrong.
fn check_end(
    lines: &mut BdfLines<'_>,
    header: &BdfHeader,
    glyphs_read: usize,
) -> Result<(), Diagnostic> {
    if lines.next().is_some() {
        return match lines.find(|line| line.keyword == "STARTCHAR") {
            Some(stray) => Err(stray.error("this glyph comes after `ENDFONT`")),
            None => Ok(()),
        };
    }
    match header.glyph_count {
        Some(promised) if promised > glyphs_read => {
            let found = count(glyphs_read, "glyph");
            Err(lines.cut_short(&format!("it has {found}, and `CHARS` says {promised}")))
        }
        _ => Ok(()),
    }
}
