//! Tests that a result which is right, but may surprise the user, comes with a message.

use crate::image_files::rgba_png;
use crate::preview::RED;
use crate::project::{Project, places};

fn image(pixels: &[u32]) -> Project {
    let project = Project::empty();
    project.write("x.png", rgba_png(pixels.len() as _, pixels));
    project
}

#[test]
fn the_summary_gives_the_depth_that_was_written() {
    let colorful: Vec<u32> = (0..300).map(|n| n << 23 | n << 15 | 0xFF).collect();
    image(&colorful)
        .run("convert x.png -o x.bin --display mono --bake")
        .exits(0)
        .says("1 frame, 1 bpp");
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
