//! Tests how `preview -` fits a terminal, and when it sends real pixels.

use std::collections::HashSet;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Picture;
use super::pseudo_terminal::{Model, PLAIN, Session};
use crate::project::{Project, Run};

const KITTY: Model = Model {
    size: [100, 40],
    answers: &[("\x1B[>0q", "\x1BP>|kitty(0.39.1)\x1B\\"), ("\x1B[c", "\x1B[?62;c")],
    ..PLAIN
};
const ITERM2: Model = Model {
    answers: &[("\x1B[>0q", "\x1BP>|iTerm2 3.5.0\x1B\\"), ("\x1B[c", "\x1B[?62;4c")],
    ..KITTY
};
/// It tells the size of its characters only when asked, and crops pictures at 300 pixels.
const SIXEL: Model = Model {
    cell: [0, 0],
    answers: &[
        ("\x1B[16t", "\x1B[6;16;8t"),
        ("\x1B[?1;1;0S", "\x1B[?1;0;16S"),
        ("\x1B[?2;4;0S", "\x1B[?2;0;300;300S"),
        ("\x1B[c", "\x1B[?63;1;4;22c"),
    ],
    ..KITTY
};

fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn decoded(project: &Project, base64: &str) -> Picture {
    project.write("sent.png", BASE64_STANDARD.decode(base64).unwrap());
    Picture::read(project, "sent.png")
}

fn rows_of_blocks(session: &Session) -> usize {
    session.screen().contents().lines().filter(|row| row.contains('▀')).count()
}

#[test]
fn half_blocks_fit_the_width_and_the_height() {
    let project = Project::chess();
    for (size, rows, shrink) in [([80, 24], 20, 6), ([300, 62], 60, 2), ([60, 100], 30, 4)] {
        let session = Session::run(&project, Model { size, ..PLAIN }, "$0 preview -");
        assert_eq!(rows_of_blocks(&session), rows);
        assert!(session.screen().contents().contains(&format!("240 x 240, at 1/{shrink} to fit")));
    }
    let session = Session::run(&project, PLAIN, "$0 preview - --sprite pieces/king --scale 9");
    assert!(session.screen().contents().contains("14 x 14, at scale 3 to fit"));
}

#[test]
fn every_theme_fits_one_screen_under_a_label_of_text() {
    let project = Project::chess();
    let screen = Session::run(&project, PLAIN, "$0 preview - --all").screen().contents();
    // This project has warnings, which come before the picture.
    let grid = screen.lines().skip_while(|row| !row.starts_with("GB "));
    let labels = grid.filter(|row| !row.contains('▀') && !row.contains("Drew"));
    let names: Vec<&str> = labels.flat_map(str::split_whitespace).collect();
    assert_eq!(
        names,
        ["GB", "GBC", "NES", "PICO8", "PR32", "Slate", "Wood", "NES+PR32", "GB+PR32"]
    );
}

#[test]
fn a_watch_keeps_its_picture_in_view_whatever_it_finds() {
    let project = Project::chess();
    project.write("palettes/mud.toml", "name = 'Mud'\nextends = 'PR32'\n[slots]\n");
    let mut watch = Session::start(&project, PLAIN, "exec $0 preview - Mud --watch");
    watch.sees("Drew Mud");
    assert_eq!(rows_of_blocks(&watch), 18);

    let muddy: String = (0..16).map(|slot| format!("{slot} = '#404040'\n")).collect();
    project.append("palettes/mud.toml", &muddy);
    watch.sees("warning palettes/mud.toml:");
    assert_eq!(rows_of_blocks(&watch), 18);
    assert!(watch.screen().contents().contains("`check` prints findings in full"));

    project.append("palettes/mud.toml", "oops");
    watch.sees("error palettes/mud.toml:20");
    assert_eq!(rows_of_blocks(&watch), 18);
    assert!(watch.screen().contents().contains("Kept the last picture"));

    // A window with room to spare shows findings in full.
    watch.resize([60, 100]);
    watch.sees("error[syntax]");
    assert_eq!(rows_of_blocks(&watch), 30);
}

#[test]
fn kitty_gets_the_pixels_of_the_png_in_chunks() {
    let project = Project::chess();
    let session = Session::run(&project, KITTY, "$0 preview - Slate");
    let printed = session.printed();
    let chunks: Vec<(&str, &str)> = between(&printed, "\x1B_G", "\x1B\\")
        .iter()
        .map(|it| it.split_once(';').unwrap())
        .collect();
    let ((last, _), others) = chunks.split_last().unwrap();
    assert!(last.ends_with("m=0") && !others.is_empty());
    assert!(others.iter().all(|(keys, data)| keys.ends_with("m=1") && data.len() == 4096));
    let sent = decoded(&project, &chunks.iter().map(|(_, data)| *data).collect::<String>());
    assert!(sent == Picture::of(&project, "Slate --scale 2"));
    let below = session.screen().rows(0, 100).nth(30).unwrap();
    assert_eq!(below.trim(), "Drew Slate, 240 x 240, at scale 2");
}

#[test]
fn iterm2_gets_a_picture_of_whole_characters() {
    let project = Project::chess();
    let flags = "--sprite pieces/king --scale 3";
    let printed = Session::run(&project, ITERM2, &format!("$0 preview - {flags}")).printed();
    let (keys, data) = between(&printed, "\x1B]1337;File=", "\x07")[0].split_once(':').unwrap();
    assert!(keys.ends_with("width=6;height=3"), "{keys}");
    let (sent, king) = (decoded(&project, data), Picture::of(&project, flags));
    assert_eq!((sent.width, sent.pixels.len()), (48, 48 * 48));
    assert!((0..42 * 42).all(|at| sent.at(at % 42, at / 42) == king.pixels[at]));
}

#[test]
fn sixel_keeps_to_the_terminals_size_and_colours() {
    let project = Project::chess();
    for (flags, start) in [("", "\"1;1;240;240#"), ("--sheet", "\"1;1;")] {
        let printed = Session::run(&project, SIXEL, &format!("$0 preview - {flags}")).printed();
        let image = between(&printed, "\x1BP0;1;0q", "\x1B\\")[0];
        assert!(image.starts_with(start), "{}", &image[..20]);
        let number = |rest: &str| rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok();
        let registers: HashSet<u32> = image.split('#').skip(1).filter_map(number).collect();
        assert!(registers.len() > 4 && registers.iter().all(|&register| register < 16));
    }
}

#[test]
#[ignore = "needs sixel2png; run by `.ci/run readers`"]
fn libsixel_reads_the_colours_of_the_png() {
    let project = Project::chess();
    for theme in ["Slate", "GB", "PICO8"] {
        let printed = Session::run(&project, SIXEL, &format!("$0 preview - {theme}")).printed();
        project
            .write("sent.six", format!("\x1BP{}\x1B\\", between(&printed, "\x1BP", "\x1B\\")[0]));
        let mut decoder = Command::new("sixel2png");
        decoder.args(["-i", "sent.six", "-o", "sent.png"]).current_dir(project.path(""));
        Run::of(&mut decoder).exits(0);
        // Sixel gives each channel in whole percent.
        Picture::read(&project, "sent.png").assert_within(2, &Picture::of(&project, theme), theme);
    }
}

#[test]
fn a_terminal_that_may_lack_real_pixels_gets_half_blocks_and_nothing_else() {
    let project = Project::chess();
    let over_ssh = &[("\x1B[>0q", "\x1BP>|tmux 3.4\x1B\\"), ("\x1B[c", "\x1B[?1;2;4c")];
    for (model, script) in [
        (PLAIN, "$0 preview -"),
        (Model { answers: &[], ..PLAIN }, "$0 preview -"),
        (Model { answers: &[("\x1B[c", "\x1B[?4c")], ..PLAIN }, "$0 preview -"),
        (Model { answers: over_ssh, ..PLAIN }, "$0 preview -"),
        (Model { term: "tmux-256color", ..SIXEL }, "$0 preview -"),
        (Model { cell: [0, 0], ..KITTY }, "$0 preview -"),
        (KITTY, "GRIDSPRITE_GRAPHICS=blocks $0 preview -"),
        (KITTY, "$0 preview - | cat"),
        (KITTY, "set -m; $0 preview - & wait $!"),
    ] {
        let session = Session::run(&project, model, script);
        let printed = session.printed();
        assert!(rows_of_blocks(&session) > 0, "{model:?} {script}");
        // The last is how an answer would look, if it were echoed.
        for stray in ["\x1B_G", "\x1BP", "\x1B]1337", "^["] {
            assert!(!printed.contains(stray), "{model:?} {script}");
        }
    }
}

#[test]
fn keys_that_were_typed_ahead_are_left_for_the_shell() {
    let model = Model { typed: "next\n", ..KITTY };
    let script = "$0 preview - && read -r line && echo \"it read $line\"";
    assert!(Session::run(&Project::chess(), model, script).printed().contains("it read next"));
}

#[test]
fn the_environment_can_name_the_protocol() {
    let script = "GRIDSPRITE_GRAPHICS=kitty $0 preview -";
    assert!(Session::run(&Project::chess(), PLAIN, script).printed().contains("\x1B_Ga=T"));
}
