//! Tests text that C draws into a buffer, against previews of screens.

use super::scenes::{BACKGROUND, Scenes};
use crate::fonts::modelled::wide_project;
use crate::fonts::truetype::color::mixed_project;
use crate::formats::avr;
use crate::formats::compiler::Language;
use crate::preview::Picture;
use crate::project::{Project, places};

const INCLUDES: &str = "#include \"assets_fonts.h\"";

fn project(font_keys: &str, output_keys: &str, has_emoji: bool) -> (Project, String) {
    let output = format!("format = 'c', path = 'out', font_format = 'buffer'{output_keys}");
    let (project, text) = mixed_project(font_keys, &output, has_emoji);
    project.write("palettes/one.hex", "ffffff\n");
    (project, text)
}

fn draws_as_previewed(language: Language) {
    for (font_keys, output_keys, has_emoji) in [
        ("bpp = 1\ncompress = 'rle'", "", false),
        ("bpp = 2", ", progmem = true, split = true", false),
        ("bpp = 4\ncompress = 'rle'", ", swap_bytes = true", true),
        ("bpp = 8", "", true),
        ("bpp = 1\ncompress = 'smallest'", ", progmem = true", false),
        ("bpp = 4", ", compress = 'smallest'", true),
    ] {
        let (project, text) = project(font_keys, output_keys, has_emoji);
        let item =
            format!("{{ text = \"{text}\\nBA\", font = 'f', at = [-3, 1], color = '#FF8200' }}");
        let mut scenes = Scenes::default();
        let draw = |rest: &str| {
            let text = format!("\"{text}\\r\\nBA\"");
            format!(
                "gridsprite_assets_draw_text(&to, &assets_f_font, {text}, ORDERED(0xFC00), {rest});"
            )
        };
        scenes.add(&Picture::of_screen(&project, [800, 30], BACKGROUND, &item), &draw("-3, 1, 1"));
        scenes.add(&Picture::of(&project, "--screen s --scale 2"), &draw("-6, 2, 2"));
        let width = Picture::of(&project, "--font f --text ABCA").width;
        scenes.main += &format!(
            r#"#define WIDTH(text) gridsprite_assets_measure_text(&assets_f_font, text, 1).width
            gridsprite_rect box = gridsprite_assets_measure_text(&assets_f_font, "A\nABCA\n", 3);
            assert(box.width == 3 * {width} && box.height == 3 * 3 * ASSETS_F_FONT_LINE_HEIGHT);
            // What is not UTF-8 shows as a character that the font lacks.
            assert(WIDTH("") == 0 && WIDTH("z") > 0 && WIDTH("\xE4\xB8") == WIDTH("z"));
            assert(WIDTH("\xFF\xE0\x81\x81\xF0" "A") == WIDTH("zzzA"));"#
        );
        scenes.assert_drawn(&project, language, INCLUDES);
        let is_modelled = project.read("out/assets_fonts.h").contains("GSRT_MODELLED_TEXT");
        assert_eq!(is_modelled, [font_keys, output_keys].concat().contains("smallest"));
    }
    draws_wide_modelled_glyphs(language);
}

fn draws_wide_modelled_glyphs(language: Language) {
    let project = wide_project("", "format = 'c', path = 'out', font_format = 'buffer'");
    project.write("palettes/one.hex", "ffffff\n");
    let item = "{ text = 'AB', font = 'f', at = [-3, -1], color = '#FF8200' }";
    let draw =
        r#"gridsprite_assets_draw_text(&to, &assets_f_font, "AB", ORDERED(0xFC00), -3, -1, 1);"#;
    let mut scenes = Scenes::default();
    scenes.add(&Picture::of_screen(&project, [300, 16], BACKGROUND, item), draw);
    scenes.assert_drawn(&project, language, INCLUDES);
    assert!(project.read("out/assets_fonts.h").contains("GSRT_MODELLED_TEXT"));
}

#[test]
fn text_is_drawn_as_previewed_in_c() {
    draws_as_previewed(Language::C);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn text_is_drawn_as_previewed_in_cpp() {
    draws_as_previewed(Language::Cpp);
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn text_is_drawn_as_previewed_when_sanitized() {
    draws_as_previewed(Language::SanitizedC);
}

#[test]
#[ignore = "needs avr-gcc and simavr: `.ci/run avr`"]
fn an_avr_draws_text_from_flash() {
    for compress in ["rle", "smallest"] {
        draws_on_an_avr(&format!("bpp = 4\ncompress = '{compress}'"));
    }
}

fn draws_on_an_avr(font_keys: &str) {
    let (project, _) = project(font_keys, ", progmem = true", true);
    project.run("gen").exits(0);
    avr::assert_takes_no_ram(&project, INCLUDES);
    project.append("out/assets.h", &format!("{INCLUDES}\n"));
    let main = r#"static uint16_t pixels[48 * 16];
        static const char in_flash[] PROGMEM = "一😀";
        gridsprite_buffer to = { pixels, 48, 16, 0, 0 };
        int x = gridsprite_assets_draw_text(&to, &assets_f_font, "AB", 0xFC00, -1, 0, 1).width;
        gridsprite_assets_draw_text_P(&to, &assets_f_font, in_flash, 0x07FF, x, 1, 1);
        report(pixels, 48 * 16);"#;
    avr::assert_runs_as_on_a_desktop(&project, main);
}

#[test]
fn an_external_font_is_refused() {
    let (project, _) = project("external = true", "", false);
    assert_eq!(places(&project.findings("gen", 1)), ["font assets.toml:10:12"]);
}
