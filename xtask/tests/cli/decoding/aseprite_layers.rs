//! Tests which of an Aseprite file's layers and cels are drawn, where, and in what order.

use crate::decoding::{GREEN, assert_damaged, assert_unsupported, exact_color, shown};
use crate::image_files::ase::{
    BACKGROUND, COMPOSE_GROUPS, Cel, Chunk, GROUP, Header, LAYER, LAYERS_HAVE_UUIDS, Layer,
    OPACITY_IS_VALID, REFERENCE, RGBA, VISIBLE, chunk, on, palette,
};
use crate::preview::{BLACK, BLUE, RED, WHITE};

const COMPOSED: Header = Header { flags: OPACITY_IS_VALID | COMPOSE_GROUPS, ..RGBA };
const HIDDEN: Layer = Layer { flags: 0, ..LAYER };
const INNER: Layer = Layer { depth: 1, ..LAYER };
const MULTIPLY: usize = 1;

fn file(header: Header, layers: &[Layer], cels: &[Chunk]) -> Vec<u8> {
    let layers: Vec<Chunk> = layers.iter().map(|layer| layer.chunk()).collect();
    header.still(&[&layers, cels].concat())
}

#[test]
fn only_hidden_and_reference_layers_are_left_out() {
    let cels = [on(0).colors(&[RED, 0]), on(1).colors(&[0, BLUE])];
    let with_flags = |flags: usize| shown(&file(RGBA, &[LAYER, Layer { flags, ..LAYER }], &cels));
    assert_eq!(with_flags(0), "R.");
    assert_eq!(with_flags(VISIBLE | REFERENCE), "R.");
    for editor_flag in [2, 4, 16, 32] {
        assert_eq!(with_flags(VISIBLE | editor_flag), "RB");
    }
}

#[test]
fn a_hidden_group_hides_all_that_is_in_it() {
    let layers = [
        Layer { flags: 0, ..GROUP },
        Layer { depth: 1, ..GROUP },
        Layer { depth: 2, ..LAYER },
        LAYER,
    ];
    let cels = [on(2).colors(&[BLUE, BLUE]), on(3).colors(&[RED, 0])];
    for header in [RGBA, COMPOSED] {
        assert_eq!(shown(&file(header, &layers, &cels)), "R.");
    }
}

#[test]
fn a_z_index_moves_a_cel_by_that_many_layers() {
    let moved = |layers: &[Layer], lower: isize, upper: isize| {
        let cels = [
            Cel { z_index: lower, ..on(0) }.colors(&[RED, RED]),
            Cel { z_index: upper, ..on(layers.len() - 1) }.colors(&[BLUE, BLUE]),
        ];
        shown(&file(RGBA, layers, &cels))
    };
    assert_eq!(moved(&[LAYER, LAYER], 0, 0), "BB");
    assert_eq!(moved(&[LAYER, LAYER], 1, 0), "RR");
    assert_eq!(moved(&[LAYER, LAYER], 0, -1), "RR");
    assert_eq!(moved(&[LAYER, HIDDEN, LAYER], 1, 0), "BB");
    assert_eq!(moved(&[LAYER, GROUP, INNER], 1, 0), "BB");
    assert_eq!(moved(&[LAYER, GROUP, INNER], 2, 0), "RR");
    assert_eq!(moved(&[Layer { flags: VISIBLE | BACKGROUND, ..LAYER }, LAYER], 0, -5), "BB");
}

#[test]
fn cels_are_placed_and_cropped_and_a_link_shares_pixels() {
    let square: Vec<u8> = [RED, GREEN, BLUE, WHITE].map(u32::to_be_bytes).concat();
    let frames = [
        vec![LAYER.chunk(), Cel { x: -1, y: -1, ..on(0) }.compressed(2, 2, &square)],
        vec![Cel { x: 1, ..on(0) }.link(0)],
        vec![Cel { x: 30_000, ..on(0) }.link(1)],
        vec![on(0).compressed(0, 0, &[])],
        vec![],
    ];
    assert_eq!(shown(&RGBA.animation(&frames)), "W..R......");
}

#[test]
fn opacities_multiply_where_the_header_says_that_they_count() {
    let over_black = |header: Header, layers: &[Layer], opacity: usize| {
        let top = Cel { opacity, ..on(layers.len()) }.colors(&[WHITE, WHITE]);
        let layers = [&[LAYER], layers].concat();
        exact_color(&file(header, &layers, &[on(0).colors(&[BLACK, BLACK]), top]))
    };
    let faint = Layer { opacity: 128, ..LAYER };
    let faint_group = Layer { opacity: 128, ..GROUP };
    assert_eq!(over_black(RGBA, &[faint], 255), "#808080");
    assert_eq!(over_black(RGBA, &[faint], 128), "#404040");
    assert_eq!(over_black(Header { flags: 0, ..RGBA }, &[faint], 255), "#FFFFFF");
    assert_eq!(over_black(RGBA, &[faint_group, INNER], 255), "#FFFFFF");
    assert_eq!(over_black(COMPOSED, &[faint_group, INNER], 255), "#808080");

    let background = Layer { flags: VISIBLE | BACKGROUND, opacity: 0, ..LAYER };
    assert_eq!(shown(&file(RGBA, &[background], &[on(0).colors(&[RED, BLUE])])), "RB");
}

#[test]
fn a_composed_group_keeps_its_layers_modes_to_itself() {
    let cels = [on(0).colors(&[RED, WHITE]), on(2).colors(&[BLUE, BLUE])];
    let mode_inside = [LAYER, GROUP, Layer { mode: MULTIPLY, ..INNER }];
    let mode_on_group = [LAYER, Layer { mode: MULTIPLY, ..GROUP }, INNER];
    assert_eq!(shown(&file(RGBA, &mode_inside, &cels)), "KB");
    assert_eq!(shown(&file(COMPOSED, &mode_inside, &cels)), "BB");
    assert_eq!(shown(&file(RGBA, &mode_on_group, &cels)), "BB");
    assert_eq!(shown(&file(COMPOSED, &mode_on_group, &cels)), "KB");
}

#[test]
fn what_changes_no_pixel_is_ignored() {
    let cel = on(0).colors(&[RED, 0]);
    let srgb = chunk(0x2007, &[&[1], &[0; 15]]);
    let user_data = chunk(0x2020, &[&[1, 0, 0, 0, 2, 0], b"hi"]);
    let mut chunks = vec![srgb, palette(&[RED, 0x0000_FF80]), user_data, LAYER.chunk()];
    // Precise bounds, external files, a mask, a path, old slices, and a chunk from the future.
    for kind in [0x2006, 0x2008, 0x2016, 0x2017, 0x2021, 0x7777] {
        chunks.push(chunk(kind, &[&[0xFF; 40]]));
    }
    chunks.push(cel.clone());
    assert_eq!(shown(&RGBA.still(&chunks)), "R.");

    let wide_pixels = Header { pixel_width: 2, ..RGBA };
    assert_eq!(shown(&wide_pixels.still(&[LAYER.chunk(), cel.clone()])), "R.");
    let with_uuids = Header { flags: OPACITY_IS_VALID | LAYERS_HAVE_UUIDS, ..RGBA };
    assert_eq!(shown(&with_uuids.still(&[[LAYER.chunk(), vec![7; 16]].concat(), cel])), "R.");
}

#[test]
fn an_unknown_feature_is_refused_by_name_unless_it_is_hidden() {
    let red = on(0).colors(&[RED, 0]);
    for (layer, cel, feature) in [
        (Layer { kind: 9, ..LAYER }, chunk(0x7777, &[]), "type"),
        (Layer { mode: 19, ..LAYER }, on(1).colors(&[BLUE]), "blend mode"),
        (LAYER, on(1).of_kind(4, &[]), "type of cel"),
    ] {
        let cels = [red.clone(), cel];
        let cause = format!("layer \"ink\" has an unknown {feature}");
        assert_unsupported(&cause, &file(RGBA, &[LAYER, layer], &cels));
        assert_eq!(shown(&file(RGBA, &[LAYER, Layer { flags: 0, ..layer }], &cels)), "R.");
    }
    let unknown_parent = [LAYER, Layer { kind: 9, ..HIDDEN }, INNER];
    assert_eq!(shown(&file(RGBA, &unknown_parent, &[red, on(2).colors(&[BLUE])])), "R.");
    assert_unsupported("64 bits a pixel", &Header { bits: 64, ..RGBA }.still(&[]));
}

#[test]
fn parts_that_contradict_each_other_are_named() {
    for (layer, cel, cause) in [
        (LAYER, on(1).colors(&[RED]), "a cel is on layer 1"),
        (LAYER, on(0).link(0), "links to frame 0"),
        (LAYER, on(0).compressed(2, 1, &[0; 4]), "fewer pixels than it declares"),
        (LAYER, on(0).compressed(2, 1, &[0; 12]), "more pixels than it declares"),
        (LAYER, on(0).of_kind(2, &[&[1, 0, 1, 0], b"not zlib"]), "cannot be inflated"),
        (LAYER, chunk(0x2005, &[&[0]]), "a cel is malformed"),
        (INNER, on(0).colors(&[RED]), "in a group that it does not have"),
    ] {
        assert_damaged(cause, &file(RGBA, &[layer], &[cel]));
    }
}
