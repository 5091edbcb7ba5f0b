//! Tests colour profiles, and which art they apply to. The expected values come from LittleCMS.

mod little_cms;
mod png_chunks;

use image::ImageEncoder;
use jpeg_encoder::ColorType;

use crate::decoding::{assert_unsupported, pixels, pixels_with};
use crate::image_files::ase::{Header, LAYER, RGBA, chunk, on};
use crate::image_files::bitmap::Bitmap;
use crate::image_files::metadata::{
    display_p3, exif, grey_press, icc, iccp, jpeg, linear_grey, nearly_srgb, webp, with_chunks,
};
use crate::image_files::{indexed_png, png, rgba_png};
use crate::project::Project;

const STORED: [u8; 3] = [200, 100, 50];
const STORED_HEX: u32 = 0xC864_32FF;
const FROM_P3: [u8; 3] = [215, 93, 31];
const FROM_ADOBE_RGB: [u8; 3] = [227, 100, 42];

/// Asserts that the first pixel is within one level, which allows for JPEG's rounding.
#[track_caller]
fn assert_starts_near(file: &[u8], expected: [u8; 3]) {
    let first = pixels(file)[0];
    assert!(first.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{first:?}");
}

fn in_p3(png: &[u8]) -> Vec<u8> {
    with_chunks(png, &[("iCCP", &iccp(&display_p3()))])
}

fn jpeg_with(kind: ColorType, color: &[u8], profile: &[u8]) -> Vec<u8> {
    jpeg(kind, &[color], |encoder| encoder.add_icc_profile(profile).unwrap())
}

/// Makes a BMP of version 5, with these fields from the kind of colour space on.
fn bmp_with(fields: &[u32]) -> Vec<u8> {
    let masks = [&[0; 4], fields].concat();
    Bitmap { header: 124, masks: &masks, ..Bitmap::row(1, 24, &[], &[50, 100, 200, 0]) }.bytes()
}

fn aseprite_with(profile_chunk: &[&[u8]]) -> Vec<u8> {
    let chunks = [chunk(0x2007, profile_chunk), LAYER.chunk(), on(0).colors(&[STORED_HEX])];
    Header { width: 1, ..RGBA }.still(&chunks)
}

#[test]
fn every_format_is_converted_from_its_profile() {
    let p3 = display_p3();
    let length = p3.len() as u32;
    let mut embedded = [0; 17];
    [embedded[0], embedded[14], embedded[15]] = [u32::from_be_bytes(*b"MBED"), 128, length];
    for file in [
        in_p3(&rgba_png(1, &[STORED_HEX])),
        webp(&STORED, |encoder| encoder.set_icc_profile(p3.clone()).unwrap()),
        [bmp_with(&embedded), p3.clone()].concat(),
        aseprite_with(&[&[2], &[0; 15], &length.to_le_bytes(), &p3]),
    ] {
        assert_eq!(pixels(&file), [FROM_P3]);
    }
    assert_starts_near(&jpeg_with(ColorType::Rgb, &STORED, &p3), FROM_P3);
}

#[test]
fn a_gamma_without_a_profile_is_followed() {
    let from_linear = [[229, 168, 122]];
    assert_eq!(pixels(&aseprite_with(&[&[1, 0, 1, 0, 0, 0, 1, 0], &[0; 8]])), from_linear);
    let endpoints = [0.64, 0.33, 0.03, 0.3, 0.6, 0.1, 0.15, 0.06, 0.79];
    let endpoints = endpoints.map(|it: f64| (it * f64::from(1 << 30)) as u32);
    assert_eq!(pixels(&bmp_with(&[&[0], &endpoints[..], &[1 << 16; 3]].concat())), from_linear);
    assert_eq!(pixels(&bmp_with(&[])), [STORED]);
}

#[test]
fn grey_and_cmyk_are_converted() {
    let grey = png(1, 1, &[128], |_| ());
    assert_eq!(pixels(&with_chunks(&grey, &[("iCCP", &iccp(&linear_grey()))])), [[188; 3]]);
    assert_starts_near(&jpeg_with(ColorType::Luma, &[128], &linear_grey()), [188; 3]);
    for kind in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        assert_starts_near(&jpeg_with(kind, &[0, 255, 255, 0], &grey_press()), [255; 3]);
        assert_starts_near(&jpeg_with(kind, &[0, 0, 0, 128], &grey_press()), [118; 3]);
        assert_starts_near(&jpeg_with(kind, &[128, 0, 0, 0], &grey_press()), [118; 3]);
        assert_starts_near(&jpeg(kind, &[[0, 255, 255, 0]], |_| ()), [255, 0, 0]);
    }
}

#[test]
fn a_camera_says_adobe_rgb_in_its_exif() {
    let shot = |color_space: u32, index: &[u8; 4]| {
        let data = exif(&[
            &[(0x8769, 4, 48)],
            &[(0xA001, 3, color_space), (0xA005, 4, 88)],
            &[(1, 2, u32::from_le_bytes(*index))],
        ]);
        let segment = [b"Exif\0\0", &data[..]].concat();
        jpeg(ColorType::Rgb, &[STORED], |encoder| encoder.add_app_segment(1, segment).unwrap())
    };
    assert_starts_near(&shot(0xFFFF, b"R03\0"), FROM_ADOBE_RGB);
    assert_starts_near(&shot(0xFFFF, b"R98\0"), STORED);
    assert_starts_near(&shot(1, b"R98\0"), STORED);
}

#[test]
fn srgb_and_a_profile_for_other_channels_change_no_number() {
    let colors = [STORED_HEX, 0x00FF_00FF, 0x0102_03FF];
    for profile in [nearly_srgb(), linear_grey(), grey_press()] {
        let file = with_chunks(&rgba_png(3, &colors), &[("iCCP", &iccp(&profile))]);
        assert_eq!(pixels(&file), [STORED, [0, 255, 0], [1, 2, 3]]);
    }
}

#[test]
fn an_empty_profile_is_none() {
    let segment = b"ICC_PROFILE\0\x01\x01".to_vec();
    assert_starts_near(
        &jpeg(ColorType::Rgb, &[STORED], |it| it.add_app_segment(2, segment).unwrap()),
        STORED,
    );
}

#[test]
fn indexed_art_keeps_its_numbers() {
    assert_eq!(pixels(&in_p3(&indexed_png(1, &[STORED_HEX], &[0]))), [STORED]);
}

#[test]
fn art_in_the_palettes_colours_keeps_its_numbers_whatever_its_key_and_gaps_are() {
    let project = Project::empty();
    project.write("palettes/p.hex", "C86432\nD75D1F");
    let slot_of_first_pixel = |colors: &[u32], keys: &str| {
        project.write("s.png", in_p3(&rgba_png(colors.len() as u32, colors)));
        let group = format!("name = 'g'\nfiles = 's.png'\nmatch = 'nearest'\n{keys}");
        project
            .write("assets.toml", format!("version = 1\ndisplay = 'rgb888'\n[[sprites]]\n{group}"));
        let picture = crate::preview::Picture::of(&project, "--sprite g/s");
        [STORED_HEX, 0xD75D_1FFF].iter().position(|color| *color == picture.pixels[0])
    };
    let other = 0x1020_30FF;
    assert_eq!(slot_of_first_pixel(&[STORED_HEX, 0x1020_3000], ""), Some(0));
    assert_eq!(slot_of_first_pixel(&[STORED_HEX, other], "key = '#102030'"), Some(0));
    assert_eq!(slot_of_first_pixel(&[STORED_HEX, other], "crop = [0, 0, 1, 1]"), Some(0));
    assert_eq!(slot_of_first_pixel(&[STORED_HEX, other], ""), Some(1));
}

#[test]
fn art_that_was_only_saved_with_16_bits_keeps_its_numbers_too() {
    let deep = png(1, 1, &STORED.map(|level| [level; 2]).concat(), |encoder| {
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_depth(png::BitDepth::Sixteen);
    });
    let project = Project::empty();
    project.write("p.hex", "C86432").write("s.png", in_p3(&deep));
    project.run("convert s.png -o s.bin --palette p.hex").exits(0);
    assert_eq!(pixels(&in_p3(&deep)), [FROM_P3]);
}

#[test]
fn a_key_is_the_number_in_the_file() {
    let file = in_p3(&rgba_png(2, &[STORED_HEX, 0x1020_30FF]));
    assert_eq!(pixels_with(&file, "--key #102030 --matte #FFFFFF"), [FROM_P3, [255; 3]]);
}

#[test]
fn a_profile_that_cannot_be_followed_is_refused() {
    let tagged = |profile: &[u8]| jpeg_with(ColorType::Rgb, &STORED, profile);
    assert_unsupported("lacks the curves", &tagged(&icc(b"RGB XYZ ", &[])));
    assert_unsupported("not one for grey, RGB or CMYK", &tagged(&icc(b"Lab Lab ", &[])));
    let first_of_two = [b"ICC_PROFILE\0\x01\x02", &display_p3()[..]].concat();
    let cut = jpeg(ColorType::Rgb, &[STORED], |it| it.add_app_segment(2, first_of_two).unwrap());
    assert_unsupported("parts that are missing", &cut);
    assert_unsupported("in another file", &bmp_with(&[u32::from_be_bytes(*b"LINK")]));
}

#[test]
fn a_damaged_profile_gives_a_picture_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(5);
    let project = Project::empty();
    let kinds = [
        (ColorType::Rgb, &STORED[..], display_p3()),
        (ColorType::Luma, &[9], linear_grey()),
        (ColorType::Cmyk, &[9; 4], grey_press()),
    ];
    for (number, (kind, color, profile)) in kinds.iter().cycle().take(180).enumerate() {
        let mut damaged = profile.clone();
        // The tags' places and headers come first, and the rest is only their values.
        damaged[rng.usize(128..profile.len().min(260))] = rng.choice([0, 1, 4, 128, 255]).unwrap();
        project.write(&format!("in/{number}.jpg"), jpeg_with(*kind, color, &damaged));
    }
    let run = project.run("convert in/*.jpg -o out/ --format bin").exits(1);
    assert!(run.stderr.contains("its colour profile") && !run.stderr.contains("panicked"));
}
