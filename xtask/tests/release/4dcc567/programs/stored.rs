// Reads the streams and font files in `stored/` with today's decoders.
//
// Generated Rust has no public way to load a file, so the two loaders use its private constructors.
// They may follow a change to those. What this prints may not change.

#![allow(dead_code)]

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};

mod assets {
    include!("projects/orchard/out/decoders/assets.rs");

    /// Makes a sprite like `model` of a stored file, whose second stream starts at `second`.
    pub fn load_sprite<S: Skin>(file: &[u8], second: Option<u32>, model: &Sprite<S>) -> Sprite<S> {
        let mut bytes: Vec<u8> = second.into_iter().flat_map(u32::to_be_bytes).collect();
        bytes.extend(file);
        let header = gridsprite_runtime::table::Header { layout: model.layout(), ms: 100, pivot: (0, 0), marks: [], first_ink: [] };
        Sprite::strip(bytes.leak(), Box::leak(Box::new(header)))
    }

    /// Reads a font file's header as the release's page on `bin` describes it.
    pub fn load_font(file: &[u8]) -> Font<'_> {
        use gridsprite_runtime::font_header::{Field, FontHeader};

        assert_eq!(&file[..4], b"GSF\x01");
        let short = |at: usize| u16::from_le_bytes([file[at], file[at + 1]]);
        let long = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
        let field = |number: usize| Field { least: short(26 + 2 * number) as i16, bits: file[38 + number] };

        // The header in memory repeats the first range, which the file has only in its data.
        let (character_bits, number_bits) = (file[44], file[45]);
        let ranges = u128::from_le_bytes(file[52..68].try_into().unwrap());
        let bits = |start: u8, count: u8| (ranges >> start) as u32 & ((1 << count) - 1);
        let header = FontHeader {
            records: long(4), kerning: long(8), pixels: long(12),
            ascent: short(16), line_height: short(18), ranges: short(20), replacement: short(22), columns: short(24),
            width: field(0), height: field(1), left: field(2), top: field(3), advance: field(4), amount: field(5),
            character_bits, number_bits,
            offset_bits: file[46], row_bits: file[47], column_bits: file[48], record_bits: file[49],
            bpp: file[50], is_compressed: file[51] == 1,
            first_character: bits(0, character_bits),
            first_count: bits(2 * character_bits + number_bits, number_bits) as u16,
            ..FontHeader::default()
        };
        Font::new(header, &file[52..])
    }
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("stored/{name}.bin")).unwrap()
}

// Compares a stored stream with the plain picture. The last number is from index.json.
macro_rules! compare {
    ($name:literal, $group:ident, $plain:ident, $sprite:ident, $second:expr) => {{
        use assets::{Theme, $group, $plain};
        let sprite = assets::load_sprite(&read($name), $second, &$group::$sprite);
        let stored = sprite.image($group::Skin::Default, Theme::Day);
        let plain = $plain::$sprite.image($plain::Skin::Default, Theme::Day);
        let same = plain.bounding_box().points().filter(|&at| stored.pixel_with_alpha(at) == plain.pixel_with_alpha(at));
        println!("{}: {} of {} agree", $name, same.count(), plain.size());
    }};
}

// Prints each pixel's level of red, in white text on black.
fn write(name: &str, text: &str) {
    let file = read(name);
    let font = assets::load_font(&file);
    let style = font.style(assets::Color::WHITE).over(assets::Color::BLACK);
    let mut display = MockDisplay::new();
    Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut display).unwrap();
    println!("{name}: ascent {}, line {}, width {}", font.ascent(), font.line_height(), style.width(text));
    let area = display.affected_area();
    for y in area.rows() {
        let levels = area.columns().map(|x| display.get_pixel(Point::new(x, y)).unwrap().r() / 2);
        println!("{}", levels.map(|level| format!("{level:x}").replace('0', ".")).collect::<String>());
    }
}

fn main() {
    compare!("hill-rle", hill_rle, hill, HILL, None);
    compare!("hill-lz", hill_lz, hill, HILL, None);
    compare!("photo-rle", photo_rle, photo, PHOTO, Some(169));
    compare!("photo-lz", photo_lz, photo, PHOTO, Some(54));
    compare!("glow-rle", glow_rle, glow, GLOW, Some(37));
    compare!("glow-lz", glow_lz, glow, GLOW, Some(31));
    write("body", "Tä jo?");
    write("tiny", "Hi H");
    write("smooth", "Do");
    write("kerned", "AVAA");
}
