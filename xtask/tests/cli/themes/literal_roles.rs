//! Tests roles that are colours.

use crate::fixes::Themes;
use crate::project::{Project, places};

fn with_sky(color: &str) -> Project {
    let project = Project::small();
    project.edit("assets.toml", "sky = \"blue\"", &format!("sky = '{color}'"));
    project
}

#[test]
fn a_role_may_be_a_colour_in_the_manifest_and_in_a_palette() {
    let project = with_sky("#2CE8F4");
    project.append("palettes/night.toml", "[roles]\nsky = '#844'\n").run("gen").exits(0);
    let themes = Themes::of(&project);
    assert_eq!([themes.shown("Day", "sky"), themes.shown("Night", "sky")], ["#29E7F7", "#8C4542"]);
    let generated = project.read("out/assets.rs");
    assert!(generated.contains("0x2F3E") && generated.contains("0x8A28"), "{generated}");
    // It takes no slot.
    assert_eq!(project.colors("Night").len(), 4);
}

#[test]
fn an_inherited_one_is_adjusted_as_a_slot_is() {
    let project = with_sky("#FF0000");
    project.write("palettes/night.toml", "extends = 'Day'\nadjust.chroma = 0\n");
    project.write("palettes/own.toml", "extends = 'night'\nadjust.hue = 9\nroles.sky = '#0000FF'");
    project.write("palettes/dim.toml", "extends = 'own'\nadjust.lightness = 0.9\nslots.2 = '#00F'");
    project.write("palettes/twin.toml", "extends = 'Day'\nadjust.lightness = 0.9\n");
    let themes = Themes::of(&project);
    assert_eq!(themes.shown("night", "sky"), themes.shown("night", "3"));
    assert_ne!(themes.shown("night", "sky"), "#FF0000");
    assert_eq!(themes.shown("own", "sky"), "#0000FF");
    assert_eq!(themes.shown("dim", "sky"), themes.shown("twin", "2"));
}

#[test]
fn a_project_or_a_palette_may_have_nothing_but_such_roles() {
    let project = Project::empty();
    let roles = "[roles.background]\nsky = '#00F'\ntext = '#FFF'\n";
    let rest = "[[contrast]]\nroles = 'text'\non = 'sky'\n[[outputs]]\nformat = 'c'\npath = 'out'";
    project.write("assets.toml", format!("version = 1\n{roles}{rest}")).run("gen").exits(0);
    assert_eq!(Themes::of(&project).shown("Default", "sky"), "#0000FF");

    project
        .edit("assets.toml", "#00F", "#EEE")
        .run("check --fix")
        .exits(0)
        .says("Fixed assets.toml");
    project.write("palettes/night.toml", "[roles]\nsky = '#000'\n").run("check").exits(0);
    assert_eq!(Themes::of(&project).shown("night", "sky"), "#000000");
}

#[test]
fn a_failing_one_is_blamed_where_it_is_written() {
    let project = Project::small();
    project.append("palettes/night.toml", "[roles]\nsky = '#111'\n");
    assert_eq!(places(&project.findings("check", 1)), ["contrast palettes/night.toml:6:7"]);
    project.run("check --fix").exits(0);
    assert!(project.read("palettes/night.toml").contains("sky = '#111'"));
}

#[test]
fn a_mistyped_one_is_told_how_colours_are_written() {
    with_sky("#2CE8F").run("check").exits(1).says("assets.toml:5:7").says("#RRGGBB");
}

#[test]
fn pixelroot32_takes_one_only_if_a_slot_has_that_colour() {
    let project = Project::small_as("pixelroot32", "");
    project.edit("assets.toml", "rim = \"black\"", "rim = '#F00'").run("gen").exits(0);
    assert!(project.read("out/assets.h").contains("ASSETS_ROLE_RIM{3}"));
    project.edit("assets.toml", "#F00", "#0F0");
    project.run("gen").exits(1).says("`rim` is #00FF00, which is not among slots 0 to 15 of `Day`");
}
