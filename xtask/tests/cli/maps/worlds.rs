//! Tests where each map lies in a world from Tiled or LDtk.

use serde_json::json;

use super::*;

/// Lists each map's name and its place.
fn positions(project: &Project) -> Value {
    let group = index(project);
    let maps = group["maps"].as_array().unwrap().iter();
    maps.map(|map| json!([map["name"], map["properties"]["world position"]])).collect()
}

#[test]
fn a_tiled_world_brings_in_its_maps_by_name_and_by_pattern() {
    let project = tiled(1, &layer("a", "", &[1]));
    let world = json!({ "type": "world", "maps": [{ "fileName": "m.tmx", "x": -6, "y": 4 }],
        "patterns": [{ "regexp": r"room(\d+)-(\d+)\.tmx", "multiplierX": 20, "multiplierY": 10, "offsetX": 1 }] });
    project.write("land.world", world.to_string()).write("room2-3.tmx", project.read("m.tmx"));
    for files in ["files = 'land.world'", "files = ['*.world', '*.tmx']"] {
        let manifest = project.read("assets.toml");
        project.edit("assets.toml", "files = 'm.tmx'", files);
        assert_eq!(positions(&project), json!([["m", [-6, 4]], ["room2-3", [41, 30]]]));
        assert_eq!(index(&project)["maps"][0]["properties"]["world name"], "land");
        project.write("assets.toml", manifest);
    }
}

fn level(name: &str, [x, y]: [i32; 2]) -> Value {
    json!({ "identifier": name, "pxWid": 64, "pxHei": 32, "worldX": x, "worldY": y, "layerInstances": [] })
}

#[test]
fn the_levels_of_a_linear_world_are_lined_up_as_in_ldtk() {
    for (layout, second) in [("LinearHorizontal", [112, 0]), ("LinearVertical", [0, 80])] {
        let levels = [level("A", [-1, -1]), level("B", [-1, -1])];
        let world =
            json!({ "defaultGridSize": 8, "defs": {}, "worldLayout": layout, "levels": levels });
        let project = project_of("w.ldtk");
        project.write("w.ldtk", world.to_string());
        assert_eq!(positions(&project), json!([["A", [0, 0]], ["B", second]]));
    }
}

#[test]
fn a_level_whose_name_two_ldtk_worlds_use_takes_its_worlds_in_front() {
    let worlds = json!([
        { "identifier": "Sea", "worldLayout": "Free", "levels": [level("Start", [5, 6]), level("Reef", [0, 9])] },
        { "identifier": "Sky", "worldLayout": "GridVania", "levels": [level("Start", [-64, 0])] },
    ]);
    let project = project_of("w.ldtk");
    project
        .write("w.ldtk", json!({ "defaultGridSize": 8, "defs": {}, "worlds": worlds }).to_string());
    assert_eq!(
        positions(&project),
        json!([["Sea_Start", [5, 6]], ["Reef", [0, 9]], ["Sky_Start", [-64, 0]]])
    );
}
