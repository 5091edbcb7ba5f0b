//! Encodes and compresses seeded frames of every kind, and draws them with the runtime.
//!
//! The runtime's own tests pack their frames themselves, so this is what holds the two crates to
//! one format: the layout, the order of the planes, and each plane's share of the window.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use fastrand::Rng;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::display::Display;
use gridsprite_model::encode::compress::compress;
use gridsprite_model::encode::encoding::{Encoding, PixelFormat};
use gridsprite_model::encode::frame::{Container, EncodedFrame};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::sprite::Pixels;
use gridsprite_runtime::buffer::PixelBuffer;
use gridsprite_runtime::image::SpriteImage;
use gridsprite_runtime::inks::blend_colors;

const BACKGROUND: Rgb565 = Rgb565::CSS_TEAL;

fn ink(value: u8) -> Rgb {
    Rgb([value.wrapping_mul(37), value ^ 0xA5, 200_u8.wrapping_sub(value)])
}

fn shown(value: u8) -> Rgb565 {
    Rgb888::from(ink(value)).into()
}

/// Makes values of `bits` bits that mix runs, copies from near and far, and noise.
fn values(rng: &mut Rng, size: Size, bits: u8) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::new();
    while values.len() < size.area() {
        let near_above = (size.width + rng.usize(..3)).saturating_sub(1).max(1);
        let distance = [1, near_above, rng.usize(1..40), rng.usize(1..1200)][rng.usize(..4)];
        values.push(if rng.u8(..3) == 0 { 0 } else { rng.u16(..1 << bits.min(8)) as u8 });
        let longest = [0, 3, 12, size.width][rng.usize(..4)];
        for _ in 0..rng.usize(..=longest) {
            values.push(values[values.len().saturating_sub(distance)]);
        }
    }
    values.truncate(size.area());
    values
}

/// Encodes one random frame in each way, and draws it. A frame with no bits of colour is coverage.
fn check(color_bits: u8, alpha_depth: Depth, size: Size, rng: &mut Rng) {
    let colors = values(rng, size, color_bits);
    let levels = values(rng, size, alpha_depth.bits());
    let is_opaque = rng.u8(..4) == 0;
    let alpha_of = |level: &u8| if is_opaque { 255 } else { level * alpha_depth.alpha_step() };
    let mut alpha: Vec<u8> = levels.iter().map(alpha_of).collect();

    let depth = ColorDepth::from_bits(color_bits);
    let mut encoding = Encoding::plain(depth.unwrap_or(ColorDepth::Direct));
    encoding.alpha = alpha_depth;
    let plane = |bytes: &[u8]| Pixmap::new(size, bytes.to_vec());
    let mut has_clear = false;
    let pixels = match depth {
        None => {
            encoding.pixel = PixelFormat::Coverage(alpha_depth);
            has_clear = true;
            Pixels::Coverage(plane(&alpha))
        }
        Some(ColorDepth::Indexed(_)) if alpha_depth == Depth::One => {
            has_clear = !is_opaque;
            let cut = |&value: &u8| if has_clear && value == 0 { 0 } else { 255 };
            alpha = colors.iter().map(cut).collect();
            Pixels::Inks(plane(&colors))
        }
        Some(ColorDepth::Indexed(_)) => {
            Pixels::SoftInks { values: plane(&colors), alpha: plane(&alpha) }
        }
        Some(_) => {
            let pairs = colors.iter().zip(&alpha);
            let rgba = pairs.map(|(&value, &alpha)| ink(value).with_alpha(alpha));
            Pixels::Direct(Pixmap::new(size, rgba.collect()))
        }
    };
    let plain = EncodedFrame::new(&pixels, &Recipe::new(encoding, Display::RGB888)).unwrap();

    let blended = |(&value, &alpha): (&u8, &u8)| blend_colors(BACKGROUND, shown(value), alpha);
    let expected: Vec<Rgb565> = colors.iter().zip(&alpha).map(blended).collect();
    let inks: Vec<Rgb565> = (0..=255).map(shown).collect();
    for choice in [Compress::None, Compress::Rle, Compress::Lz, Compress::Smallest] {
        let stored = compress(&plain, encoding, choice, Container::Joined).unwrap();
        let bitmap = stored.bitmap(encoding, has_clear);
        let mut drawn = vec![BACKGROUND; size.area()];
        SpriteImage::new(bitmap, &inks, (0, 0))
            .draw_into(&mut PixelBuffer::new(&mut drawn, size.width), Point::zero());
        assert!(drawn == expected, "{:?}", bitmap.layout);
    }
}

#[test]
fn the_runtime_draws_what_the_encoder_was_given() {
    let mut rng = Rng::with_seed(1);
    for color_bits in [0, 1, 2, 4, 8, 16, 24] {
        for alpha_depth in Depth::ALL {
            for _ in 0..4 {
                // A small frame, one larger than the window, and one with rows longer than it.
                for (widths, heights) in [(1..22, 1..10), (30..130, 15..40), (400..1100, 2..9)] {
                    let size = Size { width: rng.usize(widths), height: rng.usize(heights) };
                    check(color_bits, alpha_depth, size, &mut rng);
                }
            }
        }
    }
}
