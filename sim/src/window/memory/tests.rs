//! Tests what a window finds when it opens, without opening one.

use assets::Theme;
use chess::{Position, Side};
use clap::Parser;
use embedded_graphics::prelude::Point;
use game::Opponent;

use super::*;

/// Version 1 files. Users hold such files, so these must always open.
const SETTINGS: &str = include_str!("version-1/settings.json");
const GAME: &str = include_str!("version-1/game.json");
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

struct Window {
    app: App,
    memory: Memory,
    now_ms: u32,
}

impl Window {
    fn open(folder: &Path, flags: &str) -> Self {
        let flags = crate::Arguments::parse_from(format!("sim {flags}").split_whitespace());
        let mut memory = Memory::at(Some(folder.to_owned()));
        let app = crate::window::start(&flags.options, &flags.touch, &mut memory).unwrap();
        memory.follow(&[], &app);
        Self { app, memory, now_ms: 0 }
    }

    fn click(&mut self, points: &[[i32; 2]]) {
        let mut opponent = Box::new(Opponent::new(1000));
        for finger in points.iter().flat_map(|point| [Some(Point::from(*point)), None]) {
            self.now_ms += 500;
            let event = self.app.update(self.now_ms, finger, &mut opponent);
            self.memory.follow(event.as_slice(), &self.app);
        }
    }

    fn play_e4(&mut self) {
        self.click(&[[135, 195], [135, 135]]);
    }

    fn close(mut self) {
        self.memory.store_game(&self.app);
    }

    fn fen(&self) -> String {
        self.app.game().position().to_string()
    }
}

#[test]
fn a_first_window_has_the_finest_pieces_and_moves_them_either_way() {
    let folder = tempfile::tempdir().unwrap();
    let settings = *Window::open(folder.path(), "").app.settings();
    assert_eq!((settings.pieces, settings.input), (PieceSet::Fine, Input::Either));
}

#[test]
fn a_window_that_is_killed_comes_back_with_its_game_and_its_settings() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), "--clock 7+3 --theme Slate");
    window.play_e4();
    // These are MENU, Pieces, Side and Move by.
    window.click(&[[380, 200], [380, 14], [380, 66], [380, 170]]);
    let (settings, saved) = (*window.app.settings(), window.app.save());
    assert_eq!((settings.side, settings.input), (Side::Black, Input::Drag));
    drop(window);

    let window = Window::open(folder.path(), "");
    assert_eq!((window.fen().as_str(), *window.app.settings()), (AFTER_E4, settings));
    assert_eq!(window.app.save(), saved);
}

#[test]
fn a_game_that_flags_set_up_replaces_the_stored_one_only_once_it_is_played() {
    let folder = tempfile::tempdir().unwrap();
    Window::open(folder.path(), "--clock 3+2").play_e4();
    let unplayed = Window::open(folder.path(), "--flip --theme GB");
    assert_eq!(*unplayed.app.game().position(), Position::start());
    unplayed.close();

    let resumed = Window::open(folder.path(), "--move-by tap");
    let Settings { side, clock, theme, input, .. } = *resumed.app.settings();
    assert_eq!(
        (resumed.fen().as_str(), side, clock.increment_seconds()),
        (AFTER_E4, Side::White, 2)
    );
    assert_eq!((theme, input), (Theme::Gb, Input::Tap));
    drop(resumed);

    Window::open(folder.path(), "--fen 7k/8/8/8/8/8/4P3/K7").play_e4();
    assert_eq!(Window::open(folder.path(), "").fen(), "7k/8/8/8/4P3/8/8/K7 b - - 0 1");
}

#[test]
#[cfg(feature = "opponent")]
fn the_computers_first_move_does_not_replace_the_stored_game() {
    let folder = tempfile::tempdir().unwrap();
    Window::open(folder.path(), "").play_e4();
    let mut window = Window::open(folder.path(), "--level easy --flip --seed 1");
    window.click(&[[120, 120]]);
    assert_eq!(window.app.game().position().side_to_move(), Side::Black);
    let other = window.fen();
    window.close();
    assert!(other != AFTER_E4 && Window::open(folder.path(), "").fen() == AFTER_E4);
}

#[test]
fn a_flag_is_stored_at_once_and_an_untouched_window_does_not_undo_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut untouched = Window::open(folder.path(), "");
    drop(Window::open(folder.path(), "--theme Wood"));
    untouched.play_e4();
    untouched.close();
    assert_eq!(Window::open(folder.path(), "").app.settings().theme, Theme::Wood);
}

#[test]
fn neither_a_second_window_nor_an_online_one_touches_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Window::open(folder.path(), "");
    first.play_e4();
    let mut second = Window::open(folder.path(), "");
    second.click(&[[105, 195], [105, 135]]);
    assert!(second.fen().contains("/3P4/"));
    second.close();
    drop(first);
    Window::open(folder.path(), "--online").close();
    assert_eq!(Window::open(folder.path(), "").fen(), AFTER_E4);
}

#[test]
fn version_1_opens_whole_however_an_editor_has_saved_it() {
    let as_saved: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in as_saved {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.json"), save(SETTINGS)).unwrap();
        fs::write(folder.path().join("game.json"), save(GAME)).unwrap();
        let mut window = Window::open(folder.path(), "");
        let expected = Settings {
            opponent: Some(game::Level::Easy),
            side: Side::Black,
            clock: "3+2".parse().unwrap(),
            theme: Theme::Wood,
            pieces: PieceSet::Pieces,
            has_sound: false,
            input: Input::Tap,
        };
        assert_eq!(*window.app.settings(), expected);
        assert_eq!(
            window.fen(),
            "rnbqkb1r/pppp1ppp/5n2/4p3/2P5/6Q1/PP1PPPPP/RNB1KBNR b KQkq - 3 3"
        );
        let clocks =
            Side::ALL.map(|side| window.app.contest_mut().clock(side).unwrap().to_string());
        assert_eq!(clocks, ["3:04", "2:54"]);
    }
}

#[test]
fn a_theme_that_is_gone_gives_way_to_the_default_and_the_other_settings_stay() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), SETTINGS.replace("Wood", "Marble")).unwrap();
    let Settings { theme, pieces, input, .. } = *Window::open(folder.path(), "").app.settings();
    assert_eq!((theme, pieces, input), (Theme::DEFAULT, PieceSet::Pieces, Input::Tap));
}

#[test]
fn a_file_that_cannot_be_read_is_explained_and_never_replaced() {
    for (name, text, cause) in [
        ("settings.json", SETTINGS.replace(": 1", ": 2"), "reads version 1, not 2 at line"),
        ("settings.json", SETTINGS.replace("tap", "poke"), "unknown variant `poke`"),
        ("game.json", GAME[..40].to_owned(), "EOF while parsing"),
        ("game.json", GAME.replace("3+2", "3+"), "bad `clock`"),
        ("game.json", GAME.replace("easy", "brutal"), "the levels are"),
        ("game.json", GAME.replace("cm5i", "cm5ia"), "Base64"),
        ("game.json", GAME.replace("cm5i", "AAAA"), "not a legal game"),
        ("game.json", " ".repeat(70_000), "over 64 KiB"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, &text).unwrap();
        let error = match name {
            "game.json" => read_game(&path).err(),
            _ => read::<SettingsRecord>(&path).err(),
        };
        let message = format!("{:#}", error.unwrap());
        assert!(message.contains(name) && message.contains(cause), "{message}");

        let mut window = Window::open(folder.path(), "");
        window.play_e4();
        assert_eq!(window.fen(), AFTER_E4);
        window.close();
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
