//! Tests GIFs that bend the format, or that viewers disagree on.

use gif::{DisposalMethod, Encoder, Frame};

use crate::decoding::{GREEN, assert_damaged, shown};
use crate::image_files::rgb;
use crate::preview::{BLUE, RED, WHITE};

const TRAILER: &[u8] = b";";

/// Returns the header of a file whose palette is red and blue.
fn screen(width: u16, height: u16) -> Vec<u8> {
    let encoder = Encoder::new(Vec::new(), width, height, &rgb(&[RED, BLUE])).unwrap();
    encoder.get_ref().clone()
}

fn row(indices: &[u8]) -> Frame<'_> {
    Frame { width: indices.len() as u16, height: 1, buffer: indices.into(), ..Frame::default() }
}

/// Encodes one frame, with its control block.
fn block(frame: Frame<'_>) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new(), 9, 9, &rgb(&[RED, BLUE])).unwrap();
    let start = encoder.get_ref().len();
    encoder.write_frame(&frame).unwrap();
    encoder.get_ref()[start..].to_vec()
}

fn file(width: u16, height: u16, frames: &[Frame<'_>]) -> Vec<u8> {
    let blocks: Vec<u8> = frames.iter().cloned().flat_map(block).collect();
    [&screen(width, height), &blocks, TRAILER].concat()
}

#[test]
fn whole_frames_are_read_without_a_trailer_but_part_of_one_is_not() {
    let bytes = file(2, 1, &[row(&[0, 1]), row(&[1, 0])]);
    let without = |count: usize| &bytes[..bytes.len() - count];
    assert_eq!(shown(&bytes), "RBBR");
    assert_eq!(shown(without(1)), "RBBR");
    assert_damaged("no known kind", &[without(1), b"?,"].concat());
    assert_damaged("ends too soon", without(3));
    assert_damaged("no pixels", &file(2, 1, &[]));
}

#[test]
fn padding_extensions_and_bytes_after_the_end_are_passed_over() {
    let first = block(row(&[0, 1]));
    let second = block(row(&[1, 0]));
    let comment = b"\x21\xFE\x02hi\0";
    let unknown = b"\x21\x99\x01;\0";
    for filler in [&[0][..], &[0, 0, 0], comment, unknown] {
        let bytes = [&screen(2, 1), filler, &first, filler, &second, TRAILER, filler].concat();
        assert_eq!(shown(&bytes), "RBBR");
    }
}

#[test]
fn frames_may_be_interlaced_or_have_their_own_palette() {
    let column = Frame { width: 1, height: 4, interlaced: true, ..row(&[0, 0, 1, 1]) };
    assert_eq!(shown(&file(1, 4, &[column])), "R/B/R/B");
    let recolored = Frame { palette: Some(rgb(&[GREEN, WHITE])), ..row(&[0]) };
    assert_eq!(shown(&file(2, 1, &[row(&[0, 1]), recolored])), "RBGB");
}

#[test]
fn each_frame_has_its_own_transparent_index() {
    let first = Frame { transparent: Some(0), ..row(&[0, 0, 1]) };
    let second = Frame { transparent: Some(1), ..row(&[0, 1, 1]) };
    assert_eq!(shown(&file(3, 1, &[first, second])), "..BR.B");
}

#[test]
fn the_screen_grows_for_the_first_frame_and_crops_later_ones() {
    assert_eq!(shown(&file(1, 1, &[row(&[0, 1])])), "RB");
    assert_eq!(shown(&file(1, 1, &[row(&[0]), row(&[1, 0])])), "RB");
    assert_eq!(shown(&file(0, 0, &[row(&[0, 1])])), "RB");
}

#[test]
fn undrawn_pixels_are_transparent_and_an_index_with_no_colour_is_refused() {
    let cleared = Frame { dispose: DisposalMethod::Background, ..row(&[0, 0]) };
    assert_eq!(shown(&file(2, 1, &[cleared, row(&[1])])), "RRB.");
    assert_damaged("index 3, which is past the end", &file(2, 1, &[row(&[1, 3])]));
}
