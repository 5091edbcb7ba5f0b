//! Calibrating, and what is left of it after the power goes.

use embedded_graphics::prelude::Point;
use wires::{Flash, Noise};

use crate::board::{Board, Film, User, center};

/// A film with exchanged axes and a narrow range, mounted a little askew.
const ODD_FILM: Film = |at| [3600 - at.y * 10 + at.x / 3, 500 + at.x * 13 + at.y / 4];

/// A version 1 record for `ODD_FILM`. Devices hold such records, so this must always load.
pub const RECORD: [u8; 24] =
    *b"GSTC\x01\0\0\0\xD8\x0C\x34\x03\x18\x0D\xF4\x0C\xD8\x02\x74\x03\x4E\x02\x3C\xA6";

pub fn odd_board() -> Board {
    Board { film: ODD_FILM, ..Board::default() }
}

/// Finds the cross, as the centre of everything that is drawn above or below the text.
fn cross(user: &User<'_>) -> Point {
    let screen = user.screen();
    let inked = (0..240 * 320)
        .filter(|at| screen[*at as usize] != screen[0] && !(100..220).contains(&(at / 240)));
    let points: Vec<Point> = inked.map(|at| Point::new(at % 240, at / 240)).collect();
    points.iter().fold(Point::zero(), |sum, point| sum + *point) / points.len() as i32
}

fn calibrate(user: &mut User<'_>) {
    user.press_boot();
    for _ in 0..3 {
        user.tap(cross(user));
    }
}

fn touch_is_accurate(board: &Board) -> bool {
    // Erase the saved game, so that the board starts a new one.
    board.flash.borrow_mut().data[0x3000..].fill(0xFF);
    let mut is_accurate = false;
    board.power_on(|user| {
        user.play("a2a4");
        is_accurate = user.fen.starts_with("rnbqkbnr/pppppppp/8/8/P7/8/1PPPPPPP/");
    });
    is_accurate
}

#[test]
fn three_touches_mend_an_odd_panel_now_and_after_a_power_cycle() {
    let board = odd_board();
    assert!(!touch_is_accurate(&board));
    board.power_on(|user| {
        calibrate(user);
        user.play("h2h4 a7a5 h1h3 a8a6");
        assert!(user.shows("h2h4 a7a5 h1h3 a8a6"));
    });
    assert!(touch_is_accurate(&board));
}

#[test]
fn the_record_is_written_and_read_in_its_fixed_layout() {
    let board = Board { noise: Noise::default(), ..odd_board() };
    board.flash.borrow_mut().data.fill(0x12);
    board.power_on(calibrate);
    assert_eq!(board.flash.borrow().data[..24], RECORD);
    assert!(touch_is_accurate(&board));
}

#[test]
fn a_corrupt_record_falls_back_to_the_defaults() {
    for at in 0..RECORD.len() {
        let board = Board::default();
        board.flash.borrow_mut().data[..24].copy_from_slice(&RECORD);
        assert!(at > 0 || !touch_is_accurate(&board), "the whole record is for another film");
        board.flash.borrow_mut().data[at] ^= 1 << (at % 8);
        assert!(touch_is_accurate(&board), "byte {at}");
    }
}

#[test]
fn a_torn_record_falls_back_to_the_defaults() {
    for written in [0, 4, 9, 20, 23] {
        let torn = odd_board();
        *torn.flash.borrow_mut() = Flash { fails_after: Some(written), ..Flash::BLANK };
        torn.power_on(|user| {
            calibrate(user);
            user.play("e2e4");
            assert!(user.shows("e2e4"), "it holds while the power is on");
        });
        assert!(
            touch_is_accurate(&Board { flash: torn.flash, ..Board::default() }),
            "{written} bytes"
        );
    }
}

#[test]
fn touches_that_cannot_be_right_start_again_and_boot_cancels() {
    let board = Board::default();
    board.power_on(|user| {
        user.play("e2e4");
        user.lcd_fails_after.set(Some(100));
        user.press_boot();
        let first = cross(user);
        for step in 1..=3 {
            user.tap(Point::new(50, 70) * step);
        }
        assert_eq!((cross(user), first), (Point::new(24, 32), Point::new(24, 32)));
        user.press_boot();
        user.play("e7e5");
        assert!(user.shows("e2e4 e7e5"));
    });
    assert!(board.flash.borrow().data[..0x3000] == Flash::BLANK.data[..0x3000]);
}

#[test]
fn boot_does_not_interrupt_a_drag() {
    Board::default().power_on(|user| {
        user.carry(center("e2"), center("e3"));
        user.press_boot();
        user.hold(Some(center("e4")), 100);
        user.hold(None, 100);
        assert!(user.shows("e2e4"));
    });
}
