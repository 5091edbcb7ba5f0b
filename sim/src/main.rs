//! The `sim` command.

mod online;
mod options;
mod speaker;
mod terminal;
#[cfg(test)]
#[path = "../tests/support/server.rs"]
mod test_server;
mod text_field;
mod text_file;
mod touch_options;
mod uci;
mod window;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use game::{Level, Settings};
use sim::{Format, Overwrite, Simulation};

use self::options::Options;
use self::touch_options::TouchOptions;

const LARGEST_SCRIPT: u64 = 64 << 20;

/// Touch chess, with the mouse as the finger.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    front_end: Option<FrontEnd>,
    #[command(flatten)]
    touch: TouchOptions,
    /// Play this script and print the result as JSON; `-` is standard input
    #[arg(long, value_name = "FILE", help_heading = "With no window")]
    script: Option<PathBuf>,
    /// Save the screen at the end
    #[arg(long, value_name = "OUT.png", help_heading = "With no window")]
    screenshot: Option<PathBuf>,
    /// Save the sound
    #[arg(long, value_name = "OUT.wav", help_heading = "With no window")]
    wav: Option<PathBuf>,
    /// Let screenshots and sound replace files that the simulator did not write
    #[arg(long, help_heading = "With no window")]
    force: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum FrontEnd {
    /// Play in this terminal
    Terminal(terminal::Arguments),
    /// Speak the Universal Chess Interface on standard input and output
    Uci,
}

fn main() -> ExitCode {
    let Err(error) = Arguments::parse().run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

impl Arguments {
    fn run(self) -> Result<()> {
        let options = &self.options;
        let is_scripted = self.script.is_some() || self.screenshot.is_some() || self.wav.is_some();
        let is_online = options.online.is_wanted();
        if is_online && (is_scripted || matches!(self.front_end, Some(FrontEnd::Uci))) {
            conflict("only the window and the terminal play online");
        }
        if is_online && options.chooses_a_local_game() {
            conflict("--level, --fen, --flip and --seed are not for an online game");
        }
        if self.force && !is_scripted {
            conflict("--force is for --script, --screenshot and --wav");
        }
        match &self.front_end {
            None if is_scripted => self.simulate(),
            None => window::run(options, &self.touch),
            Some(_) if is_scripted || self.touch.are_given() => conflict(
                "--script, --screenshot, --wav, --scale, --layout and --move-by are for the touch \
                 screen",
            ),
            Some(FrontEnd::Terminal(terminal)) => terminal.run(options),
            Some(FrontEnd::Uci) => {
                uci::run(options.level.unwrap_or(Level::Hard), options.seed.unwrap_or(0))
            }
        }
    }

    fn simulate(&self) -> Result<()> {
        let setup = self.touch.apply(self.options.setup(Settings::default())?);
        let mut simulation = Simulation::new(setup);
        simulation.scale = self.touch.scale.unwrap_or(1).into();
        simulation.overwrite = if self.force { Overwrite::Anything } else { Overwrite::OnlyOurs };
        // These are checked first, so that a refusal leaves no other file written.
        for (path, format) in [(&self.screenshot, Format::Png), (&self.wav, Format::Wav)] {
            if let Some(path) = path {
                simulation.overwrite.check(path, format)?;
            }
        }
        if let Some(path) = &self.script {
            let name =
                if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
            let script = read_script(path).with_context(|| format!("cannot read `{name}`"))?;
            simulation.play(&name, &script)?;
        }
        if let Some(path) = &self.screenshot {
            simulation.save_screen(path)?;
        }
        if let Some(path) = &self.wav {
            simulation.save_sound(path)?;
        }
        writeln!(io::stdout(), "{}", serde_json::to_string(&simulation.report())?)
            .context("cannot print the result")
    }
}

fn conflict(message: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}

fn read_script(path: &Path) -> Result<String> {
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    text_file::read(input, LARGEST_SCRIPT)?
        .with_context(|| format!("a script is at most {} MiB", LARGEST_SCRIPT >> 20))
}
