//! Tests the public sample files, in the folder that `SAMPLES` names.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, RgbColor};

use crate::image_files::metadata::with_chunks;
use crate::preview::Picture;
use crate::project::Project;

fn samples(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(&std::env::var_os("SAMPLES").expect("SAMPLES is not set")).join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> =
        paths.filter(|path| path.is_file() && !path.ends_with("SOURCES.md")).collect();
    assert!(!paths.is_empty());
    paths
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// Decodes a file independently, rounds it to RGB565, and cuts its alpha at 128.
fn displayed(path: &Path) -> Vec<u32> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(
        png::Transformations::ALPHA | png::Transformations::normalize_to_color8(),
    );
    let mut reader = decoder.read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut data).unwrap().color_type.samples();
    let pixels = data.chunks(channels).map(|pixel| {
        let [r, g, b, alpha] =
            if channels == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] }.map(|at| pixel[at]);
        let shown = Rgb888::from(Rgb565::from(Rgb888::new(r, g, b)));
        if alpha < 128 { 0 } else { u32::from_be_bytes([shown.r(), shown.g(), shown.b(), 255]) }
    });
    pixels.collect()
}

#[track_caller]
fn converts_to(input: &[u8], frame: usize, expected: &Path) {
    let project = Project::empty();
    let command = format!("convert in -o out.png --frame {frame} --alpha-threshold 128");
    project.write("in", input).run(&command).exits(0);
    assert!(Picture::read(&project, "out.png").pixels == displayed(expected), "{}", name(expected));
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn pngs_match_the_decoder() {
    for path in samples("png") {
        // They declare a gamma of 1, which the decoder does not apply, and which `sRGB` overrides.
        converts_to(&with_chunks(&fs::read(&path).unwrap(), &[("sRGB", &[0])]), 0, &path);
    }
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn aseprite_files_match_the_renders_beside_them() {
    let (renders, mut sources): (Vec<_>, Vec<_>) =
        samples("aseprite").into_iter().partition(|path| name(path).ends_with(".png"));
    for render in renders {
        let stem = name(&render).trim_end_matches(".png");
        let (stem, frame) = stem
            .rsplit_once("_0")
            .map_or((stem, 0), |(stem, nth)| (stem, nth.parse::<usize>().unwrap() - 1));
        let source = render.with_file_name(format!("{stem}.aseprite"));
        converts_to(&fs::read(&source).unwrap(), frame, &render);
        sources.retain(|path| *path != source);
    }
    assert!(sources.is_empty(), "no render for {sources:?}");
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn palettes_have_their_known_slots_and_twins_agree() {
    let project = Project::empty();
    let paths = ["act", "gpl", "hex", "pal", "txt"].map(samples).concat();
    for path in &paths {
        project.write(name(path), fs::read(path).unwrap());
    }
    let known = [
        ("16pal_v20.act", 16, "#9D9D9D"),
        ("arne-v20-16.pal", 16, "#9D9D9D"),
        ("db32.act", 32, "#222034"),
        ("db32.gpl", 32, "#222034"),
        ("db32.pal", 256, "#222034"),
        ("DB16.pal", 16, "#442434"),
        ("atari-7800-palette.pal", 256, "#2E2E2E"),
        ("atari-800xl-palette.gpl", 256, "#252525"),
        ("atari-800xl-palette.psppalette", 256, "#252525"),
        ("pear36-sep-rn.gpl", 36, "#8C3F5D"),
        ("pear36.hex", 36, "#8C3F5D"),
        ("pear36-transparency.hex", 36, "#8C3F5D"),
        ("empty_lines.hex", 3, "#A9D4FE"),
        ("Paint_NET.txt", 27, "#FF0000"),
        ("lospec500.txt", 42, "#2C1E31"),
    ];
    for (file, slots, second) in known {
        let read = project.colors(file);
        assert_eq!((read.len(), read[1].as_str()), (slots, second), "{file}");
    }
    for [a, b] in [
        ["pear36.hex", "pear36-sep-rn.gpl"],
        ["pear36.hex", "pear36-transparency.hex"],
        ["db32.gpl", "db32.act"],
        ["atari-800xl-palette.gpl", "atari-800xl-palette.psppalette"],
    ] {
        assert_eq!(project.colors(a), project.colors(b), "{a} and {b}");
    }
    project.run("palette pillow-empty.gpl").exits(1).says("it has no colours");
    assert_eq!(paths.len(), known.len() + 1, "a sample is not tested");
}

/// The renders are rsvg-convert's. Two rasterisers differ along edges, so this allows for that.
#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn svg_icons_agree_with_their_renders() {
    let icons = [samples("assets/icons/lucide"), samples("assets/icons/colour")].concat();
    assert_eq!(icons.len(), 14);
    for icon in icons {
        let project = Project::empty();
        let render = format!("../../renders/icon_{}", name(&icon.with_extension("png")));
        project.write("render.png", fs::read(icon.parent().unwrap().join(render)).unwrap());
        project.write("icon.svg", fs::read(&icon).unwrap());
        project
            .run("convert icon.svg -o ours.png --resize 48x48 --alpha keep --display rgb888")
            .exits(0);

        let [ours, theirs] = ["ours.png", "render.png"].map(|file| {
            let pixels = Picture::read(&project, file).pixels.into_iter().map(u32::to_be_bytes);
            Vec::from_iter(pixels.flat_map(|[r, g, b, alpha]| {
                [r, g, b, 255].map(|level| u32::from(level) * u32::from(alpha) / 255)
            }))
        });
        let away =
            Vec::from_iter(ours.iter().zip(&theirs).map(|(ours, theirs)| ours.abs_diff(*theirs)));
        let mean = f64::from(away.iter().sum::<u32>()) / away.len() as f64;
        assert!(
            away.len() == 4 * 48 * 48 && mean < 1.0 && away.iter().all(|&level| level < 64),
            "{icon:?}: {mean}"
        );
    }
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn palettes_are_adopted_as_they_are_and_keep_the_look() {
    let files = ["act", "gpl", "hex", "pal", "txt"].into_iter().flat_map(samples);
    let mut adopted = 0;
    for file in files.filter(|path| !name(path).contains("empty")) {
        let file = file.to_str().unwrap();
        let project = Project::starter();
        project.run_in("", &["adopt", file, "--name", "new"]).exits(0);
        project.run("check").exits(0);
        let (theirs, placed) = (project.colors(file), project.colors("new"));
        assert!(placed.iter().all(|color| theirs.contains(color)), "{file}");

        let channels = |slot: usize| {
            [1, 3, 5].map(|at| u32::from_str_radix(&placed[slot][at..at + 2], 16).unwrap())
        };
        let [ink, white, green, red] = [0, 1, 3, 5].map(channels);
        assert!(
            ink.iter().all(|&level| level < 80) && white.iter().all(|&level| level > 200),
            "{file}"
        );
        assert!(green[1] > green[0].max(green[2]) && red[0] > red[1].max(red[2]) + 60, "{file}");
        adopted += 1;
    }
    assert!(adopted >= 14, "{adopted}");
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn a_palette_picks_from_tailwinds_theme() {
    let project = Project::empty();
    for path in samples("tokens") {
        project.write(name(&path), fs::read(&path).unwrap());
    }
    project.write("p.toml", "tokens = ['tailwind.css']\n[slots]\nred = '{color-red-500}'");
    assert_eq!(project.colors("p.toml"), ["#FB2C36"]);
}

#[test]
#[ignore = "needs the public samples: `.ci/run samples`"]
fn figmas_design_system_makes_a_light_and_a_dark_theme_that_pass_wcag() {
    let project = Project::empty();
    project.run("init --template lvgl").exits(0);
    for path in samples("tokens").iter().filter(|path| name(path).starts_with("sds-")) {
        project.write(&format!("design/{}", name(path)), fs::read(path).unwrap());
    }
    project.write(
        "palettes/light.toml",
        "name = 'Light'
        tokens = ['../design/sds-color.tokens.json', '../design/sds-theme-light.tokens.json']
        [slots]
        paper = '{color.background.default.secondary}'
        card = '{color.background.default.$root}'
        ink = '{color.text.default.$root}'
        gray = '{color.text.brand.secondary}'
        ember = '{color.text.danger.$root}'",
    );
    project.write(
        "palettes/dark.toml",
        "name = 'Dark'\nextends = 'Light'\ntokens = ['../design/sds-theme-dark.tokens.json']",
    );
    project.run("check --deny-warnings").exits(0);
    assert_eq!(project.colors("Light")[..3], ["#F5F5F5", "#FFFFFF", "#1E1E1E"]);
    assert_eq!(project.colors("Dark")[..3], ["#2C2C2C", "#1E1E1E", "#FFFFFF"]);

    project.edit("palettes/light.toml", "brand.secondary", "default.secondary");
    project.run("check").exits(1).says("`color.text.default.secondary` is translucent");
}
