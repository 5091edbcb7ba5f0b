//! Tests Aseprite's colour modes, palettes and blend modes.

use crate::decoding::{GREEN, assert_damaged, assert_unsupported, exact_color, shown};
use crate::image_files::ase::{
    BACKGROUND, GREY, Header, INDEXED, LAYER, Layer, RGBA, VISIBLE, chunk, on, palette,
    palette_change,
};
use crate::preview::{BLACK, BLUE, RED, WHITE};

/// The results are from Aseprite's own exports of these two translucent colours.
#[test]
fn every_blend_mode_rounds_as_aseprite_does() {
    for (mode, name, exported) in [
        (0, "normal", "#AB6754"),
        (1, "multiply", "#365331"),
        (2, "screen", "#B4BF8A"),
        (3, "overlay", "#519C4A"),
        (4, "darken", "#3F6754"),
        (5, "lighten", "#ABAC68"),
        (6, "colour dodge", "#A9E38D"),
        (7, "colour burn", "#1B4717"),
        (8, "hard light", "#8C844A"),
        (9, "soft light", "#56A158"),
        (10, "difference", "#86682C"),
        (11, "exclusion", "#999071"),
        (12, "hue", "#C26D59"),
        (13, "saturation", "#4AA66B"),
        (14, "colour", "#B5715E"),
        (15, "luminosity", "#34A15D"),
        (16, "addition", "#CFE3A5"),
        (17, "subtract", "#1B682C"),
        (18, "divide", "#4AE3D9"),
    ] {
        let file = Header { width: 1, ..RGBA }.still(&[
            LAYER.chunk(),
            Layer { mode, ..LAYER }.chunk(),
            on(0).colors(&[0x30B6_6BB4]),
            on(1).colors(&[0xBE5A_50D1]),
        ]);
        assert_eq!(exact_color(&file), exported, "{name}");
    }
}

/// Aseprite changed these two modes, and only its older versions write both palette chunks.
#[test]
fn equal_channels_blend_as_in_the_aseprite_that_saved_the_file() {
    let old_palette = chunk(0x0004, &[&[1, 0, 0, 1, 0, 0, 0]]);
    for (mode, below, above, today, formerly) in [
        (12, 0x30B6_6BFF, 0xC832_32FF, "#E35D5D", "#C5713F"),
        (13, 0x8080_80FF, 0xBE5A_50FF, "#808080", "#D95959"),
    ] {
        let saved_with = |palettes: &[Vec<u8>]| {
            let layers = [LAYER.chunk(), Layer { mode, ..LAYER }.chunk()];
            let cels = [on(0).colors(&[below]), on(1).colors(&[above])];
            exact_color(&Header { width: 1, ..RGBA }.still(&[palettes, &layers, &cels].concat()))
        };
        let both = [palette(&[BLACK]), old_palette.clone()];
        assert_eq!([saved_with(&both[1..]), saved_with(&both)], [today, formerly]);
    }
}

#[test]
fn a_grey_sprite_refuses_the_modes_that_an_export_changes() {
    let with_mode = |mode: usize| {
        GREY.still(&[
            LAYER.chunk(),
            Layer { mode, ..LAYER }.chunk(),
            on(0).compressed(2, 1, &[255, 255, 0, 255]),
            on(1).compressed(2, 1, &[255, 255, 255, 255]),
        ])
    };
    let [multiply, hue, addition] = [1, 12, 16].map(with_mode);
    assert_eq!(shown(&multiply), "WK");
    assert_unsupported("shows but does not export", &hue);
    assert_unsupported("shows but does not export", &addition);
}

#[test]
fn the_transparent_index_is_a_colour_only_with_a_visible_background() {
    let with_flags = |flags: usize| {
        shown(&Header { transparent: 1, ..INDEXED }.still(&[
            palette(&[RED, BLUE]),
            Layer { flags, ..LAYER }.chunk(),
            LAYER.chunk(),
            on(0).indices(&[1, 1]),
            on(1).indices(&[0, 1]),
        ]))
    };
    assert_eq!(with_flags(VISIBLE), "R.");
    assert_eq!(with_flags(BACKGROUND), "R.");
    assert_eq!(with_flags(VISIBLE | BACKGROUND), "RB");
}

#[test]
fn an_indexed_sprite_refuses_the_blending_that_an_export_drops() {
    let over_red = |layer: Layer, index: u8| {
        INDEXED.still(&[
            palette(&[BLACK, RED, BLUE, 0x0000_FF00]),
            LAYER.chunk(),
            layer.chunk(),
            on(0).indices(&[1, 1]),
            on(1).indices(&[index, 0]),
        ])
    };
    let faint = over_red(Layer { opacity: 10, ..LAYER }, 2);
    assert_unsupported("on layer \"ink\" that Aseprite shows but does not", &faint);
    assert_unsupported("translucent colours over other layers", &over_red(LAYER, 3));
    assert_eq!(shown(&over_red(LAYER, 200)), "RR");
}

#[test]
fn every_kind_of_palette_chunk_is_read() {
    let old = chunk(0x0004, &[&[2, 0], &[0, 2, 0, 0, 0, 255, 0, 0], &[0, 1, 0, 0, 255]]);
    let six_bit = chunk(0x0011, &[&[1, 0], &[1, 2, 63, 0, 0, 0, 0, 63]]);
    let long = palette(&[&[BLACK, RED, BLUE][..], &[WHITE; 300]].concat());
    let new = palette(&[BLACK, GREEN, WHITE]);
    for (palettes, expected) in [
        (vec![old.clone()], "RB"),
        (vec![six_bit], "RB"),
        (vec![long], "RB"),
        (vec![new.clone(), old.clone()], "GW"),
        (vec![old, new], "GW"),
    ] {
        let chunks = [palettes, vec![LAYER.chunk(), on(0).indices(&[1, 2])]].concat();
        assert_eq!(shown(&INDEXED.still(&chunks)), expected);
    }
    assert_damaged("no palette", &INDEXED.still(&[LAYER.chunk(), on(0).indices(&[1, 2])]));
}

#[test]
fn a_palette_may_change_from_frame_to_frame() {
    let frames = [
        vec![palette(&[BLACK, RED, BLUE]), LAYER.chunk(), on(0).indices(&[1, 2])],
        vec![palette_change(3, 2, &[GREEN]), on(0).link(0)],
        vec![on(0).indices(&[2, 0])],
    ];
    assert_eq!(shown(&INDEXED.animation(&frames)), "RBRGG.");
}
