//! Tests Adobe colour tables, and raw and RIFF `.pal` files.

use super::outcome::{read, refused};
use crate::image_files::rgba_png;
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
fn an_unset_count_means_the_whole_table_and_an_impossible_one_is_refused() {
    for tail in [[0; 4], [0xFF; 4]] {
        assert_eq!(read("p.act", table(&LEVELS, &tail)).colors, padded(&TWO));
    }
    refused("p.act", table(&LEVELS, &[1, 1, 0, 0]), "value p.act:1:1", "uses 257 of");
}

#[test]
fn a_short_act_is_refused() {
    refused("p.act", LEVELS, "syntax p.act:1:1", "768 or 772");
}

#[test]
fn a_table_whose_levels_spell_text_is_still_a_table() {
    assert_eq!(read("p.act", b";Az".repeat(256)).colors, [0x3B_417A; 256]);
    assert_eq!(read("p.pal", b"\0\0\x00333fff").colors, [0, 0x33_3333, 0x66_6666]);
    assert_eq!(read("p.pal", b"pqr@A\x1Axyz").colors, [0x70_7172, 0x40_411A, 0x78_797A]);
    // These start as UTF-16 does.
    let cream = [0xFF, 0xFE, 0xE0, 0x50, 0x60, 0x70];
    assert_eq!(read("p.pal", cream).colors, [0xFF_FEE0, 0x50_6070]);
}

#[test]
fn levels_that_fit_in_six_bits_are_refused_except_in_an_act() {
    for (name, highest) in [("p.pal", 63), ("p.pal", 42), ("p.col", 63)] {
        refused(name, table(&[1, 2, highest], &[]), &format!("value {name}:1:1"), "6-bit VGA");
    }
    assert_eq!(read("p.pal", [1, 2, 64]).colors, [0x01_0240]);
    assert_eq!(read("p.pal", [0, 0, 0]).colors, [0]);
    assert_eq!(read("p.act", table(&[1, 2, 63], &[])).colors, padded(&[0x01_023F]));
}

#[test]
fn an_extension_names_the_layout() {
    let orange_and_blue = [0xFF_8400, 0x08_00FF];
    for (name, bytes, expected) in [
        ("p.rgb888", &[1, 2, 63, 0, 0, 9][..], [0x01_023F, 0x00_0009]),
        ("p.rgb666", &[63, 42, 21, 0, 1, 32], [0xFF_AA55, 0x00_0482]),
        ("p.bgr555", &[0x1F, 0x02, 0x01, 0xFC], orange_and_blue),
        ("p.gbapal", &[0x1F, 0x02, 0x01, 0x7C], orange_and_blue),
        ("p.rgb555", &[0x00, 0x7E, 0x1F, 0x04], orange_and_blue),
        ("p.rgbx8888", &[0xFF, 0x84, 0, 7, 8, 0, 0xFF, 7], orange_and_blue),
        ("p.BGRX8888", &[0, 0x84, 0xFF, 7, 0xFF, 0, 8, 7], orange_and_blue),
    ] {
        assert_eq!(read(name, bytes).colors, expected, "{name}");
    }
    refused("p.rgb666", [0, 64, 0], "value p.rgb666:1:1", "a level of 64");
    refused("p.bgr555", [0, 1, 2], "value p.bgr555:1:1", "colours takes 2");
    refused("p.bgr555", [0; 514], "limit p.bgr555:1:1", "more than 256");
}

#[test]
fn a_named_layout_works_in_the_folder_as_a_base_and_in_convert() {
    let project = Project::empty();
    project.write("palettes/vga.rgb666", [0, 0, 0, 63, 42, 21]);
    project.write("a.png", rgba_png(1, &[0xFFAA_55FF]));
    project.run("convert a.png -o a.h --palette palettes/vga.rgb666").exits(0);
    project.write("assets.toml", "version = 1\ndefault_palette = 'vga'");
    project.write("palettes/by_stem.toml", "extends = 'vga'");
    project.write("palettes/by_file.toml", "extends = 'vga.rgb666'");
    for palette in ["vga", "by_stem", "by_file"] {
        assert_eq!(project.colors(palette), ["#000000", "#FFAA55"]);
    }
}

#[test]
fn a_pal_that_fits_another_layout_is_refused() {
    refused("p.pal", [0x11, 0x22, 0x99, 0xFF].repeat(6), "value p.pal:1:1", "four bytes");
    for spare_bit in [0, 0x8000] {
        let greys = [0x7FFF_u16, 0x56B5, 0x294A, 0].map(|grey| (grey | spare_bit).to_le_bytes());
        refused("p.pal", greys.concat().repeat(3), "value p.pal:1:1", "15-bit");
        refused("p.pal", greys.concat().repeat(4), "value p.pal:1:1", "15-bit");
        refused("p.pal", greys.concat(), "syntax p.pal:1:1", "`.bgr555`");
    }
    assert_eq!(read("p.pal", LEVELS.repeat(4)).colors, TWO.repeat(4));
    let primaries = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255].repeat(2);
    assert_eq!(read("p.pal", primaries).colors, [0, 0xFF_0000, 0xFF00, 0xFF].repeat(2));
}

#[test]
fn black_banks_are_not_cut_down_to_whole_8_bit_colours() {
    for size in [32, 64, 512] {
        refused("p.pal", vec![0; size], "syntax p.pal:1:1", "`.bgr555`");
    }
    assert_eq!(read("p.bgr555", [0; 32]).colors, [0; 16]);
}

#[test]
fn fifteen_bits_are_not_taken_for_24_when_their_spare_bits_vary() {
    let from_rgbgfx = [0x8000_u16, 0x7FFF, 0x294A, 0xFFFF].map(u16::to_le_bytes).concat();
    refused("p.pal", from_rgbgfx.repeat(3), "value p.pal:1:1", "15-bit");
    let mut rng = fastrand::Rng::with_seed(1);
    let mut banks: Vec<u8> = (0..192).map(|_| rng.u8(..)).collect();
    for count in [3, 6] {
        refused("p.pal", &banks[..32 * count], "value p.pal:1:1", "banks of 16");
    }
    // A NES emulator's palette is of that size too.
    banks.chunks_mut(48).for_each(|row| row[42..].fill(0));
    assert_eq!(read("p.pal", banks).colors.len(), 64);
}

#[test]
fn a_riff_palette_is_found_among_other_chunks() {
    let data = b"\0\x03\x02\0\x11\x22\x33\x04\xFF\x80\0\x01";
    let file = riff(&[(b"plth", b"data"), (b"note", b"odd"), (b"data", data), (b"offl", &[0; 4])]);
    assert_eq!(read("p.pal", file).colors, TWO);
}

#[test]
fn a_riff_count_that_leaves_colours_out_is_refused() {
    let data = |count: u8| [0, 3, count, 0, 0x11, 0x22, 0x33, 0, 0xFF, 0x80, 0, 0];
    let fewer = riff(&[(b"data", &data(1))]);
    refused("p.pal", fewer, "value p.pal:1:1", "counts 1 colour, but holds 2");
    let mut undersized = riff(&[(b"data", &data(2))]);
    undersized[16] -= 4;
    assert_eq!(read("p.pal", undersized).colors, TWO);
}

#[test]
fn a_sound_riff_file_without_rgb_is_not_called_cut_short() {
    for (kind, words) in [(b"yuvp", "in YUV"), (b"xyzp", "in XYZ"), (b"note", "no `data` chunk")] {
        let file = riff(&[(b"plth", kind), (kind, &[0, 3, 1, 0, 1, 2, 3, 0])]);
        refused("p.pal", file, "syntax p.pal:1:1", words);
    }
}
