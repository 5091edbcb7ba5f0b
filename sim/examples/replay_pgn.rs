//! Replays every game of a PGN file by touch, and checks that the game writes the same SAN.
//!
//!     cargo run -p sim --example replay_pgn -- games.pgn

use anyhow::{Context, Result, ensure};
use game::Setup;
use game::script::Command;
use sim::Simulation;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("usage: replay_pgn FILE.pgn")?;
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read `{path}`"))?;
    let games = games(&text);
    ensure!(!games.is_empty(), "`{path}` holds no game");
    let (mut moves, mut cut_short) = (0, 0);
    for (index, game) in games.iter().enumerate() {
        let played = replay(game).with_context(|| format!("game {}", index + 1))?;
        moves += played;
        cut_short += usize::from(played < game.len());
    }
    println!(
        "{} games, {moves} moves with the same SAN; {cut_short} ended early by an automatic draw",
        games.len()
    );
    Ok(())
}

/// Each game's moves, without tags, comments, variations, move numbers and annotations.
fn games(pgn: &str) -> Vec<Vec<String>> {
    let mut depth = 0_usize;
    let untagged = pgn
        .lines()
        .filter(|line| !line.starts_with('['))
        .flat_map(|line| line.chars().chain([' ']));
    let mut main_line = String::new();
    for character in untagged {
        match character {
            '{' | '(' => depth += 1,
            '}' | ')' if depth > 0 => depth -= 1,
            _ if depth == 0 => main_line.push(character),
            _ => {}
        }
    }
    let words: Vec<&str> =
        main_line.split([' ', '.']).map(|word| word.trim_end_matches(['!', '?'])).collect();
    let games = words.split_inclusive(|word| RESULTS.contains(word)).map(|game| {
        let moves = game.iter().filter(|word| word.starts_with(char::is_alphabetic));
        moves.map(|word| (*word).to_owned()).collect::<Vec<String>>()
    });
    games.filter(|moves| !moves.is_empty()).collect()
}

/// Replays a game, and returns how many of its moves were played before it ended.
fn replay(moves: &[String]) -> Result<usize> {
    let mut simulation = Simulation::new(Setup::default());
    for (played, san) in moves.iter().enumerate() {
        if matches!(
            simulation.report().status,
            "fifty_moves" | "repetition" | "insufficient_material"
        ) {
            return Ok(played);
        }
        let mv = simulation
            .app
            .game()
            .position()
            .parse_san(san)
            .with_context(|| format!("`{san}` is not legal"))?;
        simulation.run(Command::Move(mv))?;
        let written = simulation.report().moves;
        ensure!(written == moves[..=played], "`{san}` was written as {:?}", written.get(played));
    }
    Ok(moves.len())
}
