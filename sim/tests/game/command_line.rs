//! `sim`, run as a process.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::*;

/// Runs `sim` with no display, and with `script` both in `game.txt` and on standard input.
pub fn sim(folder: &Path, arguments: &[&str], script: &[u8]) -> Output {
    fs::write(folder.join("game.txt"), script).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
    command.args(arguments).current_dir(folder).env_remove("DISPLAY");
    // A window keeps its files under this folder.
    command.env("XDG_STATE_HOME", folder.join("state"));
    command.stdin(File::open(folder.join("game.txt")).unwrap()).output().unwrap()
}

fn report(output: &Output) -> Value {
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn pixels(file: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    reader.finish().unwrap();
    pixels
}

#[track_caller]
fn refused(arguments: &[&str], script: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let output = sim(folder.path(), arguments, script.as_bytes());
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{message}");
    assert!(message.contains(cause), "{message}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "it wrote a file");
}

#[test]
fn a_script_gives_a_report_pictures_and_sound() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!("shot .//first one.png // a comment; move e2e5; {FOOLS_MATE}").replace(';', "\n");
    let arguments =
        ["--theme", "slate", "--script", "-", "--screenshot", "end.png", "--wav", "all.wav"];
    let expected = play(START, &format!("move e2e5; {FOOLS_MATE}"));
    assert_eq!(
        report(&sim(folder.path(), &arguments, script.as_bytes())),
        json!({
            "fen": "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
            "moves": ["f3", "e5", "g4", "Qh4#"],
            "winner": "black",
            "bytes_sent": expected.panel.bytes_sent(),
            "status": "checkmate",
        })
    );
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(pixels(read("first one.png")) == pixels(play(START, "").panel.to_png(1).unwrap()));
    assert!(pixels(read("end.png")) == pixels(expected.panel.to_png(1).unwrap()));

    let wav = hound::WavReader::open(folder.path().join("all.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels), (22_050, 1));
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    let cues = samples.windows(101).filter(|run| run[..100] == [0; 100] && run[100] != 0);
    assert_eq!(cues.count(), 4);
}

#[test]
fn flags_choose_the_pieces_the_layout_the_clock_and_the_way_of_moving() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--theme slate --pieces FINE --layout wide --clock 3+2 --move-by either \
        --script - --screenshot end.png";
    let flags: Vec<&str> = flags.split_whitespace().collect();
    let script = "tap 135 195\ntap 135 135\nmove e7e5";
    assert_eq!(
        report(&sim(folder.path(), &flags, script.as_bytes()))["moves"],
        json!(["e4", "e5"])
    );
    let setup = changed(START, |settings| {
        (settings.pieces, settings.input) = (assets::board::PieceSet::Fine, game::Input::Either);
        settings.clock = "3+2".parse().unwrap();
    });
    let expected = play_with(Setup { layout: &game::Layout::WIDE, ..setup }, script);
    let picture = fs::read(folder.path().join("end.png")).unwrap();
    assert!(pixels(picture) == pixels(expected.panel.to_png(1).unwrap()));
    assert!(!folder.path().join("state").exists(), "a script touched the window's files");
}

#[test]
fn a_script_as_people_save_it_plays_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &[u8]| report(&sim(folder.path(), &["--script", "game.txt"], script));
    let clean = run(b"move e2e4\ntap 60 304\nwait 50");
    assert_eq!(clean["moves"], json!(["e4"]));
    let saved = "\u{FEFF}// opening\r\n\r\n  MOVE\tE2E4  \r\nTap  60  304\rwait 50 // done\r\n";
    assert_eq!(run(saved.as_bytes()), clean);
    assert_eq!(run(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_bad_line_is_named_and_nothing_is_played() {
    for (line, expected) in [
        ("jump", "one of move, down"),
        ("move e2", "a move such as"),
        ("move e2e9", "a move such as"),
        ("move e7e8k", "a move such as"),
        ("move é2é4", "a move such as"),
        ("tap 1", "`tap X Y`"),
        ("drag 1 2 3", "`drag X Y`"),
        ("down a b", "`down X Y`"),
        ("up 1", "`up` alone"),
        ("wait -1", "`wait MILLISECONDS`"),
        ("wait 3600001", "`wait MILLISECONDS`, from 0 to 3600000"),
        ("shot", "`shot FILE.png`"),
    ] {
        let script = format!("shot a.png\r\n\r\n{line}");
        refused(&["--script", "game.txt"], &script, &format!("game.txt:3: expected {expected}"));
    }
    let latin1 = sim(tempfile::tempdir().unwrap().path(), &["--script", "-"], b"shot caf\xE9.png");
    assert!(String::from_utf8(latin1.stderr).unwrap().contains("it is not valid UTF-8"));
    refused(&["--script", "-"], "a\nb", "<stdin>:2: expected one of move, down");
}

#[test]
fn bad_arguments_are_explained() {
    refused(&["--theme", "Marble", "--script", "-"], "", "Slate, Wood");
    refused(
        &["--pieces", "bold", "--script", "-"],
        "",
        "set of pieces `bold`; the choices are: pieces, fine",
    );
    let too_few_ranks = format!("bad FEN `8/8/8`: {}", chess::FenError::RankCount(3));
    refused(&["--fen", "8/8/8", "--script", "-"], "", &too_few_ranks);
    refused(&["--script", "missing.txt"], "", "cannot read `missing.txt`");
    refused(&["--screenshot", "no/such.png"], "", "cannot write `no/such.png`");
    refused(&["--wav", "no/such.wav"], "", "cannot write `no/such.wav`");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_names_the_scripted_mode() {
    refused(&[], "", "--script");
}

#[test]
fn flags_that_make_no_sense_online_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        (&["--room", "BCDF", "--script", "-"][..], "only the window and the terminal"),
        (&["uci", "--online"], "only the window and the terminal"),
        (&["--level", "easy", "terminal", "--online"], "not for an online game"),
        (&["terminal", "--online", "--play"], "cannot be used with"),
        (&["--watch"], "--room"),
        (&["--room", "B2"], "a room's code is four letters"),
        (&["--server", "localhost"], "expected ws://HOST:PORT or wss://HOST"),
        (&["--name", " "], "a name cannot be empty"),
    ] {
        let output = sim(folder.path(), arguments, b"");
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
    }
}
