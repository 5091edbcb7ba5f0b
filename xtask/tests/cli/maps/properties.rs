//! Tests Tiled's custom properties, and the classes that give them defaults.

use serde_json::json;

use super::*;

fn object(attributes: &str, properties: &str) -> String {
    format!("<object {attributes}><properties>{properties}</properties></object>")
}

fn class(name: &str, members: Value) -> Value {
    json!({ "name": name, "type": "class", "useAs": ["object", "tile", "map", "layer"], "members": members })
}

fn define(project: &Project, types: &[Value]) {
    project.write("game.tiled-project", json!({ "propertyTypes": types }).to_string());
}

#[test]
fn a_property_with_two_types_takes_one_that_holds_both_values() {
    let property = |(kind, value): (&str, &str)| {
        object("", &format!("<property name='n' type='{kind}' value='{value}'/>"))
    };
    let project_with = |one, other| {
        tiled(1, &format!("<objectgroup>{}{}</objectgroup>", property(one), property(other)))
    };
    for (one, other, expected) in [
        (("int", "1"), ("float", "0.5"), json!([1.0, 0.5])),
        (("float", "1"), ("string", "1.50"), json!([1.0, 1.5])),
        (("bool", "true"), ("string", "false"), json!([true, false])),
        (("bool", "true"), ("string", ""), json!([true, false])),
        (("int", "7"), ("string", "many"), json!(["7", "many"])),
        (("int", "7"), ("bool", "true"), json!(["7", "true"])),
    ] {
        let objects = objects_of(&project_with(one, other));
        assert_eq!(json!([0, 1].map(|number| &objects[number]["properties"]["n"])), expected);
    }
    let refused = project_with(("int", "7"), ("object", "0")).run("gen").exits(1);
    refused.says("`n` is an object here").says("here it is an int");
}

#[test]
fn an_object_inherits_what_its_tile_sets_but_not_the_defaults_of_the_tiles_class() {
    let project =
        tiled(1, "<objectgroup><object type='Boss' gid='1'/><object gid='1'/></objectgroup>");
    let speed = "<properties><property name='speed' type='int' value='3'/></properties>";
    add_to_tileset(&project, &format!("<tile id='0' type='Enemy'>{speed}</tile>"));
    let members = |hp: u8| json!([{ "name": "hp", "type": "int", "value": hp }]);
    define(&project, &[class("Enemy", members(1)), class("Boss", members(50))]);
    let found =
        objects_of(&project).into_iter().map(|each| json!([each["class"], each["properties"]]));
    assert_eq!(
        Value::from_iter(found),
        json!([["Boss", { "hp": 50, "speed": 3 }], ["Enemy", { "hp": 1, "speed": 3 }]])
    );
}

/// Makes a chest with a list of a class, on a flipped tile that has a slope.
pub fn chest() -> Project {
    let item = |members: &str| {
        format!("<item type='class' propertytype='Drop'><properties>{members}</properties></item>")
    };
    let items = item("<property name='count' type='int' value='3'/>")
        + &item("<property name='what' value='gem'/>");
    let chest =
        object("type='chest'", &format!("<property name='loot' type='list'>{items}</property>"));
    let body =
        layer("ground", "", &[0, 1 << 31 | 1]) + &format!("<objectgroup>{chest}</objectgroup>");
    let project = tiled(2, &body);
    let slope = "<object x='0' y='2'><polygon points='0,0 1,-2 1,0'/></object>";
    add_to_tileset(&project, &format!("<tile id='0'><objectgroup>{slope}</objectgroup></tile>"));
    let members = json!([
        { "name": "count", "type": "int", "value": 1 }, { "name": "what", "type": "string", "value": "coin" },
    ]);
    define(
        &project,
        &[json!({ "name": "Drop", "type": "class", "useAs": ["property"], "members": members })],
    );
    project
}

#[test]
fn a_list_can_hold_items_of_a_class() {
    assert_eq!(
        objects_of(&chest())[0]["properties"]["loot"],
        json!([{ "count": 3, "what": "coin" }, { "count": 1, "what": "gem" }])
    );
}

#[test]
fn the_classes_and_properties_of_layers_and_tilesets_join_the_maps() {
    let project = tiled(1, &layer("water", "class='Liquid'", &[1]));
    let tint = "<properties><property name='tint' type='color' value='#40ff0000'/></properties>";
    add_to_tileset(&project, tint);
    project.edit("m.tmx", "<map ", "<map class='Cave' ");
    let members = |name: &str| json!([{ "name": name, "type": "bool", "value": true }]);
    define(&project, &[class("Liquid", members("swims")), class("Cave", members("dark"))]);
    assert_eq!(
        index(&project)["maps"][0]["properties"],
        json!({ "class": "Cave", "dark": true, "water.class": "Liquid", "water.swims": true,
            "set.tint": "#FF0000", "set.tint.transparency": 191 })
    );
}

#[test]
fn a_project_can_name_the_object_types_of_an_older_tiled() {
    let project = tiled(1, "<objectgroup><object type='bat'/></objectgroup>");
    project.write("game.tiled-project", json!({ "objectTypesFile": "types.xml" }).to_string());
    let bat = "<objecttype name='bat' color='#000000'><property name='hp' type='int' default='2'/></objecttype>";
    project.write("types.xml", format!("<objecttypes>{bat}</objecttypes>"));
    assert_eq!(objects_of(&project)[0]["properties"], json!({ "hp": 2 }));
}

#[test]
fn an_unused_class_gives_way_to_one_that_differs_only_in_case() {
    let project = tiled(1, "<objectgroup><object type='exit'/></objectgroup>");
    define(&project, &[class("Exit", json!([{ "name": "to", "type": "int", "value": 1 }]))]);
    assert_eq!(objects_of(&project)[0]["properties"], json!({}));
    project.edit("assets.toml", "'bin'", "'rust'").run("check").exits(0);
    project.edit("m.tmx", "<object ", "<object type='Exit'/><object ");
    project.run("check").exits(1).says("`Exit` and `exit` both become the identifier");
}
