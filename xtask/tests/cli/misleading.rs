//! Results that are right, but not what their user expects, come with a word.

use crate::image_files::rgba_png;
use crate::preview::{BLACK, BLUE, RED, WHITE};
use crate::project::{Project, places};

fn image(pixels: &[u32]) -> Project {
    let project = Project::empty();
    project.write("x.png", rgba_png(pixels.len() as _, pixels));
    project
}

#[test]
fn a_display_without_bake_names_the_flag_and_keeps_its_bytes() {
    let project = image(&[WHITE, RED]);
    project
        .run("convert x.png -o x.bin --display mono")
        .exits(0)
        .says("add `--bake`")
        .says("indices");
    assert_eq!(project.files("")["x.bin"], [0b0100_0000]);
    project.run("convert x.png -o x.h --display gray4 --bpp 16").exits(0).says("are RGB565");
    for quiet in ["x.bin", "x.bin --display mono --bake", "y.png --display mono"] {
        assert_eq!(places(&project.findings(&format!("convert x.png -o {quiet}"), 0)), [""; 0]);
    }
}

#[test]
fn the_summary_gives_the_depth_that_was_written() {
    let colorful: Vec<u32> = (0..300).map(|n| n << 14 | 0xFF).collect();
    image(&colorful)
        .run("convert x.png -o x.bin --display mono --bake")
        .exits(0)
        .says("1 frame, 1 bpp");
}

#[test]
fn a_sprite_that_the_display_leaves_blank_is_warned_of() {
    for (pixels, display, is_blank) in [
        (&[BLACK, 0][..], "mono", true),
        (&[BLUE, 0], "mono", true),
        (&[RED, BLUE], "mono", true),
        (&[BLUE], "mono", true),
        (&[WHITE, 0], "mono", false),
        (&[WHITE, BLACK], "mono", false),
        (&[BLACK], "mono", false),
        (&[0], "mono", false),
        (&[RED, 0], "gray4", false),
        (&[BLACK, 0], "rgb332", false),
    ] {
        for out in ["x.h --bake", "x.png.png", "x.png.png --bpp 16"] {
            let findings =
                image(pixels).findings(&format!("convert x.png --display {display} -o {out}"), 0);
            let expected: &[&str] = if is_blank { &["blank x.png:1:1"] } else { &[] };
            assert_eq!(places(&findings), expected, "{pixels:x?} on {display} as {out}");
        }
    }
}

#[test]
fn a_dark_sprite_on_a_known_light_ground_is_not_blank_unless_it_is_baked() {
    let project = Project::small();
    project
        .edit("assets.toml", "version = 1", "version = 1\ndisplay = 'mono'")
        .write("art/kite.txt", ".o");
    project.edit("assets.toml", "sky = \"blue\"", "sky = 1").edit("assets.toml", "\"rust\"", "'c'");
    let blanks = || {
        places(&project.findings("check", 0)).into_iter().filter(|place| place.starts_with("blank"))
    };
    assert_eq!(blanks().count(), 0);
    project.append("assets.toml", "bake = true\n");
    assert_eq!(Vec::from_iter(blanks()), ["blank art/kite.txt:1:1"]);
}

#[test]
fn asking_for_transparency_that_no_pixel_has_is_warned_of() {
    let project = Project::small();
    project.append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 'g.*'\ntransparent = true\n");
    assert_eq!(
        places(&project.write("g.txt", "03").findings("gen", 0)),
        ["alpha assets.toml:26:15"]
    );
    assert_eq!(places(&project.write("g.txt", ".3").findings("gen", 0)), [""; 0]);
}

#[test]
fn indexed_lvgl_images_say_that_they_cannot_be_scaled() {
    let project = image(&[RED, BLUE]);
    project.run("convert x.png -o x.c").exits(0).says("cannot scale or rotate").says("--bpp 16");
    assert!(project.read("x.c").contains("// LVGL cannot scale or rotate"));
    let run = project.run("convert x.png -o x.c --bpp 16").exits(0);
    assert!(!(run.stderr + &project.read("x.c")).contains("rotate"));
}

#[test]
fn converted_files_cannot_share_an_identifier() {
    let project = Project::empty();
    for name in ["a-b", "a_b", "c"] {
        project.write(&format!("{name}.png"), rgba_png(1, &[RED]));
    }
    for format in ["c", "lvgl", "pixelroot32"] {
        let run = project.run(&format!("convert a-b.png c.png a_b.png -o out/ --format {format}"));
        run.exits(1).says("`a-b.png` and `a_b.png` would both define");
        assert!(!project.path("out").exists());
    }
    project.run("convert a-b.png a_b.png -o out/ --format bin").exits(0);
}
