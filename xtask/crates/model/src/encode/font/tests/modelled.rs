//! Holds the encoder and the runtime's decoder of modelled fonts to a plain decoder, which follows
//! "Version 3" in `docs/reference/bin.md` step by step.

use gridsprite_runtime::font_header::{Field, FontHeader};

use super::super::packed::modelled;
use super::*;

/// Reads answers as `docs/reference/streams.md` describes the range coder.
struct PlainDecoder<'a> {
    model: &'a [u8],
    stream: &'a [u8],
    bytes_read: usize,
    range: u64,
    offset: u64,
}

impl<'a> PlainDecoder<'a> {
    fn new(model: &'a [u8], stream: &'a [u8]) -> Self {
        Self { model, stream, bytes_read: 0, range: 1, offset: 0 }
    }

    fn answer(&mut self, code: u8) -> bool {
        let code = u64::from(code);
        let chance =
            if code < 32 { 2 * (2 * code + 1).pow(2) } else { 16384 - 2 * (127 - 2 * code).pow(2) };
        while self.range < 1 << 24 {
            self.range *= 256;
            self.offset = self.offset * 256 + u64::from(self.stream[self.bytes_read]);
            self.bytes_read += 1;
        }
        let split = self.range / 16384 * chance;
        if self.offset < split {
            self.range = split;
            return true;
        }
        self.range -= split;
        self.offset -= split;
        false
    }

    fn code_from_tree(&self, node: usize, inputs: &[i32]) -> u8 {
        let bytes = &self.model[3 + 4 * node..];
        let (a, b) = (inputs[usize::from(bytes[0] / 16)], inputs[usize::from(bytes[0] % 16)]);
        let link = if a - b <= i32::from(bytes[1]) - 128 { bytes[2] } else { bytes[3] };
        if link < 64 { link } else { self.code_from_tree(node + usize::from(link) - 63, inputs) }
    }

    /// Reads the pixel that follows `row`. `bands` has the height and the levels of those above.
    fn pixel(&mut self, bands: &[(i32, Vec<i32>)], row: &[i32], size: [i32; 2], top: i32) -> i32 {
        let (x, [columns, rows]) = (row.len() as i32, size);
        let level = |right: i32, up: usize| {
            let levels = match up {
                0 => row,
                _ if up > bands.len() => &[],
                _ => &bands[bands.len() - up].1[..],
            };
            usize::try_from(x + right).map_or(0, |x| levels.get(x).copied().unwrap_or(0))
        };
        let [w, ww, nw, n, ne, nn, nne] =
            [(-1, 0), (-2, 0), (-1, 1), (0, 1), (1, 1), (0, 2), (1, 2)]
                .map(|(right, up)| level(right, up));
        if [w, nw, ne, nn] == [n; 4] && self.answer(self.model[2]) {
            return n;
        }
        let (guess, trend) = ((w + n - nw).clamp(0, top), (2 * n - nn).clamp(0, top));
        let y: i32 = bands.iter().map(|band| band.0).sum();
        let rows_above = bands.last().map_or(0, |band| band.0);
        let places = [x, columns - 1 - x, y.min(255), rows.min(255), rows_above.min(255)];
        let (mut low, mut high, mut time) = (0, top, 0);
        while low != high {
            let pivot = if time < 2 { guess.clamp(low, high - 1) } else { (low + high) / 2 };
            let levels = [0, pivot, guess, trend, w, ww, nw, n, ne, nn, nne];
            let code = self.code_from_tree(time.min(3), &[&levels[..], &places].concat());
            if self.answer(code) {
                low = pivot + 1;
            } else {
                high = pivot;
            }
            time += 1;
        }
        low
    }

    /// Reads a glyph's levels, row by row.
    fn glyph(&mut self, size: pixmap::Size, depth: Depth) -> Vec<u8> {
        let mut picture: Vec<Vec<u8>> = vec![Vec::new(); size.height];
        for left in (0..size.width).step_by(64) {
            let columns = (size.width - left).min(64);
            let mut bands: Vec<(i32, Vec<i32>)> = Vec::new();
            let mut y = 0;
            while y < size.height {
                let mut rows = 1;
                while y + rows < size.height && self.answer(self.model[usize::from(rows > 1)]) {
                    rows += 1;
                }
                let mut row: Vec<i32> = Vec::new();
                while row.len() < columns {
                    let top = (1 << depth.bits()) - 1;
                    row.push(self.pixel(&bands, &row, [columns as i32, rows as i32], top));
                }
                for shown in &mut picture[y..y + rows] {
                    shown.extend(row.iter().map(|&level| level as u8));
                }
                bands.push((rows as i32, row));
                y += rows;
            }
        }
        picture.concat()
    }
}

/// Has the runtime draw the glyph whose stream this is, and returns its levels.
fn drawn(model: &[u8], stream: &[u8], size: pixmap::Size, depth: Depth) -> Vec<u8> {
    let constant = |least: usize| Field { least: least as i16, bits: 0 };
    // The font has only a replacement glyph, whose record is just its offset.
    let header = FontHeader {
        bpp: depth.bits(),
        is_modelled: true,
        offset_bits: 16,
        width: constant(size.width),
        height: constant(size.height),
        pixels: 2,
        ..FontHeader::default()
    };
    let data = [&(model.len() as u16).to_le_bytes(), model, stream].concat();
    let font = runtime::font::Font::new(header, &data);
    let mut pixels = vec![Gray8::BLACK; size.area()];
    let mut buffer = PixelBuffer::new(&mut pixels, size.width);
    let style = font.style(Gray8::WHITE).blended();
    let Ok(_) = style.draw_string("?", Point::zero(), Baseline::Top, &mut buffer.blending());
    pixels.iter().map(|pixel| pixel.luma() / depth.alpha_step()).collect()
}

/// Picks a size that is usually small, and otherwise ends near a strip's edge or is very tall.
fn random_size(rng: &mut Rng) -> pixmap::Size {
    let (width, height) = match rng.u8(..8) {
        0 | 1 => (64 * rng.usize(1..3) + rng.usize(..3) - 1, rng.usize(1..9)),
        2 => (rng.usize(1..4), rng.usize(250..600)),
        _ => (rng.usize(1..20), rng.usize(1..20)),
    };
    pixmap::Size { width, height }
}

/// Makes a glyph that is a ring with soft edges, as the curves of letters are.
fn ring(rng: &mut Rng, depth: Depth) -> Glyph {
    let size = random_size(rng);
    let [x, y] = [size.width, size.height].map(|side| rng.f64() * side as f64);
    let (radius, thickness) = (rng.f64() * size.width as f64, 1.0 + 4.0 * rng.f64());
    let alpha = |at: usize| {
        let distance = ((at % size.width) as f64 - x).hypot((at / size.width) as f64 - y);
        let alpha = (255.0 * (thickness - (distance - radius).abs())) as u8;
        alpha / depth.alpha_step() * depth.alpha_step()
    };
    let alpha = Some(Pixmap::new(size, (0..size.area()).map(alpha).collect()));
    Glyph { alpha, advance: size.width as i32, top: 8, ..Glyph::default() }
}

fn font_of_rings(rng: &mut Rng, count: usize, depth: Depth) -> Font {
    let glyphs = ('A'..).take(count).map(|character| (character, ring(rng, depth))).collect();
    font_of(Face { glyphs, ascent: 8, line_height: 16, ..Face::default() }, depth, ring(rng, depth))
}

fn random_bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u8(..)).collect()
}

/// Makes a model that tests any pair of inputs, and whose links all stay inside it.
fn random_model(rng: &mut Rng) -> Vec<u8> {
    let mut model = vec![rng.u8(..64), rng.u8(..64), rng.u8(..64)];
    for nodes_after in (0..rng.u8(4..250)).rev() {
        let threshold = if rng.bool() { rng.u8(126..131) } else { rng.u8(..) };
        model.extend([rng.u8(..), threshold]);
        model.extend([(); 2].map(|()| rng.u8(..=63u8.saturating_add(nodes_after))));
    }
    model
}

#[test]
fn the_page_and_the_runtime_decode_what_is_encoded_whatever_follows_it() {
    let mut rng = Rng::with_seed(40);
    for round in 0..16 {
        let depth = DEPTHS[round % 4];
        let font = font_of_rings(&mut rng, 8, depth);
        let glyphs: Vec<&Glyph> = font.face.glyphs.values().collect();
        let model = modelled::model(&glyphs, depth, &Host::default());
        for glyph in glyphs {
            let stream =
                [modelled::stream(glyph, depth, &model), random_bytes(&mut rng, 3)].concat();
            let levels = glyph.levels(depth);
            assert_eq!(PlainDecoder::new(&model, &stream).glyph(glyph.size(), depth), levels);
            assert_eq!(drawn(&model, &stream, glyph.size(), depth), levels);
        }
    }
}

#[test]
fn the_runtime_decodes_any_stream_with_any_model_as_the_page_does() {
    let mut rng = Rng::with_seed(41);
    let stream = random_bytes(&mut rng, 1 << 15);
    for round in 0..300 {
        let (model, size, depth) =
            (random_model(&mut rng), random_size(&mut rng), DEPTHS[round % 4]);
        let stream = &stream[round..];
        let expected = PlainDecoder::new(&model, stream).glyph(size, depth);
        assert_eq!(drawn(&model, stream, size, depth), expected, "round {round}");
    }
}

#[test]
fn any_window_shows_what_it_does_of_a_plain_font() {
    let mut rng = Rng::with_seed(44);
    for depth in DEPTHS {
        let font = font_of_rings(&mut rng, 12, depth);
        let packed =
            [PackedFont::new(&font, Compress::None), PackedFont::modelled(&font, &Host::default())];
        for _ in 0..40 {
            let (text, scale) = (rng.char('A'..='M').to_string(), rng.u8(1..4));
            let (at, size) = (Point::new(-rng.i32(0..80), -rng.i32(0..6)), rng.u32(1..80));
            let [plain, modelled] = packed.each_ref().map(|packed| {
                let font = runtime::font::Font::new(packed.header, &packed.data);
                let style = font.style(Gray8::WHITE).scaled(scale);
                [style, style.over(Gray8::new(40))].map(|style| {
                    let window = Rectangle::new(Point::zero(), Size::new(size, size % 13 + 1));
                    let mut panel = Panel::new(window);
                    let Ok(_) = style.draw_string(&text, at, Baseline::Top, &mut panel);
                    panel.pixels
                })
            });
            assert_eq!(plain, modelled);
        }
    }
}

#[test]
fn a_damaged_model_or_a_short_stream_never_panics() {
    let mut rng = Rng::with_seed(42);
    let mut inked = 0;
    for round in 0..400 {
        let mut model = random_model(&mut rng);
        for _ in 0..1 << rng.u8(..7) {
            let at = rng.usize(..model.len());
            model[at] = rng.u8(..);
        }
        if round % 5 == 0 {
            model.truncate(rng.usize(..20));
        }
        let length = rng.usize(..100);
        let stream = random_bytes(&mut rng, length);
        let levels = drawn(&model, &stream, random_size(&mut rng), DEPTHS[round % 4]);
        inked += usize::from(levels.iter().any(|&level| level > 0));
    }
    assert!(inked > 200, "{inked}");
}

/// Files that users have hold such bytes, so this must never change. The C tests have it too.
#[test]
fn the_example_on_the_page_decodes_as_shown() {
    let model = [
        0x15, 0x23, 0x27, 0x21, 0x80, 0x43, 0x44, 0x71, 0x80, 0x1B, 0x1B, 0x41, 0x80, 0x35, 0x2B,
        0x31, 0x80, 0x32, 0x38, 0xB0, 0x80, 0x1E, 0x19, 0xC0, 0x82, 0x23, 0x22,
    ];
    let stream = [0xA1, 0xF3, 0x44, 0x55, 0x0C, 0x06, 0x88, 0xAB, 0xDA];
    let levels = [
        [0, 1, 3, 3, 3, 1, 0],
        [1, 3, 1, 0, 1, 3, 1],
        [3, 1, 0, 0, 0, 1, 3],
        [3, 3, 3, 3, 3, 3, 3],
        [3, 0, 0, 0, 0, 0, 3],
        [3, 0, 0, 0, 0, 0, 3],
        [3, 0, 0, 0, 0, 0, 3],
        [2, 0, 0, 0, 0, 0, 2],
    ];
    let size = pixmap::Size { width: 7, height: 8 };
    assert_eq!(drawn(&model, &stream, size, Depth::Two), levels.concat());
    let followed = [&stream[..], &[0xFF; 3]].concat();
    assert_eq!(PlainDecoder::new(&model, &followed).glyph(size, Depth::Two), levels.concat());
}

#[test]
fn smallest_takes_a_model_only_if_that_is_smaller_and_the_model_grows_with_the_font() {
    let mut rng = Rng::with_seed(43);
    for depth in DEPTHS {
        let dot = Pixmap::new(pixmap::Size { width: 1, height: 1 }, vec![255]);
        let tiny = font_of(Face::default(), depth, Glyph { alpha: Some(dot), ..Glyph::default() });
        let [auto, smallest] = [Compress::Auto, Compress::Smallest];
        assert_eq!(PackedFont::new(&tiny, smallest).file(), PackedFont::new(&tiny, auto).file());

        let large = font_of_rings(&mut rng, 100, depth);
        let [quick, packed] = [auto, smallest].map(|compress| PackedFont::new(&large, compress));
        let file = packed.file();
        assert_eq!((&file[..4], file[51]), (&b"GSF\x03"[..], 2));
        assert!(file.len() < quick.file().len() * 4 / 5, "{depth:?}: {}", file.len());
        assert!(
            packed.model().len() > 2 * PackedFont::modelled(&tiny, &Host::default()).model().len()
        );
    }
}
