//! Makes training data: has a stronger UCI engine play itself, and prints the quiet positions of
//! its games with its score for each.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use chess::{Game, Move, Position};

const NODES: u32 = 2000;
/// One move in this many is random, so that the positions have every kind of imbalance.
const MISTAKE_ODDS: u32 = 12;
const RANDOM_OPENING_MOVES: u16 = 3;
/// A game is abandoned once its score reaches this many centipawns.
const DECIDED: i32 = 700;

/// Prints `FEN;SCORE` for `wanted` positions. The score is for the side to move.
pub fn run(program: &str, wanted: usize) -> Result<(), Box<dyn Error>> {
    let mut process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = process.stdin.take().ok_or("no input")?;
    let mut lines = BufReader::new(process.stdout.take().ok_or("no output")?).lines();
    let mut ask = |position: &Position| -> Result<(Move, Option<i32>), Box<dyn Error>> {
        input.write_all(format!("position fen {position}\ngo nodes {NODES}\n").as_bytes())?;
        let mut score = None;
        loop {
            let line = lines.next().ok_or("the engine has stopped")??;
            let after = |key: &str| line.split_once(key)?.1.split(' ').next();
            if let Some(best) = after("bestmove ") {
                return Ok((best.parse()?, score));
            } else if line.contains(" score ") {
                score = after(" cp ").and_then(|cp| cp.parse().ok());
            }
        }
    };

    let (mut rng, mut game, mut printed) =
        (fastrand::Rng::with_seed(1), Game::new(Position::start()), 0);
    while printed < wanted {
        let position = *game.position();
        let (best, score) = ask(&position)?;
        let score = score.filter(|score| score.abs() < DECIDED);
        let is_quiet =
            !position.in_check() && position.victim(best).is_none() && best.promotion.is_none();
        if let Some(score) = score.filter(|_| is_quiet && position.fullmove_number() > 1) {
            println!("{position};{score}");
            printed += 1;
        }
        let plays_at_random =
            position.fullmove_number() <= RANDOM_OPENING_MOVES || rng.u32(..MISTAKE_ODDS) == 0;
        game.play(if plays_at_random {
            *rng.choice(&*position.legal_moves()).ok_or("no move")?
        } else {
            best
        });
        if score.is_none() || game.outcome().is_some() || position.halfmove_clock() > 20 {
            game = Game::new(Position::start());
        }
    }
    drop(input);
    Ok(process.wait().map(drop)?)
}
