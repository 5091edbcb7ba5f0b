//! Tests that one theme's faults do not keep the others from being shown.

use crate::diff::committed;
use crate::project::Project;

/// Faulty contents for `palettes/bad.toml`.
const FAULTS: [&str; 5] = [
    "slots = { 0 = '#000' }",
    "slots = {",
    "extends = 'nowhere'",
    "extends = 'Day'\nslots.blue = 'green'",
    "extends = 'Day'\nroles.sky = 200",
];

#[test]
fn the_other_themes_are_previewed_and_reported() {
    for fault in FAULTS {
        let project = Project::small();
        project.run("preview clean.png Night").exits(0);
        project.write("palettes/bad.toml", fault);
        project.run("preview shown.png Night").exits(0).says("warning[");
        assert_eq!(project.files("")["shown.png"], project.files("")["clean.png"]);
        project.run("preview bad.png bad").exits(1);

        project.run("report r.html").exits(0).says("warning[");
        let page = project.read("r.html");
        assert!(
            page.contains("<figcaption>Night<")
                && page.contains("bad has errors, so it is not shown")
        );
        project.run("gen").exits(1);
        project.run("snapshot").exits(1);
    }
}

#[test]
fn a_diff_shows_the_others_and_does_not_call_it_removed() {
    for fault in FAULTS {
        let project = Project::small();
        project.write("palettes/bad.toml", "extends = 'Day'");
        let project = committed(project);
        project.write("palettes/bad.toml", fault).edit("palettes/night.toml", "#000084", "#008484");
        let summary = project.run("diff -o review").exits(0).stdout;
        assert!(
            summary.contains("## Theme Night") && summary.contains("bad has errors"),
            "{summary}"
        );
        assert!(
            !summary.to_lowercase().contains("removed") && !summary.contains("Bytes"),
            "{summary}"
        );
    }
}

#[test]
fn a_past_with_a_faulty_theme_is_still_compared() {
    let project = Project::small();
    project.write("palettes/bad.hex", "000000\n");
    let project = committed(project);
    std::fs::remove_file(project.path("palettes/bad.hex")).unwrap();
    let summary = project.run("diff -o review").exits(0).stdout;
    assert!(summary.contains("Removed palette bad") && !summary.contains("(added)"), "{summary}");
}

#[test]
fn a_second_palette_does_not_hide_the_first_for_want_of_a_default() {
    let project = Project::small();
    let project = committed(project);
    project.edit("assets.toml", "default_palette = \"Day\"", "");
    project.run("preview p.png Day").exits(0).says("missing key `default_palette`");
    project.run("preview p.png").exits(1);
    project.run("report r.html").exits(0);
    project.run("diff -o review").exits(0);
}

#[test]
fn nothing_is_shown_if_the_art_needs_the_faulty_palette_or_is_faulty_itself() {
    let project = Project::small();
    project.write("palettes/bad.toml", "slots = {");
    project.edit("assets.toml", "legend =", "palette = 'bad'\nlegend =");
    project.run("preview p.png Day").exits(1);

    let project = Project::small();
    project.run("preview art/picture.png --sprite things/kite").exits(0);
    project.edit("assets.toml", "*.txt", "*").write("palettes/night.toml", "slots = {");
    project.run("preview p.png Day").exits(0);
    project.edit("assets.toml", "\"Day\"", "\"night\"").run("preview p.png Day").exits(1);

    Project::small().write("art/kite.txt", "o?").run("report r.html").exits(1);
}

#[test]
fn an_output_may_list_a_theme_whose_file_has_lost_its_name() {
    let project = Project::small();
    project.append("assets.toml", "themes = ['Day', 'Dusk']");
    project.write("palettes/bad.toml", "name = 'Dusk'\nslots = {");
    project.run("preview p.png Day").exits(0).says("unknown palette `Dusk`");
    project.run("gen").exits(1);
}

#[test]
fn a_past_that_lists_an_unknown_theme_has_no_sizes_to_compare() {
    for key in ["version = 1\n", "path = \"out\"\n"] {
        let project = Project::small();
        project.edit("assets.toml", key, &format!("{key}themes = 'Typo'\n"));
        let project = committed(project);
        project.edit("assets.toml", "themes = 'Typo'", "");
        let summary = project.run("diff -o review").exits(0).stdout;
        assert!(!summary.contains("Bytes"), "{summary}");
    }
}
