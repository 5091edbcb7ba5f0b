//! A font in Adobe's Glyph Bitmap Distribution Format in, and its glyphs out.
//!
//! The crates for BDF say nothing of where a fault is, and this does.

use std::str::Lines;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::number;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::limits::GlyphCount;
use crate::model::font::{Face, Glyph};
use crate::model::pixmap::{Pixmap, Size};
use crate::source::Source;

/// A line's keyword and the rest of it.
#[derive(Clone, Copy)]
struct Line<'a> {
    keyword: &'a str,
    value: &'a str,
}

/// What comes before the first glyph.
#[derive(Default)]
struct Preamble<'a> {
    /// Width, height, left and bottom, as in every box.
    bounds: Option<[i32; 4]>,
    ascent: Option<i32>,
    descent: Option<i32>,
    advance: Option<i32>,
    registry: &'a str,
    encoding: &'a str,
    notices: Vec<String>,
    /// Comments that speak of copyright, for a font that has no property for it.
    remarks: Vec<String>,
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    lines: Lines<'a>,
    total: GlyphCount,
}

/// Keeps the glyphs that are `wanted`.
pub(crate) fn read(
    source: &Arc<Source>,
    wanted: &dyn Fn(char) -> bool,
) -> Result<Face, Diagnostic> {
    let mut reader = Reader { source, lines: source.text.lines(), total: GlyphCount::default() };
    if !source.text.contains("STARTFONT") {
        let message = format!("`{}` is not a BDF font: it has no `STARTFONT`", source.name);
        return Err(Diagnostic::error(Code::Font, &source.span(0..0), message));
    }
    let mut preamble = Preamble::default();
    let mut line = reader.line()?;
    while !matches!(line.keyword, "STARTCHAR" | "ENDFONT") {
        reader.note(line, &mut preamble)?;
        line = reader.line()?;
    }
    let mut face = reader.metrics(&preamble, line)?;
    let charset = reader.charset(&preamble)?;
    while line.keyword != "ENDFONT" {
        if line.keyword == "STARTCHAR" {
            let (code, glyph) = reader.glyph(line, &preamble)?;
            if let Some(character) = character(code, charset).filter(|&known| wanted(known)) {
                reader.total.add(glyph.width(), glyph.height(), &source.span_of(line.keyword))?;
                face.glyphs.entry(character).or_insert(glyph);
            }
        }
        line = reader.line()?;
    }
    face.notices = if preamble.notices.is_empty() { preamble.remarks } else { preamble.notices };
    Ok(face)
}

impl<'a> Reader<'a> {
    fn line(&mut self) -> Result<Line<'a>, Diagnostic> {
        let Some(text) = self.lines.by_ref().map(str::trim).find(|text| !text.is_empty()) else {
            let end = self.source.text.trim_end().len();
            let message = "the font is cut short: it has no `ENDFONT`";
            return Err(Diagnostic::error(Code::Font, &self.source.span(end..end), message));
        };
        let (keyword, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        Ok(Line { keyword, value: value.trim_start() })
    }

    fn error(&self, at: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Font, &self.source.span_of(at), message)
    }

    /// The first `N` numbers of a line, each of them some pixels.
    fn pixels<const N: usize>(&self, line: Line<'_>) -> Result<[i32; N], Diagnostic> {
        let mut words = unquoted(line.value).split_whitespace();
        let mut numbers = [0; N];
        for slot in &mut numbers {
            let Some(word) = words.next() else {
                let message = format!("`{}` needs {}", line.keyword, count(N, "number"));
                return Err(self.error(line.keyword, message));
            };
            let place = || self.source.span_of(word);
            *slot = number::pixels(number::whole(word, place)?, place)?;
        }
        Ok(numbers)
    }

    fn note(&self, line: Line<'a>, preamble: &mut Preamble<'a>) -> Result<(), Diagnostic> {
        let text = unquoted(line.value);
        match line.keyword {
            "FONTBOUNDINGBOX" => preamble.bounds = Some(self.pixels(line)?),
            "FONT_ASCENT" => preamble.ascent = Some(self.pixels::<1>(line)?[0]),
            "FONT_DESCENT" => preamble.descent = Some(self.pixels::<1>(line)?[0]),
            "DWIDTH" => preamble.advance = Some(self.pixels::<1>(line)?[0]),
            "CHARSET_REGISTRY" => preamble.registry = text,
            "CHARSET_ENCODING" => preamble.encoding = text,
            "COPYRIGHT" | "NOTICE" => preamble.notices.push(text.replace("\"\"", "\"")),
            "COMMENT" if text.to_lowercase().contains("copyright") => {
                preamble.remarks.push(text.to_owned());
            }
            "SIZE" if text.split_whitespace().nth(3).is_some_and(|bits| bits != "1") => {
                let error =
                    self.error(line.value, "this font has shades of grey, which BDF 2.2 has not");
                return Err(error.help("save it with one bit a pixel, or use its outlines"));
            }
            _ => {}
        }
        Ok(())
    }

    /// A face with no glyph yet. `next` is the line after the preamble.
    fn metrics(&self, preamble: &Preamble<'_>, next: Line<'_>) -> Result<Face, Diagnostic> {
        let from_bounds = preamble.bounds.map(|[_, height, _, bottom]| (height + bottom, -bottom));
        let Some((ascent, descent)) = preamble.ascent.zip(preamble.descent).or(from_bounds) else {
            return Err(self.error(next.keyword, "the font has no `FONTBOUNDINGBOX` before this"));
        };
        Ok(Face { ascent, line_height: ascent + descent, ..Face::default() })
    }

    /// What its codes are in, unless they can be taken for Unicode.
    fn charset(&self, preamble: &Preamble<'_>) -> Result<Option<Charset>, Diagnostic> {
        let registry = preamble.registry.to_lowercase();
        let encoding = preamble.encoding.to_lowercase();
        let family = registry.split('.').next().unwrap_or_default();
        // X11 numbers the East Asian sets as EUC does, but without the top bit of each byte.
        let (label, high_bits) = match family {
            "iso8859" if encoding == "1" => return Ok(None),
            "iso8859" | "koi8" => (format!("{family}-{encoding}"), 0),
            "microsoft" => (encoding, 0),
            "jisx0208" => ("euc-jp".to_owned(), 0x8080),
            "gb2312" => ("gbk".to_owned(), 0x8080),
            "ksc5601" => ("euc-kr".to_owned(), 0x8080),
            "big5" | "gbk" => (family.to_owned(), 0),
            _ => return Ok(None),
        };
        match Encoding::for_label(label.as_bytes()) {
            Some(encoding) => Ok(Some(Charset { encoding, high_bits })),
            None => {
                let message =
                    format!("unknown character set `{}-{}`", preamble.registry, preamble.encoding);
                Err(self.error(preamble.registry, message).help("use the font's ISO10646 version"))
            }
        }
    }

    /// Reads up to `ENDCHAR`, and gives the glyph with its code.
    fn glyph(
        &mut self,
        start: Line<'_>,
        preamble: &Preamble<'_>,
    ) -> Result<(i32, Glyph), Diagnostic> {
        let mut code: Option<i32> = None;
        let mut advance = preamble.advance;
        let mut bounds: Option<[i32; 4]> = None;
        let mut line = self.line()?;
        while !matches!(line.keyword, "BITMAP" | "ENDCHAR" | "STARTCHAR") {
            match line.keyword {
                "ENCODING" => {
                    let word = line.value.split_whitespace().next().unwrap_or(line.value);
                    code = Some(number::whole(word, || self.source.span_of(word))?);
                }
                "DWIDTH" => advance = Some(self.pixels::<1>(line)?[0]),
                "BBX" => bounds = Some(self.pixels(line)?),
                _ => {}
            }
            line = self.line()?;
        }
        let lacks = |what: &str| self.error(start.keyword, format!("this glyph has no `{what}`"));
        let code = code.ok_or_else(|| lacks("ENCODING"))?;
        let advance = advance.ok_or_else(|| lacks("DWIDTH"))?;
        let [width, height, left, bottom] = bounds.ok_or_else(|| lacks("BBX"))?;
        if width < 0 || height < 0 {
            return Err(self.error(start.keyword, format!("a glyph cannot be {width} x {height}")));
        }
        let size = Size { width: width as usize, height: height as usize };
        let alpha = match line.keyword {
            "BITMAP" => self.bitmap(size)?,
            "ENDCHAR" if size.area() == 0 => None,
            _ => return Err(lacks("BITMAP")),
        };
        Ok((code, Glyph { advance, left, top: bottom + height, alpha }))
    }

    fn bitmap(&mut self, size: Size) -> Result<Option<Pixmap<u8>>, Diagnostic> {
        let mut alphas: Vec<u8> = Vec::new();
        let mut rows = 0;
        let mut line = self.line()?;
        while line.keyword != "ENDCHAR" {
            if line.keyword != "COMMENT" {
                self.add_row(line.keyword, size.width, &mut alphas)?;
                rows += 1;
            }
            line = self.line()?;
        }
        if size.area() > 0 && rows != size.height {
            let message = format!(
                "this glyph has {}, and its `BBX` says {}",
                count(rows, "row"),
                size.height
            );
            return Err(self.error(line.keyword, message));
        }
        Ok((size.area() > 0).then(|| Pixmap::new(size, alphas)))
    }

    fn add_row(&self, row: &str, width: usize, alphas: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let end = alphas.len() + width;
        for digit in row.chars() {
            let Some(nibble) = digit.to_digit(16) else {
                return Err(self.error(row, "expected a row of hexadecimal digits, or `ENDCHAR`"));
            };
            alphas.extend([8, 4, 2, 1].map(|bit| if nibble & bit == 0 { 0 } else { u8::MAX }));
        }
        if alphas.len() < end {
            return Err(
                self.error(row, format!("this row is too short for {}", count(width, "pixel")))
            );
        }
        alphas.truncate(end);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Charset {
    encoding: &'static Encoding,
    /// What a code lacks to be one of that encoding.
    high_bits: u16,
}

/// A glyph with a code of -1 stands for no character.
fn character(code: i32, charset: Option<Charset>) -> Option<char> {
    let Some(Charset { encoding, high_bits }) = charset else {
        return char::from_u32(code.try_into().ok()?);
    };
    let bytes = (u16::try_from(code).ok()? | high_bits).to_be_bytes();
    let bytes = bytes.strip_prefix(&[0]).unwrap_or(&bytes);
    encoding.decode_without_bom_handling_and_without_replacement(bytes)?.parse().ok()
}

fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value).trim()
}
