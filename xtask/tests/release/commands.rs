//! Command lines keep their exit statuses, their files and their JSON.

use std::fs;
use std::panic::catch_unwind;
use std::process::Command;

use crate::cases;
use crate::folder::{self, copy_of, gridsprite, run};

fn check(table: &str, inputs: &str, count: usize) {
    let cases = cases::table(table);
    assert_eq!(cases.len(), count);
    // Each failure prints its own message, and does not hide the next.
    let failed = cases.iter().filter(|case| catch_unwind(|| case.check(inputs)).is_err());
    let failed: Vec<&str> = failed.map(|case| case.name.as_str()).collect();
    assert!(failed.is_empty(), "these cases of {table} failed: {failed:?}");
}

#[test]
fn images_and_palette_files_convert_as_they_did() {
    check("d9ebb7b/convert", "d9ebb7b/convert/inputs", 123);
}

#[test]
fn a_projects_commands_give_what_they_gave() {
    check("d9ebb7b/commands", "d9ebb7b/projects/harbour", 41);
}

#[test]
fn sheets_photos_and_fonts_convert_as_they_did() {
    check("4dcc567/convert", "4dcc567/convert/inputs", 23);
}

#[test]
fn commands_for_maps_fonts_screens_and_builds_give_what_they_gave() {
    check("4dcc567/commands", "4dcc567/projects/orchard", 15);
}

#[test]
fn faults_keep_their_codes_and_places() {
    check("d9ebb7b/diagnostics", "d9ebb7b/diagnostics/inputs", 28);
}

#[test]
fn diff_takes_a_revision_and_writes_its_summary_and_pictures() {
    let copy = copy_of("d9ebb7b/projects/harbour");
    let project = copy.path();
    let commit = "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m art";
    for arguments in ["init", "add --all", commit] {
        let mut git = Command::new("git");
        // A hook sets these, and they would send git to the repository that is being tested.
        for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(variable);
        }
        run(git.current_dir(project).args(arguments.split(' ')), 0);
    }
    let palette = project.join("palettes/night.toml");
    fs::write(&palette, fs::read_to_string(&palette).unwrap().replace("#B8B8C8", "#D0D0D0"))
        .unwrap();

    for (arguments, out) in [("diff -o first", "first"), ("diff HEAD --out second", "second")] {
        run(gridsprite(project).args(arguments.split(' ')), 0);
        let written = folder::files(&project.join(out));
        let summary = String::from_utf8_lossy(&written["summary.md"]);
        assert!(summary.contains("#B8B8C8") && summary.contains("#D0D0D0"), "{summary}");
        for picture in
            ["theme-Night-before.png", "theme-Night-after.png", "theme-Night-difference.png"]
        {
            assert!(written.contains_key(picture), "{:?}", written.keys());
        }
    }
}
