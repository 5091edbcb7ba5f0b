//! Drives a chess engine in another process, over UCI.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use chess::Move;

pub struct Engine {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The search limit that follows `go`.
    limit: &'static str,
    pub name: String,
}

impl Engine {
    pub fn start(command: &mut Command, limit: &'static str) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.with_context(|| format!("cannot start {command:?}"))?;
        let input = process.stdin.take().context("it has no input")?;
        let output = BufReader::new(process.stdout.take().context("it has no output")?);
        let mut engine = Self { process, input, output, limit, name: String::new() };
        engine.name = engine.ask("uci", "id name ")?;
        Ok(engine)
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> Result<()> {
        self.ask(&format!("setoption name {name} value {value}\nucinewgame\nisready"), "readyok")
            .map(drop)
    }

    pub fn choose(&mut self, position: &str) -> Result<Move> {
        let answer = self.ask(&format!("position {position}\ngo {}", self.limit), "bestmove ")?;
        Ok(answer.split(' ').next().unwrap_or_default().parse()?)
    }

    /// Sends `question`, and returns the rest of the first line that starts with `answer`.
    fn ask(&mut self, question: &str, answer: &str) -> Result<String> {
        writeln!(self.input, "{question}")?;
        loop {
            let mut line = String::new();
            ensure!(self.output.read_line(&mut line)? > 0, "the engine has stopped");
            ensure!(!line.starts_with("No such option") && !line.contains("error"), "{line}");
            if let Some(rest) = line.trim().strip_prefix(answer) {
                return Ok(rest.to_owned());
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = writeln!(self.input, "quit");
        let _ = self.process.wait();
    }
}
