//! Tests depfiles that name files with every ASCII punctuation mark, under real Make and Ninja.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::project::{Project, Run};

const MANIFEST: &str = "version = 1
[[sprites]]
name = 'things'
files = ['**/*.txt', '!art/a1.txt']
[[outputs]]
format = 'c'
path = '.generated'
";
const GEN: &str = concat!(env!("CARGO_BIN_EXE_gridsprite"), " gen --stamp .b/stamp --depfile .b/d");

/// Lists paths with each mark inside a file's name, and at each end of a folder's.
fn odd_names() -> Vec<String> {
    let mut names = Vec::from(["art/a[1].txt", "art/a (1).txt", "d (1)/a.txt"].map(String::from));
    for mark in (' '..='~').filter(|mark| !mark.is_ascii_alphanumeric() && !"./".contains(*mark)) {
        names.push(format!("art/a{mark}1.txt"));
        // A tilde at either end marks a backup, which patterns pass over.
        if mark != '~' {
            names.extend([format!("{mark}d/a.txt"), format!("d{mark}/a.txt")]);
        }
    }
    names
}

/// Checks that a build follows an edit to each oddly named sprite, and goes on once it is removed.
fn follows_each_name(tool: &str, build_file: &str, rules: &str) {
    for name in odd_names() {
        let project = Project::empty();
        project.write("assets.toml", MANIFEST).write("palettes/one.hex", "ffffff\n");
        project.write(build_file, rules).write("art/plain.txt", "0\n").write(&name, "00\n");
        // A name that is taken for a wildcard would match this file, which is no sprite.
        project.write("art/a1.txt", "0\n");
        let build = || {
            Run::of(Command::new(tool).current_dir(project.path(""))).exits(0);
            project.read(".generated/assets.h")
        };
        assert!(build().contains("_WIDTH 2"), "{name}");

        project.write(&name, "000\n");
        let edited = File::options().append(true).open(project.path(&name)).unwrap();
        edited.set_modified(SystemTime::now() + Duration::from_secs(1)).unwrap();
        assert!(build().contains("_WIDTH 3"), "{name}");

        std::fs::remove_file(project.path(&name)).unwrap();
        assert!(!build().contains("_WIDTH 3"), "{name}");
    }
}

#[test]
#[ignore = "needs make: `.ci/run builds`"]
fn make_follows_each_name() {
    follows_each_name("make", "Makefile", &format!(".b/stamp: ; {GEN}\n-include .b/d\n"));
}

#[test]
#[ignore = "needs Ninja: `.ci/run builds`"]
fn ninja_follows_each_name() {
    let rules = format!("rule gen\n  command = {GEN}\n  depfile = .b/d\nbuild .b/stamp: gen\n");
    follows_each_name("ninja", "build.ninja", &rules);
}
