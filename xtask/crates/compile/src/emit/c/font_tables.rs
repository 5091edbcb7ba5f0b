//! Spells the C structs that describe a font's data.

use gridsprite_model::encode::font::gfx::GfxFont;
use gridsprite_model::encode::font::packed::compression;
use gridsprite_model::font::{Font, describe};
use gridsprite_runtime::font_header::FontHeader;

use super::data::Data;
use crate::emit::listing::inline;

/// Builds a `GFXfont` and its table of glyphs.
pub(super) fn gfx_tables<'a>(
    font: &Font,
    gfx: &GfxFont,
    identifier: &str,
    [bitmaps, glyphs]: &[String; 2],
) -> Vec<Data<'a>> {
    let lines = gfx.glyphs.iter().map(|glyph| {
        let comment = glyph.character.map(|character| format!(" // {}", describe(character)));
        format!("{{ {} }},{}", inline(glyph.fields), comment.unwrap_or_default())
    });
    let members = format!(
        "(uint8_t *){bitmaps}, (GFXglyph *){glyphs}, {}, {}, {}",
        gfx.first,
        gfx.last(),
        font.face.line_height
    );
    vec![
        Data::lines("GFXglyph", glyphs.clone(), format!("[{}]", gfx.glyphs.len()), lines.collect()),
        Data::single("GFXfont", identifier.to_owned(), members),
    ]
}

/// Spells the members of a `gridsprite_font`, whose data is in the array `data`.
pub(super) fn packed_members(data: &str, header: &FontHeader) -> String {
    let fields =
        [header.width, header.height, header.left, header.top, header.advance, header.amount];
    inline([
        data.to_owned(),
        inline([header.records, header.kerning, header.pixels, header.first_character]),
        inline([header.first_count, header.ranges, header.replacement, header.columns]),
        inline([header.ascent, header.line_height]),
        inline(fields.map(|field| format!("{{ {}, {} }}", field.least, field.bits))),
        inline([header.character_bits, header.number_bits, header.offset_bits]),
        inline([header.row_bits, header.column_bits, header.record_bits, header.bpp]),
        inline([compression(header), header.has_colors.into()]),
    ])
}
