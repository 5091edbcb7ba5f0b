//! Tests how generated C gets its runtime: as a file from `gen`, and pasted in by `convert`.

use std::process::Command;

use super::compiler::{self, Language};
use crate::fonts::BDF;
use crate::image_files::rgba_png;
use crate::preview::{BLACK, RED};
use crate::project::{Project, Run};

const RUNTIME: &str = "gridsprite-runtime.h";

fn names_in_out(project: &Project) -> Vec<String> {
    project.files("out").into_keys().filter(|name| !name.starts_with('.')).collect()
}

/// Has the last output take nothing but a `GFXfont`, which needs no runtime.
fn with_only_a_font(project: &Project) -> &Project {
    let font = "[[fonts]]\nname = 'f'\nfile = 'f.bdf'\n";
    project.write("f.bdf", BDF).append("assets.toml", &format!("groups = ['f']\n{font}"))
}

#[test]
fn the_runtime_is_written_only_while_the_assets_need_it() {
    let project = Project::small_as("c", "bpp = 16\n");
    project.run("gen").exits(0);
    assert_eq!(names_in_out(&project), ["assets.h", RUNTIME]);

    with_only_a_font(&project).run("gen").exits(0);
    assert_eq!(names_in_out(&project), ["assets.h", "assets_fonts.h"]);
    assert!(!project.read("out/assets.h").to_lowercase().contains("gsrt"));
}

#[test]
fn neither_art_nor_options_change_the_runtime() {
    let project = Project::small_as("c", "");
    project.run("gen").exits(0);
    let before = project.read(&format!("out/{RUNTIME}"));
    project.write("art/kite.txt", "xo\n").edit("assets.toml", "\n", "\ncommand = 'make art'\n");
    project.append("assets.toml", "compress = 'lz'\nprogmem = true\n").run("gen").exits(0);
    assert_eq!(project.read(&format!("out/{RUNTIME}")), before);
}

#[test]
fn two_manifests_share_the_runtime_in_one_folder() {
    let project = Project::small_as("c", "");
    project.write(
        "other.toml",
        "version = 1\nextends = 'assets.toml'\n\
         outputs = [{ format = 'c', path = 'out', prefix = 'other' }]",
    );
    let theirs = "gen --manifest other.toml";
    for command in ["gen", theirs, "gen --check", &format!("{theirs} --check")] {
        project.run(command).exits(0);
    }
    // The runtime stays for as long as either needs it.
    with_only_a_font(&project).run("gen").exits(0);
    assert_eq!(names_in_out(&project), ["assets.h", "assets_fonts.h", RUNTIME, "other.h"]);
}

#[test]
fn outputs_that_share_the_runtime_still_may_not_share_a_header() {
    let project = Project::small_as("c", "[[outputs]]\nformat = 'c'\npath = 'out'\n");
    let findings = project.findings("gen", 1);
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["message"], "two outputs write `assets.h` in one folder");
}

/// Draws from six headers with different options in one translation unit. Two of the prefixes are
/// words that the runtime has in its own names.
fn headers_work_together(language: Language) {
    let project = Project::small_as(
        "c",
        "[[outputs]]\nformat = 'c'\npath = 'out'\nprefix = 'stream'\ncompress = 'lz'\nprogmem = true\n\
         [[outputs]]\nformat = 'c'\npath = 'out/far'\nprefix = 'far'\ncompress = 'rle'\nbit_order = 'lsb'\n",
    );
    project.write("art/kite.txt", "x.oo\n").run("gen").exits(0);
    project.write("a.png", rgba_png(4, &[RED, 0, BLACK, BLACK]));
    for name_and_flags in ["map.h", "b.h --compress lz --bit-order lsb", "c.h --swap-bytes"] {
        project.run(&format!("convert a.png -o converted/{name_and_flags}")).exits(0);
    }
    assert_eq!(Vec::from_iter(project.files("converted").into_keys()), ["b.h", "c.h", "map.h"]);

    let includes = r#"#include <stdio.h>
        #include "converted/map.h"
        #include "converted/b.h"
        #include "stream.h"
        #include "far/far.h"
        #include "converted/c.h"
        #define SHOW(draw, frames, inks) { \
            uint16_t row[4] = { 1, 1, 1, 1 }; \
            gridsprite_buffer to = { row, 4, 1, 0, 0 }; \
            draw(&to, frames, inks, 0, 0, 0); \
            printf("%x %x %x %x\n", row[0], row[1], row[2], row[3]); }"#;
    let mut main = String::new();
    for prefix in ["assets", "stream", "far"] {
        let group = format!("{prefix}_things");
        main +=
            &format!("SHOW(gridsprite_{group}_draw, {group}_kite_frames, {group}_plain_inks[0])\n");
    }
    for prefix in ["map", "b", "c"] {
        main += &format!("SHOW(gridsprite_{prefix}_draw, {prefix}_frames, {prefix}_inks[0])\n");
    }
    assert_eq!(
        compiler::run(&project, language, includes, &main),
        ["ffff 1 0 0", "ffff 1 0 0", "ffff 1 0 0", "f800 1 0 0", "f800 1 0 0", "f8 1 0 0"]
    );
}

#[test]
fn headers_with_different_options_work_together_in_c() {
    headers_work_together(Language::C);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn headers_with_different_options_work_together_in_cpp() {
    headers_work_together(Language::Cpp);
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn headers_with_different_options_work_together_when_sanitized() {
    headers_work_together(Language::SanitizedC);
}

#[test]
fn the_prefix_arduboy_does_not_clash_with_that_part_of_the_runtime() {
    let project = Project::small_as("c", "prefix = 'arduboy'\n");
    project.run("gen").exits(0);
    project.write("out/assets.h", "#include \"arduboy.h\"\n");
    let main =
        "uint16_t color = 0;\ngridsprite_arduboy_fade(&color, 1, 7, 255);\nprintf(\"%d\", color);";
    assert_eq!(compiler::run(&project, Language::C, "#include <stdio.h>", main), ["7"]);
}

#[test]
fn a_converted_header_has_only_the_parts_of_the_runtime_that_it_needs() {
    let project = Project::empty();
    project.write("a.png", rgba_png(3, &[RED, 0, BLACK]));
    for (flags, parts) in [
        ("", &["OPTIONS", "BUFFER", "CLIP", "COLOR", "EFFECTS", "BLIT", "PIXELS", "OVERLAP"][..]),
        ("--bpp 16", &[]),
        (
            "--bpp 16 --compress rle",
            &[
                "OPTIONS",
                "RANGE_CODER",
                "STREAM_INPUT",
                "STREAM_RLE",
                "STREAM_LZ",
                "PIXEL_MODEL",
                "STREAM_CONTEXT",
                "STREAM",
            ],
        ),
    ] {
        project.run(format!("convert a.png -o out/assets.h {flags}").trim_end()).exits(0);
        let header = project.read("out/assets.h");
        let guards = header.lines().filter_map(|line| line.strip_prefix("#ifndef GSRT_"));
        assert_eq!(Vec::from_iter(guards.filter_map(|it| it.strip_suffix("_H"))), parts);
        assert!(compiler::run(&project, Language::C, "", "").is_empty());
    }
}

#[test]
fn different_versions_of_the_runtime_stop_the_build() {
    for outdated in ["out/assets.h", &format!("out/{RUNTIME}"), "b.h"] {
        let project = Project::small_as("c", "");
        project.write("b.png", rgba_png(1, &[RED])).run("convert b.png -o b.h").exits(0);
        project.run("gen").exits(0);
        project.write("main.c", "#include \"out/assets.h\"\n#include \"b.h\"\n");
        let mut compile = Command::new("cc");
        compile.args(["-fsyntax-only", "main.c"]).current_dir(project.path(""));
        Run::of(&mut compile).exits(0);

        project.edit(outdated, "GSRT_VERSION 0x", "GSRT_VERSION 0x1");
        project.edit(outdated, "GSRT_VERSION != 0x", "GSRT_VERSION != 0x1");
        Run::of(&mut compile).exits(1).says("different versions of gridsprite");
    }
}
