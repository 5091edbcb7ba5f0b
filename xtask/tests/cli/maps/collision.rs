//! Tests the collision shapes of Tiled's tiles.

use serde_json::json;

use super::*;

/// Makes a map of cells of 8 x 8, whose one tile is `width` wide and has these shapes.
fn with_shapes(width: usize, shapes: &str, body: &str) -> Project {
    let project = project_of("m.tmx");
    let tile =
        format!("<tile id='0'><image source='t.png'/><objectgroup>{shapes}</objectgroup></tile>");
    let size = "width='2' height='1' tilewidth='8' tileheight='8'";
    project.write(
        "m.tmx",
        format!("<map orientation='orthogonal' {size}><tileset firstgid='1'>{tile}</tileset>{body}</map>"),
    );
    project.write("t.png", png(&vec!["R".repeat(width); 8].join(" ")));
    project
}

fn properties_of(shapes: &str) -> Value {
    index(&with_shapes(8, shapes, &layer("a", "", &[1, 0])))["tiles"][0]["properties"].clone()
}

#[test]
fn a_rectangle_that_is_turned_by_a_quarter_is_still_a_box() {
    let properties = properties_of("<object x='8' y='0' width='8' height='2' rotation='90'/>");
    assert_eq!(properties, json!({ "id": 0, "collision": [[6, 0, 2, 8]] }));
}

#[test]
fn any_other_shape_keeps_its_outline_its_name_and_its_properties() {
    let properties = properties_of(
        "<object name='slope' x='0' y='8'><polygon points='0,0 8,-8 8,0'/>
           <properties><property name='grip' type='int' value='3'/></properties></object>
         <object x='4' y='0' width='4' height='4' rotation='45'/>
         <object x='1' y='2' width='6' height='4'><ellipse/></object>",
    );
    assert_eq!(properties["collision"], json!([[0, 0, 8, 8], [1, 0, 6, 6], [1, 2, 6, 4]]));
    let shapes = properties["collision shapes"].as_array().unwrap().iter();
    let found =
        shapes.map(|shape| json!(["kind", "name", "corners", "grip"].map(|key| &shape[key])));
    assert_eq!(
        Value::from_iter(found),
        json!([
            ["polygon", "slope", [[0, 8], [8, 0], [8, 8]], 3],
            ["polygon", "", [[4, 0], [7, 3], [4, 6], [1, 3]], 0],
            ["ellipse", "", [], 0],
        ])
    );
}

#[test]
fn each_piece_of_a_large_tile_counts_its_shapes_from_its_own_corner() {
    let flipped = layer("a", "", &[1 << 31 | 1, 0]);
    let group = index(&with_shapes(16, "<object x='2' y='1' width='3' height='4'/>", &flipped));
    let boxes = [0, 1].map(|tile| &group["tiles"][tile]["properties"]["collision"]);
    assert_eq!(json!(boxes), json!([[[11, 1, 3, 4]], [[3, 1, 3, 4]]]));
}

#[test]
fn a_tile_object_has_its_tiles_boxes_scaled_and_flipped() {
    let object =
        "<objectgroup><object gid='2147483649' x='0' y='8' width='16' height='8'/></objectgroup>";
    let project = with_shapes(8, "<object x='0' y='1' width='3' height='4'/>", object);
    assert_eq!(objects_of(&project)[0]["properties"]["collision"], json!([[10, 1, 6, 4]]));
}

#[test]
fn a_shape_can_come_from_a_template() {
    let project =
        with_shapes(8, "<object template='edge.tx' x='4' y='1'/>", &layer("a", "", &[1, 0]));
    project.write("edge.tx", "<template><object width='2' height='6'/></template>");
    assert_eq!(index(&project)["tiles"][0]["properties"]["collision"], json!([[4, 1, 2, 6]]));
}
