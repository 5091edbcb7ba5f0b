//! Declares the keys of a `[[fonts]]` table, and checks their values.

pub mod size;
pub mod source;

use std::collections::HashSet;

use gridsprite_model::compress::Compress;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::{Hinting, describe};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::choices::choices;
use gridsprite_model::value::table::keys;
use gridsprite_model::value::{Bounded, Gap, List, MaxBytes};

use self::size::{FontSize, LineHeight};
use self::source::{Rows, SourceConfig};
use super::art::ColorKey;
use super::chars::Chars;
use super::group::Characters;
use super::group_rules::{check_legend, refuse_jpeg};

const DEFAULT_LEGEND: [char; 2] = ['.', '#'];
/// The resolution that Adafruit's `fontconvert` assumes, so that `9pt` is the size of its fonts.
const DEFAULT_DPI: u16 = 141;

choices! {
    /// How wide digits are.
    #[derive(Default)]
    pub enum Digits {
        /// Leaves each digit as wide as the font has it.
        #[default]
        Font = "font",
        /// Makes all digits one width, so that a clock stands still.
        Tabular = "tabular",
    }
}

keys! {
    /// A font, at one size or at several.
    #[derive(Clone)]
    pub struct FontConfig {
        required {
            /// Names the font in generated code.
            pub name: Name,
            /// Gives the font's file: OpenType, BDF, PCF or BMFont, or a picture or a character
            /// grid.
            pub file: Name,
        }
        optional {
            /// Takes some characters from other fonts or from icons, in place of the font's own.
            #[flag(Font, help = "Takes some characters from another font or an icon, as in Icons.ttf=lvgl-symbols.")]
            pub sources: Option<List<SourceConfig>>,
            /// Takes missing characters from these fonts, in order.
            #[flag(Font, value_name = "FILE")]
            pub fallback: Option<List<Name>>,
            /// Chooses the characters, as text or as ranges such as `0x20-0x7E`. An empty list
            /// leaves only those of `chars_from`.
            #[key(default = "ASCII, or all of a bitmap font")]
            #[flag(Font, help = "Chooses the characters, as text or as ranges such as 0x20-0x7E.")]
            pub chars: Option<Vec<Spanned<Chars>>>,
            /// Adds every character in the text files that match these patterns.
            #[flag(Font, value_name = "PATTERN")]
            pub chars_from: Option<List<Name>>,
            /// Sets the number of bits of coverage in a pixel.
            #[key(default = "1, or what the legend needs")]
            #[flag(Font)]
            pub bpp: Option<Spanned<Depth>>,
            /// Skips this many pixels between a picture's cells, if it has such gaps. Otherwise it
            /// is the same as `letter_spacing`.
            #[flag(Font)]
            pub spacing: Option<Spanned<Bounded<i32, -128, 127>>>,
            /// Adds this many pixels to each glyph's advance.
            #[flag(Font)]
            pub letter_spacing: Option<Spanned<Bounded<i32, -128, 127>>>,
            /// Chooses how wide digits are.
            #[key(default = Digits::default())]
            #[flag(Font)]
            pub digits: Option<Spanned<Digits>>,
            /// Sets the number of pixels from one baseline to the next. `fit` is just what the
            /// font's glyphs need.
            #[key(default = "the file's own, or what the glyphs need")]
            #[flag(Font)]
            pub line_height: Option<Spanned<LineHeight>>,
            /// Keeps the file's kerning.
            #[key(default = true)]
            #[flag(Font, value_name = "BOOL", default = "true, but false for c")]
            pub kerning: Option<Spanned<bool>>,
            /// Limits the bytes that the font may take in any one output.
            pub max_bytes: Option<Spanned<MaxBytes>>,
            /// Chooses how the glyphs are compressed. `smallest` is slower to draw. Fonts cannot use `lz` or `jpeg`.
            #[key(default = Compress::default())]
            #[flag(Font)]
            pub compress: Option<Spanned<Compress>>,
            /// Keeps the glyphs in a file of their own, which the program reads a glyph at a time.
            pub external: Option<Spanned<bool>>,
            /// Gives the character set of a BDF, PCF or BMFont file, such as `cp1251`.
            #[key(default = "the one that the file names", tag = BitmapFonts)]
            #[flag(Font)]
            pub charset: Option<Name>,
            /// Sets the size of an outline font: pixels to the em, or points as in `9pt`.
            #[key(tag = ScaledGlyphs)]
            #[flag(Font)]
            pub size: Option<Spanned<FontSize>>,
            /// Makes a font at each of these sizes, named as in `body-12`.
            #[key(tag = ScaledGlyphs)]
            #[flag(Font, commas)]
            pub sizes: Option<Spanned<List<Spanned<FontSize>>>>,
            /// Sets the pixels to the inch, for a size in points.
            #[key(default = DEFAULT_DPI, tag = ScaledGlyphs)]
            #[flag(Font)]
            pub dpi: Option<Spanned<Bounded<u16, 1, 2000>>>,
            /// Sets the weight of a variable font.
            #[key(default = 400, tag = OutlineFonts)]
            #[flag(Font)]
            pub weight: Option<Spanned<Bounded<u16, 1, 1000>>>,
            /// Chooses how outlines are fitted to the pixels.
            #[key(default = Hinting::default(), tag = OutlineFonts)]
            #[flag(Font)]
            pub hinting: Option<Spanned<Hinting>>,
            /// Draws a glyph in its own colours, or in the colour of the text.
            #[key(default = "in colour only if the glyph has no plain outline", tag = ScaledGlyphs)]
            #[flag(Font, value_name = "BOOL")]
            pub color: Option<Spanned<bool>>,
            /// Reads a grid or a picture as a font, whose frames or cells are these characters, in
            /// order.
            #[key(tag = DrawnFonts)]
            #[flag(Font)]
            pub glyphs: Option<Spanned<Characters>>,
            /// Says how many rows of a grid's or a picture's glyphs are above the baseline.
            #[key(default = "all", tag = DrawnFonts)]
            #[flag(Font, requires = "glyphs")]
            pub baseline: Option<Spanned<Rows>>,
            /// Lists a grid's characters, from no ink to full ink.
            #[key(default = String::from_iter(DEFAULT_LEGEND), tag = GridFonts)]
            #[flag(Font, requires = "glyphs")]
            pub legend: Option<Spanned<Characters>>,
            /// Gives the size of each glyph in a picture.
            #[key(tag = PictureFonts)]
            #[flag(Font)]
            pub cell: Option<Spanned<Size>>,
            /// Makes each glyph of a picture as wide as its ink.
            #[key(tag = PictureFonts)]
            #[flag(Font, requires = "glyphs")]
            pub proportional: Option<Spanned<bool>>,
            /// Takes only this rectangle of a picture.
            #[key(tag = PictureFonts)]
            #[flag(Font)]
            pub crop: Option<Spanned<Area>>,
            /// Skips this many pixels above and to the left of a picture's cells.
            #[key(tag = PictureFonts)]
            #[flag(Font)]
            pub margin: Option<Spanned<Gap>>,
            /// Makes this colour of a picture transparent. `corner` means the colour of the top
            /// left pixel.
            #[key(tag = PictureFonts)]
            #[flag(Font)]
            pub key: Option<Spanned<ColorKey>>,
        }
        internal {
            /// The name of the table that this is one size of.
            pub family: Option<Name>,
        }
    }
}

impl FontConfig {
    /// Lists the fonts that the table makes: one for each of its `sizes`, or else itself.
    pub fn each_size(&self) -> Vec<Self> {
        let Some(sizes) = &self.sizes else { return vec![self.clone()] };
        let at = |size: &Spanned<FontSize>| Self {
            name: size.span.with(format!("{}-{}", self.name, size.suffix())),
            family: Some(self.name.clone()),
            size: Some(size.clone()),
            sizes: None,
            ..self.clone()
        };
        sizes.iter().map(at).collect()
    }

    /// Returns true if `name` is the font's, or that of the table that it is one size of.
    pub fn is_called(&self, name: &Name) -> bool {
        name.is(&self.name) || self.family.as_ref().is_some_and(|family| name.is(family))
    }

    /// Returns the keys by which one of the font's sources is read.
    pub fn for_source(&self, source: &SourceConfig) -> Self {
        let scale = source.scale.as_ref().map_or(1.0, |scale| scale.0);
        let size = self.size.clone().map(|size| {
            size.map(|size| FontSize::Pixels(size.pixels(self.dots_per_inch()) * scale))
        });
        Self {
            file: source.file.clone(),
            size,
            weight: source.weight.clone(),
            glyphs: source.glyphs.clone(),
            cell: source.cell.clone().or_else(|| self.cell.clone()),
            baseline: source.baseline.clone().or_else(|| self.baseline.clone()),
            proportional: source.proportional.clone().or_else(|| self.proportional.clone()),
            charset: None,
            crop: None,
            margin: None,
            key: None,
            ..self.clone()
        }
    }

    /// Returns the keys by which one of the font's fallbacks is read.
    pub fn for_fallback(&self, file: &Name) -> Self {
        self.for_source(&SourceConfig::new(file.clone()))
    }

    pub fn sources(&self) -> &[SourceConfig] {
        self.sources.as_deref().unwrap_or_default()
    }

    /// Lists the font's sources, its own file and its fallbacks, in the order in which they are
    /// searched.
    pub fn files(&self) -> impl Iterator<Item = &Name> {
        let sources = self.sources().iter().map(|source| &source.file);
        sources.chain([&self.file]).chain(self.fallback.as_deref().unwrap_or_default())
    }

    fn dots_per_inch(&self) -> u16 {
        self.dpi.as_ref().map_or(DEFAULT_DPI, |dpi| dpi.0)
    }

    /// Returns the pixels to the em.
    pub fn em(&self) -> Option<f32> {
        Some(self.size.as_ref()?.pixels(self.dots_per_inch()) as f32)
    }

    /// Returns the pixels to add to each advance, if a key gives them.
    pub fn added_advance(&self) -> Option<i32> {
        self.letter_spacing.as_ref().or(self.spacing.as_ref()).map(|pixels| pixels.0)
    }

    pub fn has_tabular_digits(&self) -> bool {
        self.digits.as_deref() == Some(&Digits::Tabular)
    }

    /// Returns the characters of a grid, from no ink to full ink.
    pub fn legend(&self) -> &[char] {
        self.legend.as_ref().map_or(&DEFAULT_LEGEND, |legend| &legend.0)
    }

    pub fn depth(&self) -> Depth {
        let for_legend = Depth::least_for(self.legend().len()).unwrap_or(Depth::Eight);
        self.bpp.as_deref().copied().unwrap_or(for_legend)
    }

    pub fn is_kerned(&self) -> bool {
        self.kerning.as_ref().is_none_or(|flag| flag.value)
    }

    /// Reports values that cannot be right, whatever the font's files are.
    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        diagnostics.ok(self.check_legend());
        diagnostics.ok(self.check_glyphs());
        diagnostics.ok(self.check_sizes());
        for source in self.sources() {
            diagnostics.ok(self.for_source(source).check_glyphs());
        }
        refuse_jpeg(self.compress.as_ref(), "it would blur glyphs", diagnostics);
        diagnostics.ok(self.check_compress());
    }

    fn check_compress(&self) -> Result<(), Diagnostic> {
        let Some(asked) = self.compress.as_ref().filter(|asked| asked.value == Compress::Lz) else {
            return Ok(());
        };
        let message = "glyphs are too small for `lz`, so fonts have no decoder for it";
        let help = format!("set {}", asked.span.setting("compress", "\"auto\""));
        Err(Diagnostic::error(Code::Value, &asked.span, message).help(help))
    }

    fn check_sizes(&self) -> Result<(), Diagnostic> {
        if let (Some(size), Some(sizes)) = (&self.size, &self.sizes) {
            let error =
                Diagnostic::error(Code::Value, &size.span, "a font takes `size` or `sizes`");
            return Err(error.also(&sizes.span, "this gives its sizes already"));
        }
        let fonts = self.each_size();
        let mut sizes = fonts.iter().filter_map(|font| font.size.as_deref());
        if let Some(dpi) = &self.dpi
            && !sizes.any(|size| matches!(size, FontSize::Points(_)))
        {
            let message = format!("{} is for a size in points, such as `9pt`", dpi.span.key("dpi"));
            return Err(Diagnostic::error(Code::Value, &dpi.span, message));
        }
        for font in &fonts {
            font.check_em(Spanned::place(&font.size))?;
            for source in font.sources() {
                font.for_source(source).check_em(Spanned::place(&source.scale))?;
            }
        }
        Ok(())
    }

    /// Checks the size in pixels that the key at `cause` leads to.
    fn check_em(&self, cause: Option<&Span>) -> Result<(), Diagnostic> {
        let most = limits::FONT_SIZE as f32;
        match (self.em(), cause) {
            (Some(em), Some(span)) if !(1.0..=most).contains(&em) => {
                let message = format!("this makes an em of {em} pixels, and it may be 1 to {most}");
                Err(Diagnostic::error(Code::Limit, span, message))
            }
            _ => Ok(()),
        }
    }

    fn check_legend(&self) -> Result<(), Diagnostic> {
        let Some(legend) = &self.legend else { return Ok(()) };
        check_legend(legend)?;
        let (shades, depth) = (legend.0.len(), self.depth());
        let message = if shades < 2 {
            "a font's legend runs from no ink to full ink, so it needs two characters".to_owned()
        } else if shades > depth.values() {
            let bpp = legend.span.setting("bpp", depth.bits());
            format!("the legend has {shades} shades, and {bpp} holds {}", depth.values())
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::Value, &legend.span, message))
    }

    fn check_glyphs(&self) -> Result<(), Diagnostic> {
        let Some(glyphs) = &self.glyphs else { return Ok(()) };
        let mut seen: HashSet<char> = HashSet::new();
        // A space may stand for each cell of a picture that is not used.
        match self.drawn().find(|&character| character != ' ' && !seen.insert(character)) {
            Some(twice) => {
                let message = format!("{} is listed twice", describe(twice));
                Err(Diagnostic::error(Code::Duplicate, &glyphs.span, message))
            }
            None => Ok(()),
        }
    }

    /// Lists the characters of `glyphs`. Line breaks there only mirror the picture, and are
    /// skipped.
    pub fn drawn(&self) -> impl Iterator<Item = char> {
        let listed = self.glyphs.iter().flat_map(|glyphs| &glyphs.0);
        listed.copied().filter(|&character| character != '\n')
    }
}
