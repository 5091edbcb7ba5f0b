//! Tests the versions, depths and compressions of BMP.

use crate::decoding::{assert_damaged, assert_unsupported, shown};
use crate::image_files::bitmap::{Bitmap, MASKS, RUNS_4, RUNS_8};
use crate::preview::{BLUE, RED};

const PALETTE: &[u32] = &[RED, BLUE];
const BYTE_MASKS: &[u32] = &[0x00FF_0000, 0x0000_FF00, 0x0000_00FF, 0xFF00_0000];

/// Makes a 32-bit BMP of a red and a blue pixel, with these fourth bytes.
fn red_and_blue(header: usize, compression: usize, masks: &[u32], fourth: [u8; 2]) -> Vec<u8> {
    let pixels = [0, 0, 255, fourth[0], 255, 0, 0, fourth[1]];
    Bitmap { header, compression, masks, ..Bitmap::row(2, 32, &[], &pixels) }.bytes()
}

/// Makes a run-length encoded BMP of 3 x 2.
fn runs(compression: usize, codes: &[u8]) -> Vec<u8> {
    let bits = if compression == RUNS_4 { 4 } else { 8 };
    Bitmap { height: 2, compression, ..Bitmap::row(3, bits, PALETTE, codes) }.bytes()
}

#[test]
fn every_header_and_plain_depth_is_read() {
    for header in [12, 16, 40, 52, 56, 64, 108, 124] {
        for (bits, row) in [
            (1, &[0b0100_0000, 0, 0, 0][..]),
            (2, &[0b0001_0000, 0, 0, 0]),
            (4, &[0x01, 0, 0, 0]),
            (8, &[0, 1, 0, 0]),
            (24, &[0, 0, 255, 255, 0, 0, 0, 0]),
        ] {
            let file = Bitmap { header, ..Bitmap::row(2, bits, PALETTE, row) }.bytes();
            assert_eq!(shown(&file), "RB", "a header of {header} bytes, at {bits} bits");
        }
    }
}

#[test]
fn rows_run_either_way_and_the_last_needs_no_padding() {
    let rows = Bitmap::row(2, 8, PALETTE, &[0, 1, 9, 9, 1, 1]);
    assert_eq!(shown(&Bitmap { height: 2, ..rows }.bytes()), "BB/RB");
    assert_eq!(shown(&Bitmap { height: -2, ..rows }.bytes()), "RB/BB");
    assert_damaged("ends too soon", &Bitmap { height: 3, ..rows }.bytes());
}

#[test]
fn sixteen_bits_follow_their_masks() {
    assert_eq!(shown(&Bitmap::row(2, 16, &[], &[0, 0x7C, 0x1F, 0]).bytes()), "RB");
    let masked = Bitmap { compression: MASKS, ..Bitmap::row(2, 16, &[], &[0, 0xF8, 0x1F, 0]) };
    assert_eq!(shown(&Bitmap { masks: &[0xF800, 0x07E0, 0x001F], ..masked }.bytes()), "RB");
    let with_alpha = Bitmap {
        header: 56,
        masks: &[0x7C00, 0x03E0, 0x001F, 0x8000],
        pixels: &[0, 0xFC, 0x1F, 0],
        ..masked
    };
    assert_eq!(shown(&with_alpha.bytes()), "R.");
}

#[test]
fn declared_alpha_counts_unless_it_is_zero_everywhere() {
    for (header, compression) in [(56, MASKS), (108, MASKS), (124, MASKS), (124, 0), (40, 6)] {
        assert_eq!(shown(&red_and_blue(header, compression, BYTE_MASKS, [255, 0])), "R.");
        let blank = red_and_blue(header, compression, BYTE_MASKS, [0, 0]);
        assert_eq!(shown(&blank), "RB");
    }
}

#[test]
fn undeclared_alpha_is_refused() {
    for (compression, masks) in [(0, &[][..]), (MASKS, &BYTE_MASKS[..3])] {
        let with_fourth = |fourth: [u8; 2]| red_and_blue(40, compression, masks, fourth);
        assert_eq!(shown(&with_fourth([0, 0])), "RB");
        assert_eq!(shown(&with_fourth([255, 255])), "RB");
        assert_unsupported("its header does not declare", &with_fourth([255, 0]));
    }
}

#[test]
fn runs_may_be_literal_or_cover_the_padding() {
    assert_eq!(shown(&runs(RUNS_8, &[0, 3, 1, 0, 1, 0, 0, 0, 4, 1, 0, 1])), "BBB/BRB");
    assert_eq!(shown(&runs(RUNS_4, &[0, 3, 0x10, 0x10, 0, 0, 8, 0x01, 0, 1])), "RBR/BRB");
    let too_long = runs(RUNS_8, &[9, 1, 0, 0, 3, 0, 0, 1]);
    assert_eq!(shown(&too_long), "RRR/BBB");
    assert_damaged("ends too soon", &runs(RUNS_8, &[3, 1, 0, 0]));
}

#[test]
fn pixels_with_no_certain_colour_are_refused() {
    let jump = runs(RUNS_8, &[1, 1, 0, 2, 1, 1, 1, 1, 0, 1]);
    assert_unsupported("skips pixels", &jump);
    let stray = Bitmap::row(2, 8, PALETTE, &[1, 7, 0, 0]).bytes();
    assert_damaged("index 7, which is past the end of its palette", &stray);
}

#[test]
fn rare_compressions_are_refused_by_name() {
    for (header, bits, compression, feature) in [
        (124, 0, 4, "JPEG compression"),
        (124, 0, 5, "PNG compression"),
        (64, 1, 3, "Huffman compression"),
        (64, 24, 4, "24-bit run lengths"),
        (40, 64, 0, "64 bits a pixel"),
    ] {
        let file = Bitmap { header, compression, ..Bitmap::row(1, bits, &[], &[0; 8]) }.bytes();
        assert_unsupported(feature, &file);
    }
}
