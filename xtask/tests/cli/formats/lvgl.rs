//! Tests the `lvgl` format, by reading it back in C against a stub of LVGL's header.

mod settings;

use super::compiler::{self, Language};
use super::specimens::{self, Specimen, every_group};
use crate::image_files::rgba_png;
use crate::preview::RED;
use crate::project::Project;

const READER: &str = "#include \"read_lvgl.h\"";

const SETTINGS: [&str; 3] = ["LV_BIN_DECODER_RAM_LOAD", "LV_USE_RLE", "LV_USE_LZ4_INTERNAL"];

fn reads_back(language: Language) {
    for options in
        ["", "bpp = 16", "compress = 'rle'", "compress = 'lz'", "bpp = 16\ncompress = 'auto'"]
    {
        let (project, specimens) =
            specimens::project(&every_group(), &format!("format = 'lvgl'\n{options}"));
        project.run("gen").exits(0);
        project.write("out/lv_conf.h", SETTINGS.map(|name| format!("#define {name} 1\n")).concat());
        let calls: String =
            specimens.iter().map(|each| format!("show(&{});\n", each.stem())).collect();
        let expected: Vec<String> = specimens.iter().map(Specimen::line).collect();
        assert_eq!(compiler::run(&project, language, READER, &calls), expected, "{options}");
    }
}

#[test]
fn every_format_and_width_reads_back_in_c() {
    reads_back(Language::C);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn every_format_and_width_reads_back_in_cpp() {
    reads_back(Language::Cpp);
}

#[test]
fn it_bakes_the_default_theme_unless_the_output_lists_themes() {
    let project = Project::small();
    project
        .edit("assets.toml", "\"rust\"", "'lvgl'")
        .append("palettes/night.toml", "1 = '#FF0000'");
    project.run("gen").exits(0);
    let main = "show(assets_things_kite_plain_frames[1]);
        assert(ASSETS_THINGS_KITE_PLAIN_DURATION_MS == 200 && assets_things_kite_plain_ms[1] == 100);
        assert(ASSETS_ROLE_SKY == 0x0000FF);";
    assert_eq!(compiler::run(&project, Language::C, READER, main), ["0 0 0 / . ffff . "]);

    project.append("assets.toml", "themes = ['Day', 'Night']").run("gen").exits(0);
    let main = "show(&assets_things_kite_plain_day_1); show(&assets_things_kite_plain_night_1);
        assert(ASSETS_ROLE_SKY_NIGHT == 0x000084);";
    assert_eq!(
        compiler::run(&project, Language::C, READER, main),
        ["0 0 0 / . ffff . ", "0 0 0 / . f800 . "]
    );
}

#[test]
fn a_converted_image_is_one_source_file() {
    let project = Project::empty();
    project.write("a.png", rgba_png(2, &[0, RED])).run("convert a.png -o out/assets.c").exits(0);
    project.write("out/assets.h", "#include \"lvgl.h\"\nextern const lv_image_dsc_t img_assets;\n");
    assert_eq!(compiler::run(&project, Language::C, READER, "show(&img_assets);"), [". f800 "]);
}

/// Names the colour format of each image in a source file.
fn color_formats(code: &str) -> Vec<&str> {
    code.split(".cf = ").skip(1).map(|rest| rest.split_once(',').unwrap().0).collect()
}

#[test]
fn an_image_is_indexed_only_if_bpp_is_written() {
    let project = Project::empty();
    project.write("solid.png", rgba_png(2, &[RED, RED])).write("cut.png", rgba_png(2, &[0, RED]));
    for (arguments, format) in [
        ("solid.png", "LV_COLOR_FORMAT_RGB565"),
        ("cut.png", "LV_COLOR_FORMAT_RGB565A8"),
        ("cut.png --colors 2", "LV_COLOR_FORMAT_RGB565A8"),
        ("cut.png --bpp 1", "LV_COLOR_FORMAT_I1"),
        ("solid.png --display rgb888", "LV_COLOR_FORMAT_RGB888"),
        ("cut.png --alpha only", "LV_COLOR_FORMAT_A8"),
        ("cut.png --lvgl-version 8", "LV_IMG_CF_TRUE_COLOR_ALPHA"),
        ("cut.png --lvgl-version 8 --alpha only", "LV_IMG_CF_TRUE_COLOR_ALPHA"),
        ("cut.png --lvgl-version 8 --alpha only --alpha-bpp 8", "LV_IMG_CF_ALPHA_8BIT"),
    ] {
        project.run(&format!("convert {arguments} -o a.c")).exits(0);
        assert_eq!(color_formats(&project.read("a.c")), [format], "{arguments}");
    }

    project.write("palettes/one.hex", "ff0000\n");
    for (group, output, format) in
        [("", "", "RGB565A8"), ("bpp = 4", "", "I4"), ("", "bpp = 2", "I2")]
    {
        let manifest = format!(
            "version = 1\n[[sprites]]\nname = 'g'\nfiles = 'cut.png'\n{group}
            [[outputs]]\nformat = 'lvgl'\npath = 'out'\n{output}"
        );
        project.write("assets.toml", manifest).run("gen").exits(0);
        let code = project.read("out/assets.c");
        assert_eq!(color_formats(&code), [format!("LV_COLOR_FORMAT_{format}")]);
    }
}

#[test]
fn an_icon_for_lvgl_8_has_one_copy_in_its_default_tint_and_a_table_of_tints() {
    let project = Project::small();
    project.edit("assets.toml", "\"rust\"", "'lvgl'\nlvgl_version = 8\nthemes = '*'");
    project.append("assets.toml", "[[sprites]]\nname = 'icons'\nfiles = 'a.png'\ntint = 'sky'\n");
    project.write("a.png", rgba_png(2, &[RED, 0xFF00_0055])).run("gen").exits(0);
    let code =
        Vec::from_iter(project.read("out/assets.c").split_whitespace().map(String::from)).join(" ");
    assert!(
        code.contains("assets_icons_a_Map[] = { 0x1F, 0x00, 0xFF, 0x1F, 0x00, 0x55, }"),
        "{code}"
    );
    assert!(code.contains("assets_lv_icons_tint[2] = { 0x0000FF, 0x000084 }"), "{code}");
}

/// Makes a project with the fonts `a` and `b`, each of which has only that letter.
fn two_fonts(keys: &str) -> Project {
    let project = Project::empty();
    let font =
        |name| format!("[[fonts]]\nname = '{name}'\nfile = 'f.txt'\nglyphs = '{name}'\n{keys}\n");
    let output = "[[outputs]]\nformat = 'lvgl'\npath = 'out'";
    project.write("assets.toml", format!("version = 1\n{}{}{output}", font('a'), font('b')));
    project.write("f.txt", "#.#\n###\n").run("gen").exits(0);
    project
}

#[test]
fn a_font_falls_back_to_the_default_one_and_the_search_ends_if_that_is_itself() {
    let project = two_fonts("");
    project.write(
        "out/lv_conf.h",
        "extern const struct lv_font_t assets_a_font;\n#define LV_FONT_DEFAULT &assets_a_font\n",
    );
    let main = "assert(font_with(&assets_b_font, 'b') == &assets_b_font);
        assert(font_with(&assets_b_font, 'a') == &assets_a_font);
        assert(font_with(&assets_b_font, 'z') == NULL);
        assert(font_with(&assets_a_font, 'b') == NULL);";
    compiler::run(&project, Language::C, "#include \"read_lvgl_font.h\"", main);
}

#[test]
fn an_out_that_ends_in_bin_is_lvgls_own_file() {
    let project = Project::empty();
    project.write("a.png", rgba_png(2, &[RED, RED]));
    let bytes = |flags: &str| {
        project.run(&format!("convert a.png --format lvgl --bpp 16 -o x.bin {flags}")).exits(0);
        std::fs::read(project.path("x.bin")).unwrap()
    };
    assert_eq!(bytes(""), [0x19, 0x12, 0, 0, 2, 0, 1, 0, 4, 0, 0, 0, 0, 0xF8, 0, 0xF8]);
    assert_eq!(bytes("--swap-bytes"), [0x19, 0x1B, 0, 0, 2, 0, 1, 0, 4, 0, 0, 0, 0xF8, 0, 0xF8, 0]);
    assert_eq!(bytes("--lvgl-version 8"), [4, 0x08, 0x20, 0, 0, 0xF8, 0, 0xF8]);
}

#[test]
fn each_frame_is_a_file_and_sizes_adds_them_up() {
    let project = Project::small();
    project.edit("assets.toml", "\"rust\"", "'lvgl'\nbinary = true").run("gen").exits(0);
    let files = project.files("out");
    let lengths = files.iter().filter(|(name, _)| name.ends_with(".bin"));
    let lengths = Vec::from_iter(lengths.map(|(name, bytes)| (name.as_str(), bytes.len())));
    assert_eq!(
        lengths,
        [("assets_things_kite_plain_0.bin", 30), ("assets_things_kite_plain_1.bin", 30)]
    );
    // Each of two roles takes four bytes in each of two themes.
    project.append("assets.toml", "max_bytes = 76").run("gen").exits(0);
    project.edit("assets.toml", "76", "75").run("gen").exits(1);

    project.write("a.png", rgba_png(2, &[RED, 0]));
    project
        .run("convert a.png --cell 1x1 --animations go=0,1 --format lvgl --binary -o files/")
        .exits(0);
    assert_eq!(Vec::from_iter(project.files("files").into_keys()), ["a_go_0.bin", "a_go_1.bin"]);
}

#[test]
fn what_lvgl_8_cannot_draw_is_refused() {
    let project = Project::empty();
    project
        .write("a.png", rgba_png(2, &[RED, 0xFF00_0080]))
        .write("wide.png", rgba_png(2048, &[RED; 2048]));
    for (arguments, words) in [
        ("a.png -o a.c --compress rle", "LVGL 8 has no decoder"),
        ("wide.png -o a.c", "at most 2047 pixels a side"),
        ("a.png -o a.bin --alpha only --alpha-bpp 8", "--alpha-bpp 4"),
    ] {
        project
            .run(&format!("convert --format lvgl --lvgl-version 8 {arguments}"))
            .exits(1)
            .says(words);
    }
    project.run("convert a.png -o a.c --binary").exits(2).says("source code");
}

#[test]
fn its_header_can_be_included_beside_that_of_a_c_output() {
    let project = Project::small();
    project.edit("assets.toml", "\"rust\"", "'lvgl'\npath = 'out'\n[[outputs]]\nformat = 'c'");
    project.edit("assets.toml", "path = \"out\"", "path = 'c'").run("gen").exits(0);
    let includes = "#include <assert.h>\n#include \"c/assets.h\"";
    let main = "assert(assets_role_sky[ASSETS_THEME_NIGHT] == 0x0010);
        assert(assets_lv_role_sky[ASSETS_LV_THEME_NIGHT] == 0x000084);";
    compiler::run(&project, Language::C, includes, main);
}
