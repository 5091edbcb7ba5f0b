//! Tests `alpha`, `alpha_bpp` and `tint` in every output.

use serde_json::{Value, json};

use super::{packed, png, refused, with_group};
#[cfg(unix)]
use crate::formats::compiler::{self, Language};
use crate::generated_rust::run_as_crate;
use crate::image_files::rgba_png;
use crate::preview::Picture;
use crate::project::Project;

/// A row of red that goes from transparent to opaque in thirds, and a row of white that goes back.
const RAMP: [u32; 8] =
    [0, 0xFF000055, 0xFF0000AA, 0xFF0000FF, 0xFFFFFFFF, 0xFFFFFFAA, 0xFFFFFF55, 0];

fn ramp() -> Vec<u8> {
    rgba_png(4, &RAMP)
}

/// The name and the keys of a group for each way to keep alpha.
const GROUPS: [(&str, &str); 4] = [
    ("full", "alpha = 'keep'"),
    ("own", "alpha = 'keep'\nalpha_bpp = 4\ncolors = 2"),
    ("themed", "alpha = 'keep'\nalpha_bpp = 2\nmatch = 'exact'"),
    ("icon", "alpha = 'only'\nalpha_bpp = 2\ntint = 3"),
];

fn every_group(output: &str) -> Project {
    let project = Project::small();
    project.write("s.png", ramp()).edit("assets.toml", "format = \"rust\"", output);
    for (name, keys) in GROUPS {
        project.append(
            "assets.toml",
            &format!("[[sprites]]\nname = '{name}'\nfiles = 's.png'\n{keys}\n"),
        );
    }
    project
}

/// Returns the RGB565 pixels that a group's ramp must give when it is drawn on blue.
fn on_blue(group: &str) -> [u16; 8] {
    match group {
        "icon" => [0x001F, 0x5015, 0xA80A, 0xF800, 0xF800, 0xA80A, 0x5015, 0x001F],
        _ => [0x001F, 0x5015, 0xA80A, 0xF800, 0xFFFF, 0xAD5F, 0x52BF, 0x001F],
    }
}

#[test]
fn previews_keep_it_with_no_warning_and_sizes_count_it() {
    let project = every_group("format = 'bin'");
    assert!(project.findings("gen", 0).is_empty());
    for group in ["full", "own", "themed"] {
        assert_eq!(Picture::of(&project, &format!("--sprite {group}/s")).pixels, RAMP);
    }
    assert_eq!(Picture::of(&project, "--sprite icon/s").pixels[4..6], [0xFF0000FF, 0xFF0000AA]);
    let sizes: Value = serde_json::from_str(&project.run("sizes --json").exits(0).stdout).unwrap();
    let groups = sizes["outputs"][0]["groups"].as_array().unwrap();
    assert_eq!(Vec::from_iter(groups[1..].iter().map(|group| &group["bytes"])), [24, 6, 4, 2]);

    let index: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    let [_, _, own, _, icon] = &index["groups"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&own["alpha_bpp"], &icon["pixels"]), (&json!(4), &json!("coverage")));
    assert_eq!(
        own["sprites"][0]["frames"][0]["alpha"],
        json!({"offset": 2, "size": 4, "stride": 2})
    );
    assert_eq!(project.files("out")["own.bin"], [0x00, 0xE0, 0x05, 0xAF, 0xFA, 0x50]);
}

#[test]
fn fewer_bits_round_it_and_one_bit_cuts_it() {
    let steps = rgba_png(4, &[0x2A, 0x2B, 0x7F, 0x80]);
    assert_eq!(packed(&steps, "--alpha only"), [0x2A, 0x2B, 0x7F, 0x80]);
    assert_eq!(packed(&steps, "--alpha only --alpha-bpp 2"), [0b00_01_01_10]);
    assert_eq!(packed(&steps, "--alpha only --alpha-bpp 1"), [0b0001_0000]);
    assert_eq!(
        packed(&steps, "--alpha keep --alpha-bpp 1"),
        packed(&steps, "--alpha cut --bpp 16")
    );
}

#[test]
fn a_tint_follows_the_theme_and_rules_check_it() {
    let project = with_group(&ramp(), "tint = 'sky'\nalpha = 'only'");
    assert_eq!(Picture::of(&project, "Day --sprite g/s").pixels[3], 0x0000FFFF);
    assert_eq!(Picture::of(&project, "Night --sprite g/s").pixels[1], 0x00008455);
    project.append("assets.toml", "[[contrast]]\nsprites = 'g'\non = 0\nmin_distance = 200\n");
    refused(&project, "contrast palettes/night.toml:4", "in Night, `sky` #000084 and");

    project.edit("assets.toml", "tint = 'sky'", "tint = '#000010'").edit(
        "assets.toml",
        "version = 1",
        "version = 1\nthemes = 'Day'",
    );
    let said = project.run("gen").exits(1).says("the tint of g #000010").stderr;
    assert!(!said.contains("passes for the tint"), "{said}");
}

#[test]
fn rust_blends_it_into_a_buffer_and_over_a_colour() {
    let project = every_group("format = 'rust'");
    project
        .append("assets.toml", "[[outputs]]\nformat = 'rust'\npath = 'lz'\ncompress = 'lz'\n")
        .run("gen")
        .exits(0);
    let mut main = String::new();
    for (module, (group, _)) in
        ["out", "lz"].into_iter().flat_map(|module| GROUPS.map(|group| (module, group)))
    {
        main += &format!(
            "{{ use {module}::*; let image = {group}::S.image({group}::Skin::Default, Theme::Day);
            let (mut read, mut unread) = ([0x001F; 8], [0; 8]);
            image.draw_into(&mut PixelBuffer::words(&mut read, 4), Point::zero());
            image.over(Color::BLUE).draw(&mut PixelBuffer::words(&mut unread, 4)).unwrap();
            assert_eq!([read, unread], [{:?}; 2]); }}",
            on_blue(group)
        );
    }
    project.write("wide.png", rgba_png(2, &[0x010203FF, 0x0A0B0C80]));
    project.run("convert wide.png -o wide.rs --display rgb888 --alpha keep").exits(0);
    let program = format!(
        "use embedded_graphics::prelude::*;
        mod out {{ include!(\"../out/assets.rs\"); }}
        mod lz {{ include!(\"../lz/assets.rs\"); }}
        mod wide {{ include!(\"../wide.rs\"); }}
        fn main() {{
            {main}
            let image = wide::sprites::WIDE.image(wide::sprites::Skin::Default, wide::Theme::DEFAULT);
            let mut pixels = [wide::Color::BLACK; 2];
            image.draw_into(&mut wide::PixelBuffer::new(&mut pixels, 2), Point::zero());
            assert_eq!(pixels, [wide::Color::new(1, 2, 3), wide::Color::new(5, 6, 6)]);
        }}"
    );
    run_as_crate(&project, "soft", &program);
}

#[cfg(unix)]
fn blends(language: Language) {
    for options in [
        "",
        "compress = 'lz'",
        "compress = 'rle'\nbit_order = 'lsb'\nswap_bytes = true\nprogmem = true",
    ] {
        let project = every_group(&format!("format = 'c'\n{options}"));
        project.run("gen").exits(0);
        let in_order = |word: u16| if options.contains("swap") { word.swap_bytes() } else { word };
        let mut main = String::new();
        let mut expected: Vec<String> = Vec::new();
        for (group, _) in GROUPS {
            let inks =
                if group == "full" { "NULL".to_owned() } else { format!("assets_{group}_inks[0]") };
            for (place, shown) in [("5, 7, 0", [0, 1, 2, 4, 5, 6]), ("4, 7, 3", [6, 5, 4, 2, 1, 0])]
            {
                main += &format!(
                    "{{ uint16_t pixels[6]; gridsprite_buffer to = {{ pixels, 3, 2, 5, 7 }};
                    for (int at = 0; at < 6; ++at) pixels[at] = {};
                    gridsprite_assets_{group}_draw(&to, assets_{group}_s_frames, {inks}, {place});
                    for (int at = 0; at < 6; ++at) printf(\"%d\\n\", pixels[at]); }}",
                    in_order(0x001F)
                );
                expected.extend(shown.map(|at| in_order(on_blue(group)[at]).to_string()));
            }
        }
        assert_eq!(
            compiler::run(&project, language, "#include <stdio.h>", &main),
            expected,
            "{options}"
        );
    }
}

#[cfg(unix)]
#[test]
fn it_blends_clipped_and_flipped_in_c() {
    blends(Language::C);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn it_blends_clipped_and_flipped_in_cpp() {
    blends(Language::Cpp);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn it_blends_clipped_and_flipped_when_sanitized() {
    blends(Language::SanitizedC);
}

#[test]
fn lvgl_gets_its_own_format_for_each_kind() {
    let project = Project::empty();
    project.write("s.png", rgba_png(2, &[0xFF000055, 0x0000FFFF])).write("solid.png", png("RB"));
    for (arguments, format, bytes) in [
        ("s.png --alpha only", "A8", "0x55, 0xFF,"),
        ("s.png --alpha only --alpha-bpp 4", "A4", "0x5F,"),
        ("s.png --alpha only --alpha-bpp 2", "A2", "0x70,"),
        ("s.png --alpha only --alpha-bpp 1", "A1", "0x40,"),
        ("s.png --alpha keep", "RGB565A8", "0x00, 0xF8, 0x1F, 0x00, 0x55, 0xFF,"),
        (
            "s.png --alpha keep --colors 2 --alpha-bpp 2",
            "RGB565A8",
            "0x00, 0xF8, 0x1F, 0x00, 0x55, 0xFF,",
        ),
        (
            "s.png --alpha keep --display rgb888",
            "ARGB8888",
            "0x00, 0x00, 0xFF, 0x55, 0xFF, 0x00, 0x00, 0xFF,",
        ),
        ("solid.png --bpp 24", "RGB888", "0x00, 0x00, 0xFF, 0xFF, 0x00, 0x00,"),
    ] {
        project.run(&format!("convert {arguments} -o x.c")).exits(0);
        let code = Vec::from_iter(project.read("x.c").split_whitespace()).join(" ");
        assert!(code.contains(&format!("LV_COLOR_FORMAT_{format},")), "{arguments}");
        assert!(code.contains(&format!("= {{ {bytes} }};")), "{arguments}: {code}");
    }
    let project = every_group("format = 'lvgl'");
    project.run("gen").exits(0);
    assert!(project.read("out/assets.h").contains("#define ASSETS_ICON_TINT 0xFF0000"));
}

#[test]
fn what_cannot_hold_it_says_what_to_change() {
    for (output, says) in [
        ("format = 'pixelroot32'", "which PixelRoot32 cannot draw"),
        ("format = 'lvgl'\nbpp = 8", "only in full colour"),
        ("format = 'c'\nlayout = 'pages'", "`alpha_bpp = 1`"),
    ] {
        every_group(output).run("gen").exits(1).says(says);
    }
    let project = with_group(&ramp(), "");
    project.run("convert s.png -o s.txt --alpha keep").exits(1).says("`--alpha cut`");
    project.edit("assets.toml", "\"rust\"", "'c'");
    project.run("gen").exits(0).says("`alpha = \"keep\"`").says("`alpha = \"only\"`");
    project
        .write("s.png", png("RB"))
        .run("convert s.png -o s.h --alpha only")
        .exits(1)
        .says("solid block");
}

#[test]
fn keys_that_rule_each_other_out_are_located() {
    for (keys, says) in [
        ("alpha = 'only'\ncolors = 4", "`colors` has no meaning with `alpha = \"only\"`"),
        ("alpha = 'keep'\ntint = 1", "`tint` has no meaning without"),
        ("alpha = 'keep'\nalpha_threshold = 9", "`alpha_threshold` has no meaning"),
        ("alpha_threshold = 9\nalpha_bpp = 4", "`alpha_bpp` has no meaning without `alpha`"),
        ("alpha = 'only'\nalpha_bpp = 3", "expected 1, 2, 4 or 8"),
        ("colors = 4\nmatch = 'nearest'", "`match` has no meaning with `colors`"),
    ] {
        refused(&with_group(&ramp(), keys), "value assets.toml:27", says);
    }
}
