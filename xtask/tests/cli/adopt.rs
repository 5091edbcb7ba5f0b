//! Tests `adopt`, which fits another tool's palette to a project's slots.

mod choices;
mod look;
mod set;

use fastrand::Rng;

use crate::project::{Project, Run};

/// A palette in no useful order, with a near match for each of the starter's nine colours.
const CRAYONS: &str =
    "d9483b\n9ad4f0\n801f33\nfaf6e8\n7a3fb0\n2b7a4b\nffdd55\n15121f\nc77d2a\n8ad95f\n777777\n";

fn channels(color: &str) -> [i32; 3] {
    [1, 3, 5].map(|at| i32::from_str_radix(&color[at..at + 2], 16).unwrap())
}

/// Returns a role's new colour, from the table that `adopt` printed.
#[track_caller]
fn color_of(role: &str, run: &Run) -> String {
    let rows = run.stdout.lines().map(|row| row.split([' ', ',']).collect::<Vec<&str>>());
    let mut colors = rows.filter_map(|row| {
        let now = row.iter().rposition(|word| word.starts_with('#'))?;
        row[now..].contains(&role).then(|| row[now].to_owned())
    });
    colors.next().unwrap_or_else(|| panic!("no row has `{role}`"))
}

/// Makes a chess project that has only a board: grey and green squares, and pieces that share a grey
/// shade.
fn board() -> Project {
    let project = Project::empty();
    for (name, bytes) in Project::chess().files("art/pieces") {
        project.write(&format!("art/{name}"), bytes);
    }
    project.write("palettes/base.hex", "000000\n1B1F3B\n8D8D8D\nFFFFFF\nCECECE\n0E7A0D\n");
    project.write(
        "assets.toml",
        "version = 1
default_palette = 'base'
display = 'rgb888'
roles.background = { light = 4, dark = 5 }
roles.sprite = { rim = 0, black = 1, white_rim = 1, shade = 2, white = 3 }
board = { cell = 14, light = 'light', dark = 'dark', pieces = 'pieces' }
contrast = [{ sprites = 'pieces', on = ['light', 'dark'] }, { roles = 'light', on = 'dark' }]

[[sprites]]
name = 'pieces'
files = 'art/*.txt'
legend = '.obs'
skins.white = { o = 'white_rim', b = 'white', s = 'shade' }
skins.black = { o = 'rim', b = 'black', s = 'shade' }
",
    );
    project
}

#[test]
fn each_colour_goes_to_the_slot_that_looks_like_it() {
    let project = Project::starter();
    project.write("crayons.hex", CRAYONS);
    let run = project.run("adopt crayons.hex").exits(0);
    run.says("Wrote palettes/crayons.toml")
        .says("2  sky         #8CCBF7  #9AD4F0            1  sky")
        .says("▀");
    let expected = [
        "#15121F", "#FAF6E8", "#9AD4F0", "#8AD95F", "#2B7A4B", "#D9483B", "#801F33", "#FFDD55",
        "#C77D2A",
    ];
    assert_eq!(project.colors("crayons"), expected);
    project.run("check --deny-warnings").exits(0).says("\ncrayons ");

    let written = project.files("");
    project.run("adopt crayons.hex").exits(0);
    assert_eq!(project.files(""), written);
}

#[test]
fn a_palette_shuffled_comes_back_as_it_was() {
    let project = Project::chess();
    let (original, mut shuffled) = (project.colors("Wood"), project.colors("Wood"));
    Rng::with_seed(2).shuffle(&mut shuffled);
    project
        .write("x.hex", shuffled.join("\n"))
        .run("adopt x.hex --like wood --name Again")
        .exits(0);
    assert_eq!(project.colors("Again"), original);
    project.run("preview again.png Again").exits(0);
    project.run("preview wood.png Wood").exits(0);
    assert_eq!(project.files("")["again.png"], project.files("")["wood.png"]);
}

#[test]
fn a_file_dropped_into_the_folder_points_to_adopt_and_is_then_replaced() {
    for name in ["", "--name Wax"] {
        let project = Project::starter();
        project.write("palettes/crayons.hex", CRAYONS);
        for finding in project.findings("check", 1) {
            assert!(
                finding["help"]
                    .as_str()
                    .unwrap()
                    .contains("`gridsprite adopt palettes/crayons.hex`")
            );
        }
        project.run(&format!("adopt palettes/crayons.hex {name}")).exits(0);
        project.run("check --deny-warnings").exits(0);
        assert_eq!(project.read("palettes/crayons.hex"), CRAYONS);
        assert_eq!(project.run("palette").exits(0).stdout.lines().count(), 4);
    }
}

/// Makes a project with three roles in three slots, which must all be `distance` apart.
fn trio(distance: u32) -> Project {
    let project = Project::empty();
    project.write("palettes/base.hex", "000000\n808080\nFFFFFF\n");
    let rules = format!(
        "contrast = [{{ roles = ['a', 'b'], on = 'c', min_distance = {distance} }}, {{ roles = 'a', on = 'b', min_distance = {distance} }}]"
    );
    project.write("assets.toml", format!("version = 1 # first\ndisplay = 'rgb888'\nroles.background = {{ a = 0, b = 1, c = 2 }}\n{rules}\n"));
    project
}

#[test]
fn a_foreign_palette_that_fails_a_rule_points_to_adopt() {
    trio(300).run("check").exits(1).says("`gridsprite adopt palettes/base.hex`");
}

#[test]
fn a_placing_is_found_whenever_there_is_one() {
    let (mut rng, mut outcomes) = (Rng::with_seed(8), [0, 0]);
    for _ in 0..12 {
        let colors: Vec<String> = (0..9).map(|_| format!("#{:06X}", rng.u32(..1 << 24))).collect();
        let apart = |a: &String, b: &String| {
            channels(a).iter().zip(channels(b)).map(|(a, b)| (a - b).pow(2)).sum::<i32>()
                >= 205 * 205
        };
        let exists = colors.iter().any(|a| {
            colors.iter().any(|b| apart(a, b) && colors.iter().any(|c| apart(a, c) && apart(b, c)))
        });
        let project = trio(205);
        project.write("x.hex", colors.join("\n")).run("adopt x.hex").exits(i32::from(!exists));
        outcomes[usize::from(exists)] += 1;
    }
    assert!(outcomes[0] >= 2 && outcomes[1] >= 2, "{outcomes:?}");
}

#[test]
fn if_none_passes_it_names_the_rule_and_the_change_that_nudge_makes() {
    let project = trio(100);
    let before = project.write("x.hex", "000000\n313131\nFFFFFF\n").files("");
    let findings = project.findings("adopt x.hex", 1);
    assert_eq!(project.files(""), before);
    assert_eq!(crate::project::places(&findings), ["contrast assets.toml:4:67"]);
    let help = findings[0]["help"].as_str().unwrap();
    let nudged = &help.split_once("is #313131 to ").unwrap().1[..7];

    project.run("adopt x.hex --nudge").exits(0).says("nudged");
    assert_eq!(project.colors("x"), ["#000000", nudged, "#FFFFFF"]);
    let from_black: i32 = channels(nudged).iter().map(|level| level * level).sum();
    assert!((100 * 100..103 * 103).contains(&from_black), "{nudged}");
    project.run("check").exits(0);

    trio(400)
        .write("x.hex", "000000\nFFFFFF\n")
        .run("adopt x.hex --nudge")
        .exits(1)
        .says("loosen the rules");
}

#[test]
fn many_failing_pairs_are_one_error_that_fits_on_a_screen() {
    let project = Project::chess();
    project.write("x.hex", "404040\n484848\n");
    assert_eq!(project.findings("adopt x.hex", 1).len(), 1);
    let run = project.run("adopt x.hex").exits(1).says("the best fails").says("more");
    assert!(run.stderr.lines().count() <= 24, "{}", run.stderr);
}

#[test]
fn a_role_that_is_a_colour_gets_one_of_the_files_and_no_lock_is_carried_over() {
    let project = Project::starter();
    project.edit("assets.toml", "sky = \"sky\"", "sky = \"sky\"\nspell = '#8040C0'");
    project.edit("palettes/day.toml", "[slots]", "locked = ['outline', 3]\n[slots]");
    project.append("palettes/day.toml", "[roles]\noutline = '#201828'\n");
    let run = project.write("x.hex", CRAYONS).run("adopt x.hex").exits(0);
    assert_eq!([color_of("spell", &run), color_of("outline", &run)], ["#7A3FB0", "#15121F"]);
    let written = project.read("palettes/x.toml");
    assert!(written.contains("spell = \"#7A3FB0\"") && !written.contains("locked"), "{written}");
    project.run("check --deny-warnings").exits(0);
}

#[test]
fn the_theme_of_a_project_with_no_palette_file_gets_one_and_stays_the_default() {
    let project = Project::empty();
    let roles = "roles.background = { sky = '#2CE8F4', ink = '#101020' }";
    project.write("assets.toml", format!("version = 1\n{roles}\n")).write("x.hex", CRAYONS);
    project.run("adopt x.hex --name default").exits(1).says("has a palette `Default` already");
    let run = project.run("adopt x.hex").exits(0).says("Wrote palettes/Default.toml");
    assert_eq!([color_of("sky", &run), color_of("ink", &run)], ["#9AD4F0", "#15121F"]);
    assert!(project.read("assets.toml").contains("default_palette = \"Default\""));
    assert_eq!(project.colors("Default"), ["#2CE8F4", "#101020"]);
    project.run("check --deny-warnings").exits(0).says("\nDefault ").says("\nx ");
}

#[test]
fn a_nudge_parts_equal_colours_the_way_round_that_they_were() {
    for (base, is_second_lighter) in [("000000\nFFFFFF", true), ("FFFFFF\n000000", false)] {
        let project = Project::empty();
        project.write("assets.toml", "version = 1\ncontrast = { roles = 0, on = 1 }");
        project.write("palettes/base.hex", base).write("x.hex", "606060");
        project.run("adopt x.hex --nudge").exits(0);
        let colors = project.colors("x");
        let [first, second] = [0, 1].map(|slot| {
            let [red, green, blue] = channels(&colors[slot]);
            2 * red + 7 * green + blue
        });
        assert_eq!(second > first, is_second_lighter, "{colors:?}");
    }
}

#[test]
fn the_only_palette_stays_the_default() {
    let project = trio(100);
    project
        .write("palettes/x.hex", "FFFFFF\n101010\n909090\n")
        .run("adopt palettes/x.hex")
        .exits(0);
    assert!(
        project
            .read("assets.toml")
            .starts_with("version = 1 # first\ndefault_palette = \"base\"\ndisplay")
    );
    assert_eq!(project.colors("x"), ["#101010", "#909090", "#FFFFFF"]);
    project.run("check").exits(0);
}

#[test]
fn a_role_takes_another_slot_where_a_rule_needs_it() {
    let project = Project::small();
    // The rim and the sky would both be dark, and the kite draws slot 1 by its number.
    project
        .write("x.hex", "000000\nFFFFFF\n000030\nFF8000\n")
        .run("adopt x.hex")
        .exits(0)
        .says("(from ");
    assert!(project.read("palettes/x.toml").contains("[roles]"));
    project.run("check").exits(0);
}

#[test]
fn a_group_that_keeps_the_old_palette_is_held_against_the_new_ground() {
    let project = Project::small();
    project.edit("assets.toml", "legend =", "palette = 'Day'\nlegend =");
    project.write("x.hex", "000020\nF0F0FF\n00A0A0\n").run("adopt x.hex").exits(0);
    project.run("check --table").exits(0).says("sky   x           2  #00A29C");
}

#[test]
fn no_ink_gets_a_colour_that_pixelroot32_would_not_draw() {
    let project = Project::starter();
    project.edit("assets.toml", "\"rust\"", "\"pixelroot32\"").edit(
        "palettes/night.toml",
        "ink =",
        "#",
    );
    project.write("x.hex", CRAYONS.to_owned() + "303050\n").run("adopt x.hex").exits(0);
    assert_eq!(project.colors("x")[0], "#303050");
}

#[test]
fn it_overwrites_nothing_and_refuses_a_name_that_will_not_do() {
    let project = Project::small();
    let before = project.write("x.hex", CRAYONS).write("empty.hex", "").files("");
    project.run("adopt x.hex --name NIGHT").exits(1).says("would be lost");
    project.run("adopt x.hex --name night").exits(1).says("would be lost");
    project.run("adopt x.hex --like Dusk").exits(1).says("unknown palette `Dusk`");
    project.run("adopt empty.hex").exits(1);
    project.run("adopt missing.hex").exits(1).says("cannot read");
    for name in ["../up", "a+b", "!x", "*", "", " x", ".hidden", "assets", "a\nb"] {
        project.run_in("", &["adopt", "x.hex", "--name", name]).exits(1).says("cannot name both");
    }
    assert_eq!(project.files(""), before);
}

#[test]
fn it_works_from_below_the_manifest_and_says_if_the_theme_is_not_listed() {
    let project = Project::small();
    project
        .edit("assets.toml", "version = 1\n", "version = 1\nthemes = 'Day'\n")
        .write("art/x.hex", CRAYONS);
    project
        .run_in("art", &["adopt", "x.hex", "--name", "Wax \u{E9}"])
        .exits(0)
        .says("add it to `themes`");
    assert_eq!(project.colors("Wax \u{E9}").len(), 4);
}

#[test]
fn force_replaces_a_palette_whose_file_differs_only_in_case() {
    let project = Project::small();
    project.write("new.hex", "000000\nF0F0F0\n2040E0\nE02020\n");
    project.run("adopt new.hex --name Night").exits(1).says("`palettes/night.toml` exists");
    project.run("adopt new.hex --name Night --force").exits(0);
    assert_eq!(Vec::from_iter(project.files("palettes").into_keys()), ["day.toml", "night.toml"]);
    assert!(project.colors("Night").contains(&"#F0F0F0".to_owned()));

    project.write("palettes/other.toml", "name = 'Dusk'\nextends = 'Day'");
    project.run("adopt new.hex --name dusk --force").exits(1).says("has a palette `Dusk` already");
}

#[test]
fn a_page_and_its_cards_stay_two_colours() {
    let project = Project::empty();
    project.run("init --template lvgl").exits(0);
    project.write("dim.hex", "2E3440\n3B4252\nD8DEE9\nFFFFFF\nF0C080\n90C0D0\n");
    project.run("adopt dim.hex --like Dark").exits(0);
    let themes = crate::fixes::Themes::of(&project);
    assert_ne!(themes.shown("dim", "page"), themes.shown("dim", "card"));
}
