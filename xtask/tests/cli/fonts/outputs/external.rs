//! Tests external and colour fonts in the outputs that hold them.

use std::process::Command;

use super::super::truetype::color::mixed_project;
use super::*;
use crate::diff::{committed, diff};
use crate::project::{Run, repository};

const RUST: &str = "format = 'rust', path = 'src'";
const LVGL: &str = "format = 'lvgl', path = 'out'";

/// Prints a text as each of the two fonts draws it over blue, a pixel to a line.
const PROGRAM: &str = r#"
use std::io::{Read, Seek, SeekFrom};

use embedded_graphics::{prelude::*, text::{Baseline, Text, renderer::TextRenderer}};

include!("assets.rs");
mod inside { include!("inside/assets.rs"); }

fn print(style: impl TextRenderer<Color = Color>) {
    let mut pixels = [Color::BLUE; 800 * 16];
    let text = Text::with_baseline("TEXT", Point::zero(), style, Baseline::Top);
    text.draw(&mut PixelBuffer::new(&mut pixels, 800)).unwrap();
    pixels.iter().for_each(|pixel| println!("{}", pixel.into_storage() << 8 | 0xFF));
}

fn main() -> Result<(), FontError<std::io::Error>> {
    let mut file = std::fs::File::open("src/fonts_f.bin").unwrap();
    let font = fonts::F.open(|offset: u32, buffer: &mut [u8]| {
        file.seek(SeekFrom::Start(offset.into()))?;
        file.read_exact(buffer)
    })?;
    font.verify()?;
    print(font.style(Color::WHITE).over(Color::BLUE));
    print(inside::fonts::F.style(Color::WHITE).over(Color::BLUE));
    font.take_error()
}
"#;

#[test]
fn generated_rust_draws_emoji_as_previewed_from_the_program_and_from_a_file() {
    for (compress, version) in [("rle", 2), ("smallest", 3)] {
        let project = draws_as_previewed(&format!("bpp = 4\ncompress = '{compress}'"));
        assert_eq!(project.files("src")["fonts_f.bin"][3], version);
    }
}

fn draws_as_previewed(keys: &str) -> Project {
    let (project, text) = mixed_project(keys, RUST, true);
    project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'rgb888'");
    let inside = project.read("assets.toml").replace("'src'", "'src/inside'");
    project.write("inside.toml", inside).run("gen --manifest inside.toml").exits(0);
    project.append("assets.toml", "external = true");
    let item = format!("{{ text = '{text}', font = 'f' }}");
    let preview = Picture::of_screen(&project, [800, 16], "#0000FF", &item);

    let printed = run_as_crate(&project, "external", &PROGRAM.replace("TEXT", &text)).stdout;
    let pixels: Vec<u32> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert!(pixels == preview.pixels.repeat(2));
    project
}

#[test]
fn every_output_writes_the_same_file_and_sizes_counts_it() {
    let mut files: Vec<Vec<u8>> = Vec::new();
    for (output, name, in_program) in [
        ("format = 'bin', path = 'out'", "f.bin", 0),
        ("format = 'rust', path = 'out'", "fonts_f.bin", 72),
        (LVGL, "assets_f_font.bin", 152),
    ] {
        let (project, _) = mixed_project("external = true", output, true);
        project.run("gen").exits(0);
        let file = project.files("out").remove(name).unwrap();
        assert_eq!(bytes(&sizes(&project)["groups"][0]), file.len() + in_program, "{output}");
        files.push(file);
    }
    assert!(files.iter().all(|file| *file == files[0]));

    let file = &files[0];
    let reader = Reader { file, bit: 0 };
    let data = &file[64..file.len() - 4];
    let checksum = crc32fast::hash(data) as usize;
    assert_eq!(&file[..4], b"GSF\x02");
    let added = [52, 56, 60, file.len() - 4].map(|at| reader.number(at, 4));
    assert_eq!(added, [1, data.len(), checksum, checksum]);
}

#[test]
fn an_output_that_cannot_hold_colours_says_what_to_change() {
    for (keys, output, words) in [
        ("", "lvgl_version = 8", "use LVGL 9"),
        ("external = true", "lvgl_version = 8", "use LVGL 9"),
        ("", "binary = true", "set `external = true`"),
    ] {
        let (project, _) = mixed_project(keys, &format!("{LVGL}, {output}"), true);
        refuses(&project, "font assets.toml:4:8", words);
    }
}

#[test]
fn diff_says_that_a_font_has_become_external() {
    let project = committed(project("f.bdf", BDF, ""));
    let (summary, _) = diff(project.append("assets.toml", "external = true"));
    assert!(summary.contains("Glyphs before: in the program; now: external"), "{summary}");
}

#[test]
fn the_boards_font_cannot_be_external() {
    let project = Project::chess();
    let font =
        "\n[[fonts]]\nname = 'f'\nfile = 'f.txt'\nglyphs = '12345678abcdefgh'\nexternal = true";
    project.write("f.txt", "#\n\n".repeat(16)).append("assets.toml", font);
    project.edit("assets.toml", "[board]", "[board]\ncoordinates = 'f'");
    project.run("gen").exits(1).says("labels the board, so it cannot be external");
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn a_damaged_file_is_read_safely_when_sanitized() {
    for (keys, has_emoji) in
        [("", false), ("compress = 'rle'\nbpp = 4", true), ("compress = 'smallest'\nbpp = 4", true)]
    {
        let (project, _) = mixed_project(&format!("external = true\n{keys}"), LVGL, has_emoji);
        project.run("gen").exits(0);
        let source = project.read("out/assets.c");
        let layout =
            source.split_once(".layout = ").unwrap().1.split_once(",\n    .state").unwrap();
        project.write("layout.inc", layout.0).write("main.c", include_str!("damage.c"));
        let model = source.split_once("_Model[] = ").map(|it| it.1.split_once(';').unwrap().0);
        assert_eq!(model.is_some(), keys.contains("smallest"));
        project.write("model.inc", model.unwrap_or("{0}"));
        let flags = "-std=c99 -Wall -Werror -O1 -fsanitize=address,undefined \
                     -fno-sanitize-recover=all main.c -o damage -I";
        let mut cc = Command::new("cc");
        cc.args(flags.split_whitespace()).arg(repository().join("xtask/crates/runtime/c"));
        Run::of(cc.current_dir(project.path(""))).exits(0);
        project.run_in_shell("./damage < out/assets_f_font.bin").exits(0);
    }
}
