//! Games in Portable Game Notation.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chess::{Outcome, Position, Side};

use super::play::Play;

const LINE_LENGTH: usize = 79;

/// Only the game in progress is ever rewritten, so whatever the file held before is safe.
pub struct PgnFile {
    path: PathBuf,
    file: File,
    /// The game that was last saved: its round, where it starts, and its text.
    round: u32,
    offset: u64,
    text: String,
    date: String,
}

impl PgnFile {
    pub fn open(path: &Path) -> Result<Self> {
        let opened = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let file = opened.with_context(|| format!("cannot write `{}`", path.display()))?;
        let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        anyhow::ensure!(!is_taken, "another game is being saved to `{}`", path.display());
        let date = time::OffsetDateTime::now_utc().date().to_string().replace('-', ".");
        Ok(Self { path: path.to_owned(), file, round: 0, offset: 0, text: String::new(), date })
    }

    /// The next game to be saved is another one, whatever its round.
    pub fn end_game(&mut self) {
        self.round = 0;
    }

    /// Writes only if the game has changed. One with no moves is left out.
    pub fn save(&mut self, play: &Play) -> Result<()> {
        self.write(play).with_context(|| format!("cannot write `{}`", self.path.display()))
    }

    fn write(&mut self, play: &Play) -> io::Result<()> {
        if play.round != self.round {
            (self.round, self.offset, self.text) =
                (play.round, self.file.metadata()?.len(), String::new());
        }
        let gap = if self.offset == 0 { "" } else { "\n" };
        let text = if play.moves.is_empty() {
            String::new()
        } else {
            gap.to_owned() + &game(play, &self.date)
        };
        if text != self.text {
            self.file.seek(SeekFrom::Start(self.offset))?;
            self.file.write_all(text.as_bytes())?;
            self.file.set_len(self.offset + text.len() as u64)?;
            self.text = text;
        }
        Ok(())
    }
}

fn game(play: &Play, date: &str) -> String {
    let outcome = play.contest.game().outcome();
    let result = outcome.map_or("*", |outcome| {
        outcome.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()])
    });
    let [white, black] = Side::ALL.map(|side| play.name(side).unwrap_or_else(|| "?".to_owned()));
    let roster = [
        ("Event", "Casual game"),
        ("Site", "?"),
        ("Date", date),
        ("Round", "-"),
        ("White", &white),
        ("Black", &black),
        ("Result", result),
    ];
    let mut text: String = roster.into_iter().map(|(name, value)| tag(name, value)).collect();
    if play.start != Position::start() {
        text += &(tag("SetUp", "1") + &tag("FEN", &play.start.to_string()));
    }
    if let Some(seconds) = play.seconds {
        text += &tag("TimeControl", &seconds.to_string());
    }
    match outcome {
        Some(Outcome::Timeout { .. }) => text += &tag("Termination", "time forfeit"),
        Some(Outcome::Abandoned { .. }) => text += &tag("Termination", "abandoned"),
        _ => {}
    }

    let moves = play.numbered_moves().into_iter().map(|(number, pair)| {
        let number = format!("{number}{}", if pair[0].is_some() { "." } else { "..." });
        pair.into_iter().flatten().fold(number, |words, san| format!("{words} {san}"))
    });
    let mut column = LINE_LENGTH;
    for words in moves.chain([result.to_owned()]) {
        let fits = column + 1 + words.len() <= LINE_LENGTH;
        column = words.len() + if fits { column + 1 } else { 0 };
        text += &format!("{}{words}", if fits { ' ' } else { '\n' });
    }
    text + "\n"
}

/// A player's name must not be able to close its tag.
fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}
