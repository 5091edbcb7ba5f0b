//! Tests the chunks of a PNG that change how it looks.

use image::ImageEncoder;

use super::{FROM_ADOBE_RGB, FROM_P3, STORED, STORED_HEX};
use crate::decoding::{assert_damaged, assert_unsupported, pixels, shown};
use crate::image_files::metadata::{display_p3, exif, iccp, jpeg, webp, with_chunks};
use crate::image_files::{png, rgba_png};
use crate::preview::{BLUE, RED};

const SRGB_CHRM: [u32; 8] = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];

fn tagged(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    with_chunks(&rgba_png(1, &[STORED_HEX]), chunks)
}

fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

#[test]
fn the_newest_kind_of_chunk_gives_the_colour_space() {
    let (linear, p3) = (numbers(&[100_000]), iccp(&display_p3()));
    let all: [(&str, &[u8]); 4] =
        [("gAMA", &linear), ("sRGB", &[0]), ("iCCP", &p3), ("cICP", &[1, 13, 0, 1])];
    for (count, expected) in [(1, [229, 168, 122]), (2, STORED), (3, FROM_P3), (4, STORED)] {
        assert_eq!(pixels(&tagged(&all[..count])), [expected], "{count}");
    }
    assert_eq!(pixels(&tagged(&[("cICP", &[12, 13, 0, 1])])), [FROM_P3]);
}

#[test]
fn a_gamma_of_2_2_is_srgb_only_with_its_primaries() {
    let gamma = numbers(&[45455]);
    let dark = rgba_png(1, &[0x0A14_1EFF]);
    let as_srgb = with_chunks(&dark, &[("gAMA", &gamma), ("cHRM", &numbers(&SRGB_CHRM))]);
    assert_eq!(pixels(&as_srgb), [[10, 20, 30]]);
    let mut adobe = SRGB_CHRM;
    [adobe[4], adobe[5]] = [21000, 71000];
    assert_eq!(pixels(&tagged(&[("gAMA", &gamma), ("cHRM", &numbers(&adobe))])), [FROM_ADOBE_RGB]);
}

#[test]
fn sixteen_bits_are_converted_before_they_are_cut_to_eight() {
    let deep = png(2, 1, &[0, 200, 128, 0], |encoder| encoder.set_depth(png::BitDepth::Sixteen));
    let linear = with_chunks(&deep, &[("gAMA", &numbers(&[100_000]))]);
    assert_eq!(pixels(&linear), [[10; 3], [188; 3]]);
}

#[test]
fn chunks_that_cannot_be_followed_are_refused_by_name() {
    assert_unsupported("high dynamic range (PQ)", &tagged(&[("cICP", &[9, 16, 0, 1])]));
    assert_unsupported("narrow range", &tagged(&[("cICP", &[1, 1, 0, 0])]));
    assert_unsupported("enclose no colours", &tagged(&[("cHRM", &numbers(&[30000; 8]))]));
    assert_damaged("iCCP", &tagged(&[("iCCP", b"name\0\0not zlib")]));
    let mut bad_checksum = tagged(&[("gAMA", &numbers(&[100_000]))]);
    bad_checksum[44] ^= 1;
    assert_damaged("gAMA", &bad_checksum);
    assert_damaged("tRNS", &with_chunks(&png(1, 1, &[0], |_| ()), &[("tRNS", &[0])]));
}

#[test]
fn hints_change_no_pixel() {
    let oblong = [numbers(&[1000, 2000]), vec![1]].concat();
    let hints: [(&str, &[u8]); 4] =
        [("pHYs", &oblong), ("sBIT", &[5; 4]), ("bKGD", &[0; 6]), ("gAMA", &[0; 4])];
    assert_eq!(pixels(&tagged(&hints)), [STORED]);
}

#[test]
fn exif_turns_a_png_and_a_webp() {
    let clockwise = exif(&[&[(0x0112, 3, 6)]]);
    let prefixed = [b"Exif\0\0", &clockwise[..]].concat();
    for data in [clockwise, prefixed] {
        assert_eq!(shown(&with_chunks(&rgba_png(2, &[RED, BLUE]), &[("eXIf", &data)])), "R/B");
        let file = webp(&[255, 0, 0, 0, 0, 255], |it| it.set_exif_metadata(data).unwrap());
        assert_eq!(shown(&file), "R/B");
    }
}

fn xmp(description: &str) -> Vec<u8> {
    let names = "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' \
                 xmlns:tiff='http://ns.adobe.com/tiff/1.0/'";
    format!("<rdf:RDF {names}><rdf:Description {description}</rdf:Description></rdf:RDF>").into()
}

#[test]
fn a_turn_that_only_some_viewers_make_is_refused() {
    let with = |chunks: &[(&str, &[u8])]| with_chunks(&rgba_png(2, &[RED, BLUE]), chunks);
    let itxt = |description: &str| [b"XML:com.adobe.xmp\0\0\0\0\0", &xmp(description)[..]].concat();
    let turned = "tiff:Orientation='6'>";
    let clockwise = exif(&[&[(0x0112, 3, 6)]]);
    let digits: Vec<String> = clockwise.iter().map(|byte| format!("{byte:02x}")).collect();
    let raw = format!("Raw profile type exif\0\nexif\n 48\n{}\n", digits.concat());
    let segment = [b"http://ns.adobe.com/xap/1.0/\0", &xmp(turned)[..]].concat();
    for file in [
        with(&[("iTXt", &itxt(turned))]),
        with(&[("iTXt", &itxt("><tiff:Orientation>3</tiff:Orientation>"))]),
        with(&[("tEXt", raw.as_bytes())]),
        jpeg(jpeg_encoder::ColorType::Rgb, &[STORED], |it| it.add_app_segment(1, segment).unwrap()),
    ] {
        assert_unsupported("orientation is only in XMP or a text chunk", &file);
    }
    assert_eq!(shown(&with(&[("iTXt", &itxt("tiff:Orientation='1'>"))])), "RB");
    assert_eq!(shown(&with(&[("iTXt", &itxt(turned)), ("eXIf", &clockwise)])), "R/B");
}

#[test]
fn the_picture_for_older_viewers_is_no_frame_of_an_animation() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(1, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&RED.to_be_bytes()).unwrap();
    writer.write_image_data(&BLUE.to_be_bytes()).unwrap();
    writer.finish().unwrap();
    assert_eq!(shown(&file), "B");
}
