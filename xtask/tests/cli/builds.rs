//! Tests `gen` inside other build systems.

#[cfg(unix)]
mod cmake;
#[cfg(unix)]
mod odd_names;
#[cfg(unix)]
mod platformio;

use crate::project::{Project, places};

#[test]
fn out_dir_takes_every_path_and_nothing_is_written_beside_the_sources() {
    let project = Project::small();
    project.append("assets.toml", "[[outputs]]\nformat = 'c'\npath = '../up/./a/../c'\n");
    project.append("assets.toml", "[[outputs]]\nformat = 'lvgl'\npath = '/root\\ui'\n");
    let before = project.files("");
    project.run("gen --out-dir build/gen").exits(0);

    let mut after = project.files("");
    after.retain(|name, _| !before.contains_key(name) && !name.ends_with(".gridsprite-files"));
    let expected = [
        "out/assets.rs",
        "out/gridsprite_runtime.rs",
        "root/ui/assets.c",
        "root/ui/assets.h",
        "up/c/assets.h",
        "up/c/gridsprite-runtime.h",
    ];
    assert!(
        after.keys().cloned().eq(expected.map(|name| format!("build/gen/{name}"))),
        "{:?}",
        after.keys()
    );
    project.run("gen --check --out-dir build/gen").exits(0);
    project.run("gen --check").exits(1);
}

/// Returns the targets and the prerequisites of a depfile's first rule.
fn first_rule(depfile: &str) -> (&str, Vec<&str>) {
    let (targets, inputs) = depfile.split("\n\n").next().unwrap().split_once(": \\\n").unwrap();
    (targets, inputs.split("\\\n").map(str::trim).collect())
}

#[test]
fn a_depfile_names_what_was_read_and_the_folders_that_were_searched() {
    let project = Project::small();
    project
        .write("art/deep/er/a $ #1.txt", "o\n")
        .write("art/notes.md", "")
        .write("one/x.txt", "x");
    project.edit("assets.toml", "\"art/*.txt\"", "'art/**/*.txt', 'one/x.txt'");
    project.run("gen --depfile build/assets.d").exits(0);

    let depfile = project.read("build/assets.d");
    let (targets, inputs) = first_rule(&depfile);
    assert_eq!(targets, "out/assets.rs out/gridsprite_runtime.rs");
    let expected = [
        "art",
        "art/deep",
        "art/deep/er",
        r"art/deep/er/a\ $$\ \#1.txt",
        "art/kite.txt",
        "assets.toml",
        "one/x.txt",
        "palettes",
        "palettes/day.toml",
        "palettes/night.toml",
    ];
    assert_eq!(inputs, expected);
    assert!(depfile.contains("\nart/kite.txt:\n"), "a removed file would stop make");
}

#[test]
fn a_stamp_lists_the_outputs_and_is_the_target() {
    let project = Project::small();
    project.run("gen --out-dir b --stamp b/stamp --depfile b/d").exits(0);
    assert_eq!(project.read("b/stamp"), "b/out/assets.rs\nb/out/gridsprite_runtime.rs\n");
    assert_eq!(first_rule(&project.read("b/d")).0, "b/stamp");

    project.write("b/stamp", "old").write("art/kite.txt", "?");
    project.run("gen --out-dir b --stamp b/stamp").exits(1);
    assert_eq!(project.read("b/stamp"), "old");
}

#[test]
fn a_name_that_make_cannot_spell_is_never_written_as_syntax() {
    let project = Project::small();
    project.write("art/a;b=c.txt", "o\n");
    assert_eq!(places(&project.findings("gen --depfile d", 0)), ["value art/a;b=c.txt:1:1"]);
    assert!(!project.read("d").contains(';'));
    assert!(first_rule(&project.read("d")).1.contains(&"gridsprite-always-runs"));
    project.run("gen --depfile d --stamp a=b").exits(1).says("cannot spell `a=b`");
}

#[test]
fn a_name_that_make_takes_for_a_pattern_makes_the_rule_run_always() {
    for name in ["50%.txt", "a[1].txt", "old (2)/a.txt"] {
        let project = Project::small();
        project.write(&format!("art/{name}"), "o\n").edit("assets.toml", "art/*", "art/**/*");
        project.run("gen --depfile d").exits(0).says("every build runs `gen`");
        assert!(first_rule(&project.read("d")).1.contains(&"gridsprite-always-runs"), "{name}");
    }
}

#[test]
fn neither_file_may_replace_a_source() {
    let project = Project::small();
    for flag in ["--depfile", "--stamp"] {
        project.run(&format!("gen {flag} art/kite.txt")).exits(1).says("would be lost");
    }
}
