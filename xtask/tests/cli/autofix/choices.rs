//! Tests that errors, hints and `check --fix` respect what a designer chose.

use crate::fixes::Themes;
use crate::project::{Project, places, repository};

/// Copies this repository's own project, and adds the theme `New` with these squares.
fn with_squares(light: &str, dark: &str) -> Project {
    let project = Project::empty();
    for folder in ["art", "palettes"] {
        for (name, bytes) in crate::project::files(&repository().join(folder)) {
            project.write(&format!("{folder}/{name}"), bytes);
        }
    }
    project.write("assets.toml", std::fs::read(repository().join("assets.toml")).unwrap());
    let theme =
        format!("name = 'New'\nextends = 'PR32'\n\n[slots]\n14 = '{light}'\n5 = '{dark}'\n");
    project.write("palettes/new.toml", theme);
    project
}

const BROWN: [&str; 2] = ["#F0D9B5", "#B58863"];
const GREEN: [&str; 2] = ["#EBECD0", "#739552"];

#[test]
fn familiar_boards_pass_after_one_fix_with_their_squares_exact() {
    for [light, dark] in [BROWN, GREEN] {
        let project = with_squares(light, dark);
        let (mut before, themes) = (project.files(""), Themes::of(&project));
        project.run("check").exits(1);
        project.run("check --fix").exits(0);

        let colors = project.colors("New");
        assert_eq!([&colors[14], &colors[5]], [light, dark]);
        let fixed = Themes::of(&project);
        for role in ["light_square", "dark_square", "tray"] {
            assert_eq!(fixed.shown("New", role), themes.shown("New", role));
        }
        let mut after = project.files("");
        assert_ne!(after.remove("palettes/new.toml"), before.remove("palettes/new.toml"));
        assert!(after == before, "another file was edited");
    }
}

#[test]
fn each_square_is_one_error_whose_hints_only_add_to_its_own_file() {
    let project = with_squares(BROWN[0], BROWN[1]);
    let findings = project.findings("check", 1);
    assert_eq!(
        places(&findings),
        ["contrast palettes/new.toml:6:5", "vision palettes/new.toml:5:6"]
    );
    let of_light = findings[1]["rendered"].as_str().unwrap();
    assert_eq!(of_light.matches("= note: ").count(), 3, "{of_light}");
    for hint in findings.iter().flat_map(|finding| finding["help"].as_str().unwrap().lines()) {
        assert!(hint.contains(": add `") && hint.ends_with(" in palettes/new.toml"), "{hint}");
        assert!(!hint.contains("square"), "{hint}");
    }
}

#[test]
fn an_error_with_many_pairs_fits_on_a_screen() {
    let project = Project::empty();
    let greys: String =
        (0..30).map(|step| format!("{0:02X}{0:02X}{0:02X}\n", 100 + step)).collect();
    let others: Vec<usize> = (1..30).collect();
    let rule = format!("contrast = {{ roles = {others:?}, on = 0 }}");
    project.write("palettes/p.hex", greys);
    project.write("assets.toml", format!("version = 1\ndisplay = 'rgb888'\n{rule}"));
    let findings = project.findings("check", 1);
    assert_eq!(places(&findings), ["contrast palettes/p.hex:1:1"]);
    let rendered = findings[0]["rendered"].as_str().unwrap();
    assert!(rendered.lines().count() <= 24 && rendered.contains("and 18 more"), "{rendered}");
    assert_eq!(findings[0]["notes"].as_array().unwrap().len(), 29);
    let annotation = project.run("check --message-format github").stdout;
    assert_eq!(annotation.matches("%0Anote: ").count(), 12);
}

#[test]
fn a_base_that_breaks_its_heirs_is_one_error_and_one_edit() {
    let project = Project::small();
    project.write("palettes/dusk.toml", "extends = 'Day'\n");
    project.edit("palettes/day.toml", "1 = \"#FFFFFF\"", "1 = \"#202020\"");
    project.edit("palettes/day.toml", "[slots]", "locked = ['rim']\n[slots]");
    let before = project.files("palettes");
    assert_eq!(project.findings("check", 1).len(), 1);
    project.run("check").says("in Day, dusk and Night, ");
    project.run("check --fix").exits(0);
    let after = project.files("palettes");
    assert!(["dusk.toml", "night.toml"].iter().all(|heir| after[*heir] == before[*heir]));
}

#[test]
fn an_adjustment_that_breaks_several_pairs_is_one_error() {
    let project = Project::small();
    project.write("palettes/night.toml", "extends = 'Day'\n\n[adjust]\nlightness = 0.1\n");
    let mut findings = project.findings("check", 1);
    findings.retain(|finding| finding["level"] == "error");
    assert_eq!(places(&findings), ["contrast palettes/night.toml:3:1"]);
    project.run("check").says("`[adjust]` brings 3 pairs too close");
}

#[test]
fn an_heir_that_passes_is_kept_as_it_is_when_its_base_is_fixed() {
    let project = Project::empty();
    project.write("palettes/base.toml", "locked = [0]\nslots = { 0 = '#000', 1 = '#202020' }\n");
    project.write("palettes/heir.toml", "extends = 'base'\nslots = { 0 = '#FFF' }\n");
    let rule = "contrast = { roles = 1, on = 0 }";
    project.write("assets.toml", format!("version = 1\ndefault_palette = 'base'\n{rule}"));
    project.run("check").exits(1).says("to keep heir unchanged, add `1 = \"#202020\"` to [slots]");
    project.run("check --fix").exits(0).says("keeps slot 1");
    assert_ne!(project.colors("base")[1], "#202020");
    assert_eq!(project.colors("heir"), ["#FFFFFF", "#202020"]);
}

#[test]
fn a_mixed_theme_is_not_fixed_at_the_cost_of_the_themes_that_it_mixes() {
    let project = Project::small();
    project.write("palettes/night.toml", "extends = 'Day'\nslots = { 0 = '#00F', 2 = '#000' }");
    project.edit("assets.toml", "version = 1", "version = 1\nthemes = ['*', 'night+Day']");
    let before = project.files("");
    project.run("check --fix").exits(1).says("in night+Day, ").says("Day, which passes");
    assert_eq!(project.files(""), before);
}

#[test]
fn nothing_locked_is_changed_or_worked_round() {
    for locked in ["['sky', 'rim']", "['blue', 'rim']", "[2, 'rim']"] {
        let project = Project::small();
        project.edit("palettes/night.toml", "#000084", "#000020");
        project.edit("palettes/night.toml", "[slots]", &format!("locked = {locked}\n[slots]"));
        let before = project.files("");
        let run = project.run("check --fix").exits(1).says("`rim`, which is locked");
        assert!(!run.stderr.contains("the nearest"), "{}", run.stderr);
        assert_eq!(project.files(""), before);
    }
}

#[test]
fn a_lock_on_nothing_is_an_error() {
    for (locked, message) in [("'skye'", "`sky`"), ("9", "has no slot 9")] {
        let project = Project::small();
        project.edit("palettes/night.toml", "[slots]", &format!("locked = [{locked}]\n[slots]"));
        project.run("check").exits(1).says("palettes/night.toml:3:11").says(message);
    }
}

#[test]
fn a_role_takes_a_near_slot_or_else_a_near_colour_and_the_slots_stay() {
    let fixed = |spare: &str, output: &str| {
        let project = Project::empty();
        let palette = format!("[slots]\n0 = '#FFF'\n1 = '#88F'\n2 = '{spare}'\n");
        project.write("palettes/p.toml", &palette);
        let rule = "contrast = { roles = 'text', on = 0, min_ratio = 4.5 }";
        let roles = "roles.background.text = 1";
        project.write("assets.toml", format!("version = 1\n{roles}\n{rule}\n{output}"));
        let findings = project.findings("check", 1);
        project.run("check --fix").exits(0);
        assert!(project.read("palettes/p.toml").starts_with(&palette));
        let fixed = Themes::of(&project).shown("p", "text").to_owned();
        let first_hint = findings[0]["help"].as_str().unwrap().lines().next().unwrap();
        assert!(first_hint.contains(&fixed), "{first_hint}");
        fixed
    };
    assert_eq!(fixed("#5A5DDE", ""), "#5A5DDE");
    assert_eq!(fixed("#840000", ""), "#6B65DE");
    // That engine draws only with slots.
    assert_eq!(fixed("#840000", "outputs = { format = 'pixelroot32', path = 'out' }"), "#840000");
}

#[test]
fn a_palette_that_the_manifest_leaves_out_is_kept_too() {
    // The first passes, and the second fails but has a lock.
    for heir in ["slots.14 = '#CECECE'\nroles.check = '#FF6594'", "locked = ['white']"] {
        let project = with_squares(GREEN[0], GREEN[1]);
        project.write("palettes/draft.toml", format!("extends = 'New'\n{heir}\n"));
        project.edit("assets.toml", "themes = [", "themes = ['!draft', ");
        let before = project.colors("draft");
        project.run("check --fix").exits(0);
        assert_eq!(project.colors("draft"), before);
        assert_ne!(project.colors("New")[1], before[1]);
    }
}

#[test]
fn a_page_never_takes_the_colour_of_its_cards() {
    let project = Project::empty();
    project.write("palettes/p.toml", "[slots]\nmist = '#E6E6E6'\nsnow = '#FFF'\ngray = '#707070'");
    let roles = "roles.background = { page = 'mist', card = 'snow', text = 'gray' }";
    let rule = "contrast = { roles = 'text', on = ['page', 'card'], min_ratio = 4.5 }";
    project.write("assets.toml", format!("version = 1\n{roles}\n{rule}"));
    project.run("check --fix").exits(0);
    let themes = Themes::of(&project);
    assert_eq!([themes.shown("p", "page"), themes.shown("p", "card")], ["#E6E7E6", "#FFFFFF"]);

    // Only a page as light as the cards would suit this text.
    project.write(
        "palettes/p.toml",
        "locked = ['text']\n[slots]\nmist = '#E6E6E6'\nsnow = '#FFF'\ngray = '#7B7573'",
    );
    let run = project.run("check --fix");
    let themes = Themes::of(&project);
    assert!(!themes.shown("p", "page").starts_with("#F"), "{run:?}");
}

#[test]
fn a_mixed_themes_fix_comes_first_so_that_no_other_is_made_for_nothing() {
    let project = with_squares(GREEN[0], GREEN[1]);
    project.edit("assets.toml", "themes = [", "themes = ['New+PR32', ");
    project.run("check --fix").exits(0);
    assert_eq!(Themes::of(&project).shown("New", "white_body"), "#FFFFFF");
}

#[test]
fn a_hint_names_the_other_roles_that_it_would_change() {
    let project = with_squares(BROWN[0], BROWN[1]);
    project.run("check").exits(1).says("(also for `debris_from`): add `yellow = ");
}

#[test]
fn squares_of_one_colour_are_a_warning() {
    let project = with_squares("#CECECE", "#0E7A0D");
    project.edit("assets.toml", "dark = \"dark_square\"", "dark = 'tray'");
    project.run("check").exits(0).says("in New, the light and the dark squares are both #CECECE");
}

#[test]
fn a_slot_that_must_change_anyway_is_changed_before_any_role_leaves_it() {
    let project = Project::starter();
    project.edit("palettes/day.toml", "#8CCBF7", "#282038");
    let night = project.read("palettes/night.toml");
    project.run("check --fix").exits(0);
    assert!(!project.read("palettes/day.toml").contains("[roles]"));
    assert_eq!(project.read("palettes/night.toml"), night);
}
