//! The computer and the clocks, through touches and time.

use chess::Side;
use game::{Level, Settings, TimeLimit};

use crate::*;

fn against(level: Level, side: Side, clock: TimeLimit, seed: u32) -> Simulation {
    let settings = Settings { opponent: Some(level), side, clock, ..Settings::default() };
    Simulation::new(Setup { settings, seed, ..Setup::default() })
}

fn plies(simulation: &Simulation) -> usize {
    simulation.report().moves.len()
}

#[test]
fn it_starts_after_300_ms_and_its_pieces_cannot_be_moved() {
    let mut simulation = against(Level::Easy, Side::White, TimeLimit::NONE, 0);
    more(&mut simulation, "move e2e4; wait 280");
    assert_eq!(plies(&simulation), 1);
    more(&mut simulation, "wait 20");
    assert_eq!(plies(&simulation), 2);

    let mut simulation = against(Level::Hard, Side::White, TimeLimit::NONE, 0);
    more(&mut simulation, "move e2e4; move e7e5; move d2d4");
    assert_eq!(plies(&simulation), 1);
}

#[test]
fn it_plays_the_move_that_the_bare_search_finds() {
    for seed in 0..4 {
        let mut simulation = against(Level::Medium, Side::Black, TimeLimit::NONE, seed);
        more(&mut simulation, "wait 1000");
        let (start, mut search) = (chess::Position::start(), ::opponent::Search::new());
        search.start(&start, &[], Level::Medium.search_options(&start, seed));
        search.advance(u32::MAX);
        assert_eq!(Some(*simulation.app.game().position()), start.after(search.best().unwrap().mv));
    }
}

#[test]
fn the_clock_and_the_buttons_work_while_it_thinks() {
    let mut simulation = against(Level::Hard, Side::White, TimeLimit::BLITZ, 0);
    more(&mut simulation, "move e2e4; wait 500");
    assert_eq!(more(&mut simulation, "wait 1000"), 2 * 38 * 18, "one tick of one clock");
    more(&mut simulation, &format!("{RESIGN}; {RESIGN}; wait 9000"));
    assert_eq!(simulation.app.game().outcome().unwrap().winner(), Some(Side::Black));
    assert_eq!(plies(&simulation), 1);
}

#[test]
fn taking_back_undoes_its_answer_or_its_thinking() {
    let mut simulation = against(Level::Medium, Side::White, TimeLimit::NONE, 0);
    more(&mut simulation, &format!("move e2e4; wait 1000; {MENU}; {TAKE_BACK}"));
    assert_eq!((plies(&simulation), simulation.report().fen.as_str()), (0, START));
    more(
        &mut simulation,
        &format!("move e2e4; wait 400; {MENU}; wait 2000; {TAKE_BACK}; wait 2000"),
    );
    assert_eq!(plies(&simulation), 0);
    more(&mut simulation, "move a2a3; wait 1000");
    assert_eq!(plies(&simulation), 2);
}

#[test]
fn a_flag_falls_on_time_even_in_a_drag_and_not_before_the_first_move_or_in_the_menu() {
    for (fen, winner) in
        [("k7/p7/8/8/8/8/4P3/K7 w", Some(Side::White)), ("k7/p7/8/8/8/8/8/1K6 w", None)]
    {
        let mut simulation =
            play(fen, &format!("{MENU}; {CLOCK}; {DONE}; wait 400000; move e2e4; move b1a1"));
        more(
            &mut simulation,
            &format!("{MENU}; wait 400000; {CLOCK}; {CLOCK}; tap 80 120; tap 80 120; {DONE}"),
        );
        more(&mut simulation, "down 15 45; drag 15 75; wait 299000");
        assert_eq!(simulation.report().status, "playing");
        more(&mut simulation, &format!("wait 1000; up; {MENU}; {TAKE_BACK}"));
        assert_eq!((simulation.report().status, plies(&simulation)), ("timeout", 1));
        assert_eq!(simulation.app.game().outcome().unwrap().winner(), winner);
    }
}

#[test]
fn a_fallen_flag_is_a_draw_against_a_bishop_that_cannot_mate() {
    let script = format!("{MENU}; {CLOCK}; {DONE}; move b1c1; move h8h7; wait 301000");
    let report = play("6bk/8/8/8/8/8/8/KR6 w", &script).report();
    assert_eq!((report.moves.len(), report.status, report.winner), (2, "timeout", None));
}

#[test]
fn taking_back_to_the_start_stops_the_clocks_and_no_other_does() {
    for (moves, status) in [("move e2e4", "playing"), ("move e2e4; move e7e5", "timeout")] {
        let script = format!("{MENU}; {CLOCK}; {DONE}; {moves}; {MENU}; {TAKE_BACK}; wait 301000");
        assert_eq!(play(START, &script).report().status, status);
    }
}
