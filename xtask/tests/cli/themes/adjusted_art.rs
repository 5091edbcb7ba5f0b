//! Tests `adjust = true`, which passes a group's own colours through each theme's `[adjust]`.

use crate::image_files::rgba_png;
use crate::project::Project;

/// Makes a project with a red and a blue pixel, whose theme `grey` takes all chroma away.
fn project(table: &str, keys: &str) -> Project {
    let project = Project::empty();
    project.write("palettes/day.toml", "slots = { 0 = '#F00', 1 = '#00F' }");
    project.write("palettes/grey.toml", "extends = 'day'\nadjust.chroma = 0");
    project.write("two.png", rgba_png(2, &[0xFF0000FF, 0x0000FFFF]));
    let group = format!("[[{table}]]\nname = 'g'\nfiles = 'two.png'\n{keys}\n");
    project.write("assets.toml", format!("version = 1\ndefault_palette = 'day'\n{group}"));
    project
}

fn drawn(project: &Project, theme: &str, what: &str) -> Vec<u8> {
    project.run(&format!("preview out.png {theme} {what} g/two")).exits(0);
    image::open(project.path("out.png")).unwrap().into_rgba8().into_raw()
}

#[test]
fn own_colours_then_look_as_the_palettes_do() {
    for (table, what, cell) in [("sprites", "--sprite", ""), ("maps", "--map", "cell = [1, 1]\n")] {
        let matched = project(table, cell);
        let own = project(table, &format!("{cell}colors = 2"));
        let adjusted = project(table, &format!("{cell}colors = 2\nadjust = true"));
        assert_eq!(drawn(&own, "grey", what), drawn(&matched, "day", what));
        assert_ne!(drawn(&own, "grey", what), drawn(&matched, "grey", what));
        for theme in ["day", "grey"] {
            assert_eq!(drawn(&adjusted, theme, what), drawn(&matched, theme, what));
        }
    }
}

#[test]
fn follows_picks_the_palette_of_a_mixed_theme_that_adjusts() {
    let of_sprite = project("sprites", "colors = 2\nadjust = true");
    let of_background = project("sprites", "colors = 2\nadjust = true\nfollows = 'background'");
    assert_eq!(drawn(&of_sprite, "grey+day", "--sprite"), drawn(&of_sprite, "day", "--sprite"));
    assert_eq!(
        drawn(&of_background, "grey+day", "--sprite"),
        drawn(&of_sprite, "grey", "--sprite")
    );
}

#[test]
fn every_output_holds_the_adjusted_colours() {
    // Pure green is in no palette. Without its chroma it is 0xD69A.
    let words = ["rust", "c", "micropython", "pixelroot32"].map(|format| (format, "0xD69A"));
    for (format, grey) in words.into_iter().chain([("lvgl", "0x9A, 0xD6"), ("bin", "54938")]) {
        for adjust in [true, false] {
            let output = format!("[[outputs]]\nformat = '{format}'\npath = 'out'\nthemes = '*'");
            let project = project("sprites", &format!("colors = 2\nadjust = {adjust}\n{output}"));
            project.write("two.png", rgba_png(2, &[0x00FF00FF, 0xFF00FFFF])).run("gen").exits(0);
            let written = project.files("out").into_values().flatten().collect::<Vec<u8>>();
            assert_eq!(String::from_utf8_lossy(&written).contains(grey), adjust, "{format}");
        }
    }
}

#[test]
fn it_is_refused_where_it_could_do_nothing() {
    for (keys, reason) in
        [("bpp = 16", "full colour"), ("", "from the theme"), ("palette = 'day'", "fixed")]
    {
        let project = project("sprites", &format!("adjust = true\n{keys}"));
        project.run("check").exits(1).says("assets.toml:6:10").says(reason);
    }
}
