//! Tests that the menu's settings survive power cuts.

use assets::Theme;
use assets::board::PieceSet;
use chess::Position;
use embedded_graphics::prelude::Point;
use game::{Input, Level, Settings, Side, TimeLimit};

use crate::board::{Board, User};
use crate::calibration::{RECORD as CALIBRATION, odd_board};

/// A version 1 record from a build for Wood. Devices hold such records, so this must always load.
const RECORD: [u8; 28] = *b"GSTS\x01\x00\x00\x00\x07\x00\x00\x00\x02\x01\x0F\x02\x8F\x82\xFF\xF7\x33\xB6\xAF\x9C\x34\x96\xA4\x2F";
const STORED: Settings = Settings {
    opponent: Some(Level::Medium),
    side: Side::Black,
    clock: TimeLimit::RAPID,
    theme: Theme::Slate,
    pieces: PieceSet::DEFAULT,
    has_sound: false,
    input: Input::Tap,
};

/// Opens the menu, and taps these rows.
fn choose(user: &mut User<'_>, rows: &[i32]) {
    user.tap(Point::new(215, 272));
    rows.iter().for_each(|row| user.tap(Point::new(160, 50 + 35 * row)));
}

fn at_power_on(board: &Board) -> Settings {
    let mut settings = None;
    board.power_on(|user| settings = Some(user.settings));
    settings.unwrap()
}

#[test]
fn settings_survive_and_so_does_an_earlier_calibration() {
    let board = odd_board();
    board.flash.borrow_mut().data[..24].copy_from_slice(&CALIBRATION);
    board.power_on(|user| choose(user, &[1, 2, 3, 5]));
    let kept = at_power_on(&board);
    assert_eq!((kept.side, kept.clock, kept.input), (Side::Black, TimeLimit::BLITZ, Input::Tap));
    let mut from_wood = Theme::ALL.iter().cycle().skip_while(|theme| **theme != Theme::Wood);
    assert_eq!(Some(&kept.theme), from_wood.nth(1));
    assert_eq!(board.flash.borrow().data[..24], CALIBRATION);
}

#[test]
fn the_record_is_read_in_its_fixed_layout_and_never_when_corrupt() {
    let (board, unset) = (Board::default(), at_power_on(&Board::default()));
    board.flash.borrow_mut().data[0x2000..][..28].copy_from_slice(&RECORD);
    assert_eq!(at_power_on(&board), STORED);
    assert_eq!(
        at_power_on(&Board { theme: Theme::Gb, flash: board.flash.clone(), ..board }),
        Settings { theme: Theme::Gb, ..STORED }
    );
    for at in 0x2000..0x2000 + RECORD.len() {
        board.flash.borrow_mut().data[at] ^= 1;
        assert_eq!(at_power_on(&board), unset, "byte {at}");
        board.flash.borrow_mut().data[at] ^= 1;
    }
}

#[test]
fn a_version_2_record_holds_the_pieces_an_increment_and_either_way_of_moving() {
    const VERSION_2: [u8; 36] =
        *b"GSTS\x02\x00\x00\x00\x0C\x00\x00\x00\x02\x01\x03\x04\x8F\x82\xFF\xF7\
        \x33\xB6\xAF\x9C\x92\x54\xA9\xBE\x02\x00\x00\x00\x86\x36\x73\x9B";
    let board = Board::default();
    board.flash.borrow_mut().data[0x2000..][..28].copy_from_slice(&RECORD);
    // These go on to the set `fine`, from Rapid 15 to 3+2, and from tapping to either way.
    board.power_on(|user| choose(user, &[-1, 2, 2, 2, 5]));
    assert_eq!(board.flash.borrow().data[0x1000..][..36], VERSION_2);
    let clock = "3+2".parse().unwrap();
    let changed = Settings { pieces: PieceSet::Fine, clock, input: Input::Either, ..STORED };
    assert_eq!(at_power_on(&board), changed);
}

#[test]
fn a_power_cut_in_a_write_keeps_the_settings_before_it() {
    for written in [0, 13, 27, 35] {
        let board = Board::default();
        board.power_on(|user| choose(user, &[2, 2]));
        board.flash.borrow_mut().fails_after = Some(written);
        board.power_on(|user| choose(user, &[2, 2]));
        assert_eq!(at_power_on(&board).clock, TimeLimit::RAPID);
    }
}

#[test]
fn the_computer_answers_on_the_device() {
    Board::default().power_on(|user| {
        choose(user, &[0, 0]);
        user.tap(Point::new(120, 300));
        user.play("e2e4");
        user.wait(800);
        let after_e4 = Position::start().after("e2e4".parse().unwrap()).unwrap();
        let reached: Position = user.fen.parse().unwrap();
        if game::Opponent::IS_BUILT {
            let replies = after_e4.legal_moves();
            assert!(
                replies.iter().any(|reply| after_e4.after(*reply) == Some(reached)),
                "{reached}"
            );
        } else {
            assert_eq!(reached, after_e4);
        }
    });
}

#[test]
fn time_spent_calibrating_is_off_the_clock() {
    Board::default().power_on(|user| {
        choose(user, &[2]);
        user.tap(Point::new(120, 300));
        user.play("e2e4");
        user.press_boot();
        user.wait(301_000);
        user.press_boot();
        user.play("e7e5");
        assert_eq!(user.fen, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
    });
}
