//! Writes an output's fonts as a header for Adafruit GFX, TFT_eSPI, u8g2, an Arduboy or a buffer.
//!
//! Fonts have a header of their own because they need their library's types, while the sprites'
//! header compiles without any library.

use askama::Template;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::encode::arduboy::font::ArduboyFont;
use gridsprite_model::encode::font::gfx::GfxFont;
use gridsprite_model::encode::font::packed::PackedFont;
use gridsprite_model::encode::font::u8g2::U8g2Font;
use gridsprite_model::encode::font::vlw::VlwFont;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::Font;

use super::data::{Data, Form, Statements};
use super::font_tables::{gfx_tables, packed_members};
use super::linkage::{self, Linkage};
use super::runtime;
use crate::config::output::FontFormat;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::Listing;
use crate::emit::scope::{Scope, Stem};
use crate::output_file::OutputFile;

/// The size of a `gridsprite_font` on a 32-bit target.
const FONT_BYTES: usize = 68;

/// A font in the format of the library that will print it.
pub(super) enum LibraryFont {
    Gfx(GfxFont),
    U8g2(U8g2Font),
    Arduboy(ArduboyFont),
    Vlw(VlwFont),
    /// For the runtime's own `text.h`.
    Buffer(PackedFont),
}

#[derive(Template)]
#[template(path = "c/fonts.h.txt")]
struct FontsHeader<'a> {
    banner: String,
    linkage: Linkage,
    format: FontFormat,
    /// What the names of the output's functions start with.
    function_stem: String,
    /// The output's `gsrt_options`, as a C expression.
    options: String,
    /// The text that brings in the runtime, for fonts that no library can print.
    runtime: Option<String>,
    fonts: Vec<CFont<'a>>,
}

impl FontsHeader<'_> {
    /// Lists where text may be, each as the end of its functions' names and as its `gsrt_options`.
    fn text_places(&self) -> &'static [(&'static str, &'static str)] {
        if self.linkage.is_progmem { &[("", "0"), ("_P", "GSRT_PROGMEM")] } else { &[("", "0")] }
    }
}

struct CFont<'a> {
    font: &'a Font,
    identifier: String,
    constants: [(String, i32); 2],
    /// What the name of the font's source file starts with.
    stem: Stem<'a>,
    /// The array that holds the font's pixels.
    bytes: Data<'a>,
    /// The structs that describe the font. They stay in the header of a split output, since a source
    /// file cannot know which library defines their types.
    tables: Vec<Data<'a>>,
    /// The attribute by which the library wants `bytes` placed, after a space.
    placement: String,
    /// True for a `GFXfont` that goes past U+00FF.
    is_wide: bool,
}

impl<'a> CFont<'a> {
    fn new(
        context: &OutputContext<'a>,
        font: &'a Font,
        encoded: LibraryFont,
        linkage: &Linkage,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let stem = context.font_stem(font).word("font");
        let identifier = scope.lower(&stem, "");
        let metrics = [("ascent", font.face.ascent), ("line_height", font.face.line_height)];
        let is_wide = matches!(&encoded, LibraryFont::Gfx(gfx) if gfx.is_wide());
        let mut placement = linkage.placement().to_owned();
        let mut tables = Vec::new();
        let (name, bytes) = match encoded {
            LibraryFont::Gfx(gfx) => {
                let names = ["bitmaps", "glyphs"].map(|suffix| scope.lower(&stem, suffix));
                tables = gfx_tables(font, &gfx, &identifier, &names);
                let [bitmaps, _] = names;
                (bitmaps, gfx.bitmaps)
            }
            LibraryFont::U8g2(u8g2) => {
                placement = format!(" GRIDSPRITE_U8G2_FONT(\"{identifier}\")");
                (identifier.clone(), u8g2.data)
            }
            LibraryFont::Arduboy(arduboy) => (identifier.clone(), arduboy.data),
            LibraryFont::Vlw(vlw) => (identifier.clone(), vlw.data),
            LibraryFont::Buffer(packed) => {
                let data = scope.lower(&stem, "data");
                let members = packed_members(&data, &packed.header);
                tables.push(Data::single("gridsprite_font", identifier.clone(), members));
                (data, packed.data)
            }
        };
        Self {
            font,
            identifier,
            constants: metrics.map(|(suffix, value)| (scope.upper(&stem, suffix), value)),
            stem: context.font_stem(font),
            bytes: Data::numbers(name, Listing::stream(bytes)),
            tables,
            placement,
            is_wide,
        }
    }

    fn spell_bytes(&'a self, linkage: &'a Linkage) -> Statements<'a> {
        Statements::new([&self.bytes], linkage.form(&self.placement))
    }

    fn spell_tables(&'a self) -> Statements<'a> {
        Statements::new(&self.tables, Form::LinkedOnce { placement: &self.placement })
    }
}

pub(super) fn encode(context: &OutputContext<'_>, font: &Font) -> Result<LibraryFont, Diagnostic> {
    let must_compress = context.font_compression(font).filter(|asked| asked.value == Compress::Rle);
    let refuse_compression = |holder: &str| {
        let Some(asked) = &must_compress else { return Ok(()) };
        let message = format!("{holder} cannot be compressed");
        let help = format!("set {}", asked.span.setting("compress", "\"auto\""));
        Err(Diagnostic::error(Code::Value, &asked.span, message).help(help))
    };
    match context.config().font_format() {
        FontFormat::Buffer => {
            refuse_external(font)?;
            Ok(LibraryFont::Buffer(context.packed(font)))
        }
        // u8g2's format is always compressed, and those below never are.
        FontFormat::U8g2 => U8g2Font::new(font).map(LibraryFont::U8g2),
        FontFormat::Gfx => {
            refuse_compression("a GFXfont")?;
            GfxFont::new(font).map(LibraryFont::Gfx)
        }
        FontFormat::Arduboy => {
            refuse_compression("an Arduboy's font")?;
            ArduboyFont::new(font).map(LibraryFont::Arduboy)
        }
        FontFormat::Vlw => {
            refuse_compression("a VLW font")?;
            VlwFont::new(font).map(LibraryFont::Vlw)
        }
    }
}

fn refuse_external(font: &Font) -> Result<(), Diagnostic> {
    let Some(span) = &font.external else { return Ok(()) };
    let message =
        format!("font `{}` is external, and a C header holds its glyphs itself", font.name);
    let key = span.key("external");
    let help = format!("remove {key}, or leave the font out of this output with `groups`");
    Err(Diagnostic::error(Code::Font, span, message).help(help))
}

impl LibraryFont {
    pub fn bytes(&self) -> ByteCounts {
        match self {
            Self::Gfx(font) => font.bytes(),
            Self::U8g2(font) => font.bytes(),
            Self::Arduboy(font) => font.bytes(),
            Self::Vlw(font) => font.bytes(),
            Self::Buffer(font) => font.bytes() + ByteCounts::of_tables(FONT_BYTES),
        }
    }

    /// Returns what users should know about a font that its format holds, but not well.
    fn finding(&self, font: &Font) -> Option<Diagnostic> {
        match self {
            Self::Gfx(encoded) => encoded.waste_finding(font),
            Self::Vlw(encoded) => encoded.baseline_note(font),
            Self::U8g2(_) | Self::Arduboy(_) | Self::Buffer(_) => None,
        }
    }
}

/// Builds the fonts' header, or returns `None` if the output has no font.
fn header<'a>(context: &OutputContext<'a>, scope: &mut Scope<'a, '_>) -> Option<FontsHeader<'a>> {
    let config = context.config();
    let format = config.font_format();
    // Libraries read every font as PROGMEM.
    let is_progmem = format != FontFormat::Buffer || config.is_progmem();
    let linkage = Linkage::new(context, "FONTS").in_flash_if(is_progmem);
    let mut fonts: Vec<CFont<'a>> = Vec::new();
    let mut has_model = false;
    for font in context.fonts() {
        let Some(encoded) = scope.diagnostics.ok(encode(context, font)) else { continue };
        scope.diagnostics.extend(encoded.finding(font));
        has_model |= matches!(&encoded, LibraryFont::Buffer(packed) if packed.header.is_modelled);
        fonts.push(CFont::new(context, font, encoded, &linkage, scope));
    }
    if fonts.is_empty() {
        return None;
    }
    let runtime_headers: &[&str] = match format {
        FontFormat::Arduboy => &["arduboy_text.h"],
        FontFormat::Buffer => &["text.h"],
        FontFormat::Gfx | FontFormat::U8g2 | FontFormat::Vlw => &[],
    };
    let options = runtime::options(config, &[]);
    Some(FontsHeader {
        banner: context.banner(),
        linkage,
        format,
        function_stem: context.stem().for_functions(),
        options: if has_model { format!("({options} | GSRT_MODELLED_TEXT)") } else { options },
        runtime: runtime::import(context, runtime_headers),
        fonts,
    })
}

/// Lists the files that every `c` output has: the sprites' header, the fonts' files and the runtime.
pub(super) fn output_files<'a>(
    context: &OutputContext<'a>,
    sprites: &impl std::fmt::Display,
    sprites_need_runtime: bool,
    mut scope: Scope<'a, '_>,
) -> Option<Vec<OutputFile>> {
    let stem = context.stem();
    let fonts = header(context, &mut scope);
    let mut files: Vec<Result<OutputFile, Diagnostic>> = Vec::new();
    // Beside a font, the sprites' header is a support file: it holds the colours to print in.
    if fonts.is_none() || context.writes_support_files() {
        files.push(linkage::header_file(format!("{}.h", stem.lower()), sprites));
    }
    if let Some(fonts) = &fonts {
        files.push(linkage::header_file(format!("{}_fonts.h", stem.lower()), fonts));
        let sources = fonts.fonts.iter().map(|it| fonts.linkage.lone_source(&it.stem, &it.bytes));
        files.extend(sources.flatten());
    }
    let fonts_need_runtime = fonts.is_some_and(|fonts| fonts.runtime.is_some());
    if (sprites_need_runtime || fonts_need_runtime) && context.writes_support_files() {
        files.push(runtime::file());
    }
    linkage::check_source_names(context, scope.diagnostics);
    let mut files: Vec<OutputFile> = scope.diagnostics.all(files)?;
    files[0].identifiers = scope.into_identifiers();
    Some(files)
}
