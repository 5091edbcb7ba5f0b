//! Programs that were written against the released names compile against today's outputs, and
//! print what they printed.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::folder::{self, fixture, fixture_text, repository, run};
use crate::{cases, compare, projects};

const PACKAGE: &str = "
[package]
name = 'released'
edition = '2021'
[lib]
path = 'projects/harbour/out/crate/lib.rs'
[[bin]]
name = 'released-program'
path = 'main.rs'
[dependencies]
embedded-graphics = '0.8'
[workspace]
";

/// A folder with the program and, made afresh, the projects and the conversions that it names.
fn prepare(program: &str) -> tempfile::TempDir {
    let stage = tempfile::tempdir().unwrap();
    let source = fixture_text(&format!("programs/{program}"));
    fs::write(stage.path().join(program), &source).unwrap();

    let projects = stage.path().join("projects");
    folder::write(&projects, &projects::sources());
    projects::run_each(&projects, &["gen"]);

    let inputs = folder::files(&fixture("convert/inputs"));
    for case in cases::table("convert") {
        let name = format!("convert/{}/", case.name);
        if source.contains(&name) {
            let folder = stage.path().join(name);
            folder::write(&folder, &inputs);
            case.run(&folder);
        }
    }
    stage
}

fn assert_prints_as_released(program: &str, printed: &str) {
    let released = fixture_text(&format!("programs/{program}.stdout"));
    for (number, (printed, released)) in (1..).zip(printed.lines().zip(released.lines())) {
        assert_eq!(printed, released, "line {number} of {program}.stdout");
    }
    assert_eq!(printed.lines().count(), released.lines().count());
}

fn check_c(program: &str) {
    let stage = prepare(program);
    let source = fixture_text(&format!("programs/{program}"));
    let executable = stage.path().join(format!("program{EXE_SUFFIX}"));
    let mut cc = Command::new("cc");
    cc.current_dir(stage.path()).args(["-std=c99", "-Wall", "-Wextra", "-Werror", program]);
    cc.args(source.lines().filter_map(|line| line.strip_prefix("// link: ")));
    // This folder has a stand-in for LVGL's header.
    cc.arg("-I").arg(repository().join("xtask/tests/cli/formats/readers"));
    run(cc.arg("-o").arg(&executable), 0);
    assert_prints_as_released(program, &run(&mut Command::new(executable), 0));
}

#[test]
fn a_c_program_prints_what_it_printed() {
    check_c("sprites.c");
}

#[test]
fn an_lvgl_program_prints_what_it_printed() {
    check_c("lvgl.c");
}

#[test]
fn a_rust_program_prints_what_it_printed_from_the_same_bytes() {
    let stage = prepare("main.rs");
    fs::write(stage.path().join("Cargo.toml"), PACKAGE).unwrap();
    fs::copy(repository().join("Cargo.lock"), stage.path().join("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(stage.path()).args(["run", "--offline", "--quiet"]);
    cargo.env("CARGO_TARGET_DIR", target).env("RUSTFLAGS", "-Dwarnings");
    assert_prints_as_released("main.rs", &run(&mut cargo, 0));

    // The bitmaps are private, so their layout is looked for in the linked program.
    let linked = fs::read(target.join(format!("debug/released-program{EXE_SUFFIX}"))).unwrap();
    for (group, frame) in first_frames() {
        let is_linked = linked.windows(frame.len()).any(|bytes| bytes == frame);
        assert!(is_linked, "`{group}` is no longer packed as {frame:02X?}");
    }
}

/// Each group's first frame and its mask. The raw output's default layout is Rust's too.
fn first_frames() -> Vec<(String, Vec<u8>)> {
    let raw = folder::files(&fixture("projects/harbour/out/bin"));
    let mut frames = Vec::new();
    for group in compare::parse(&raw["index.json"])["groups"].as_array().unwrap() {
        let file = group["file"].as_str().unwrap();
        let frame = &group["sprites"][0]["frames"][0];
        let size = frame["size"].as_u64().unwrap() + frame["mask"]["size"].as_u64().unwrap_or(0);
        frames.push((file.to_owned(), raw[file][..size as usize].to_vec()));
    }
    frames
}
