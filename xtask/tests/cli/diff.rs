//! Tests `diff`, in temporary git repositories.

mod edits;
mod every_key;

use std::fs;
use std::process::Command;

use crate::preview::Picture;
use crate::project::{DAY, KITE, MANIFEST, NIGHT, Project, Run};
use crate::screens::board::two_sets;

fn git(project: &Project, arguments: &str) {
    let mut git = Command::new("git");
    git.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]);
    Run::of(git.args(arguments.split(' ')).current_dir(project.path(""))).exits(0);
}

/// Makes the project a git repository, and commits all its files.
pub fn committed(project: Project) -> Project {
    for arguments in ["init -q", "add .", "commit -qm start"] {
        git(&project, arguments);
    }
    project
}

/// Runs `diff`, and returns its summary and the names of its pictures.
pub fn diff(project: &Project) -> (String, Vec<String>) {
    project.run("diff -o review").exits(0);
    let pictures = project.files("review").into_keys().filter(|name| name.ends_with(".png"));
    (project.read("review/summary.md"), pictures.collect())
}

pub fn headings(summary: &str) -> Vec<&str> {
    summary.lines().filter_map(|line| line.strip_prefix("## ")).collect()
}

#[test]
fn a_colour_and_a_sprite_are_shown_even_when_the_checks_fail() {
    let project = committed(Project::small());
    project.edit("palettes/night.toml", "#000084", "#000020").edit("art/kite.txt", "oxo", "oxx");
    project.append("palettes/night.toml", "[roles]\nrim = 3\n").edit(
        "assets.toml",
        "on = [",
        "min_distance = 260\non = [",
    );
    let before = project.files("");
    let (summary, pictures) = diff(&project);
    insta::assert_snapshot!(summary);
    let expected = ["sprite-things-kite", "theme-Night"]
        .map(|stem| ["after", "before", "difference"].map(|kind| format!("{stem}-{kind}.png")));
    assert_eq!(pictures, expected.as_flattened());
    let magenta = Picture::read(&project, "review/sprite-things-kite-difference.png").pixels;
    assert_eq!(
        magenta.iter().filter(|pixel| **pixel == 0xFF00_FFFF).count(),
        8 * 8,
        "one pixel, enlarged"
    );

    fs::remove_dir_all(project.path("review")).unwrap();
    assert!(project.files("") == before, "the working tree and .git are as they were");
}

#[test]
fn what_the_display_cannot_show_is_no_change_and_old_pictures_go() {
    let project = committed(Project::small());
    project.edit("palettes/night.toml", "#000084", "#008484");
    assert_eq!(diff(&project).1.len(), 3);
    project.edit("palettes/night.toml", "#008484", "#010085").append("art/kite.txt", "// tidy");
    let (summary, pictures) = diff(&project);
    assert!(summary.contains("No picture has changed") && pictures.is_empty(), "{summary}");
}

#[test]
fn only_the_themes_that_take_a_colour_are_shown() {
    let project = committed(Project::chess());
    project.edit("palettes/nes.toml", "#5F574F", "#6F574F");
    assert_eq!(headings(&diff(&project).0), ["Theme NES", "Theme NES+PR32"]);
    git(&project, "checkout -q palettes");
    project.edit("art/pieces/pawn.txt", "obbbbo", "obbsbo");
    assert_eq!(headings(&diff(&project).0), ["Board in PR32", "Sprite pieces/pawn"]);
}

#[test]
fn a_change_to_the_board_is_pictured_once_and_names_its_themes() {
    let project = committed(two_sets());
    project.edit("assets.toml", "dark = 'dark'", "dark = 'light'");
    let (summary, pictures) = diff(&project);
    assert_eq!(headings(&summary), ["Board in Day", "Board with large in Day"]);
    let lines = "- Before: small, on light and dark, in squares of 7 pixels\n\
                 - Now: small, on light and light, in squares of 7 pixels\n- Also in Night\n";
    assert!(summary.contains(lines) && pictures.len() == 6, "{summary}");

    git(&project, "checkout -q assets.toml");
    project.edit("assets.toml", "['small', 'large']", "'large'");
    let summary = diff(&project).0;
    assert_eq!(headings(&summary), ["Board in Day", "Board with large (removed) in Day"]);
}

#[test]
fn an_ink_that_takes_another_role_shows_under_its_skin() {
    let project = committed(Project::small());
    project.edit("assets.toml", "o = \"rim\"", "o = 'sky'");
    let (summary, pictures) = diff(&project);
    assert_eq!(headings(&summary), ["Skin things/plain in Day"]);
    assert!(summary.contains("- Before: rim, #000000; now: sky, #0000FF\n"), "{summary}");
    assert_eq!(pictures.len(), 3);
}

#[test]
fn art_that_changed_is_pictured_in_a_theme_that_shows_it() {
    let project = Project::small();
    project.edit("assets.toml", "o = \"rim\", x = 1", "o = 'sky', x = 3");
    project.edit("palettes/day.toml", "#FF0000", "#0000FF");
    let project = committed(project);
    project.edit("art/kite.txt", "oxo", "ooo");
    assert_eq!(headings(&diff(&project).0), ["Sprite things/kite"]);
    let difference = Picture::read(&project, "review/sprite-things-kite-difference.png");
    assert!(difference.pixels.contains(&0xFF00_FFFF));
}

#[test]
fn a_role_that_is_a_colour_has_one_row_and_no_slot() {
    let rows = |project: &Project| -> Vec<String> {
        let summary = diff(project).0;
        let rows = summary.lines().filter(|line| line.starts_with("| ") && line.contains('#'));
        rows.map(str::to_owned).collect()
    };
    let project = committed(Project::small());
    project.append("palettes/night.toml", "[roles]\nsky = '#00FFFF'\n");
    assert_eq!(rows(&project), ["| sky | slot 2, #000084 | #00FFFF | 132.0 → 255.0 |"]);

    let project = Project::empty();
    project.write("assets.toml", "version = 1\nroles.background.sky = '#0000FF'\n");
    let project = committed(project);
    project.edit("assets.toml", "#0000FF", "#00FFFF");
    assert_eq!(rows(&project), ["| sky | #0000FF | #00FFFF | in no rule |"]);
}

#[test]
fn added_removed_and_renamed() {
    let project = Project::small();
    project
        .write("palettes/old.toml", "extends = 'Day'\nslots.3 = '#F80'")
        .write("art/gone.txt", "o");
    project.write("palettes/moved.toml", "extends = 'Day'\nslots.3 = '#F08'");
    let project = committed(project);
    fs::remove_file(project.path("palettes/old.toml")).unwrap();
    fs::remove_file(project.path("art/gone.txt")).unwrap();
    fs::rename(project.path("palettes/moved.toml"), project.path("palettes/there.toml")).unwrap();
    project.edit("palettes/night.toml", "Night", "Dusk").edit(
        "palettes/night.toml",
        "#000084",
        "#008484",
    );
    project.write("palettes/new.toml", "extends = 'Day'\nslots.3 = '#0F0'");
    let (summary, pictures) = diff(&project);
    for line in [
        "Renamed palette Night to Dusk",
        "Renamed palette moved to there",
        "Added palette new",
        "Removed palette old",
    ] {
        assert!(summary.contains(line), "{summary}");
    }
    assert_eq!(
        headings(&summary),
        [
            "Bytes",
            "Theme Dusk",
            "Theme new (added)",
            "Theme old (removed)",
            "Sprite things/gone (removed)"
        ]
    );
    assert_eq!(pictures.len(), 6);
}

#[test]
fn a_revision_with_no_assets_or_broken_ones_makes_everything_new() {
    let project = Project::small();
    git(&project, "init -q");
    assert!(diff(&project).0.contains("has no assets"));
    git(&project, "add art");
    git(&project, "commit -qm art");
    assert_eq!(
        headings(&diff(&project).0),
        ["Theme Day (added)", "Theme Night (added)", "Sprite things/kite (added)"]
    );
    project.write("art/kite.txt", "?");
    git(&project, "add art palettes assets.toml");
    git(&project, "commit -qm broken");
    project.run("diff -o review").exits(1).says("unknown character");
    assert!(diff(project.write("art/kite.txt", KITE)).0.contains("have errors"));
}

#[test]
fn a_project_in_a_subfolder_may_reach_outside_it() {
    let project = Project::empty();
    project
        .write("game/assets.toml", MANIFEST.replace("art/", "../art/"))
        .write("art/kite.txt", KITE);
    project.write("game/palettes/day.toml", DAY).write("game/palettes/night.toml", NIGHT);
    let project = committed(project);
    project.edit("art/kite.txt", "oxo", "ooo");
    git(&project, "commit -qam redraw");
    let summary =
        project.run_in("game/palettes", &["diff", "HEAD~1", "-o", "../../review"]).exits(0).stdout;
    assert_eq!(headings(&summary), ["Sprite things/kite"]);
}

#[test]
fn refusals() {
    let project = Project::small();
    project.run("diff -o review").exits(1).says("is not in a git repository");
    let project = committed(project);
    project.run("diff -o review nowhere").exits(1).says("unknown git revision `nowhere`");
    project.run("diff -o review -- --output=x").exits(1).says("unknown git revision");
    assert!(!project.path("review").exists());
    project
        .write("review/summary.md", "mine")
        .run("diff -o review")
        .exits(1)
        .says("`review/summary.md` exists");
}

#[test]
fn names_stay_text() {
    let project = committed(Project::small());
    project.write("palettes/x.toml", "name = '<b>|[a](b)*`_../'\nextends = 'Day'");
    let (summary, pictures) = diff(&project);
    assert_eq!(
        headings(&summary),
        ["Bytes", "Theme &#60;b&#62;&#124;&#91;a&#93;(b)&#42;&#96;&#95;&#46;&#46;/ (added)"]
    );
    assert_eq!(pictures, ["theme--b---a--b---_----after.png"]);
}

#[test]
fn the_change_in_bytes_is_shown_for_each_output() {
    let project = Project::small();
    project.append("assets.toml", "[[outputs]]\nformat = 'bin'\npath = 'data'\n");
    let project = committed(project);
    project.append("art/kite.txt", "\nxxx\nooo\n");
    let (summary, _) = diff(&project);
    // In Rust, an opaque frame among transparent ones makes them need a table.
    for row in ["| bin data | things | 4 | 6 | +2 |", "| rust out | things | 42 | 118 | +76 |"] {
        assert!(summary.contains(row), "{summary}");
    }
}

#[test]
fn a_sprite_that_only_moved_is_no_difference() {
    let difference = |added: bool| {
        let project = committed(Project::small());
        project.edit("palettes/night.toml", "[slots]", "[slots]\n1 = '#FFFF00'");
        if added {
            project.write("art/a.txt", "oxoxoxox");
        }
        diff(&project);
        project.files("review")["theme-Night-difference.png"].clone()
    };
    assert!(difference(true) == difference(false));
}

#[test]
fn a_flood_of_changes_gets_a_bounded_number_of_pictures_and_a_count_of_the_rest() {
    let project = committed(Project::small());
    for index in 0..510 {
        project.write(&format!("art/s{index}.txt"), "ox");
    }
    let (summary, pictures) = diff(&project);
    assert_eq!((headings(&summary).len(), pictures.len()), (1 + 500, 64));
    assert!(
        summary.contains("too large: 436.") && summary.contains("are not listed: 10."),
        "{summary}"
    );
}

#[test]
fn a_group_that_an_output_cannot_hold_is_not_shown_as_bytes_saved() {
    let project = Project::small_as("pixelroot32", "");
    let project = committed(project);
    project.write("art/new.txt", "ox");
    assert!(headings(&diff(&project).0).contains(&"Bytes"));
    project.append("assets.toml", "bpp = 8\n");
    project.run("diff -o review").exits(0).says("that PixelRoot32 draws");
    assert!(!headings(&diff(&project).0).contains(&"Bytes"));
}
