//! Seeded frames with soft alpha, or of 24 bits, against plain arithmetic.

use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use super::place;
use super::reference::{self, Panel, Rows, Step};
use crate::buffer::PixelBuffer;
use crate::image::SpriteImage;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::display::Display;
use gridsprite_model::encode::compress::compress;
use gridsprite_model::encode::encoding::{Encoding, PixelFormat};
use gridsprite_model::encode::frame::{Container, EncodedFrame};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::sprite::Pixels;

struct Case {
    plain: EncodedFrame,
    stored: EncodedFrame,
    encoding: Encoding,
    inks: Vec<Rgb565>,
    steps: Vec<Step>,
    /// Each pixel's colour and alpha after the steps.
    expected: Rows<(Rgb565, u8)>,
}

fn ink(value: u8) -> Rgb {
    Rgb([value.wrapping_mul(37), value ^ 0xA5, 200_u8.wrapping_sub(value)])
}

fn narrowed(color: Rgb) -> Rgb565 {
    Rgb888::from(color).into()
}

fn mixed(below: Rgb565, (color, alpha): (Rgb565, u8)) -> Rgb565 {
    let [below, color] = [below, color].map(|each| Rgb::from(Rgb888::from(each)).0.map(f64::from));
    let share = f64::from(alpha) / 255.0;
    narrowed(Rgb([0, 1, 2].map(|at| (below[at] + share * (color[at] - below[at])).round() as u8)))
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let size = reference::size(rng);
        let bits = [0, 1, 2, 4, 8, 16, 24][rng.usize(..7)];
        let color_depth = ColorDepth::from_bits(bits);
        // Only coverage and 24-bit pixels come this way with one bit of alpha.
        let alpha_depth = Depth::ALL[rng.usize(usize::from(bits % 24 != 0)..4)];
        let values = reference::values(rng, size, ((1 << bits.min(8)) - 1) as u8);
        let levels = reference::values(rng, size, (alpha_depth.values() - 1) as u8);
        let is_opaque = rng.u8(..8) == 0;
        let level = |level: &u8| if is_opaque { 255 } else { level * alpha_depth.alpha_step() };
        let alpha: Vec<u8> = levels.iter().map(level).collect();

        let pairs = values.iter().zip(&alpha).map(|(&value, &alpha)| (ink(value), alpha));
        let plane = |bytes: &[u8]| Pixmap::new(size, bytes.to_vec());
        let mut encoding = Encoding::plain(color_depth.unwrap_or(ColorDepth::Direct));
        encoding.alpha = alpha_depth;
        let pixels = match color_depth {
            None => {
                encoding.pixel = PixelFormat::Coverage(alpha_depth);
                Pixels::Coverage(plane(&alpha))
            }
            Some(ColorDepth::Indexed(_)) => {
                Pixels::SoftInks { values: plane(&values), alpha: plane(&alpha) }
            }
            Some(_) => {
                let colors = pairs.clone().map(|(color, alpha)| color.with_alpha(alpha));
                Pixels::Direct(Pixmap::new(size, colors.collect()))
            }
        };
        let plain = EncodedFrame::new(&pixels, &Recipe::new(encoding, Display::RGB888)).unwrap();
        let choice = [Compress::None, Compress::Rle, Compress::Lz][rng.usize(..3)];
        let stored = compress(&plain, encoding, choice, Container::Joined).unwrap();

        let pairs: Vec<_> = pairs.map(|(color, alpha)| (narrowed(color), alpha)).collect();
        let rows = pairs.chunks(size.width).map(Vec::from).collect();
        let steps = reference::steps(rng, size);
        let expected = steps.iter().copied().fold(rows, reference::after);
        Self {
            plain,
            stored,
            encoding,
            inks: (0..=255).map(ink).map(narrowed).collect(),
            steps,
            expected,
        }
    }

    fn image(&self) -> SpriteImage<'_, Rgb565> {
        let is_coverage = matches!(self.encoding.pixel, PixelFormat::Coverage(_));
        let bitmap = super::bitmap_of(&self.stored, self.encoding, is_coverage);
        reference::posed(SpriteImage::new(bitmap, &self.inks, (0, 0)), &self.steps)
    }

    fn pixel(&self, point: Point) -> Option<(Rgb565, u8)> {
        self.expected.get(point.y as usize)?.get(point.x as usize).copied()
    }

    fn cut(&self, point: Point) -> Option<Rgb565> {
        self.pixel(point).filter(|(_, alpha)| *alpha >= 128).map(|(color, _)| color)
    }
}

/// Each with where it is drawn, and an area that holds all or some of it.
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
        let ground = |point: Point| narrowed(ink((3 * point.x + point.y) as u8));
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
        let row = &case.plain.pixels()[last * layout.stride()..];
        assert_eq!(image.rows().read_row(last as u32, &mut vec![0; row.len()]), Some(row));
    }
}
