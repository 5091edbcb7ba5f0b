//! Tests palettes, roles, skins and themes.

use gridsprite_model::palette::Slot;

use super::project::TestProject;
use crate::resolve::color::ResolvedColor;
use crate::resolve::project::Project;

/// Makes a project with the palettes `day` and `night`.
fn with_night(manifest: &str, night: &str) -> TestProject {
    TestProject::new(manifest).file("palettes/night.toml", night)
}

/// `night` has a dark red.
const NIGHT: &str = "extends = 'day'\nslots.red = '#800000'";

fn slots_of(project: &Project, name: &str) -> Vec<String> {
    let palette = project.palettes.iter().find(|palette| palette.name.value == name).unwrap();
    palette.colors().map(|color| color.to_string()).collect()
}

fn typed<'a>(colors: impl IntoIterator<Item = &'a ResolvedColor>) -> Vec<String> {
    colors.into_iter().map(|color| color.typed().to_string()).collect()
}

#[test]
fn a_palette_inherits_slots_replaces_them_by_name_and_adds_more() {
    let project = with_night("", &format!("{NIGHT}\nslots.4 = '#00FF00'")).resolve();
    assert_eq!(
        slots_of(&project, "night"),
        ["#000000", "#FFFFFF", "#800000", "#0000FF", "#00FF00"]
    );
    assert_eq!(project.themes[1].palettes.sprite.slot_named("red"), Some(Slot(2)));
    assert_eq!(slots_of(&project, "day")[2], "#FF0000");
}

#[test]
fn an_adjustment_changes_only_inherited_slots() {
    let night = format!("{NIGHT}\nadjust.mix = {{ color = '#000000', amount = 1 }}");
    let project = with_night("", &night).resolve();
    assert_eq!(slots_of(&project, "night"), ["#000000", "#000000", "#800000", "#000000"]);
}

#[test]
fn errors_in_a_palette_are_located() {
    for (night, expected) in [
        (
            "extends = 'night'",
            "value at palettes/night.toml <night>: a cycle of `extends`: night -> night",
        ),
        ("extends = 'dawn'", "unknown-name at palettes/night.toml <dawn>"),
        (
            "extends = 'day'\nslots.5 = '#111111'",
            "missing at palettes/night.toml <5>: gap in the slots of `night`: 4 is",
        ),
        (
            "extends = 'day'\nslots.2 = '#111111'\nslots.red = '#222222'",
            "duplicate at palettes/night.toml <red>: slot 2 is set twice",
        ),
        ("extends = 'day'\nslots.pink = '#111111'", "unknown-name at palettes/night.toml <pink>"),
        ("extends = 'day'\nroles.nobody = 1", "unknown-name at palettes/night.toml <nobody>"),
    ] {
        with_night("", night).reports(&format!("Error {expected}"));
    }
}

#[test]
fn a_role_follows_other_roles_and_a_palettes_overrides() {
    let roles = "[roles.background]\nalarm = 'red'\nborder = 'alarm'\nblue = 'blue'";
    let project = with_night(roles, "extends = 'day'\nroles.alarm = 1")
        .file("palettes/winter.toml", "extends = 'night'")
        .resolve();
    let [day, night, winter] = &project.themes[..] else { panic!("there are three themes") };
    assert_eq!(typed(&day.roles), ["#FF0000", "#FF0000", "#0000FF"]);
    assert_eq!(typed(&night.roles), ["#FFFFFF", "#FFFFFF", "#0000FF"]);
    assert_eq!(typed(&winter.roles), typed(&night.roles));

    // The line to edit for `border` is the override, but only its own line parts it from `alarm`.
    let (alarm, border) = (&night.roles[0], &night.roles[1]);
    assert_eq!(border.last_step().span.source.name, "palettes/night.toml");
    assert_eq!(border.last_step_apart_from(alarm).role.as_deref(), Some("border"));
}

#[test]
fn errors_in_a_role_are_located() {
    for (roles, expected) in [
        ("a = 9", "missing at assets.toml <9>: palette `day` has no slot 9"),
        ("a = 'rde'", "unknown-name at assets.toml <rde>"),
    ] {
        TestProject::new(&format!("[roles.sprite]\n{roles}")).reports(&format!("Error {expected}"));
    }
}

#[test]
fn a_cycle_of_roles_is_reported_from_each_of_its_roles() {
    let (_, findings) = TestProject::new("roles.sprite = { a = 'b', b = 'a' }").open();
    assert_eq!(
        findings,
        [
            "Error value at assets.toml <a>: a cycle of roles: a -> b -> a",
            "Error value at assets.toml <b>: a cycle of roles: b -> a -> b",
        ]
    );
}

#[test]
fn a_mixed_theme_takes_each_layer_from_its_own_palette() {
    let manifest =
        "themes = ['day+night']\nroles.background.floor = 'red'\nroles.sprite.coat = 'red'";
    let project = with_night(manifest, NIGHT).resolve();
    let theme = &project.themes[0];
    assert_eq!(typed(&theme.roles), ["#FF0000", "#800000"]);
    assert!(theme.depends_on(&theme.palettes.sprite, Slot(2)));
    assert!(!theme.depends_on(&theme.palettes.sprite, Slot(3)));
}

#[test]
fn a_list_of_themes_expands_stars_and_drops_exclusions_and_repeats() {
    let with_themes = |list: &str| with_night(&format!("themes = {list}"), NIGHT);
    for (list, expected) in [
        ("['night', '*']", "night day"),
        ("['!day']", "night"),
        ("['*', 'night+day', '!night']", "day night+day"),
    ] {
        let project = with_themes(list).resolve();
        let names: Vec<&str> = project.themes.iter().map(|theme| theme.name.as_str()).collect();
        assert_eq!(names.join(" "), expected, "{list}");
    }
    with_themes("['day', '!day']")
        .reports("Error value at assets.toml <day>: this list leaves every");
    with_themes("['day+day+day']").reports("Error value at assets.toml <day+day+day>");
}

#[test]
fn each_skin_follows_the_theme_unless_its_group_has_a_fixed_palette() {
    let inks_at_night = |keys: &str, skin: usize| {
        let skins =
            "legend = '.ab'\nskins.one = { a = 'red', b = 1 }\nskins.two = { a = 3, b = 0 }";
        let project = TestProject::with_group(&format!("{skins}\n{keys}"))
            .file("palettes/night.toml", NIGHT)
            .grid("art/a.txt", ".ab")
            .resolve();
        typed(project.themes[1].inks(&project.groups[0], skin).iter().flatten())
    };
    assert_eq!(inks_at_night("", 0), ["#800000", "#FFFFFF"]);
    assert_eq!(inks_at_night("", 1), ["#0000FF", "#000000"]);
    assert_eq!(inks_at_night("palette = 'day'", 0), ["#FF0000", "#FFFFFF"]);
}

#[test]
fn a_recoloured_image_follows_the_theme_only_in_the_palettes_colours() {
    let recolored = |old: &str| {
        TestProject::with_group(&format!("skins.cold = {{ '{old}' = 'blue' }}"))
            .file("palettes/night.toml", NIGHT)
            .image("art/a.bmp", "2mn")
    };
    let project = recolored("#FF00FF").resolve();
    let at_night = |skin| typed(project.themes[1].inks(&project.groups[0], skin).iter().flatten());
    assert_eq!(at_night(0), ["#800000", "#FF00FF", "#F70000"]);
    assert_eq!(at_night(1), ["#800000", "#0000FF", "#F70000"]);
    recolored("#00FF00")
        .reports("Error color at assets.toml <#00FF00>: no pixel of group `art` is");
}
