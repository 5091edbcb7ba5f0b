//! Keeps the game in progress in a PGN file, which its user may edit at any moment.
//!
//! A save replaces only bytes that an earlier save of the same game wrote. It opens the file afresh
//! and finds those by their content, since an editor may have moved them or replaced the whole file.

#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use memchr::memmem;
use sim::AtomicFile;

use super::pgn;
use super::play::Play;

/// How much of a file's start is read to tell whether it is PGN.
const SAMPLE_BYTES: u64 = 1024;

pub struct PgnFile {
    path: PathBuf,
    /// The file as it was last opened. Its lock keeps a second program from saving there.
    lock: Option<File>,
    date: String,
    game: WrittenGame,
}

/// What has been written of one game.
#[derive(Default)]
struct WrittenGame {
    round: u32,
    /// Every text that the game has had, latest last. An editor that was opened some moves ago can
    /// save an earlier one back. A game with no moves has an empty text.
    versions: Vec<String>,
    /// The file offset at which the latest version was written.
    offset: u64,
    /// Today's games that were in the file before this one began. One of them may have the same
    /// text as a version, and must not be mistaken for it.
    earlier_games: Vec<u8>,
}

impl PgnFile {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let cannot_write = || format!("cannot write `{name}`");
        let file = open(path).with_context(cannot_write)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("another game is being saved to `{name}`");
        }
        ensure!(file.metadata()?.is_file(), "`{name}` is not a file");

        let mut start = Vec::new();
        (&file).take(SAMPLE_BYTES).read_to_end(&mut start).with_context(cannot_write)?;
        ensure!(
            can_take_games(path, &start),
            "`{name}` is not PGN in UTF-8 or Latin-1, and a game would damage it; name another file"
        );
        let date = time::OffsetDateTime::now_utc().date().to_string().replace('-', ".");
        Ok(Self { path: path.to_owned(), lock: Some(file), date, game: WrittenGame::default() })
    }

    /// Makes the next save start a new game in the file, whatever its round.
    pub fn end_game(&mut self) {
        self.game = WrittenGame::default();
    }

    /// Writes the game if it has changed. A game with no moves is left out.
    pub fn save(&mut self, play: &Play) -> Result<()> {
        if play.round != self.game.round {
            self.game = WrittenGame { round: play.round, ..WrittenGame::default() };
        }
        let text = if play.moves.is_empty() { String::new() } else { pgn::game(play, &self.date) };
        if text != self.game.latest() {
            self.write(&text).with_context(|| format!("cannot write `{}`", self.path.display()))?;
            self.game.versions.push(text);
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        // The old lock goes first, or it would keep the new handle out.
        self.lock = None;
        let mut file = open(&self.path)?;
        if self.game.is_at_end_of(&mut file)? {
            write_end(&mut file, self.game.offset, text)?;
        } else {
            drop(file);
            while !self.try_to_merge(text)? {}
            file = open(&self.path)?;
        }
        // Some file systems have no locks, and the game is still worth saving there.
        let _ = file.try_lock();
        self.lock = Some(file);
        Ok(())
    }

    /// Puts the text in place of an earlier version, or else at the end. Gives `false`, having
    /// written nothing, if the file was edited meanwhile.
    fn try_to_merge(&mut self, text: &str) -> io::Result<bool> {
        let content = fs::read(&self.path)?;
        if self.game.versions.is_empty() {
            let today = memmem::find(&content, pgn::opening_tags(&self.date).as_bytes());
            self.game.earlier_games = content[today.unwrap_or(content.len())..].to_vec();
        }

        let Some(old) = self.game.find_in(&content) else {
            let gap = if text.is_empty() { "" } else { gap_after(&content) };
            let mut file = File::options().append(true).open(&self.path)?;
            file.write_all([gap, text].concat().as_bytes())?;
            self.game.offset = file.stream_position()? - text.len() as u64;
            return Ok(true);
        };

        // The user's text may have to move, so the file is replaced whole or not at all.
        let mut replacement = AtomicFile::new(&self.path)?;
        for part in [&content[..old.start], text.as_bytes(), &content[old.end..]] {
            replacement.file().write_all(part)?;
        }
        replacement.file().sync_all()?;
        if fs::read(&self.path)? != content {
            return Ok(false);
        }
        replacement.commit()?;
        self.game.offset = old.start as u64;
        Ok(true)
    }
}

impl WrittenGame {
    fn latest(&self) -> &str {
        self.versions.last().map_or("", String::as_str)
    }

    /// Tells whether the latest version is where it was written, with nothing after it. That is the
    /// usual case, in which the rest of the file need not be read.
    fn is_at_end_of(&self, file: &mut File) -> io::Result<bool> {
        let latest = self.latest().as_bytes();
        if latest.is_empty() || file.metadata()?.len() != self.offset + latest.len() as u64 {
            return Ok(false);
        }
        let mut end = Vec::new();
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_to_end(&mut end)?;
        Ok(end == latest)
    }

    /// Finds the newest version that the file has unedited.
    fn find_in(&self, content: &[u8]) -> Option<Range<usize>> {
        self.versions.iter().rev().filter(|version| !version.is_empty()).find_map(|version| {
            let lookalikes = memmem::find_iter(&self.earlier_games, version).count();
            let start = memmem::find_iter(content, version).nth(lookalikes)?;
            Some(start..start + version.len())
        })
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn write_end(file: &mut File, offset: u64, text: &str) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(text.as_bytes())?;
    file.set_len(offset + text.len() as u64)
}

/// Gives the line ends that leave a blank line between `content` and a game.
fn gap_after(content: &[u8]) -> &'static str {
    match content {
        [] | [.., b'\n', b'\n'] => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    }
}

/// Tells from a file's name and first bytes whether games can be added to it.
fn can_take_games(path: &Path, start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let first_line = text.trim_start_matches('\u{FEFF}').trim_start().lines().next();
    let is_tag = |line: &str| line.starts_with('[') && line.contains(" \"") && line.contains("\"]");
    let is_named = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    // UTF-16 and binary files have zero bytes.
    !start.contains(&0) && (is_named || first_line.is_none_or(is_tag))
}
