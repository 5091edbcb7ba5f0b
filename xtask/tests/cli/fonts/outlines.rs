//! Outline fonts.

use super::truetype::{self, Kerning, PIXEL};
use super::*;

/// At a size of 8, `A` and `B` are on the grid, `C` covers 1¾ pixels, and `l` is a stroke
/// that passes between the centres of two.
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
    let mut rng = fastrand::Rng::with_seed(8);
    let project = Project::empty();
    let mut manifest = "version = 1\n".to_owned();
    for number in 0..300 {
        let mut font =
            blocks([Kerning::Kern, Kerning::GposPairs, Kerning::GposClasses][number % 3]);
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..font.len());
            font[at] = [0, 0x7F, 0xFF, rng.u8(..)][rng.usize(..4)];
        }
        project.write(&format!("{number}.ttf"), font);
        let bpp = 1 << (number % 4);
        manifest += &format!(
            "[[fonts]]\nname = 'f{number}'\nfile = '{number}.ttf'\nsize = 9\nbpp = {bpp}\n"
        );
    }
    let findings = project.write("assets.toml", manifest).findings("check", 1);
    let errors = findings.iter().filter(|finding| finding["level"] == "error").count();
    assert!((20..280).contains(&errors), "{errors}");
}

#[test]
fn a_subset_of_a_large_font_holds_only_its_own_glyphs() {
    let han = ('\u{4E00}'..).take(20_000);
    let blocks = Vec::from_iter(han.clone().map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let keys = "size = 8\nchars = []\nchars_from = 'zh.txt'";
    let project = project("f.ttf", truetype::font(&blocks, Kerning::GposClasses), keys);
    project.write("zh.txt", String::from_iter(han.step_by(40)));
    project.run("gen").exits(0);
    let index: serde_json::Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    assert_eq!(index["fonts"][0]["characters"].as_array().unwrap().len(), 500);
}
