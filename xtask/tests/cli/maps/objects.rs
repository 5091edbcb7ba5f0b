//! Tests where Tiled's objects lie, and how their tiles are drawn.

use serde_json::json;

use super::*;

fn with_objects(width: usize, objects: &str) -> Project {
    tiled(width, &format!("<objectgroup name='o'>{objects}</objectgroup>"))
}

#[test]
fn a_tile_object_moves_by_its_tilesets_offset_which_scales_with_it() {
    let project = with_objects(
        1,
        "<object gid='1' x='16' y='32' width='2' height='2'/><object gid='1' x='16' y='32' width='4' height='6'/>",
    );
    add_to_tileset(&project, "<tileoffset x='4' y='6'/>");
    let objects = objects_of(&project);
    assert_eq!(objects[0]["area"], json!([20, 36, 2, 2]));
    assert_eq!(objects[1]["area"], json!([24, 44, 4, 6]));
    assert_eq!(objects[1]["position"], json!([16, 32]));
}

#[test]
fn a_tile_object_hangs_by_its_tilesets_alignment() {
    for (alignment, area) in [("topleft", [8, 8]), ("center", [7, 7]), ("bottomright", [6, 6])] {
        let project = with_objects(1, "<object gid='1' x='8' y='8'/>");
        project.edit("m.tmx", "<tileset ", &format!("<tileset objectalignment='{alignment}' "));
        assert_eq!(objects_of(&project)[0]["area"], json!([area[0], area[1], 2, 2]));
    }
}

#[test]
fn a_tile_object_is_stored_at_its_own_size() {
    let project = with_objects(2, "<object gid='2147483649' x='0' y='2' width='4' height='2'/>");
    assert_eq!(drawn(&project, "g/m --objects"), "WWKK BBRR");
    assert_eq!(index(&project)["sprites"][0]["frames"][0]["width"], 4);
}

#[test]
fn tile_objects_lie_among_the_layers_and_are_drawn_from_the_top_down() {
    let objects =
        "<objectgroup><object gid='2' x='0' y='2'/><object gid='1' x='1' y='1'/></objectgroup>";
    let project = tiled(2, &(objects.to_owned() + &layer("over", "", &[0, 3])));
    assert_eq!(drawn(&project, "g/m --objects"), "BBR. BB..");
    let order = json!([{ "map": 0, "object": 1 }, { "map": 0, "object": 0 }]);
    assert_eq!(index(&project)["maps"][0]["properties"], json!({ "draw order": order }));

    project.edit("m.tmx", "<objectgroup>", "<objectgroup draworder='index'>");
    assert_eq!(drawn(&project, "g/m --objects"), "BRR. BB..");
    assert_eq!(index(&project)["maps"][0]["properties"], json!({}));
}

#[test]
fn the_style_of_a_text_object_is_among_the_maps_properties() {
    let text = "<text pixelsize='9' color='#ff0000' halign='center' bold='1'>Hi</text>";
    let map = &index(&with_objects(1, &format!("<object id='4'>{text}</object>")))["maps"][0];
    assert_eq!(map["objects"][0]["text"], "Hi");
    let style = &map["properties"]["text styles"][0];
    let found = ["object", "pixelsize", "color", "halign", "bold", "italic"].map(|key| &style[key]);
    assert_eq!(
        json!(found),
        json!([{ "map": 0, "object": 0 }, 9, "#FF0000", "center", true, false])
    );
}

#[test]
fn a_link_to_no_object_is_an_error() {
    let link = "<properties><property name='to' type='object' value='9'/></properties>";
    let project = with_objects(1, &format!("<object id='1'>{link}</object>"));
    project.run("check").exits(1).says("`to` refers to an object that the group does not have");
}
