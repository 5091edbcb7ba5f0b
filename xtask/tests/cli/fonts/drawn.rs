//! Tests fonts whose glyphs are drawn as a grid or in a picture.

use super::*;
use crate::image_files::rgba_png;
use crate::preview::{BLACK, RED, WHITE};

const GRID: &str = "#\n#\n.\n\n##.\n.##\n..#\n";

#[test]
fn each_frame_of_a_grid_is_a_glyph_as_wide_as_it_is_drawn() {
    let project = project("f.txt", GRID, "glyphs = 'iß'");
    assert_eq!(written(&project, "iß i"), "#.##....#. #..##...#. ....#.....");
    project.append("assets.toml", "spacing = 0");
    assert_eq!(written(&project, "ißi"), "###.# #.### ...#.");
}

#[test]
fn a_longer_legend_gives_shades() {
    let project = project("f.txt", ".-+#", "glyphs = 'a'\nlegend = '.-+#'");
    assert_eq!(written(&project, "a"), ".5a#.");
    project.append("assets.toml", "bpp = 1");
    refuses(&project, "value assets.toml:7:10", "4 shades");
}

#[test]
fn a_fallback_stands_on_the_baseline() {
    let project =
        project("f.txt", GRID, "glyphs = 'iß'\nbaseline = 2\nfallback = 'b.bdf'\nchars = 'ij'");
    assert_eq!(written(project.write("b.bdf", BDF), "ij"), "#.#. #.#. .#..");
}

#[test]
fn a_picture_is_cut_into_cells_on_any_paper() {
    for (paper, ink) in [(0, RED), (WHITE, BLACK), (BLACK, WHITE)] {
        let pixels: Vec<u32> =
            ".#.##..#..#.".chars().map(|it| if it == '#' { ink } else { paper }).collect();
        let project = project("f.png", rgba_png(6, &pixels), "glyphs = 'i7'\ncell = [3, 2]");
        assert_eq!(written(&project, "7i"), "##..#. .#..#.");
        project.append("assets.toml", "proportional = true");
        assert_eq!(written(&project, "i7"), "#.##. #..#.");
    }
}

/// Makes a font of a picture that is typed as `#` for white, `.` for black and `_` for nothing.
fn sheet(rows: &str, keys: &str) -> Project {
    let pixels = rows.chars().filter_map(|pixel| match pixel {
        '#' => Some(WHITE),
        '.' => Some(BLACK),
        '_' => Some(0),
        _ => None,
    });
    project("f.png", rgba_png(rows.find(' ').unwrap() as u32, &Vec::from_iter(pixels)), keys)
}

#[test]
fn a_transparent_margin_does_not_make_paper_ink() {
    let white_on_black = sheet("###.#. #.###. ###.#. ______", "glyphs = '01'\ncell = [3, 4]");
    assert_eq!(written(&white_on_black, "01"), "###.#. #.###. ###.#. ......");
    let black_on_white =
        sheet("...##.## .#.#..## ...##.## ________", "glyphs = '01'\ncell = [4, 4]");
    assert_eq!(written(&black_on_white, "01"), "###..#.. #.#.##.. ###..#.. ........");
}

#[test]
fn the_space_shows_the_paper_of_a_font_that_is_mostly_ink() {
    let project = sheet("..#### ..###.", "glyphs = ' ab'\ncell = [2, 2]");
    assert_eq!(written(&project, "b a"), "##..## #...##");
}

#[test]
fn an_outline_does_not_fill_a_letter() {
    let project = sheet("_..._ ..#.. .#.#. ..#.. _..._", "glyphs = 'o'\ncell = [5, 5]");
    assert_eq!(written(&project, "o"), "..... ..#.. .#.#. ..#.. .....");
}

#[test]
fn a_picture_that_is_not_ascii_needs_its_glyphs_listed() {
    refuses(&sheet("#_ _#", "cell = [1, 2]"), "missing assets.toml:5:8", "first cell is not blank");
    let code_page = format!("{0} {0}", "_#".repeat(64));
    refuses(&sheet(&code_page, "cell = [1, 1]"), "missing assets.toml:5:8", "past its 96th cell");
}

#[test]
fn an_svg_is_a_picture_of_its_own_size() {
    let svg = |size: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' {size}><path d='M1 0h1v2H1zM3 0h2v2H4V1H3z'/></svg>"
        )
    };
    let keys = "glyphs = 'i7'\ncell = [3, 2]";
    assert_eq!(
        written(&project("f.svg", svg("width='6' height='2'"), keys), "7i"),
        "##..#. .#..#."
    );
    project("f.svg", svg("width='1e6' height='1e6'"), keys).run("gen").exits(1).says("the limit");
}

#[test]
fn keys_that_do_not_fit_the_file_are_refused() {
    for (keys, place, words) in [
        ("", "missing assets.toml:5:8", "needs `glyphs`"),
        ("glyphs = 'abc'", "font assets.toml:6:10", "lists 3 characters, and `f.txt` draws 2"),
        ("glyphs = 'aa'", "duplicate assets.toml:6:10", "listed twice"),
        ("glyphs = 'ab'\nsize = 9", "value assets.toml:7:8", "is for an outline font"),
        ("glyphs = 'ab'\nbaseline = 4", "value assets.toml:7:12", "only 3 rows"),
        ("glyphs = 'ab'\ncompress = 'lz'", "value assets.toml:7:12", "too small for `lz`"),
    ] {
        refuses(&project("f.txt", GRID, keys), place, words);
    }
    refuses(&project("f.txt", "#\n\n#x", "glyphs = 'ab'"), "grid f.txt:3:2", "`x`");
}
