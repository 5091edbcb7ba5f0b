//! Tests that what a released firmware stored in flash still opens. The fixtures are never edited.

use std::path::Path;

use assets::Theme;
use assets::board::PieceSet;
use embedded_graphics::prelude::Point;
use game::{Input, Level, Settings, Side, TimeLimit};

use crate::board::{Board, Film};

/// Where the model's data starts.
const PARTITION: usize = 0x9000;

/// The film on which `calibrated.txt` was made: exchanged axes, and a little askew.
const FILM: Film = |at| [400 + at.y * 10 - at.x / 4, 3700 - at.x * 13 + at.y / 5];

/// The release's defaults in a build for Wood. They are written out, since today's may differ.
const UNCHANGED: Settings = Settings {
    opponent: None,
    side: Side::White,
    clock: TimeLimit::NONE,
    theme: Theme::Wood,
    pieces: PieceSet::DEFAULT,
    has_sound: true,
    input: Input::Drag,
};

/// Makes a board that holds this fixture, with a firmware that was built for `theme`.
fn board(fixture: &str, theme: Theme) -> Board {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
    let mut board = Board { theme, ..Board::default() };
    for line in std::fs::read_to_string(folder.join(fixture)).unwrap().lines() {
        let (address, bytes) = line.split_once(": ").unwrap();
        let start = usize::from_str_radix(address, 16).unwrap() - PARTITION;
        for (offset, byte) in bytes.split(' ').enumerate() {
            board.flash.get_mut().data[start + offset] = u8::from_str_radix(byte, 16).unwrap();
        }
    }
    board
}

#[test]
fn released_settings_open_whole() {
    let easy = Settings { opponent: Some(Level::Easy), ..UNCHANGED };
    let medium = Settings {
        opponent: Some(Level::Medium),
        clock: TimeLimit::BLITZ,
        has_sound: false,
        ..UNCHANGED
    };
    let hard = Settings {
        opponent: Some(Level::Hard),
        side: Side::Black,
        clock: TimeLimit::RAPID,
        theme: Theme::Slate,
        input: Input::Tap,
        ..UNCHANGED
    };
    let themed = Settings {
        opponent: None,
        clock: TimeLimit::CLASSICAL,
        theme: Theme::Nes,
        has_sound: false,
        ..hard
    };
    for (fixture, built_with, stored) in [
        ("one-change.txt", Theme::Wood, easy),
        ("newer-first.txt", Theme::Wood, medium),
        ("newer-second.txt", Theme::Slate, hard),
        ("all-changed.txt", Theme::Gb, themed),
        ("all-changed.txt", Theme::Wood, Settings { theme: Theme::Wood, ..themed }),
        ("torn.txt", Theme::Wood, Settings { clock: TimeLimit::RAPID, ..UNCHANGED }),
        ("calibrated.txt", Theme::Wood, Settings { has_sound: false, ..UNCHANGED }),
    ] {
        let board = board(&format!("d9ebb7b/{fixture}"), built_with);
        board.power_on(|user| assert_eq!(user.settings, stored, "{fixture}"));
    }
}

#[test]
fn a_later_change_outranks_the_released_records_and_keeps_the_other_settings() {
    for (fixture, theme) in [("newer-first.txt", Theme::Wood), ("newer-second.txt", Theme::Slate)] {
        let board = board(&format!("d9ebb7b/{fixture}"), theme);
        let mut changed = UNCHANGED;
        board.power_on(|user| {
            changed = Settings { side: !user.settings.side, ..user.settings };
            // These are MENU, and then Side.
            user.tap(Point::new(215, 272));
            user.tap(Point::new(160, 85));
        });
        board.power_on(|user| assert_eq!(user.settings, changed, "{fixture}"));
    }
}

#[test]
fn a_released_calibration_reaches_every_corner_of_the_board() {
    const MOVES: &str = "a2a4 h7h5 a1a3 h8h6 h2h4 a7a5 h1h3 a8a6";
    let calibrated = Board { film: FILM, ..board("d9ebb7b/calibrated.txt", Theme::Wood) };
    let blank = Board { film: FILM, ..Board::default() };
    for (board, touch_is_accurate) in [(calibrated, true), (blank, false)] {
        board.power_on(|user| {
            user.play(MOVES);
            assert_eq!(user.shows(MOVES), touch_is_accurate);
        });
    }
}

#[test]
fn a_released_game_goes_on_with_its_moves_to_take_back() {
    const MOVES: &str = "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8n f8c5 g1f3 e8g8";
    board("4dcc567/in-play.txt", Theme::Wood).power_on(|user| {
        assert!(user.shows(MOVES));
        for _ in 0..4 {
            // These are MENU, and then TAKE BACK.
            user.tap(Point::new(215, 272));
            user.tap(Point::new(60, 265));
        }
        assert!(user.shows(MOVES.strip_suffix(" c7b8n f8c5 g1f3 e8g8").unwrap()));
    });
}

/// Black had thought for 256 of its 300 seconds, of which the last record has 255.
#[test]
fn a_released_game_keeps_its_clocks() {
    for (thinking_ms, is_in_time) in [(40_000, true), (46_000, false)] {
        board("4dcc567/low-on-time.txt", Theme::Wood).power_on(|user| {
            user.play("e7e5 d2d4");
            user.wait(thinking_ms);
            user.play("d7d5");
            assert!(user.fen.contains("/3PP3/"), "{}", user.fen);
            assert_eq!(user.fen.contains("/3pp3/"), is_in_time, "{}", user.fen);
        });
    }
}

#[test]
fn a_released_resignation_stands() {
    board("4dcc567/resigned.txt", Theme::Wood).power_on(|user| {
        user.play("e7e5");
        assert_eq!(user.fen, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    });
}
