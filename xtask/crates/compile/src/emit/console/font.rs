//! Writes a font as a console's tiles, with the tables that find a character's.

use gridsprite_model::encode::console::font::TileFont;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::Font;

use super::section::{Section, SectionWriter};
use crate::emit::c::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::Listing;
use crate::emit::scope::Scope;

/// A glyph has two bytes for its character, and one for its advance.
const TABLE_BYTES_OF_A_GLYPH: usize = 3;

pub(super) fn bytes(font: &Font, encoded: &TileFont) -> ByteCounts {
    let tables = ByteCounts::of_tables(TABLE_BYTES_OF_A_GLYPH * font.face.glyphs.len());
    ByteCounts { pixels: encoded.tiles.bytes.len(), ..tables }
}

pub(super) fn section<'a>(
    context: &OutputContext<'a>,
    font: &'a Font,
    encoded: &TileFont,
    scope: &mut Scope<'a, '_>,
) -> Section {
    let stem = context.font_stem(font);
    let mut writer = SectionWriter::new(context, stem.clone(), &font.name, scope);
    let glyphs = &font.face.glyphs;
    writer
        .section
        .comment
        .push("A font: each glyph's tiles row by row, in the order of its characters.".to_owned());
    writer.section.comment.extend(font.face.notices.iter().map(|line| c_comment(line)));
    writer.tiles(None, &encoded.tiles);
    writer.constant(&stem, "glyph_count", glyphs.len());
    writer.constant(&stem, "columns", encoded.cell.width);
    writer.constant(&stem, "rows", encoded.cell.height);
    writer.constant(&stem, "overhang", encoded.overhang);
    writer.constant(&stem, "line_height", font.face.line_height);
    writer.constant(&stem, "ink", encoded.ink);
    // With no gaps, a program can subtract in place of searching.
    if let [only] = &font.face.ranges()[..] {
        writer.constant(&stem, "first", u32::from(*only.start()));
    }
    let characters = Listing::of_words(glyphs.keys().map(|&character| character as u16), 8);
    writer.section.data.push(Data::numbers(writer.scope.lower(&stem, "characters"), characters));
    writer.numbers(&stem, "advances", glyphs.values().map(|glyph| glyph.advance.into()));
    writer.section
}
