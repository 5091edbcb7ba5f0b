//! Tests `deltas = true`: what the players draw, what `index.json` says, and what is refused.

use std::fmt::Write;

use serde_json::Value;

use crate::generated_rust::run_as_crate;
use crate::image_files::rgba_png;
use crate::preview::{BLACK, Picture, RED, WHITE};
use crate::project::{Project, places};
use crate::sizes::{bytes, sizes};

const SIDE: usize = 36;
const FRAMES: usize = 5;
/// Each group's name and keys, and the art that it takes.
const GROUPS: [(&str, &str, &str); 7] = [
    ("few", "colors = 4", "solid"),
    ("themed", "match = 'nearest'\nalpha = 'cut'", "cut"),
    ("photo", "bpp = 16", "solid"),
    ("masked", "bpp = 16\nalpha = 'cut'", "cut"),
    ("soft", "bpp = 16\nalpha = 'keep'", "soft"),
    ("inked", "colors = 16\nalpha = 'keep'\nalpha_bpp = 4", "soft"),
    ("tinted", "tint = 3\nalpha_bpp = 4", "mist"),
];

/// Draws a ball that rolls over a slope of colours, and that rests for the last frame.
fn frame(art: &str, number: usize) -> Vec<u8> {
    let centre = 8 + 6 * number.min(FRAMES - 2);
    let pixel = |at: usize| {
        let (x, y) = (at % SIDE, at / SIDE);
        let distance = x.abs_diff(centre).pow(2) + y.abs_diff(14).pow(2);
        let color = if distance < 30 { [250, 8 * y, 0] } else { [7 * x, 7 * y, 3 * (x + y)] };
        let alpha = match art {
            "solid" => 255,
            "cut" => 255 * usize::from(distance < 60 || y > 24),
            _ => 300_usize.saturating_sub(2 * distance).min(255),
        };
        let [red, green, blue] = if art == "mist" { [255; 3] } else { color };
        u32::from_be_bytes([red, green, blue, alpha].map(|channel| channel as u8))
    };
    rgba_png(SIDE as u32, &Vec::from_iter((0..SIDE * SIDE).map(pixel)))
}

/// Makes a project in which each group has the animation `roll`. It ends in this output's table.
pub fn film(output: &str) -> Project {
    let project = Project::empty();
    let mut manifest = "version = 1\n".to_owned();
    for (group, keys, art) in GROUPS {
        for number in 0..FRAMES {
            project.write(&format!("{art}/roll_{number}.png"), frame(art, number));
        }
        manifest += &format!(
            "[[sprites]]\nname = '{group}'\nfiles = '{art}/*'\nsequence = true\n\
             frame_ms = [10, 20, 30, 40, 500]\ndeltas = true\n{keys}\n"
        );
    }
    project.write("palettes/day.hex", "000000\nFFFFFF\nC03020\n20C040\n8080FF\n");
    project.write("assets.toml", format!("{manifest}[[outputs]]\n{output}\n"));
    project
}

/// Previews each frame of each group, with a row for each group.
fn preview(project: &Project) -> Picture {
    let mut items = String::new();
    for (row, (group, ..)) in GROUPS.iter().enumerate() {
        for frame in 0..FRAMES {
            let at = [frame * SIDE, row * SIDE];
            write!(items, "{{ sprite = '{group}/roll', frame = {frame}, at = {at:?} }},").unwrap();
        }
    }
    Picture::of_screen(project, [FRAMES * SIDE, GROUPS.len() * SIDE], "#0000FF", &items)
}

/// Reads a screen that was printed as RGB565, in hexadecimal.
fn printed<'a>(lines: impl Iterator<Item = &'a str>) -> Picture {
    let pixel =
        |line| crate::formats::specimens::rgb(u16::from_str_radix(line, 16).unwrap()) << 8 | 255;
    Picture { width: FRAMES * SIDE, pixels: lines.map(pixel).collect() }
}

/// A screen's preview keeps a blended pixel at 8 bits a channel, so it is up to half a step of
/// RGB565 from the panel's.
const UNROUNDED: u8 = 4;

const METHODS: [&str; 5] = ["none", "rle", "lz", "auto", "smallest"];

#[test]
fn rust_plays_every_kind_of_group_as_previewed() {
    let project = film(
        "format = 'bin'\npath = 'src/bin_output'\ngroups = ['photo', 'few']\ncompress = 'smallest'",
    );
    let mut program = "use embedded_graphics::{pixelcolor::Rgb565, prelude::*};\n".to_owned();
    let mut main = String::new();
    for method in METHODS {
        project.append(
            "assets.toml",
            &format!(
                "[[outputs]]\nformat = 'rust'\npath = 'src/{method}'\ncompress = '{method}'\n"
            ),
        );
        writeln!(program, "mod {method} {{ include!(\"{method}/assets.rs\"); }}").unwrap();
        main += "let mut pixels = vec![0; 5 * 7 * 36 * 36];\n";
        for (row, (group, ..)) in GROUPS.iter().enumerate() {
            // Each frame is reached after one whole pass, so that looping is tested too.
            writeln!(
                main,
                "for frame in 0..5 {{
                    use {method}::{{PixelBuffer, Theme, {group}::*}};
                    assert_eq!((ROLL.size(), ROLL.frame_count(), ROLL.duration_ms()), (Size::new(36, 36), 5, 600));
                    let mut player = SpriteId::from_name(\"roll\").unwrap().sprite().player(Skin::Default, Theme::DEFAULT);
                    let mut screen = PixelBuffer::words(&mut pixels, 5 * 36);
                    let shown = (0..=5 + frame).map(|_| player.draw_next(&mut screen, Point::new(frame, {row}) * 36, Rgb565::BLUE));
                    assert_eq!(shown.fold(Ok(0), |_, ms| ms), Ok([10, 20, 30, 40, 500][frame as usize]));
                }}"
            )
            .unwrap();
        }
        main += "pixels.iter().for_each(|pixel| println!(\"{pixel:x}\"));\n";
    }
    main += "let file = include_bytes!(\"bin_output/photo.bin\");
        assert_eq!(smallest::Movie::from_bytes(file), Ok(smallest::photo::ROLL));
        assert_eq!(lz::Movie::<lz::photo::Skin>::from_bytes(file), Err(lz::MovieError::Unsupported));
        let indexed = include_bytes!(\"bin_output/few.bin\");
        assert_eq!(smallest::Movie::from_bytes(indexed), Ok(smallest::few::ROLL));
        assert_eq!(smallest::Movie::<smallest::photo::Skin>::from_bytes(indexed), Err(smallest::MovieError::Unsupported));";
    let expected = preview(&project);
    let run = run_as_crate(&project, "movies", &format!("{program}fn main() {{ {main} }}"));
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!(lines.len(), METHODS.len() * expected.pixels.len());
    for (method, lines) in METHODS.iter().zip(lines.chunks(expected.pixels.len())) {
        printed(lines.iter().copied()).assert_within(UNROUNDED, &expected, method);
    }
}

#[test]
fn rust_refuses_runs_that_are_wider_than_its_own() {
    let project = film("format = 'rust'\npath = 'src/out'\ngroups = 'photo'\ncompress = 'rle'");
    project.run("gen").exits(0);
    // Each movie is one pixel in one run: of RGB565, and then of RGB565 with alpha.
    let program = "mod out { include!(\"out/assets.rs\"); }
        fn main() {
            let plays = |bytes| out::Movie::<out::photo::Skin>::from_bytes(bytes).map(|_| ());
            println!(\"{:?}\", plays(&[2, 1, 1, 1, 9, 1, 17, 0, 0, 1, 1, 3, 1, 7, 8]));
            println!(\"{:?}\", plays(&[6, 1, 1, 1, 9, 1, 17, 0, 0, 1, 1, 4, 1, 7, 8, 9]));
        }";
    assert_eq!(run_as_crate(&project, "wide_runs", program).stdout, "Ok(())\nErr(Unsupported)\n");
}

#[cfg(unix)]
mod in_c {
    use super::*;
    use crate::formats::avr::assert_runs_as_on_a_desktop;
    use crate::formats::compiler::{self, Language};

    fn plays_as_previewed(language: Language) {
        let others = [
            "compress = 'smallest'\nswap_bytes = true\nsplit = true",
            "compress = 'auto'\nbake = true",
        ];
        for keys in METHODS
            .map(|it| format!("compress = '{it}'"))
            .into_iter()
            .chain(others.map(String::from))
        {
            let project = film(&format!("format = 'c'\npath = 'out'\n{keys}"));
            let expected = preview(&project);
            let header = project.read("out/assets.h");
            let is_swapped = keys.contains("swap");
            let blue = if is_swapped { "0x1F00" } else { "0x001F" };
            let mut main = "static uint16_t pixels[5 * 7 * 36 * 36];
                const gridsprite_buffer screen = { pixels, 5 * 36, 7 * 36, 0, 0 };
                static const uint16_t lengths[] = { 10, 20, 30, 40, 500 };
                static gridsprite_assets_player player;\n"
                .to_owned();
            for (row, (group, ..)) in GROUPS.iter().enumerate() {
                let inks = format!("assets_{group}_inks");
                let inks =
                    if header.contains(&inks) { format!("{inks}[0]") } else { "NULL".to_owned() };
                let upper = group.to_uppercase();
                writeln!(
                    main,
                    "for (int frame = 0; frame < ASSETS_{upper}_ROLL_FRAMES; ++frame) {{
                        assert(gridsprite_assets_play(&player, &assets_{group}_roll_movie));
                        for (int shown = 0; shown <= 5 + frame; ++shown) {{
                            assert(gridsprite_assets_is_at_start(&player) == (shown % 5 == 0));
                            assert(gridsprite_assets_{group}_draw_next(&player, &screen, {inks}, {blue}, 36 * frame, 36 * {row}) == lengths[shown % 5]);
                        }}
                    }}
                    assert(ASSETS_{upper}_ROLL_DURATION_MS == 600);"
                )
                .unwrap();
            }
            let pixel = if is_swapped {
                "(pixels[at] << 8 | pixels[at] >> 8) & 0xFFFF"
            } else {
                "pixels[at]"
            };
            main += &format!(
                "for (int at = 0; at < 5 * 7 * 36 * 36; ++at) printf(\"%x\\n\", {pixel});"
            );
            let lines =
                compiler::run(&project, language, "#include <assert.h>\n#include <stdio.h>", &main);
            printed(lines.iter().map(String::as_str)).assert_within(UNROUNDED, &expected, &keys);
        }
    }

    #[test]
    fn a_program_with_no_inks_refuses_an_indexed_movie() {
        // One plain pixel, which is the index 1.
        let main = "static const uint8_t bytes[] = { 1, 1, 1, 1, 9, 1, 12, 0, 0, 1, 1, 1, 1 };
            static const gridsprite_movie movie = { bytes, sizeof bytes };
            static gridsprite_assets_player player;
            printf(\"%d\\n\", gridsprite_assets_play(&player, &movie));";
        for (group, plays) in [("few", "1"), ("photo", "0")] {
            let project = film(&format!("format = 'c'\npath = 'out'\ngroups = '{group}'"));
            project.run("gen").exits(0);
            assert_eq!(compiler::run(&project, Language::C, "#include <stdio.h>", main), [plays]);
        }
    }

    #[test]
    fn every_kind_of_group_plays_as_previewed_in_c() {
        plays_as_previewed(Language::C);
    }

    #[test]
    #[ignore = "needs a C++ compiler: `.ci/run cpp`"]
    fn every_kind_of_group_plays_as_previewed_in_cpp() {
        plays_as_previewed(Language::Cpp);
    }

    #[test]
    #[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
    fn every_kind_of_group_plays_as_previewed_when_sanitized() {
        plays_as_previewed(Language::SanitizedC);
    }

    /// An AVR's `int` has 16 bits, and its flash is read with instructions of its own.
    #[test]
    #[ignore = "needs avr-gcc and simavr: `.ci/run avr`"]
    fn a_movie_plays_from_the_flash_of_an_avr() {
        for (group, inks, method) in
            [("themed", "assets_themed_inks[0]", "auto"), ("soft", "NULL", "rle")]
        {
            let keys = format!("progmem = true\ngroups = '{group}'\ncompress = '{method}'");
            let project = film(&format!("format = 'c'\npath = 'out'\n{keys}"));
            project.run("gen").exits(0);
            let main = format!(
                "static gridsprite_assets_player player;
                gridsprite_span span;
                gridsprite_assets_play(&player, &assets_{group}_roll_movie);
                for (int frame = 0; frame < 3; ++frame) {{
                    gridsprite_assets_next_frame(&player);
                    while (gridsprite_assets_{group}_next_span(&player, {inks}, 31, &span)) report(span.pixels, span.width);
                }}"
            );
            assert_runs_as_on_a_desktop(&project, &main);
        }
    }
}

#[test]
fn the_index_locates_each_movie_and_says_that_it_is_of_a_later_version() {
    let project = film("format = 'bin'\npath = 'out'\ngroups = 'few'\ncompress = 'smallest'");
    project.write("solid/still.png", rgba_png(2, &[RED, BLACK])).edit(
        "assets.toml",
        "frame_ms = [10, 20, 30, 40, 500]",
        "pivot = [1, -2]",
    );
    project.edit(
        "assets.toml",
        "frame_ms = [10, 20, 30, 40, 500]\ndeltas = true\nbpp = 16\n",
        "bpp = 16\n",
    );
    project.run("gen").exits(0);
    let index: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    let file = &project.files("out")["few.bin"];
    let [roll, still] = [0, 1].map(|at| &index["groups"][0]["sprites"][at]["movie"]);
    let first_size = roll["size"].as_u64().unwrap() as usize;
    assert_eq!(index["version"], 2);
    assert_eq!(
        *still,
        serde_json::json!({"offset": first_size, "size": file.len() - first_size, "width": 2, "height": 1, "frames": 1, "pivot": [1, -2]})
    );
    assert_eq!((&file[..4], &file[first_size..][..4]), (&[1, 36, 36, 5][..], &[1, 2, 1, 1][..]));
    assert_eq!(bytes(&sizes(&project)), file.len());
}

#[test]
fn a_movies_bytes_suit_a_player_of_either_byte_order() {
    let [plain, swapped] = [false, true].map(|swaps| {
        let project = film(&format!("format = 'bin'\npath = 'out'\nswap_bytes = {swaps}"));
        project.run("gen").exits(0);
        let mut files = project.files("out");
        files.retain(|name, _| name.ends_with(".bin"));
        files
    });
    assert!(plain.len() == GROUPS.len() && plain == swapped);
}

#[test]
fn an_output_overrides_its_groups_and_one_with_no_player_says_how() {
    let project = film("format = 'lvgl'\npath = 'out'\ngroups = 'few'");
    assert_eq!(places(&project.findings("gen", 1)), ["value assets.toml:7:10"]);
    project.run("gen").says("LVGL has no player").says("`deltas = false`");
    project.append("assets.toml", "deltas = false\n").run("gen").exits(0);

    let project = Project::small_as("c", "deltas = true");
    project.run("gen").exits(0);
    assert!(project.read("out/assets.h").contains("gridsprite_movie assets_things_kite_movie"));
}

#[test]
fn what_a_movie_cannot_hold_is_refused() {
    for (from, to, message) in [
        ("legend =", "boxes.body = [0, 0, 1, 1]\nlegend =", "`kite` has hit boxes"),
        ("'c'", "'c'\nbpp = 24", "C's player draws RGB565"),
    ] {
        let project = Project::small_as("c", "deltas = true");
        project.edit("assets.toml", from, to).run("gen").exits(1).says(message);
    }
    let project = Project::small_as("c", "deltas = true");
    project
        .write("art/kite.txt", "ooo\n\noo\n")
        .run("gen")
        .exits(1)
        .says("frames of different sizes");

    let project = Project::chess();
    project
        .append("assets.toml", "\n[[outputs]]\nformat = 'rust'\npath = 'movies'\ndeltas = true\n");
    project.run("gen").exits(1).says("set of the board's pieces");

    let project = Project::empty();
    project.write("a.png", rgba_png(2, &[WHITE, BLACK]));
    project.run("convert a.png -o a.h --deltas --display mono").exits(1).says("add `--no-bake`");
    project.run("convert a.png -o a.h --deltas --display mono --no-bake").exits(0);
    project.run("convert a.png -o b.png --deltas").exits(2).says("cannot take `--deltas`");
}
