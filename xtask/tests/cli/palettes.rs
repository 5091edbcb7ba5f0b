//! Tests `palette`, and how palettes inherit.

mod ramps;
mod tokens;

use serde_json::{Value, json};

use crate::project::Project;

pub fn shown(project: &Project, name: &str) -> Value {
    serde_json::from_str(&project.run(&format!("palette {name} --json")).exits(0).stdout).unwrap()
}

#[test]
fn an_overridden_slot_keeps_its_name_and_loses_its_pin() {
    let project = Project::small();
    project.append("palettes/night.toml", "4 = '#0F0'\n").run("check").exits(0);
    let night = shown(&project, "NIGHT");
    assert_eq!(night["name"], "Night");
    assert_eq!(night["slots"][2], json!({"color": "#000084", "rgb565": 16, "name": "blue"}));
    assert_eq!(night["slots"][4], json!({"color": "#00FF00", "rgb565": 0x07E0}));
}

#[test]
fn palettes_are_listed_and_shown_even_when_the_art_is_broken() {
    let project = Project::small();
    project.write("art/kite.txt", "?");
    insta::assert_snapshot!(
        project.run("palette").exits(0).stdout + &project.run("palette night").exits(0).stdout
    );
    project.run("palette Noon").exits(1).says("Day, Night");
}

#[test]
fn a_file_needs_no_project_and_finds_its_base_beside_it() {
    let project = Project::empty();
    project.write("base.toml", "slots.0 = '#123'").write("other.toml", "broken");
    project.write("mine.toml", "extends = 'base'\nslots.1 = '#FFF'");
    assert_eq!(shown(&project, "mine.toml")["slots"][0]["color"], "#112233");
    project
        .write("base.toml", "slots.0 = 'no'")
        .run("palette mine.toml")
        .exits(1)
        .says("base.toml:1:11");
}

#[test]
fn the_built_in_palettes_pin_every_slot() {
    let project = Project::chess();
    for name in ["pr32", "nes", "gb", "gbc", "pico8"] {
        assert_eq!(
            project.read(&format!("palettes/{name}.toml")).matches("rgb565 = 0x").count(),
            16
        );
    }
}
