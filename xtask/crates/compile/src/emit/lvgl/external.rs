//! Writes an external font: its file, and the source of an `lv_font_t` that reads that file.

use askama::Template;
use gridsprite_model::encode::font::lvgl::underline_thickness;
use gridsprite_model::encode::font::packed::PackedFont;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::Font;
use gridsprite_runtime::font_header::Field;

use crate::config::output::LvglVersion;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::Listing;
use crate::emit::scope::Scope;
use crate::output_file::OutputFile;

/// The size on a 32-bit target of the font, its link to the default font, and its reader.
const PROGRAM_BYTES: usize = 36 + 36 + 80;

#[derive(Template)]
#[template(path = "lvgl/external.c.txt")]
pub(super) struct ExternalFontSource<'a> {
    pub identifier: String,
    /// The identifier of its `gridsprite_font_reader`.
    pub reader: String,
    /// The identifier of its file's path.
    pub path: String,
    /// The output's prefix, which starts the names that all its fonts share.
    prefix: String,
    version: LvglVersion,
    font: &'a Font,
    packed: PackedFont,
}

/// Measures the font's file together with what the program holds.
pub(super) fn bytes(context: &OutputContext<'_>, font: &Font) -> ByteCounts {
    let packed = context.packed(font);
    packed.file_bytes() + ByteCounts::of_tables(PROGRAM_BYTES + packed.model().len())
}

impl<'a> ExternalFontSource<'a> {
    pub fn new(context: &OutputContext<'a>, font: &'a Font, scope: &mut Scope<'a, '_>) -> Self {
        let stem = context.font_stem(font);
        Self {
            identifier: scope.lower(&stem, "font"),
            reader: scope.lower(&stem, "font_reader"),
            path: scope.lower(&stem, "font_file"),
            prefix: context.stem().lower().to_owned(),
            version: context.config().lvgl_version(),
            font,
            packed: context.packed(font),
        }
    }

    pub fn file(&self) -> OutputFile {
        OutputFile::binary(format!("{}.bin", self.identifier), self.packed.file())
    }

    pub fn has_colors(&self) -> bool {
        self.packed.header.has_colors
    }

    pub fn is_modelled(&self) -> bool {
        self.packed.header.is_modelled
    }

    fn model(&self) -> Listing<'static> {
        Listing::stream(self.packed.model().to_vec())
    }

    /// Returns the area of the largest glyph.
    fn most_pixels(&self) -> usize {
        self.font.face.glyphs.values().map(|glyph| glyph.size().area()).fold(1, usize::max)
    }
}

/// Spells a `gsrt_font_field`.
fn field(field: &Field) -> String {
    format!("{{ {}, {} }}", field.least, field.bits)
}
