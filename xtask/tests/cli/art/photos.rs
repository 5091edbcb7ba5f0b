//! Tests JPEG, WebP and animated PNG files.

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;
use jpeg_encoder::{ColorType, Encoder};

use super::{colors, converted, letters, refused, shown};
use crate::image_files::riff_chunk;
use crate::images::{frame_keys, with_image};
use crate::project::Project;

/// Makes a JPEG in which each letter is a block of 16 x 16, which survives the compression.
fn jpeg(rows: &str, setup: impl FnOnce(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let (columns, blocks) = colors(rows);
    let (width, height) = (16 * columns as usize, 16 * blocks.len() / columns as usize);
    let block =
        |at: usize| blocks[at / width / 16 * columns as usize + at % width / 16].to_be_bytes();
    let samples: Vec<u8> = (0..width * height).flat_map(block).collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 100);
    setup(&mut encoder);
    encoder.encode(&samples, width as u16, height as u16, ColorType::Rgba).unwrap();
    file
}

fn blocks(name: &str, file: &[u8], size: &str) -> String {
    letters(&converted(name, file, &format!("--resize {size} --filter nearest")))
}

#[test]
fn baseline_and_progressive_decode_alike() {
    for is_progressive in [false, true] {
        let file = jpeg("RB WK", |encoder| encoder.set_progressive(is_progressive));
        assert_eq!(blocks("s.jpg", &file, "2x2"), "RB WK");
    }
}

#[test]
fn each_exif_orientation_is_applied_before_anything_else() {
    // For each EXIF orientation, this is how a picture that shows as "RBW KKW" is stored.
    let stored = [
        "RBW KKW", "WBR WKK", "WKK WBR", "KKW RBW", "RK BK WW", "WW BK RK", "WW KB KR", "KR KB WW",
    ];
    for (orientation, rows) in (1..).zip(stored) {
        let exif = [
            &b"Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
            &[orientation],
            &[0; 6],
        ]
        .concat();
        let file = jpeg(rows, |encoder| encoder.add_app_segment(1, exif).unwrap());
        assert_eq!(blocks("s.jpeg", &file, "3x2"), "RBW KKW", "orientation {orientation}");
    }
}

#[test]
fn grey_unlabelled_and_padded_jpegs_are_read() {
    let mut grey = Vec::new();
    Encoder::new(&mut grey, 100).encode(&[255; 64], 8, 8, ColorType::Luma).unwrap();
    assert_eq!(blocks("s.jpg", &grey, "1x1"), "W");
    // The file's first segment becomes a comment, in place of the JFIF header.
    let mut file = jpeg("R", |_| ());
    file[3] = 0xFE;
    file[6..10].copy_from_slice(b"note");
    assert_eq!(blocks("s.jpg", &file, "1x1"), "R");
    let mut padded = jpeg("B", |_| ());
    padded.splice(20..20, [0; 5]);
    assert_eq!(blocks("s.jpg", &padded, "1x1"), "B");
}

#[test]
fn a_jpeg_that_is_cut_short_or_too_large_is_an_error() {
    let file = jpeg("RBWK KWBR BRKW", |_| ());
    for length in [20, 300, file.len() - 40] {
        refused(
            &with_image("s.jpg", &file[..length], "bpp = 16"),
            "image s.jpg:1",
            "as a JPEG image",
        );
    }
    let mut vast = file;
    let frame = vast.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    vast[frame + 5..][..4].copy_from_slice(&[0x40, 0, 0x40, 0]);
    refused(&with_image("s.jpg", &vast, "bpp = 16"), "limit s.jpg:1", "16384 x 16384");
    refused(
        &with_image("s.jpg", b"<html>", "bpp = 16"),
        "image s.jpg:1",
        "does not start like one",
    );
}

fn webp(rows: &str) -> Vec<u8> {
    let (width, colors) = colors(rows);
    let samples: Vec<u8> = colors.iter().flat_map(|color| color.to_be_bytes()).collect();
    let mut file = Vec::new();
    let height = colors.len() as u32 / width;
    WebPEncoder::new_lossless(&mut file)
        .encode(&samples, width, height, ExtendedColorType::Rgba8)
        .unwrap();
    file
}

#[test]
fn webp_keeps_its_alpha_under_any_photos_name() {
    for name in ["s.webp", "s.jpg"] {
        assert_eq!(letters(&converted(name, &webp("R. KW"), "")), "R. KW");
    }
    refused(&with_image("s.webp", &webp("R. KW")[..30], ""), "image s.webp:1", "as a WebP image");
}

#[test]
fn an_animated_webp_has_each_frame_and_its_length() {
    // Each frame is 2 x 1, lies at the corner, and replaces the last frame without blending.
    let frame = |rows: &str, ms: u8| {
        riff_chunk(
            b"ANMF",
            &[&[0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, ms, 0, 0, 2], &webp(rows)[12..]].concat(),
        )
    };
    let header = riff_chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
    let body =
        [&b"WEBP"[..], &header, &riff_chunk(b"ANIM", &[255; 6]), &frame("R.", 40), &frame(".B", 0)]
            .concat();
    let project = with_image("s.webp", &riff_chunk(b"RIFF", &body), "");
    assert_eq!(shown(&project, "s"), ["R.", ".B"]);
    assert_eq!(frame_keys(&project, "s", "ms"), [40, 100]);

    // A lossy frame of 2 x 1 with alpha, whose colours say that they are 9 x 9.
    let planes =
        [riff_chunk(b"ALPH", &[0; 4]), riff_chunk(b"VP8 ", &[0, 0, 0, 0x9D, 1, 0x2A, 9, 0, 9, 0])]
            .concat();
    let lossy = riff_chunk(b"ANMF", &[&frame("R.", 40)[8..24], &planes].concat());
    refused(
        &with_image("s.webp", &riff_chunk(b"RIFF", &[body, lossy].concat()), ""),
        "image s.webp:1",
        "as a WebP image",
    );
}

#[test]
fn an_animated_png_is_composed_with_its_delays() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (rows, denominator) in [("R.", 4), (".B", 20)] {
        writer.set_blend_op(png::BlendOp::Over).unwrap();
        writer.set_frame_delay(1, denominator).unwrap();
        writer
            .write_image_data(&Vec::from_iter(
                colors(rows).1.into_iter().flat_map(u32::to_be_bytes),
            ))
            .unwrap();
    }
    writer.finish().unwrap();
    let project = with_image("s.png", &file, "");
    assert_eq!(shown(&project, "s"), ["R.", "RB"]);
    assert_eq!(frame_keys(&project, "s", "ms"), [250, 50]);
}

#[test]
fn damage_to_any_byte_gives_a_picture_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    let project = Project::empty();
    let files = [
        jpeg("RB WK", |_| ()),
        jpeg("RB WK", |encoder| encoder.set_progressive(true)),
        webp("RB. WK. ..R"),
    ];
    for (number, file) in files.iter().cycle().take(240).enumerate() {
        let mut damaged = file.clone();
        damaged[rng.usize(..file.len())] = rng.u8(..);
        project.write(&format!("in/{number}.jpg"), damaged);
    }
    let run = project.run("convert in/*.jpg -o out/ --format bin --resize 4x4").exits(1);
    assert!(run.stderr.contains("cannot read") && !run.stderr.contains("panicked"));
}
