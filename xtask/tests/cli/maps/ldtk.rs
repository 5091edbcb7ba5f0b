//! What LDtk can save.

use serde_json::json;

use super::*;

/// Its level `Cave` is in a file of its own.
pub fn world() -> Project {
    let tile = |x: i32, id: u32, flips: u8| json!({ "px": [x, 0], "t": id, "f": flips });
    let field = |name: &str, kind: &str, value: Value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let bat = json!({ "__identifier": "Bat", "px": [3, 2], "width": 2, "height": 2, "__pivot": [0.5, 1], "fieldInstances": [
        field("loot", "Array<LocalEnum.Item>", json!(["Gem"])),
        field("home", "Point", json!({ "cx": 2, "cy": 0 })),
        field("life", "Int", Value::Null),
    ] });
    let level = json!({ "identifier": "Cave", "pxWid": 6, "pxHei": 2, "__bgColor": "#0000FF", "layerInstances": [
        { "__identifier": "Things", "__gridSize": 2, "entityInstances": [bat] },
        { "__identifier": "Walls", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 7, "intGridCsv": [0, 2, 1],
          "autoLayerTiles": [tile(0, 0, 1), tile(2, 0, 0), tile(2, 1, 0), tile(2, 2, 2), tile(5, 2, 0)] },
    ] });
    let definitions = json!({
        "tilesets": [{ "uid": 7, "identifier": "Set", "relPath": "sheet.png", "tileGridSize": 2,
            "enumTags": [{ "enumValueId": "Slippery", "tileIds": [2] }] }],
        "layers": [{ "uid": 1, "identifier": "Walls", "intGridValues": [{ "value": 2, "identifier": "ice" }] }],
        "enums": [{ "identifier": "Item", "values": [{ "id": "Key" }, { "id": "Gem" }] }],
    });
    let project = project_of("w.ldtk");
    let levels = json!([{ "identifier": "Cave", "externalRelPath": "w/Cave.ldtkl" }]);
    project.write(
        "w.ldtk",
        json!({ "defaultGridSize": 2, "defs": definitions, "levels": levels }).to_string(),
    );
    project.write("w/Cave.ldtkl", level.to_string());
    project
}

#[test]
fn stacked_and_shifted_tiles_values_and_entities_are_all_kept() {
    let project = world();
    assert_eq!(drawn(&project, "g/cave"), "WKBB.R BRRB..");
    let group = index(&project);
    let map = &group["maps"][0];
    let planes = map["planes"].as_array().unwrap().iter();
    let planes: Vec<Value> =
        planes.map(|plane| json!([plane["content"], plane["origin"], plane["columns"]])).collect();
    // The opaque tile hides the one below it, so the stack of three needs two planes.
    assert_eq!(
        planes,
        [json!(["values", [2, 0], 2]), json!(["tiles", [0, 0], 3]), json!(["tiles", [2, 0], 1])]
    );
    assert_eq!(map["objects"][0]["area"], json!([2, 0, 2, 2]));
    assert_eq!(
        map["objects"][0]["properties"],
        json!({ "loot": ["Gem"], "home": [4, 0], "life": null })
    );
    assert_eq!(group["values"], json!([{ "layer": "Walls", "name": "ice", "value": 2 }]));
}

#[test]
fn a_missing_level_is_located() {
    let project = world();
    std::fs::remove_file(project.path("w/Cave.ldtkl")).unwrap();
    project.run("gen").exits(1).says("the level `w/Cave.ldtkl` is not there").says("w.ldtk:1:");
}
