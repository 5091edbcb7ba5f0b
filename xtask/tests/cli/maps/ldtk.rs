//! Tests the features that LDtk can save.

use serde_json::json;

use super::*;

/// Makes an LDtk project whose level `Cave` is in a file of its own.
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

/// Makes a level of 4 x 4, in cells of 1, with the first tile of 2 x 2 at (1, 1). `change` edits
/// the project's JSON before it is saved.
fn one_tile(change: impl FnOnce(&mut Value)) -> Project {
    let layer = json!({ "__identifier": "Props", "__gridSize": 1, "__tilesetDefUid": 1, "layerDefUid": 2,
        "gridTiles": [{ "px": [1, 1], "t": 0 }] });
    let mut world = json!({
        "defaultGridSize": 1,
        "defs": {
            "tilesets": [{ "uid": 1, "identifier": "Art", "relPath": "sheet.png", "tileGridSize": 2 }],
            "layers": [{ "uid": 2, "identifier": "Props" }],
        },
        "levels": [{ "identifier": "One", "pxWid": 4, "pxHei": 4, "layerInstances": [layer] }],
    });
    change(&mut world);
    let project = project_of("w.ldtk");
    project.write("w.ldtk", world.to_string());
    project
}

#[test]
fn a_tile_hangs_by_its_layers_pivot() {
    assert_eq!(drawn(&one_tile(|_| ()), "g/one"), ".... .KW. .RB. ....");
    let project = one_tile(|world| {
        world["defs"]["layers"][0]["tilePivotX"] = json!(1);
        world["defs"]["layers"][0]["tilePivotY"] = json!(1);
    });
    assert_eq!(drawn(&project, "g/one"), "KW.. RB.. .... ....");
}

#[test]
fn a_background_is_scaled_or_repeated() {
    let with_background = |mode: &str, scale: u8| {
        one_tile(|world| {
            let level = &mut world["levels"][0];
            level["layerInstances"] = json!([]);
            level["bgRelPath"] = json!("sheet.png");
            level["bgPos"] = json!(mode);
            level["__bgPos"] =
                json!({ "topLeftPx": [0, 0], "scale": [scale, scale], "cropRect": [0, 0, 2, 2] });
        })
    };
    assert_eq!(drawn(&with_background("Cover", 2), "g/one"), "KKWW KKWW RRBB RRBB");
    assert_eq!(drawn(&with_background("Repeat", 1), "g/one"), "KWKW RBRB KWKW RBRB");
}

#[test]
fn what_cannot_be_drawn_is_refused_by_its_cause() {
    let built_in = one_tile(|world| {
        world["defs"]["tilesets"][0]["relPath"] = Value::Null;
        world["defs"]["tilesets"][0]["embedAtlas"] = json!("LdtkIcons");
    });
    built_in.run("check").exits(1).says("`Art` is built into LDtk, and its picture is in no file");
    let scaled = one_tile(|world| world["defs"]["layers"][0]["parallaxFactorX"] = json!(0.5));
    scaled.run("check").exits(1).says("layer `Props` has parallax scaling");
    let unknown = one_tile(|world| world["levels"][0]["layerInstances"][0]["shear"] = json!(2));
    unknown.run("check").exits(1).says("does not know what `shear` changes");
}

#[test]
fn unscaled_parallax_rests_in_the_middle_of_the_level() {
    let project = one_tile(|world| {
        world["defs"]["layers"][0]["parallaxFactorX"] = json!(0.25);
        world["defs"]["layers"][0]["parallaxScaling"] = json!(false);
    });
    let plane = &index(&project)["maps"][0]["planes"][0];
    assert_eq!(json!([plane["parallax"], plane["parallax_rest"]]), json!([[192, 256], [2, 2]]));
}

#[test]
fn tiles_are_cut_off_at_the_edge_of_their_level() {
    let project = one_tile(|world| {
        let layer = &mut world["levels"][0]["layerInstances"][0];
        layer["__pxTotalOffsetX"] = json!(2);
        layer["gridTiles"] = json!([{ "px": [1, -1], "t": 0 }, { "px": [2, 2], "t": 1 }]);
    });
    assert_eq!(drawn(&project, "g/one"), "...R .... .... ....");
    let plane = &index(&project)["maps"][0]["planes"][0];
    assert_eq!(json!([plane["origin"], plane["columns"], plane["rows"]]), json!([[3, 0], 1, 1]));
}

#[test]
fn an_enums_value_in_an_older_spelling_is_the_declared_one() {
    let project = world();
    project.edit("w.ldtk", "Gem", "Red_gem").edit("w/Cave.ldtkl", "Gem", "red gem");
    assert_eq!(objects_of(&project)[0]["properties"]["loot"], json!(["Red_gem"]));
}
