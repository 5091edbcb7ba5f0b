//! Serves the opponent over the Universal Chess Interface (UCI), for GUIs and for matches.

mod go;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Instant;

use anyhow::{Context, Result};
use chess::Position;
use opponent::{BestMove, Level, Search, mate_in};

use self::go::Limits;

/// How many nodes are searched between checks of the input and the time. They take well under a
/// millisecond.
const SLICE: u32 = 256;

pub fn run(level: Level, seed: u32) -> Result<()> {
    let (sender, input) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
    });
    let (position, earlier, waiting) = (Position::start(), Vec::new(), VecDeque::new());
    let mut engine =
        Engine { input, waiting, position, earlier, level, seed, search: Search::new() };
    match engine.serve() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot print")
        }
        _ => Ok(()),
    }
}

struct Engine {
    input: Receiver<String>,
    /// Commands that arrived during a search, to be run after it.
    waiting: VecDeque<String>,
    position: Position,
    /// The keys of the earlier positions. This is not a `Game`, since a GUI may play on past a
    /// draw.
    earlier: Vec<u64>,
    level: Level,
    seed: u32,
    search: Search,
}

fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

impl Engine {
    fn serve(&mut self) -> io::Result<()> {
        while let Some(line) = self.waiting.pop_front().or_else(|| self.input.recv().ok()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let understood = match words[..] {
                ["uci"] => Ok(self.identify()?),
                ["isready"] => Ok(say("readyok")?),
                ["setoption", "name", name, "value", value] => self.set_option(name, value),
                ["position", ref rest @ ..] => self.set_position(rest),
                ["go", ref rest @ ..] => {
                    Ok(self.go(&Limits::parse(rest, self.position.side_to_move()))?)
                }
                ["quit"] => break,
                [] | ["ucinewgame" | "stop" | "debug", ..] => Ok(()),
                [unknown, ..] => Err(anyhow::anyhow!("unknown command {unknown:?}")),
            };
            if let Err(error) = understood {
                say(format_args!("info string error: {error:#}"))?;
            }
        }
        Ok(())
    }

    fn identify(&self) -> io::Result<()> {
        say(format_args!("id name gridsprite chess {}", env!("CARGO_PKG_VERSION")))?;
        say("id author the gridsprite project")?;
        let levels = Level::ALL.map(Level::name).join(" var ");
        say(format_args!(
            "option name Level type combo default {} var {levels}",
            self.level.name()
        ))?;
        say(format_args!(
            "option name Seed type spin default {} min 0 max {}",
            self.seed,
            i32::MAX
        ))?;
        say("uciok")
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        match name.to_ascii_lowercase().as_str() {
            "level" => self.level = crate::options::level(value)?,
            "seed" => self.seed = value.parse().with_context(|| format!("bad seed {value:?}"))?,
            _ => anyhow::bail!("unknown option {name:?}"),
        }
        Ok(())
    }

    /// Handles `position`. A faulty command leaves the position as it was.
    fn set_position(&mut self, words: &[&str]) -> Result<()> {
        let (start, moves) =
            words.split_at(words.iter().position(|word| *word == "moves").unwrap_or(words.len()));
        let mut position = match start {
            ["startpos"] => Position::start(),
            ["fen", fen @ ..] => fen.join(" ").parse().context("bad FEN")?,
            _ => anyhow::bail!("expected `startpos` or `fen FEN`"),
        };
        let mut earlier = Vec::new();
        for word in moves.iter().skip(1) {
            earlier.push(position.key());
            let next = word.parse().ok().and_then(|mv| position.after(mv));
            position = next.with_context(|| format!("illegal move {word:?}"))?;
        }
        (self.position, self.earlier) = (position, earlier);
        Ok(())
    }

    fn go(&mut self, limits: &Limits) -> io::Result<()> {
        let (started, mut reported) = (Instant::now(), None);
        self.search.start(
            &self.position,
            &self.earlier,
            limits.search_options(self.level.search_options(&self.position, self.seed)),
        );
        loop {
            let has_ended = self.search.advance(SLICE);
            let best = self.search.best();
            if best != reported {
                reported = best;
                self.report(started)?;
            }
            let is_late = limits.time.is_some_and(|time| started.elapsed() >= time);
            if is_late
                || (has_ended && !limits.is_infinite)
                || self.is_stopped(limits, has_ended)?
            {
                self.report(started)?;
                let mv = best.map_or("0000".to_owned(), |choice| choice.mv.to_string());
                return say(format_args!("bestmove {mv}"));
            }
        }
    }

    /// Checks the input for a reason to stop. If the search `is_idle`, waits for a line.
    fn is_stopped(&mut self, limits: &Limits, is_idle: bool) -> io::Result<bool> {
        // Anything that follows a queued command belongs to a later search.
        if !self.waiting.is_empty() && !limits.is_infinite {
            return Ok(false);
        }
        let received =
            if is_idle { self.input.recv().map_err(Into::into) } else { self.input.try_recv() };
        match received {
            Ok(line) if line == "isready" => say("readyok").map(|()| false),
            Ok(line) if line == "stop" => Ok(true),
            Ok(line) => {
                let quits = line == "quit";
                self.waiting.push_back(line);
                Ok(quits)
            }
            Err(error) => Ok(error == TryRecvError::Disconnected && limits.is_infinite),
        }
    }

    fn report(&self, started: Instant) -> io::Result<()> {
        let Some(BestMove { mv, score, depth }) = self.search.best() else {
            let score = if self.position.in_check() { "mate 0" } else { "cp 0" };
            return say(format_args!("info depth 0 score {score}"));
        };
        let score = mate_in(score).map_or(format!("cp {score}"), |moves| format!("mate {moves}"));
        let (nodes, ms) = (self.search.nodes(), started.elapsed().as_millis());
        say(format_args!("info depth {depth} score {score} nodes {nodes} time {ms} pv {mv}"))
    }
}
