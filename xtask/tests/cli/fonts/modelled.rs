//! Tests which outputs model a font that has `compress = "smallest"`, and what they count for it.

use crate::project::Project;
use crate::sizes::{bytes, sizes};

/// Makes a project whose font has `compress = "smallest"`. Its `A` and `B` are waves of 2 bits,
/// which are wider than one strip and than two.
pub fn wide_project(keys: &str, output: &str) -> Project {
    let glyph = |width: usize| {
        let shade = |x: usize, y: usize| b"..-+##+-"[((x + width) / 3 + y / 2) % 8] as char;
        let row = |y: usize| String::from_iter((0..width).map(|x| shade(x, y))) + "\n";
        String::from_iter((0..14).map(row))
    };
    let manifest = format!(
        "version = 1\noutputs = [{{ {output} }}]\n[[fonts]]\nname = 'f'\nfile = 'f.txt'\n\
         glyphs = 'AB'\nlegend = '.-+#'\ncompress = 'smallest'\n{keys}\n"
    );
    let project = Project::empty();
    project.write("assets.toml", manifest).write("f.txt", [glyph(70), glyph(131)].join("\n"));
    project
}

#[test]
fn the_fonts_key_the_outputs_key_and_the_flag_give_the_same_file() {
    let project = wide_project("", "format = 'bin', path = 'out'");
    project.run("gen").exits(0);
    let file = project.files("out").remove("f.bin").unwrap();
    assert_eq!((&file[..4], file.len()), (&b"GSF\x03"[..], bytes(&sizes(&project))));

    project.run("convert f.txt --glyphs AB --legend .-+# --compress smallest -o c/f.bin").exits(0);
    assert_eq!(project.files("c")["f.bin"], file);

    project.edit("assets.toml", "compress = 'smallest'", "compress = 'none'");
    project.edit("assets.toml", "'out'", "'out', compress = 'smallest'").run("gen").exits(0);
    assert_eq!(project.files("out")["f.bin"], file);

    project.edit("assets.toml", "'smallest'", "'auto'").run("gen").exits(0);
    let quick = project.files("out").remove("f.bin").unwrap();
    assert!(quick.starts_with(b"GSF\x01") && quick.len() > file.len());
}

#[test]
fn sizes_counts_the_programs_copy_of_an_external_fonts_model() {
    let lvgl = wide_project("external = true", "format = 'lvgl', path = 'out'");
    lvgl.run("gen").exits(0);
    let file = lvgl.files("out").remove("assets_f_font.bin").unwrap();
    let source = lvgl.read("out/assets.c");
    let listed = source.split_once("_Model[] = ").unwrap().1.split_once(';').unwrap().0;
    let model = listed.matches("0x").count();
    assert_eq!(bytes(&sizes(&lvgl)["groups"][0]), file.len() + 152 + model);

    let rust = wide_project("external = true", "format = 'rust', path = 'out'");
    rust.run("gen").exits(0);
    assert_eq!(rust.files("out")["fonts_f.bin"], file);
    assert_eq!(bytes(&sizes(&rust)["groups"][0]), file.len() + 80 + model);
}

#[test]
fn other_libraries_formats_take_smallest_as_auto() {
    for (keys, output) in [
        ("", "format = 'lvgl'"),
        ("", "format = 'c', font_format = 'vlw'"),
        ("bpp = 1", "format = 'c'"),
        ("bpp = 1", "format = 'c', font_format = 'u8g2'"),
    ] {
        let [auto, smallest] = ["auto", "smallest"].map(|compress| {
            let project = super::project("f.bdf", super::BDF, keys);
            let output = format!("{output}, compress = '{compress}'");
            project.edit("assets.toml", "format = 'bin'", &output).run("gen").exits(0);
            project.files("out")
        });
        assert_eq!(auto, smallest, "{output}");
    }
}

#[test]
fn a_font_cannot_be_a_jpeg() {
    let project = super::project("f.bdf", super::BDF, "compress = 'jpeg'");
    project.run("gen").exits(1).says("is for a group of photos");
}
