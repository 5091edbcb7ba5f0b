//! Tests what VLW refuses, and the files that `convert` writes. `libraries.rs` draws with it.

use super::*;
use crate::formats::u8g2::array;

fn vlw_project(font: &str, keys: &str) -> Project {
    let project = project("f.bdf", font, keys);
    project.edit("assets.toml", "'bin'", "'c', font_format = 'vlw'");
    project
}

/// Returns `BDF` with a space that is too wide for its line.
fn with_wide_space() -> String {
    BDF.replace("DWIDTH 1 0", "DWIDTH 3 0")
}

#[test]
fn the_file_is_the_array_and_then_the_notice() {
    let project = vlw_project(BDF, "bpp = 8");
    project.run("gen").exits(0);
    let array = array(&project.read("out/assets_fonts.h"), "assets_f_font");
    // A second run may replace the file.
    for _ in 0..2 {
        project.run("convert f.bdf -o f.vlw").exits(0).says("4 glyphs, 8 bpp, 185 bytes");
    }
    let file = std::fs::read(project.path("f.vlw")).unwrap();
    assert_eq!(file.len(), 185);
    assert!(file.strip_prefix(&array[..]).unwrap().starts_with(b"(c) The \"Test\" foundry"));
}

#[test]
fn convert_makes_smooth_glyphs_without_kerning() {
    let project = project("f.ttf", outlines::blocks(truetype::Kerning::Kern), "");
    for out in ["f.vlw", "f.h --font-format vlw"] {
        let command = format!("convert f.ttf --size 8 -o {out}");
        project.run(&command).exits(0).says("8 bpp");
        project.run(&format!("{command} --bpp 1")).exits(0).says("1 bpp");
        project.run(&format!("{command} --kerning true")).exits(1).says("has no kerning");
    }
}

#[test]
fn a_space_that_is_too_wide_needs_a_higher_line() {
    let project = vlw_project(&with_wide_space(), "");
    refuses(&project, "font assets.toml:4:8", "set `line_height = 11`");
    project.append("assets.toml", "line_height = 11").run("gen").exits(0);

    project.run("convert f.bdf -o grown.vlw").exits(0).says("grows from 4 rows to 11");
    project.run("convert f.bdf -o asked.vlw --line-height 11").exits(0);
    let files = project.files("");
    assert_eq!(files["grown.vlw"], files["asked.vlw"]);
    project.run("convert f.bdf -o f.vlw --line-height 10").exits(1).says("`--line-height 11`");
}

#[test]
fn a_space_that_moves_the_baseline_gets_a_note() {
    let project = vlw_project(BDF, "line_height = 14");
    project.run("gen").exits(0).says("is 2 rows too low with a datum such as `L_BASELINE`");
}

#[test]
fn what_vlw_cannot_hold_says_what_to_change() {
    let inked_space = BDF.replace("BBX 0 0 0 0\nBITMAP", "BBX 1 1 0 0\nBITMAP\n80");
    for (font, words) in [
        (inked_space, "always has a blank space"),
        (BDF.replace("228", "65535"), "ends at U+FFFE"),
        (BDF.replace("DWIDTH 4", "DWIDTH 256"), "an advance of 256"),
        (BDF.replace("BBX 3 3 0", "BBX 3 3 128"), "a left edge of 128"),
    ] {
        refuses(&vlw_project(&font, ""), "font assets.toml:4:8", words);
    }
    refuses(
        &vlw_project(BDF, "compress = 'rle'"),
        "value assets.toml:6:12",
        "cannot be compressed",
    );
}

#[test]
fn a_font_file_takes_no_image_and_no_compression() {
    let project = project("f.bdf", BDF, "");
    project.write("dot.png", crate::image_files::rgba_png(1, &[u32::MAX]));
    for out in ["out.vlw", "out.bdf"] {
        project.run(&format!("convert dot.png -o {out}")).exits(2).says("holds a font");
        let compressed = format!("convert f.bdf -o {out} --compress rle");
        project.run(&compressed).exits(2).says("cannot take `--compress`");
    }
}
