//! Adobe colour tables, and raw and RIFF `.pal` files.

use super::outcome::{read, refused, warned};
use crate::project::Project;

const TWO: [u32; 2] = [0x11_2233, 0xFF_8000];
const LEVELS: [u8; 6] = [0x11, 0x22, 0x33, 0xFF, 0x80, 0];

fn table(levels: &[u8], tail: &[u8]) -> Vec<u8> {
    let mut bytes = levels.to_vec();
    bytes.resize(768, 0);
    [&bytes, tail].concat()
}

fn padded(colors: &[u32]) -> Vec<u32> {
    let mut all = colors.to_vec();
    all.resize(256, 0);
    all
}

fn riff(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut body = b"PAL ".to_vec();
    for (name, data) in chunks {
        body.extend([&name[..], &(data.len() as u32).to_le_bytes(), data].concat());
        body.resize(body.len().next_multiple_of(2), 0);
    }
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

#[test]
fn an_act_has_as_many_colours_as_its_tail_says() {
    assert_eq!(read("p.act", table(&LEVELS, &[])).colors, padded(&TWO));
    assert_eq!(read("p.act", table(&LEVELS, &[1, 0, 0xFF, 0xFF])).colors, padded(&TWO));
    for transparent in [[0xFF, 0xFF], [0, 0], [0, 1]] {
        assert_eq!(read("p.act", table(&LEVELS, &[[0, 2], transparent].concat())).colors, TWO);
    }
}

#[test]
fn an_impossible_count_gives_the_whole_table_with_a_warning() {
    for (tail, words) in [([0, 0, 0, 0], "uses 0 of"), ([1, 1, 0, 0], "uses 257 of")] {
        assert_eq!(warned("p.act", table(&LEVELS, &tail), "1:1", words).colors, padded(&TWO));
    }
}

#[test]
fn a_short_act_is_read_with_a_warning() {
    assert_eq!(warned("p.act", LEVELS, "1:1", "may be cut short").colors, TWO);
}

#[test]
fn a_table_whose_levels_spell_text_is_still_a_table() {
    assert_eq!(read("p.act", b";Az".repeat(256)).colors, [0x3B_417A; 256]);
    assert_eq!(read("p.pal", b"\0\0\x00333fff").colors, [0, 0x33_3333, 0x66_6666]);
    assert_eq!(read("p.pal", b"pqr@A\x1A").colors, [0x70_7172, 0x40_411A]);
    // These start as UTF-16 does.
    let cream = [0xFF, 0xFE, 0xE0, 0x50, 0x60, 0x70];
    assert_eq!(read("p.pal", cream).colors, [0xFF_FEE0, 0x50_6070]);
}

#[test]
fn levels_that_fit_in_six_bits_are_a_warning_except_in_an_act() {
    for (name, highest) in [("p.pal", 63), ("p.pal", 42), ("p.col", 63)] {
        let palette = warned(name, table(&[1, 2, highest], &[]), "1:1", "6-bit VGA");
        assert_eq!(palette.colors, padded(&[0x01_0200 + u32::from(highest)]));
    }
    assert_eq!(read("p.pal", [1, 2, 64]).colors, [0x01_0240]);
    assert_eq!(read("p.pal", [0, 0, 0]).colors, [0]);
    assert_eq!(read("p.act", table(&[1, 2, 63], &[])).colors, padded(&[0x01_023F]));
}

#[test]
fn the_command_in_a_warning_settles_it() {
    let project = Project::empty();
    project.write("p.pal", [1, 2, 63]);
    project.run("palette p.pal").exits(0).says("`gridsprite palette p.pal -o NAME.gpl`");
    project.run("palette p.pal -o NAME.gpl").exits(0);
    assert_eq!(read("p.gpl", project.read("NAME.gpl")).colors, [0x01_023F]);
}

#[test]
fn a_short_pal_that_fits_another_layout_is_a_warning() {
    let quads = [0x11, 0x22, 0x99, 0xFF].repeat(6);
    assert_eq!(warned("p.pal", quads, "1:1", "four bytes").colors[..2], [0x11_2299, 0xFF_1122]);
    let greys = [0x7FFF_u16, 0x56B5, 0x294A, 0].map(u16::to_le_bytes).concat().repeat(3);
    assert_eq!(warned("p.pal", greys, "1:1", "15-bit").colors[..2], [0xFF_7FB5, 0x56_4A29]);
    assert_eq!(read("p.pal", LEVELS.repeat(4)).colors, TWO.repeat(4));
    let primaries = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255].repeat(2);
    assert_eq!(read("p.pal", primaries).colors, [0, 0xFF_0000, 0xFF00, 0xFF].repeat(2));
}

#[test]
fn a_riff_palette_is_found_among_other_chunks() {
    let data = b"\0\x03\x02\0\x11\x22\x33\x04\xFF\x80\0\x01";
    let file = riff(&[(b"plth", b"data"), (b"note", b"odd"), (b"data", data), (b"offl", &[0; 4])]);
    assert_eq!(read("p.pal", file).colors, TWO);
}

#[test]
fn a_riff_count_that_does_not_fit_its_chunk_is_a_warning() {
    let data = |count: u8| [0, 3, count, 0, 0x11, 0x22, 0x33, 0, 0xFF, 0x80, 0, 0];
    let fewer = riff(&[(b"data", &data(1))]);
    assert_eq!(warned("p.pal", fewer, "1:1", "sized for 2").colors, TWO[..1]);
    let mut undersized = riff(&[(b"data", &data(2))]);
    undersized[16] -= 4;
    assert_eq!(warned("p.pal", undersized, "1:1", "sized for 1").colors, TWO);
}

#[test]
fn a_sound_riff_file_without_rgb_is_not_called_cut_short() {
    for (kind, words) in [(b"yuvp", "in YUV"), (b"xyzp", "in XYZ"), (b"note", "no `data` chunk")] {
        let file = riff(&[(b"plth", kind), (kind, &[0, 3, 1, 0, 1, 2, 3, 0])]);
        refused("p.pal", file, "syntax p.pal:1:1", words);
    }
}
