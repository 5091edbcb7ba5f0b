//! Tests local play in a pseudo-terminal.

use std::io::{Read, Write};

use crate::pty;

/// Runs the game with these keys, which must quit it, and returns all that it printed.
fn printed(flags: &[&str], variables: &[(&str, &str)], keys: &str) -> String {
    let (mut screen, mut child) = pty::start(flags, variables);
    // Once the game has printed something, it takes keys without waiting for a line's end.
    let mut printed = vec![0];
    screen.read_exact(&mut printed).unwrap();
    screen.write_all(keys.as_bytes()).unwrap();
    // Reading ends only when nothing has the device open, and on Linux it ends in an error.
    let _ = screen.read_to_end(&mut printed);
    assert!(child.wait().unwrap().success());
    String::from_utf8(printed).unwrap()
}

#[test]
fn the_game_sends_only_colours_that_the_terminal_has() {
    let (exact, indexed) = ("48;2;", "48;5;");
    for (variables, expected) in [
        (&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")][..], Some(exact)),
        (&[("TERM", "xterm-kitty")], Some(exact)),
        (&[("TERM", "xterm-256color")], Some(indexed)),
        (&[("TERM", "linux")], None),
        (&[("TERM", "xterm-kitty"), ("NO_COLOR", "please")], None),
    ] {
        let printed = printed(&["--play"], variables, "q");
        let sent: Vec<&str> =
            [exact, indexed].into_iter().filter(|kind| printed.contains(kind)).collect();
        assert_eq!(sent, expected.as_slice(), "{variables:?}");
        assert!(printed.contains("quit"), "{variables:?}: {printed:?}");
    }
}

#[test]
fn it_opens_on_its_title_unless_a_flag_sets_a_game_up() {
    for (flags, has_title) in [
        (&[][..], true),
        (&["--theme", "wood", "--ascii"], true),
        (&["--play"], false),
        (&["--clock", "Blitz"], false),
        (&["--clock", "15"], false),
        (&["--flip"], false),
    ] {
        assert_eq!(printed(flags, &[], "q").contains("Clock"), has_title, "{flags:?}");
    }
}

#[test]
fn a_long_paste_is_taken_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    let keys = "hl".repeat(1500) + " kk qy";
    printed(&["--play", "--pgn", games.to_str().unwrap()], &[], &keys);
    assert!(std::fs::read_to_string(games).unwrap().ends_with("1. e4 *\n"));
}

#[test]
#[cfg(feature = "opponent")]
fn enter_on_the_title_plays_the_computer() {
    let person = pty::Person::start(&[], &[]);
    person.sees("Medium").press("\r").sees("Black (Medium)").press(" kk ");
    person.sees("1. e4").sees("u undo");
}
