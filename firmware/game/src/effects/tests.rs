use chess::{Game, Side};
use embedded_graphics::prelude::*;

use super::*;

const WHITE: Orientation = Orientation(Side::White);

/// Each capture with its shake in pixels and milliseconds, and its particles.
const CAPTURES: [(&str, &str, i32, u32, usize); 5] = [
    ("7k/8/8/8/p7/8/8/R6K", "a1a4", 2, 110, 16),
    ("7k/8/8/8/n7/8/8/R6K", "a1a4", 3, 160, 26),
    ("7k/8/8/8/b7/8/8/R6K", "a1a4", 3, 160, 26),
    ("7k/8/8/8/r7/8/8/R6K", "a1a4", 4, 200, 36),
    ("7k/8/8/8/q7/8/8/R6K", "a1a4", 5, 260, 46),
];

fn capture(fen: &str, mv: &str) -> Event {
    let played = Game::new(fen.parse().unwrap()).play(mv.parse().unwrap()).unwrap();
    Event::Moved { played, outcome: None }
}

fn after(fen: &str, mv: &str) -> Effects {
    let mut effects = Effects::new();
    effects.react(&capture(fen, mv), Arrival::Placed, WHITE);
    effects
}

fn flying(effects: &Effects) -> usize {
    effects.debris.visible_particles().iter().flatten().count()
}

/// The time at which `is_running` first turns false, in frames of this length.
fn lasts(mut effects: Effects, frame_ms: u32, is_running: impl Fn(&Effects) -> bool) -> u32 {
    let mut ms = 0;
    while is_running(&effects) {
        effects.advance(frame_ms, WHITE);
        ms += frame_ms;
    }
    ms
}

#[test]
fn each_victim_has_its_own_shake_and_debris_where_the_feature_is_on() {
    for (fen, mv, pixels, ms, particles) in CAPTURES {
        let effects = after(fen, mv);
        assert_eq!(flying(&effects), if cfg!(feature = "particles") { particles } else { 0 });
        let shake =
            (effects.shake.offset().x, lasts(effects, 1, |e| e.shake.offset() != Point::zero()));
        assert_eq!(shake, if cfg!(feature = "shake") { (pixels, ms) } else { (0, 0) });
    }
}

#[test]
fn a_quiet_move_has_no_effect() {
    let effects = after(CAPTURES[0].0, "a1a2");
    assert_eq!((flying(&effects), effects.shake.offset()), (0, Point::zero()));
}

#[test]
fn a_sliding_piece_strikes_as_it_lands() {
    let (fen, mv, ..) = CAPTURES[4];
    let mut effects = Effects::new();
    effects.react(&capture(fen, mv), Arrival::Sliding, WHITE);
    let mut heights = heapless::Vec::<i32, 9>::new();
    while let Some(slide) = &effects.slide {
        assert_eq!((flying(&effects), effects.shake.offset()), (0, Point::zero()));
        heights.push(slide.pieces(WHITE)[1].unwrap().center.y).unwrap();
        effects.advance(20, WHITE);
    }
    let [a1, a4] = ["a1", "a4"].map(|square| WHITE.center(square.parse().unwrap()).y);
    assert!(heights[0] == a1 && heights.is_sorted_by(|a, b| a > b) && heights[8] - a4 <= 2);
    let struck = after(fen, mv);
    assert_eq!(effects.debris.visible_particles(), struck.debris.visible_particles());
    assert_eq!(effects.shake.offset(), struck.shake.offset());
}

#[cfg(feature = "particles")]
mod with_particles {
    use super::*;
    use crate::layout;

    #[test]
    fn debris_lasts_as_long_at_25_as_at_500_frames_a_second() {
        for (fen, mv, _, _, particles) in CAPTURES {
            let [slow, fast] = [40, 2].map(|frame| lasts(after(fen, mv), frame, |e| flying(e) > 0));
            assert_eq!(
                slow,
                fast.next_multiple_of(40),
                "the same moment, seen in the next slow frame"
            );
            let first_gone = lasts(after(fen, mv), 2, |e| flying(e) == particles);
            assert!(first_gone >= 500 && fast <= 1100, "{first_gone} to {fast} ms");
        }
    }

    #[test]
    fn a_long_frame_takes_two_steps() {
        let (fen, mv, ..) = CAPTURES[4];
        let specks_after = |frames: &[u32]| {
            let mut effects = after(fen, mv);
            frames.iter().for_each(|ms| effects.advance(*ms, WHITE));
            effects.debris.visible_particles()
        };
        assert_eq!(specks_after(&[u32::MAX]), specks_after(&[40, 40]));
        assert_ne!(specks_after(&[u32::MAX]), specks_after(&[40]));
    }

    #[test]
    fn en_passant_debris_starts_on_the_victims_square() {
        let effects = after("7k/8/8/3pP3/8/8/8/7K w - d6", "e5d6");
        let d5 = layout::cell(WHITE.index("d5".parse().unwrap()));
        let on_d5 = |particle: &&debris::VisibleParticle| {
            d5.contains(Point::new(particle.x.into(), particle.y.into()))
        };
        assert_eq!(effects.debris.visible_particles().iter().flatten().filter(on_d5).count(), 16);
    }

    #[test]
    fn a_second_burst_fills_the_pool_and_no_more() {
        let (fen, mv, ..) = CAPTURES[4];
        let mut effects = after(fen, mv);
        effects.react(&capture(fen, mv), Arrival::Placed, WHITE);
        assert_eq!(flying(&effects), 50);
    }
}
