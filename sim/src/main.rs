//! The `sim` command.

mod speaker;
mod window;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use assets::Theme;
use chess::{Position, Side};
use clap::Parser;
use game::Setup;
use sim::Simulation;

const LARGEST_SCRIPT: u64 = 64 << 20;

/// Touch chess, with the mouse as the finger.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// One of the generated themes, such as Slate or NES+PR32
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The first position
    #[arg(long)]
    fen: Option<String>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Enlarge N times [default: 2 for the window, 1 for screenshots]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    /// Play this script and print the result as JSON; `-` is standard input
    #[arg(long, value_name = "FILE", help_heading = "With no window")]
    script: Option<PathBuf>,
    /// Save the screen at the end
    #[arg(long, value_name = "OUT.png", help_heading = "With no window")]
    screenshot: Option<PathBuf>,
    /// Save the sound
    #[arg(long, value_name = "OUT.wav", help_heading = "With no window")]
    wav: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = Arguments::parse().run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

impl Arguments {
    fn run(self) -> Result<()> {
        let setup = self.setup()?;
        if self.script.is_none() && self.screenshot.is_none() && self.wav.is_none() {
            return window::run(setup, self.scale.unwrap_or(2).into());
        }
        let mut simulation = Simulation::new(setup);
        simulation.scale = self.scale.unwrap_or(1).into();
        if let Some(path) = &self.script {
            let name =
                if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
            let script = read_script(path).with_context(|| format!("cannot read `{name}`"))?;
            simulation.play(&name, &script)?;
        }
        if let Some(path) = &self.screenshot {
            simulation.panel.save(path, simulation.scale)?;
        }
        if let Some(path) = &self.wav {
            simulation.save_sound(path)?;
        }
        writeln!(io::stdout(), "{}", serde_json::to_string(&simulation.report())?)
            .context("cannot print the result")
    }

    fn setup(&self) -> Result<Setup> {
        let theme = self.theme.as_deref().map_or(Ok(Theme::DEFAULT), |name| {
            Theme::from_name(name).with_context(|| {
                let known: Vec<&str> = Theme::ALL.iter().map(|theme| theme.name()).collect();
                format!("unknown theme `{name}`; the choices are: {}", known.join(", "))
            })
        })?;
        let position = match &self.fen {
            Some(fen) => fen.parse().with_context(|| format!("bad FEN `{fen}`"))?,
            None => Position::start(),
        };
        Ok(Setup { theme, position, bottom: if self.flip { Side::Black } else { Side::White } })
    }
}

fn read_script(path: &Path) -> Result<String> {
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    let mut bytes = Vec::new();
    input.take(LARGEST_SCRIPT + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LARGEST_SCRIPT,
        "a script is at most {} MiB",
        LARGEST_SCRIPT >> 20
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
