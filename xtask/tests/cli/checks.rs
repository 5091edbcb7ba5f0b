//! Tests `check`, and the findings that `gen` shares with it.

use crate::project::{Project, Run, places};

/// Runs a command that must fail, and drops its warnings: the chess project always has some.
fn errors(project: &Project, command: &str) -> Vec<serde_json::Value> {
    let mut findings = project.findings(command, 1);
    findings.retain(|finding| finding["level"] == "error");
    findings
}

#[test]
fn rimming_black_in_the_light_square_fails_and_names_the_line() {
    let project = Project::chess();
    let manifest = project.read("assets.toml");
    let line = 1 + manifest.lines().position(|line| line.starts_with("black_outline =")).unwrap();
    project.edit("assets.toml", "black_outline = \"orange\"", "black_outline = 14");
    let findings = errors(&project, "gen");
    assert_eq!(places(&findings), [format!("contrast assets.toml:{line}:17")]);
    let rendered = findings[0]["rendered"].as_str().unwrap();
    assert!(
        rendered.contains("`black_outline` and `light_square`: distance 0.0 < 60"),
        "{rendered}"
    );
    assert!(!project.path("generated").exists());
}

#[test]
fn a_contrast_error_reads_like_rustc() {
    let project = Project::small();
    project.edit("palettes/night.toml", "#000084", "#000020");
    insta::assert_snapshot!(project.run("gen").exits(1).stderr);
}

#[test]
fn the_default_slots_give_the_known_weakest_piece_pairs() {
    let project = Project::chess();
    for name in ["nes", "gb", "gbc"] {
        let file = format!("palettes/{name}.toml");
        project.write(&file, project.read(&file).split("[roles]").next().unwrap());
    }
    let manifest = project.read("assets.toml");
    let rule = "[[contrast]]\nsprites = 'pieces'\non = ['light_square', 'dark_square']\n";
    project
        .write("assets.toml", manifest.split("[[contrast]]").next().unwrap())
        .append("assets.toml", rule);
    let table = project.run("check").exits(1).stdout;
    let known = [
        ("PR32", "84.9"),
        ("Wood", "82.7"),
        ("Slate", "61.6"),
        ("NES", "77.2"),
        ("GB", "25.3"),
        ("GBC", "48.0"),
    ];
    for (theme, distance) in known {
        let row = table.lines().find(|row| row.starts_with(&format!("{theme} "))).unwrap();
        assert!(row.contains(distance), "{row}");
    }
}

#[test]
fn contrast_is_judged_on_the_displayed_colour() {
    let project = Project::small();
    // This colour is 60 from black as typed, and 58 once packed.
    project
        .edit("palettes/night.toml", "#000084", "#00003C")
        .run("check")
        .exits(1)
        .says("58.0 apart");
    project.edit("assets.toml", "on = [", "min_distance = 58\non = [");
    project.run("check").exits(0);
    project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'mono'");
    project.run("check").exits(1).says("in Day and Night, `rim` and `sky`: distance 0.0 < 58");
}

#[test]
fn a_rule_covers_only_the_inks_and_skins_that_it_names_and_the_art_draws() {
    let spoiled = |from: &str, to: &str| {
        let project = Project::small();
        project.edit("assets.toml", "skins.plain", "skins.flat = { o = 0, x = 0 }\nskins.plain");
        project.edit("assets.toml", from, to);
        project
    };
    spoiled("on = [", "on = [").run("check").exits(1).says("`o` of things/flat");
    for narrowing in ["skins = ['plain']", "inks = ['o']", "between_inks = false"] {
        spoiled("on = [", &format!("{narrowing}\non = [")).run("check").exits(0);
    }
    spoiled("on = [", "on = [").write("art/kite.txt", "oo").run("check").exits(0);
}

#[test]
fn a_wrong_pin_is_reported_once_with_its_likely_cause() {
    let project = Project::small();
    project.edit("palettes/day.toml", "0x001F", "0x1F00");
    assert_eq!(places(&project.findings("check", 1)), ["packing palettes/day.toml:5:50"]);
    project.run("check").says("packs to 0x001F").says("bytes swapped");
}

#[test]
fn collapse_warns_once_and_fails_only_when_denied() {
    let project = Project::small();
    project.append("palettes/day.toml", "4 = '#FE0101'\n5 = '#FFFFFF'\n");
    let findings = project.findings("gen", 0);
    assert_eq!(places(&findings), ["collapse palettes/day.toml:7:5"]);
    assert_eq!(findings[0]["level"], "warning");
    project.run("check --deny-warnings").exits(1).says("#FF0000 (slot 3) and #FE0101 (slot 4)");
}

#[test]
fn a_stray_blank_line_is_a_warning_or_with_a_size_an_error() {
    let project = Project::small();
    project.write("art/kite.txt", "oo\noo\n\noo\n");
    assert_eq!(places(&project.findings("check", 0)), ["frame-size art/kite.txt:4:1"]);
    project.edit("assets.toml", "legend", "size = [2, 2]\nlegend");
    assert_eq!(places(&project.findings("check", 1)), ["grid art/kite.txt:4:1"]);
}

#[test]
fn an_unused_palette_is_named() {
    let project = Project::small();
    project.edit("assets.toml", "version = 1", "version = 1\nthemes = ['day']");
    project.run("check --deny-warnings").exits(0).says("no theme uses palette `Night`");
}

#[test]
fn changing_a_colour_changes_the_tables_of_exactly_the_themes_that_it_affects() {
    let changed = |file: &str, from: &str, to: &str| {
        let project = Project::chess();
        let before = project.run("check --table").exits(0).stdout;
        let after = project.edit(file, from, to).run("check --table").stdout;
        let sections = before.split("theme ").zip(after.split("theme "));
        let moved = sections.filter(|(old, new)| old != new);
        moved.map(|(old, _)| old.lines().next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let (pr32, slate) = ("palettes/pr32.toml", "palettes/slate.toml");
    assert_eq!(changed(slate, "14 = \"#", "14 = \"#D0D0FF\" # "), ["Slate"]);
    assert_eq!(changed(pr32, "#CECECE", "#C6C6C6"), ["PR32"]);
    assert_eq!(
        changed(pr32, "#FF9F1C", "#FF8F1C"),
        ["PR32", "Slate", "Wood", "NES+PR32", "GB+PR32"]
    );
}

#[test]
fn red_on_green_passes_contrast_and_fails_vision() {
    let project = Project::chess();
    project.run("check").exits(0).says("in NES, the light squares, #635552, are darker");
    project.edit("palettes/pr32.toml", "check = \"dark_red\"", "");
    let findings = errors(&project, "check");
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(finding["code"], "vision");
    let rendered = finding["rendered"].as_str().unwrap();
    let note = "in PR32, `check` and `dark_square`: CIEDE2000 2.8 < 8 with deuteranopia";
    assert!(rendered.contains(note), "{rendered}");
    assert!(rendered.contains("add `check = \"dark_red\"` to [roles]"), "{rendered}");
}

#[test]
fn github_annotations_are_one_line_each_and_names_stay_text() {
    let project = Project::small();
    project.write("palettes/a,b.toml", "name = '::x%0A'\nextends = 'Day'\nslots.2 = '#000020'");
    let run = project.run("check --message-format github").exits(1);
    let start = "::error file=palettes/a%2Cb.toml,line=3,col=11,title=contrast::in ::x%250A, `rim`";
    assert!(run.stdout.starts_with(start) && run.stdout.contains("%0Ahelp: "), "{}", run.stdout);
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (1, ""));

    let mut in_subfolder = project.command("art");
    in_subfolder
        .args(["check", "--message-format=github"])
        .env("GITHUB_WORKSPACE", project.path(""));
    Run::of(&mut in_subfolder).says(start);
}
