//! Filtering and debouncing.

use wires::Noise;

use crate::board::{Board, center};

fn quiet() -> Board {
    Board { noise: Noise::default(), ..Board::default() }
}

#[test]
fn noise_alone_neither_presses_nor_moves_a_held_piece() {
    Board::default().power_on(|user| {
        user.wait(5000);
        assert_eq!(user.pixel_bytes(), 153_600);
        assert!(!user.touch.chip.borrow().is_powered);
        user.hold(Some(center("e2")), 200);
        let lifted = user.pixel_bytes();
        user.wait(5000);
        assert!(lifted > 153_600);
        assert_eq!(user.pixel_bytes(), lifted);
    });
}

#[test]
fn one_frame_of_contact_is_not_a_press() {
    quiet().power_on(|user| {
        user.hold(Some(center("e2")), 10);
        user.hold(None, 200);
        assert_eq!(user.pixel_bytes(), 153_600);
    });
}

#[test]
fn a_short_dropout_or_a_bus_error_does_not_drop_the_piece() {
    quiet().power_on(|user| {
        user.carry(center("e2"), center("e3"));
        user.hold(None, 50);
        user.hold(Some(center("e3")), 20);
        for _ in 0..20 {
            user.touch.fails_after.set(Some(8));
            user.wait(10);
        }
        user.hold(Some(center("e4")), 50);
        user.hold(None, 100);
        assert!(user.shows("e2e4"), "{}", user.fen);
    });
}

#[test]
fn a_release_uses_the_last_good_position() {
    quiet().power_on(|user| {
        user.carry(center("e2"), center("e4"));
        // As a finger lifts, its last reading slides away.
        user.hold(Some(center("e3")), 10);
        user.hold(None, 100);
        assert!(user.shows("e2e4"), "{}", user.fen);
    });
}
