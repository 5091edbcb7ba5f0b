//! Tests slots that have only names, and `[ramps]`.

use std::collections::HashSet;

use super::shown;
use crate::project::{Project, places};

fn names(project: &Project, palette: &str) -> Vec<String> {
    let slots = shown(project, palette)["slots"].as_array().unwrap().clone();
    slots.iter().map(|slot| slot["name"].as_str().unwrap_or("-").to_owned()).collect()
}

const BLUES: &str = "[ramps]\nblue = { color = '#2969C5', steps = 4 }\n";

#[test]
fn names_take_the_free_numbers_in_the_order_written_and_ramps_follow() {
    let project = Project::empty();
    let slots = "[slots]\nzinc = '#111'\n0 = '#222'\nash = { color = '#333' }\n2 = '#444'\n";
    project.write("p.toml", format!("{BLUES}{slots}"));
    assert_eq!(names(&project, "p.toml")[..5], ["-", "zinc", "-", "ash", "blue-1"]);
    assert_eq!(project.colors("p.toml")[..4], ["#222222", "#111111", "#444444", "#333333"]);
}

#[test]
fn a_slot_overrides_one_step_and_an_heir_may_replace_them_all() {
    let project = Project::empty();
    let mut blues = project.write("base.toml", BLUES).colors("base.toml");
    assert_eq!(blues[2], "#2969C5");
    blues[1] = "#ABCDEF".to_owned();
    assert_eq!(
        project.append("base.toml", "[slots]\nBLUE-2 = '#ABCDEF'").colors("base.toml"),
        blues
    );

    let ramps =
        "[ramps]\ngray = { color = '#333', steps = 2 }\nblue = { color = '#C00', steps = 4 }";
    project.write(
        "heir.toml",
        format!("extends = 'base'\nslots = {{ 0 = '#FFF', 4 = '#000' }}\n{ramps}"),
    );
    assert_eq!(
        names(&project, "heir.toml"),
        ["blue-1", "blue-2", "blue-3", "blue-4", "-", "gray-1", "gray-2"]
    );
    let colors = project.colors("heir.toml");
    assert_eq!([&colors[0], &colors[2], &colors[6]], ["#FFFFFF", "#CC0000", "#333333"]);
}

#[test]
fn steps_differ_on_the_projects_display_or_are_refused() {
    let project = Project::empty();
    project.write("palettes/p.toml", BLUES);
    for (display, most) in [("rgb565", 32), ("rgb332", 9), ("gray4", 16), ("gray2", 4)] {
        project.write("assets.toml", format!("version = 1\ndisplay = '{display}'"));
        project.write("palettes/p.toml", BLUES.replace("= 4", &format!("= {most}")));
        project.run("check --deny-warnings").exits(0);
        assert_eq!(HashSet::<String>::from_iter(project.colors("p")).len(), most);
        assert_eq!(project.colors("palettes/p.toml"), project.colors("p"));
    }
    project.edit("palettes/p.toml", "= 4", "= 5").run("check").says("gray2 can tell only 4");
    assert_eq!(places(&project.findings("check", 1)), ["collapse palettes/p.toml:2:37"]);
}

#[test]
fn mistakes_in_names_and_ramps_are_refused() {
    let many: String = (0..257).map(|n| format!("slots.s{n} = '#000'\n")).collect();
    for (text, words) in [
        ("extends = 'base'\nslots.bleu-1 = '#000'", "did you mean `blue-1`?"),
        ("extends = 'base'\nslots.new = '#000'", "`4 = { name = \"new\""),
        ("extends = 'base'\nramps.blue = { color = '#00F', steps = 3 }", "inherits `blue-4`"),
        ("slots.a = { name = 'b', color = '#000' }", "already called `a`"),
        ("slots.a = '#000'\nslots.A = '#000'", "duplicate slot name"),
        ("slots.a = '#000'\nslots.2 = '#000'", "1 is missing before 2"),
        ("slots.a = 'rgb(0 0 0 / 50%)'", "an opaque CSS colour"),
        ("ramps.a = { color = '#00F', steps = 1 }", "from 2 to 256"),
        (
            "ramps.a = { color = '#00F', steps = 200 }\nramps.b = { color = '#00F', steps = 57 }",
            "more than 256",
        ),
        (&many, "more than 256"),
    ] {
        let project = Project::empty();
        project.write("base.toml", BLUES).write("p.toml", text);
        project.run("palette p.toml").exits(1).says(words);
    }
}
