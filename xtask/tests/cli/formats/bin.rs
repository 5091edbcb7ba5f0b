//! Tests the `bin` format, by reading it back through its index.

use serde_json::Value;

use super::specimens::{self, every_group, line};
use crate::image_files::rgba_png;
use crate::preview::{BLACK, RED, WHITE};
use crate::project::{Project, places};

/// Reads a pixel, using nothing but what the index says.
fn pixel(group: &Value, frame: &Value, data: &[u8], x: usize, y: usize) -> Option<u16> {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let bits = |plane: &Value, bpp: usize| {
        let (data, stride) =
            (&data[number(&plane["offset"])..][..number(&plane["size"])], number(&plane["stride"]));
        if group["layout"] == "pages" {
            return u16::from(data[y / 8 * stride + x] >> (y % 8) & 1);
        }
        let (at, offset) = (y * stride + x * bpp / 8, x * bpp % 8);
        match bpp {
            16 if group["byte_order"] == "big" => u16::from_be_bytes([data[at], data[at + 1]]),
            16 => u16::from_le_bytes([data[at], data[at + 1]]),
            _ if group["bit_order"] == "lsb" => u16::from(data[at] >> offset) & ((1 << bpp) - 1),
            _ => u16::from(data[at] << offset >> (8 - bpp)),
        }
    };
    let value = bits(frame, number(&group["bpp"]));
    if group["pixels"] == "indexed" {
        let ink = &group["skins"][0]["inks"]["test"][usize::from(value)];
        return ink["rgb565"].as_u64().map(|color| color as u16);
    }
    frame.get("mask").is_none_or(|mask| bits(mask, 1) == 1).then_some(value)
}

#[test]
fn every_depth_width_and_layout_reads_back_through_the_index() {
    for (groups, options) in [
        (&every_group()[..], ""),
        (&every_group(), "bit_order = 'lsb'\nswap_bytes = true"),
        (&every_group(), "bpp = 16"),
        (&["one"], "layout = 'pages'"),
    ] {
        let (project, specimens) =
            specimens::project(groups, &format!("format = 'bin'\n{options}"));
        project.run("gen").exits(0);
        let index: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
        let files = project.files("out");
        for specimen in &specimens {
            let group =
                &index["groups"][groups.iter().position(|name| *name == specimen.group).unwrap()];
            let (frame, width) =
                (&group["sprites"][specimen.width - 1]["frames"][0], specimen.width);
            let data = &files[&format!("{}.bin", specimen.group)];
            let read: Vec<_> = (0..specimen.pixels.len())
                .map(|at| pixel(group, frame, data, at % width, at / width))
                .collect();
            assert_eq!(line(&read, width), specimen.line(), "{} with {options}", specimen.stem());
        }
    }
}

#[test]
fn a_group_is_named_as_typed_and_stays_in_its_folder() {
    let project = Project::small_as("bin", "");
    let manifest = project.read("assets.toml");
    project
        .write("assets.toml", manifest.replace("\"things\"", "'König \"2\"'"))
        .run("gen")
        .exits(0);
    assert_eq!(project.files("out")["König \"2\".bin"], [0x10, 0x64, 0x54, 0x20]);
    let index: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    assert_eq!(index["groups"][0]["file"], "König \"2\".bin");
    assert_eq!(index["palettes"][1]["slots"][2]["rgb565"], 0x10);
    assert_eq!(index["themes"][0]["roles"]["sky"]["color"], "#0000FF");

    project.write("assets.toml", manifest.replace("\"things\"", "'../up'"));
    assert_eq!(places(&project.findings("gen", 1)), ["value assets.toml:11:8"]);
}

#[test]
fn a_line_end_that_git_rewrote_in_a_binary_is_stale() {
    let project = Project::small();
    project
        .edit("assets.toml", "\"rust\"", "'bin'")
        .write("art/kite.txt", "..xx")
        .run("gen")
        .exits(0);
    assert_eq!(project.read("out/things.bin"), "\n");
    project.write("out/things.bin", "\r\n").run("gen --check").exits(1).says("things.bin");
}

#[test]
fn convert_takes_the_same_options() {
    let project = Project::empty();
    project.write("a.png", rgba_png(2, &[WHITE, RED, BLACK, WHITE]));
    for (flags, bytes) in [
        ("", &[0b0001_0000, 0b1000_0000][..]),
        ("--bit-order lsb", &[0b0100, 0b0010]),
        ("--bpp 16 --swap-bytes", &[0xFF, 0xFF, 0, 0xF8, 0, 0, 0xFF, 0xFF]),
        ("--display gray4 --bake", &[0xF5, 0x0F]),
        ("--display mono --bake --layout pages", &[0b01, 0b10]),
    ] {
        project.run(&format!("convert a.png -o out/a.bin {flags}")).exits(0);
        assert_eq!(project.files("out")["a.bin"], bytes, "{flags}");
    }
    project.run("convert a.png -o a.bin --layout pages").exits(1).says("--bpp 1");
}
