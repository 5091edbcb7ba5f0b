//! Looking at a game's earlier positions, from the list of its moves.

use chess::Square;
use game::{Layout, Level};

use crate::*;

const EARLIER: &str = NEW_GAME;
const LATER: &str = RESIGN;
const NOW: &str = UNDO;
/// White's first move in the list, and Black's fourth.
const FIRST_MOVE: &str = "tap 70 26";
const EIGHTH_PLY: &str = "tap 130 77";

/// Returns the middle of every square, which leaves out the outlines and the frame.
fn pieces(simulation: &Simulation) -> Vec<Vec<assets::Color>> {
    let middle = |at: Square| square(simulation, &at.to_string())[20 * 30..][4..26].to_vec();
    Square::all().map(middle).collect()
}

/// Returns what [`pieces`] gives once this many half-moves of [`ITALIAN`] have been played.
fn after(plies: usize) -> Vec<Vec<assets::Color>> {
    let moves: Vec<&str> = ITALIAN.split(';').take(plies).collect();
    pieces(&play(START, &format!("{}; wait 1200", moves.join(";"))))
}

fn looking(taps: &str) -> Simulation {
    play(START, &format!("{ITALIAN}; wait 1200; {MOVE_LIST}; {taps}"))
}

#[test]
fn a_tap_on_a_move_shows_its_position_and_the_buttons_step_from_there() {
    for (taps, plies) in [
        (EIGHTH_PLY.to_owned(), 8),
        (format!("{EIGHTH_PLY}; {LATER}"), 9),
        (format!("{EIGHTH_PLY}; {MOVE_LIST}; {FIRST_MOVE}"), 1),
        (format!("{FIRST_MOVE}; {EARLIER}; {EARLIER}; {EARLIER}"), 0),
        (format!("{EIGHTH_PLY}; {}", [LATER; 8].join(";")), 12),
    ] {
        let simulation = looking(&taps);
        assert!(pieces(&simulation) == after(plies), "{taps}");
        let report = simulation.report();
        assert_eq!((report.moves.len(), report.status), (12, "playing"), "{taps}");
    }
}

#[test]
fn every_way_back_leaves_the_game_as_it_was() {
    let game = play(START, &format!("{ITALIAN}; wait 1200"));
    // The drag is of a piece that could move in either position.
    for back in [NOW, "down 15 195; drag 15 165; up", &format!("{MENU}; {DONE}")] {
        let simulation = looking(&format!("{EIGHTH_PLY}; {back}"));
        assert!(simulation.panel.pixels() == game.panel.pixels(), "{back}");
    }
    assert!(looking("tap 130 111").panel.pixels() == game.panel.pixels(), "the last move");
    for hidden_by in ["", EIGHTH_PLY] {
        assert_eq!(looking(&format!("{hidden_by}; move b1c3")).report().moves[12], "Nc3");
    }
}

#[test]
fn the_game_goes_on_behind_a_review_which_only_its_end_interrupts() {
    let setup = changed(START, |settings| settings.opponent = Some(Level::Easy));
    let opening = "move e2e4; wait 1000; move d2d4";
    let mut looking = play_with(setup, &format!("{opening}; {MOVE_LIST}; {FIRST_MOVE}; wait 3000"));
    assert!(looking.report().moves.len() == 4 && pieces(&looking) == after(1));
    more(&mut looking, NOW);
    assert!(
        looking.panel.pixels() == play_with(setup, &format!("{opening}; wait 3000")).panel.pixels()
    );

    let timed = changed(START, |settings| settings.clock = "1+0".parse().unwrap());
    // The finger is on EARLIER as the flag falls, and must not find REMATCH there when it lifts.
    let script = format!("move e2e4; move e7e5; {MOVE_LIST}; {FIRST_MOVE}; wait 500; down 60 304");
    assert_eq!(play_with(timed, &format!("{script}; wait 60000; up")).report().status, "timeout");
}

#[test]
fn a_review_keeps_its_position_when_a_long_games_oldest_move_is_dropped() {
    let mut simulation = play(START, "");
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..141 {
        let mv = *rng.choice(&*simulation.app.game().position().legal_moves()).unwrap();
        more(&mut simulation, &format!("move {mv}"));
    }
    more(&mut simulation, &format!("{MENU}; {OPPONENT}; {DONE}"));
    simulation.app.browse(-5);
    more(&mut simulation, "wait 20");
    let shown = pieces(&simulation);
    more(&mut simulation, &format!("wait 1000; {LATER}; {EARLIER}"));
    assert!(simulation.report().moves.len() == 142 && pieces(&simulation) == shown);
}

#[test]
fn a_list_that_black_began_and_that_is_scrolled_gives_the_move_under_the_finger() {
    let setup = Setup { layout: &Layout::WIDE, ..changed(&START.replace(" w ", " b "), |_| ()) };
    let pawns = "abcdef".chars().map(|file| {
        format!(
            "move {file}7{file}6; move {file}2{file}3; move {file}6{file}5; move {file}3{file}4"
        )
    });
    let game = pawns.collect::<Vec<_>>().join(";");
    let upto = |plies: usize| {
        let moves: Vec<&str> = game.split(';').take(plies).collect();
        pieces(&play_with(setup, &moves.join(";")))
    };
    // Thirteen rows have moves, and the last nine show.
    let (white_on_top, black_on_top, up) = ("tap 300 32", "tap 360 32", "tap 420 50");
    for (taps, plies) in [
        (white_on_top.to_owned(), 8),
        (format!("{up}; {black_on_top}"), 1),
        (format!("{up}; {white_on_top}"), 24),
    ] {
        assert!(pieces(&play_with(setup, &format!("{game}; {taps}"))) == upto(plies), "{taps}");
    }

    // Keys step through the game, and the list follows them.
    let mut simulation = play_with(setup, &game);
    for (step, plies) in [(-1, 23), (isize::MIN, 0), (2, 2), (isize::MAX, 24)] {
        simulation.app.browse(step);
        more(&mut simulation, "wait 20");
        assert!(pieces(&simulation) == upto(plies), "{step}");
    }
    assert!(simulation.panel.pixels() == play_with(setup, &game).panel.pixels());
}
