//! The game in a terminal.

mod colors;
mod geometry;
mod input;
mod online;
mod pgn;
mod play;
mod takeover;
#[cfg(test)]
mod tests;
mod title;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use client::Tickets;
use game::{Opponent, Settings, Setup};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event;
use ratatui::layout::Rect;

use self::colors::Colors;
use self::geometry::Geometry;
use self::online::{Exit, Online};
use self::pgn::PgnFile;
use self::play::Play;
use self::takeover::{Takeover, take_pastes_whole};
use self::title::{Choice, Title};
use self::view::Look;
use crate::options::Options;

/// How long to wait for input: on a person's turn, and between the computer's slices.
const IDLE: Duration = Duration::from_millis(100);
const BUSY: Duration = Duration::from_millis(5);
/// Online, the other player's move can come at any moment.
const ATTENTIVE: Duration = Duration::from_millis(30);
/// For input that is there already. With no time at all, crossterm would not look.
const AT_ONCE: Duration = Duration::from_millis(1);
const SLICE: u32 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Start a game at once, with no title screen
    #[arg(long, conflicts_with_all = ["online", "server", "room", "name"])]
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
        let mut setup = options.varied_setup()?;
        ensure!(
            io::stdout().is_terminal(),
            "standard output is not a terminal; `--script FILE` runs without one"
        );
        let mut pgn = self.pgn.as_deref().map(PgnFile::open).transpose()?;
        let colors = Colors::detect();
        let theme = colors.can_show_a_theme().then_some(setup.settings.theme);
        let look = Look { theme, is_ascii: self.ascii };
        #[cfg(unix)]
        takeover::watch_for_signals()?;

        let _takeover = Takeover::begin().context("cannot set the terminal up")?;
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let mut screen = Screen { terminal, colors, look };
        let mut entry = options.online.entry();
        let mut choice = if options.online.is_wanted() {
            Choice::Online
        } else if self.play || options.set_up_a_game() {
            Choice::Play
        } else {
            screen.choose(&mut setup.settings)?
        };
        while choice == Choice::Online {
            let tickets = Tickets::of_this_user();
            let mut online = Online::new(&options.online, setup.settings, tickets, pgn.as_mut());
            if let Some(entry) = entry.take() {
                online.enter(entry);
            }
            choice = match screen.play_online(online)? {
                Exit::Back => screen.choose(&mut setup.settings)?,
                Exit::Quit => Choice::Quit,
            };
        }
        if choice == Choice::Play { screen.play(setup, pgn) } else { Ok(()) }
    }
}

struct Screen {
    terminal: Terminal<CrosstermBackend<io::Stdout>>,
    colors: Colors,
    look: Look,
}

impl Screen {
    /// Shows the title until the player starts a game, or quits.
    fn choose(&mut self, settings: &mut Settings) -> Result<Choice> {
        let mut title = Title::new(*settings);
        let mut has_input = false;
        loop {
            if !has_input {
                self.draw(|look, buffer| view::draw_title(&title, look, buffer))?;
            }
            let action = event::read()?.as_key_press_event().and_then(|key| input::key(key, None));
            has_input = event::poll(AT_ONCE)?;
            if let Some(choice) = action.and_then(|action| title.act(action)) {
                *settings = title.settings;
                return Ok(choice);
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

    fn play_online(&mut self, mut online: Online<'_>) -> Result<Exit> {
        take_pastes_whole(true);
        loop {
            online.sync()?;
            let area = self.draw(|look, buffer| view::draw_online(&online, look, buffer))?;
            let mut has_input = event::poll(ATTENTIVE)?;
            let batch = Instant::now();
            while has_input && batch.elapsed() < IDLE {
                let geometry = Geometry::fit_above_chat(area, self.look);
                if let Some(exit) = online.take(&event::read()?, geometry) {
                    take_pastes_whole(false);
                    return Ok(exit);
                }
                online.sync()?;
                has_input = event::poll(AT_ONCE)?;
            }
        }
    }

    fn draw(&mut self, paint: impl FnOnce(Look, &mut Buffer)) -> io::Result<Rect> {
        let drawn = self.terminal.draw(|frame| {
            paint(self.look, frame.buffer_mut());
            self.colors.reduce(frame.buffer_mut());
        })?;
        Ok(drawn.area)
    }
}
