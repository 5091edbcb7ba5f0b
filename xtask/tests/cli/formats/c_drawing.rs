//! Tests the functions of a generated C header, which draw into a buffer and decode.

mod manual;
mod maps;
mod scenes;
mod sprites;
mod text;

use std::fmt::Write;

use fastrand::Rng;

use super::compiler::{self, Language};
use super::specimens::{self, HEIGHT, Specimen, every_group, line};
use crate::project::{Project, repository};

const INDEXED: [&str; 5] = ["one", "two", "four", "eight", "solid"];
const DRAWER: &str = "#include \"draw_c.h\"";

/// Works out what a buffer of this size shows of a specimen that is drawn `at` this place in it.
fn expected(
    specimen: &Specimen,
    [width, height]: [i32; 2],
    at: [i32; 2],
    flips: u8,
) -> Vec<Option<u16>> {
    let along = |point: i32, start: i32, length: usize, flip: bool| {
        let index = usize::try_from(point - start).ok().filter(|&index| index < length)?;
        Some(if flip { length - 1 - index } else { index })
    };
    let pixel = |x: i32, y: i32| {
        let x = along(x, at[0], specimen.width, flips & 1 != 0)?;
        specimen.pixels[along(y, at[1], HEIGHT, flips & 2 != 0)? * specimen.width + x]
    };
    (0..width * height).map(|index| pixel(index % width, index / width)).collect()
}

fn draws(language: Language, groups: &[&str], options: &str) {
    let (project, specimens) = specimens::project(groups, &format!("format = 'c'\n{options}"));
    project.run("gen").exits(0);
    let mut rng = Rng::with_seed(1);
    let mut calls = String::new();
    let mut lines: Vec<String> = Vec::new();
    for (specimen, flips) in
        specimens.iter().flat_map(|each| (0..4).map(move |flips| (each, flips)))
    {
        let [width, height] = [rng.i32(4..20), 3 * rng.i32(1..5)];
        let [x, y] = [rng.i32(-6..6), rng.i32(-9..6)];
        let group = format!("assets_{}", specimen.group);
        let frame = format!("{}_frames", specimen.stem());
        let rest = format!("{group}_inks[0], {}, {}, {flips}", x + 50, y - 7);
        if options.contains("compress") && rng.bool() {
            writeln!(
                calls,
                "{{ gridsprite_assets_stream s; gridsprite_{group}_open(&s, {frame}); wipe();
                for (int top = 0; top < {height}; top += 3) {{
                    gridsprite_buffer to = buffer(top, {width}, 3, 50, top - 7);
                    gridsprite_{group}_draw_rows(&s, &to, {rest});
                }} }}"
            )
            .unwrap();
        } else {
            writeln!(
                calls,
                "{{ gridsprite_buffer to = buffer(0, {width}, {height}, 50, -7); wipe();
                gridsprite_{group}_draw(&to, {frame}, {rest}); }}"
            )
            .unwrap();
        }
        writeln!(calls, "show({width}, {height});").unwrap();
        let mut pixels = expected(specimen, [width, height], [x, y], flips);
        if options.contains("swap") {
            pixels.iter_mut().flatten().for_each(|color| *color = color.swap_bytes());
        }
        lines.push(line(&pixels, width as usize));
    }
    assert_eq!(compiler::run(&project, language, DRAWER, &calls), lines, "{options}");
}

fn every_layout(language: Language) {
    draws(language, &INDEXED, "");
    draws(language, &INDEXED, "compress = 'lz'");
    draws(
        language,
        &INDEXED,
        "compress = 'rle'\nbit_order = 'lsb'\nswap_bytes = true\nprogmem = true",
    );
    draws(language, &INDEXED, "compress = 'smallest'\nbit_order = 'lsb'");
    draws(language, &["one"], "layout = 'pages'\nprogmem = true");
    draws(language, &["one"], "layout = 'pages'\ncompress = 'auto'");
}

#[test]
fn every_layout_draws_clipped_flipped_and_in_strips_in_c() {
    every_layout(Language::C);
}

#[test]
#[ignore = "needs a C++ compiler: `.ci/run cpp`"]
fn every_layout_draws_clipped_flipped_and_in_strips_in_cpp() {
    every_layout(Language::Cpp);
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn every_layout_draws_clipped_flipped_and_in_strips_when_sanitized() {
    every_layout(Language::SanitizedC);
}

/// Makes a picture far larger than the window, with every kind of token in it.
fn scene() -> String {
    let mut rng = Rng::with_seed(2);
    let mut pixels: Vec<char> = vec!['.'];
    while pixels.len() < 90 * 90 {
        pixels.push(['.', '0', '1', '2', '3'][rng.usize(..5)]);
        let distance = [1, 89, 90, 91, rng.usize(2..30), rng.usize(1..900)][rng.usize(..6)];
        let longest = [4, 40, 400][rng.usize(..3)];
        for _ in 0..rng.usize(..longest) {
            pixels.push(pixels[pixels.len().saturating_sub(distance)]);
        }
    }
    pixels[..90 * 90].chunks(90).map(|row| String::from_iter(row) + "\n").collect()
}

#[test]
fn streams_decode_to_the_arrays_of_a_plain_output() {
    streams_decode(Language::C);
}

#[test]
#[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
fn streams_decode_when_sanitized() {
    streams_decode(Language::SanitizedC);
}

fn streams_decode(language: Language) {
    for options in ["bpp = 8", "bpp = 16", "bpp = 16\nswap_bytes = true"] {
        let (project, specimens) =
            specimens::project(&every_group(), &format!("format = 'c'\n{options}"));
        let is_wide = options.contains("16");
        project.write("scene.txt", scene()).edit(
            "assets.toml",
            "[[outputs]]",
            "[[sprites]]\nname = 'large'\nfiles = 'scene.txt'\n[[outputs]]",
        );
        if !is_wide {
            project.append("assets.toml", "groups = ['large', 'two']\n");
        }
        let output = project.read("assets.toml").split("[[outputs]]").nth(1).unwrap().to_owned();
        let small =
            specimens.iter().filter(|each| each.group == "two" || is_wide && each.bpp == 16);
        let mut sprites: Vec<(&str, String)> =
            small.map(|each| (each.group, format!("w{:02}", each.width))).collect();
        sprites.push(("large", "scene".to_owned()));

        let mut includes = "#include <assert.h>\n#include <string.h>\n".to_owned();
        let mut calls = "static uint16_t out[8100];\n".to_owned();
        for method in ["rle", "lz", "auto", "smallest"] {
            project.append(
                "assets.toml",
                &format!("[[outputs]]{output}prefix = '{method}'\ncompress = '{method}'\n"),
            );
            includes += &format!("#include \"{method}.h\"\n");
            for (group, sprite) in &sprites {
                let read = if is_wide { "read16(&s, out" } else { "read(&s, (uint8_t *)out" };
                let plain = format!("assets_{group}_{sprite}");
                writeln!(calls, "{{ gridsprite_{method}_stream s; const {method}_compressed *frame = {method}_{group}_{sprite}_frames;
                    gridsprite_{method}_{group}_open(&s, frame);
                    gridsprite_{method}_{read}, sizeof {plain}_pixels / sizeof *{plain}_pixels);
                    assert(!memcmp(out, {plain}_pixels, sizeof {plain}_pixels) && !frame->mask == !{plain}_frames->mask);").unwrap();
                if is_wide {
                    writeln!(calls, "if (frame->mask) {{ unsigned size = (frame->width + 7u) / 8 * frame->height;
                        gridsprite_{method}_{group}_open_mask(&s, frame);
                        gridsprite_{method}_read(&s, (uint8_t *)out, size);
                        assert(!memcmp(out, {plain}_frames[0].mask, size)); }}").unwrap();
                }
                let most = if method == "smallest" { 4096 } else { 1024 };
                writeln!(calls, "assert(sizeof s < {most}); }}").unwrap();
            }
        }
        project.run("gen").exits(0);
        assert!(compiler::run(&project, language, &includes, &calls).is_empty());
    }
}

#[test]
fn the_manuals_examples_draw_a_large_picture_alike() {
    let example = |page: &str| {
        let page = std::fs::read_to_string(repository().join("docs/reference").join(page)).unwrap();
        page.split("```c\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
    };
    let project = Project::empty();
    project.run("init").exits(0);
    project.write("title.txt", scene()).edit("assets.toml", "\"rust\"", "'c'").edit(
        "assets.toml",
        "\"generated\"",
        "'out'",
    );
    project.append(
        "assets.toml",
        "[[sprites]]\nname = 'screens'\nfiles = 'title.txt'\ncompress = 'lz'\n",
    );
    project.run("gen").exits(0);
    let includes = "#include <assert.h>\n#include <string.h>
        static uint16_t whole[320 * 240], band[320 * 10];
        static void send(const gridsprite_buffer *strip) {
            assert(!memcmp(band, whole + 320 * strip->top, sizeof band));
            memset(band, 0, sizeof band);
        }";
    let main = format!(
        "{}
        assert(pixels[10 * 240 + 11] == assets_items_inks[ASSETS_THEME_NIGHT][1]);
        int theme = 0;
        gridsprite_buffer all = {{ whole, 320, 240, 0, 0 }}, strip = {{ band, 320, 10, 0, 0 }};
        gridsprite_assets_screens_draw(&all, assets_screens_title_frames, assets_screens_inks[theme], 0, 0, 0);
        assert(whole[1] || whole[89 * 320 + 89] || whole[45 * 320 + 45]);
        {}",
        example("c.md"),
        example("compression.md")
    );
    assert!(compiler::run(&project, Language::C, includes, &main).is_empty());
}
