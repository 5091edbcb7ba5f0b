//! Draws fonts that mix plain and colour glyphs, and compares each style with a plain painter.

use embedded_graphics::pixelcolor::Rgb888;
use gridsprite_runtime::inks::blend_colors;

use super::*;
use crate::display::Display;
use crate::transform::tighten::COLOR_ALPHA;

const TEXT: Rgb888 = Rgb888::new(250, 200, 10);
const BELOW: Rgb888 = Rgb888::new(20, 40, 90);

/// Makes a random font in which every other glyph has colours, with runs, small steps and jumps.
pub(super) fn random_color_font(rng: &mut Rng, depth: Depth) -> Font {
    let mut font = random_font(rng, depth);
    for glyph in font.face.glyphs.values_mut().step_by(2) {
        *glyph = Glyph { advance: glyph.advance, ..random_glyph(rng, COLOR_ALPHA) };
        let display = [Display::RGB565, Display::RGB888][rng.usize(..2)];
        let mut color = Rgb::default();
        let mut next = |_| {
            let reach = [0, 5, 20, 127][rng.usize(..4)];
            color.0 = color.0.map(|channel| channel.wrapping_add_signed(rng.i8(-reach..=reach)));
            display.nominal(color)
        };
        glyph.colors = glyph.alpha.as_ref().and_then(|alpha| alpha.map(&mut next).ok());
    }
    font
}

#[test]
fn every_style_draws_each_glyph_in_its_own_colours_or_the_texts() {
    let mut rng = Rng::with_seed(21);
    for round in 0..80 {
        let font = random_color_font(&mut rng, DEPTHS[round % 4]);
        let packed = packed_in_round(&font, round);
        let read = runtime::font::Font::new(packed.header, &packed.data);
        let (text, scale) = (random_text(&mut rng), rng.u8(1..3));
        let style = read.style(TEXT).scaled(scale);

        let shown = Rectangle::new(Point::new(-8, -30), Size::new(400, 90));
        let (layers, advance) = painted(&font, &text, Point::zero(), scale.into());
        let line = Rectangle::new(Point::zero(), Size::new(advance as u32, style.line_height()));
        let mut drawn = [(); 3].map(|()| vec![BELOW; 400 * 90]);
        let [mut alone, mut over, mut blended] =
            drawn.each_mut().map(|pixels| PixelBuffer::new(pixels, 400).at(shown.top_left));
        let (at, top) = (Point::zero(), Baseline::Top);
        let Ok(_) = style.draw_string(&text, at, top, &mut alone);
        let Ok(_) = style.over(BELOW).draw_string(&text, at, top, &mut over);
        let Ok(_) = style.blended().draw_string(&text, at, top, &mut blended.blending());

        for (index, at) in shown.points().enumerate() {
            let layers = layers.get(&at).map_or(&[][..], Vec::as_slice);
            let color = |layer: &Layer| layer.1.map_or(TEXT, Rgb888::from);
            let lay = |below: Rgb888, layer: &Layer| blend_colors(below, color(layer), layer.0);
            let crisp = layers.iter().rfind(|layer| layer.0 > 127).map_or(BELOW, color);
            let smooth = layers.iter().fold(BELOW, lay);
            // Outside the line, nothing is composed, so the last glyph wins.
            let overhang = layers.last().map_or(BELOW, |layer| lay(BELOW, layer));
            let composed = if line.contains(at) { smooth } else { overhang };
            let found = drawn.each_ref().map(|pixels| pixels[index]);
            assert_eq!(found, [crisp, composed, smooth], "round {round}, at {at}");
        }
    }
}
