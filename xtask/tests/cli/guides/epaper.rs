//! Runs the manual's recipes for GxEPD2 against a mock of its drivers, which prints the inks shown.

use std::process::Command;

use super::page::Page;
use super::reader::Reader;
use crate::image_files::rgba_png;
use crate::project::Run;

/// Converts a photo of one colour with the command, draws it with the sketch, and returns the inks
/// that the panel shows.
fn inks_shown(command: &str, sketch: &str, color: u32) -> String {
    let mut reader = Reader::new();
    reader.project.write("photo.png", rgba_png(4, &[color; 16]));
    reader.run(command).unwrap();
    let project = &reader.project;
    project.write("gxepd2.h", include_str!("gxepd2.h"));
    let includes = "#include \"gxepd2.h\"\n#include \"photo.h\"";
    project.write("main.c", format!("{includes}\nint main(void) {{\n{sketch}}}\n"));
    Run::of(Command::new("cc").args(["main.c", "-o", "sketch"]).current_dir(project.path("")))
        .exits(0);
    Run::of(&mut Command::new(project.path("sketch"))).exits(0).stdout
}

#[test]
fn each_recipe_fills_its_panel_with_the_right_ink() {
    let blocks = Page::read("docs/reference/displays.md").blocks();
    // A recipe is a command followed by a sketch.
    let pairs = blocks.windows(2).filter(|pair| pair[0].label == "sh" && pair[1].label == "cpp");
    let recipes = Vec::from_iter(pairs.map(|pair| (&pair[0].text, &pair[1].text)));
    let [three_inks, six_inks] = recipes[..] else { panic!("the page has other recipes") };
    for ((command, sketch), color, ink) in [
        (three_inks, 0x0000_00FF, "black"),
        (three_inks, 0xFF00_00FF, "red"),
        (six_inks, 0xFFFF_00FF, "yellow"),
        (six_inks, 0x00FF_00FF, "green"),
    ] {
        assert_eq!(inks_shown(command, sketch, color), ink);
    }
}
