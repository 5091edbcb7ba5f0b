//! Tests image files in a project, wherever a grid can be used.

use gif::DisposalMethod::{Background, Keep, Previous};
use gridsprite::{Diagnostic, Level};

use crate::image_files::{aseprite, bmp, gif, indexed_png, png, rgba_png};
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::{Project, places};

/// Makes the small project, with a group `g` that holds this one file.
pub fn with_image(name: &str, bytes: &[u8], options: &str) -> Project {
    let project = Project::small();
    project
        .write(name, bytes)
        .append("assets.toml", &format!("[[sprites]]\nname = 'g'\nfiles = '{name}'\n{options}\n"));
    project
}

fn frames(project: &Project, sprite: &str, count: usize) -> Vec<Vec<u32>> {
    project
        .run(&format!("preview p.png --sprite g/{sprite} --frame {count}"))
        .exits(1)
        .says("there is no frame");
    (0..count)
        .map(|frame| Picture::of(project, &format!("--sprite g/{sprite} --frame {frame}")).pixels)
        .collect()
}

/// Returns each frame's duration, from the index of a `bin` output.
fn timing(project: &Project, sprite: &str) -> Vec<u64> {
    frame_keys(project, sprite, "ms").iter().map(|ms| ms.as_u64().unwrap()).collect()
}

/// Generates a `bin` output in `raw`, and returns the last group's sprites from its index.
pub fn indexed_sprites(project: &Project) -> Vec<serde_json::Value> {
    let manifest =
        "extends = 'assets.toml'\nversion = 1\noutputs = [{ format = 'bin', path = 'raw' }]";
    project.write("raw.toml", manifest).run("gen --manifest raw.toml").exits(0);
    let index: serde_json::Value = serde_json::from_str(&project.read("raw/index.json")).unwrap();
    index["groups"].as_array().unwrap().last().unwrap()["sprites"].as_array().unwrap().clone()
}

/// Returns what the index gives for this key, for each frame of a sprite in the last group.
pub fn frame_keys(project: &Project, sprite: &str, key: &str) -> Vec<serde_json::Value> {
    let sprites = indexed_sprites(project);
    let frames = &sprites.iter().find(|entry| entry["name"] == sprite).unwrap()["frames"];
    frames.as_array().unwrap().iter().map(|frame| frame[key].clone()).collect()
}

#[test]
fn an_image_gives_the_same_code_as_its_grid_with_or_without_a_legend() {
    let picture = rgba_png(3, &[0, BLACK, 0xFF00_0000, BLACK, WHITE, BLACK]);
    for (grid, options) in
        [(".0.\n010", ""), (".o.\noxo", "legend = '.ox'\nskins.a = { o = 'rim', x = 1 }")]
    {
        let [drawn, typed] =
            [("s.png", &picture[..]), ("s.txt", grid.as_bytes())].map(|(name, bytes)| {
                let project = with_image(name, bytes, options);
                project.run("gen").exits(0);
                project.read("out/assets.rs")
            });
        assert!(drawn == typed, "{options}");
    }
}

#[test]
fn every_kind_of_still_keeps_opaque_black_and_white() {
    let grey = |depth, data: &[u8]| png(4, 1, data, |encoder| encoder.set_depth(depth));
    for (name, bytes) in [
        ("s.png", grey(png::BitDepth::One, &[0b0110_0000])),
        ("s.png", grey(png::BitDepth::Sixteen, &[0, 0, 255, 255, 255, 255, 0, 0])),
        ("s.png", indexed_png(4, &[WHITE, BLACK], &[1, 0, 0, 1])),
        ("s.bmp", bmp(&[BLACK, WHITE], &[0, 1, 1, 0])),
        ("s.bmp", bmp(&[], &[0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0])),
    ] {
        assert_eq!(frames(&with_image(name, &bytes, ""), "s", 1), [[BLACK, WHITE, WHITE, BLACK]]);
    }
}

#[test]
fn gif_frames_are_composed_and_keep_their_timing() {
    let frames_given =
        [(0, &[0, 1, 2][..], Keep), (1, &[3], Previous), (2, &[3], Background), (0, &[1], Keep)];
    let bytes = gif(&[BLACK, WHITE, BLUE, RED], &frames_given);
    let project = with_image("s.gif", &bytes, "");
    assert_eq!(
        frames(&project, "s", 4),
        [[BLACK, 0, BLUE], [BLACK, RED, BLUE], [BLACK, 0, RED], [BLACK, 0, 0]]
    );
    assert_eq!(timing(&project, "s"), [50, 100, 150, 200]);
    assert_eq!(timing(&with_image("s.gif", &bytes, "frame_ms = 7"), "s"), [7; 4]);
}

#[test]
fn aseprite_gives_visible_layers_linked_cels_and_a_sprite_for_each_tag() {
    let project = with_image("s.aseprite", &aseprite(&[BLACK, WHITE, BLUE, RED]), "");
    let [a, b, c] = [[BLACK, WHITE], [WHITE, 0], [RED, RED]];
    assert_eq!(frames(&project, "s", 4), [a, b, a, c]);
    assert_eq!(frames(&project, "s-bounce", 4), [a, b, a, b]);
    assert_eq!(frames(&project, "s-back", 2), [c, a]);
    assert_eq!(
        (timing(&project, "s-bounce"), timing(&project, "s-back")),
        (vec![10, 20, 30, 20], vec![40, 30])
    );
}

#[test]
fn a_sheet_is_cut_row_by_row_and_must_divide_evenly() {
    let sheet = rgba_png(4, &[BLACK, WHITE, RED, 0, BLUE, BLUE, 0, 0]);
    let cut = with_image("s.png", &sheet, "cell = [2, 1]\nsize = [2, 1]");
    assert_eq!(frames(&cut, "s", 4), [[BLACK, WHITE], [RED, 0], [BLUE, BLUE], [0, 0]]);
    with_image("s.png", &sheet, "cell = [3, 1]")
        .run("gen")
        .exits(1)
        .says("4 x 2, which does not divide into cells of 3 x 1");
    with_image("s.png", &sheet, "size = [2, 1]").run("gen").exits(1).says("is 4 x 2, not 2 x 1");
    with_image("s.png", &sheet, "transparent = false")
        .run("gen")
        .exits(1)
        .says("transparent at (3, 0)");
}

#[test]
fn a_stray_colour_is_reported_once_or_mapped_to_the_nearest() {
    let (pink, navy) = (0xF020_20FF, 0x0000_84FF);
    let picture = rgba_png(2, &[BLACK, BLACK, navy, pink, pink, navy]);
    let project = with_image("a.png", &picture, "");
    project.write("b.png", &picture).edit("assets.toml", "'a.png'", "'?.png'");
    let findings = project.findings("gen", 1);
    assert_eq!(places(&findings), ["color a.png:1:1"; 2]);
    assert_eq!(
        findings[1]["message"],
        "#F02020, first at (1, 1), is not in palette `Day`; the nearest is slot 3, #FF0000"
    );
    assert_eq!(
        frames(&with_image("s.png", &picture, "match = 'nearest'"), "s", 1),
        [[BLACK, BLACK, BLUE, RED, RED, BLUE]]
    );
    assert_eq!(with_image("s.png", &picture, "palette = 'Night'").findings("gen", 1).len(), 1);
}

#[test]
fn partial_alpha_is_cut_with_one_warning_unless_a_threshold_is_written() {
    let picture = rgba_png(3, &[0xFF00_007F, 0xFF00_0080, 0xFF00_00C8]);
    for (options, expected) in [("", [0, RED, RED]), ("alpha_threshold = 200", [0, 0, RED])] {
        let project = with_image("s.png", &picture, options);
        project.edit("assets.toml", "\"rust\"", "'c'");
        let warnings = if options.is_empty() { &["alpha s.png:1:1"][..] } else { &[] };
        assert_eq!(places(&project.findings("gen", 0)), warnings);
        assert_eq!(frames(&project, "s", 1), [expected]);
    }
}

#[test]
fn sixteen_bits_take_any_colour() {
    let picture = rgba_png(3, &[0x1234_56FF, 0, BLACK]);
    let project = with_image("s.png", &picture, "bpp = 16");
    assert_eq!(frames(&project, "s", 1), [[0x1035_52FF, 0, BLACK]]);
    project.run("check").exits(0).says("16     33");
    project
        .append("assets.toml", "[[contrast]]\nsprites = 'g'\non = 0")
        .run("check")
        .exits(1)
        .says("no inks");
    with_image("s.txt", b"1", "bpp = 16").run("check").exits(1).says("takes only images");
}

#[test]
fn all_256_slots_can_be_drawn() {
    let colors: Vec<u32> =
        (0..256).map(|n| (n % 16 * 17) << 24 | (n / 16 * 17) << 16 | 0xFF).collect();
    let project = with_image("s.png", &rgba_png(16, &colors), "palette = 'big'\nindices = 'slots'");
    project.write("palettes/big.png", rgba_png(16, &colors)).edit(
        "assets.toml",
        "version = 1",
        "version = 1\nthemes = 'Day'",
    );
    project.run("gen").exits(0);
    assert!(project.read("out/assets.rs").contains("0xFD, 0xFE, 0xFF,"));
}

#[test]
fn mislabelled_and_oversized_files_are_named_for_what_they_are() {
    let picture = rgba_png(1, &[RED]);
    let mut huge = gif(&[BLACK, WHITE], &[(0, &[0], Keep)]);
    huge[6..10].fill(0xFF);
    for (name, bytes, cause) in [
        ("s.gif", &picture[..], "is named as a GIF image, but seems to be a PNG image"),
        ("s.png", b"\xFF\xD8\xFF\xE0\0\x10JFIF", "seems to be a JPEG image"),
        ("s.png", b"RIFF\x10\0\0\0WEBPVP8L", "seems to be a WebP image"),
        ("s.png", b"version https://git-lfs", "Git LFS"),
        ("s.png", b"", "is empty"),
        ("s.bmp", b"..oo..", "does not start like one"),
        ("s.gif", &huge, "65535 x 65535"),
    ] {
        with_image(name, bytes, "").run("gen").exits(1).says(cause);
    }
}

fn one_of_each_format() -> [(&'static str, Vec<u8>); 4] {
    let palette = [BLACK, WHITE, BLUE, RED];
    [
        ("s.png", indexed_png(2, &palette, &[0, 1, 2, 3])),
        ("s.bmp", bmp(&palette, &[0, 1, 2, 3])),
        ("s.gif", gif(&palette, &[(0, &[0, 1, 2], Keep), (1, &[3], Keep)])),
        ("s.ase", aseprite(&palette)),
    ]
}

/// Writes a file, and returns what `verify` finds. That runs in this process, so a panic fails the
/// test.
fn findings_with(project: &Project, name: &str, bytes: &[u8]) -> Vec<Diagnostic> {
    let (Ok(findings) | Err(findings)) =
        gridsprite::verify(project.write(name, bytes).path("assets.toml"));
    findings.iter().cloned().collect()
}

fn refuses(finding: &Diagnostic, name: &str) -> bool {
    finding.level() == Level::Error
        && matches!(finding.code(), "image" | "limit")
        && finding.message().contains(name)
}

#[test]
fn a_truncated_file_never_passes_in_silence() {
    for (name, bytes) in one_of_each_format() {
        let project = with_image(name, &bytes, "");
        for length in (0..bytes.len()).rev().step_by(1 + bytes.len() / 60) {
            let findings = findings_with(&project, name, &bytes[..length]);
            // A GIF that is cut after a frame cannot be told from one that only lacks a trailer.
            let lacks_trailer =
                name == "s.gif" && matches!(bytes[length..], [b';'] | [b'!', 0xF9, ..]);
            let is_reported = refuses(&findings[0], name) || lacks_trailer;
            assert!(is_reported, "{name} cut to {length}: {findings:?}");
        }
    }
}

#[test]
fn a_damaged_file_is_read_or_is_blamed_by_name() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (name, bytes) in one_of_each_format() {
        let project = with_image(name, &bytes, "");
        project.run("gen").exits(0);
        assert!(findings_with(&project, name, &bytes).is_empty());

        let mut refusals = 0;
        for _ in 0..150 {
            let mut damaged = bytes.clone();
            let at = rng.usize(..bytes.len());
            damaged[at] ^= rng.choice([1, 2, 5, 128, 255]).unwrap();
            let findings = findings_with(&project, name, &damaged);
            let context = format!("{name} with byte {at} as {}: {findings:?}", damaged[at]);
            // `stale` means that the file was read, as another picture than before.
            for finding in findings.iter().filter(|finding| finding.code() != "stale") {
                assert!(finding.file().ends_with(name), "{context}");
            }
            let is_refused = findings.iter().any(|finding| refuses(finding, name));
            // Only PNG has checksums, and they must keep any other picture out.
            assert!(name != "s.png" || is_refused || findings.is_empty(), "{context}");
            refusals += usize::from(is_refused);
        }
        assert!(refusals >= 15, "only {refusals} of the damaged copies of {name} were refused");
    }
}

#[test]
fn an_optimised_png_may_lack_its_black_entry_and_its_end() {
    const END_CHUNK_BYTES: usize = 12;
    let whole = indexed_png(2, &[RED, BLUE], &[1, 2]);
    for picture in [&whole[..], &whole[..whole.len() - END_CHUNK_BYTES]] {
        let project = Project::empty();
        project.write("s.png", picture).run("convert s.png -o out.png").exits(0);
        assert_eq!(Picture::read(&project, "out.png").pixels, [BLUE, BLACK]);
    }
}

#[test]
fn full_colour_is_previewed_exactly_as_a_grey_display_shows_it() {
    let project = Project::small();
    project
        .edit("assets.toml", "\n", "\ndisplay = 'gray4'\n")
        .write("a.png", rgba_png(2, &[0x2222_22FF, 0]));
    project.append("assets.toml", "[[sprites]]\nname = 'photos'\nfiles = 'a.png'\nbpp = 16\n");
    assert_eq!(Picture::of(&project, "--sprite photos/a").pixels, [0x2222_22FF, 0]);
}
