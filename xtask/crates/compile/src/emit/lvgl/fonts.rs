//! Writes a font as the source of an `lv_font_t`, or as a file.

use askama::Template;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::encode::font::lvgl::cmap::RangeCheck;
use gridsprite_model::encode::font::lvgl::file::LvglFontFile;
use gridsprite_model::encode::font::lvgl::{BitmapFormat, Kerning, LvglFont, underline_thickness};
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::{Font, describe};

use crate::config::output::LvglVersion;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::{Listing, lines};
use crate::emit::scope::Scope;
use crate::output_file::OutputFile;

#[derive(Template)]
#[template(path = "lvgl/font.c.txt")]
pub(super) struct LvglFontSource<'a> {
    pub identifier: String,
    /// The output's prefix, which starts the names that all its fonts share.
    prefix: String,
    font: &'a Font,
    encoded: LvglFont,
    /// The font's `.bin` file and the identifier of that file's path, if the output is binary.
    file: Option<(LvglFontFile, String)>,
}

fn encode(context: &OutputContext<'_>, font: &Font) -> Result<LvglFont, Diagnostic> {
    let range_check = match context.config().lvgl_version() {
        LvglVersion::Eight => RangeCheck::MayOverrun,
        LvglVersion::Nine => RangeCheck::Exact,
    };
    LvglFont::new(font, context.font_compression(font).as_ref(), range_check)
}

pub(super) fn bytes(context: &OutputContext<'_>, font: &Font) -> Result<ByteCounts, Diagnostic> {
    let encoded = encode(context, font)?;
    Ok(if context.is_binary() { LvglFontFile::new(font, &encoded).size() } else { encoded.bytes() })
}

impl<'a> LvglFontSource<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        font: &'a Font,
        scope: &mut Scope<'a, '_>,
    ) -> Option<Self> {
        let encoded = scope.diagnostics.ok(encode(context, font))?;
        let stem = context.font_stem(font);
        let file = context
            .is_binary()
            .then(|| (LvglFontFile::new(font, &encoded), scope.lower(&stem, "font_file")));
        let prefix = context.stem().lower().to_owned();
        Some(Self { identifier: scope.lower(&stem, "font"), prefix, font, encoded, file })
    }

    pub fn file(&self) -> Option<OutputFile> {
        let (file, _) = self.file.as_ref()?;
        Some(OutputFile::binary(format!("{}.bin", self.identifier), file.bytes.clone()))
    }

    /// Returns the identifier of the `.bin` file's path, if the output is binary.
    pub fn path(&self) -> Option<&str> {
        self.file.as_ref().map(|(_, path)| path.as_str())
    }

    pub fn is_compressed(&self) -> bool {
        self.encoded.format != BitmapFormat::Plain
    }

    pub fn has_8_bits(&self) -> bool {
        self.font.depth == Depth::Eight
    }

    pub fn is_large(&self) -> bool {
        self.file.as_ref().map_or(self.encoded.is_large, |(file, _)| file.is_large)
    }
}
