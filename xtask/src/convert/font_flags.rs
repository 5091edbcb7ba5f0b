//! Turns the flags of `convert` for fonts into the `[[fonts]]` table that they stand for.

use gridsprite_compile::config::chars::Chars;
use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::group::Characters;
use gridsprite_compile::config::output::FontFormat;
use gridsprite_model::font::Hinting;
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::{Bounded, List};

use super::typed::{self, Typed, number, switch, word};

#[derive(clap::Args)]
#[command(next_help_heading = "Font options, with --bpp, --compress, --cell and --spacing")]
pub(super) struct FontFlags {
    /// Pixels to the em, for outlines
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::FONT_SIZE))]
    size: Option<u16>,
    /// Some characters, or ranges as in 0x20-0x7E; may be repeated [default: ASCII, or all of a bitmap font]
    #[arg(long, value_name = "TEXT", value_parser = typed::chars, allow_hyphen_values = true)]
    chars: Vec<Typed<Chars>>,
    /// Every character in these files too; may be repeated
    #[arg(long, value_name = "PATTERN")]
    chars_from: Vec<String>,
    /// The character set of a BDF, PCF or BMFont, such as cp1251 [default: the one that it names]
    #[arg(long, value_name = "NAME")]
    charset: Option<String>,
    /// A font to take missing characters from; may be repeated
    #[arg(long, value_name = "FILE")]
    fallback: Vec<String>,
    /// The weight of a variable font [default: 400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    weight: Option<u16>,
    /// How outlines are fitted to the pixels [default: font]
    #[arg(long, value_name = "HOW")]
    hinting: Option<Hinting>,
    /// Whether to keep kerning [default: true, but false for c]
    #[arg(long, value_name = "BOOL")]
    kerning: Option<bool>,
    /// The pixels from one line to the next
    #[arg(long, value_name = "N", value_parser = rows())]
    line_height: Option<i32>,
    /// Read a grid or a picture as a font, with these characters in order
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub glyphs: Option<String>,
    /// A grid's characters, from no ink to full ink [default: .#]
    #[arg(long, value_name = "TEXT", requires = "glyphs", allow_hyphen_values = true)]
    legend: Option<String>,
    /// How many rows of those glyphs are above the baseline [default: all]
    #[arg(long, value_name = "N", requires = "glyphs", value_parser = rows())]
    baseline: Option<i32>,
    /// Make each glyph of a picture as wide as its ink
    #[arg(long, requires = "glyphs")]
    proportional: bool,
    /// The library that the font is for (c) [default: gfx]
    #[arg(long, value_name = "LIBRARY")]
    font_format: Option<FontFormat>,
}

impl FontFlags {
    /// Its name, its file and the keys that it shares with images are left to fill in.
    pub fn config(&self) -> FontConfig {
        let characters = |flag: &str, text: &Option<String>| {
            text.as_ref().map(|text| {
                Name::argument(flag, text).map(|text| Characters(text.chars().collect()))
            })
        };
        let names = |flag: &str, names: &[String]| {
            list(names.iter().map(|name| Name::argument(flag, name)))
        };
        FontConfig {
            name: Name::argument("INPUT", ""),
            file: Name::argument("INPUT", ""),
            fallback: names("--fallback", &self.fallback),
            chars: list(self.chars.iter().map(|chars| chars.at("--chars"))).map(|list| list.0),
            chars_from: names("--chars-from", &self.chars_from),
            charset: self.charset.as_ref().map(|name| Name::argument("--charset", name)),
            line_height: self.line_height.map(|rows| number("--line-height", rows).map(Bounded)),
            kerning: self.kerning.map(|is_on| number("--kerning", is_on)),
            size: self.size.map(|size| number("--size", size).map(Bounded)),
            weight: self.weight.map(|weight| number("--weight", weight).map(Bounded)),
            hinting: self.hinting.map(|hinting| word("--hinting", hinting)),
            glyphs: characters("--glyphs", &self.glyphs),
            baseline: self.baseline.map(|rows| number("--baseline", rows).map(Bounded)),
            legend: characters("--legend", &self.legend),
            proportional: switch("--proportional", self.proportional),
            bpp: None,
            spacing: None,
            cell: None,
            compress: None,
            max_bytes: None,
        }
    }

    pub fn format(&self) -> Option<Spanned<FontFormat>> {
        self.font_format.map(|format| word("--font-format", format))
    }

    /// One that was given, of those that do not make the input a font.
    pub fn any_given(&self) -> Option<Span> {
        typed::first_given(&[
            ("--size", self.size.is_some()),
            ("--chars", !self.chars.is_empty()),
            ("--chars-from", !self.chars_from.is_empty()),
            ("--charset", self.charset.is_some()),
            ("--fallback", !self.fallback.is_empty()),
            ("--weight", self.weight.is_some()),
            ("--hinting", self.hinting.is_some()),
            ("--kerning", self.kerning.is_some()),
            ("--line-height", self.line_height.is_some()),
            ("--font-format", self.font_format.is_some()),
        ])
    }
}

fn rows() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(1..=limits::GLYPH_SIDE.into())
}

fn list<T>(items: impl Iterator<Item = T>) -> Option<List<T>> {
    Some(List(items.collect())).filter(|list| !list.is_empty())
}
