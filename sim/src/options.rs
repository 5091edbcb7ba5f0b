//! Defines the flags that say how a game starts, in any front end.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use assets::Theme;
use assets::board::PieceSet;
use chess::{Position, Side};
use game::{Level, Opponent, Settings, Setup, TimeLimit};

use crate::online::OnlineOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "The game")]
pub struct Options {
    /// Play against the computer: easy, medium or hard [default: two players]
    #[arg(long, global = true, value_parser = level)]
    pub level: Option<Level>,
    /// Minutes for each side and seconds for each move, such as 3+2; or 5 or blitz, 15 or rapid, 30
    /// or classical [default: none]
    #[arg(long, global = true, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeLimit>,
    /// One of the generated themes, such as Slate or NES+PR32
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<String>,
    /// One of the sets of pieces in assets.toml, such as fine
    #[arg(long, global = true, value_name = "NAME")]
    pieces: Option<String>,
    /// The first position
    #[arg(long, global = true)]
    fen: Option<String>,
    /// Put Black at the bottom, and play Black against the computer
    #[arg(long, global = true)]
    flip: bool,
    /// Picks which game the computer plays [default: random, but 0 for scripts and UCI]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u32>,
    #[command(flatten)]
    pub online: OnlineOptions,
}

impl Options {
    /// Returns the setup with a fixed seed, for a run that must always give the same result.
    /// `usual` has the settings that no flag gives.
    pub fn setup(&self, usual: Settings) -> Result<Setup> {
        ensure!(
            self.level.is_none() || Opponent::IS_BUILT,
            "`--level` needs the cargo feature `opponent`"
        );
        let position = match &self.fen {
            Some(fen) => fen.parse().with_context(|| format!("bad FEN `{fen}`"))?,
            None => Position::start(),
        };
        let theme = self.theme.as_deref().map(theme).transpose()?;
        let pieces = self.pieces.as_deref().map(pieces).transpose()?;
        let settings = Settings {
            opponent: self.level.or(usual.opponent),
            side: if self.flip { Side::Black } else { usual.side },
            clock: self.clock.unwrap_or(usual.clock),
            theme: theme.unwrap_or(usual.theme),
            pieces: pieces.unwrap_or(usual.pieces),
            ..usual
        };
        Ok(Setup { settings, position, seed: self.seed.unwrap_or(0), ..Setup::default() })
    }

    /// Returns whether any flag says what game to play, and not just how it looks.
    pub fn chooses_a_game(&self) -> bool {
        self.chooses_a_local_game() || self.clock.is_some()
    }

    /// Returns whether any flag applies only to a local game.
    pub fn chooses_a_local_game(&self) -> bool {
        self.level.is_some() || self.flip || self.seed.is_some() || self.fen.is_some()
    }

    /// Returns the setup with a random seed, unless `--seed` gives one, so that each game differs.
    pub fn random_setup(&self, usual: Settings) -> Result<Setup> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
        Ok(Setup { seed, ..self.setup(usual)? })
    }
}

pub fn level(name: &str) -> Result<Level> {
    let found = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
    found.context("the levels are easy, medium and hard")
}

pub fn theme(name: &str) -> Result<Theme> {
    Theme::from_name(name)
        .with_context(|| unknown("theme", name, Theme::ALL.iter().map(|it| it.name())))
}

pub fn pieces(name: &str) -> Result<PieceSet> {
    let known = PieceSet::ALL.iter().map(|set| set.name());
    PieceSet::from_name(name).with_context(|| unknown("set of pieces", name, known))
}

fn unknown(what: &str, name: &str, known: impl Iterator<Item = &'static str>) -> String {
    let (name, known) = (name.escape_debug(), Vec::from_iter(known).join(", "));
    format!("unknown {what} `{name}`; the choices are: {known}")
}
