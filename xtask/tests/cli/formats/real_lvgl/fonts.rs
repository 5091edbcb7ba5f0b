//! Has LVGL draw colour glyphs and external fonts.

use super::library::{EIGHT_TRUE_COLOR, Library, NINE};
use crate::fonts::modelled::wide_project;
use crate::fonts::truetype::color::mixed_project;
use crate::preview::Picture;
use crate::project::Project;

/// LVGL divides by 256 as it blends, and draws an alpha below 3 as none and above 252 as full.
const ROUNDING: u8 = 4;

const OPEN_FILE: &str =
    "if (gridsprite_font_open_file(&assets_f_font_reader, assets_f_font_file)) return 1;";

/// Makes a project, and returns it with its preview and with C that shows the same text.
fn labelled(
    library: &Library,
    display: &str,
    keys: &str,
    has_emoji: bool,
) -> (Project, Picture, String) {
    let version = if library.is_version_8() { 8 } else { 9 };
    let is_binary = keys.contains("external") && display == "rgb888";
    let output =
        format!("format = 'lvgl', path = 'out', lvgl_version = {version}, binary = {is_binary}");
    let (project, text) = mixed_project(keys, &output, has_emoji);
    project.edit("assets.toml", "version = 1", &format!("version = 1\ndisplay = '{display}'"));
    let item = format!("{{ text = '{text}', font = 'f' }}");
    let preview = Picture::of_screen(&project, [800, 16], "#0000FF", &item);
    (project, preview, format!("label(&assets_f_font, \"{text}\", 0, 0);"))
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn colour_glyphs_are_drawn_as_previewed() {
    for (display, keys) in [("rgb565", ""), ("rgb888", "bpp = 4\ncompress = 'rle'")] {
        let (project, preview, label) = labelled(&NINE, display, keys, true);
        let main = format!("is_true_color = true;\nstart(0x0000FF);\n{label}");
        NINE.draw(&project, &preview, &main).assert_within(ROUNDING, &preview, display);
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn an_external_font_is_drawn_as_previewed_and_leaves_nothing_on_the_heap() {
    for (library, display, keys, has_emoji) in [
        (&NINE, "rgb565", "compress = 'rle'", true),
        (&NINE, "rgb888", "bpp = 4\ncompress = 'rle'", true),
        (&NINE, "rgb565", "bpp = 8", false),
        (&NINE, "rgb888", "bpp = 4\ncompress = 'smallest'", true),
        (&EIGHT_TRUE_COLOR, "rgb565", "bpp = 8\ncompress = 'smallest'", false),
        (&EIGHT_TRUE_COLOR, "rgb565", "bpp = 2\ncompress = 'rle'", false),
        (&EIGHT_TRUE_COLOR, "rgb565", "", false),
    ] {
        let keys = format!("external = true\n{keys}");
        let (project, preview, label) = labelled(library, display, &keys, has_emoji);
        let main = format!(
            "is_true_color = true;\nstart(0x0000FF);\n{OPEN_FILE}\n{label}
            lv_mem_monitor_t heap[2];
            for (int round = 0; round < 2; round++) {{
                lv_obj_invalidate(lv_screen_active());
                lv_refr_now(NULL);
                lv_mem_monitor(&heap[round]);
            }}
            if (heap[0].used_cnt != heap[1].used_cnt) return 2;
            if (gridsprite_font_take_error(&assets_f_font_reader)) return 3;
            if (gridsprite_font_verify(&assets_f_font_reader)) return 4;"
        );
        library.draw(&project, &preview, &main).assert_within(ROUNDING, &preview, &keys);
        assert_eq!(project.read("out/assets.c").contains("_Model[]"), keys.contains("smallest"));
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn wide_modelled_glyphs_are_drawn_as_previewed() {
    for (library, version) in [(&NINE, 9), (&EIGHT_TRUE_COLOR, 8)] {
        let output = format!("format = 'lvgl', path = 'out', lvgl_version = {version}");
        let project = wide_project("external = true", &output);
        let preview =
            Picture::of_screen(&project, [300, 16], "#0000FF", "{ text = 'AB', font = 'f' }");
        let label = r#"label(&assets_f_font, "AB", 0, 0);"#;
        let main = format!("is_true_color = true;\nstart(0x0000FF);\n{OPEN_FILE}\n{label}");
        library.draw(&project, &preview, &main).assert_within(ROUNDING, &preview, &output);
        assert!(project.read("out/assets.c").contains("_Model[]"));
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_font_whose_file_is_wrong_says_so_and_falls_back_to_the_default() {
    for library in [&NINE, &EIGHT_TRUE_COLOR] {
        let (project, preview, label) = labelled(library, "rgb565", "external = true", false);
        let mut file = project.files("out").remove("assets_f_font.bin").unwrap();
        project.write("out/short.bin", &file[..file.len() - 1]);
        let end = file.len() - 4;
        file[64..end].fill(0xFF);
        project.write("out/erased.bin", &file);
        file[60] ^= 1;
        project.write("out/stale.bin", &file);
        let main = format!(
            r#"start(0);
            const gridsprite_font_reader *reader = &assets_f_font_reader;
            if (gridsprite_font_open_file(reader, "A:none.bin") != GRIDSPRITE_FONT_READ_FAILED) return 1;
            if (gridsprite_font_open_file(reader, "A:short.bin") != GRIDSPRITE_FONT_READ_FAILED) return 2;
            if (gridsprite_font_open_file(reader, "A:stale.bin") != GRIDSPRITE_FONT_STALE) return 3;
            lv_font_glyph_dsc_t glyph;
            lv_font_get_glyph_dsc(&assets_f_font, &glyph, 'A', 0);
            if (glyph.resolved_font != LV_FONT_DEFAULT) return 4;
            if (gridsprite_font_take_error(reader) != GRIDSPRITE_FONT_NOT_OPEN) return 5;

            if (gridsprite_font_open_file(reader, "A:erased.bin")) return 6;
            {label}
            lv_refr_now(NULL);
            if (gridsprite_font_take_error(reader) != GRIDSPRITE_FONT_DAMAGED) return 7;
            if (gridsprite_font_verify(reader) != GRIDSPRITE_FONT_DAMAGED) return 8;
            gridsprite_font_close(reader);"#
        );
        library.draw(&project, &preview, &main);
    }
}
