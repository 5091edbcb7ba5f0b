//! Tests that a game survives power cuts.

use std::cell::RefCell;

use embedded_graphics::prelude::Point;
use game::SavedGame;
use wires::Flash;

use crate::board::{Board, User};

const RECORD_BYTES: usize = 400;
/// A game with en passant, an underpromotion and castling, long enough to go round the ring.
const GAME: &str = "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8n f8c5 g1f3 e8g8 f1a6 c5f2 \
    e1f2 a8a6 a2a3 h7h6 b2b3 g7g6 c2c3 b7b6 d2d3 h6h5 g2g3 g6g5";

fn with(flash: &Flash) -> Board {
    let mended = Flash { fails_after: None, erase_fails_after: None, ..flash.clone() };
    Board { flash: RefCell::new(mended), ..Board::default() }
}

fn at_power_on(flash: &Flash) -> SavedGame {
    let mut game = None;
    with(flash).power_on(|user| game = Some(user.game));
    game.unwrap()
}

/// Starts a board with `flash`, makes a move, and returns the flash afterwards.
fn after(flash: Flash, mv: &str) -> Flash {
    let board = Board { flash: RefCell::new(flash), ..Board::default() };
    board.power_on(|user| user.play(mv));
    board.flash.into_inner()
}

fn menu(user: &mut User<'_>, taps: &[(i32, i32)]) {
    user.tap(Point::new(215, 272));
    taps.iter().for_each(|&at| user.tap(at.into()));
}

#[test]
fn a_game_goes_on_as_if_the_power_had_never_gone() {
    let flash = GAME.split_whitespace().fold(Flash::BLANK, after);
    with(&flash).power_on(|user| {
        assert!(user.shows(GAME));
        (0..2).for_each(|_| menu(user, &[(60, 265)]));
        assert!(user.shows(GAME.strip_suffix(" g2g3 g6g5").unwrap()));
    });
    assert_eq!(flash.erases, [0, 0, 0, 2, 1, 1]);
}

#[test]
fn a_cut_in_any_write_or_erase_leaves_the_game_before_it_and_room_for_the_next() {
    let mut flash = Flash::BLANK;
    for (ply, mv) in GAME.split_whitespace().enumerate() {
        let whole = after(flash.clone(), mv);
        let (before, saved) = (at_power_on(&flash), at_power_on(&whole));
        assert!(before != saved);
        let in_writes = [1, 12, 13 * ply + 20, RECORD_BYTES - 1].map(|bytes| (Some(bytes), None));
        let in_erases = [0, 100, 2000].map(|bytes| (None, Some(bytes)));
        let erases = whole.erases != flash.erases;
        let cuts = in_writes.into_iter().chain(in_erases.into_iter().filter(|_| erases));
        for (fails_after, erase_fails_after) in cuts {
            let torn = after(Flash { fails_after, erase_fails_after, ..flash.clone() }, mv);
            assert!(at_power_on(&torn) == before, "{mv}: {fails_after:?} {erase_fails_after:?}");
            let again = after(with(&torn).flash.into_inner(), mv);
            assert!(at_power_on(&again) == saved, "{mv}: {fails_after:?} {erase_fails_after:?}");
        }
        flash = whole;
    }
}

#[test]
fn a_record_that_is_torn_or_corrupt_at_any_byte_gives_way_to_the_one_before() {
    let first = after(Flash::BLANK, "e2e4");
    let (before, second) = (at_power_on(&first), after(first, "e7e5"));
    for at in 0x3200..0x3200 + RECORD_BYTES {
        let (mut torn, mut corrupt) = (second.clone(), second.clone());
        torn.data[at..0x3400].fill(0xFF);
        corrupt.data[at] ^= 0x10;
        assert!(at_power_on(&torn) == before && at_power_on(&corrupt) == before, "{at:X}");
    }
}

#[test]
fn the_record_has_its_fixed_layout() {
    let board = Board::default();
    board.power_on(|user| {
        // The clock steps back to 5+3.
        menu(user, &[(80, 120), (80, 120), (80, 120), (120, 300)]);
        user.play("e2e4");
    });
    let record = &board.flash.borrow().data[0x3000..][..RECORD_BYTES];
    let fen = format!("{:96}", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    let five_minutes = 300_000_u32.to_le_bytes();
    let parts: [&[u8]; 10] = [
        b"GSTG\x02\0\0\0\x01\0\0\0",
        fen.as_bytes(),
        &[0; 15],
        &[5],
        &five_minutes,
        &five_minutes,
        &[0; 4],
        &[0x0C, 0x07],
        &[0; 254],
        &[3, 0, 0, 0],
    ];
    assert!(record.starts_with(&parts.concat()));
}

#[test]
fn clocks_keep_their_time_and_wait_for_a_move_and_an_ending_stands() {
    let board = Board::default();
    board.power_on(|user| {
        menu(user, &[(160, 120), (120, 300)]);
        user.play("e2e4");
        user.wait(290_000);
    });
    board.power_on(|user| {
        user.wait(60_000);
        user.play("e7e5 d2d4");
        assert!(user.fen.contains("3PP3"));
        // Black had 10 seconds, and is given back at most 15.
        user.wait(26_000);
    });
    board.power_on(|user| {
        user.play("d7d5");
        assert!(user.fen.contains("/pppp1ppp/8/4p3/3PP3/"), "{}", user.fen);
    });
}

#[test]
fn a_game_keeps_its_increment_and_the_time_that_it_has_earned() {
    const OPENING: &str = "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 d2d3 d7d6 a2a3 a7a6";
    // Black's five moves at 3+2 earn it ten seconds, less the time that they take.
    for (thinking_ms, is_in_time) in [(183_000, true), (191_000, false)] {
        let board = Board::default();
        board.power_on(|user| {
            menu(user, &[(80, 120), (80, 120), (80, 120), (80, 120), (120, 300)]);
            user.play(OPENING);
        });
        board.power_on(|user| {
            user.play("h2h3");
            user.wait(thinking_ms);
            user.play("h7h6");
            assert_eq!(user.fen.contains("/p1np1n1p/"), is_in_time, "{}", user.fen);
        });
    }
}
