//! Released projects build what they built, and `gen` takes over the folders that it left.

use std::path::Path;

use crate::compare;
use crate::folder::{self, FILE_LIST, Files, copy_of, fixture, fixture_text, gridsprite, run};

/// The released projects, without their generated folders.
pub fn sources() -> Files {
    let mut files = folder::files(&fixture("projects"));
    let generated: Vec<String> =
        files.keys().filter_map(|name| name.strip_suffix(FILE_LIST)).map(str::to_owned).collect();
    files.retain(|name, _| !generated.iter().any(|folder| name.starts_with(folder)));
    files
}

/// Runs a command for each manifest of the projects in `folder`.
pub fn run_each(folder: &Path, command: &[&str]) {
    for manifest in fixture_text("projects/manifests.txt").lines() {
        run(gridsprite(folder).args(command).args(["--manifest", manifest]), 0);
    }
}

#[test]
fn sources_build_the_released_outputs() {
    let copy = tempfile::tempdir().unwrap();
    folder::write(copy.path(), &sources());
    run_each(copy.path(), &["gen"]);
    compare::files("projects", &folder::files(&fixture("projects")), &folder::files(copy.path()));
}

#[test]
fn gen_brings_released_folders_up_to_date_without_force() {
    let copy = copy_of("projects");
    run_each(copy.path(), &["gen"]);
    run_each(copy.path(), &["gen", "--check"]);
    compare::files("projects", &folder::files(&fixture("projects")), &folder::files(copy.path()));
}

#[test]
fn a_released_file_list_still_says_what_gen_may_replace_and_remove() {
    let copy = copy_of("outdated/before");
    let out = copy.path().join("out");
    run(gridsprite(copy.path()).args(["gen", "--check"]), 1);
    run(gridsprite(copy.path()).arg("gen"), 0);

    let written = folder::files(&out);
    compare::files("outdated", &folder::files(&fixture("outdated/after")), &written);
    for left_over in ["walls.bin", "old.c", "old.h"] {
        assert!(fixture("outdated/before/out").join(left_over).exists());
        assert!(!written.contains_key(left_over), "{left_over} is still there");
    }
    assert_eq!(written["mine.h"], fixture_text("outdated/before/out/mine.h").as_bytes());
}
