//! Tests that a run on every core writes and says just what it does on one.

use std::collections::BTreeMap;
use std::fs;

use crate::cache::{photo, with_photo};
use crate::image_files::rgba_png;
use crate::project::{Project, Run};

/// Runs a command on the first core that this process may use, and then on all. Asserts that the
/// two agree, and returns the second.
fn on_one_core_and_on_all(project: &Project, arguments: &str, status: i32) -> Run {
    const ON_ONE: &str = "taskset -c $(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')";
    let run = |prefix: &str| -> (Run, BTreeMap<String, Vec<u8>>) {
        fs::remove_dir_all(project.path("out")).ok();
        fs::create_dir(project.path("out")).unwrap();
        let run = project.run_in_shell(&format!("{prefix} \"$0\" {arguments} --no-cache"));
        (run.exits(status), project.files("out"))
    };
    let [(on_one, expected), (on_all, written)] = [ON_ONE, ""].map(run);
    assert_eq!(on_all.stderr, on_one.stderr);
    assert!(written == expected && written.is_empty() == (status != 0));
    on_all
}

fn with_four_photos(keys: &str) -> Project {
    let project = with_photo(keys);
    for (number, name) in [(1, "b"), (2, "c"), (3, "d")] {
        project.write(&format!("art/{name}.png"), photo(number));
    }
    project
}

#[test]
fn the_bytes_are_the_same() {
    let project = with_four_photos("match = 'nearest'\ndither = 'atkinson'");
    let keys = "files = 'art/*'\ncrop = [0, 0, 250, 200]\ncolors = 4\ndither = 'atkinson'";
    project.append("assets.toml", &format!("[[sprites]]\nname = 'reduced'\n{keys}"));
    on_one_core_and_on_all(&project, "gen", 0);
    on_one_core_and_on_all(&project, "convert art/*.png --resize 40x30 --format c -o out", 0);
}

#[test]
fn findings_come_in_the_order_of_the_files() {
    let project = with_four_photos("key = '#FF00FF'");
    // These two fail long before the photos ahead of them are done.
    project.write("art/b2.png", &photo(0)[..100]).write("art/e.png", &photo(0)[..100]);
    let run = on_one_core_and_on_all(&project, "gen", 1).says("is not in palette");
    let places = run.stderr.lines().filter_map(|line| line.split("--> art/").nth(1));
    let first: Vec<&str> = places.filter_map(|place| place.split('.').next()).take(7).collect();
    assert_eq!(first, ["a", "b", "b2", "c", "d", "e", "a"]);
}

#[test]
fn the_same_group_is_blamed_for_passing_a_limit() {
    let project = with_four_photos("bpp = 16");
    // Each group has 520,000 frames, so the second passes a million.
    project.write("sheet.png", rgba_png(1000, &vec![0xFF; 1000 * 520]));
    let keys = "files = 'sheet.png'\ncrop = [0, 0, 1000, 520]\ncell = [1, 1]";
    for name in ["first", "second", "third"] {
        project.append("assets.toml", &format!("[[sprites]]\nname = '{name}'\n{keys}\n"));
    }
    let run = on_one_core_and_on_all(&project, "gen", 1).says("the project has more than 1000000");
    run.says("name = 'second'").says("with 1 error");
}

#[test]
fn with_little_memory_it_uses_fewer_threads() {
    let project = with_four_photos("bpp = 16");
    project.run_in_shell("ulimit -v 150000; exec \"$0\" gen --no-cache").exits(0);
}
