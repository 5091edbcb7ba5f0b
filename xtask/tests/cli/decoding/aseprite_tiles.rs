//! Tests Aseprite's tilemap layers.

use crate::decoding::{GREEN, assert_damaged, assert_unsupported, shown};
use crate::image_files::ase::{
    Cel, Chunk, EMBEDDED, EXTERNAL, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Header, RGBA, TILEMAP,
    ZERO_IS_EMPTY, on, tileset,
};
use crate::preview::{BLACK, BLUE, RED, WHITE};

/// Makes a file of 4 x 2, in which tile 0 is black and tile 1 is `RG/BW`.
fn file(flags: usize, map: Chunk) -> Vec<u8> {
    let tiles = tileset(flags, 2, [2, 2], &[[BLACK; 4], [RED, GREEN, BLUE, WHITE]].concat());
    Header { width: 4, height: 2, ..RGBA }.still(&[tiles, TILEMAP.chunk(), map])
}

#[test]
fn tiles_are_flipped_in_all_eight_ways() {
    for (flips, expected) in [
        (0, "RGRG/BWBW"),
        (FLIP_X, "RGGR/BWWB"),
        (FLIP_Y, "RGBW/BWRG"),
        (FLIP_X | FLIP_Y, "RGWB/BWGR"),
        (FLIP_DIAGONAL, "RGRB/BWGW"),
        (FLIP_DIAGONAL | FLIP_X, "RGBR/BWWG"),
        (FLIP_DIAGONAL | FLIP_Y, "RGGW/BWRB"),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, "RGWG/BWBR"),
    ] {
        assert_eq!(shown(&file(EMBEDDED, on(0).tiles(2, &[1, 1 | flips]))), expected);
    }
}

#[test]
fn the_tileset_says_which_tile_is_empty() {
    let map = on(0).tiles(2, &[0, u32::MAX]);
    assert_eq!(shown(&file(EMBEDDED | ZERO_IS_EMPTY, map.clone())), "..../....");
    assert_eq!(shown(&file(EMBEDDED, map)), "KK../KK..");
}

#[test]
fn a_map_is_placed_and_cropped_like_any_cel() {
    let map = Cel { x: -1, y: -1, ..on(0) }.tiles(2, &[1, 0, 0, 1]);
    assert_eq!(shown(&file(EMBEDDED, map)), "WKK./KRG.");
}

#[test]
fn tiles_must_be_in_the_file() {
    let map = on(0).tiles(1, &[1]);
    assert_eq!(shown(&file(EMBEDDED | EXTERNAL, map.clone())), "RG../BW..");
    assert_unsupported("an external tileset", &file(EXTERNAL, map.clone()));
    assert_damaged("has no tileset", &RGBA.still(&[TILEMAP.chunk(), map]));
}
