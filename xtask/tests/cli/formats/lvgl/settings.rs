//! Tests the `#error`s by which an LVGL output stops a build that could not draw it.

use std::process::Command;

use super::{SETTINGS, two_fonts};
use crate::image_files::rgba_png;
use crate::preview::RED;
use crate::project::{Project, Run, repository};

fn compiler_in(project: &Project, folder: &str) -> Command {
    let mut cc = Command::new("cc");
    cc.current_dir(project.path(folder))
        .arg("-I")
        .arg(repository().join("xtask/tests/cli/formats/readers"));
    cc
}

/// Preprocesses a source file as LVGL 9.`minor` with these settings would.
fn preprocess(project: &Project, file: &str, minor: u8, settings: &str) -> Run {
    let mut cc = compiler_in(project, "");
    cc.args(["-E", file, "-DLVGL_VERSION_MAJOR=9", &format!("-DLVGL_VERSION_MINOR={minor}")]);
    Run::of(cc.args(settings.split_whitespace().map(|setting| format!("-D{setting}"))))
}

#[test]
fn a_font_of_8_bits_stops_the_build_before_lvgl_9_3() {
    let project = two_fonts("bpp = 8");
    preprocess(&project, "out/assets.c", 2, "").exits(1).says("font of 8 bits");
    preprocess(&project, "out/assets.c", 3, "").exits(0);
    preprocess(&two_fonts("bpp = 4"), "out/assets.c", 2, "").exits(0);
}

#[test]
fn files_in_full_color_stop_a_build_of_lvgl_9_0_that_reads_them_by_rows() {
    let project = Project::small();
    project.edit("assets.toml", "\"rust\"", "'lvgl'\nbinary = true\nbpp = 16").run("gen").exits(0);
    preprocess(&project, "out/assets.c", 0, "").exits(1).says("LV_BIN_DECODER_RAM_LOAD to 1");
    preprocess(&project, "out/assets.c", 0, "LV_BIN_DECODER_RAM_LOAD").exits(0);
    preprocess(&project, "out/assets.c", 1, "").exits(0);
    project.edit("assets.toml", "bpp = 16", "bpp = 4").run("gen").exits(0);
    preprocess(&project, "out/assets.c", 0, "").exits(0);
}

#[test]
fn only_settings_under_which_an_image_is_not_drawn_stop_the_build() {
    let project = Project::empty();
    project.write("a.png", rgba_png(2, &[RED, RED]));
    for (flags, settings, error) in [
        ("--compress lz", "LV_BIN_DECODER_RAM_LOAD LV_USE_LZ4 LV_USE_LZ4_INTERNAL=0", None),
        (
            "--compress lz",
            "LV_BIN_DECODER_RAM_LOAD LV_USE_LZ4=0 LV_USE_LZ4_INTERNAL",
            Some("LZ4 too"),
        ),
        ("--swap-bytes", "LV_COLOR_DEPTH=16", None),
        ("--swap-bytes", "LV_COLOR_DEPTH=32", Some("without swap_bytes")),
        ("", "LV_USE_DRAW_SW LV_DRAW_SW_SUPPORT_ARGB8888=0", None),
        ("", "LV_USE_DRAW_SW LV_DRAW_SW_SUPPORT_RGB565=0", Some("SUPPORT_RGB565 to 1")),
        ("", "LV_USE_DRAW_SW=0 LV_DRAW_SW_SUPPORT_RGB565=0", None),
        ("--bpp 1", "LV_USE_DRAW_SW LV_DRAW_SW_SUPPORT_ARGB8888=0", Some("SUPPORT_ARGB8888 to 1")),
    ] {
        project.run(&format!("convert a.png -o a.c {flags}")).exits(0);
        let run = preprocess(&project, "a.c", 6, settings);
        match error {
            Some(words) => run.exits(1).says(words),
            None => run.exits(0),
        };
    }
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

#[test]
fn an_image_that_is_decoded_into_more_than_the_heap_stops_the_build() {
    const DECODERS: &str = "LV_BIN_DECODER_RAM_LOAD LV_USE_LZ4";
    let mut pixels = [RED; 100 * 50];
    pixels[0] = 0;
    for (group, output, settings, needed) in [
        ("bpp = 16", "", DECODERS, None),
        ("bpp = 16", "compress = 'lz'", DECODERS, Some(15_000)),
        ("bpp = 24", "compress = 'lz'", DECODERS, Some(20_000)),
        ("bpp = 16", "binary = true", "", None),
        ("bpp = 16", "binary = true", DECODERS, Some(15_000)),
        ("bpp = 1", "", "", None),
        ("bpp = 1", "", DECODERS, Some(20_000)),
        ("tint = 0", "", DECODERS, None),
        ("tint = 0", "binary = true", "", Some(5000)),
        ("tint = 0\nalpha_bpp = 4", "", "", Some(5000)),
    ] {
        let project = Project::empty();
        let manifest = format!(
            "version = 1\n[[sprites]]\nname = 'g'\nfiles = 'a.png'\n{group}
            [[outputs]]\nformat = 'lvgl'\npath = 'out'\n{output}"
        );
        project.write("a.png", rgba_png(100, &pixels)).write("palettes/one.hex", "ff0000\n");
        project.write("assets.toml", manifest).run("gen").exits(0);
        let with_heap = |bytes: usize, more: &str| {
            let settings = format!("{settings} LV_MEM_SIZE={bytes} {more}");
            preprocess(&project, "out/assets.c", 5, &settings)
        };
        let Some(bytes) = needed else {
            with_heap(2048, "").exits(0);
            continue;
        };
        with_heap(bytes, "").exits(1).says(&format!("assets_g_a into {bytes} bytes"));
        with_heap(bytes + 1, "").exits(0);
        for other_memory in
            ["LV_MEM_POOL_EXPAND_SIZE=1024", "LV_USE_STDLIB_MALLOC=1", "GRIDSPRITE_NO_HEAP_CHECK"]
        {
            with_heap(bytes, other_memory).exits(0);
        }
    }
}

#[test]
fn coverage_of_8_bits_needs_heap_only_before_lvgl_9_3() {
    let project = Project::empty();
    project.write("a.png", rgba_png(100, &[RED; 100 * 50]));
    project.run("convert a.png -o a.c --alpha only").exits(0);
    preprocess(&project, "a.c", 2, "LV_MEM_SIZE=4096").exits(1).says("5000 bytes").says("use 9.3");
    preprocess(&project, "a.c", 3, "LV_MEM_SIZE=4096").exits(0);
}
