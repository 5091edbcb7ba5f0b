//! Tests palettes that are adjusted from others, and palettes that a list of themes leaves out.

mod adjusted_art;
mod literal_roles;

use crate::project::{Project, places};

fn adjusted(adjust: &str) -> Project {
    let project = Project::small();
    project.write(
        "palettes/night.toml",
        format!("name = 'Night'\nextends = 'Day'\n[adjust]\n{adjust}\n"),
    );
    project
}

/// The expected colours are those of the Python package coloraide, by its `oklch-chroma` fit.
#[test]
fn each_inherited_slot_is_adjusted_in_oklch() {
    let project = adjusted("");
    project.write("palettes/day.toml", "name = 'Day'\nslots = { 0 = '#8CCBF7', 1 = '#A52842' }");
    for (adjust, expected) in [
        ("", ["#8CCBF7", "#A52842"]),
        ("lightness = 0.6", ["#27668E", "#570019"]),
        ("chroma = 0.25", ["#B6C5D0", "#735558"]),
        ("hue = -120", ["#BBCC89", "#005DB2"]),
        ("contrast = 1.2", ["#A0D8FF", "#A42741"]),
        ("mix = { color = '#101840', amount = 0.4 }", ["#557EAA", "#682A45"]),
    ] {
        project.write("palettes/night.toml", format!("extends = 'Day'\n[adjust]\n{adjust}"));
        assert_eq!(project.colors("night"), expected, "{adjust}");
    }
}

#[test]
fn its_own_slots_are_as_written_and_adjustments_add_up() {
    let project = adjusted("lightness = 0.5\n[slots]\nblue = '#0000FF'");
    project.write("palettes/late.toml", "extends = 'Night'\nadjust.lightness = 0.5");
    assert_eq!(project.colors("Night")[1..3], ["#636363", "#0000FF"]);
    assert_eq!(project.colors("late")[1], "#212121");
}

#[test]
fn an_adjusted_slot_keeps_its_name_and_loses_its_pin() {
    adjusted("lightness = 0.9").run("check --deny-warnings --table").exits(0).says("2  blue   #00");
}

#[test]
fn a_faulty_adjustment_is_refused_at_its_line() {
    for (adjust, place) in [
        ("lightness = -1", "value palettes/night.toml:4:13"),
        ("hue = inf", "value palettes/night.toml:4:7"),
        ("mix = { color = '#000', amount = 2 }", "value palettes/night.toml:4:34"),
        ("mix = { amount = 0.5 }", "missing palettes/night.toml:4:7"),
        ("mix = { color = '#000' }", "missing palettes/night.toml:4:7"),
        ("brightness = 2", "unknown-name palettes/night.toml:4:1"),
    ] {
        assert_eq!(places(&adjusted(adjust).findings("check", 1)), [place]);
    }
    let project = Project::small();
    project
        .append("palettes/day.toml", "[adjust]\nhue = 10")
        .run("check")
        .exits(1)
        .says("inherits none");
}

#[test]
fn an_adjusted_colour_is_mended_where_it_is_adjusted() {
    let project = adjusted("lightness = 0.2");
    project
        .run("check")
        .exits(1)
        .says("`[adjust]` brings 3 pairs too close")
        .says("to [slots] in palettes/night.toml");
    let day = project.read("palettes/day.toml");
    project.run("check --fix").exits(0);
    assert_eq!(project.read("palettes/day.toml"), day);
}

#[test]
fn a_suggested_colour_still_passes_once_it_is_adjusted() {
    let project = adjusted("lightness = 0.6");
    project.edit(
        "palettes/day.toml",
        "color = \"#0000FF\", rgb565 = 0x001F",
        "color = \"#000020\"",
    );
    let findings = project.findings("check", 1);
    let help = findings[0]["help"].as_str().unwrap().lines().last().unwrap();
    let (color, place) = help.split_once("write `\"").unwrap().1.split_once("\"` at ").unwrap();
    let was = if place.contains(":3:") { "#000000" } else { "#000020" };
    project.edit("palettes/day.toml", was, color).run("check").exits(0);
}

fn themes(list: &str) -> Project {
    let project = Project::small();
    project.write("palettes/draft.hex", "000000\n");
    project.edit("assets.toml", "version = 1\n", &format!("version = 1\nthemes = {list}\n"));
    project
}

#[test]
fn a_list_of_themes_can_leave_one_out() {
    for list in ["['*', '!Draft']", "['!draft', '*']", "'!draft'"] {
        let project = themes(list);
        project.append("assets.toml", "themes = '*'").run("gen").exits(0);
        let table = project.run("check").exits(0).stdout;
        assert!(table.contains("Night") && !table.contains("draft"), "{table}");
    }
    themes("['*']").run("check").exits(1);
    themes("['*', '!Drafty']").run("check").exits(1).says("did you mean `draft`?");
    themes("['Day', '!Day']").run("gen").exits(1).says("leaves every theme out");
}

#[test]
fn a_palette_may_still_have_a_name_that_starts_with_the_sign() {
    let project = themes("['!Day']");
    project.write("palettes/bang.toml", "name = '!Day'\nextends = 'Day'");
    project.run("check").exits(0).says("\n!Day ");
}
