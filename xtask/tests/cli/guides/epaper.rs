//! Runs the manual's recipes for GxEPD2 against a model of its drivers, and of what panels show.

use std::process::Command;

use super::Reader;
use crate::image_files::rgba_png;
use crate::project::{Project, Run, repository};

/// Makes a photo of one colour as the command says, and returns the inks that the panel then shows.
fn inks_shown(command: &str, sketch: &str, color: u32) -> String {
    let reader = Reader { project: Project::empty(), folder: String::new() };
    let project = &reader.project;
    project.write("photo.png", rgba_png(4, &[color; 16]));
    reader.shell(&command.replace("photo.jpg", "photo.png")).exits(0);
    project.write("gxepd2.h", include_str!("gxepd2.h"));
    let includes = "#include \"gxepd2.h\"\n#include \"photo.h\"";
    project.write("main.c", format!("{includes}\nint main(void) {{\n{sketch}}}\n"));
    Run::of(Command::new("cc").args(["main.c", "-o", "sketch"]).current_dir(project.path("")))
        .exits(0);
    Run::of(&mut Command::new(project.path("sketch"))).exits(0).stdout
}

#[test]
fn each_recipe_fills_its_panel_with_the_right_ink() {
    let manual = std::fs::read_to_string(repository().join("docs/reference/displays.md")).unwrap();
    let blocks = |kind| manual.split("```").filter_map(move |block| block.strip_prefix(kind));
    let recipes = Vec::from_iter(blocks("sh\n").zip(blocks("cpp\n")));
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
