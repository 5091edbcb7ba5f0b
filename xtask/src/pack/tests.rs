//! Seeded frames go through the packer and come back through the runtime.

use embedded_graphics::image::{GetPixel, Image, ImageDrawableExt, ImageRaw};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use super::*;
use crate::runtime::SpriteImage;

fn random_frame(rng: &mut Rng, width: usize, bpp: u8) -> Frame {
    let height = rng.usize(1..=9);
    let mut value = || if rng.u8(..4) == 0 { 0 } else { rng.u8(..) >> (8 - bpp) };
    Frame {
        width,
        height,
        pixels: (0..width * height).map(|_| value()).collect(),
        colors: Vec::new(),
    }
}

fn greys() -> Vec<Gray8> {
    (0..=255).map(Gray8::new).collect()
}

#[test]
fn every_depth_and_width_round_trips_in_the_layout_of_image_raw() {
    let mut rng = Rng::with_seed(1);
    for (bpp, width) in [1, 2, 4, 8].into_iter().flat_map(|bpp| (1..=33).map(move |w| (bpp, w))) {
        let frame = random_frame(&mut rng, width, bpp);
        let packed = PackedFrame::new(&frame, bpp, false);
        assert_eq!(packed.data.len(), (width * usize::from(bpp)).div_ceil(8) * frame.height);
        let (data, side) = (&packed.data[..], width as u32);
        for (at, &value) in frame.pixels.iter().enumerate() {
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
    let frame = Frame { width: 5, height: 1, pixels: vec![3, 0, 1, 2, 3], colors: Vec::new() };
    assert_eq!(PackedFrame::new(&frame, 2, true).data, [0b1100_0110, 0b1100_0000]);
}

#[test]
fn drawing_equals_the_source_under_any_scale_flip_crop_and_clip() {
    let (mut rng, inks) = (Rng::with_seed(2), greys());
    for case in 0..400 {
        let (bpp, width, transparent) = (1 << rng.u8(..4), rng.usize(1..=17), rng.bool());
        let frame = random_frame(&mut rng, width, bpp);
        let packed = PackedFrame::new(&frame, bpp, transparent);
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
            let y = if flip_y { frame.height - 1 - y } else { y };
            let value = frame.pixels[y * width + x];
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
    let packed = PackedFrame::new(
        &Frame { width: 2, height: 1, pixels: vec![1, 1], colors: Vec::new() },
        1,
        true,
    );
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
    let frame = Frame { width: 6, height: 1, pixels: vec![1, 2, 3, 0, 1, 1], colors: Vec::new() };
    let (packed, mut calls) = (PackedFrame::new(&frame, 2, true), Calls(Vec::new()));
    SpriteImage::new(packed.bitmap(), &greys()).scaled(2).draw(&mut calls).unwrap();
    let run = |x, width| Rectangle::new(Point::new(x, 0), Size::new(width, 2));
    assert_eq!(calls.0, [run(0, 6), run(8, 4)]);
}

#[test]
fn full_colour_is_big_endian_and_has_a_mask_only_where_it_needs_one() {
    let mut frame = Frame { width: 1, height: 2, pixels: vec![1, 1], colors: vec![0xF800, 0] };
    let drawn = |frame: &Frame| {
        let (packed, mut display) =
            (PackedFrame::new(frame, 16, false), MockDisplay::<Rgb565>::new());
        SpriteImage::new(packed.bitmap(), &[]).scaled(2).draw(&mut display).unwrap();
        (packed.data, display)
    };
    assert_eq!(
        drawn(&frame),
        (vec![0xF8, 0, 0, 0], MockDisplay::from_pattern(&["RR", "RR", "KK", "KK"]))
    );
    frame.pixels[0] = 0;
    assert_eq!(
        drawn(&frame),
        (vec![0, 0, 0, 0, 0, 0x80], MockDisplay::from_pattern(&["  ", "  ", "KK", "KK"]))
    );
}

#[test]
fn packing_in_place_gives_the_same_bytes() {
    let mut rng = Rng::with_seed(3);
    for (bpp, width, height) in [(1, 1, 33), (1, 9, 70), (2, 7, 64), (4, 5, 65), (8, 3, 40)] {
        let pixels = (0..width * height).map(|_| rng.u8(..) >> (8 - bpp)).collect();
        let frame = Frame { width, height, pixels, colors: Vec::new() };
        for is_paged in [false, bpp == 1] {
            let layout = Layout { is_paged, ..Layout::plain(bpp) };
            assert_eq!(layout.pack_in_place(frame.clone(), &[]), layout.pack(&frame, &[]).pixels);
        }
    }
}
