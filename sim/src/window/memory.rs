//! Keeps the window's settings and its game from one run to the next.
//!
//! A file that cannot be read is reported and then left alone, and the window plays without it.

mod records;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use assets::board::PieceSet;
use game::{App, Event, Input, Settings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sim::AtomicFile;

pub use self::records::RememberedGame;
use self::records::{GameRecord, SettingsRecord};
use crate::{options, text_file};

/// While a clock runs, the game is stored this often as well as after each move.
const SAVE_EVERY: Duration = Duration::from_secs(15);
/// Far more than either file needs.
const LARGEST_FILE: u64 = 64 << 10;

pub struct Memory {
    folder: Option<PathBuf>,
    /// The settings' file, and what this window last read or wrote there. Only a change is written,
    /// so an untouched window never undoes another's. It is `None` if the file could not be read.
    settings_file: Option<(PathBuf, SettingsRecord)>,
    /// Where the game is stored, with the lock that keeps other windows from storing theirs.
    game_file: Option<(PathBuf, File)>,
    /// Whether the game on the board is the one to store. A new game takes the stored one's place
    /// only once the player has done something in it.
    is_game_wanted: bool,
    stored_at: Instant,
}

impl Memory {
    /// Uses a folder in the place where this system keeps programs' state.
    pub fn of_this_user() -> Self {
        Self::at(client::state_folder().map(|folder| folder.join("window")))
    }

    fn at(folder: Option<PathBuf>) -> Self {
        let stored_at = Instant::now();
        Self { folder, settings_file: None, game_file: None, is_game_wanted: false, stored_at }
    }

    /// Returns the stored settings, or those of a first run. From now on they are stored.
    pub fn recall_settings(&mut self) -> Settings {
        let finest = PieceSet::ALL.iter().copied().rev().max_by_key(|set| set.size());
        let first_run = Settings {
            pieces: finest.unwrap_or_default(),
            input: Input::Either,
            ..Settings::default()
        };
        let Some(path) = self.path("settings.json") else { return first_run };
        let Some(stored) = or_warn(read::<SettingsRecord>(&path)) else { return first_run };
        let settings = stored.map_or(first_run, |stored| apply(&stored, first_run, &path));
        self.settings_file = Some((path, SettingsRecord::of(&settings)));
        settings
    }

    /// Returns the stored game, if there is one. From now on this window's game is stored, unless
    /// another window's is.
    pub fn recall_game(&mut self) -> Option<RememberedGame> {
        let path = self.path("game.json")?;
        let lock = or_warn(lock(&path.with_extension("lock")))?;
        let game = or_warn(read_game(&path))?;
        self.game_file = Some((path, lock));
        self.is_game_wanted = game.is_none();
        game
    }

    /// Puts the stored game on the board.
    pub fn resume(&mut self, game: &RememberedGame, app: &mut App) {
        self.is_game_wanted = app.restore(&game.saved);
    }

    /// Stores whatever has changed in a frame, which had these events.
    pub fn follow(&mut self, events: &[Event], app: &App) {
        let has_game_changed = events.iter().any(Event::changes_the_game);
        let has_player_acted = events.iter().any(|event| !is_computers_move(event, app.settings()));
        self.is_game_wanted |= has_game_changed && has_player_acted;

        let is_due = app.is_clock_running() && self.stored_at.elapsed() >= SAVE_EVERY;
        if has_game_changed || is_due || events.contains(&Event::Changed) {
            self.store_game(app);
        }
        self.store_settings(app.settings());
    }

    fn store_settings(&mut self, settings: &Settings) {
        let Some((path, last)) = &mut self.settings_file else { return };
        let record = SettingsRecord::of(settings);
        if record != *last {
            or_warn(write(path, &record));
            *last = record;
        }
    }

    /// Stores the game, if it is this window's to store.
    pub fn store_game(&mut self, app: &App) {
        self.stored_at = Instant::now();
        if let Some((path, _)) = self.game_file.as_ref().filter(|_| self.is_game_wanted) {
            or_warn(write(path, &GameRecord::of(app)));
        }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }
}

fn is_computers_move(event: &Event, settings: &Settings) -> bool {
    let Event::Moved { played, .. } = event else { return false };
    settings.opponent.is_some() && played.piece.side != settings.side
}

/// Returns `usual` with the stored choices. A theme or a set may have left the manifest since, and
/// then gives way to the usual one.
fn apply(stored: &SettingsRecord, usual: Settings, path: &Path) -> Settings {
    let is_gone = || format!("in `{}`, the default replaces a choice", path.display());
    Settings {
        theme: or_warn(options::theme(&stored.theme).with_context(is_gone)).unwrap_or(usual.theme),
        pieces: or_warn(options::pieces(&stored.pieces).with_context(is_gone))
            .unwrap_or(usual.pieces),
        has_sound: stored.sound,
        input: stored.move_by.into(),
        ..usual
    }
}

fn read_game(path: &Path) -> Result<Option<RememberedGame>> {
    let record = read::<GameRecord>(path)?;
    record.map(RememberedGame::try_from).transpose().with_context(|| cannot_read(path))
}

/// Reads a record, or returns `None` if there is no such file.
fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let parse = |file: File| -> Result<T> {
        let text = text_file::read(file, LARGEST_FILE)?
            .with_context(|| format!("it is over {} KiB", LARGEST_FILE >> 10))?;
        Ok(serde_json::from_str(&text)?)
    };
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened.map_err(Into::into).and_then(parse).map(Some),
    }
    .with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("`{}` is neither used nor replaced until you mend or remove it", path.display())
}

fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    let replace = || -> Result<()> {
        create_folder_of(path)?;
        let mut file = AtomicFile::new(path)?;
        writeln!(file.file(), "{}", serde_json::to_string_pretty(record)?)?;
        Ok(file.commit()?)
    };
    replace().with_context(|| format!("cannot write `{}`", path.display()))
}

fn lock(path: &Path) -> Result<File> {
    let created = create_folder_of(path).and_then(|()| File::create(path));
    let file = created.with_context(|| format!("cannot write `{}`", path.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(anyhow!("another window has the saved game, so this one's is not kept"))
        }
        // Some file systems have no locks, and the game is still worth keeping there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Reports a failure on standard error. None of them is a reason to stop a game.
fn or_warn<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| drop(writeln!(io::stderr(), "warning: {error:#}"))).ok()
}
