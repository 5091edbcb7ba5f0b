//! Writes `index.json`, which says what the `.bin` files hold.
//!
//! People commit the index and read its diffs, so a template lays it out with a line for each
//! frame, which no serializer would do. serde_json escapes every string.

use std::collections::HashMap;

use askama::Template;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::Depth;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, SpriteMovie, StoredFrame};
use gridsprite_model::font::Font;
use gridsprite_model::slices::Insets;
use gridsprite_model::sprite::Frame;
use gridsprite_model::strings::StringTable;
use gridsprite_model::strings::typeset::is_rtl_language;

use super::maps::MapsEntry;
use crate::config::output::is_on;
use crate::emit::context::OutputContext;
use crate::emit::listing::inline;

#[derive(Template)]
#[template(path = "bin/index.json.txt")]
pub(super) struct JsonIndex<'a> {
    pub context: &'a OutputContext<'a>,
    pub groups: Vec<GroupEntry<'a>>,
    /// Each font, with the name of its file.
    pub fonts: Vec<(&'a Font, &'a String)>,
    /// Each table of strings, with the name of each language's file.
    pub strings: Vec<(&'a StringTable, Vec<String>)>,
}

pub(super) struct GroupEntry<'a> {
    name: &'a str,
    file: &'a str,
    bpp: u8,
    pixels: &'static str,
    planes: u8,
    /// The depth of the alpha that follows a frame's pixels, if that is more than a mask.
    alpha_bpp: Option<u8>,
    transparent: bool,
    /// How many sub-palettes the tiles have, if they are in any.
    subpalettes: Option<usize>,
    layout: &'static str,
    bit_order: &'static str,
    byte_order: &'static str,
    is_compressed: bool,
    sprites: Vec<SpriteEntry<'a>>,
    /// Each movie, with its offset in the group's file.
    movies: Vec<(&'a SpriteMovie<'a>, usize)>,
    /// Each skin's name, and its inks under each theme.
    skins: Vec<(&'a str, Vec<String>)>,
    maps: Option<&'a MapsEntry>,
}

struct SpriteEntry<'a> {
    sprite: &'a EncodedSprite<'a>,
    frames: Vec<FrameEntry<'a>>,
}

struct FrameEntry<'a> {
    frame: &'a StoredFrame,
    /// The keys for its hit boxes and its nine-slice, each after a comma.
    marks: String,
    pixels: PlaneEntry,
    mask: Option<PlaneEntry>,
}

/// Where a frame's pixels, or its mask, lie in the group's file.
struct PlaneEntry {
    offset: usize,
    size: usize,
    stride: usize,
}

impl JsonIndex<'_> {
    /// Returns the lowest version that has all that the index uses, so that an older loader can
    /// tell. Version 2 adds packed cells and movies, and version 3 adds sub-palettes.
    fn version(&self) -> u8 {
        if self.groups.iter().any(|group| group.subpalettes.is_some()) {
            return 3;
        }
        let has_movies = self.groups.iter().any(|group| !group.movies.is_empty());
        if has_movies || is_on(&self.context.config().pack_cells) { 2 } else { 1 }
    }
}

impl<'a> GroupEntry<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        encoded: &'a EncodedGroup<'a>,
        file: &'a str,
        maps: Option<&'a MapsEntry>,
    ) -> Self {
        let encoding = encoded.encoding;
        let is_indexed = !encoding.holds_colors();
        Self {
            name: &encoded.group.name,
            file,
            bpp: encoding.bits(),
            pixels: match encoding.pixel {
                PixelFormat::Color(display) => display.name,
                PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => "indexed",
                PixelFormat::Coverage(_) => "coverage",
                PixelFormat::Bgra | PixelFormat::Rgb565Alpha => unreachable!("only LVGL has these"),
            },
            planes: encoding.planes(),
            alpha_bpp: encoding.soft_plane().map(Depth::bits),
            transparent: is_indexed && encoded.is_zero_clear(),
            subpalettes: encoded.packed.map(|packed| packed.palettes.len()),
            layout: if encoding.scan == Scan::Pages { "pages" } else { "rows" },
            bit_order: if encoding.scan == Scan::Rows(BitOrder::Msb) { "msb" } else { "lsb" },
            byte_order: if encoding.byte_order == ByteOrder::Big { "big" } else { "little" },
            is_compressed: encoded.compress != Compress::None,
            sprites: sprites(encoded),
            movies: movies(encoded),
            skins: if is_indexed { skins(context, encoded) } else { Vec::new() },
            maps,
        }
    }
}

fn sprites<'a>(encoded: &'a EncodedGroup<'a>) -> Vec<SpriteEntry<'a>> {
    let mut offsets: HashMap<usize, usize> = HashMap::new();
    let mut end = 0;
    let mut entries: Vec<SpriteEntry<'a>> = Vec::new();
    for sprite in &encoded.sprites {
        let mut frames: Vec<FrameEntry<'a>> = Vec::new();
        for (frame, source) in sprite.frames.iter().zip(&sprite.sprite.frames) {
            let offset = *offsets.entry(frame.block.number).or_insert(end);
            if !frame.block.is_repeat {
                end += frame.data.bytes.len();
            }
            frames.push(FrameEntry::new(frame, marks(source), offset, encoded.encoding));
        }
        entries.push(SpriteEntry { sprite, frames });
    }
    entries
}

fn movies<'a>(encoded: &'a EncodedGroup<'a>) -> Vec<(&'a SpriteMovie<'a>, usize)> {
    let mut end = 0;
    let mut entries: Vec<(&SpriteMovie<'_>, usize)> = Vec::new();
    for version in &encoded.movies {
        entries.push((version, end));
        end += version.movie.bytes.len();
    }
    entries
}

impl<'a> FrameEntry<'a> {
    fn new(frame: &'a StoredFrame, marks: String, offset: usize, encoding: Encoding) -> Self {
        let width = frame.data.size.width;
        let size = frame.data.pixels().len();
        let mask = PlaneEntry {
            offset: offset + size,
            size: frame.data.alpha().len(),
            stride: encoding.alpha_stride(width),
        };
        let pixels = PlaneEntry { offset, size, stride: encoding.stride(width) };
        Self { frame, marks, pixels, mask: (mask.size > 0).then_some(mask) }
    }
}

fn marks(frame: &Frame) -> String {
    let mut keys = String::new();
    if !frame.boxes.is_empty() {
        let boxes = frame.boxes.iter().map(|each| format!("{}: {}", string(&each.name), each.area));
        keys += &format!(", \"boxes\": {{{}}}", inline(boxes));
    }
    if let Some(Insets { left, top, right, bottom }) = frame.nine_slice {
        keys += &format!(", \"nine_slice\": {:?}", [left, top, right, bottom]);
    }
    keys
}

fn skins<'a>(
    context: &OutputContext<'a>,
    encoded: &EncodedGroup<'a>,
) -> Vec<(&'a str, Vec<String>)> {
    let group = encoded.group;
    let ink = |ink: Option<Rgb>| match ink {
        Some(ink) => color(&ink, &context.project.display),
        None => "null".to_owned(),
    };
    let mut skins = Vec::new();
    for &skin in context.skins(group) {
        let inks =
            context.themes.iter().map(|theme| encoded.ink_table(theme.shown_inks(group, skin)));
        let by_theme = inks.map(|inks| inline(inks.into_iter().map(ink))).collect();
        skins.push((group.skins()[skin].name.as_str(), by_theme));
    }
    skins
}

/// Lists a font's runs of characters, each as its first and last code point.
fn ranges(font: &Font) -> String {
    let ranges = font.face.ranges().into_iter();
    inline(
        ranges.map(|range| format!("[{}, {}]", u32::from(*range.start()), u32::from(*range.end()))),
    )
}

/// Wraps text so that it displays as a JSON string.
fn string(text: &str) -> serde_json::Value {
    text.into()
}

/// Writes a colour as a JSON object. For a display other than RGB565, that has the display's own
/// value too.
fn color(color: &Rgb, display: &Display) -> String {
    let shown = display.show(*color);
    let own = match *display {
        Display::RGB565 => String::new(),
        _ => format!(", \"{}\": {}", display.name, display.code(shown)),
    };
    format!("{{\"color\": \"{shown}\", \"rgb565\": {}{own}}}", display.nominal(shown).to_rgb565())
}
