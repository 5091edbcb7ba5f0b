//! Seeded frames go through the packer and come back through the runtime.

use embedded_graphics::image::{GetPixel, Image, ImageDrawableExt, ImageRaw};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use super::decoder::Decoder;
use super::encoding::{BitOrder, Encoding, Scan};
use super::frame::EncodedFrame;
use super::recipe::Recipe;
use crate::model::depth::{ColorDepth, Depth};
use crate::model::display::Display;
use crate::model::pixmap::{self, Pixmap};
use crate::model::sprite::Pixels;
use crate::runtime::{Bitmap, SpriteImage};

/// A frame in the encoding that the runtime reads.
struct Plain {
    frame: EncodedFrame,
    encoding: Encoding,
    transparent: bool,
}

impl Plain {
    fn new(pixels: &Pixels, depth: ColorDepth, transparent: bool) -> Self {
        let encoding = Encoding::plain(depth);
        Self { frame: encode(pixels, encoding), encoding, transparent }
    }

    fn of_values(values: &Pixmap<u8>, depth: Depth, transparent: bool) -> Self {
        Self::new(&Pixels::Inks(values.clone()), ColorDepth::Indexed(depth), transparent)
    }

    fn bitmap(&self) -> Bitmap<'_> {
        self.frame.bitmap(self.encoding, self.transparent)
    }
}

fn encode(pixels: &Pixels, encoding: Encoding) -> EncodedFrame {
    EncodedFrame::new(pixels, &Recipe::new(encoding, Display::RGB565)).unwrap()
}

fn pixmap<T: Copy>(width: usize, pixels: &[T]) -> Pixmap<T> {
    Pixmap::new(pixmap::Size { width, height: pixels.len() / width }, pixels.to_vec())
}

fn random_frame(rng: &mut Rng, width: usize, depth: Depth) -> Pixmap<u8> {
    let height = rng.usize(1..=9);
    let mut value = || if rng.u8(..4) == 0 { 0 } else { rng.u8(..) >> (8 - depth.bits()) };
    pixmap(width, &Vec::from_iter((0..width * height).map(|_| value())))
}

fn greys() -> Vec<Gray8> {
    (0..=255).map(Gray8::new).collect()
}

#[test]
fn every_depth_and_width_round_trips_in_the_layout_of_image_raw() {
    let mut rng = Rng::with_seed(1);
    for (depth, width) in Depth::ALL.into_iter().flat_map(|depth| (1..=33).map(move |w| (depth, w)))
    {
        let bpp = depth.bits();
        let frame = random_frame(&mut rng, width, depth);
        let packed = Plain::of_values(&frame, depth, false);
        assert_eq!(
            packed.frame.bytes.len(),
            (width * usize::from(bpp)).div_ceil(8) * frame.size().height
        );
        let (data, side) = (&packed.frame.bytes[..], width as u32);
        for (at, &value) in frame.pixels().iter().enumerate() {
            let point = Point::new((at % width) as i32, (at / width) as i32);
            let theirs = match bpp {
                1 => {
                    ImageRaw::<BinaryColor>::new(data, side).pixel(point).map(|c| c.is_on().into())
                }
                2 => ImageRaw::<Gray2>::new(data, side).pixel(point).map(|c| c.luma()),
                4 => ImageRaw::<Gray4>::new(data, side).pixel(point).map(|c| c.luma()),
                _ => ImageRaw::<Gray8>::new(data, side).pixel(point).map(|c| c.luma()),
            };
            let ours = SpriteImage::new(packed.bitmap(), &greys()).pixel(point).map(|c| c.luma());
            assert_eq!((ours, theirs), (Some(value), Some(value)), "{bpp} bpp, width {width}");
        }
    }
}

#[test]
fn padding_is_zero_and_the_left_pixel_is_high() {
    let frame = pixmap(5, &[3, 0, 1, 2, 3]);
    assert_eq!(Plain::of_values(&frame, Depth::Two, true).frame.bytes, [0b1100_0110, 0b1100_0000]);
}

#[test]
fn drawing_equals_the_source_under_any_scale_flip_crop_and_clip() {
    let (mut rng, inks) = (Rng::with_seed(2), greys());
    for case in 0..400 {
        let (depth, width, transparent) =
            (Depth::ALL[rng.usize(..4)], rng.usize(1..=17), rng.bool());
        let frame = random_frame(&mut rng, width, depth);
        let packed = Plain::of_values(&frame, depth, transparent);
        let (scale, flip_x, flip_y) = (rng.u16(1..=3), rng.bool(), rng.bool());
        let mut image = SpriteImage::new(packed.bitmap(), &inks).scaled(scale);
        image = if flip_x { image.flipped_x() } else { image };
        image = if flip_y { image.flipped_y() } else { image };
        let corner = Point::new(rng.i32(0..4), rng.i32(0..4));
        let crop = Rectangle::new(corner, Size::new(rng.u32(..60), rng.u32(..40)));
        let offset = Point::new(rng.i32(-12..60), rng.i32(-12..60));

        let mut expected = MockDisplay::new();
        for point in image.bounding_box().points() {
            let source = point / i32::from(scale);
            let (x, y) = (source.x as usize, source.y as usize);
            let x = if flip_x { width - 1 - x } else { x };
            let y = if flip_y { frame.size().height - 1 - y } else { y };
            let value = frame.pixels()[y * width + x];
            let color = (value != 0 || !transparent).then_some(Gray8::new(value));
            assert_eq!(image.pixel(point), color, "case {case}");
            let on_screen = point - corner + offset;
            if crop.contains(point) && expected.bounding_box().contains(on_screen) {
                expected.set_pixel(on_screen, color);
            }
        }
        // The mock panics on a pixel that is drawn twice or off its edge.
        let mut display = MockDisplay::new();
        Image::new(&image.sub_image(&crop), offset).draw(&mut display).unwrap();
        assert!(display == expected, "case {case}");
    }
}

#[test]
fn points_outside_are_never_opaque() {
    let packed = Plain::of_values(&pixmap(2, &[1, 1]), Depth::One, true);
    let inks = greys();
    let image = SpriteImage::new(packed.bitmap(), &inks).scaled(2).flipped_x().flipped_y();
    assert!(image.is_opaque(Point::new(3, 1)));
    for (x, y) in [(-1, 0), (0, -1), (4, 0), (0, 2), (i32::MAX, i32::MIN)] {
        assert!(!image.is_opaque(Point::new(x, y)));
    }
    assert!(!image.scaled(0).is_opaque(Point::zero()));
}

#[test]
fn each_opaque_run_is_one_call() {
    struct Calls(Vec<Rectangle>);
    impl OriginDimensions for Calls {
        fn size(&self) -> Size {
            Size::new(64, 64)
        }
    }
    impl DrawTarget for Calls {
        type Color = Gray8;
        type Error = ();
        fn draw_iter<I>(&mut self, _: I) -> Result<(), ()> {
            Err(())
        }
        fn fill_contiguous<I>(&mut self, area: &Rectangle, _: I) -> Result<(), ()> {
            self.0.push(*area);
            Ok(())
        }
    }
    let frame = pixmap(6, &[1, 2, 3, 0, 1, 1]);
    let (packed, mut calls) = (Plain::of_values(&frame, Depth::Two, true), Calls(Vec::new()));
    SpriteImage::new(packed.bitmap(), &greys()).scaled(2).draw(&mut calls).unwrap();
    let run = |x, width| Rectangle::new(Point::new(x, 0), Size::new(width, 2));
    assert_eq!(calls.0, [run(0, 6), run(8, 4)]);
}

#[test]
fn full_colour_is_big_endian_and_has_a_mask_only_where_it_needs_one() {
    let drawn = |top: [u8; 4]| {
        let pixels = Pixels::Direct(pixmap(1, &[top, [0, 0, 0, 255]]));
        let packed = Plain::new(&pixels, ColorDepth::Direct, false);
        let mut display = MockDisplay::<Rgb565>::new();
        SpriteImage::new(packed.bitmap(), &[]).scaled(2).draw(&mut display).unwrap();
        (packed.frame.bytes, display)
    };
    assert_eq!(
        drawn([255, 0, 0, 255]),
        (vec![0xF8, 0, 0, 0], MockDisplay::from_pattern(&["RR", "RR", "KK", "KK"]))
    );
    assert_eq!(
        drawn([255, 0, 0, 0]),
        (vec![0, 0, 0, 0, 0, 0x80], MockDisplay::from_pattern(&["  ", "  ", "KK", "KK"]))
    );
}

#[test]
fn each_scan_puts_a_pixel_where_its_description_says() {
    let pixels = Pixels::Inks(pixmap(3, &[1, 1, 0, 0, 1, 0]));
    let bytes = |scan| {
        encode(&pixels, Encoding { scan, ..Encoding::plain(ColorDepth::Indexed(Depth::One)) }).bytes
    };
    assert_eq!(bytes(Scan::Rows(BitOrder::Msb)), [0b1100_0000, 0b0100_0000]);
    assert_eq!(bytes(Scan::Rows(BitOrder::Lsb)), [0b011, 0b010]);
    assert_eq!(bytes(Scan::Pages), [0b01, 0b11, 0b00]);
    assert_eq!(bytes(Scan::Words), [0, 0b110, 0, 0b010]);
}

#[test]
fn every_scan_decodes_to_its_source() {
    let mut rng = Rng::with_seed(3);
    let mut cases = vec![(Depth::One, Scan::Pages), (Depth::One, Scan::Words)];
    for depth in Depth::ALL {
        cases.extend([BitOrder::Msb, BitOrder::Lsb].map(|order| (depth, Scan::Rows(order))));
    }
    for (depth, scan) in cases {
        for width in 1..=16 {
            let values = random_frame(&mut rng, width, depth);
            let encoding = Encoding { scan, ..Encoding::plain(ColorDepth::Indexed(depth)) };
            let frame = encode(&Pixels::Inks(values.clone()), encoding);
            let mut decoder = Decoder::new(&frame, encoding);
            for (y, row) in values.rows().enumerate() {
                assert_eq!(decoder.indices(y, depth), row, "{encoding:?}, width {width}");
            }
        }
    }
}
