//! Released manifests, grids and palettes build what they built, and `gen` takes over the folders
//! that a release left.

use std::fs;
use std::path::Path;

use crate::folder::{self, FILE_LIST, Files, copy_of, fixture, fixture_text, gridsprite, run};
use crate::results;

const RELEASES: [&str; 2] = ["d9ebb7b", "4dcc567"];

/// Reads a release's projects without their generated folders.
pub fn sources(release: &str) -> Files {
    let mut files = folder::files(&fixture(release).join("projects"));
    files.retain(|name, _| !name.contains("/out/"));
    files
}

/// Runs a command for each manifest of the projects in `folder`.
pub fn run_each(folder: &Path, command: &[&str]) {
    for manifest in fs::read_to_string(folder.join("manifests.txt")).unwrap().lines() {
        run(gridsprite(folder).args(command).args(["--manifest", manifest]), 0);
    }
}

/// Checks the `bin` outputs in `folder`, whose bytes and keys users' own loaders read.
pub fn assert_raw_files_as_released(release: &str, folder: &Path) {
    let mut raw = folder::files(&fixture(release).join("projects"));
    raw.retain(|name, _| name.ends_with(".bin") || name.ends_with("index.json"));
    assert!(!raw.is_empty());
    results::files(release, &raw, &folder::files(folder));
}

#[test]
fn sources_build_the_released_raw_files() {
    for release in RELEASES {
        let copy = tempfile::tempdir().unwrap();
        folder::write(copy.path(), &sources(release));
        run_each(copy.path(), &["gen"]);
        assert_raw_files_as_released(release, copy.path());
    }
}

#[test]
fn gen_brings_released_folders_up_to_date_without_force() {
    for release in RELEASES {
        let copy = copy_of(&format!("{release}/projects"));
        run_each(copy.path(), &["gen"]);
        run_each(copy.path(), &["gen", "--check"]);
        assert_raw_files_as_released(release, copy.path());
    }
}

#[test]
fn a_released_file_list_still_says_what_gen_may_replace_and_remove() {
    let copy = copy_of("d9ebb7b/outdated");
    let before = folder::files(&copy.path().join("out"));
    run(gridsprite(copy.path()).args(["gen", "--check"]), 1);
    run(gridsprite(copy.path()).arg("gen"), 0);
    run(gridsprite(copy.path()).args(["gen", "--check"]), 0);

    let after = folder::files(&copy.path().join("out"));
    let kept: Vec<&str> = after.keys().map(String::as_str).collect();
    assert_eq!(
        kept,
        [FILE_LIST, "assets.h", "buoys.bin", "gridsprite-runtime.h", "index.json", "mine.h"]
    );
    for left_over in ["walls.bin", "old.c", "old.h"] {
        assert!(before.contains_key(left_over));
    }
    assert_ne!(after["buoys.bin"], before["buoys.bin"]);
    assert_eq!(after["mine.h"], fixture_text("d9ebb7b/outdated/out/mine.h").as_bytes());
}

#[test]
fn a_build_replaces_a_released_stamp_and_depfile_without_force() {
    let copy = copy_of("4dcc567/projects/orchard");
    let project = copy.path();
    fs::write(project.join("art/ground/sand.txt"), "11\n11\n").unwrap();
    run(gridsprite(project).args(["gen", "--stamp", "out/stamp", "--depfile", "out/stamp.d"]), 0);
    assert!(fs::read_to_string(project.join("out/stamp.d")).unwrap().contains("sand.txt"));
}
