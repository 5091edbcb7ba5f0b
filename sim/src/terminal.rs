//! The game in a terminal.

mod colors;
mod geometry;
mod input;
mod pgn;
mod play;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use game::{Opponent, Setup};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use self::colors::Colors;
use self::geometry::Geometry;
use self::pgn::PgnFile;
use self::play::Play;
use self::view::Look;

/// How long to wait for input: on a person's turn, and between the computer's slices.
const IDLE: Duration = Duration::from_millis(100);
const BUSY: Duration = Duration::from_millis(5);
const SLICE: u32 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Add each game to this file, after every move
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, setup: Setup) -> Result<()> {
        ensure!(
            io::stdout().is_terminal(),
            "standard output is not a terminal; `--script FILE` runs without one"
        );
        let mut pgn = self.pgn.as_deref().map(PgnFile::open).transpose()?;
        let mut colors = Colors::detect();
        let theme = colors.can_show_a_theme().then_some(setup.settings.theme);
        let look = Look { theme, is_ascii: self.ascii };
        #[cfg(unix)]
        watch_for_signals()?;

        let _takeover = Takeover::begin().context("cannot set the terminal up")?;
        let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let (mut play, mut opponent) = (Play::new(setup), Opponent::new(SLICE));
        let (start, mut past_ms) = (Instant::now(), 0);
        while !play.has_quit {
            let drawn = terminal.draw(|frame| {
                view::draw(&play, look, frame.buffer_mut());
                colors.reduce(frame.buffer_mut());
            })?;
            let area = drawn.area;
            let is_thinking = play.contest.mover().is_some() && !play.contest.is_players_turn();
            let event = event::poll(if is_thinking { BUSY } else { IDLE })?
                .then(event::read)
                .transpose()?;
            let now_ms = start.elapsed().as_millis() as u32;
            play.advance(
                now_ms.wrapping_sub(std::mem::replace(&mut past_ms, now_ms)),
                &mut opponent,
            );
            if let Some(action) =
                event.and_then(|event| input::action(&event, &play, Geometry::fit(area, look)))
            {
                play.act(action);
            }
            pgn.iter_mut().try_for_each(|file| file.save(&play))?;
        }
        Ok(())
    }
}

/// Restores the terminal before a signal takes its usual course. This needs a thread of its own,
/// since reading from a terminal that has hung up never returns.
#[cfg(unix)]
fn watch_for_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // So that no other frame is drawn.
            let _held = io::stdout().lock();
            drop(Takeover);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// The terminal's special modes, until this is dropped or the program panics.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        // The message of a panic would be lost on the other screen.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            drop(Self);
            usual(info);
        }));
        terminal::enable_raw_mode()?;
        let takeover = Self;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture).map(|()| takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            // If the terminal has gone, there is nothing to restore.
            let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
            let _ = terminal::disable_raw_mode();
        }
    }
}
