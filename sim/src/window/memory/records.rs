//! Defines the window's two files. Users keep these, so every later build must read them.

use anyhow::{Context, Error, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chess::Side;
use game::{App, Level, SavedGame, Settings, Setup, TimeLimit};
use serde::{Deserialize, Serialize};

use crate::options;
use crate::touch_options::MoveBy;

/// The version of both formats. A file of any other is not read.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

const VERSION: Version = Version(1);

/// `settings.json`: the settings that belong to no one game.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct SettingsRecord {
    version: Version,
    pub theme: String,
    pub pieces: String,
    pub sound: bool,
    pub move_by: MoveBy,
}

/// `game.json`: a game, with the settings that it is played under.
#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    version: Version,
    /// The computer's level, or `null` for two players.
    level: Option<String>,
    /// Whether Black is at the bottom.
    flip: bool,
    /// As `--clock` takes it.
    clock: String,
    /// The [`SavedGame`], in Base64.
    game: String,
}

/// A stored game that has been checked.
pub struct RememberedGame {
    opponent: Option<Level>,
    side: Side,
    clock: TimeLimit,
    pub saved: SavedGame,
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number == VERSION.0 {
            true => Ok(VERSION),
            false => Err(format!("this build reads version {}, not {number}", VERSION.0)),
        }
    }
}

impl SettingsRecord {
    pub fn of(settings: &Settings) -> Self {
        Self {
            version: VERSION,
            theme: settings.theme.name().to_owned(),
            pieces: settings.pieces.name().to_owned(),
            sound: settings.has_sound,
            move_by: settings.input.into(),
        }
    }
}

impl GameRecord {
    pub fn of(app: &App) -> Self {
        let Settings { opponent, side, clock, .. } = *app.settings();
        Self {
            version: VERSION,
            level: opponent.map(|level| level.name().to_ascii_lowercase()),
            flip: side == Side::Black,
            clock: format!("{}+{}", clock.minutes(), clock.increment_seconds()),
            game: STANDARD.encode(app.save()),
        }
    }
}

impl TryFrom<GameRecord> for RememberedGame {
    type Error = Error;

    fn try_from(record: GameRecord) -> Result<Self> {
        let bytes = STANDARD.decode(&record.game).ok();
        let saved = bytes.and_then(|bytes| SavedGame::try_from(bytes).ok());
        let saved = saved.context("`game` is not a saved game in Base64")?;
        ensure!(App::new(Setup::default()).restore(&saved), "`game` is not a legal game");
        Ok(Self {
            opponent: record.level.as_deref().map(options::level).transpose()?,
            side: if record.flip { Side::Black } else { Side::White },
            clock: record.clock.parse().context("bad `clock`")?,
            saved,
        })
    }
}

impl RememberedGame {
    /// Returns `usual` with this game's opponent, side and clock.
    pub fn applied_to(&self, usual: Settings) -> Settings {
        Settings { opponent: self.opponent, side: self.side, clock: self.clock, ..usual }
    }
}
