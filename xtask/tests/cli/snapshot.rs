//! Tests `snapshot`, which stores each theme's pictures and checks them later.

use std::process::Command;

use crate::diff::committed;
use crate::preview::Picture;
use crate::project::{Project, Run, places};

fn names(project: &Project, folder: &str) -> Vec<String> {
    project.files(folder).into_keys().filter(|name| !name.starts_with('.')).collect()
}

fn snapshotted() -> Project {
    let project = Project::starter();
    project.run("snapshot").exits(0);
    project
}

#[test]
fn each_theme_has_its_table_and_the_pictures_that_preview_draws() {
    let project = snapshotted();
    let of = |theme| {
        ["screen-meadow.png", "sheet.png", "table.txt"].map(|what| format!("{theme}-{what}"))
    };
    assert_eq!(names(&project, "snapshots"), [of("Day"), of("Night")].concat());
    project.run("preview p.png Night --screen meadow").exits(0);
    assert_eq!(project.files("")["p.png"], project.files("")["snapshots/Night-screen-meadow.png"]);
    assert!(
        project.run("check --table").stdout.contains(&project.read("snapshots/Night-table.txt"))
    );

    let before = project.files("");
    project.run("snapshot --check").exits(0);
    project.run_in("art", &["snapshot"]).exits(0).says("Fresh");
    assert_eq!(project.files(""), before);
}

#[test]
fn a_check_fails_for_just_what_changed_and_leaves_its_pictures() {
    let project = snapshotted();
    let accepted = project.files("snapshots");
    project.edit("palettes/night.toml", "#39348C", "#39448C");
    let expected = ["table.txt:7:22", "sheet.png:1:1", "screen-meadow.png:1:1"];
    assert_eq!(
        places(&project.findings("snapshot --check", 1)),
        expected.map(|it| format!("stale snapshots/Night-{it}"))
    );
    assert!(accepted.iter().all(|(name, bytes)| project.files("snapshots")[name] == *bytes));

    assert_eq!(names(&project, "snapshots/changes").len(), 7);
    let corner = |kind| {
        Picture::read(&project, &format!("snapshots/changes/Night-screen-meadow-{kind}.png")).pixels
            [0]
    };
    assert_eq!(["before", "after", "difference"].map(corner), [0x3A358CFF, 0x3A458CFF, 0xFF00FFFF]);

    project.run("snapshot").exits(0);
    assert!(!project.path("snapshots/changes").exists());
    project.run("snapshot --check").exits(0);
}

#[test]
fn a_missing_or_left_over_snapshot_fails_too() {
    let project = Project::small();
    project.run("snapshot shots --check").exits(1).says("`shots/Day-sheet.png` is missing");
    project.run("snapshot shots").exits(0);
    std::fs::remove_file(project.path("palettes/night.toml")).unwrap();
    project.run("snapshot shots --check").exits(1).says("`shots/Night-table.txt` is left over");
    project.write("shots/notes.txt", "mine").run("snapshot shots").exits(0);
    assert_eq!(names(&project, "shots"), ["Day-sheet.png", "Day-table.txt", "notes.txt"]);
}

#[test]
fn other_line_ends_and_another_compression_are_no_difference() {
    let project = snapshotted();
    project.write(
        "snapshots/Day-table.txt",
        project.read("snapshots/Day-table.txt").replace('\n', "\r\n"),
    );
    let path = project.path("snapshots/Day-screen-meadow.png");
    let before = std::fs::read(&path).unwrap();
    image::open(&path).unwrap().to_rgb8().save(&path).unwrap();
    assert_ne!(std::fs::read(&path).unwrap(), before);
    project.run("snapshot --check").exits(0);
}

#[test]
fn a_file_that_is_not_its_own_is_kept_and_gen_can_share_the_folder() {
    let project = Project::small();
    project.write("out/Day-sheet.png", "mine").run("snapshot out").exits(1).says("--force");
    project.run("snapshot out --force").exits(0);
    project.run("gen").exits(0);
    project.run("snapshot out --check").exits(0);
    project.run("gen --check").exits(0);
}

/// Returns what `git status` lists.
fn git_status(project: &Project) -> String {
    let mut git = Command::new("git");
    git.args(["status", "--porcelain", "--untracked-files=all"]).current_dir(project.path(""));
    Run::of(&mut git).exits(0).stdout
}

#[test]
fn the_folder_of_changes_ignores_itself_in_git() {
    let project = committed(snapshotted());
    project.edit("palettes/night.toml", "#39348C", "#39448C");
    for _ in 0..2 {
        let findings = project.findings("snapshot --check", 1);
        assert!(places(&findings).iter().all(|place| place.starts_with("stale snapshots/Night-")));
        assert_eq!(git_status(&project), " M palettes/night.toml\n");
    }
    project.edit("palettes/night.toml", "#39448C", "#39348C").run("snapshot --check").exits(0);
    assert!(!project.path("snapshots/changes").exists());

    project.edit("palettes/night.toml", "#39348C", "#39448C").run("snapshot --check").exits(1);
    project.write("snapshots/changes/notes.txt", "mine");
    assert!(git_status(&project).ends_with("toml\n?? snapshots/changes/notes.txt\n"));
    project.run("snapshot").exits(0);
    assert_eq!(Vec::from_iter(project.files("snapshots/changes").keys()), ["notes.txt"]);
}

#[test]
fn a_gitignore_that_a_person_wrote_or_edited_stays() {
    let path = "snapshots/changes/.gitignore";
    for is_edited in [false, true] {
        let project = snapshotted();
        project.edit("palettes/night.toml", "#39348C", "#39448C");
        if is_edited {
            project.run("snapshot --check").exits(1);
            project.append(path, "*.bak\n");
        } else {
            project.write(path, "*\n");
        }
        let before = project.read(path);
        let findings = project.findings("snapshot --check --force", 1);
        assert!(findings.iter().all(|finding| finding["code"] == "stale"));
        project.run("snapshot --force").exits(0);
        assert_eq!(project.read(path), before);
    }
}
