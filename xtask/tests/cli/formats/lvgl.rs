use std::process::Command;

use super::compiler::{self, Language};
use super::specimens::{self, Specimen, every_group};
use crate::image_files::rgba_png;
use crate::preview::RED;
use crate::project::{Project, Run, repository};

const READER: &str = "#include \"read_lvgl.h\"";

const SETTINGS: [&str; 3] = ["LV_BIN_DECODER_RAM_LOAD", "LV_USE_RLE", "LV_USE_LZ4_INTERNAL"];

fn compiler_in(project: &Project, folder: &str) -> Command {
    let mut cc = Command::new("cc");
    cc.current_dir(project.path(folder))
        .arg("-I")
        .arg(repository().join("xtask/tests/cli/formats/readers"));
    cc
}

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
#[ignore = "needs a C++ compiler"]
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

#[test]
fn compressed_images_name_the_settings_that_a_build_lacks() {
    for (choice, named) in [("rle", [true, true, false]), ("lz", [true, false, true])] {
        let project = Project::small();
        project
            .edit("assets.toml", "\"rust\"", &format!("'lvgl'\ncompress = '{choice}'"))
            .run("gen")
            .exits(0);
        let said = Run::of(compiler_in(&project, "out").args(["-c", "assets.c"])).exits(1).stderr;
        assert_eq!(SETTINGS.map(|name| said.contains(&format!("set {name} to 1"))), named);
    }
}

#[test]
fn only_what_lvgl_9_0_cannot_decode_stops_its_build() {
    for (width, choice, status) in [(3, "rle", 1), (4, "rle", 0), (3, "lz", 0)] {
        let project = Project::empty();
        project.write("a.png", rgba_png(width, &[0, RED, RED, RED][..width as usize]));
        project.run(&format!("convert a.png -o a.c --bpp 16 --compress {choice}")).exits(0);
        let mut cc = compiler_in(&project, "");
        cc.args(SETTINGS.map(|name| format!("-D{name}=1")));
        cc.args(["-DLVGL_VERSION_MAJOR=9", "-DLVGL_VERSION_MINOR=0", "-c", "a.c"]);
        Run::of(&mut cc).exits(status);
    }
}
