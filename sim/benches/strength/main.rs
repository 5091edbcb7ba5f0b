//! Measures how well `sim uci` plays: `cargo bench -p sim --bench strength -- --help`.

mod engine;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use chess::{Game, Position, Side};
use clap::Parser;
use opponent::{Level, Search};

use self::engine::Engine;

const OPENING_PLIES: usize = 4;
/// An opening is fair if Hard scores it within this many centipawns of level.
const FAIR: i32 = 40;

/// Paths are relative to the repository.
#[derive(Parser)]
struct Arguments {
    /// Count the positions of this EPD file whose best move it finds
    #[arg(long, value_name = "FILE")]
    solve: Option<PathBuf>,
    /// Play a match against this Stockfish, which gets 0.1 s a move
    #[arg(long, value_name = "PROGRAM")]
    stockfish: Option<PathBuf>,
    /// Stockfish's `UCI_Elo`
    #[arg(long, default_value_t = 2000)]
    elo: u32,
    /// Each opening is played from both sides
    #[arg(long, default_value_t = 100)]
    games: u32,
    #[arg(long, default_value = "hard")]
    level: String,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    // With no limit after `go`, the level's own budget applies.
    let mut ours = Engine::start(Command::new(env!("CARGO_BIN_EXE_sim")).arg("uci"), "")?;
    ours.set("Level", &arguments.level)?;
    if let Some(path) = &arguments.solve {
        let suite = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read `{}`", path.display()))?;
        solve(&mut ours, &suite)?;
    }
    if let Some(program) = &arguments.stockfish {
        let mut theirs = Engine::start(&mut Command::new(program), "movetime 100")?;
        theirs.set("UCI_LimitStrength", true)?;
        theirs.set("UCI_Elo", arguments.elo)?;
        play_match(&mut ours, &mut theirs, arguments.games)?;
    }
    Ok(())
}

fn solve(engine: &mut Engine, suite: &str) -> Result<()> {
    let (mut solved, mut total) = (0, 0);
    for line in suite.lines().filter(|line| !line.trim().is_empty()) {
        let (fen, rest) =
            line.split_once(" bm ").with_context(|| format!("no `bm` in `{line}`"))?;
        let position: Position =
            fen.split_whitespace().take(4).collect::<Vec<&str>>().join(" ").parse()?;
        let chosen = engine.choose(&format!("fen {position}"))?;
        let mut best = rest.split(';').next().unwrap_or_default().split_whitespace();
        solved += u32::from(best.any(|san| position.parse_san(san) == Some(chosen)));
        total += 1;
    }
    println!("solved {solved} of {total}");
    Ok(())
}

fn play_match(ours: &mut Engine, theirs: &mut Engine, games: u32) -> Result<()> {
    let [mut wins, mut draws, mut losses] = [0; 3];
    for number in 0..games {
        let side = Side::ALL[number as usize % 2];
        ours.set("Seed", number)?;
        theirs.set("Threads", 1)?;
        let start = opening(u64::from(number / 2));
        let (mut game, mut position) = (Game::new(start), format!("fen {start} moves"));
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let mover =
                if game.position().side_to_move() == side { &mut *ours } else { &mut *theirs };
            let mv = mover.choose(&position)?;
            game.play(mv).with_context(|| format!("{} played the illegal {mv}", mover.name))?;
            position += &format!(" {mv}");
        };
        match outcome.winner() {
            Some(winner) if winner == side => wins += 1,
            Some(_) => losses += 1,
            None => draws += 1,
        }
        eprintln!("game {}, as {side:?}: {outcome:?}; +{wins} ={draws} -{losses}", number + 1);
    }
    let score = f64::from(2 * wins + draws) * 50.0 / f64::from(games);
    println!("against {}: {wins} won, {draws} drawn, {losses} lost; {score:.1}%", theirs.name);
    Ok(())
}

/// Plays random opening moves, trying again until they leave the game about level.
fn opening(seed: u64) -> Position {
    let (mut rng, mut search) = (fastrand::Rng::with_seed(seed), Search::new());
    loop {
        let position = (0..OPENING_PLIES).try_fold(Position::start(), |position, _| {
            position.after(*rng.choice(&*position.legal_moves())?)
        });
        let Some(position) = position else { continue };
        search.start(&position, &[], Level::Hard.search_options(&position, 0));
        search.advance(u32::MAX);
        if search.best().is_some_and(|choice| choice.score.abs() < FAIR) {
            return position;
        }
    }
}
