//! Tests which pairs a contrast rule compares, and what an output selects.

use super::project::TestProject;
use crate::resolve::pair::Pair;

/// The group `art` has a sprite with a rim of `o` around one `x`. The group `floor` is blue.
fn project(tables: &str) -> TestProject {
    let manifest = "
        roles.background.sky = 'blue'
        roles.sprite = { dark = 0, light = 1, coat = 'red' }
        [[sprites]]
        name = 'art'
        files = 'art/*'
        legend = '.ox'
        skins.one = { o = 'dark', x = 'coat' }
        skins.two = { o = 'light', x = 'coat' }
        [[sprites]]
        name = 'floor'
        files = 'floor/*'";
    TestProject::new(&format!("{manifest}\n{tables}"))
        .file("palettes/night.toml", "extends = 'day'")
        .grid("art/a.txt", "ooo oxo ooo")
        .grid("floor/a.txt", "3")
}

fn rule(keys: &str) -> TestProject {
    project(&format!("[[contrast]]\n{keys}"))
}

fn pairs(project: TestProject) -> String {
    let project = project.resolve();
    let name = |pair: &Pair<'_>| format!("{}/{}", pair.subject.name(), pair.other.name());
    project.themes[0].pairs().iter().map(name).collect::<Vec<String>>().join(", ")
}

#[test]
fn a_rule_pairs_inks_with_the_background_and_with_each_other() {
    for (keys, expected) in [
        ("skins = ['one']", "dark/sky, dark/coat, coat/sky"),
        ("skins = ['one']\nbetween_inks = false", "dark/sky, coat/sky"),
        ("skins = ['one']\ninks = ['x']", "coat/sky"),
        ("outline = true", "dark/sky, light/sky"),
        // Both skins have `coat`, and its pair is listed once.
        ("between_inks = false", "dark/sky, coat/sky, light/sky"),
        // Two skins need to differ in only one ink, so the pair that differs most stands for them.
        ("outline = true\nbetween_skins = true", "dark/sky, light/sky, dark/light"),
    ] {
        assert_eq!(
            pairs(rule(&format!("sprites = 'art'\non = ['sky']\n{keys}"))),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_background_can_be_other_art() {
    assert_eq!(pairs(rule("roles = ['coat']\non = ['floor']")), "coat/slot 3 in floor");
}

#[test]
fn a_pair_fails_below_its_minimum_ratio() {
    // WCAG gives pure blue on white a ratio of 8.59.
    for (minimum, passes) in [(8.5, true), (8.6, false)] {
        let project =
            rule(&format!("roles = ['sky']\non = ['light']\nmin_ratio = {minimum}")).resolve();
        let pair = project.themes[0].pairs()[0];
        assert_eq!((pair.passes(), pair.shortfalls().is_empty()), (passes, passes));
        assert_eq!(pair.measures().ratio, "8.59:1");
    }
}

#[test]
fn errors_in_a_rule_are_located() {
    for (keys, expected) in [
        ("sprites = 'arts'", "unknown-name at assets.toml <arts>"),
        ("sprites = 'art'\nskins = ['three']", "unknown-name at assets.toml <three>"),
        ("sprites = 'art'\ninks = ['z']", "unknown-name at assets.toml <z>"),
        (
            "sprites = 'floor'\nbetween_skins = true",
            "value at assets.toml <true>: `between_skins` needs two",
        ),
    ] {
        rule(&format!("on = ['sky']\n{keys}")).reports(&format!("Error {expected}"));
    }
}

fn output(keys: &str) -> TestProject {
    project(&format!("[[outputs]]\nformat = 'rust'\npath = 'out'\n{keys}"))
}

#[test]
fn an_output_selects_groups_skins_and_themes() {
    let selected = |keys: &str| -> Vec<(usize, Vec<usize>)> {
        let selections = output(keys).resolve().outputs.remove(0).selections;
        selections.into_iter().map(|selection| (selection.group, selection.skins)).collect()
    };
    assert_eq!(selected(""), [(0, vec![0, 1]), (1, vec![0])]);
    assert_eq!(selected("groups = ['floor']"), [(1, vec![0])]);
    // `floor` has no skin called `two`, so it keeps its own.
    assert_eq!(selected("skins = ['two']"), [(0, vec![1]), (1, vec![0])]);
    assert_eq!(output("themes = ['!day']").resolve().outputs[0].themes, Some(vec![1]));
}

#[test]
fn errors_in_an_output_are_located() {
    output("groups = ['wall']").reports("Error unknown-name at assets.toml <wall>");
    output("groups = ['floor']\nskins = ['two']")
        .reports("Error unknown-name at assets.toml <two>");
    output("themes = ['day+night']")
        .reports("Error value at assets.toml <['day+night']>: theme `day+night` is not checked");
}
