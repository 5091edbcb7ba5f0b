//! Describes a packed font: its metrics, and how its data is laid out.

/// How one field of the font's records is stored: as an unsigned offset from its least value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    /// The smallest value that the field has in this font.
    pub least: i16,
    /// The bits in a stored offset.
    pub bits: u8,
}

/// The header of a font's data. The data has four parts, each a stream of bits:
///
/// 1. Ranges of characters.
/// 2. A record for each glyph.
/// 3. A table of kerning.
/// 4. The glyphs' pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FontHeader {
    /// The bits of alpha in a pixel.
    pub bpp: u8,
    /// Whether repeated rows, and repeated levels within a smooth row, are stored only once.
    pub is_compressed: bool,
    /// Whether the pixels start with a model, by which each glyph is range-coded.
    pub is_modelled: bool,
    /// Whether some glyph has colours of its own. Each glyph's pixels then start with their kind.
    pub has_colors: bool,
    /// The rows of a line that are above the baseline.
    pub ascent: u16,
    /// The distance from one line to the next, in pixels.
    pub line_height: u16,
    /// Whether all glyphs fit in cells of one width, with no kerning. Text is then measured by
    /// counting its characters.
    pub is_monospaced: bool,

    /// The number of ranges. Each is stored as its first character and the number of that
    /// character's glyph. It extends up to the next range's first glyph, so an extra entry ends the
    /// list.
    pub ranges: u16,
    /// The first character of the first range. That range is repeated here because it is usually
    /// ASCII, which most text is in.
    pub first_character: u32,
    /// The number of characters in the first range.
    pub first_count: u16,
    /// The bits in a range's character.
    pub character_bits: u8,
    /// The bits in a range's glyph number.
    pub number_bits: u8,
    /// The number of the glyph that stands for any character that the font lacks.
    pub replacement: u16,

    // A glyph's record has the next eight fields, in this order.
    /// The bits in the offset of a glyph's pixels.
    pub offset_bits: u8,
    /// A glyph's width in pixels.
    pub width: Field,
    /// A glyph's height in pixels.
    pub height: Field,
    /// How far a glyph's first column is to the right of the pen.
    pub left: Field,
    /// How far a glyph's first row is above the baseline.
    pub top: Field,
    /// How far a glyph moves the pen.
    pub advance: Field,
    /// The bits in a glyph's row of the kerning table.
    pub row_bits: u8,
    /// The bits in a glyph's column of the kerning table.
    pub column_bits: u8,
    /// The bits in a whole record.
    pub record_bits: u8,

    /// The number of columns in the kerning table, where a glyph's row meets the next glyph's
    /// column.
    pub columns: u16,
    /// One entry of the kerning table, in pixels.
    pub amount: Field,

    /// The byte at which the glyphs' records start.
    pub records: u32,
    /// The byte at which the kerning table starts.
    pub kerning: u32,
    /// The byte at which the glyphs' pixels start.
    pub pixels: u32,
}
