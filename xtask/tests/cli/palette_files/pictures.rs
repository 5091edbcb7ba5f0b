//! Tests PNG files as palettes.

use super::outcome::{read, refused};
use crate::image_files::{indexed_png, rgba_png};

const A: u32 = 0x11_2233;
const B: u32 = 0xFF_8000;
const C: u32 = 0x00_80FF;
const D: u32 = 0xEE_EEEE;

fn opaque(colors: &[u32]) -> Vec<u32> {
    colors.iter().map(|color| color << 8 | 0xFF).collect()
}

#[test]
fn aseprites_grid_has_neither_more_nor_fewer_slots_than_its_palette() {
    let filled_up = indexed_png(3, &opaque(&[A, B, C, D]), &[0, 1, 2, 3, 0, 0]);
    assert_eq!(read("p.png", filled_up).colors, [A, B, C, D]);
    let in_pairs = indexed_png(2, &opaque(&[A, A, B, B]), &[0, 1, 2, 3]);
    assert_eq!(read("p.png", in_pairs).colors, [A, A, B, B]);
}

#[test]
fn indexed_swatches_are_read_as_they_are_shown() {
    let reordered = indexed_png(3, &opaque(&[C, A, B, 0, 0]), &[1, 2, 0]);
    assert_eq!(read("p.png", reordered).colors, [A, B, C]);
    let ends_as_it_starts = indexed_png(3, &opaque(&[A, B]), &[0, 1, 0]);
    assert_eq!(read("p.png", ends_as_it_starts).colors, [A, B, A]);
}

#[test]
fn colours_that_only_the_table_has_are_refused() {
    let file = indexed_png(2, &opaque(&[A, B, C, D]), &[1, 0]);
    refused("p.png", file, "value p.png:1:1", "no swatch shows");
}

#[test]
fn an_indexed_picture_gives_its_table() {
    let indices: Vec<u8> = (0..400).map(|at| (at % 3) as u8).collect();
    let file = indexed_png(20, &opaque(&[D, A, B, C]), &indices);
    assert_eq!(read("p.png", file).colors, [D, A, B, C]);
}

#[test]
fn swatches_that_could_be_oblong_are_refused() {
    for width in [4, 1] {
        let file = rgba_png(width, &opaque(&[A, A, B, B]));
        refused("p.png", file, "value p.png:1:1", "oblong");
    }
    let three_by_two = rgba_png(6, &opaque(&[A, A, A, B, B, B].repeat(2)));
    assert_eq!(read("p.png", three_by_two).colors, [A, B]);
}

#[test]
fn a_small_picture_or_a_grid_with_gaps_is_refused() {
    let framed = [[D; 5], [D, A, D, B, D], [D; 5]].concat();
    let file = rgba_png(5, &opaque(&framed));
    refused("p.png", file, "value p.png:1:1", "may be a picture");

    let mut filled_up = vec![A, B, C];
    filled_up.resize(256, 0);
    assert_eq!(read("p.png", rgba_png(16, &opaque(&filled_up))).colors, filled_up);
}
