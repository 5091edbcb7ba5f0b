//! Runs the event loops of the title, a local game and online play. Each draws, waits for input,
//! and acts on it.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Result;
use game::{Opponent, Settings, Setup};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event;
use ratatui::layout::Rect;

use super::colors::{Colors, Look};
use super::geometry::Geometry;
use super::input;
use super::online::{Exit, Online};
use super::pgn_file::PgnFile;
use super::play::Play;
use super::raw_mode::set_bracketed_paste;
use super::title::{Choice, Title};
use super::view;

/// How long to wait for input: on a person's turn, and between the computer's slices.
const IDLE_POLL: Duration = Duration::from_millis(100);
const BUSY_POLL: Duration = Duration::from_millis(5);
/// How long to wait for input online, where the other player's move can come at any moment.
const ONLINE_POLL: Duration = Duration::from_millis(30);
/// The timeout for checking for input that has already arrived. With zero, crossterm would not
/// look.
const INSTANT_POLL: Duration = Duration::from_millis(1);
const SLICE: u32 = 10_000;

pub struct Screen {
    terminal: Terminal<CrosstermBackend<io::Stdout>>,
    colors: Colors,
    look: Look,
}

impl Screen {
    pub fn new(colors: Colors, look: Look) -> io::Result<Self> {
        Ok(Self { terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?, colors, look })
    }

    /// Shows the title until the player starts a game, or quits.
    pub fn choose(&mut self, settings: &mut Settings) -> Result<Choice> {
        let mut title = Title::new(*settings);
        let mut has_input = false;
        loop {
            if !has_input {
                self.draw(|look, buffer| view::draw_title(&title, look, buffer))?;
            }
            let choice = title.handle_event(&event::read()?);
            has_input = event::poll(INSTANT_POLL)?;
            if let Some(choice) = choice {
                *settings = title.settings;
                return Ok(choice);
            }
        }
    }

    pub fn play(&mut self, setup: Setup, mut pgn: Option<PgnFile>) -> Result<()> {
        let mut play = Play::new(setup);
        let mut opponent = Opponent::new(SLICE);
        let start = Instant::now();
        let mut past_ms: u32 = 0;
        while !play.has_quit {
            let area = self.draw(|look, buffer| view::draw(&play, look, buffer))?;
            let is_thinking = play.contest.mover().is_some() && !play.contest.is_players_turn();
            let mut has_input = event::poll(if is_thinking { BUSY_POLL } else { IDLE_POLL })?;
            let now_ms = start.elapsed().as_millis() as u32;
            play.advance(now_ms.wrapping_sub(past_ms), &mut opponent);
            past_ms = now_ms;
            if let Some(file) = &mut pgn {
                file.save(&play)?;
            }

            // A paste is many keys, and drawing after each of them would take seconds.
            let batch = Instant::now();
            while has_input && !play.has_quit && batch.elapsed() < IDLE_POLL {
                let geometry = Geometry::fit(area, self.look);
                if let Some(action) = input::action(&event::read()?, &play, geometry) {
                    play.act(action);
                    if let Some(file) = &mut pgn {
                        file.save(&play)?;
                    }
                }
                has_input = event::poll(INSTANT_POLL)?;
            }
        }
        Ok(())
    }

    pub fn play_online(&mut self, mut online: Online<'_>) -> Result<Exit> {
        set_bracketed_paste(true);
        loop {
            online.sync()?;
            let area = self.draw(|look, buffer| view::draw_online(&online, look, buffer))?;
            let mut has_input = event::poll(ONLINE_POLL)?;
            let batch = Instant::now();
            while has_input && batch.elapsed() < IDLE_POLL {
                let geometry = Geometry::fit_with_chat(area, self.look);
                if let Some(exit) = online.handle_event(&event::read()?, geometry) {
                    set_bracketed_paste(false);
                    return Ok(exit);
                }
                online.sync()?;
                has_input = event::poll(INSTANT_POLL)?;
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
