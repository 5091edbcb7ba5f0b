//! Tests pictures and swatches in terminals with fewer colours, through a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::project::{Project, Run};

const KITE: &str = "preview - --sprite things/kite";

/// Makes a kite with a black rim and an orange middle, which no 256-colour terminal has exactly.
fn project() -> Project {
    let project = Project::small();
    project.edit("palettes/day.toml", "#FFFFFF", "#FF5A52");
    project
}

/// Returns what the command prints to a terminal, with no environment variables but these.
fn in_terminal(project: &Project, arguments: &str, variables: &[(&str, &str)]) -> String {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).unwrap();
    unlockpt(&screen).unwrap();
    let device = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let mut command = project.command("");
    command.args(arguments.split(' ')).env_clear().envs(variables.iter().copied());
    command.stdout(File::options().write(true).open(device).unwrap()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // Reading ends only when nothing has the device open, and on Linux it ends in an error.
    drop(command);
    let mut printed = Vec::new();
    let _ = File::from(screen).read_to_end(&mut printed);
    assert!(child.wait().unwrap().success());
    String::from_utf8(printed).unwrap().replace("\r\n", "\n")
}

fn kite(rim: &str, middle: &str) -> String {
    let edge = format!("\x1B[0m\x1B[{rim}m▄");
    format!("{edge}\x1B[0m\x1B[{rim}m\x1B[{middle}m▀{edge}\x1B[0m\n")
}

#[test]
fn a_picture_takes_the_nearest_colours_that_the_terminal_has() {
    let project = project();
    let exact = kite("38;2;0;0;0", "48;2;255;89;82");
    let of_256 = kite("38;5;16", "48;5;203");
    let of_16 = kite("30", "101");
    let two_tones = " ▄ \n".to_owned();
    for (variables, expected) in [
        (&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")][..], &exact),
        (&[("TERM", "tmux-256color"), ("COLORTERM", "24bit")], &exact),
        (&[("TERM", "xterm-kitty")], &exact),
        (&[("TERM", "xterm-256color")], &of_256),
        (&[("TERM", "xterm-256color"), ("CLICOLOR_FORCE", "1")], &of_256),
        (&[("TERM", "xterm-256color"), ("NO_COLOR", "")], &of_256),
        (&[("TERM", "tmux-256color")], &of_256),
        (&[("TERM", "linux")], &of_16),
        (&[("TERM", "dumb")], &two_tones),
        (&[], &two_tones),
        (&[("TERM", "xterm"), ("COLORTERM", "truecolor"), ("NO_COLOR", "please")], &two_tones),
    ] {
        assert_eq!(&in_terminal(&project, KITE, variables), expected, "{variables:?}");
    }
}

#[test]
fn a_pipe_gets_24_bits_whatever_the_terminal() {
    let project = project();
    for term in ["xterm-256color", "linux", "dumb"] {
        let mut command = project.command("");
        command.args(KITE.split(' ')).env_remove("COLORTERM").env("TERM", term);
        assert_eq!(Run::of(&mut command).exits(0).stdout, kite("38;2;0;0;0", "48;2;255;89;82"));
    }
}

#[test]
fn swatches_take_the_nearest_colours_too() {
    let project = project();
    for (term, swatch) in [
        ("xterm-direct", "\x1B[48;2;255;89;82m  \x1B[0m "),
        ("xterm-256color", "\x1B[48;5;203m  \x1B[0m "),
        ("linux", "\x1B[101m  \x1B[0m "),
        ("dumb", "   "),
    ] {
        let table = in_terminal(&project, "palette Day", &[("TERM", term)]);
        let row = table.lines().find(|row| row.contains("#FF5A52")).unwrap();
        assert!(row.starts_with(swatch), "{term}: {row:?}");
    }
}
