//! Filtering and debouncing.

use wires::Noise;

use crate::board::{Board, center};

fn quiet() -> Board {
    Board { noise: Noise::default(), ..Board::default() }
}

#[test]
fn noise_alone_neither_presses_nor_moves_a_held_piece() {
    Board::default().power_on(|hand| {
        hand.wait(5000);
        assert_eq!(hand.pixel_bytes(), 153_600);
        assert!(!hand.touch.chip.borrow().is_powered);
        hand.hold(Some(center("e2")), 200);
        let lifted = hand.pixel_bytes();
        hand.wait(5000);
        assert!(lifted > 153_600);
        assert_eq!(hand.pixel_bytes(), lifted);
    });
}

#[test]
fn one_frame_of_contact_is_not_a_press() {
    quiet().power_on(|hand| {
        hand.hold(Some(center("e2")), 10);
        hand.hold(None, 200);
        assert_eq!(hand.pixel_bytes(), 153_600);
    });
}

#[test]
fn a_short_dropout_or_a_bus_error_does_not_drop_the_piece() {
    quiet().power_on(|hand| {
        hand.carry(center("e2"), center("e3"));
        hand.hold(None, 50);
        hand.hold(Some(center("e3")), 20);
        for _ in 0..20 {
            hand.touch.fails_after.set(Some(8));
            hand.wait(10);
        }
        hand.hold(Some(center("e4")), 50);
        hand.hold(None, 100);
        assert!(hand.shows("e2e4"), "{}", hand.fen);
    });
}

#[test]
fn a_release_uses_the_last_good_position() {
    quiet().power_on(|hand| {
        hand.carry(center("e2"), center("e4"));
        // As a finger lifts, its last reading slides away.
        hand.hold(Some(center("e3")), 10);
        hand.hold(None, 100);
        assert!(hand.shows("e2e4"), "{}", hand.fen);
    });
}
