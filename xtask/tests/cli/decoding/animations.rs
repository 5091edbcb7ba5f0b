//! Tests how the frames of a PNG or a WebP are composed. The expected values follow from the
//! formats' specifications.

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;
use png::{BitDepth, BlendOp, ColorType, DisposeOp, Encoder};

use crate::decoding::{assert_damaged, pixels, shown};
use crate::image_files::riff_chunk;
use crate::preview::{BLUE, RED};

/// A frame's left edge, its width, what becomes of it afterwards, and its samples.
type Frame<'a> = (u32, u32, DisposeOp, &'a [u8]);

/// Makes an animation of 2 x 1, in which each frame is blended over the last.
fn animation(kind: ColorType, depth: BitDepth, frames: &[Frame<'_>]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 2, 1);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 0, 0, 0, 0, 255][..]);
        encoder.set_trns(&[0][..]);
    }
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for &(left, width, dispose, samples) in frames {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(width, 1).unwrap();
        writer.set_frame_position(left, 0).unwrap();
        writer.set_blend_op(BlendOp::Over).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(samples).unwrap();
    }
    writer.finish().unwrap();
    file
}

#[test]
fn going_back_a_frame_does_not_undo_a_clearing() {
    let frames: [Frame<'_>; 4] = [
        (0, 2, DisposeOp::Background, &[0x50]),
        (0, 1, DisposeOp::Previous, &[0x80]),
        (1, 1, DisposeOp::None, &[0x80]),
        (0, 2, DisposeOp::None, &[0x40]),
    ];
    assert_eq!(shown(&animation(ColorType::Indexed, BitDepth::Two, &frames)), "RRB..BRB");
}

#[test]
fn what_is_blended_over_an_opaque_frame_is_opaque() {
    let frames: [Frame<'_>; 2] =
        [(0, 2, DisposeOp::None, &[0, 255, 0, 255]), (1, 1, DisposeOp::None, &[255, 128])];
    let file = animation(ColorType::GrayscaleAlpha, BitDepth::Eight, &frames);
    // Soft alpha would have been cut, with a warning.
    assert_eq!(shown(&file), "KKK?");
    assert_eq!(pixels(&file)[3], [128; 3]);
}

#[test]
fn an_animation_may_have_16_bits() {
    let frames: [Frame<'_>; 2] =
        [(0, 2, DisposeOp::None, &[0, 1, 0, 2]), (1, 1, DisposeOp::None, &[255, 0])];
    assert_eq!(shown(&animation(ColorType::Grayscale, BitDepth::Sixteen, &frames)), "KKKW");
}

#[test]
fn an_index_past_the_palette_is_black_in_any_frame() {
    let frames: [Frame<'_>; 2] = [(0, 2, DisposeOp::None, &[1, 2]), (1, 1, DisposeOp::None, &[3])];
    assert_eq!(shown(&animation(ColorType::Indexed, BitDepth::Eight, &frames)), "RBRK");
}

/// Makes a WebP of 4 x 1, from each frame's left edge, its flags and its colours.
fn animated_webp(frames: &[(u8, u8, &[u32])]) -> Vec<u8> {
    let header = riff_chunk(b"VP8X", &[0x12, 0, 0, 0, 3, 0, 0, 0, 0, 0]);
    let mut body = [&b"WEBP"[..], &header, &riff_chunk(b"ANIM", &[0; 6])].concat();
    for &(left, flags, colors) in frames {
        let samples: Vec<u8> = colors.iter().flat_map(|color| color.to_be_bytes()).collect();
        let width = colors.len() as u8;
        let mut still = Vec::new();
        let encoder = WebPEncoder::new_lossless(&mut still);
        encoder.encode(&samples, width.into(), 1, ExtendedColorType::Rgba8).unwrap();
        let place = [left / 2, 0, 0, 0, 0, 0, width - 1, 0, 0, 0, 0, 0, 50, 0, 0, flags];
        body.extend(riff_chunk(b"ANMF", &[&place, &still[12..]].concat()));
    }
    riff_chunk(b"RIFF", &body)
}

#[test]
fn a_webp_frame_clears_only_its_own_area() {
    let clears = 1;
    let file = animated_webp(&[(0, 0, &[RED; 4]), (2, clears, &[BLUE]), (0, 0, &[BLUE, 0, 0, 0])]);
    assert_eq!(shown(&file), ["RRRR", "RRBR", "BR.R"].concat());
    assert_damaged("past the picture's edge", &animated_webp(&[(2, 0, &[RED; 3])]));
}
