//! Tests pictures that are longer than a frame can be, and shaping that would spoil a picture.

use crate::decoding::pixels_with;
use crate::image_files::{indexed_png, rgba_png};
use crate::preview::{BLUE, RED, WHITE};
use crate::project::Project;

/// Makes a strip of 9600 x 2 that is red but for its last 600 columns.
fn strip() -> Vec<u8> {
    indexed_png(9600, &[RED, BLUE], &[vec![0; 9000], vec![1; 600]].concat().repeat(2))
}

#[test]
fn a_long_picture_can_be_resized_cropped_or_cut() {
    let (red, blue) = ([255, 0, 0], [0, 0, 255]);
    assert_eq!(pixels_with(&strip(), "--resize 16x1 --fit stretch")[14..], [red, blue]);
    assert_eq!(pixels_with(&strip(), "--crop 8999,0,2,1"), [red, blue]);
    assert_eq!(pixels_with(&strip(), "--cell 2x2 --frame 4799"), [blue; 4]);
    let project = Project::empty();
    project.write("s.png", strip()).run("extract s.png -o s.hex").exits(0).says("2 colours");
    let group = "name = 'g'\nfiles = 's.png'\ncolors = 2\nregions.end = [9598, 0, 2, 2]";
    project
        .write("assets.toml", format!("version = 1\n[[sprites]]\n{group}"))
        .run("check")
        .exits(0);
}

#[test]
fn a_finished_frame_must_fit_the_outputs() {
    let run = Project::empty().write("s.png", strip()).run("convert s.png -o s.h").exits(1);
    run.says("9600 x 2, and the limit is 8192 x 8192").says("`--cell`");
}

#[test]
fn a_key_that_only_just_misses_the_background_is_refused() {
    let project = Project::empty();
    project.write("s.png", rgba_png(2, &[0xF800_F8FF, RED]));
    project.run("convert s.png -o s.bin --key #FF00FF").exits(1).says("pixel is #F800F8");
    project.run("convert s.png -o s.bin --key corner").exits(0);
}

#[test]
fn shaping_that_leaves_nothing_is_refused() {
    let project = Project::empty();
    project.write("s.png", rgba_png(4, &[WHITE, 0, 0, 0]));
    let convert =
        |flags: &str| project.run(&format!("convert s.png -o s.bin --alpha keep {flags}"));
    convert("--resize 1x1 --filter nearest").exits(1).says("nothing is left of `s` at 1 x 1");
    convert("--resize 1x1").exits(0);
    project.run("convert s.png -o s.bin --matte #FFF").exits(1).says("shows on its matte");
    project.run("convert s.png -o s.bin --matte #000").exits(0);
}
