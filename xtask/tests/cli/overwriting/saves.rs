//! Tests that a file which is saved while `check --fix` or `adopt` runs keeps what was saved.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Duration;

use crate::project::Project;

/// Runs a command until it has staged a file in `staged_in` and waits for the lock on `locked`.
/// Then calls `save`, releases the lock, and asserts that the command stops and leaves the project
/// as saved.
fn interrupt(project: &Project, command: &str, [staged_in, locked]: [&str; 2], save: impl Fn()) {
    let is_staged = |name: &str| name.contains(".gridsprite-tmp-");
    let has_staged = || {
        let mut entries = fs::read_dir(project.path(staged_in)).unwrap();
        entries.any(|entry| is_staged(entry.unwrap().file_name().to_str().unwrap()))
    };
    let lock = File::open(project.path(locked)).unwrap();
    lock.lock().unwrap();
    let mut run = project.command("");
    let mut run = run.args(command.split(' ')).stderr(Stdio::piped()).spawn().unwrap();
    while !has_staged() {
        assert!(run.try_wait().unwrap().is_none(), "it ended before it wrote");
        std::thread::sleep(Duration::from_millis(5));
    }
    save();
    let mut saved = project.files("");
    saved.retain(|name, _| !is_staged(name));
    lock.unlock().unwrap();

    let output = run.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("changed during this run, so nothing was written"), "{said}");
    assert_eq!(project.files(""), saved);
}

#[test]
fn check_fix_keeps_a_palette_that_was_saved_while_it_ran() {
    let project = Project::small();
    project.edit("palettes/day.toml", "#0000FF", "#0000F0");
    // A link makes the run stage in one folder, and then wait for another.
    project.write("real/day.toml", project.read("palettes/day.toml"));
    fs::remove_file(project.path("palettes/day.toml")).unwrap();
    std::os::unix::fs::symlink("../real/day.toml", project.path("palettes/day.toml")).unwrap();

    interrupt(&project, "check --fix", ["palettes", "real"], || {
        project.edit("real/day.toml", "#FF0000", "#EE0000");
    });
    project.run("check --fix").exits(0);
    let day = project.read("real/day.toml");
    assert!(day.contains("#EE0000") && day.contains("0x001D"), "{day}");
}

#[test]
fn adopt_keeps_a_manifest_or_a_new_palette_that_was_saved_while_it_ran() {
    for saved in ["assets.toml", "palettes/new.toml"] {
        // With one palette and no default, `adopt` edits the manifest too, and stages that first.
        let project = Project::small();
        fs::remove_file(project.path("palettes/night.toml")).unwrap();
        project.edit("assets.toml", "default_palette = \"Day\"\n", "");
        project.write("new.hex", "101010\nf0f0f0\n2060ff\nff2020\n");
        interrupt(&project, "adopt new.hex", ["", "palettes"], || {
            project.write(saved, "# Mine.\n");
        });
    }
}
