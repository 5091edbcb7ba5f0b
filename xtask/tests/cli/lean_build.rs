//! Tests that `cargo xtask`, which is built without the slow readers, hands a run that needs one to
//! the full build.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use crate::diff::committed;
use crate::image_files::rgba_png;
use crate::preview::{RED, WHITE};
use crate::project::{Project, Run, repository};

const HANDS_OVER: &str = "so running the full build (slow the first time)";
const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><rect width="2" height="2" fill="white"/></svg>"#;
const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" name="set" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

/// Makes a project whose one group takes any file that is added to `art`.
fn project() -> Project {
    let project = Project::small();
    project.edit("assets.toml", "art/*.txt", "art/*");
    project
}

fn with_svg() -> Project {
    let project = project();
    project.write("art/dot.svg", SVG);
    project
}

fn with_map() -> Project {
    let project = project();
    project.append("assets.toml", "[[maps]]\nname = 'levels'\nfiles = 'm.tmx'\n");
    project.write("m.tmx", MAP).write("sheet.png", rgba_png(1, &[RED]));
    project.write("art/new.png", rgba_png(1, &[WHITE]));
    project
}

/// Prepares this repository's `cargo xtask`, to run in the project's folder `art`.
pub fn xtask(project: &Project, arguments: &str) -> Command {
    // The project lies outside the repository, where cargo finds neither the alias nor the package.
    let config = std::fs::read_to_string(repository().join(".cargo/config.toml")).unwrap();
    let alias = config.lines().find_map(|line| line.strip_prefix("xtask = \"run ")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--manifest-path"]).arg(repository().join("Cargo.toml"));
    cargo.args(alias.trim_end_matches('"').split(' ')).args(arguments.split(' '));
    cargo.current_dir(project.path("art"));
    cargo
}

/// Checks that `cargo xtask` hands over with one line, and then prints, writes and exits exactly as
/// the full `gridsprite` does in a second copy of the project.
#[track_caller]
fn hands_over(make: impl Fn() -> Project, arguments: &str, status: i32) {
    let (lean, full) = (make(), make());
    let run = Run::of(&mut xtask(&lean, arguments)).exits(status);
    let expected = full.run_in("art", &Vec::from_iter(arguments.split(' '))).exits(status);

    let (note, rest) = run.stderr.split_once('\n').unwrap_or_default();
    assert!(note.ends_with(HANDS_OVER), "`{arguments}` said:\n{}", run.stderr);
    assert_eq!((&*run.stdout, rest), (&*expected.stdout, &*expected.stderr), "{arguments}");
    let files = |project: &Project| {
        let mut files = project.files("");
        files.retain(|name, _| !name.starts_with(".git/"));
        files
    };
    assert!(files(&lean) == files(&full), "`{arguments}` wrote other files");
}

#[test]
#[ignore = "builds `cargo xtask` with two more sets of features: `.ci/run assets`"]
fn the_lean_build_runs_the_full_one_only_when_a_file_needs_it() {
    let mut here = Command::new(env!("CARGO"));
    here.args(["xtask", "gen", "--check"]).current_dir(repository().join("art"));
    assert!(!Run::of(&mut here).exits(0).stderr.contains(HANDS_OVER));

    // This goes through the alias itself, from a subfolder.
    let svg = with_svg();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["xtask", "check", "--manifest"]).arg(svg.path("assets.toml"));
    let run = Run::of(cargo.current_dir(repository().join("art")));
    run.exits(0).says(&format!("note: \"dot.svg\" needs the `svg` feature, {HANDS_OVER}\n"));

    for arguments in [
        "gen --depfile ../d --stamp ../stamp",
        "check",
        "check --fix",
        "check --message-format json",
        "preview ../p.png",
        "convert kite.png dot.svg -o ../new/folder --format bin",
        "extract dot.svg -o ../p.hex",
    ] {
        let make = || {
            let project = with_svg();
            project.edit("assets.toml", "art/*", "art/*.svg");
            project.write("art/kite.png", rgba_png(1, &[RED]));
            project
        };
        hands_over(make, arguments, 0);
    }
    hands_over(with_svg, "gen --check", 1);
    // This template's outputs are generated at once. `lvgl` has SVGs too, but only copies them.
    hands_over(project, "init ../new --template epaper", 0);
    let copied = Run::of(&mut xtask(&project(), "init ../new --template lvgl")).exits(0);
    assert!(!copied.stderr.contains(HANDS_OVER));
    hands_over(with_map, "gen", 0);

    let with_broken_font = || {
        let project = project();
        project.write("art/a.ttf", "not a font");
        project
    };
    hands_over(with_broken_font, "convert a.ttf -o a.h --size 12", 1);

    let svg_only_in_the_past = || {
        let project = committed(with_svg());
        std::fs::remove_file(project.path("art/dot.svg")).unwrap();
        project
    };
    hands_over(svg_only_in_the_past, "diff -o ../review", 0);

    // Only the map says that `sheet.png` is a source.
    hands_over(with_map, "convert new.png -o ../sheet.png --force", 1);

    // Stopping the watch needs the two builds to be one process, which they are only on Unix.
    if cfg!(unix) {
        a_watch_hands_over_when_an_svg_is_added();
    }
}

fn a_watch_hands_over_when_an_svg_is_added() {
    let project = project();
    let mut watch = xtask(&project, "gen --watch").stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(watch.stderr.take().unwrap()).lines();
    let (sender, receiver) = channel();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let next_run = || {
        // The limit is only so that a missed change fails the test, instead of hanging it.
        let lines = std::iter::from_fn(|| receiver.recv_timeout(Duration::from_secs(120)).ok());
        Vec::from_iter(lines.take_while(|line| !line.contains("Watching"))).join("\n")
    };

    let first = next_run();
    // The rename keeps the watch from seeing half of the file.
    project.write("dot.svg", SVG);
    std::fs::rename(project.path("dot.svg"), project.path("art/dot.svg")).unwrap();
    let second = next_run();
    watch.kill().unwrap();
    watch.wait().unwrap();

    assert!(first.contains("Wrote") && !first.contains(HANDS_OVER), "{first}");
    assert!(second.contains(HANDS_OVER) && !second.contains("error"), "{second}");
    assert!(project.read("out/assets.rs").contains("DOT"));
}
