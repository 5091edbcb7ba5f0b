//! What a font says of itself, and of how its data is laid out.

/// How some numbers are stored: each as its distance above the least, in so many bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub least: i16,
    pub bits: u8,
}

/// The data has four parts: ranges of characters, a record for each glyph, kerning, and pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FontHeader {
    pub bpp: u8,
    pub is_compressed: bool,
    /// The rows of a line that are above the baseline.
    pub ascent: u16,
    pub line_height: u16,
    /// Whether all its glyphs fit in cells of one width, with no kerning. Its text is measured by
    /// counting.
    pub is_monospaced: bool,

    // A range is its first character and the number of that one's glyph. It has as many
    // characters as there are glyphs before the next range's, so one more ends the list.
    pub ranges: u16,
    /// The first range again, and how many characters it has. Most text is in it, being ASCII.
    pub first_character: u32,
    pub first_count: u16,
    pub character_bits: u8,
    pub number_bits: u8,
    /// The number of the glyph that stands for any character that the font lacks.
    pub replacement: u16,

    // A record has these, in this order.
    pub offset_bits: u8,
    pub width: Field,
    pub height: Field,
    pub left: Field,
    pub top: Field,
    pub advance: Field,
    pub row_bits: u8,
    pub column_bits: u8,
    /// Their sum.
    pub record_bits: u8,

    // Kerning is a table, in which a glyph's row meets the next glyph's column.
    pub columns: u16,
    pub amount: Field,

    // The byte at which each later part starts.
    pub records: u32,
    pub kerning: u32,
    pub pixels: u32,
}
