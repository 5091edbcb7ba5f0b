//! Defines the flags that say how a game starts, in any front end.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use assets::Theme;
use chess::{Position, Side};
use game::{Level, Opponent, Settings, Setup, TimeLimit};

use crate::online::OnlineOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "The game")]
pub struct Options {
    /// Play against the computer: easy, medium or hard [default: two players]
    #[arg(long, global = true, value_parser = level)]
    pub level: Option<Level>,
    /// Minutes for each side: 5 or blitz, 15 or rapid, 30 or classical [default: none]
    #[arg(long, global = true, value_name = "MINUTES", value_parser = clock)]
    clock: Option<TimeLimit>,
    /// One of the generated themes, such as Slate or NES+PR32
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<String>,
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
    pub fn setup(&self) -> Result<Setup> {
        ensure!(
            self.level.is_none() || Opponent::IS_BUILT,
            "`--level` needs the cargo feature `opponent`"
        );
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
        let side = if self.flip { Side::Black } else { Side::White };
        let settings = Settings {
            opponent: self.level,
            side,
            clock: self.clock.unwrap_or(TimeLimit::None),
            theme,
            ..Settings::default()
        };
        Ok(Setup { settings, position, seed: self.seed.unwrap_or(0) })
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
    pub fn random_setup(&self) -> Result<Setup> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
        Ok(Setup { seed, ..self.setup()? })
    }
}

pub fn level(name: &str) -> Result<Level> {
    let found = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
    found.context("the levels are easy, medium and hard")
}

/// Finds a clock by its minutes or its name.
fn clock(text: &str) -> Result<TimeLimit> {
    let is_named =
        |limit: &TimeLimit| limit.name().split(' ').any(|word| word.eq_ignore_ascii_case(text));
    let by_minutes = text.parse().ok().and_then(TimeLimit::of_minutes);
    by_minutes
        .or_else(|| TimeLimit::ALL.into_iter().find(is_named))
        .context("the clocks are none, 5, 15 and 30, or blitz, rapid and classical")
}
