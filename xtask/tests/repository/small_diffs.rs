//! Checks that a small change to this repository's art makes a small diff in `generated/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::copy::copy_sources;

pub fn trials(root: &'static Path) -> Vec<Trial> {
    let trial = |name: &str, edit: fn(&Path), most_lines: usize| {
        Trial::test(format!("small_diffs::{name}"), move || {
            let changed = lines_changed_by(root, edit);
            assert_eq!(Vec::from_iter(changed.keys()), ["assets.rs"]);
            assert!(changed["assets.rs"] <= most_lines, "{changed:?}");
            Ok(())
        })
    };
    // Each limit counts lines added plus lines removed, two of which are the checksum's.
    vec![
        // One row of the picture in the doc comment changes, and one row of bytes.
        trial("one_pixel_of_the_knight", |copy| replace(copy, KNIGHT, ".ooo.ob", ".ooooob"), 6),
        // One line of the palette changes, and the one role that uses the slot.
        trial("one_colour", |copy| replace(copy, "palettes/slate.toml", "#2969C5", "#2969BD"), 6),
        // The sprite's 14 rows are there as a picture and as bytes, with 8 lines around them.
        trial("a_new_sprite", add_a_piece, 38),
    ]
}

const KNIGHT: &str = "art/pieces/knight.txt";

fn add_a_piece(copy: &Path) {
    let knight = fs::read_to_string(copy.join(KNIGHT)).unwrap();
    let upside_down: Vec<&str> = knight.lines().rev().collect();
    fs::write(copy.join("art/pieces/nightrider.txt"), upside_down.join("\n")).unwrap();
}

fn replace(copy: &Path, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(copy.join(file)).unwrap();
    assert_eq!(text.matches(old).count(), 1, "`{old}` in {file}");
    fs::write(copy.join(file), text.replace(old, new)).unwrap();
}

/// Edits a copy of the project, and returns the size of the diff of each generated file that changes.
fn lines_changed_by(root: &Path, edit: fn(&Path)) -> BTreeMap<String, usize> {
    let copy = copy_sources(root);
    let before = generate(copy.path());
    edit(copy.path());
    let mut changed = BTreeMap::new();
    for (name, after) in generate(copy.path()) {
        let lines = diff_size(before.get(&name).map_or("", String::as_str), &after);
        if lines > 0 {
            changed.insert(name, lines);
        }
    }
    changed
}

/// Runs the pipeline, and returns the text of each file that it writes.
fn generate(project: &Path) -> BTreeMap<String, String> {
    gridsprite::generate(project.join("assets.toml")).unwrap();
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(project.join("generated/src")).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap();
        files.insert(entry.file_name().into_string().unwrap(), text);
    }
    files
}

/// Counts the lines that a diff adds and removes: those outside the longest common subsequence.
fn diff_size(before: &str, after: &str) -> usize {
    if before == after {
        return 0;
    }
    let after: Vec<&str> = after.lines().collect();
    // How many lines the part of `before` read so far has in common with each prefix of `after`.
    let mut common = vec![0; after.len() + 1];
    for line in before.lines() {
        let previous = common.clone();
        for (index, &other) in after.iter().enumerate() {
            common[index + 1] = if line == other {
                previous[index] + 1
            } else {
                previous[index + 1].max(common[index])
            };
        }
    }
    before.lines().count() + after.len() - 2 * common[after.len()]
}
