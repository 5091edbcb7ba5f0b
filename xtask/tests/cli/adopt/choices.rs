//! Tests `adopt --choices` and `adopt --pick`.

use std::collections::HashSet;

use super::{CRAYONS, board, color_of, trio};
use crate::preview::Picture;
use crate::project::{Project, places};

/// Colours for the pieces, then two light squares and three dark ones.
const STONES: &str = "080810\n202850\n909090\nFFFFFF\nC8D0D8\nE8C890\n386858\n885038\n4868A8\n";

fn pixel(color: &str) -> u32 {
    u32::from_str_radix(&color[1..], 16).unwrap() << 8 | 0xFF
}

/// Returns the light and the dark square of each board on a sheet of up to three, which are in a row.
fn squares_on(sheet: &Picture, boards: usize) -> Vec<[u32; 2]> {
    // A board of 112 pixels is drawn five times as large, below its label and after a gap of 16.
    let (gap, square) = (16, 70);
    assert_eq!(sheet.width, gap + boards * (8 * square + gap));
    let fourth_rank = sheet.pixels.len() / sheet.width - gap - 4 * square + square / 2;
    let of_board = |board: usize| {
        let left = gap + board * (8 * square + gap) + square / 2;
        [left, left + square].map(|x| sheet.at(x, fourth_rank))
    };
    (0..boards).map(of_board).collect()
}

#[test]
fn pick_takes_what_the_sheet_shows_however_many_it_has() {
    let project = board();
    let mut before = project.write("x.hex", STONES).files("");
    project.run("adopt x.hex --choices 3 -o three.png").exits(0).says("three.png (3 choices)");
    before.insert("three.png".to_owned(), project.files("")["three.png"].clone());
    assert_eq!(project.files(""), before);

    let shown = squares_on(&Picture::read(&project, "three.png"), 3);
    assert_eq!(HashSet::<&[u32; 2]>::from_iter(&shown).len(), 3);
    project.run("adopt x.hex --choices 2 -o two.png").exits(0);
    assert_eq!(squares_on(&Picture::read(&project, "two.png"), 2), shown[..2]);
    for (pick, squares) in (1..).zip(shown) {
        let run = project.run(&format!("adopt x.hex --pick {pick} --force")).exits(0);
        assert_eq!(["light", "dark"].map(|role| pixel(&color_of(role, &run))), squares);
        project.run("check --deny-warnings").exits(0);
    }
}

/// The text is spelt out, so that a system which computes anything differently fails.
#[test]
fn the_first_choice_is_the_default_and_is_the_same_file_everywhere() {
    let project = board();
    project.write("x.hex", STONES);
    for flag in ["", "--pick 1"] {
        project.run(&format!("adopt x.hex {flag}")).exits(0);
        let slots = "0 = \"#080810\"\n1 = \"#202850\"\n2 = \"#909090\"\n3 = \"#FFFFFF\"\n\
                     4 = \"#C8D0D8\"\n5 = \"#386858\"\n";
        assert_eq!(project.read("palettes/x.toml"), format!("name = \"x\"\n\n[slots]\n{slots}"));
    }
}

#[test]
fn every_choice_keeps_what_is_set() {
    let project = board();
    project.write("x.hex", STONES);
    project.run("adopt x.hex --set light=#F0D9B5 --choices 3 -o s.png").exits(0);
    let shown = squares_on(&Picture::read(&project, "s.png"), 3);
    assert!(shown.iter().all(|[light, _]| *light == pixel("#F0D9B5")));
    assert_eq!(HashSet::<&[u32; 2]>::from_iter(&shown).len(), 3);
}

#[test]
fn choices_follow_the_model_and_may_be_nudged() {
    let project = board();
    project.write("palettes/blue.hex", "000000\n1B1F3B\n8D8D8D\nFFFFFF\nC0D0E0\n4060A0\n");
    // The two darks are too close to be a piece and its outline.
    project.write("x.hex", "181820\n383844\n909090\nFFFFFF\nC8D0D8\n4868A8\n");
    project.run("adopt x.hex --like blue --nudge --choices 2 -o s.png").exits(0);
    let shown = squares_on(&Picture::read(&project, "s.png"), 2);
    assert_eq!(shown[0], ["#C8D0D8", "#4868A8"].map(pixel));

    let run = project.run("adopt x.hex --like blue --nudge --pick 2").exits(0).says("nudged");
    assert_eq!(["light", "dark"].map(|role| pixel(&color_of(role, &run))), shown[1]);
    project.run("check").exits(0);
}

#[test]
fn it_says_if_there_are_fewer_choices() {
    // Two of the three roles are set, and the file has one colour for the third.
    let project = trio(100);
    project.write("x.hex", "FFFFFF\n");
    let command = "adopt x.hex --set a=#000000 --set b=#808080";
    let sheet = project.run(&format!("{command} --choices 4 -o s.png")).exits(0);
    sheet.says("warning").says("found only 1 choice").says("s.png (1 choice)");

    let before = project.files("");
    assert_eq!(places(&project.findings(&format!("{command} --pick 2"), 1)), ["limit --pick:1:1"]);
    assert_eq!(project.files(""), before);
}

#[test]
fn the_sheet_can_be_drawn_in_the_terminal() {
    let project = board();
    let before = project.write("x.hex", STONES).files("");
    project.run("adopt x.hex --choices 2 -o -").exits(0).says("▀").says("Drew 2 choices");
    assert_eq!(project.files(""), before);
}

#[test]
fn the_sheet_replaces_only_an_earlier_sheet() {
    let project = Project::small();
    project.write("x.hex", CRAYONS).write("mine.png", "a drawing");
    project.run("adopt x.hex --choices 1 -o mine.png").exits(1).says("--force");
    assert_eq!(project.read("mine.png"), "a drawing");
    project.run("adopt x.hex --choices 1 -o mine.png --force").exits(0);
    project.run("adopt x.hex --choices 2 -o mine.png").exits(0);

    project.run("palette x.hex -o x.png").exits(0);
    project.run("adopt x.png --choices 1 -o x.png --force").exits(1).says("is an input");
}

#[test]
fn flags_that_do_not_fit_together_are_wrong_usage() {
    let project = Project::small();
    let before = project.write("x.hex", CRAYONS).files("");
    for flags in [
        "--choices 2",
        "-o s.png",
        "--choices 2 -o s.toml",
        "--choices 0 -o s.png",
        "--choices 17 -o s.png",
        "--choices 2 -o s.png --pick 2",
        "--pick 2 -o s.png",
        "--pick 0",
        "--pick 17",
    ] {
        project.run(&format!("adopt x.hex {flags}")).exits(2);
    }
    assert_eq!(project.files(""), before);
}
