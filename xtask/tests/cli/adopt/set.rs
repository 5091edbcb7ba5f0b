//! Tests `adopt --set`, which holds a role to a colour.

use super::{CRAYONS, board, color_of, trio};
use crate::project::{Project, places};

#[test]
fn a_role_is_held_to_a_colour_in_any_spelling_and_locked() {
    for spelling in ["sky=#2CE8F4", "SKY=2ce8f4", "sky=0x2CE8F4", "sky = rgb(44 232 244)"] {
        let project = Project::starter();
        project.write("x.hex", CRAYONS);
        let run = project.run_in("", &["adopt", "x.hex", "--set", spelling]).exits(0);
        run.says("#8CCBF7  #2CE8F4          set  sky");
        let written = project.read("palettes/x.toml");
        assert!(written.contains("locked = [\"sky\"]\n"), "{written}");
        assert!(written.ends_with("[roles]\nsky = \"#2CE8F4\"\n"), "{written}");
        project.run("check --deny-warnings").exits(0);
    }
}

#[test]
fn the_other_colours_are_placed_around_the_ones_that_are_set() {
    let project = board();
    project.write("x.hex", "000000\n1B1F3B\n8D8D8D\nFFFFFF\nCECECE\n386858\nB8C0C8\n");
    // The grey shade would vanish on this dark square.
    let run = project.run("adopt x.hex --set light=#F0D080 --set dark=#A08070").exits(0);
    let colors = ["light", "dark", "shade"].map(|role| color_of(role, &run));
    assert_eq!(colors, ["#F0D080", "#A08070", "#B8C0C8"]);
    assert!(project.read("palettes/x.toml").contains("locked = [\"light\", \"dark\"]"));
    project.run("check --deny-warnings").exits(0);
}

#[test]
fn a_role_that_follows_a_set_one_still_does() {
    let project = Project::starter();
    project.edit("assets.toml", "sky = \"sky\"", "sky = 2\nwindow = 'sky'");
    let run = project.write("x.hex", CRAYONS).run("adopt x.hex --set sky=#A0C0FF").exits(0);
    assert_eq!(color_of("window", &run), "#A0C0FF");
    assert!(!project.read("palettes/x.toml").contains("window"));
}

#[test]
fn nudge_moves_the_other_colour_of_a_pair() {
    let project = trio(100);
    project.write("x.hex", "000000\nFFFFFF\n");
    project.run("adopt x.hex --set b=#C8C8C8").exits(1).says("with the roles that are set");
    let run = project.run("adopt x.hex --set a=#000000 --set b=#B0D0E0 --nudge").exits(0);
    assert_eq!([color_of("a", &run), color_of("b", &run)], ["#000000", "#B0D0E0"]);
    assert_ne!(color_of("c", &run), "#FFFFFF");
    project.run("check").exits(0);
}

#[test]
fn sets_that_fail_each_other_are_one_error_even_with_nudge() {
    let project = trio(100);
    let before = project.write("x.hex", "000000\n808080\nFFFFFF\n").files("");
    for flag in ["", "--nudge", "--choices 2 -o s.png"] {
        let command = format!("adopt x.hex --set a=#000000 --set b=#101010 {flag}");
        assert_eq!(places(&project.findings(&command, 1)), ["contrast assets.toml:4:67"]);
        project
            .run(&command)
            .says("the colours that are set break a rule")
            .says("`a` #000000 and `b` #101010 are 27.7 apart; the minimum is 100");
    }
    assert_eq!(project.files(""), before);
}

#[test]
fn a_set_that_makes_no_sense_is_refused() {
    let project = Project::starter();
    let before = project.write("x.hex", CRAYONS).files("");
    for (flags, place, message) in [
        ("--set sky", "value --set:1:1", "takes ROLE=COLOR"),
        ("--set sky=", "color --set:1:5", "`` is not a colour"),
        ("--set sky=blue", "color --set:1:5", "`blue` is not a colour"),
        ("--set sky=#11223380", "color --set:1:5", "is not a colour"),
        ("--set skye=#FFF", "unknown-name --set:1:1", "did you mean `sky`?"),
        ("--set gold=#FFF", "unknown-name --set:1:1", "unknown role `gold`"),
        ("--set =#FFF", "unknown-name --set:1:1", "unknown role"),
        ("--set sky=#FFF --set Sky=#FFF", "duplicate --set:1:1", "`Sky` is set twice"),
    ] {
        let command = format!("adopt x.hex {flags}");
        assert_eq!(places(&project.findings(&command, 1)), [place], "{flags}");
        project.run(&command).says(message);
    }
    assert_eq!(project.files(""), before);
}

#[test]
fn for_pixelroot32_a_set_colour_also_gets_a_slot() {
    let project = Project::small_as("pixelroot32", "");
    project.edit("palettes/day.toml", "#000000", "#303050").write("x.hex", CRAYONS);
    project.edit("palettes/night.toml", "#000084", "#4080FF");
    project.run("adopt x.hex --set rim=#503030").exits(0);
    assert!(project.colors("x").contains(&"#503030".to_owned()));
    project.run("gen").exits(0);
}
