//! A `[[fonts]]` table, as written.

use std::collections::HashSet;

use gridsprite_model::compress::Compress;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::{Hinting, describe};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::{Bounded, List, MaxBytes};
use serde::Deserialize;

use super::chars::Chars;
use super::group::{Characters, Written};
use super::group_rules::check_legend;

const DEFAULT_LEGEND: [char; 2] = ['.', '#'];

pub type Rows = Bounded<i32, 1, { limits::GLYPH_SIDE as i64 }>;

/// A font at one size.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FontConfig {
    /// What generated code calls the font.
    pub name: Name,
    /// An OpenType, BDF, PCF or BMFont file, a picture or a character grid.
    pub file: Name,
    /// Fonts that are asked in turn for what is still lacking.
    pub fallback: Option<List<Name>>,
    /// Text, or ranges such as `0x20-0x7E`. An empty list leaves only those of `chars_from`.
    #[cfg_attr(test, schemars(with = "Option<super::schema::AnyNumberOf<Chars>>"))]
    pub chars: Option<Vec<Spanned<Chars>>>,
    /// Patterns of text files, whose characters it must have.
    pub chars_from: Option<List<Name>>,
    /// Bits of coverage for each pixel. By default 1, or what the legend needs.
    pub bpp: Option<Spanned<Depth>>,
    /// Pixels to add to each advance.
    pub spacing: Option<Spanned<Bounded<i32, -128, 127>>>,
    /// The distance between baselines. By default the file's own, or what the glyphs need.
    pub line_height: Option<Spanned<Rows>>,
    /// `false` leaves the file's kerning out.
    pub kerning: Option<Spanned<bool>>,
    /// The most that the font may take in any one output.
    pub max_bytes: Option<Spanned<MaxBytes>>,
    /// How its glyphs are compressed. Fonts take no `lz`.
    pub compress: Option<Spanned<Compress>>,

    /// The character set of a BDF, PCF or BMFont `file`, in place of the one that it names.
    pub charset: Option<Name>,

    // These are for OpenType.
    /// Pixels to the em.
    pub size: Option<Spanned<Bounded<u16, 1, { limits::FONT_SIZE }>>>,
    /// The weight of a variable font. By default 400.
    pub weight: Option<Spanned<Bounded<u16, 1, 1000>>>,
    /// How outlines are fitted to the pixels.
    pub hinting: Option<Spanned<Hinting>>,

    // These are for glyphs that are drawn, as a grid or in a picture.
    /// The character of each frame or cell, in order.
    pub glyphs: Option<Spanned<Characters>>,
    /// How many rows are above the baseline.
    pub baseline: Option<Spanned<Rows>>,
    /// A grid's characters, from no ink to full ink. By default `.#`.
    pub legend: Option<Spanned<Characters>>,
    /// The size of each glyph in a picture.
    pub cell: Option<Spanned<Size>>,
    /// Makes each glyph of a picture as wide as its ink.
    pub proportional: Option<Spanned<bool>>,
}

impl FontConfig {
    /// Its own file and then its fallbacks, in the order in which they are asked for a character.
    pub fn files(&self) -> impl Iterator<Item = &Name> {
        [&self.file].into_iter().chain(self.fallback.as_deref().unwrap_or_default())
    }

    /// The characters of a grid, from no ink to full ink.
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

    pub fn keys_of_outlines(&self) -> [Written<'_>; 3] {
        [
            ("size", Spanned::place(&self.size)),
            ("weight", Spanned::place(&self.weight)),
            ("hinting", Spanned::place(&self.hinting)),
        ]
    }

    pub fn keys_of_bitmaps(&self) -> [Written<'_>; 1] {
        [("charset", Spanned::place(&self.charset))]
    }

    pub fn keys_of_drawings(&self) -> [Written<'_>; 2] {
        [("glyphs", Spanned::place(&self.glyphs)), ("baseline", Spanned::place(&self.baseline))]
    }

    pub fn keys_of_grids(&self) -> [Written<'_>; 1] {
        [("legend", Spanned::place(&self.legend))]
    }

    pub fn keys_of_pictures(&self) -> [Written<'_>; 2] {
        [("cell", Spanned::place(&self.cell)), ("proportional", Spanned::place(&self.proportional))]
    }

    /// Reports values that cannot be right, whatever its files are.
    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        diagnostics.ok(self.check_legend());
        diagnostics.ok(self.check_glyphs());
        if let Some(asked) = self.compress.as_ref().filter(|asked| asked.value == Compress::Lz) {
            let message = "glyphs are too small for `lz`, so fonts have no decoder for it";
            let help = format!("set {}", asked.span.setting("compress", "\"auto\""));
            diagnostics.push(Diagnostic::error(Code::Value, &asked.span, message).help(help));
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

    /// What `glyphs` lists. It may be laid out in lines, as its picture is.
    pub fn drawn(&self) -> impl Iterator<Item = char> {
        let listed = self.glyphs.iter().flat_map(|glyphs| &glyphs.0);
        listed.copied().filter(|&character| character != '\n')
    }
}
