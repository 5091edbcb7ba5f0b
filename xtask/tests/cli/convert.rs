//! Tests `convert`, which needs no manifest.

use std::fs;

use gif::DisposalMethod::Keep;

use crate::image_files::{aseprite, bmp, gif, indexed_png, packed_bmp, rgba_png};
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::Project;

fn bin(name: &str, bytes: &[u8], arguments: &str) -> Vec<u8> {
    let project = Project::empty();
    project.write(name, bytes).write("p.hex", "000000\nffffff\n0000ff\nff0000");
    project.run(&format!("convert {name} -o out.bin {arguments}")).exits(0);
    fs::read(project.path("out.bin")).unwrap()
}

fn many_colors(count: u32) -> Vec<u32> {
    (0..count).map(|n| (n % 32 * 8) << 24 | (n / 32 * 8) << 8 | 0xFF).collect()
}

#[test]
fn many_inputs_come_out_right_or_not_at_all() {
    let project = Project::empty();
    let palette: Vec<u32> = (0..=255).map(|level| level << 8 | 0xFF).collect();
    let names: Vec<String> = (0..100).map(|index| format!("{index}.png")).collect();
    for (index, name) in (0..).zip(&names) {
        project.write(name, indexed_png(1, &palette, &[index]));
    }
    let convert = format!("convert {} --format bin -o", names.join(" "));
    project.run(&format!("{convert} out/")).exits(0);
    let written = project.files("out");
    assert!(
        written.len() == 100 && (0..100).all(|index| written[&format!("{index}.bin")] == [index])
    );

    project.write("3.png", "x").write("97.png", "x");
    let findings = project.findings(&format!("{convert} other/"), 1);
    assert_eq!(crate::project::places(&findings), ["image 3.png:1:1", "image 97.png:1:1"]);
    assert!(!project.path("other").exists());
}

#[test]
fn an_indexed_image_keeps_its_indices_and_its_repeats() {
    let palette = [RED, BLACK, RED, WHITE];
    assert_eq!(
        bin("s.png", &indexed_png(5, &palette, &[2, 0, 3, 1, 2]), ""),
        [0b1000_1101, 0b1000_0000]
    );
    assert_eq!(bin("s.bmp", &bmp(&palette, &[2, 0, 3, 1]), "--bpp 4"), [0x20, 0x31]);
    assert_eq!(bin("s.png", &indexed_png(2, &many_colors(200), &[1, 0]), "--bpp 1"), [0x80]);
}

#[test]
fn bmp_indices_survive_every_depth_and_run_lengths() {
    for (bits, compression, row) in [
        (1, 0, &[0b0110_0000, 0, 0, 0][..]),
        (4, 0, &[0x01, 0x10, 0, 0]),
        (4, 2, &[2, 0x01, 2, 0x10, 0, 1]),
        (8, 1, &[1, 0, 2, 1, 1, 0, 0, 1]),
        (8, 1, &[1, 0, 2, 1, 3, 0, 0, 1]),
    ] {
        assert_eq!(
            bin("s.bmp", &packed_bmp(&[RED, RED], bits, compression, row), ""),
            [0b0110_0000]
        );
    }
}

#[test]
fn a_transparent_index_moves_to_the_front_and_the_rest_keep_their_order() {
    assert_eq!(
        bin("s.png", &indexed_png(4, &[RED, BLACK, 0, WHITE], &[0, 1, 2, 3]), "--bpp 4"),
        [0x12, 0x03]
    );
    let palette = [BLACK, WHITE, BLUE, RED];
    assert_eq!(bin("s.gif", &gif(&palette, &[(0, &[0, 1, 3], Keep)]), "--bpp 8"), [1, 0, 3]);
    assert_eq!(bin("s.ase", &aseprite(&palette), "--bpp 4"), [0x12, 0x20, 0x12, 0x33]);
}

#[test]
fn other_images_get_a_palette_of_their_own_or_the_one_named() {
    assert_eq!(bin("s.png", &rgba_png(4, &[RED, BLACK, 0, RED]), "--bpp 4"), [0x12, 0x01]);
    assert_eq!(
        bin("s.png", &rgba_png(2, &[WHITE, BLACK]), ""),
        [0x80],
        "greys go from dark to light"
    );
    assert_eq!(
        bin("s.png", &rgba_png(2, &[RED, 0x0000_F0FF]), "--palette p.hex --match nearest --bpp 4"),
        [0x32]
    );
    assert_eq!(bin("s.png", &rgba_png(2, &[0, RED]), "--palette p.hex --bpp 4"), [0x03]);
}

#[test]
fn slot_0_beside_transparency_moves_up_only_where_the_colours_go_with_it() {
    let project = Project::empty();
    project.write("s.png", rgba_png(2, &[0, BLACK])).write("p.hex", "000000\nffffff");
    project.run("convert s.png -o s.bin --palette p.hex").exits(1).says("slot 0 and transparency");
    assert!(project.findings("convert s.png -o out.png --palette p.hex", 0).is_empty());
    assert_eq!(Picture::read(&project, "out.png").pixels, [0, BLACK]);
}

#[test]
fn a_transparent_entry_that_no_pixel_uses_changes_nothing() {
    let colors = [BLACK, WHITE, BLUE, RED];
    let after = indexed_png(4, &[BLACK, WHITE, BLUE, RED, 0], &[0, 1, 2, 3]);
    for flags in ["", "--bpp 2", "--bpp 8"] {
        assert_eq!(
            bin("s.png", &after, flags),
            bin("s.png", &indexed_png(4, &colors, &[0, 1, 2, 3]), flags)
        );
    }
    assert_eq!(bin("s.png", &after, "--bpp 2"), [0b00_01_10_11]);
    let between = indexed_png(3, &[BLACK, WHITE, 0, RED], &[0, 1, 3]);
    assert_eq!(bin("s.png", &between, "--bpp 8"), [0, 1, 3]);
    let used = indexed_png(3, &[BLACK, WHITE, 0, RED], &[0, 2, 3]);
    assert_eq!(bin("s.png", &used, "--bpp 8"), [1, 0, 3]);
}

#[test]
fn more_than_256_colours_go_to_rgb565_with_a_mask() {
    let mut pixels = many_colors(264);
    assert_eq!(bin("s.png", &rgba_png(8, &pixels[..256]), "").len(), 256);
    assert_eq!(bin("s.png", &rgba_png(8, &pixels), "").len(), 2 * 264);
    pixels[2] = 0;
    let bytes = bin("s.png", &rgba_png(8, &pixels), "");
    assert_eq!(
        (bytes.len(), &bytes[..4], bytes[2 * 264]),
        (2 * 264 + 33, &[0, 0, 0x08, 0][..], 0b1101_1111)
    );
}

#[test]
fn cells_and_frames() {
    let sheet = indexed_png(4, &many_colors(8), &[0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(bin("s.png", &sheet, "--cell 2x2"), [0x01, 0x45, 0x23, 0x67]);
    assert_eq!(bin("s.png", &sheet, "--cell 2,1 --frame 2"), [0x45]);
}

#[test]
fn a_png_is_what_the_display_shows() {
    let project = Project::empty();
    project.write("s.png", rgba_png(3, &[0x1234_56FF, 0, BLACK]));
    for depth in [2, 16] {
        project.run(&format!("convert s.png -o shown.png --bpp {depth}")).exits(0);
        assert_eq!(Picture::read(&project, "shown.png").pixels, [0x1035_52FF, 0, BLACK]);
    }
}

#[test]
fn a_grid_with_its_palette_and_manifest_loses_nothing() {
    let all: Vec<u8> = (0..=255).collect();
    for (name, bytes) in [
        ("s.ase", aseprite(&[BLACK, WHITE, BLUE, RED])),
        ("s.png", indexed_png(3, &[RED, BLACK, RED], &[2, 1, 0])),
        ("s.png", indexed_png(16, &many_colors(256), &all)),
        ("s.png", rgba_png(4, &[&many_colors(39)[..], &[0]].concat())),
    ] {
        let project = Project::empty();
        project.write(name, bytes);
        for out in ["grids/s.txt", "direct.rs"] {
            project.run(&format!("convert {name} -o {out}")).exits(0);
        }
        project.append("grids/s.assets.toml", "[[outputs]]\nformat = 'rust'\npath = '.'");
        project.run("gen --manifest grids/s.assets.toml").exits(0);
        // Picks the pixel bytes, the timing and the palette out of generated Rust.
        let data = |file: &str| {
            let code = project.read(file);
            let (groups, palettes) = code.split_once("mod gridsprite_palettes").unwrap();
            let bytes = groups.lines().map(str::trim).filter(|line| line.starts_with("0x"));
            // Each tag's grid is a group of its own, which repeats the headers.
            let is_timing = |line: &&str| {
                line.contains("ms: ")
                    || line.trim().starts_with(char::is_numeric) && !line.contains("0x")
            };
            let mut frames: Vec<&str> =
                groups.lines().filter(|line| is_timing(line) || line.contains("width: ")).collect();
            frames.sort_unstable();
            frames.dedup();
            let colors = palettes.lines().filter(|line| line.contains("rgb565(0x"));
            bytes.chain(frames).chain(colors).map(str::to_owned).collect::<Vec<_>>()
        };
        assert!(data("direct.rs").len() >= 3);
        assert_eq!(data("grids/assets.rs"), data("direct.rs"));
    }
}

#[test]
fn several_inputs_fill_a_folder_or_leave_it_alone() {
    let project = Project::empty();
    project
        .write("a.v2.png", rgba_png(1, &[RED]))
        .write("b.bmp", bmp(&[BLACK, WHITE], &[0, 1, 1, 0]))
        .write("bad.png", "");
    project.run("convert a.v2.png bad.png -o out --format bin").exits(1);
    project.run("convert b.bmp b.bmp -o out --format bin").exits(1).says("written twice");
    assert!(!project.path("out").exists());
    project.run("convert a.v2.png b.bmp -o out --format bin").exits(0);
    assert_eq!(
        Vec::from_iter(project.files("out")),
        [("a.v2.bin".into(), vec![0]), ("b.bin".into(), vec![0x60])]
    );
}

#[test]
fn a_font_keeps_its_depth_whatever_the_display() {
    let font = |flags: &str| bin("f.txt", b".#\n#.\n", &format!("--glyphs a {flags}"));
    assert_ne!(font("--bpp 4"), font(""));
    assert_eq!(font("--bpp 4 --display gray4"), font("--bpp 4"));
}

#[test]
fn refusals() {
    let project = Project::empty();
    project
        .write("s.png", rgba_png(3, &[RED, BLACK, WHITE]))
        .write("photo.png", rgba_png(1, &many_colors(300)));
    project.write("p.hex", "000000\nffffff");
    let before = project.files("");
    for (arguments, cause) in [
        ("s.png -o o.bin --bpp 1", "needs 3 colours"),
        ("photo.png -o o.bin --bpp 8", "more than 256 colours"),
        ("photo.png -o o.txt", "a grid holds 256"),
        ("s.png -o o.bin --frame 1", "has 1 frame"),
        ("s.png -o o.bin --cell 2", "does not divide"),
        ("s.png -o o.bin --palette p.hex", "#FF0000, first at (0, 0)"),
        ("s.png -o ./s.png", "is an input"),
        ("p.hex -o o.bin", "no image at all"),
        ("none.png -o o.bin", "cannot read"),
    ] {
        project.run(&format!("convert {arguments}")).exits(1).says(cause);
    }
    for arguments in
        ["s.png -o o.xyz", "s.png -o o/", "s.png photo.png -o o.bin", "s.png -o o.bin --bpp 3"]
    {
        project.run(&format!("convert {arguments}")).exits(2);
    }
    assert!(project.files("") == before);
}
