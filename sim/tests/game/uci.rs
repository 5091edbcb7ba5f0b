//! `sim uci`, as a process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// Sends each command, and reads up to the line that starts with its answer.
fn talk(dialogue: &[(&str, &str)]) -> Vec<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
    let mut engine =
        command.arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut heard) = (engine.stdin.take().unwrap(), Vec::new());
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    for (commands, answer) in dialogue {
        writeln!(input, "{}", commands.replace(';', "\r\n")).unwrap();
        loop {
            heard.push(lines.next().expect("it ended early").unwrap());
            if heard.last().unwrap().starts_with(answer) {
                break;
            }
        }
    }
    drop(input);
    assert!(engine.wait().unwrap().success());
    heard
}

#[test]
fn it_keeps_to_a_node_budget_and_repeats_itself() {
    let search = ("position startpos moves e2e4 e7e5; go nodes 3000", "bestmove");
    let heard = talk(&[("uci", "uciok"), ("isready", "readyok"), search, search]);
    let ends: Vec<&[String]> =
        heard.windows(2).filter(|pair| pair[1].starts_with("bestmove")).collect();
    assert!(heard[0].starts_with("id name") && ends[0][0].contains(" nodes 3000 "), "{heard:?}");
    assert_eq!(ends[0][1], ends[1][1]);
}

#[test]
fn every_kind_of_limit_ends_in_the_mate() {
    for limit in ["", "movetime 50", "depth 3", "wtime 3000 btime -5 winc 10 binc 10 movestogo 9"] {
        let heard = talk(&[(
            &format!("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1; go {limit}"),
            "bestmove",
        )]);
        assert!(
            heard[heard.len() - 2].contains("score mate 1")
                && heard[heard.len() - 1] == "bestmove a1a8"
        );
    }
    for limit in ["movetime 30", "wtime 600 btime 99999999", "wtime 0"] {
        let heard = talk(&[(&format!("go {limit}"), "bestmove")]);
        let best = heard.last().unwrap().strip_prefix("bestmove ").unwrap();
        assert!(chess::Position::start().is_legal(best.parse().unwrap()), "{limit}: {best}");
    }
}

#[test]
fn an_endless_search_answers_isready_and_ends_only_on_stop() {
    for position in ["startpos", "fen 6k1/5ppp/8/8/8/8/8/R3K3 w"] {
        let go = format!("position {position}; go infinite");
        let heard = talk(&[(&go, "info"), ("isready", "readyok"), ("stop", "bestmove")]);
        assert_eq!(heard.iter().filter(|line| line.starts_with("bestmove")).count(), 1);
    }
}

#[test]
fn faults_are_named_and_a_finished_game_has_no_move() {
    let heard = talk(&[
        ("position fen 7k/5Q2/8/8/8/8/8/K7 b; position startpos moves e2e5", "info string"),
        ("position fen 8/8", "info string"),
        ("setoption name Level value best", "info string"),
        ("go nodes 10", "bestmove"),
    ]);
    for (line, says) in heard.iter().zip([
        "illegal move \"e2e5\"",
        "bad FEN",
        "the levels are",
        "score cp 0",
        "bestmove 0000",
    ]) {
        assert!(line.contains(says), "{line}");
    }
}

#[test]
fn a_mated_side_says_so() {
    let heard = talk(&[("position fen 7k/6Q1/6K1/8/8/8/8/8 b; go", "bestmove")]);
    assert_eq!(heard, ["info depth 0 score mate 0", "bestmove 0000"]);
}
