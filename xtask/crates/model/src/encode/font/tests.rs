//! Packs seeded random fonts and draws them with the runtime, then compares the result with a plain
//! painter that reads the original glyphs.

mod color;
mod external;
mod modelled;

use std::collections::HashMap;
use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyleBuilder;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::{Gray8, GrayColor};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::renderer::TextRenderer;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};
use embedded_text::TextBox;
use embedded_text::alignment::HorizontalAlignment;
use fastrand::Rng;
use gridsprite_runtime as runtime;
use gridsprite_runtime::buffer::PixelBuffer;

use super::packed::PackedFont;
use crate::color::Rgb;
use crate::compress::Compress;
use crate::depth::Depth;
use crate::font::{Face, Font, Glyph, KerningPair, Shortfall};
use crate::host::Host;
use crate::name::Name;
use crate::pixmap::{self, Pixmap};

const DEPTHS: [Depth; 4] = [Depth::One, Depth::Two, Depth::Four, Depth::Eight];
const ALPHABET: &str = "\t !ABCDEQacxyz~äöЖж中\u{FFFD}\u{1F600}\u{10FFFF}";

/// A target that records the grey level at each point, and counts its writes.
struct Panel {
    area: Rectangle,
    pixels: HashMap<Point, u8>,
    writes: usize,
}

impl Panel {
    fn new(area: Rectangle) -> Self {
        Self { area, pixels: HashMap::new(), writes: 0 }
    }

    fn large() -> Self {
        Self::new(Rectangle::new(Point::new(-500, -500), Size::new(4000, 1000)))
    }

    fn with(drawable: &impl Drawable<Color = Gray8>) -> HashMap<Point, u8> {
        let mut panel = Self::large();
        let Ok(_) = drawable.draw(&mut panel);
        panel.pixels
    }
}

impl Dimensions for Panel {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl DrawTarget for Panel {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| self.area.contains(pixel.0)) {
            self.pixels.insert(at, color.luma());
            self.writes += 1;
        }
        Ok(())
    }
}

fn font_of(face: Face, depth: Depth, replacement: Glyph) -> Font {
    Font {
        external: None,
        family: None,
        clusters: Default::default(),
        name: Name::argument("--name", "test"),
        depth,
        face,
        replacement,
        shortfall: Shortfall::default(),
        max_bytes: None,
        compress: None,
    }
}

/// Makes a glyph with runs along and across its rows. Some are wider than one read of bits.
fn random_glyph(rng: &mut Rng, depth: Depth) -> Glyph {
    let width = if rng.u8(..8) == 0 { rng.usize(24..60) } else { rng.usize(..9) };
    let height = rng.usize(1..14);
    let mut alphas: Vec<u8> = Vec::new();
    for row in 0..height {
        if row > 0 && rng.bool() {
            alphas.extend_from_within(alphas.len() - width..);
            continue;
        }
        let mut alpha = 0;
        for _ in 0..width {
            if rng.bool() {
                alpha =
                    [0, 255, rng.u8(..) / depth.alpha_step() * depth.alpha_step()][rng.usize(..3)];
            }
            alphas.push(alpha);
        }
    }
    let alpha = (width > 0).then(|| Pixmap::new(pixmap::Size { width, height }, alphas));
    Glyph {
        advance: rng.i32(0..12),
        left: rng.i32(-3..3),
        top: rng.i32(-2..14),
        alpha,
        colors: None,
    }
}

fn random_font(rng: &mut Rng, depth: Depth) -> Font {
    let mut face = Face { ascent: rng.i32(1..13), line_height: rng.i32(13..16), ..Face::default() };
    for character in ALPHABET.chars() {
        if rng.u8(..4) > 0 {
            face.glyphs.insert(character, random_glyph(rng, depth));
        }
    }
    let is_kerned = rng.bool();
    for (&first, glyph) in face.glyphs.iter().filter(|_| is_kerned) {
        for &second in face.glyphs.keys() {
            let amount = rng.i32(-3..3).max(-glyph.advance);
            if amount != 0 && rng.u8(..3) == 0 {
                face.kerning.push(KerningPair { first, second, amount });
            }
        }
    }
    let mut replacement = random_glyph(rng, depth);
    // Some fonts have one advance for all glyphs, which a few of them overhang.
    if rng.u8(..4) == 0 {
        face.glyphs.values_mut().chain([&mut replacement]).for_each(|glyph| glyph.advance = 11);
    }
    font_of(face, depth, replacement)
}

/// Packs a font plain, compressed or modelled. Each takes four rounds in turn, one for each depth.
fn packed_in_round(font: &Font, round: usize) -> PackedFont {
    match round / DEPTHS.len() % 3 {
        0 => PackedFont::new(font, Compress::None),
        1 => PackedFont::new(font, Compress::Rle),
        _ => PackedFont::modelled(font, &Host::default()),
    }
}

fn random_text(rng: &mut Rng) -> String {
    let alphabet: Vec<char> = ALPHABET.chars().chain(['\0', 'b', 'я']).collect();
    (0..rng.usize(..24)).map(|_| *rng.choice(&alphabet).unwrap()).collect()
}

/// What one glyph puts on a pixel: an alpha, and any colour of its own.
type Layer = (u8, Option<Rgb>);

/// Returns what each glyph puts on each pixel, in the order of drawing, and the text's advance.
fn painted(
    font: &Font,
    text: &str,
    corner: Point,
    scale: i32,
) -> (HashMap<Point, Vec<Layer>>, i32) {
    let mut layers: HashMap<Point, Vec<Layer>> = HashMap::new();
    let (mut pen, mut before) = (0, None);
    for character in text.chars() {
        let is_pair = |pair: &&KerningPair| (Some(pair.first), pair.second) == (before, character);
        pen += font.face.kerning.iter().find(is_pair).map_or(0, |pair| pair.amount);
        let glyph = font.face.glyphs.get(&character).unwrap_or(&font.replacement);
        let size = Size::new(glyph.width() as u32, glyph.height() as u32) * scale as u32;
        for at in Rectangle::new(Point::zero(), size).points() {
            let index = at.y / scale * glyph.width() + at.x / scale;
            let alpha = glyph.alpha.as_ref().unwrap().pixels()[index as usize];
            let origin = Point::new(pen + glyph.left, font.face.ascent - glyph.top) * scale;
            if alpha > 0 {
                let color = glyph.colors.as_ref().map(|colors| colors.pixels()[index as usize]);
                layers.entry(corner + origin + at).or_default().push((alpha, color));
            }
        }
        (pen, before) = (pen + glyph.advance, Some(character));
    }
    (layers, pen * scale)
}

/// Returns the grey that results from laying white over `below`, once with each alpha in `layers`.
fn composed(below: u8, layers: &[Layer]) -> f64 {
    let over = |below: f64, &(alpha, _): &Layer| below + (255.0 - below) * f64::from(alpha) / 255.0;
    layers.iter().fold(below.into(), over)
}

struct Case<'a> {
    font: &'a runtime::font::Font<'a>,
    text: &'a str,
    scale: u8,
    /// The box of the line, and the part of the plane that the target shows.
    line: Rectangle,
    shown: Rectangle,
    layers: HashMap<Point, Vec<Layer>>,
}

fn for_each_case(mut check: impl FnMut(&Case<'_>)) {
    let mut rng = Rng::with_seed(18);
    for round in 0..200 {
        let font = random_font(&mut rng, DEPTHS[round % 4]);
        let packed = packed_in_round(&font, round);
        let text = random_text(&mut rng);
        let (corner, scale) = (Point::new(rng.i32(-20..20), rng.i32(-10..10)), rng.u8(1..4));
        let (layers, advance) = painted(&font, &text, corner, scale.into());
        let height = font.face.line_height as u32 * u32::from(scale);
        check(&Case {
            font: &runtime::font::Font::new(packed.header, &packed.data),
            text: &text,
            scale,
            line: Rectangle::new(corner, Size::new(advance as u32, height)),
            shown: Rectangle::new(
                Point::new(rng.i32(-40..10), rng.i32(-20..5)),
                Size::new(rng.u32(1..300), rng.u32(1..70)),
            ),
            layers,
        });
    }
}

#[test]
fn alone_text_draws_each_pixel_that_is_over_half_covered() {
    for_each_case(|case| {
        let style = case.font.style(Gray8::WHITE).scaled(case.scale);
        let mut panel = Panel::new(case.shown);
        let Ok(next) = style.draw_string(case.text, case.line.top_left, Baseline::Top, &mut panel);
        assert_eq!(next, case.line.top_left + case.line.size.x_axis());
        let inked = case.layers.iter().filter(|(at, layers)| {
            case.shown.contains(**at) && layers.iter().any(|&(alpha, _)| alpha > 127)
        });
        assert_eq!(panel.pixels, inked.map(|(&at, _)| (at, 255)).collect());
    });
}

#[test]
fn over_a_colour_each_pixel_of_the_line_is_blended_and_sent_once() {
    for_each_case(|case| {
        let style = case.font.style(Gray8::WHITE).scaled(case.scale).over(Gray8::new(40));
        let mut panel = Panel::new(case.shown);
        let Ok(_) = style.draw_string(case.text, case.line.top_left, Baseline::Top, &mut panel);
        let mut writes = 0;
        for at in case.shown.points() {
            let layers = case.layers.get(&at).map_or(&[][..], Vec::as_slice);
            if case.line.contains(at) {
                let error = (f64::from(panel.pixels[&at]) - composed(40, layers)).abs();
                assert!(error <= 0.5 * layers.len() as f64, "{at}: {layers:?}");
                writes += 1;
            } else {
                assert_eq!(panel.pixels.contains_key(&at), !layers.is_empty());
                writes += layers.len();
            }
        }
        assert_eq!(panel.writes, writes);
    });
}

#[test]
fn blended_text_mixes_with_what_a_buffer_holds() {
    for_each_case(|case| {
        let below = |index: usize| (index * 7) as u8;
        let mut pixels =
            Vec::from_iter((0..case.shown.points().count()).map(below).map(Gray8::new));
        let mut buffer =
            PixelBuffer::new(&mut pixels, case.shown.size.width as usize).at(case.shown.top_left);
        let style = case.font.style(Gray8::WHITE).scaled(case.scale).blended();
        let text = Text::with_baseline(case.text, case.line.top_left, style, Baseline::Top);
        let Ok(_) = text.draw(&mut buffer.blending());
        for (index, at) in case.shown.points().enumerate() {
            let layers = case.layers.get(&at).map_or(&[][..], Vec::as_slice);
            let error = (f64::from(pixels[index].luma()) - composed(below(index), layers)).abs();
            assert!(error <= 0.5 * layers.len() as f64, "{at}: {layers:?}");
        }
    });
}

#[test]
fn the_measured_box_holds_the_line_and_all_that_is_drawn() {
    for_each_case(|case| {
        let style = case.font.style(Gray8::WHITE).scaled(case.scale);
        let metrics = style.measure_string(case.text, case.line.top_left, Baseline::Top);
        assert_eq!(style.width(case.text), case.line.size.width);
        assert_eq!(metrics.next_position.x - case.line.top_left.x, case.line.size.width as i32);
        let mut drawn = case.layers.keys().copied().chain(case.line.points());
        assert!(drawn.all(|at| metrics.bounding_box.contains(at)));
    });
}

#[test]
fn a_font_has_its_own_characters_and_no_others() {
    let mut rng = Rng::with_seed(3);
    for count in [1, 2, 3, 500, 4000] {
        let glyphs = (0..count).map(|_| (rng.char(..'\u{1400}'), Glyph::default())).collect();
        let font = font_of(Face { glyphs, ..Face::default() }, Depth::One, Glyph::default());
        let packed = PackedFont::new(&font, Compress::Auto);
        let read = runtime::font::Font::new(packed.header, &packed.data);
        let found =
            ('\0'..'\u{1500}').chain([char::MAX]).filter(|&character| read.contains(character));
        assert!(found.eq(font.face.glyphs.keys().copied()));
    }
}

#[test]
fn auto_is_never_the_larger() {
    let mut rng = Rng::with_seed(4);
    for round in 0..40 {
        let font = random_font(&mut rng, DEPTHS[round % 4]);
        let length = |compress| PackedFont::new(&font, compress).data.len();
        assert_eq!(length(Compress::Auto), length(Compress::None).min(length(Compress::Rle)));
    }
}

/// Makes a packed copy of embedded-graphics' own 6 x 10 font, by drawing its glyphs.
fn six_by_ten() -> PackedFont {
    let style = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Gray8::WHITE).build();
    let glyph = |character: char| {
        let drawn = Panel::with(&Text::with_baseline(
            &character.to_string(),
            Point::zero(),
            style,
            Baseline::Top,
        ));
        let cell = Rectangle::new(Point::zero(), Size::new(6, 10));
        let alphas = cell.points().map(|at| drawn.get(&at).copied().unwrap_or(0));
        let alpha = Some(Pixmap::new(pixmap::Size { width: 6, height: 10 }, alphas.collect()));
        (character, Glyph { advance: 6, left: 0, top: 8, alpha, colors: None })
    };
    let glyphs = (' '..='~').map(glyph).collect();
    let face = Face { ascent: 8, line_height: 10, glyphs, ..Face::default() };
    PackedFont::new(&font_of(face, Depth::One, glyph('?').1), Compress::Auto)
}

#[test]
fn baselines_alignment_and_decorations_are_those_of_embedded_graphics_own_fonts() {
    let packed = six_by_ten();
    let font = runtime::font::Font::new(packed.header, &packed.data);
    assert!(packed.header.is_monospaced);
    let ours = font.style(Gray8::WHITE).over(Gray8::new(9)).underlined().struck_through();
    let theirs = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Gray8::WHITE);
    let theirs = theirs.background_color(Gray8::new(9)).underline().strikethrough().build();
    for baseline in [Baseline::Top, Baseline::Middle, Baseline::Alphabetic, Baseline::Bottom] {
        for alignment in [Alignment::Left, Alignment::Center, Alignment::Right] {
            let layout = TextStyleBuilder::new().baseline(baseline).alignment(alignment).build();
            let (text, at) = ("Two\nlines, jq", Point::new(3, 4));
            let ours = Text::with_text_style(text, at, ours, layout);
            let theirs = Text::with_text_style(text, at, theirs, layout);
            assert_eq!(Panel::with(&ours), Panel::with(&theirs), "{baseline:?}, {alignment:?}");
            assert_eq!(ours.bounding_box(), theirs.bounding_box());
        }
    }
}

#[test]
fn a_text_box_wraps_it_as_it_does_those_fonts() {
    let packed = six_by_ten();
    let font = runtime::font::Font::new(packed.header, &packed.data);
    let ours = font.style(Gray8::WHITE).over(Gray8::new(9));
    let theirs = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Gray8::WHITE);
    let theirs = theirs.background_color(Gray8::new(9)).build();
    let text = "Waltz, bad nymph, for quick\tjigs vex.\nAn unbreakablylongword ends it.";
    let area = Rectangle::new(Point::new(2, 1), Size::new(85, 54));
    for alignment in
        [HorizontalAlignment::Left, HorizontalAlignment::Right, HorizontalAlignment::Justified]
    {
        let drawn = Panel::with(&TextBox::with_alignment(text, area, ours, alignment));
        assert!(drawn.keys().any(|at| at.y > 45));
        assert_eq!(drawn, Panel::with(&TextBox::with_alignment(text, area, theirs, alignment)));
    }
}
