//! Tests pivots from the manifest, from flags and from Aseprite's slices.

use serde_json::{Value, json};

use crate::image_files::ase::{Chunk, LAYER, RGBA, Tag, chunk, on, tags};
use crate::images::{frame_keys, with_image};
use crate::preview::RED;
use crate::project::{Project, places};

/// Makes the chunk of a square slice. Each key is a frame, a corner, a side and a pivot.
fn slice(name: &str, has_pivot: bool, keys: &[(i32, [i32; 2], i32, [i32; 2])]) -> Chunk {
    let header = [keys.len() as i32, if has_pivot { 2 } else { 0 }, 0];
    let mut body: Vec<u8> = header.into_iter().flat_map(i32::to_le_bytes).collect();
    body.extend((name.len() as u16).to_le_bytes());
    body.extend(name.bytes());
    for &(frame, [x, y], side, [pivot_x, pivot_y]) in keys {
        let fields = [frame, x, y, side, side, pivot_x, pivot_y];
        body.extend(
            fields[..if has_pivot { 7 } else { 5 }].iter().flat_map(|field| field.to_le_bytes()),
        );
    }
    chunk(0x2022, &[&body])
}

/// Makes a project whose Aseprite file has four frames of 2 x 1, with a tag on the last two.
fn with_slices(slices: &[Chunk], options: &str) -> Project {
    let tag = tags(&[Tag { name: "end", first: 2, last: 3, direction: 0, repeat: 0 }]);
    let mut frames = vec![vec![on(0).colors(&[RED, 0])]; 4];
    frames[0] = [&[LAYER.chunk(), tag], slices, &frames[0]].concat();
    with_image("s.ase", &RGBA.animation(&frames), options)
}

fn pivots(project: &Project, sprite: &str) -> Value {
    frame_keys(project, sprite, "pivot").into()
}

fn moving() -> Chunk {
    slice("feet", true, &[(1, [3, 4], 1, [1, -6]), (2, [0, 0], 1, [1, 0]), (3, [0, 0], 0, [0, 0])])
}

#[test]
fn a_slices_pivot_counts_from_its_corner_and_holds_until_its_next_key() {
    let hitbox = slice("hitbox", false, &[(0, [9, 9], 1, [0, 0])]);
    let project = with_slices(&[hitbox, moving()], "");
    assert_eq!(pivots(&project, "s"), json!([null, [4, -2], [1, 0], null]));
    assert_eq!(pivots(&project, "s-end"), json!([[1, 0], null]));

    let named = slice("Pivot", true, &[(0, [1, 0], 1, [0, 0])]);
    assert_eq!(pivots(&with_slices(&[moving(), named], ""), "s-end"), json!([[1, 0], [1, 0]]));
    assert_eq!(pivots(&with_slices(&[moving()], "cell = [1, 1]"), "s")[2], Value::Null);
}

#[test]
fn the_manifest_overrides_the_file_and_a_sprite_its_group() {
    let project = with_slices(&[moving()], "pivot = 'bottom'\npivots.s-end = [-3, 20]");
    assert_eq!(pivots(&project, "s"), json!([[1, 0], [1, 0], [1, 0], [1, 0]]));
    assert_eq!(pivots(&project, "s-end"), json!([[-3, 20], [-3, 20]]));
}

#[test]
fn a_wrong_pivot_is_located() {
    for (options, code, says) in [
        ("pivot = 'top'", "value", "`[x, y]`, \"center\" or \"bottom\""),
        ("pivot = [1, 2, 3]", "value", "`[x, y]`"),
        ("pivot = [40000, 0]", "value", "from -32768 to 32767"),
        ("pivots.s-ned = [0, 0]", "unknown-name", "s-end"),
    ] {
        let project = with_slices(&[], options);
        let findings = project.findings("gen", 1);
        assert_eq!(
            (findings.len(), &findings[0]["code"], &findings[0]["line"]),
            (1, &code.into(), &26.into())
        );
        project.run("gen").says(says);
    }
}

#[test]
fn a_damaged_slice_is_an_error() {
    let project = with_slices(&[chunk(0x2022, &[&[0xFF; 40]])], "");
    assert_eq!(places(&project.findings("gen", 1)), ["image s.ase:1:1"]);
}

#[test]
fn convert_keeps_a_pivot_in_source_and_beside_a_grid() {
    let project = with_slices(&[moving()], "");
    project.run("convert s.ase -o s.h --pivot -1,5").exits(0);
    assert!(project.read("s.h").contains("#define S_PIVOT_X (-1)\n#define S_PIVOT_Y 5\n"));
    project.run("convert s.ase -o s.h --pivot 1").exits(2).says("such as 8,15");

    project.run("convert s.ase -o grids/s.txt").exits(1).says("moves in frame 1");
    project.run("convert s.ase -o grids/s.txt --pivot 1,0").exits(0);
    assert!(project.read("grids/s.assets.toml").contains("pivot = [1, 0]"));
}
