//! Plays the game in a terminal: `sim terminal`.

mod colors;
mod geometry;
mod input;
mod online;
mod pgn;
mod pgn_file;
mod play;
mod raw_mode;
mod screen;
#[cfg(test)]
mod tests;
mod title;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use client::Tickets;
use game::{Level, Opponent, Settings};

use self::colors::{Colors, Look};
use self::online::{Exit, Online, Start};
use self::pgn_file::PgnFile;
use self::raw_mode::RawModeGuard;
use self::screen::Screen;
use self::title::Choice;
use crate::options::Options;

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
        let mut setup = options.random_setup(Settings::default())?;
        ensure!(
            io::stdout().is_terminal(),
            "standard output is not a terminal; `--script FILE` runs without one"
        );
        let mut pgn = self.pgn.as_deref().map(PgnFile::open).transpose()?;
        let colors = Colors::detect();
        let theme = colors.can_show_a_theme().then_some(setup.settings.theme);
        let look = Look { theme, pieces: setup.settings.pieces, is_ascii: self.ascii };
        #[cfg(unix)]
        raw_mode::watch_for_signals()?;

        let _raw_mode = RawModeGuard::begin().context("cannot set the terminal up")?;
        let mut screen = Screen::new(colors, look)?;
        let mut entry = options.online.entry();
        let mut choice = if options.online.is_wanted() {
            Choice::Online(Start::Entrance)
        } else if self.play || options.chooses_a_game() {
            Choice::Play
        } else {
            setup.settings.opponent = Opponent::IS_BUILT.then_some(Level::Medium);
            screen.choose(&mut setup.settings)?
        };
        while let Choice::Online(start) = choice {
            let tickets = Tickets::of_this_user();
            let mut online = Online::new(&options.online, setup.settings, tickets, pgn.as_mut());
            match entry.take() {
                Some(entry) => online.enter(entry),
                None => online.start(start),
            }
            choice = match screen.play_online(online)? {
                Exit::Back => screen.choose(&mut setup.settings)?,
                Exit::Quit => Choice::Quit,
            };
        }
        if choice == Choice::Play { screen.play(setup, pgn) } else { Ok(()) }
    }
}
