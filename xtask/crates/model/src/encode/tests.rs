//! Packs seeded random frames, and reads them back with the runtime and with other decoders.

use embedded_graphics::image::{GetPixel, ImageRaw};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565};
use embedded_graphics::prelude::*;
use fastrand::Rng;
use gridsprite_runtime::image::SpriteImage;
use gridsprite_runtime::layout::Bitmap;

use super::decoder::FrameDecoder;
use super::encoding::{BitOrder, Encoding, Scan};
use super::frame::EncodedFrame;
use super::recipe::Recipe;
use crate::depth::{ColorDepth, Depth};
use crate::display::Display;
use crate::pixmap::{self, Pixmap};
use crate::sprite::Pixels;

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
            let ours =
                SpriteImage::new(packed.bitmap(), &greys(), (0, 0)).pixel(point).map(|c| c.luma());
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
fn full_colour_is_big_endian_and_has_a_mask_only_where_it_needs_one() {
    let drawn = |top: [u8; 4]| {
        let pixels = Pixels::Direct(pixmap(1, &[top, [0, 0, 0, 255]]));
        let packed = Plain::new(&pixels, ColorDepth::Direct, false);
        let mut display = MockDisplay::<Rgb565>::new();
        SpriteImage::new(packed.bitmap(), &[], (0, 0)).scaled(2).draw(&mut display).unwrap();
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
            let mut decoder = FrameDecoder::new(&frame, encoding);
            for (y, row) in values.rows().enumerate() {
                assert_eq!(decoder.indices(y, depth), row, "{encoding:?}, width {width}");
            }
        }
    }
}
