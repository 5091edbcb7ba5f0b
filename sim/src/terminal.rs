//! The game in a terminal.

mod colors;
mod geometry;
mod input;
mod pgn;
mod play;
#[cfg(test)]
mod tests;
mod title;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use game::{Opponent, Setup};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;

use self::colors::Colors;
use self::geometry::Geometry;
use self::pgn::PgnFile;
use self::play::Play;
use self::title::{Choice, Title};
use self::view::Look;
use crate::options::Options;

/// How long to wait for input: on a person's turn, and between the computer's slices.
const IDLE: Duration = Duration::from_millis(100);
const BUSY: Duration = Duration::from_millis(5);
/// For input that is there already. With no time at all, crossterm would not look.
const AT_ONCE: Duration = Duration::from_millis(1);
const SLICE: u32 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Start a game at once, with no title screen
    #[arg(long)]
    play: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Add each game to this file, after every move
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, options: &Options) -> Result<()> {
        let setup = options.varied_setup()?;
        ensure!(
            io::stdout().is_terminal(),
            "standard output is not a terminal; `--script FILE` runs without one"
        );
        let pgn = self.pgn.as_deref().map(PgnFile::open).transpose()?;
        let colors = Colors::detect();
        let theme = colors.can_show_a_theme().then_some(setup.settings.theme);
        let look = Look { theme, is_ascii: self.ascii };
        #[cfg(unix)]
        watch_for_signals()?;

        let _takeover = Takeover::begin().context("cannot set the terminal up")?;
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let mut screen = Screen { terminal, colors, look };
        let has_title = !self.play && !options.set_up_a_game();
        let chosen = if has_title { screen.choose(setup)? } else { Some(setup) };
        chosen.map_or(Ok(()), |setup| screen.play(setup, pgn))
    }
}

struct Screen {
    terminal: Terminal<CrosstermBackend<io::Stdout>>,
    colors: Colors,
    look: Look,
}

impl Screen {
    /// Shows the title until the player starts a game, or quits.
    fn choose(&mut self, setup: Setup) -> Result<Option<Setup>> {
        let mut title = Title::new(setup.settings);
        let mut has_input = false;
        loop {
            if !has_input {
                self.draw(|look, buffer| view::draw_title(&title, look, buffer))?;
            }
            let action = event::read()?.as_key_press_event().and_then(|key| input::key(key, None));
            has_input = event::poll(AT_ONCE)?;
            match action.and_then(|action| title.act(action)) {
                Some(Choice::Play) => return Ok(Some(Setup { settings: title.settings, ..setup })),
                Some(Choice::Quit) => return Ok(None),
                None => {}
            }
        }
    }

    fn play(&mut self, setup: Setup, mut pgn: Option<PgnFile>) -> Result<()> {
        let mut play = Play::new(setup);
        let mut opponent = Opponent::new(SLICE);
        let start = Instant::now();
        let mut past_ms: u32 = 0;
        while !play.has_quit {
            let area = self.draw(|look, buffer| view::draw(&play, look, buffer))?;
            let is_thinking = play.contest.mover().is_some() && !play.contest.is_players_turn();
            let mut has_input = event::poll(if is_thinking { BUSY } else { IDLE })?;
            let now_ms = start.elapsed().as_millis() as u32;
            play.advance(now_ms.wrapping_sub(past_ms), &mut opponent);
            past_ms = now_ms;
            pgn.iter_mut().try_for_each(|file| file.save(&play))?;

            // A paste is many keys, and drawing after each of them would take seconds.
            let batch = Instant::now();
            while has_input && !play.has_quit && batch.elapsed() < IDLE {
                let geometry = Geometry::fit(area, self.look);
                if let Some(action) = input::action(&event::read()?, &play, geometry) {
                    play.act(action);
                    pgn.iter_mut().try_for_each(|file| file.save(&play))?;
                }
                has_input = event::poll(AT_ONCE)?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, paint: impl FnOnce(Look, &mut Buffer)) -> io::Result<Rect> {
        let drawn = self.terminal.draw(|frame| {
            paint(self.look, frame.buffer_mut());
            self.colors.reduce(frame.buffer_mut());
        })?;
        Ok(drawn.area)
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
