//! Draws seeded random frames in every way that there is, and compares each with a slow, plain
//! reference.

mod colors;
mod packer;
mod reference;
mod soft;
mod sprites;

use embedded_graphics::image::{GetPixel, Image, ImageDrawableExt};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use self::reference::{Case, Panel};
use crate::buffer::PixelBuffer;
use crate::image::SpriteImage;
use crate::stream::{Stream, WINDOW};

/// What a buffer holds where nothing is drawn.
const UNTOUCHED: Rgb565 = Rgb565::new(1, 2, 3);

fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Case, Rng)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| (Case::new(&mut rng), rng.fork()))
}

/// Returns a random area. Half the time it holds the whole image, and otherwise it may cut any
/// side.
fn window(case: &Case, at: Point, rng: &mut Rng) -> Rectangle {
    let Size { width, height } = case.size();
    if rng.bool() {
        return Rectangle::new(at, case.size()).offset(rng.i32(0..3));
    }
    let corner = Point::new(rng.i32(-4..width as i32), rng.i32(-4..height as i32));
    Rectangle::new(at + corner, Size::new(rng.u32(..width + 8), rng.u32(..height + 8)))
}

fn place(rng: &mut Rng) -> Point {
    Point::new(rng.i32(-20..20), rng.i32(-20..20))
}

fn on_buffer(case: &Case, at: Point, area: Rectangle) -> Vec<Rgb565> {
    area.points().map(|point| case.pixel(point - at).unwrap_or(UNTOUCHED)).collect()
}

#[test]
fn a_target_gets_each_pixel_that_shows_once_and_in_the_fewest_calls() {
    for (case, mut rng) in cases(1, 1500) {
        let at = place(&mut rng);
        let mut panel = Panel::new(window(&case, at, &mut rng));
        Image::new(&case.image(), at).draw(&mut panel).unwrap();
        let expected: Vec<_> = panel.area.points().map(|point| case.pixel(point - at)).collect();
        assert!(panel.pixels == expected, "{case} in {:?}", panel.area);

        let layout = case.image().bitmap.layout;
        let is_streamed = layout.is_compressed() && !Stream::holds_all(layout);
        if !layout.transparent && (!is_streamed || case.is_upright()) {
            let shows = expected.iter().any(Option::is_some);
            assert_eq!(panel.calls.len(), usize::from(shows), "{case}");
        }
    }
}

#[test]
fn each_opaque_run_is_one_call_however_long() {
    for (case, _) in cases(2, 600).filter(|(case, _)| case.is_upright()) {
        let layout = case.image().bitmap.layout;
        if layout.transparent && !layout.is_compressed() {
            let mut panel = Panel::new(case.image().bounding_box());
            case.image().draw(&mut panel).unwrap();
            let starts_run = |&point: &Point| {
                case.pixel(point).is_some() && case.pixel(point - Point::new(1, 0)).is_none()
            };
            let starts: Vec<Point> = panel.area.points().filter(starts_run).collect();
            assert_eq!(Vec::from_iter(panel.calls.iter().map(|call| call.top_left)), starts);
        }
    }
}

#[test]
fn a_sub_image_is_that_part_of_the_image() {
    for (case, mut rng) in cases(3, 400) {
        let image = case.image();
        let part = window(&case, Point::zero(), &mut rng).intersection(&image.bounding_box());
        let at = place(&mut rng);
        let mut panel = Panel::new(window(&case, at, &mut rng));
        Image::new(&image.sub_image(&part), at).draw(&mut panel).unwrap();
        let expected = panel.area.points().map(|point| point - at + part.top_left);
        let expected = expected.map(|point| case.pixel(point).filter(|_| part.contains(point)));
        assert!(panel.pixels == Vec::from_iter(expected), "{case}, {part:?}");
    }
}

#[test]
fn a_buffer_gets_the_same_pixels_and_none_outside_its_clip() {
    for (case, mut rng) in cases(4, 1500) {
        let at = place(&mut rng);
        let area = window(&case, at, &mut rng);
        let clip = if rng.u8(..4) == 0 { window(&case, at, &mut rng) } else { area };
        let mut pixels = vec![UNTOUCHED; area.points().count()];
        let mut buffer = PixelBuffer::new(&mut pixels, area.size.width as usize).at(area.top_left);
        case.image().draw_into(&mut buffer.within(clip), at);
        let expected = area.points().map(|point| {
            case.pixel(point - at).filter(|_| clip.contains(point)).unwrap_or(UNTOUCHED)
        });
        assert!(pixels == Vec::from_iter(expected), "{case} in {area:?} and {clip:?}");
    }
}

#[test]
fn every_kind_of_buffer_has_its_own_byte_order() {
    for (case, _) in cases(5, 60) {
        let image = case.image();
        let width = image.size().width as usize;
        let colors = image.bounding_box().points().map(|point| case.pixel(point));
        let words: Vec<u16> = colors.map(|color| color.map_or(0, Rgb565::into_storage)).collect();

        let mut out = vec![0; 2 * words.len()];
        image.draw_into(&mut PixelBuffer::big_endian(&mut out, width), Point::zero());
        assert!(out == Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes())), "{case}");
        image.draw_into(&mut PixelBuffer::little_endian(&mut out, width), Point::zero());
        assert!(out == Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())), "{case}");

        let mut out = vec![0; words.len()];
        image.draw_into(&mut PixelBuffer::words(&mut out, width), Point::zero());
        assert!(out == words, "{case}");
        image.draw_into(&mut PixelBuffer::swapped_words(&mut out, width), Point::zero());
        assert!(out == Vec::from_iter(words.iter().map(|word| word.swap_bytes())), "{case}");
    }
}

#[test]
fn a_buffer_clips_shapes_too() {
    let mut pixels = [0; 7];
    let mut buffer = PixelBuffer::words(&mut pixels, 3).at(Point::new(10, 10));
    let color = |blue| Rgb565::new(0, 0, blue);
    let square = |x, y| Rectangle::new(Point::new(x, y), Size::new(2, 2));
    buffer.fill_solid(&square(9, 9), color(1)).unwrap();
    buffer.fill_solid(&square(0, 0), color(9)).unwrap();
    buffer.fill_contiguous(&square(11, 11), (2..6).map(color)).unwrap();
    Pixel(Point::new(13, 10), color(9)).draw(&mut buffer).unwrap();
    assert_eq!(pixels, [1, 0, 0, 0, 2, 3, 0]);
}

#[test]
fn a_cursor_draws_strips_in_any_order() {
    for (case, mut rng) in cases(6, 300) {
        let area = case.image().bounding_box().offset(2);
        let rows = rng.u32(1..12).max(area.size.height / 12);
        let mut tops: Vec<i32> = area.rows().step_by(rows as usize).collect();
        if rng.u8(..3) == 0 {
            rng.shuffle(&mut tops);
        }
        let mut cursor = case.image().rows();
        for top in tops {
            let strip = Rectangle::new(Point::new(-2, top), Size::new(area.size.width, rows));
            let mut pixels = vec![UNTOUCHED; strip.points().count()];
            let mut buffer =
                PixelBuffer::new(&mut pixels, strip.size.width as usize).at(strip.top_left);
            if rng.bool() {
                cursor.draw_into(&mut buffer, Point::zero());
            } else {
                cursor.draw(&mut buffer, Point::zero()).unwrap();
            }
            assert!(pixels == on_buffer(&case, Point::zero(), strip), "{case}, row {top}");
        }
    }
}

#[test]
fn a_cursor_reads_the_bytes_that_were_compressed() {
    for (case, mut rng) in cases(7, 200) {
        let layout = case.image().bitmap.layout;
        let mut cursor = case.image().rows();
        let mut out = vec![0; layout.stride() + 1];
        for _ in 0..6 {
            let y = rng.usize(..usize::from(layout.height));
            let row = &case.frame.pixels[y * layout.stride()..][..layout.stride()];
            assert_eq!(cursor.read_row(y as u32, &mut out), Some(row), "{case}");
        }
        assert_eq!(cursor.read_row(layout.height.into(), &mut out), None);
        assert_eq!(cursor.read_row(0, &mut out[2..]), None);
    }
}

#[test]
fn a_cursor_goes_back_to_either_side_of_its_windows_edge() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..40 {
        let case = Case::of_size(Size::new(1, 2 * WINDOW as u32), &mut rng);
        let stride = case.image().bitmap.layout.stride();
        let mut cursor = case.image().rows();
        let furthest = rng.usize(WINDOW + 2..2 * WINDOW);
        for back in WINDOW / stride - 2..=WINDOW / stride + 1 {
            for y in [furthest, furthest - back] {
                let row = &case.frame.pixels[y * stride..][..stride];
                assert_eq!(cursor.read_row(y as u32, &mut [0; 2]), Some(row), "{case}");
            }
        }
    }
}

#[test]
fn a_cursor_fits_in_a_kibibyte_and_a_quarter_without_the_context_coder() {
    // Here every need is on, so there is a context decoder for the pixels and one for the mask.
    let context_decoders = 2 * size_of::<super::context::ContextDecoder>();
    assert!(size_of::<super::cursor::RowCursor<'_, Rgb565>>() - context_decoders <= 1280);
}

#[test]
fn one_pixel_and_the_pivot_follow_the_pose() {
    for (case, mut rng) in cases(8, 400) {
        let image = case.image();
        assert_eq!((image.size(), image.pivot()), (case.size(), case.pivot()), "{case}");
        let Size { width, height } = case.size();
        for _ in 0..12 {
            let point = Point::new(rng.i32(-1..=width as i32), rng.i32(-1..=height as i32));
            assert_eq!(image.pixel(point), case.pixel(point), "{case} at {point}");
        }
        assert!(!image.is_opaque(Point::new(i32::MAX, i32::MIN)));
        assert!(!image.scaled(0).is_opaque(Point::zero()));
    }
}

#[test]
fn what_is_far_off_or_has_no_size_draws_nothing() {
    for (case, _) in cases(9, 20) {
        let mut pixels = [UNTOUCHED; 16];
        let mut buffer = PixelBuffer::new(&mut pixels, 4).at(Point::new(-2, -2));
        for far in [i32::MIN, i32::MAX] {
            case.image().draw_into(&mut buffer, Point::new(far, 0));
            case.image().draw_into(&mut buffer, Point::new(0, far));
        }
        case.image().scaled(0).draw_into(&mut buffer, Point::zero());
        case.image().scaled(0).draw(&mut buffer).unwrap();
        assert_eq!(pixels, [UNTOUCHED; 16]);
    }
}

#[test]
fn images_overlap_where_both_draw() {
    let mut answers = [0; 2];
    let small =
        |seed| cases(seed, 900).filter(|(case, _)| case.size().width * case.size().height < 3000);
    for ((one, mut rng), (other, _)) in small(10).zip(small(11)) {
        let at = place(&mut rng);
        let Size { width, height } = one.size();
        let other_at = at + Point::new(rng.i32(-8..=width as i32), rng.i32(-8..=height as i32));
        let mut points = one.image().bounding_box().points();
        let expected = points.any(|point| {
            one.pixel(point).is_some() && other.pixel(point + at - other_at).is_some()
        });
        assert_eq!(one.image().overlaps(at, &other.image(), other_at), expected, "{one}, {other}");
        assert_eq!(other.image().overlaps(other_at, &one.image(), at), expected, "{one}, {other}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn a_targets_error_ends_the_drawing() {
    for (case, _) in cases(12, 100) {
        let image: SpriteImage<'_, Rgb565> = case.image();
        let mut panel = Panel { fails: true, ..Panel::new(image.bounding_box()) };
        let draws = image.bounding_box().points().any(|point| case.pixel(point).is_some());
        assert_eq!((image.draw(&mut panel).is_err(), panel.calls.len()), (draws, draws.into()));
    }
}
