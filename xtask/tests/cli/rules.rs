//! Tests the contrast keys `min_ratio`, `between_skins` and `outline`.

use crate::project::{Project, places};

fn text_on_white(text: &str, rule: &str) -> Project {
    let project = Project::empty();
    project.write(
        "palettes/p.toml",
        format!("[slots]\n0 = '#FFFFFF'\n1 = '{text}'\n2 = '#C0C000'\n3 = '#000080'\n"),
    );
    let roles = "[roles.background]\npaper = 0\ntext = 1\n";
    let rule = format!("[[contrast]]\nroles = 'text'\non = 'paper'\n{rule}\n");
    project.write("assets.toml", format!("version = 1\ndisplay = 'rgb888'\n{roles}{rule}"));
    project
}

#[test]
fn a_ratio_is_wcags_and_is_never_rounded_up() {
    text_on_white("#767676", "min_ratio = 4.5").run("check").exits(0).says("4.54:1");
    let failing = text_on_white("#777777", "min_ratio = 4.5");
    failing.run("check").exits(1).says("have a contrast ratio of 4.47:1; the minimum is 4.5");
    assert_eq!(places(&failing.findings("check", 1)), ["contrast palettes/p.toml:3:5"]);
    text_on_white("#000000", "min_ratio = 21").run("check").exits(0);
    for wrong in ["0.5", "22", "'4.5'", "nan"] {
        let project = text_on_white("#000000", &format!("min_ratio = {wrong}"));
        project.run("check").exits(1).says("a number from 1 to 21");
    }
}

#[test]
fn a_rule_with_a_ratio_has_a_distance_only_if_it_says_so() {
    text_on_white("#E8E8E8", "min_ratio = 1.2").run("check").exits(0);
    text_on_white("#E8E8E8", "min_ratio = 1.2\nmin_distance = 60")
        .run("check")
        .exits(1)
        .says("39.8 apart");
}

#[test]
fn suggestions_meet_every_measure() {
    // Slot 2 is the nearer, and far enough in RGB, but at 1.9:1.
    let project = text_on_white("#FFFF80", "min_ratio = 4.5\nmin_distance = 60\nmin_delta_e = 30");
    let findings = project.findings("check", 1);
    let help = findings[0]["help"].as_str().unwrap();
    assert!(help.contains("is slot 3, #000080"), "{help}");
    let color = &help.split_once("the nearest colour that passes for `text` is ").unwrap().1[..7];
    project.edit("palettes/p.toml", "#FFFF80", color).run("check").exits(0).says("4.5");
}

#[test]
fn tables_and_the_report_show_the_ratio() {
    let project = text_on_white("#595959", "min_ratio = 7");
    project.run("check --table").exits(0).says("7.00:1        7");
    project.run("report r.html").exits(0);
    assert!(project.read("r.html").contains("<b>7.00:1</b>"));
}

#[test]
fn a_ratio_that_rgb332_loses_is_a_warning_with_pixelroot32() {
    let project = text_on_white("#626262", "min_ratio = 6");
    project.append("assets.toml", "[[outputs]]\nformat = 'pixelroot32'\npath = 'out'");
    project.run("check").exits(0).says("fall from a ratio of 6.09:1 to 5.");
}

#[test]
fn two_skins_must_differ_in_some_ink() {
    let project = Project::small();
    project.edit("assets.toml", "on = [", "between_skins = true\non = [");
    project.run("check").exits(1).says("`between_skins` needs two skins of `things`");

    project.edit("assets.toml", "skins.plain", "skins.twin = { o = \"rim\", x = 1 }\nskins.plain");
    project
        .run("check")
        .exits(1)
        .says("in Day and Night, skins `twin` and `plain` of `things` are alike in every ink");
    project.edit("assets.toml", "x = 1", "x = 3").run("check").exits(0);
    // Only the inks that the rule names count.
    project
        .edit("assets.toml", "on = [", "inks = 'o'\non = [")
        .run("check")
        .exits(1)
        .says("alike in every ink");
}

#[test]
fn skins_must_differ_for_all_eyes_if_the_rule_says_so() {
    let project = Project::empty();
    project.write("palettes/p.hex", "C1121F\n0E7A0D\n").write("dot.txt", "x");
    let group =
        "[[sprites]]\nname = 'g'\nfiles = 'dot.txt'\nlegend = '.x'\nskins = { a.x = 0, b.x = 1 }\n";
    let rule = "[[contrast]]\nsprites = 'g'\nbetween_skins = true\nbetween_inks = false\n";
    project.write("assets.toml", format!("version = 1\n{group}{rule}")).run("check").exits(0);
    project.append("assets.toml", "min_delta_e = 8").run("check").exits(1).says("error[vision]");
}

#[test]
fn the_chess_pieces_cannot_share_a_skin() {
    let project = Project::chess();
    project.edit(
        "assets.toml",
        "o = \"black_outline\", b = \"black_body\"",
        "o = \"white_outline\", b = \"white_body\"",
    );
    project.run("check").exits(1).says("skins `white` and `black` of `pieces` are alike");
}

/// Makes a project whose ball has a dark rim and six shades of the sky's own blue.
fn shaded(rule: &str) -> Project {
    let project = Project::empty();
    project.write("palettes/p.hex", "000000\n6080F0\n6888F0\n7090F0\n7898F0\n80A0F0\n88A8F0\n");
    project.write("ball.txt", ".000.\n01230\n04560\n.000.\n");
    let group = "[[sprites]]\nname = 'g'\nfiles = 'ball.txt'\n";
    project.write(
        "assets.toml",
        format!("version = 1\n{group}[[contrast]]\nsprites = 'g'\non = 3\n{rule}"),
    );
    project
}

#[test]
fn an_outline_rule_checks_only_the_edge() {
    shaded("outline = true").run("check").exits(0);
    shaded("outline = true\nbetween_inks = true")
        .run("check")
        .exits(1)
        .says("slot 1 in g and slot 2 in g: distance");
    // At the frame's side, beside a clear pixel, and beside a hole.
    for (art, slot) in
        [("0010\n0000", 1), (".000\n.200\n.000", 2), ("00000\n00400\n00.00\n00000", 4)]
    {
        let findings = shaded("outline = true").write("ball.txt", art).findings("check", 1);
        assert_eq!(findings.len(), 1);
        assert!(findings[0]["message"].as_str().unwrap().contains(&format!("slot {slot} in g")));
    }
}

#[test]
fn a_flood_of_errors_names_the_cure() {
    let run = shaded("").run("check").exits(1);
    run.says("note[contrast]: 21 pairs fail this rule").says("set `outline = true`");
    let few = shaded("inks = [1]").run("check").exits(1);
    assert!(!few.stderr.contains("outline"));
}
