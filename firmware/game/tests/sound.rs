//! The cues' pitch and length, measured from their samples.

use chess::Game;
use game::{Event, Synth};

fn samples(fen: &str, mv: &str) -> Vec<f64> {
    let mut game = Game::new(fen.parse().unwrap());
    let played = game.play(mv.parse().unwrap()).unwrap();
    cue_of(Event::Moved { played, outcome: game.outcome() })
}

fn cue_of(event: Event) -> Vec<f64> {
    let mut synth = Synth::new();
    synth.react(&event);
    std::iter::from_fn(|| (!synth.is_silent()).then(|| synth.sample().into())).collect()
}

/// White's rook can move quietly, take the knight, or mate on the back rank.
const FEN: &str = "6k1/5ppp/8/8/8/8/7K/R1n5";

#[cfg(not(feature = "sound"))]
#[test]
fn without_the_feature_the_synthesiser_is_empty_and_silent() {
    assert!(samples(FEN, "a1a8").is_empty());
    assert_eq!((size_of::<Synth>(), Synth::new().sample()), (0, 0));
}

#[cfg(feature = "sound")]
mod cues {
    use std::f64::consts::TAU;
    use std::ops::Range;

    use super::*;

    const RATE: f64 = game::SAMPLE_RATE as f64;

    fn part(samples: &[f64], ms: Range<usize>) -> &[f64] {
        let at = |ms| (ms as f64 * RATE / 1000.0) as usize;
        &samples[at(ms.start)..at(ms.end).min(samples.len())]
    }

    fn length_ms(samples: &[f64]) -> f64 {
        (samples.len() as f64 / RATE * 1000.0).round()
    }

    fn peak(samples: &[f64]) -> f64 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The strongest whole frequency in a band, by a Fourier transform under a Hann window.
    fn pitch(samples: &[f64], band: Range<u32>) -> f64 {
        let strength = |hertz: f64| {
            let (re, im) = samples.iter().enumerate().fold((0.0, 0.0), |(re, im), (at, sample)| {
                let weighted = sample * (1.0 - (TAU * at as f64 / samples.len() as f64).cos());
                let (sin, cos) = (TAU * hertz * at as f64 / RATE).sin_cos();
                (re + weighted * cos, im + weighted * sin)
            });
            f64::hypot(re, im)
        };
        let scored = band.map(f64::from).map(|hertz| (strength(hertz), hertz));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }

    /// Asserts that the pitch is within a third of a semitone of `hertz`.
    #[track_caller]
    fn assert_pitch(samples: &[f64], ms: Range<usize>, band: Range<u32>, hertz: f64) {
        let heard = pitch(part(samples, ms), band);
        assert!((heard / hertz - 1.0).abs() < 0.02, "{heard} Hz, not {hertz}");
    }

    fn slide(from: f64, to: f64, share: f64) -> f64 {
        from * (to / from).powf(share)
    }

    #[test]
    fn a_move_is_a_quiet_glide_from_g4_to_d4() {
        let cue = samples(FEN, "a1a2");
        assert_eq!(length_ms(&cue), 55.0);
        assert_pitch(&cue, 0..16, 100..1000, slide(392.0, 293.66, 8.0 / 55.0));
        assert_pitch(&cue, 36..52, 100..1000, slide(392.0, 293.66, 44.0 / 55.0));
        assert!(peak(&cue) < peak(&samples(FEN, "a1c1")) / 2.0);
    }

    #[test]
    fn a_capture_is_noise_over_an_exponential_fall_from_260_to_90() {
        let cue = samples(FEN, "a1c1");
        assert_eq!(length_ms(&cue), 200.0);
        for middle in [20, 100, 170] {
            assert_pitch(
                &cue,
                middle - 20..middle + 20,
                50..600,
                slide(260.0, 90.0, middle as f64 / 200.0),
            );
        }
        let jumps =
            |ms| part(&cue, ms).windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 500.0).count();
        assert!(jumps(0..30) > 10 * jumps(70..100));
    }

    #[test]
    fn check_is_a_quarter_pulse_on_d5_then_a5_over_the_moves_own_cue() {
        for (fen, quiet_fen) in [
            ("7k/8/8/8/8/8/6K1/R7", "8/7k/8/8/8/8/6K1/R7"),
            ("n6k/8/8/8/8/8/6K1/R7", "n7/7k/8/8/8/8/6K1/R7"),
        ] {
            let mut check = samples(fen, "a1a8");
            check
                .iter_mut()
                .zip(samples(quiet_fen, "a1a8"))
                .for_each(|(both, under)| *both -= under);
            assert_eq!(length_ms(&check), 280.0);
            assert_pitch(&check, 0..110, 100..1000, 587.33);
            assert_pitch(&check, 110..280, 100..1000, 880.0);
            let high = check.iter().filter(|sample| **sample > 0.0).count() as f64;
            assert!((high / check.len() as f64 - 0.25).abs() < 0.01);
        }
    }

    #[test]
    fn checkmate_steps_down_over_a_low_triangle_and_plays_nothing_else() {
        let cue = samples(FEN, "a1a8");
        assert_eq!(length_ms(&cue), 900.0);
        for (step, hertz) in [523.25, 415.3, 349.23, 261.63].into_iter().enumerate() {
            assert_pitch(&cue, step * 160..step * 160 + 100, 200..1000, hertz);
        }
        assert_pitch(&cue, 0..300, 50..200, 130.81);
        assert_eq!(cue, samples("n5k1/5ppp/8/8/8/8/7K/R7", "a1a8"), "a capture adds nothing to it");
    }

    #[test]
    fn low_time_is_three_pips_on_e6() {
        let cue = cue_of(Event::LowTime);
        assert_eq!(length_ms(&cue), 330.0);
        for start in [0, 110, 220] {
            assert_pitch(&cue, start..start + 100, 500..2000, 1318.51);
            let [loud, faded] = [5, 105].map(|ms| peak(part(&cue, start + ms..start + ms + 4)));
            assert!(faded < loud / 4.0, "{faded} after {loud}");
        }
    }

    #[test]
    fn a_fallen_flag_is_a_buzz_of_two_low_tones() {
        let cue = cue_of(Event::TimedOut);
        assert_eq!(length_ms(&cue), 650.0);
        assert_pitch(&cue, 0..600, 100..226, 220.0);
        assert_pitch(&cue, 0..600, 227..400, 233.08);
    }

    #[test]
    fn a_resignation_falls_through_a_minor_chord() {
        let cue = cue_of(Event::Resigned);
        assert_eq!(length_ms(&cue), 760.0);
        for (step, hertz) in [329.63, 261.63, 220.0].into_iter().enumerate() {
            assert_pitch(&cue, step * 180..step * 180 + 150, 100..1000, hertz);
        }
    }
}
