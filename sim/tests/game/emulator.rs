//! The firmware on an emulated CPU, against the simulator and against its budgets.
//!
//! Instruction counts are exact there, so nothing here depends on how fast the host is.

use std::path::Path;
use std::process::{Command, Output};

use assets::board::PieceSet;
use serde_json::Value;

use crate::*;

const GAME: &str = include_str!("../../../firmware/emulator/game.txt");
const AGAINST_HARD: &str = include_str!("../../../firmware/emulator/opponent.txt");

fn emulate(folder: &Path, script: &str, arguments: &[&str]) -> Output {
    std::fs::write(folder.join("game.txt"), script).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["xtask", "firmware", "emulator", "--script"]).arg(folder.join("game.txt"));
    cargo.arg("--screenshot").arg(folder.join("end.png")).args(arguments).output().unwrap()
}

fn report(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs QEMU and the RISC-V target; `.ci/run firmware` runs it"]
fn it_draws_what_the_simulator_does_within_its_budgets() {
    let folder = tempfile::tempdir().unwrap();
    let (first, end) = (folder.path().join("first.png"), folder.path().join("end.png"));
    let mut simulation = Simulation::new(themed(Theme::Wood));
    // The game is played with each set of pieces, from the last to the first.
    for steps in (0..PieceSet::ALL.len()).rev() {
        let choosing = format!("{MENU}\n{}{DONE}\n", format!("{PIECES}\n").repeat(steps));
        let script = format!("shot {}\n{choosing}{GAME}", first.display());
        let flags = ["--theme", "wood", "--no-opponent"];
        let measured = report(&emulate(folder.path(), &script, &flags));
        println!("{}: {measured:#}", PieceSet::ALL[steps].name());

        simulation = Simulation::new(themed(Theme::Wood));
        assert_shows(&simulation, &first);
        simulation.play("game.txt", &(choosing + GAME)).unwrap();
        assert_shows(&simulation, &end);
        assert_eq!(measured["fen"], simulation.report().fen);
        assert_eq!(measured["bytes_sent"], simulation.report().bytes_sent);

        let figure = |path: &str| measured.pointer(path).unwrap().as_u64().unwrap();
        assert!((76_800..=25 * 76_800).contains(&figure("/instructions/full_redraw")));
        assert!((784..=200_000).contains(&figure("/instructions/largest_drag_frame")));
        assert!((4800..=24 * 1024).contains(&(figure("/stack_bytes") + figure("/static_bytes"))));
    }

    // One ELF serves every run, so the rest cannot be tests of their own, in parallel.
    let plain = ["--theme", "wood", "--no-sound", "--no-particles", "--no-shake"];
    report(&emulate(folder.path(), GAME, &plain));
    assert!(first_difference(&end, &simulation).is_some());
    simulation.play("settling", "wait 1200").unwrap();
    // Without effects, the screen is already still.
    assert_shows(&simulation, &end);

    let measured = report(&emulate(folder.path(), AGAINST_HARD, &["--theme", "wood"]));
    println!("{measured:#}");
    let mut simulation = Simulation::new(themed(Theme::Wood));
    simulation.play("opponent.txt", AGAINST_HARD).unwrap();
    assert_eq!(simulation.report().moves.len(), 6);
    assert!(measured["fen"] == simulation.report().fen);
    assert_shows(&simulation, &end);
    let figure = |key: &str| measured[key].as_u64().unwrap();
    assert!(measured["instructions"]["per_node"].as_u64().unwrap() <= 9500);
    assert!((24 * 1024..=64 * 1024).contains(&(figure("stack_bytes") + figure("static_bytes"))));

    for (script, fen, cause) in [("up\nmove e9e4", "", "game.txt:2:1"), ("", "8/8", "bad FEN")] {
        let refused = emulate(folder.path(), script, &["--theme", "wood", "--fen", fen]);
        assert_eq!(refused.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&refused.stderr).contains(cause));
    }
}
