//! Reads the header of a BDF: everything before its first glyph.

use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::font::Face;

use super::lines::{BdfLine, BdfLines};
use crate::font::xlfd::XlfdProperties;

pub(super) struct BdfHeader {
    /// The font's bounding box: width, height, left and bottom.
    bounds: Option<[i32; 4]>,
    ascent: Option<i32>,
    descent: Option<i32>,
    /// The advance for glyphs that have no `DWIDTH` of their own.
    pub advance: Option<i32>,
    pub depth: Depth,
    pub glyph_count: Option<usize>,
    pub properties: XlfdProperties,
}

impl BdfHeader {
    pub fn read(lines: &mut BdfLines<'_>) -> Result<Self, Diagnostic> {
        let mut header = Self {
            bounds: None,
            ascent: None,
            descent: None,
            advance: None,
            depth: Depth::One,
            glyph_count: None,
            properties: XlfdProperties::default(),
        };
        while let Some(line) = lines.next_if(|it| !matches!(it.keyword, "STARTCHAR" | "ENDFONT")) {
            header.read_line(line)?;
        }
        if header.properties.notices.is_empty() {
            header.properties.notices = lines.copyrights.iter().map(|&it| it.to_owned()).collect();
        }
        Ok(header)
    }

    fn read_line(&mut self, line: BdfLine<'_>) -> Result<(), Diagnostic> {
        match line.keyword {
            "FONTBOUNDINGBOX" => self.bounds = Some(line.pixels()?),
            "FONT_ASCENT" => self.ascent = Some(line.pixels::<1>()?[0]),
            "FONT_DESCENT" => self.descent = Some(line.pixels::<1>()?[0]),
            "DWIDTH" => self.advance = Some(line.advance()?),
            "CHARS" => self.glyph_count = line.number(0)?.and_then(|it| it.try_into().ok()),
            "SIZE" => self.set_depth(line, 3)?,
            "BITS_PER_PIXEL" => self.set_depth(line, 0)?,
            "METRICSSET" if line.number(0)? == Some(1) => {
                return Err(line.error("`METRICSSET 1` is for text that runs from top to bottom"));
            }
            "ENCODING" | "BBX" | "BITMAP" | "ENDCHAR" => {
                return Err(line.error(format!("`{}` comes before any `STARTCHAR`", line.keyword)));
            }
            // These are versions, brackets, and widths for printers or for vertical text.
            "STARTFONT" | "CONTENTVERSION" | "STARTPROPERTIES" | "ENDPROPERTIES" | "METRICSSET"
            | "SWIDTH" | "SWIDTH1" | "DWIDTH1" | "VVECTOR" => {}
            key => self.properties.set(key, &line.text().replace("\"\"", "\""), &line.span()),
        }
        Ok(())
    }

    /// Sets the bits per pixel from the word at index `word` of a line, if the line is that long.
    fn set_depth(&mut self, line: BdfLine<'_>, word: usize) -> Result<(), Diagnostic> {
        let Some(bits) = line.number(word)? else { return Ok(()) };
        self.depth = u8::try_from(bits).ok().and_then(Depth::from_bits).ok_or_else(|| {
            line.error(format!("a pixel has 1, 2, 4 or 8 bits, and `{}` says {bits}", line.keyword))
        })?;
        Ok(())
    }

    /// Returns a face that has the font's line metrics and notices, but no glyphs. If the font
    /// gives no metrics they are 0, and are later worked out from the glyphs.
    pub fn empty_face(&self) -> Face {
        let of_bounds = self.bounds.map(|[_, height, _, bottom]| (height + bottom, -bottom));
        let (ascent, descent) = self.ascent.zip(self.descent).or(of_bounds).unwrap_or_default();
        let notices = self.properties.notices.clone();
        Face { ascent, line_height: ascent + descent, notices, ..Face::default() }
    }
}
