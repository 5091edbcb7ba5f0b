//! Writes an output's fonts as a header for Adafruit GFX, u8g2 or an Arduboy.
//!
//! It is apart from the sprites' header, which needs no library to compile.

use askama::Template;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::encode::arduboy::font::ArduboyFont;
use gridsprite_model::encode::font::gfx::GfxFont;
use gridsprite_model::encode::font::u8g2::U8g2Font;
use gridsprite_model::encode::size::Bytes;
use gridsprite_model::font::{Font, describe};

use crate::config::output::FontFormat;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};
use crate::output_file::OutputFile;

pub(super) enum Encoded {
    Gfx(GfxFont),
    U8g2(U8g2Font),
    Arduboy(ArduboyFont),
}

#[derive(Template)]
#[template(path = "c/fonts.h.txt")]
struct Header<'a> {
    banner: String,
    stem: Stem<'a>,
    format: FontFormat,
    fonts: Vec<FontItem<'a>>,
}

struct FontItem<'a> {
    font: &'a Font,
    identifier: String,
    constants: [(String, i32); 2],
    /// The identifiers of a `GFXfont`'s bitmaps and glyphs.
    arrays: [String; 2],
    encoded: Encoded,
}

pub(super) fn encode(context: &OutputContext<'_>, font: &Font) -> Result<Encoded, Diagnostic> {
    let must_compress = context.font_compression(font).filter(|asked| asked.value == Compress::Rle);
    match (context.config().font_format(), must_compress) {
        (FontFormat::U8g2, _) => U8g2Font::new(font).map(Encoded::U8g2),
        (FontFormat::Gfx, None) => GfxFont::new(font).map(Encoded::Gfx),
        (FontFormat::Arduboy, None) => ArduboyFont::new(font).map(Encoded::Arduboy),
        // Only u8g2's format is compressed, and it always is.
        (format, Some(asked)) => {
            let holder = if format == FontFormat::Gfx { "a GFXfont" } else { "an Arduboy's font" };
            let help = format!("set {}", asked.span.setting("compress", "\"auto\""));
            Err(Diagnostic::error(
                Code::Value,
                &asked.span,
                format!("{holder} cannot be compressed"),
            )
            .help(help))
        }
    }
}

impl Encoded {
    pub fn bytes(&self) -> Bytes {
        match self {
            Self::Gfx(font) => font.bytes(),
            Self::U8g2(font) => font.bytes(),
            Self::Arduboy(font) => font.bytes(),
        }
    }
}

/// Nothing, if the output has no font.
pub(super) fn header<'a>(
    context: &OutputContext<'a>,
    scope: &mut Scope<'a, '_>,
) -> Option<Result<OutputFile, Diagnostic>> {
    let mut fonts: Vec<FontItem<'a>> = Vec::new();
    for font in context.fonts() {
        let Some(encoded) = scope.diagnostics.ok(encode(context, font)) else { continue };
        let stem = context.font_stem(font).word("font");
        let metrics = [("ascent", font.face.ascent), ("line_height", font.face.line_height)];
        fonts.push(FontItem {
            font,
            identifier: scope.lower(&stem, ""),
            constants: metrics.map(|(suffix, value)| (scope.upper(&stem, suffix), value)),
            arrays: ["bitmaps", "glyphs"].map(|suffix| scope.lower(&stem, suffix)),
            encoded,
        });
    }
    let header = Header {
        banner: context.banner(),
        stem: context.stem(),
        format: context.config().font_format(),
        fonts,
    };
    (!header.fonts.is_empty())
        .then(|| OutputFile::text(format!("{}_fonts.h", header.stem.lower()), &header))
}

/// A header, and beside it that of the output's fonts.
pub(super) fn with_fonts<'a>(
    context: &OutputContext<'a>,
    header: &impl std::fmt::Display,
    mut scope: Scope<'a, '_>,
) -> Option<Vec<OutputFile>> {
    let mut files = Vec::from_iter(self::header(context, &mut scope));
    // A font that is converted on its own has no colours to go with it.
    if files.is_empty() || !context.config().is_standalone {
        files.insert(0, OutputFile::text(format!("{}.h", context.stem().lower()), header));
    }
    let mut files: Vec<OutputFile> = scope.diagnostics.all(files)?;
    files[0].identifiers = scope.into_identifiers();
    Some(files)
}
