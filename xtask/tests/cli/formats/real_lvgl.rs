//! Has LVGL itself draw the `lvgl` output, and compares each pixel with `preview`.

mod decoder;
mod fonts;
pub mod library;
mod maps;
mod sprites;

use self::library::{EIGHT, EIGHT_SWAPPED, EIGHT_TRUE_COLOR, Library, NINE, NINE_BY_ROWS};
use super::specimens::{self, HEIGHT, every_group};
use crate::image_files::rgba_png;
use crate::preview::{BLUE, Picture, RED, WHITE};
use crate::project::{Project, Run};

/// How far a channel of an opaque pixel may differ, since LVGL 8 widens RGB565 in its own way. The
/// next colour is at least 4 away.
const SAME: u8 = 1;
/// How far a channel of a blended pixel may differ. LVGL blends with 5 bits of alpha and rounds
/// down to RGB565, which comes to two steps of red or blue at most.
const BLENDED: u8 = 17;

fn screen(project: &Project, size: [usize; 2], items: &str) -> Picture {
    Picture::of_screen(project, size, "#0000FF", items)
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn every_depth_and_width_is_drawn_as_previewed() {
    let cases: [(&Library, &[&str]); 4] = [
        (
            &NINE,
            &[
                "",
                "bpp = 16",
                "bpp = 24",
                "bpp = 16\nswap_bytes = true",
                "compress = 'rle'",
                "compress = 'lz'",
                "decoder = true\ncompress = 'rle'",
                "decoder = true\ncompress = 'lz'\nbpp = 24",
            ],
        ),
        (&EIGHT, &["", "bpp = 16", "decoder = true\ncompress = 'lz'"]),
        (&EIGHT_SWAPPED, &["", "decoder = true\ncompress = 'rle'"]),
        (&EIGHT_TRUE_COLOR, &["", "decoder = true\ncompress = 'lz'"]),
    ];
    for (library, choices) in cases {
        for (options, is_binary) in choices.iter().flat_map(|it| [(it, false), (it, true)]) {
            let keys =
                format!("format = 'lvgl'\n{}\n{options}\nbinary = {is_binary}", library.keys);
            let (project, specimens) = specimens::project(&every_group(), &keys);
            let (mut items, mut main) = (String::new(), "start(0x0000FF);\n".to_owned());
            if options.contains("decoder") {
                main += "assets_lv_decoder_init();\n";
            }
            // The image widget of LVGL 8 draws nothing that is one pixel wide or high.
            let least_width = if library.is_version_8() { 2 } else { 1 };
            for (index, each) in
                specimens.iter().enumerate().filter(|(_, it)| it.width >= least_width)
            {
                let (x, y) = (index % 17 * 18, index / 17 * HEIGHT);
                items += &format!(
                    "{{ sprite = '{}/w{:02}', at = [{x}, {y}] }},",
                    each.group, each.width
                );
                main += &format!("image(&{}, {x}, {y});\n", each.stem());
            }
            let preview = screen(&project, [17 * 18, 6 * HEIGHT], &items);
            library.draw(&project, &preview, &main).assert_within(SAME, &preview, &keys);
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn soft_alpha_and_coverage_are_blended_as_previewed() {
    let ramp = Vec::from_iter((0..=255).map(|alpha| 0xFF82_0000 | alpha));
    for library in [&NINE, &EIGHT, &EIGHT_SWAPPED] {
        for is_binary in [false, true] {
            let mut manifest = "version = 1\n".to_owned();
            manifest +=
                "[[sprites]]\nname = 'soft'\nfiles = 'ramp.png'\nalpha = 'keep'\nbpp = 16\n";
            let mut items = "{ sprite = 'soft/ramp' },".to_owned();
            let mut main = "start(0x0000FF);\nimage(&assets_soft_ramp, 0, 0);\n".to_owned();
            // Eight bits are refused in a file for LVGL 8.
            let depths = if is_binary && library.is_version_8() { 3 } else { 4 };
            for (bpp, x) in [(1, 16), (2, 32), (4, 48), (8, 64)].into_iter().take(depths) {
                manifest += &format!(
                    "[[sprites]]\nname = 'a{bpp}'\nfiles = 'ramp.png'\nalpha = 'only'\nalpha_bpp = {bpp}\ntint = 0\n"
                );
                items += &format!("{{ sprite = 'a{bpp}/ramp', at = [{x}, 0] }},");
                main += &format!(
                    "tint(image(&assets_a{bpp}_ramp, {x}, 0), assets_lv_a{bpp}_tint[0]);\n"
                );
            }
            let keys =
                format!("format = 'lvgl'\npath = 'out'\n{}\nbinary = {is_binary}", library.keys);
            let project = Project::empty();
            project.write("ramp.png", rgba_png(16, &ramp)).write("palettes/one.hex", "ffff00\n");
            project.write("assets.toml", format!("{manifest}[[outputs]]\n{keys}"));
            let preview = screen(&project, [80, 16], &items);
            library.draw(&project, &preview, &main).assert_within(BLENDED, &preview, &keys);
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_rotated_image_is_its_preview_turned() {
    for library in [&NINE, &EIGHT, &EIGHT_SWAPPED] {
        for group in ["solid", "photo"] {
            let keys = format!("format = 'lvgl'\nbpp = 16\n{}", library.keys);
            let (project, _) = specimens::project(&[group], &keys);
            // LVGL 9 drops an edge of what it turns, so the screen shows all but the outermost pixels.
            let upright =
                screen(&project, [15, 8], &format!("{{ sprite = '{group}/w17', at = [-1, -1] }}"));
            let pixels = (0..8 * 15).map(|index| upright.at(index / 8, 7 - index % 8));
            let turned = Picture { width: 8, pixels: pixels.collect() };
            let main = format!("start(0x0000FF);\nturn(image(&assets_{group}_w17, 8, -1));");
            library.draw(&project, &turned, &main).assert_within(SAME, &turned, &keys);
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_default_image_or_icon_can_be_scaled() {
    // Each quarter of the picture has one colour.
    let quarters = [WHITE, 0, RED, WHITE];
    let pixels = Vec::from_iter((0..16 * 16).map(|at| quarters[at / 128 * 2 + at % 16 / 8]));
    for library in [&NINE_BY_ROWS, &EIGHT] {
        for (keys, draw, expected) in [
            ("", "enlarge(object);", [WHITE, BLUE, RED, WHITE]),
            (
                "tint = 0\nalpha = 'only'",
                "enlarge(object); tint(object, 0xFF0000);",
                [RED, BLUE, RED, RED],
            ),
        ] {
            let manifest = format!(
                "version = 1\n[[sprites]]\nname = 'g'\nfiles = 'a.png'\n{keys}
                [[outputs]]\nformat = 'lvgl'\npath = 'out'\n{}",
                library.keys
            );
            let project = Project::empty();
            project.write("assets.toml", manifest).write("palettes/one.hex", "ffffff\nff0000\n");
            project.write("a.png", rgba_png(16, &pixels));
            let blank = screen(&project, [32, 32], "");
            let main =
                format!("start(0x0000FF);\nlv_obj_t *object = image(&assets_g_a, 0, 0);\n{draw}");
            let drawn = library.draw(&project, &blank, &main);
            let centers = [(8, 8), (24, 8), (8, 24), (24, 24)].map(|(x, y)| drawn.at(x, y));
            Picture { width: 2, pixels: centers.into() }.assert_within(
                BLENDED,
                &Picture { width: 2, pixels: expected.into() },
                &format!("{} {keys}", library.keys),
            );
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn what_a_font_lacks_comes_from_the_default_font() {
    for library in [&NINE, &EIGHT] {
        let manifest = format!(
            "version = 1\n[[fonts]]\nname = 'f'\nfile = 'f.txt'\nglyphs = '0123456789'
            [[outputs]]\nformat = 'lvgl'\npath = 'out'\n{}",
            library.keys
        );
        let project = Project::empty();
        project.write("assets.toml", manifest).write("f.txt", "#.#\n###\n\n".repeat(10));
        let blank = screen(&project, [8, 8], "");
        // A dropdown's arrow, a keyboard's backspace, and the character after the font's last.
        let main = "start(0x0000FF);
            const uint32_t letters[] = { 0xF078, 0xF55A, ':', '9' };
            for (int at = 0; at < 4; at++) {
                lv_font_glyph_dsc_t glyph;
                if (!lv_font_get_glyph_dsc(&assets_f_font, &glyph, letters[at], 0)) return 1;
                if (glyph.resolved_font != (at < 3 ? LV_FONT_DEFAULT : &assets_f_font)) return 2;
            }";
        library.draw(&project, &blank, main);
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn a_program_switches_theme_by_the_tables() {
    for (library, is_binary) in [(&NINE, false), (&NINE, true), (&EIGHT, false)] {
        let project = Project::small();
        let keys =
            format!("'lvgl'\n{}\nbinary = {is_binary}\nthemes = ['Night', 'Day']", library.keys);
        project
            .edit("assets.toml", "\"rust\"", &keys)
            .append("palettes/night.toml", "1 = '#FF0000'");
        project.write("art/dot.txt", "xo\no.\n");
        let items = "{ sprite = 'things/kite', frame = 1 }, { sprite = 'things/dot', at = [4, 0] }";
        screen(&project, [8, 2], items);
        project.edit("assets.toml", "background = '#0000FF'", "background = 'sky'");
        for theme in ["Day", "Night"] {
            let preview = Picture::of(&project, &format!("{theme} --screen s"));
            let main = format!(
                "assets_lv_theme_t theme = ASSETS_LV_THEME_{};
                start(assets_lv_role_sky[theme]);
                image(assets_lv_things_kite_plain_frames[theme][1], 0, 0);
                image(assets_lv_things_dot_plain[theme], 4, 0);",
                theme.to_uppercase()
            );
            library.draw(&project, &preview, &main).assert_within(SAME, &preview, theme);
        }
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn an_output_for_another_lvgl_stops_the_build_and_says_what_to_change() {
    for (library, output, words) in [
        (&NINE, &EIGHT, "without lvgl_version"),
        (&EIGHT, &NINE, "with lvgl_version = 8"),
        (&EIGHT, &EIGHT_SWAPPED, "set LV_COLOR_16_SWAP to 1"),
        (&EIGHT_SWAPPED, &EIGHT, "with swap_bytes"),
        (&EIGHT, &EIGHT_TRUE_COLOR, "set LV_COLOR_DEPTH to 32"),
        (&EIGHT_TRUE_COLOR, &EIGHT, "set LV_COLOR_DEPTH to 16"),
    ] {
        let (project, _) =
            specimens::project(&["photo"], &format!("format = 'lvgl'\n{}", output.keys));
        project.run("gen").exits(0);
        let mut cc = library.compiler();
        Run::of(cc.args(["-fsyntax-only", "out/assets.c"]).current_dir(project.path("")))
            .exits(1)
            .says(words);
    }
}

#[test]
#[ignore = "needs LVGL: `.ci/run lvgl`"]
fn an_image_too_large_for_the_heap_stops_only_a_build_that_decodes_it_whole() {
    // As ARGB8888, this is all of the 4 MiB that `lv_conf.h` gives the heap.
    let project = Project::empty();
    project.write("a.png", rgba_png(1024, &vec![RED; 1024 * 1024]));
    project.run("convert a.png -o a.c --bpp 1").exits(0);
    let compile = |library: &Library| {
        Run::of(library.compiler().args(["-fsyntax-only", "a.c"]).current_dir(project.path("")))
    };
    compile(&NINE).exits(1).says("raise LV_MEM_SIZE");
    compile(&NINE_BY_ROWS).exits(0);
}
