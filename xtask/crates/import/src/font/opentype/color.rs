//! Recognises glyphs that are pictures in colour, which a font here cannot hold.

use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// Names the table that holds a glyph in colour, unless the font also draws it in one colour.
pub(super) fn table_of(font: &FontRef<'_>, id: GlyphId, has_outline: bool) -> Option<&'static str> {
    // Beside `sbix`, an outline only marks the picture's box.
    let in_sbix = font.sbix().is_ok_and(|sbix| {
        sbix.strikes().iter().flatten().any(|strike| matches!(strike.glyph_data(id), Ok(Some(_))))
    });
    let in_cbdt = || {
        font.cblc().is_ok_and(|cblc| {
            let mut places =
                cblc.bitmap_sizes().iter().map(|it| it.location(cblc.offset_data(), id));
            places.any(|place| place.is_ok_and(|place| !place.is_empty()))
        })
    };
    if in_sbix {
        Some("sbix")
    } else if has_outline {
        None
    } else if in_cbdt() {
        Some("CBDT")
    } else if font.color_glyphs().get(id).is_some() {
        Some("COLR")
    } else if font.svg().is_ok_and(|svg| svg.glyph_data(id).is_some()) {
        Some("SVG")
    } else {
        None
    }
}
