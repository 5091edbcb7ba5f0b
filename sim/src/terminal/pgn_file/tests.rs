//! Tests saving while a user edits the file between two moves.

use game::Settings;
use tempfile::TempDir;

use super::*;
use crate::terminal::tests::{START, press, start};

const OLD_GAME: &str = "[Event \"old\"]\n\n1. d4 *\n";
/// The keys for 1. e4 e5 2. Nf3, from where the cursor starts.
const MOVES: [&str; 3] = ["\n^^\n", "^^^\nvv\n", "vvvv>>\n^^<\n"];

struct Fixture {
    folder: TempDir,
    file: PgnFile,
    play: Play,
}

impl Fixture {
    fn begin(content: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.pgn"), content).unwrap();
        let file = PgnFile::open(&folder.path().join("games.pgn")).unwrap();
        Self { folder, file, play: start(START, Settings::default()) }
    }

    /// Presses some keys, and gives the game's text.
    fn press(&mut self, keys: &str) -> String {
        press(&mut self.play, keys);
        self.file.save(&self.play).unwrap();
        pgn::game(&self.play, &self.file.date)
    }

    fn content(&self) -> String {
        fs::read_to_string(&self.file.path).unwrap()
    }

    /// Saves as most editors do, by renaming a new file over the old one.
    fn replace(&self, content: &str) {
        let new = self.folder.path().join("new");
        fs::write(&new, content).unwrap();
        fs::rename(new, &self.file.path).unwrap();
    }
}

#[test]
fn edits_around_the_game_are_kept_and_it_goes_on_where_it_stands() {
    let annotated = OLD_GAME.replace("d4", "d4 {a note} d5 2. c4") + "\n";
    for (before, after) in [(&*annotated, ""), ("", ""), (&annotated, "\n[Event \"é\"]\n\n*\n")] {
        for is_in_place in [true, false] {
            let mut fixture = Fixture::begin(OLD_GAME);
            let edited = [before, &fixture.press(MOVES[0]), after].concat();
            match is_in_place {
                true => fs::write(&fixture.file.path, edited).unwrap(),
                false => fixture.replace(&edited),
            }
            for keys in [MOVES[1], MOVES[2], "u"] {
                let game = fixture.press(keys);
                assert_eq!(fixture.content(), [before, &game, after].concat());
            }
            assert!(fixture.content().contains("\n1. e4 e5 *\n"));
            assert_eq!(fs::read_dir(&fixture.folder).unwrap().count(), 1, "a draft was left");
        }
    }
}

#[test]
fn an_edit_of_the_game_itself_is_kept_and_the_game_is_added_again() {
    for comment in ["e4 {best by test}", "d4"] {
        let mut fixture = Fixture::begin("");
        let edited = fixture.press(MOVES[0]).replace("e4", comment);
        fixture.replace(edited.trim_end());
        fixture.press(MOVES[1]);
        let game = fixture.press(MOVES[2]);
        assert_eq!(fixture.content(), format!("{edited}\n{game}"));
    }
}

#[test]
fn an_earlier_state_that_an_editor_saves_back_is_brought_up_to_date() {
    let mut fixture = Fixture::begin("");
    let opened = fixture.press(MOVES[0]);
    fixture.press(MOVES[1]);
    fixture.replace(&format!("; my games\n{opened}"));
    let game = fixture.press(MOVES[2]);
    assert_eq!(fixture.content(), format!("; my games\n{game}"));
}

#[test]
fn an_earlier_game_with_the_same_text_is_not_taken_for_this_one() {
    let twin = Fixture::begin("").press(MOVES[0]);
    for is_kept in [true, false] {
        let mut fixture = Fixture::begin(&twin);
        let ours = fixture.press(MOVES[0]);
        fixture.replace(&format!("; my games\n{twin}\n{}", if is_kept { &ours } else { "" }));
        let game = fixture.press(MOVES[1]);
        assert_eq!(fixture.content(), format!("; my games\n{twin}\n{game}"));
    }
}

#[test]
fn a_file_that_is_moved_away_is_left_alone_and_another_is_begun() {
    let mut fixture = Fixture::begin(OLD_GAME);
    let first = fixture.press(MOVES[0]);
    let archive = fixture.folder.path().join("archive.pgn");
    fs::rename(&fixture.file.path, &archive).unwrap();
    let game = fixture.press(MOVES[1]);
    assert_eq!(fixture.content(), game);
    assert_eq!(fs::read_to_string(archive).unwrap(), format!("{OLD_GAME}\n{first}"));
}

#[test]
fn a_file_that_is_not_pgn_or_is_in_use_is_refused() {
    let mut fixture = Fixture::begin("");
    for (name, content, is_taken) in [
        ("games.txt", &b"\xEF\xBB\xBF\r\n[Event \"caf\xE9\"]\r\n"[..], true),
        ("notes.PGN", b"My games\n", true),
        ("main.c", b"int main(void) {}\n", false),
        ("Cargo.toml", b"[package]\n", false),
        ("wide.pgn", b"\xFF\xFE[\0E\0", false),
    ] {
        let path = fixture.folder.path().join(name);
        fs::write(&path, content).unwrap();
        assert_eq!(PgnFile::open(&path).is_ok(), is_taken, "{name}");
        assert_eq!(fs::read(path).unwrap(), content);
    }
    fixture.press(MOVES[0]);
    let error = PgnFile::open(&fixture.file.path).err().unwrap();
    assert!(error.to_string().starts_with("another game is being saved"), "{error}");
}
