//! Runs the game on a simulated clock, for scripts and tests.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail};
use chess::{Outcome, Side};
use embedded_graphics::prelude::Point;
use game::script::{self, Command, ScriptHost, ScriptRunner};
use game::{App, Event, Opponent, SAMPLE_RATE, Setup, Synth};
use serde::Serialize;

use crate::output::{self, Format, Overwrite};
use crate::panel::Panel;

/// How many faulty lines of a script are listed.
const MAX_ERRORS: usize = 10;

/// A game, its panel and its sound, driven frame by frame.
pub struct Simulation {
    /// The game.
    pub app: App,
    /// What it has drawn.
    pub panel: Panel,
    /// How much larger than the panel a script's `shot` is.
    pub scale: usize,
    /// Which files a screenshot or the sound may replace.
    pub overwrite: Overwrite,
    runner: ScriptRunner,
    opponent: Box<Opponent>,
    now_ms: u64,
    moves: Vec<String>,
    /// Each event with its time, from which the sound is made afterwards.
    events: Vec<(u64, Event)>,
}

/// How a game stands, as a script's last line of output gives it.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The position.
    pub fen: String,
    /// The moves of the current game, in SAN.
    pub moves: Vec<String>,
    /// Pixel bytes sent to the panel, the first full frame included.
    pub bytes_sent: u64,
    /// `playing`, or how the game ended.
    pub status: &'static str,
    /// `white` or `black`, if either has won.
    pub winner: Option<&'static str>,
}

impl Simulation {
    /// Starts a game and draws its first screen.
    pub fn new(setup: Setup) -> Self {
        let (mut app, mut panel) = (App::new(setup), Panel::new(setup.layout.size()));
        let Ok(()) = app.draw(&mut panel);
        Self {
            app,
            panel,
            scale: 1,
            overwrite: Overwrite::OnlyOurs,
            runner: ScriptRunner::default(),
            opponent: Box::new(Opponent::new(script::SLICE)),
            now_ms: 0,
            moves: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Plays a script, which errors call `name`. If any line is faulty, or would save over a
    /// file that must be kept, none is played.
    pub fn play(&mut self, name: &str, script: &str) -> Result<()> {
        let faults = script::parse(script).filter_map(Result::err).take(MAX_ERRORS);
        let faults: Vec<String> =
            faults.map(|fault| format!("{name}:{}: {fault}", fault.line)).collect();
        if !faults.is_empty() {
            bail!(faults.join("\nerror: "));
        }
        for command in script::parse(script).flatten() {
            if let Command::Shot(path) = command {
                self.overwrite.check(Path::new(path), Format::Png)?;
            }
        }
        script::parse(script).flatten().try_for_each(|command| self.run(command))
    }

    /// Carries out one command.
    pub fn run(&mut self, command: Command<'_>) -> Result<()> {
        let mut runner = std::mem::take(&mut self.runner);
        let result = runner.run(command, self);
        self.runner = runner;
        result
    }

    /// How the game stands.
    pub fn report(&self) -> Report {
        Report {
            fen: self.app.game().position().to_string(),
            moves: self.moves.clone(),
            bytes_sent: self.panel.bytes_sent(),
            winner: self.app.game().outcome().and_then(Outcome::winner).map(|side| match side {
                Side::White => "white",
                Side::Black => "black",
            }),
            status: match self.app.game().outcome() {
                None => "playing",
                Some(Outcome::Checkmate { .. }) => "checkmate",
                Some(Outcome::Resigned { .. }) => "resigned",
                Some(Outcome::Timeout { .. }) => "timeout",
                Some(Outcome::Stalemate) => "stalemate",
                Some(Outcome::FiftyMoves) => "fifty_moves",
                Some(Outcome::Repetition) => "repetition",
                Some(Outcome::InsufficientMaterial) => "insufficient_material",
                Some(Outcome::Agreed) => "agreed",
                Some(Outcome::Abandoned { .. }) => "abandoned",
            },
        }
    }

    /// Writes the screen as a PNG file.
    pub fn save_screen(&self, path: &Path) -> Result<()> {
        output::save(path, Format::Png, self.overwrite, |file| {
            Ok(file.write_all(&self.panel.to_png(self.scale)?)?)
        })
    }

    /// Writes everything heard so far as a WAV file, and lets the last cue ring out.
    pub fn save_sound(&self, path: &Path) -> Result<()> {
        output::save(path, Format::Wav, self.overwrite, |file| self.write_sound(file))
    }

    fn write_sound(&self, file: &mut File) -> Result<()> {
        let sample_at = |ms: u64| ms * u64::from(SAMPLE_RATE) / 1000;
        if sample_at(self.now_ms) > 1 << 30 {
            bail!("the script lasts longer than a WAV file can");
        }
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format,
        };
        let mut writer = hound::WavWriter::new(BufWriter::new(file), spec)?;
        let mut synth = Synth::new();
        for (ms, event) in &self.events {
            while u64::from(writer.len()) < sample_at(*ms) {
                writer.write_sample(synth.sample())?;
            }
            synth.react(event);
        }
        while u64::from(writer.len()) < sample_at(self.now_ms) || !synth.is_silent() {
            writer.write_sample(synth.sample())?;
        }
        Ok(writer.finalize()?)
    }
}

impl ScriptHost for Simulation {
    type Error = anyhow::Error;

    fn app(&mut self) -> &mut App {
        &mut self.app
    }

    fn frame(&mut self, ms: u32, finger: Option<Point>) -> Result<()> {
        self.now_ms += u64::from(ms);
        if let Some(event) = self.app.update(self.now_ms as u32, finger, &mut self.opponent) {
            match event {
                Event::Moved { played, .. } => self.moves.push(played.san.to_string()),
                Event::NewGame => self.moves.clear(),
                Event::TookBack(plies) => self.moves.truncate(self.moves.len() - plies),
                Event::Lifted
                | Event::LowTime
                | Event::Resigned
                | Event::TimedOut
                | Event::Ended
                | Event::Changed => {}
            }
            if self.app.settings().has_sound {
                self.events.push((self.now_ms, event));
            }
        }
        Ok(self.app.draw(&mut self.panel)?)
    }

    fn shot(&mut self, path: &str) -> Result<()> {
        self.save_screen(Path::new(path))
    }
}
