//! Draws seeded frames with soft alpha or 24-bit pixels, and compares them with plain arithmetic.

use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use super::packer::PackedFrame;
use super::place;
use super::reference::{self, Panel, Rows, Step};
use crate::buffer::PixelBuffer;
use crate::image::SpriteImage;
use crate::layout::{Alpha, Compression, FrameLayout};

struct Case {
    frame: PackedFrame,
    inks: Vec<Rgb565>,
    steps: Vec<Step>,
    /// Each pixel's colour and alpha after the steps.
    expected: Rows<(Rgb565, u8)>,
}

fn ink(value: u8) -> Rgb888 {
    Rgb888::new(value.wrapping_mul(37), value ^ 0xA5, 200_u8.wrapping_sub(value))
}

/// Blends in floating point, which the runtime's integers must match exactly.
fn mixed(below: Rgb565, (color, alpha): (Rgb565, u8)) -> Rgb565 {
    let [red, green, blue] = [Rgb888::r, Rgb888::g, Rgb888::b].map(|channel| {
        let [from, to] = [below, color].map(|each| f64::from(channel(&each.into())));
        (from + f64::from(alpha) / 255.0 * (to - from)).round() as u8
    });
    Rgb888::new(red, green, blue).into()
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let size = reference::size(rng);
        // A frame with no bits of colour is coverage.
        let color_bits: u8 = [0, 1, 2, 4, 8, 16, 24][rng.usize(..7)];
        // With one bit of alpha, any other frame would not be soft.
        let choices: &[u8] = if matches!(color_bits, 0 | 24) { &[1, 2, 4, 8] } else { &[2, 4, 8] };
        let alpha_bits = choices[rng.usize(..choices.len())];
        let highest = |bits: u8| ((1_u16 << bits.min(8)) - 1) as u8;
        let values = reference::values(rng, size, highest(color_bits));
        let mut levels = reference::values(rng, size, highest(alpha_bits));
        let is_opaque = rng.u8(..8) == 0;
        if is_opaque {
            levels.fill(highest(alpha_bits));
        }

        let (bpp, transparent, kind) = match (color_bits, alpha_bits) {
            (0, _) => (alpha_bits, true, Alpha::Coverage),
            _ if is_opaque => (color_bits, false, Alpha::Cut),
            (_, 1) => (color_bits, true, Alpha::Cut),
            (_, 2) => (color_bits, true, Alpha::Plane2),
            (_, 4) => (color_bits, true, Alpha::Plane4),
            _ => (color_bits, true, Alpha::Plane8),
        };
        let stored = |(&value, &level): (&u8, &u8)| match color_bits {
            0 => level.into(),
            16 => Rgb565::from(ink(value)).into_storage().into(),
            24 => ink(value).into_storage(),
            _ => value.into(),
        };
        let pixels: Vec<u32> = values.iter().zip(&levels).map(stored).collect();
        let alpha: Vec<u32> = levels.iter().map(|&level| level.into()).collect();
        let method = [Compression::None, Compression::Rle, Compression::Lz][rng.usize(..3)];
        let layout = FrameLayout::new(size, bpp, transparent, kind, method);
        let frame = PackedFrame::new(layout, &pixels, &alpha, rng);

        let step = u8::MAX / highest(alpha_bits);
        let shown = |(&value, &level): (&u8, &u8)| (Rgb565::from(ink(value)), level * step);
        let pairs: Vec<(Rgb565, u8)> = values.iter().zip(&levels).map(shown).collect();
        let rows = pairs.chunks(size.width as usize).map(Vec::from).collect();
        let steps = reference::steps(rng, size);
        let expected = steps.iter().copied().fold(rows, reference::after);
        Self { frame, inks: (0..=255).map(|value| ink(value).into()).collect(), steps, expected }
    }

    fn image(&self) -> SpriteImage<'_, Rgb565> {
        reference::posed(SpriteImage::new(self.frame.bitmap(), &self.inks, (0, 0)), &self.steps)
    }

    fn pixel(&self, point: Point) -> Option<(Rgb565, u8)> {
        self.expected.get(point.y as usize)?.get(point.x as usize).copied()
    }

    fn cut(&self, point: Point) -> Option<Rgb565> {
        self.pixel(point).filter(|(_, alpha)| *alpha >= 128).map(|(color, _)| color)
    }
}

/// Yields cases, each with the point where it is drawn and an area that holds all or some of it.
fn cases(seed: u64) -> impl Iterator<Item = (Case, Point, Rectangle)> {
    let mut rng = Rng::with_seed(seed);
    (0..400).map(move |_| {
        let case = Case::new(&mut rng);
        let at = place(&mut rng);
        let whole = Rectangle::new(at, case.image().size()).offset(1);
        let shift = if rng.bool() { Point::zero() } else { place(&mut rng) / 3 };
        (case, at, whole.translate(shift))
    })
}

#[test]
fn a_buffer_keeps_what_shows_through_even_in_strips() {
    for (case, at, area) in cases(1) {
        let ground = |point: Point| Rgb565::from(ink((3 * point.x + point.y) as u8));
        let width = area.size.width as usize;
        let mut whole: Vec<u16> =
            area.points().map(|point| ground(point).into_storage().swap_bytes()).collect();
        let mut strips: Vec<u8> =
            area.points().flat_map(|point| ground(point).into_storage().to_be_bytes()).collect();

        case.image()
            .draw_into(&mut PixelBuffer::swapped_words(&mut whole, width).at(area.top_left), at);
        let mut cursor = case.image().rows();
        let rows = area.size.height.div_ceil(3) as usize;
        for (top, strip) in area.rows().step_by(rows).zip(strips.chunks_mut(2 * width * rows)) {
            cursor.draw_into(
                &mut PixelBuffer::big_endian(strip, width).at(Point::new(area.top_left.x, top)),
                at,
            );
        }

        let expected = area.points().map(|point| match case.pixel(point - at) {
            Some(pixel) => mixed(ground(point), pixel).into_storage(),
            None => ground(point).into_storage(),
        });
        let layout = case.image().bitmap.layout;
        assert!(expected.clone().map(u16::swap_bytes).eq(whole), "{layout:?} {:?}", case.steps);
        assert!(expected.flat_map(u16::to_be_bytes).eq(strips), "{layout:?} {:?}", case.steps);
    }
}

#[test]
fn a_panel_gets_it_over_a_background_or_else_cut_at_a_half() {
    for (case, at, area) in cases(2) {
        let layout = case.image().bitmap.layout;
        let mut panel = Panel::new(area);
        Image::new(&case.image().over(Rgb565::CSS_TEAL), at).draw(&mut panel).unwrap();
        let over = |point: Point| Some(mixed(Rgb565::CSS_TEAL, case.pixel(point - at)?));
        assert!(area.points().map(over).eq(panel.pixels), "{layout:?} {:?}", case.steps);
        assert!(layout.is_compressed() || panel.calls.len() <= 1);

        let mut panel = Panel::new(area);
        Image::new(&case.image(), at).draw(&mut panel).unwrap();
        assert!(area.points().map(|point| case.cut(point - at)).eq(panel.pixels), "{layout:?}");
    }
}

#[test]
fn a_sprite_with_cut_alpha_goes_over_a_background_too() {
    for (case, _) in super::cases(3, 300) {
        let mut panel = Panel::new(case.image().bounding_box());
        case.image().over(Rgb565::CSS_TEAL).draw(&mut panel).unwrap();
        let expected =
            panel.area.points().map(|point| case.pixel(point).or(Some(Rgb565::CSS_TEAL)));
        assert!(expected.eq(panel.pixels), "{case}");
    }
}

#[test]
fn single_pixels_and_rows_can_be_read() {
    for (case, at, area) in cases(4) {
        let image = case.image();
        for point in area.points().step_by(1 + area.points().count() / 9).map(|point| point - at) {
            assert_eq!(
                image.pixel_with_alpha(point),
                case.pixel(point).filter(|(_, alpha)| *alpha > 0)
            );
            assert_eq!(
                (image.pixel(point), image.is_opaque(point)),
                (case.cut(point), case.cut(point).is_some())
            );
        }
        let layout = image.bitmap.layout;
        let last = usize::from(layout.height) - 1;
        let row = &case.frame.pixels[last * layout.stride()..];
        assert_eq!(image.rows().read_row(last as u32, &mut vec![0; row.len()]), Some(row));
    }
}
