//! Tests outline fonts.

use super::truetype::{self, Kerning, PIXEL, gpos, shorts};
use super::*;

/// Makes a font of rectangles. At a size of 8, `A` and `B` lie on the pixel grid, `C` covers 1¾
/// pixels, and `l` is a stroke that passes between the centres of two pixels.
pub fn blocks(kerning: Kerning) -> Vec<u8> {
    let blocks = [
        ('A', 3 * PIXEL, [0, 0, 2 * PIXEL, 3 * PIXEL]),
        ('B', 2 * PIXEL, [0, -PIXEL, PIXEL, PIXEL]),
        ('C', 2 * PIXEL, [0, 0, 7 * PIXEL / 4, PIXEL]),
        ('l', 2 * PIXEL, [PIXEL + 4, 0, PIXEL + 46, 2 * PIXEL]),
    ];
    truetype::font(&blocks, kerning)
}

fn at_eight(keys: &str) -> Project {
    project("f.ttf", blocks(Kerning::Kern), &format!("size = 8\nchars = 'ABCl'\n{keys}"))
}

#[test]
fn each_kind_of_table_kerns() {
    for kerning in [Kerning::Kern, Kerning::GposPairs, Kerning::GposClasses] {
        let project = project("f.ttf", blocks(kerning), "size = 8");
        assert_eq!(written(&project, "ABA"), "##..##. ##..##. ###.##. ..#....");
    }
}

#[test]
fn a_pixel_font_is_crisp_at_any_depth_and_hinting() {
    for keys in ["bpp = 4", "bpp = 8\nhinting = 'auto'", "hinting = 'auto'"] {
        assert_eq!(written(&at_eight(keys), "BA"), "..##. ..##. #.##. #....");
    }
}

#[test]
fn smooth_glyphs_have_the_coverage_of_their_outlines() {
    assert_eq!(written(&at_eight("bpp = 4\nhinting = 'none'"), "Cl"), ".... ...5 #b.5 ....");
}

#[test]
fn at_one_bit_a_thin_stroke_is_kept() {
    assert_eq!(written(&at_eight("hinting = 'none'"), "l"), ".. .# .# ..");
}

#[test]
fn at_one_bit_no_place_or_thickness_loses_a_stroke_or_a_dot() {
    let places =
        (0..PIXEL).step_by(8).flat_map(|at| [2, 12, 40, 96].map(|thickness| (at, thickness)));
    let mut blocks: Vec<[i16; 4]> = Vec::new();
    for (at, thickness) in places {
        let end = at + thickness;
        blocks.extend([[0, at, 3 * PIXEL, end], [at, 0, end, 3 * PIXEL], [at, at, end, end]]);
    }
    let blocks = Vec::from_iter(('\u{100}'..).zip(blocks).map(|(it, ink)| (it, 4 * PIXEL, ink)));
    let keys = "size = 8\nchars = '0x100-0x1FF'\nhinting = 'none'\nkerning = false";
    let project = project("f.ttf", truetype::font(&blocks, Kerning::Kern), keys);
    let drawn = written(&project, &String::from_iter(blocks.iter().map(|block| block.0)));
    for (number, block) in blocks.iter().enumerate() {
        let ink = drawn.split(' ').map(|row| row[4 * number..][..4].matches('#').count());
        assert_eq!(ink.sum::<usize>(), [3, 3, 1][number % 3], "{block:?}");
    }
}

#[test]
fn an_advance_is_rounded_to_64ths_and_then_to_pixels() {
    let font = truetype::font(&[('l', 3 * PIXEL / 2 - 1, [0, 0, PIXEL, PIXEL])], Kerning::Kern);
    let project = project("f.ttf", font, "size = 8\nchars = 'l'\nkerning = false");
    assert_eq!(written(&project, "ll"), ".... .... #.#. ....");
}

#[test]
fn a_hairline_takes_the_lowest_level_and_a_speck_is_an_error() {
    let font = |ink| truetype::font(&[('l', PIXEL, ink)], Kerning::Kern);
    let keys = "size = 8\nchars = 'l'\nbpp = 2\nhinting = 'none'";
    assert_eq!(written(&project("f.ttf", font([40, 0, 52, 3 * PIXEL]), keys), "l"), "5 5 5 .");
    refuses(&project("f.ttf", font([40, 40, 54, 54]), keys), "blank assets.toml:5:8", "`l`");
    refuses(&project("f.ttf", font([40, 40, 41, 41]), keys), "blank f.ttf:1:1", "too small");
}

#[test]
fn kerning_adds_up_however_it_is_stored() {
    let half = [0, 20, 1, 1, 6, 0, 0, 1, 2, -PIXEL / 2 + 9];
    let two_subtables = shorts(&[&[0, 2][..], &half, &half].concat());
    let moves_the_second = gpos(&[1, 12, 0, 1, 1, 18, 1, 1, 1, 1, 2, -PIXEL]);
    for (tag, table) in [(b"kern", two_subtables), (b"GPOS", moves_the_second)] {
        let blocks = [('A', 2 * PIXEL, [0, 0, PIXEL, PIXEL]), ('B', PIXEL, [0, 0, PIXEL, PIXEL])];
        let mut tables = truetype::tables(&blocks, Kerning::Kern);
        tables.insert(tag, table);
        let project = project("f.ttf", truetype::file(&tables), "size = 8");
        assert_eq!(written(&project, "AB"), ".. .. ## ..");
    }
}

#[test]
fn its_keys_are_checked_against_the_file() {
    let font = blocks(Kerning::Kern);
    refuses(&project("f.ttf", &font, ""), "missing assets.toml:5:8", "needs `size`");
    refuses(&at_eight("weight = 700"), "value assets.toml:8:10", "not a variable font");
    refuses(&project("f.ttf", &font, "size = 2000"), "value assets.toml:6:8", "1024");
}

#[test]
fn a_file_that_is_no_font_says_what_it_is() {
    let font = blocks(Kerning::Kern);
    for (content, words) in [
        (&font[..font.len() - 9], "cut short"),
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1A\n and so on", "seems to be"),
        (b"wOF2 and nothing that follows it", "f.ttf"),
    ] {
        project("f.ttf", content, "size = 8").run("check").exits(1).says(words);
    }
}

#[test]
fn a_damaged_font_is_read_or_refused() {
    let kerning = [Kerning::Kern, Kerning::GposPairs, Kerning::GposClasses];
    let errors = errors_after_damage("ttf", "size = 9", |number| blocks(kerning[number % 3]));
    assert!((20..280).contains(&errors), "{errors}");
}

#[test]
fn a_subset_of_a_large_font_holds_only_its_own_glyphs() {
    let han = ('\u{4E00}'..).take(20_000);
    let blocks = Vec::from_iter(han.clone().map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let keys = "size = 8\nchars = []\nchars_from = 'zh.txt'";
    let project = project("f.ttf", truetype::font(&blocks, Kerning::GposClasses), keys);
    project.write("zh.txt", String::from_iter(han.step_by(40)));
    assert_eq!(indexed(&project)["characters"].as_array().unwrap().len(), 500);
}
