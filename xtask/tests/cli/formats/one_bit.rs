//! Tests the layouts of u8g2 and Arduboy2, by reading them back in C.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};

use super::compiler::{self, Language};
use super::specimens::{self, HEIGHT, Specimen, every_group, line, rgb};
use crate::project::Project;

const READER: &str = "#include \"read_one_bit.h\"";

/// Writes the line that a reader prints for a specimen, with 1 where a monochrome panel is lit.
fn lit(specimen: &Specimen) -> String {
    let level = |packed: u16| {
        let [_, r, g, b] = rgb(packed).to_be_bytes();
        u16::from(BinaryColor::from(Rgb888::new(r, g, b)).is_on())
    };
    line(&Vec::from_iter(specimen.pixels.iter().map(|pixel| pixel.map(level))), specimen.width)
}

#[test]
fn an_xbm_is_a_shape_or_else_the_light_pixels_with_a_mask() {
    let (project, specimens) = specimens::project(&every_group(), "format = 'c'\nlayout = 'xbm'");
    project.run("gen").exits(0);
    let (mut calls, mut expected) = (String::new(), Vec::new());
    for each in &specimens {
        let stem = each.stem();
        let mask = format!("{stem}_frames[0].mask");
        calls += &format!("xbm({stem}_pixels, {mask}, {}, {HEIGHT});\n", each.width);
        let shape = Vec::from_iter(each.pixels.iter().map(|it| Some(u16::from(it.is_some()))));
        expected.push(if each.bpp == 1 { line(&shape, each.width) } else { lit(each) });
    }
    assert_eq!(compiler::run(&project, Language::C, READER, &calls), expected);
}

#[test]
fn an_arduboys_sprite_has_its_size_and_its_mask() {
    let (project, specimens) =
        specimens::project(&every_group(), "format = 'c'\nlayout = 'arduboy'");
    project.run("gen").exits(0);
    // Even the solid ones have a mask, since they end within a page.
    let calls = specimens.iter().map(|each| format!("arduboy({}_plus_mask, 1, 0);", each.stem()));
    assert_eq!(
        compiler::run(&project, Language::C, READER, &calls.collect::<String>()),
        Vec::from_iter(specimens.iter().map(lit))
    );
}

#[test]
fn an_arduboys_frames_follow_each_other_and_whole_pages_need_no_mask() {
    let project = Project::small_as("c", "layout = 'arduboy'");
    project.write("art/wall.txt", "xo\n".repeat(8)).run("gen").exits(0);
    let main = "assert(ASSETS_THINGS_KITE_FRAMES == 2 && assets_things_kite_ms[1] == 100);
        arduboy(assets_things_kite_plain_plus_mask, 1, 1);
        arduboy(assets_things_wall_plain_sprite, 0, 0);";
    assert_eq!(
        compiler::run(&project, Language::C, READER, main),
        ["0 0 0 / . 1 . ".to_owned(), ["1 0 "; 8].join("/ ")]
    );
}

#[test]
fn what_the_library_decides_or_cannot_hold_is_refused() {
    Project::small_as("c", "layout = 'xbm'\nbpp = 1")
        .run("gen")
        .exits(1)
        .says("this `layout` decides `bpp`");
    Project::small_as("c", "layout = 'arduboy'\nbit_order = 'lsb'")
        .run("gen")
        .exits(1)
        .says("remove `bit_order`");
    let project = Project::small_as("c", "layout = 'arduboy'");
    project.write("art/wide.txt", "o".repeat(256)).run("gen").exits(1).says("255 pixels a side");
    project.edit("assets.toml", "'c'", "'bin'").run("gen").exits(1).says("for the `c` format");
}
