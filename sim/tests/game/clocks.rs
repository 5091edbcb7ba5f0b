//! Increments, and the warning that time is low.

use chess::{Position, Side};
use game::{App, Contest, Event, Level, Opponent, Settings};

use crate::*;

#[test]
fn each_timed_move_earns_the_increment() {
    let settings = Settings { clock: "3+2".parse().unwrap(), ..Settings::default() };
    let mut contest = Contest::new(Position::start(), &settings, 0);
    for (ms, mv, clocks) in [
        (9000, "e2e4", ["3:00", "3:00"]),
        (500, "e7e5", ["3:00", "3:02"]),
        (10_000, "g1f3", ["2:52", "3:02"]),
    ] {
        assert_eq!(contest.advance(ms), None);
        contest.play(mv.parse().unwrap()).unwrap();
        assert_eq!(Side::ALL.map(|side| contest.clock(side).unwrap().to_string()), clocks);
    }
    assert_eq!(contest.advance(181_499), None);
    assert_eq!(contest.advance(1), Some(Event::TimedOut));
}

/// Plays a script, and counts the separate sounds in it.
fn sounds(setup: Setup, script: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.wav");
    play_with(setup, &format!("wait 100; {script}")).save_sound(&path).unwrap();
    let samples = hound::WavReader::open(path).unwrap().into_samples::<i16>().map(Result::unwrap);
    let samples: Vec<i16> = samples.collect();
    samples.split(|sample| *sample != 0).filter(|silence| silence.len() > 500).count()
}

#[test]
fn low_time_sounds_once_until_the_clock_is_well_clear_again() {
    for (clock, warnings) in [("1+5", 1), ("1+20", 2)] {
        let setup = changed(START, |settings| settings.clock = clock.parse().unwrap());
        let script = "move e2e4; wait 31000; move e7e5; wait 500; move d2d4; wait 21000; move d7d5";
        assert_eq!(sounds(setup, script), 4 + warnings, "{clock}");
    }
}

#[test]
fn a_fallen_flag_and_a_resignation_are_heard() {
    let setup = changed(START, |settings| settings.clock = "1+0".parse().unwrap());
    assert_eq!(sounds(setup, "move e2e4; wait 60000"), 3);
    assert_eq!(sounds(setup, &format!("{RESIGN}; {RESIGN}")), 1);
}

#[test]
fn the_warning_costs_no_touch_and_is_not_given_for_the_computer() {
    let setup = changed(START, |settings| settings.clock = "1+0".parse().unwrap());
    for wait in (29_900..30_000).step_by(20) {
        let script = format!("move e2e4; wait {wait}; {RESIGN}; {RESIGN}");
        assert_eq!(play_with(setup, &script).report().status, "resigned", "{wait}");
    }

    let saved = play_with(setup, "move e2e4; move e7e5; move d2d4; wait 40000").app.save();
    for (opponent, event) in [(None, Some(Event::LowTime)), (Some(Level::Hard), None)] {
        let mut app =
            App::new(Setup { settings: Settings { opponent, ..setup.settings }, ..setup });
        assert!(app.restore(&saved));
        assert_eq!(app.update(20, None, &mut Opponent::new(1)), event);
    }
}
