//! Tests how each output stores tiles that are in sub-palettes, and draws them in Rust and in C.

mod c;
mod rust;
mod scene;

use gridsprite_compile::emit::features;
use gridsprite_compile::emit::features::Feature;
use serde_json::{Value, json};

use self::scene::{FRAMES, SIDE, with_map};
use super::index;
use crate::formats::features::output_keys;
use crate::project::Project;
use crate::sizes::{bytes, sizes};

const TWO_BITS: &str = "subpalettes = 8\nbpp = 2";
/// The bytes of the scene's two shapes, at 2 bits a pixel.
const SHAPE_BYTES: usize = 2 * SIDE * SIDE.div_ceil(4);

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Reads the colour of each pixel of each tile from a `bin` output, as the manual describes it.
fn tiles_in_bin(project: &Project, theme: &str) -> Vec<Vec<Value>> {
    let group = index(project);
    let file = &project.files("out")["g.bin"];
    let (bpp, inks) = (number(&group["bpp"]), &group["skins"][0]["inks"][theme]);
    let tile = |frame: &Value| {
        let first_ink = frame.get("subpalette").map_or(0, number) << bpp;
        let pixel = |at: usize| {
            let row = number(&frame["offset"]) + at / SIDE * number(&frame["stride"]);
            let bit = at % SIDE * bpp;
            let slot = usize::from(file[row + bit / 8] >> (8 - bpp - bit % 8)) % (1 << bpp);
            inks[first_ink + slot].clone()
        };
        (0..SIDE * SIDE).map(pixel).collect()
    };
    group["sprites"][0]["frames"].as_array().unwrap().iter().map(tile).collect()
}

fn version(project: &Project) -> Value {
    serde_json::from_str::<Value>(&project.read("out/index.json")).unwrap()["version"].clone()
}

#[test]
fn bin_has_the_same_colours_and_a_higher_version() {
    let [plain, packed] = ["", TWO_BITS].map(|keys| with_map("format = 'bin'", keys));
    for theme in ["Day", "Night"] {
        assert_eq!(tiles_in_bin(&packed, theme), tiles_in_bin(&plain, theme), "{theme}");
    }
    assert_ne!(tiles_in_bin(&packed, "Day"), tiles_in_bin(&packed, "Night"));
    assert_eq!([version(&plain), version(&packed)], [1, 3]);
    assert!(!plain.read("out/index.json").contains("subpalette"));

    let group = index(&packed);
    assert_eq!(tiles_in_bin(&packed, "Day").len(), FRAMES);
    let inks = group["skins"][0]["inks"]["Day"].as_array().unwrap();
    assert_eq!(inks.len(), 4 * number(&group["subpalettes"]));
    assert_eq!([&group["bpp"], &group["transparent"]], [&json!(2), &json!(true)]);
    assert_eq!(bytes(&sizes(&packed)), packed.files("out")["g.bin"].len());
}

#[test]
fn tiles_that_differ_only_in_their_colours_are_stored_once() {
    for format in ["rust", "c", "bin"] {
        let pixel_bytes = |keys: &str| {
            let project = with_map(&format!("format = '{format}'"), keys);
            number(&sizes(&project)["groups"][0]["pixels"])
        };
        assert_eq!(pixel_bytes(""), FRAMES * SIDE * SIDE / 2, "{format}");
        assert_eq!(pixel_bytes(TWO_BITS), SHAPE_BYTES, "{format}");
    }
}

#[test]
fn an_output_that_bakes_or_has_another_depth_stores_plain_tiles_and_says_so() {
    for (option, cause, bpp) in [
        ("bake = true", "the output bakes colours into its pixels", 16),
        ("bpp = 8", "the output has its own `bpp`", 8),
    ] {
        for format in ["c", "bin"] {
            let output = format!("format = '{format}'\n{option}");
            let [plain, asked] = ["", TWO_BITS].map(|keys| with_map(&output, keys));
            plain.run("gen").exits(0);
            let note =
                format!("{cause}, so the tiles of group `g` are stored plainly, at {bpp} bpp");
            asked.run("gen").exits(0).says("note[palettes]").says(&note);
            assert!(asked.files("out") == plain.files("out"), "{output}");
        }
    }
    let same_depth = with_map("format = 'bin'\nbpp = 2", TWO_BITS);
    assert_eq!(number(&sizes(&same_depth)["groups"][0]["pixels"]), SHAPE_BYTES);
}

#[test]
fn an_output_without_the_feature_writes_what_it_would_without_the_key_and_says_so() {
    // A console has sub-palettes with or without the key.
    for output in features().into_iter().filter(|output| !output.title.starts_with("GB")) {
        let [plain, asked] = ["", TWO_BITS].map(|keys| {
            let project = Project::small();
            project.write("m.png", crate::art::png(&["WBWBWBWBWRWRWRWR"; 8].join(" ")));
            let map = format!("name = 'g'\nfiles = 'm.png'\ncell = [8, 8]\n{keys}");
            let output = format!("path = 'out'\n{}", output_keys(output.title));
            let start = "version = 1\ndefault_palette = 'Day'";
            project
                .write("assets.toml", format!("{start}\n[[maps]]\n{map}\n[[outputs]]\n{output}"));
            project
        });
        plain.run("gen").exits(0);
        let run = asked.run("gen").exits(0);
        let is_plain = !output.has(Feature::Subpalettes);
        let note = "cannot draw from sub-palettes, so the tiles of group `g` are stored plainly";
        assert_eq!(run.stderr.contains(note), is_plain, "{}", output.title);
        assert_eq!(asked.files("out") == plain.files("out"), is_plain, "{}", output.title);
    }
}
