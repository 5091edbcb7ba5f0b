//! Tests JSON atlases, which name the frames that are packed in a picture.

use serde_json::{Value, json};

use super::{png, refused, shown, sprite_names};
use crate::images::{frame_keys, with_image};
use crate::project::{Project, places};

/// A frame of 3 x 2 upright, then the same turned clockwise, then a trimmed dot.
const SHEET: &str = "RBWKRW K...BM MMM.WM";

fn rect([x, y, w, h]: [u32; 4]) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

fn packed() -> Vec<(&'static str, Value)> {
    vec![
        ("ui/plain.png", json!({ "frame": rect([0, 0, 3, 2]), "pivot": { "x": 0.5, "y": 1 } })),
        ("turned.png", json!({ "frame": rect([3, 0, 3, 2]), "rotated": true })),
        (
            "v1.2",
            json!({
                "frame": rect([5, 0, 1, 1]), "trimmed": true,
                "spriteSourceSize": rect([2, 1, 1, 1]), "sourceSize": { "w": 3, "h": 2 },
            }),
        ),
    ]
}

/// Writes an atlas with one line for each frame, starting on line 2.
fn atlas(frames: &[(&str, Value)], is_array: bool, rest: &str) -> String {
    let line = |(name, frame): &(&str, Value)| match is_array {
        true => format!("{{\"filename\": {name:?}, {}", &frame.to_string()[1..]),
        false => format!("{name:?}: {frame}"),
    };
    let lines = Vec::from_iter(frames.iter().map(line)).join(",\n");
    let (open, close) = if is_array { ('[', ']') } else { ('{', '}') };
    format!("{{\"frames\": {open}\n{lines}\n{close},\n{rest}}}")
}

const META: &str = r#""meta": {"image": "pictures/sheet.png"}"#;

fn project(json: &str, options: &str) -> Project {
    let project = with_image("s.json", json.as_bytes(), options);
    project.write("pictures/sheet.png", png(SHEET));
    project
}

#[test]
fn frames_are_sprites_upright_and_at_their_full_size_in_both_forms() {
    for is_array in [false, true] {
        let project = project(&atlas(&packed(), is_array, META), "");
        assert_eq!(sprite_names(&project), ["plain", "turned", "v1.2"]);
        assert_eq!(shown(&project, "plain"), ["RBW K.."]);
        assert_eq!(shown(&project, "turned"), ["RBW K.."]);
        assert_eq!(shown(&project, "v1.2"), ["... ..W"]);
        assert_eq!(frame_keys(&project, "plain", "pivot"), [json!([1, 2])]);
    }
}

#[test]
fn equal_stems_keep_their_folders_and_animations_are_sprites() {
    let frame = |x| json!({ "frame": rect([x, 0, 1, 1]) });
    let frames = [("hero/1.png", frame(0)), ("orc/1.png", frame(1))];
    let rest = format!(r#""animations": {{"fight": ["orc/1.png", "hero/1.png"]}}, {META}"#);
    let project = project(&atlas(&frames, false, &rest), "frame_ms = 40");
    assert_eq!(sprite_names(&project), ["hero-1", "orc-1", "fight"]);
    assert_eq!(shown(&project, "fight"), ["B", "R"]);
    assert_eq!(frame_keys(&project, "fight", "ms"), [40, 40]);
}

#[test]
fn phaser_3_lists_sheets_which_may_be_several() {
    let texture = |image: &str, name: &str| json!({ "image": image, "format": "RGBA8888", "scale": 1, "frames": [{ "filename": name, "frame": rect([0, 0, 2, 1]) }] });
    let textures = [texture("pictures/sheet.png", "coin.png"), texture("more.png", "gem.png")];
    let project =
        project(&json!({ "textures": textures, "meta": { "version": "3.0" } }).to_string(), "");
    project.write("more.png", png("WK"));
    assert_eq!([shown(&project, "coin"), shown(&project, "gem")], [["RB"], ["WK"]]);
}

#[test]
fn a_pivot_that_is_written_to_six_digits_is_on_its_pixel() {
    let frame = json!({ "frame": rect([0, 0, 3, 3]), "pivot": { "x": 0.333333, "y": 0.666666 } });
    let project = project(&atlas(&[("hero", frame)], false, META), "colors = 15");
    assert_eq!(frame_keys(&project, "hero", "pivot"), [json!([1, 2])]);
}

#[test]
fn a_frame_that_is_packed_as_a_polygon_leaves_its_neighbours_out() {
    let frame = json!({ "frame": rect([3, 0, 3, 3]), "verticesUV": [[6, 0], [6, 3], [2.9, 0]], "triangles": [[0, 1, 2]] });
    assert_eq!(
        shown(&project(&atlas(&[("wedge", frame)], false, META), "key = '#FF00FF'"), "wedge"),
        ["KRW .B. ..."]
    );
}

#[test]
fn aseprites_inner_padding_is_taken_off() {
    let frame = json!({ "frame": rect([3, 0, 3, 3]), "duration": 100,
        "spriteSourceSize": rect([0, 0, 1, 1]), "sourceSize": { "w": 1, "h": 1 } });
    assert_eq!(shown(&project(&atlas(&[("dot", frame)], false, META), ""), "dot"), ["B"]);
}

/// Writes an atlas as Aseprite exports it. The frames' names do not sort in playing order, as in
/// any file of more than ten frames.
fn from_aseprite(tag: &str) -> String {
    let frame = |x, ms| json!({ "frame": rect([x, 0, 1, 1]), "duration": ms });
    let frames = [
        ("s 9.aseprite", frame(0, 10)),
        ("s 10.aseprite", frame(1, 20)),
        ("s 11.aseprite", frame(2, 30)),
    ];
    let slice = r##"{"name": "feet", "color": "#0000ffff", "properties": {"hit": 1}, "keys": [{"frame": 1, "bounds": {"x": 2, "y": 3, "w": 1, "h": 1}, "pivot": {"x": 1, "y": -1}}]}"##;
    let meta = format!(
        r#""meta": {{"image": "pictures\\sheet.png", "frameTags": [{{"name": "go", {tag}}}], "slices": [{slice}]}}"#
    );
    atlas(&frames, false, &meta)
}

#[test]
fn aseprites_is_also_an_animation_with_its_durations_tags_and_pivots() {
    let project = project(&from_aseprite(r#""from": 0, "to": 2, "direction": "pingpong""#), "");
    assert_eq!(sprite_names(&project), ["s", "s-go", "s 9", "s 10", "s 11"]);
    assert_eq!(shown(&project, "s"), ["R", "B", "W"]);
    assert_eq!(frame_keys(&project, "s-go", "ms"), [10, 20, 30, 20]);
    assert_eq!(frame_keys(&project, "s", "pivot"), [Value::Null, json!([3, 2]), json!([3, 2])]);

    let tag = r#""from": 1, "to": 2, "direction": "reverse", "repeat": "2""#;
    let project = self::project(&from_aseprite(tag), "tags = 'go'\nresize = [4, 2]\nrotate = 180");
    assert_eq!(shown(&project, "s-go")[..3], [".WW. .WW.", ".BB. .BB.", ".WW. .WW."]);
    assert_eq!(frame_keys(&project, "s-go", "pivot")[0], json!([-4, -3]));
}

#[test]
fn its_picture_is_an_input_and_no_sprite() {
    let project = project(&atlas(&packed(), false, META), "");
    project.edit("assets.toml", "'s.json'", "['s.json', 'pictures/*']");
    assert_eq!(sprite_names(&project), ["plain", "turned", "v1.2"]);
    project.run("convert s.json -o pictures/sheet.png").exits(1).says("overwrite");

    // Older exporters wrote the whole path on the artist's computer.
    let meta = r#""meta": {"image": "C:\\Users\\art\\sheet.png"}"#;
    project.write("pictures/t.json", format!("\u{FEFF}{}", atlas(&packed(), true, meta)));
    project.run("convert pictures/t.json -o t.bin").exits(0).says("3 sprites");
    project.write("t.json", "// notes").run("convert t.json -o t.bin").exits(1).says("as an atlas");
}

#[test]
fn each_fault_is_found_at_its_line() {
    let sound = atlas(&packed(), false, META);
    let tagged = from_aseprite(r#""from": 0, "to": 1"#);
    for (json, place, says) in [
        (
            sound.replace("sheet.png", "lost.png"),
            "missing s.json:6",
            "`pictures/lost.png`, is not there",
        ),
        (
            sound.replace("\"x\":3", "\"x\":5"),
            "image s.json:3",
            "is 2 x 3 at (5, 0), which passes the edge",
        ),
        (
            sound.replace("\"x\":2", "\"x\":3"),
            "image s.json:4",
            "passes the edge of its `sourceSize`",
        ),
        (
            sound.replace("{\"h\":2,\"w\":3}", "{\"h\":2,\"w\":9000}"),
            "image s.json:4",
            "the limit is 8192",
        ),
        (sound.replace("\"x\":3", "\"x\":-3"), "image s.json:3", "cannot read this as an atlas"),
        (sound.replace("true", "yes"), "syntax s.json:3", "cannot read this as an atlas"),
        (
            sound.replace("rotated", "sheared"),
            "image s.json:3",
            "does not know what \"sheared\" changes",
        ),
        (atlas(&[], true, META), "image s.json:1", "no frames"),
        (
            from_aseprite(r#""from": 1, "to": 3"#),
            "image s.json:6",
            "tag \"go\" names frames that it does not have",
        ),
        (
            from_aseprite(r#""from": 2, "to": 1"#),
            "image s.json:6",
            "names frames that it does not have",
        ),
        (tagged.replace("s 11", "s 12"), "image s.json:4", "without Ignore Empty"),
        (tagged.replace("s 11", "s (cape) 9"), "image s.json:4", "without Split Layers"),
        ("{\"name\": \"a package\"}".to_owned(), "image s.json:1", "missing field `frames`"),
    ] {
        refused(&project(&json, ""), place, says);
    }
    let vast = json!({ "frame": rect([0, 0, 1, 1]), "spriteSourceSize": rect([0, 0, 1, 1]), "sourceSize": { "w": 8192, "h": 8192 } });
    let frames = ["a", "b", "c", "d"].map(|name| (name, vast.clone()));
    assert_eq!(
        places(&project(&atlas(&frames, false, META), "").findings("gen", 1)),
        ["limit s.json:1:1"]
    );
}
