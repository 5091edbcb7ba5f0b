//! Tests which characters a font gets, and the findings for those that it lacks.

use super::truetype::{self, Kerning, PIXEL};
use super::*;

/// Returns the ranges of code points that `index.json` lists.
fn characters(project: &Project) -> String {
    indexed(project)["characters"].to_string()
}

#[test]
fn characters_are_chosen_by_range_by_text_and_by_file() {
    for (keys, expected) in [
        ("", "[[32,32],[65,65],[106,106],[228,228]]"),
        ("chars = '0x41-0x7E'", "[[65,65],[106,106]]"),
        ("chars = ['U+0020', 'ä', 65]", "[[32,32],[65,65],[228,228]]"),
        ("chars = '65,228'", "[[65,65],[228,228]]"),
        ("chars = 'A-j'", "[[65,65],[106,106]]"),
        ("chars = 'j'\nchars_from = 'strings/*'", "[[65,65],[106,106],[228,228]]"),
    ] {
        let project = project("f.bdf", BDF, keys);
        project.write("strings/de.txt", "\u{FEFF}ä\r\n").write("strings/en.txt", "A\tA");
        assert_eq!(characters(&project), expected, "{keys}");
    }
}

#[test]
fn a_missing_glyph_is_shown_where_it_is_first_needed() {
    let project = project("f.bdf", BDF, "chars_from = 'de.txt'");
    project.write("de.txt", "Aj\nä Aö\nö\n");
    refuses(&project, "missing-glyph de.txt:2:4", "no glyph for `ö` (U+00F6)");
    project.write("de.txt", "Aj").append("assets.toml", "chars = ['A', 'j€']");
    refuses(&project, "missing-glyph assets.toml:7:15", "`€`");
    assert!(!project.path("out").exists());
}

#[test]
fn an_escape_in_a_string_file_asks_for_its_character() {
    let ascii = Vec::from_iter((' '..='~').map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let keys = "size = 8\nchars_from = 'de.json'";
    let project = project("f.ttf", truetype::font(&ascii, Kerning::Kern), keys);
    project.write("de.json", "{\n\"smile\": \"\\\\u00e4 \\ud83d\\ude00\"}");
    refuses(&project, "missing-glyph de.json:2:19", "U+1F600");
}

#[test]
fn gaps_in_a_range_are_a_note() {
    let project = project("f.bdf", BDF, "chars = '0x41-0x43'");
    let run = project.run("check --deny-warnings").exits(0);
    run.says("note[missing-glyph]").says("`B` (U+0042), `C` (U+0043)");
}

#[test]
fn a_range_with_no_glyph_at_all_is_an_error() {
    let project = project("f.bdf", BDF, "chars = ['A', '0x400-0x4FF']");
    refuses(&project, "missing-glyph assets.toml:6:15", "no glyph from U+0400 to U+04FF");
}

#[test]
fn a_font_of_only_blanks_is_an_error() {
    let icons = [(' ', PIXEL, [0; 4]), ('\u{F00C}', PIXEL, [0, 0, PIXEL, PIXEL])];
    let project = project("f.ttf", truetype::font(&icons, Kerning::Kern), "size = 8");
    refuses(&project, "missing-glyph assets.toml:5:8", "only blanks");
    project.append("assets.toml", "chars = '0xE000-0xF8FF'");
    assert_eq!(characters(&project), "[[61452,61452]]");
}

#[test]
fn an_escaped_control_code_is_kept_if_the_font_draws_it() {
    let codes = (' '..='~').chain(['\u{81}', '\u{82}']);
    let blocks = Vec::from_iter(codes.map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let font = truetype::font(&blocks, Kerning::Kern);
    let project = project("f.ttf", font, "size = 8\nchars_from = 'ui.c'");
    project.write("ui.c", r#"draw("\x81"); log("\033[0m");"#);
    assert_eq!(characters(&project), "[[32,126],[129,129]]");
    assert!(project.findings("check", 0).is_empty());
}

#[test]
fn an_arabic_letter_brings_its_joined_forms() {
    // Beh has the four forms from U+FE8F, between alef's and teh marbuta's.
    let codes = ['ب'].into_iter().chain('\u{FE8D}'..='\u{FE94}');
    let blocks = Vec::from_iter(codes.map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let project = project("f.ttf", truetype::font(&blocks, Kerning::Kern), "size = 8\nchars = 'ب'");
    assert_eq!(characters(&project), "[[1576,1576],[65167,65170]]");
}

#[test]
fn a_symbol_of_lvgl_is_asked_for_by_its_name() {
    let icons = BDF.replace("228", "61452");
    assert_eq!(characters(&project("f.bdf", icons, "chars = 'LV_SYMBOL_OK'")), "[[61452,61452]]");

    let characters = (' '..='~').chain(['\u{F00C}', '\u{F00D}']);
    let blocks = Vec::from_iter(characters.map(|it| (it, PIXEL, [0, 0, PIXEL, PIXEL])));
    let font = truetype::font(&blocks, Kerning::Kern);
    let project = project("f.ttf", font, "size = 8\nchars_from = 'ui.c'");
    project.write("ui.c", "set_text(LV_SYMBOL_OK \" \" LV_SYMBOL_WIFI);");
    assert_eq!(indexed(&project)["characters"].to_string(), "[[32,126],[61452,61452]]");
}

#[test]
fn a_fallback_gives_what_the_font_lacks_and_its_copyright() {
    let project = project("f.bdf", BDF, "fallback = 'icons.ttf'\nsize = 8\nchars = 'AB'");
    project.write("icons.ttf", outlines::blocks(Kerning::Kern));
    assert_eq!(written(&project, "AB"), ".#.... ###... #.#.#. ....#.");
    project.run("gen").exits(0);
    assert!(project.read("out/index.json").contains(r#"foundry */ \\\n© Blocks\nfoundry""#));
}

#[test]
fn a_script_that_needs_shaping_is_warned_of_once() {
    let project = project("f.bdf", BDF.replace("228", "1576"), "chars_from = 'ar.txt'");
    project.write("ar.txt", "A\nبب");
    assert_eq!(places(&project.findings("gen", 0)), ["shaping ar.txt:2:1"]);
    project.run("check").says("Arabic needs shaping");
}

#[test]
fn a_generated_runtime_asks_for_no_characters() {
    let project = project("f.bdf", BDF, "chars = []\nchars_from = 'src/*'");
    project.write("src/main.rs", "A");
    project.write("src/gridsprite_runtime.rs", "j").write("src/gridsprite-runtime.h", "j");
    assert_eq!(characters(&project), "[[65,65]]");
}
