//! Tests the formats and features that Tiled can save.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;

use super::*;

#[test]
fn all_eight_flips_are_as_tileds_manual_gives_them() {
    let cells: Vec<u32> = (0..8).map(|bits| bits << 29 | 1).collect();
    let project = tiled(8, &layer("a", "", &cells));
    assert_eq!(drawn(&project, "g/m"), "KWKRRBWBWKRKBRBW RBWBKWKRBRBWWKRK");
    assert_eq!(index(&project)["tiles"].as_array().unwrap().len(), 1);
}

#[test]
fn every_encoding_gives_the_same_layer_in_xml_and_json() {
    let bytes = [2_u32, 0, 1].map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Default::default()),
        GzEncoder::new(Vec::new(), Default::default()),
    );
    zlib.write_all(&bytes).unwrap();
    gzip.write_all(&bytes).unwrap();
    // A Zstandard frame of one segment, with one raw block.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 12, 12 << 3 | 1, 0, 0], &bytes[..]].concat();
    const EXPECTED: &str = "BB..KW BB..RB";
    for (method, packed) in [
        ("", bytes.clone()),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = BASE64_STANDARD.encode(packed);
        let data = format!("<data encoding='base64' compression='{method}'>\n  {text}\n</data>");
        assert_eq!(
            drawn(&tiled(3, &format!("<layer width='3' height='1'>{data}</layer>")), "g/m"),
            EXPECTED
        );

        let layer = json!({ "type": "tilelayer", "width": 3, "height": 1, "encoding": "base64", "compression": method, "data": text });
        let map = json!({ "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{ "firstgid": 1, "source": "sets/set.tsj" }], "layers": [layer] });
        let project = project_of("m.json");
        project.write("m.json", map.to_string());
        project.write(
            "sets/set.tsj",
            json!({ "tilewidth": 2, "tileheight": 2, "image": "..\\sheet.png" }).to_string(),
        );
        assert_eq!(drawn(&project, "g/m"), EXPECTED);
    }
    let elements =
        "<layer width='3' height='1'><data><tile gid='2'/><tile/><tile gid='1'/></data></layer>";
    assert_eq!(drawn(&tiled(3, elements), "g/m"), EXPECTED);
}

#[test]
fn groups_pass_on_offsets_and_hiding_and_layers_can_be_picked() {
    let shifted = format!("<group offsetx='1'>{}</group>", layer("over", "offsetx='1'", &[3, 0]));
    let hidden = format!("<group visible='0'>{}</group>", layer("secret", "", &[1, 1]));
    let project = tiled(2, &(layer("ground", "", &[2, 2]) + &shifted + &hidden));
    assert_eq!(drawn(&project, "g/m"), "BBRB.. BBBB..");
    assert_eq!(index(&project)["maps"][0]["planes"][2]["visible"], false);
    project.append("assets.toml", "layers = ['Secret']");
    assert_eq!(drawn(&project, "g/m"), "KWKW.. RBRB..");
}

#[test]
fn a_tile_larger_than_its_cell_stands_on_it() {
    let tall = r#"<tileset firstgid="9"><tile id="5"><image source="wide.png" trans="ffffff"/></tile></tileset>"#;
    let project = tiled(3, &(tall.to_owned() + &layer("a", "", &[14, 0, 2])));
    project.write("wide.png", png("RRRRR KWKWK"));
    assert_eq!(drawn(&project, "g/m"), "RRRRBB K.K.BB");
}

#[test]
fn an_animated_tile_shows_the_frame_of_the_moment() {
    let project = tiled(1, &layer("a", "", &[1]));
    let steps = "<frame tileid='1' duration='100'/><frame tileid='2' duration='50'/>";
    add_to_tileset(&project, &format!("<tile id='0'><animation>{steps}</animation></tile>"));
    let shown = [99, 100, 149, 150].map(|ms| drawn(&project, &format!("g/m --at-ms {ms}")));
    assert_eq!(shown, ["BB BB", "R. ..", "R. ..", "BB BB"]);
}

#[test]
fn opacity_is_blended_only_where_alpha_is_kept() {
    let project = tiled(1, &(layer("a", "", &[2]) + &layer("mist", "opacity='0.2'", &[1])));
    let refusal = project.run("check").exits(1).says("layer `mist` has an opacity of 20%");
    refusal.says("`alpha = \"keep\"` blends it");
    project.append("assets.toml", "alpha = 'keep'").run("check --deny-warnings").exits(0);
    assert_eq!(Picture::of(&project, "--map g/m").pixels[..2], [0x0000_CCFF, 0x3333_FFFF]);

    project.edit("assets.toml", "alpha = 'keep'", "alpha_threshold = 51");
    assert_eq!(drawn(&project, "g/m"), "KW RB");
    project.edit("assets.toml", "alpha_threshold = 51", "").edit("assets.toml", "'bin'", "'rust'");
    assert_eq!(Picture::of(&project, "--map g/m").pixels[..2], [0x0000_CCFF, 0x3333_FFFF]);
}

#[test]
fn a_tileset_can_scale_its_tiles_to_the_grid() {
    let set = r#"<tileset firstgid="9" tilerendersize="grid"><tile id="0"><image source="big.png"/></tile></tileset>"#;
    let project = tiled(1, &(set.to_owned() + &layer("a", "", &[9])));
    project.write("big.png", png("RRWW RRWW KKBB KKBB"));
    assert_eq!(drawn(&project, "g/m"), "RW KB");
}

#[test]
fn parallax_counts_from_the_maps_origin_and_the_middle_of_the_screen() {
    let project = tiled(1, &layer("far", "parallaxx='0.5'", &[1]));
    let rest = || index(&project)["maps"][0]["planes"][0]["parallax_rest"].clone();
    assert_eq!(rest(), json!([0, 0]));
    project.edit("m.tmx", "<map ", "<map parallaxoriginx='32' ");
    assert_eq!(rest(), json!([32, 0]));

    for format in ["'rust'", "'c'"] {
        let refused = project.edit("assets.toml", "'bin'", format).run("check").exits(1);
        refused.says("layer `far` has parallax").says("screen = [320, 240]");
        project.edit("assets.toml", format, "'bin'");
    }
}

#[test]
fn json_from_before_tiled_1_2_has_tables_of_properties() {
    let tileset = json!({ "firstgid": 1, "name": "set", "image": "sheet.png", "tilewidth": 2, "tileheight": 2,
        "tiles": { "1": { "type": "wall" } },
        "tileproperties": { "1": { "damage": 4 } }, "tilepropertytypes": { "1": { "damage": "float" } } });
    let layer = json!({ "type": "tilelayer", "name": "a", "width": 1, "height": 1, "data": [2] });
    let map = json!({ "orientation": "orthogonal", "version": 1, "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [tileset], "layers": [layer], "properties": { "type": "cave" } });
    let group = index(project_of("m.json").write("m.json", map.to_string()));
    assert_eq!(group["maps"][0]["properties"], json!({ "type": "cave" }));
    assert_eq!(group["tiles"][0]["properties"], json!({ "id": 1, "class": "wall", "damage": 4.0 }));
}

#[test]
fn text_is_read_in_the_encoding_that_the_file_declares() {
    let project = tiled(1, "<objectgroup><object name='Größe'/></objectgroup>");
    let latin1: Vec<u8> = project.read("m.tmx").chars().map(|each| each as u8).collect();
    project.write("m.tmx", &latin1).run("gen").exits(1).says("UTF-8");
    project.write("m.tmx", [b"<?xml version='1.0' encoding='ISO-8859-1'?>", &latin1[..]].concat());
    assert_eq!(objects_of(&project)[0]["name"], "Größe");
}

/// Makes a map whose objects use a template, a Tiled project's classes and every type of property.
pub fn objects() -> Project {
    let project = tiled(
        2,
        &(layer("ground", "", &[1, 2])
            + r##"<objectgroup name="things" offsetx="1">
        <object id="1" name="Front door" template="door.tx" x="0" y="2"><properties>
            <property name="to" type="object" value="2"/>
            <property name="note" value="a &quot;b&quot; ??/ ö"/></properties></object>
        <object id="2" type="path" x="1" y="1"><polyline points="0,0 -1,3"/><properties>
            <property name="speed" type="float" value="0.1"/><property name="type" type="int" value="-3"/>
            <property name="glow" type="color" value="#ffff0000"/></properties></object>
        <object id="3" x="2" y="1"><point/></object></objectgroup>"##),
    );
    project.edit("m.tmx", "</tileset>", r#"<tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="damage" type="int" value="4"/></properties></tile></tileset>"#);
    project.write(
        "door.tx",
        format!(
            r#"<template>{TILESET}<object type="door" gid="3" width="2" height="2"><properties>
        <property name="key" propertytype="Metal" value="Gold"/></properties></object></template>"#
        ),
    );
    let types = json!([
        { "name": "Metal", "type": "enum", "values": ["Iron", "Gold"] },
        { "name": "door", "type": "class", "useAs": ["object"], "members": [{ "name": "locked", "type": "bool", "value": true }] },
    ]);
    project.write("game.tiled-project", json!({ "propertyTypes": types }).to_string());
    project
}

#[test]
fn objects_take_from_their_template_and_their_class() {
    let project = objects();
    let group = index(&project);
    let [door, path, point] = &group["maps"][0]["objects"].as_array().unwrap()[..] else {
        panic!()
    };
    let expected = json!({ "locked": true, "key": "Gold", "note": "a \"b\" ??/ ö", "to": { "map": 0, "object": 1 } });
    assert_eq!(
        (&door["class"], &door["area"], &door["properties"]),
        (&json!("door"), &json!([1, 0, 2, 2]), &expected)
    );
    assert_eq!(path["properties"], json!({ "speed": 0.1, "type": -3, "glow": "#FF0000" }));
    assert_eq!((&path["corners"], &point["shape"]), (&json!([[0, 0], [-1, 3]]), &json!("point")));
    // No cell has the tile with `damage`, and still every tile has that property.
    assert_eq!(
        group["tiles"][1]["properties"],
        json!({ "id": 1, "class": "wall", "solid": true, "damage": 0 })
    );
    assert_ne!(drawn(&project, "g/m --objects"), drawn(&project, "g/m"));
}

#[test]
fn a_map_of_objects_alone_builds() {
    let project = tiled(1, "<objectgroup><object x='1' y='1'/></objectgroup>");
    assert_eq!(index(&project)["maps"][0]["planes"], json!([]));
    assert_eq!(drawn(&project, "g/m"), ".. ..");
}
