//! What each touch does to the game.

use chess::Side;
use game::Setup;
use sim::Simulation;

use crate::*;

fn moves(fen: &str, script: &str) -> String {
    play(fen, script).report().moves.join(" ")
}

#[test]
fn the_finger_aims_and_a_legal_release_moves() {
    // The piece is drawn over e5, but the finger is on e4.
    assert_eq!(moves(START, "down 135 195; drag 121 121; up"), "e4");
}

#[test]
fn any_other_release_puts_the_piece_back() {
    let untouched = play(START, "");
    for script in [
        "tap 135 195; tap 135 135",
        "move e2e5",
        "move e7e5",
        "move e4e5",
        "down 135 195; drag 135 135; drag -5 135; up",
        "down 135 195; drag 2147483647 -2147483648; up",
        "down 135 135; drag 135 195; drag 135 165; up",
        "drag 135 195; drag 135 135; up",
    ] {
        let simulation = play(START, script);
        assert_eq!(simulation.report().fen, START, "{script}");
        assert!(simulation.panel.pixels() == untouched.panel.pixels(), "{script}");
    }
}

#[test]
fn a_flipped_board_has_black_at_the_bottom() {
    let mut simulation = Simulation::new(Setup {
        settings: game::Settings { side: Side::Black, ..Default::default() },
        ..Setup::default()
    });
    more(&mut simulation, "down 105 45; drag 105 105; up; move c7c5");
    assert_eq!(simulation.report().moves, ["e4", "c5"]);
}

#[test]
fn the_picker_offers_queen_rook_bishop_and_knight() {
    for (x, letter) in [(45, 'Q'), (95, 'R'), (145, 'B'), (195, 'N')] {
        assert_eq!(moves(PROMOTION, &format!("move b7a8; tap {x} 120")), format!("bxa8={letter}"));
        assert_eq!(moves(PROMOTION, &format!("move b7b8{letter}")), format!("b8={letter}"));
    }
    assert_eq!(moves(PROMOTION, "move b7b8n; move g2g1r"), "b8=N g1=R+");
}

#[test]
fn a_tap_outside_the_picker_only_cancels() {
    for outside in ["tap 105 225", NEW_GAME, RESIGN, "wait 400; down 105 225; drag 135 225; up"] {
        let simulation = play(PROMOTION, &format!("move b7b8; {outside}"));
        assert!(simulation.panel.pixels() == play(PROMOTION, "").panel.pixels(), "{outside}");
    }
    assert_eq!(
        moves(PROMOTION, "move b7b8; wait 400; down 45 120; drag 95 120; up; tap 195 120"),
        "b8=N"
    );
}

#[test]
fn a_button_asks_before_it_throws_a_game_away() {
    let after = |script: &str| {
        let report = play(START, &format!("move e2e4; {script}")).report();
        (report.moves.len(), report.status)
    };
    assert_eq!(after(NEW_GAME), (1, "playing"));
    assert_eq!(after(&format!("{NEW_GAME}; {NEW_GAME}")), (0, "playing"));
    assert_eq!(after(RESIGN), (1, "playing"));
    assert_eq!(after(&format!("{RESIGN}; {RESIGN}; move e7e5")), (1, "resigned"));
    assert_eq!(
        after(&format!("{NEW_GAME}; {RESIGN}; {RESIGN}")),
        (1, "playing"),
        "NO, then asked anew"
    );
    assert_eq!(after(&format!("{RESIGN}; move e7e5; {RESIGN}")), (2, "playing"));
}

#[test]
fn a_finished_game_takes_no_move_and_restarts_at_once() {
    let mut simulation = play(START, &format!("{FOOLS_MATE}; move a2a3; {RESIGN}; {RESIGN}"));
    assert_eq!((simulation.report().status, simulation.report().moves.len()), ("checkmate", 4));
    more(&mut simulation, NEW_GAME);
    assert!(simulation.panel.pixels() == play(START, "").panel.pixels());
}

#[test]
fn the_end_of_a_drag_never_presses_a_button() {
    for from in ["135 45", "135 105", "60 250", "180 304"] {
        let script = format!("move e2e4; {NEW_GAME}; down {from}; drag 60 304; up");
        assert_eq!(moves(START, &script), "e4", "from {from}");
    }
}

#[test]
fn every_ending_has_its_status_and_its_own_status_line() {
    let shuffle = "move g1f3; move g8f6; move f3g1; move f6g8";
    let endings = [
        (START, String::new(), "playing"),
        (START, FOOLS_MATE.to_owned(), "checkmate"),
        ("7k/8/8/6Q1/8/8/8/K7", "move g5g6".to_owned(), "stalemate"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "move b1b2".to_owned(), "fifty_moves"),
        (START, format!("{shuffle}; {shuffle}"), "repetition"),
        ("7k/8/8/8/8/8/r7/K7", "move a1a2".to_owned(), "insufficient_material"),
        (START, format!("{RESIGN}; {RESIGN}"), "resigned"),
    ];
    let mut lines = std::collections::HashSet::new();
    for (fen, script, status) in endings {
        let simulation = play(fen, &script);
        assert_eq!(simulation.report().status, status);
        assert!(lines.insert(simulation.panel.pixels()[240 * 240..240 * 256].to_vec()), "{status}");
    }
}

#[test]
fn a_double_tap_does_not_press_what_its_first_tap_shows() {
    let twice = |at: &str, gap_ms: u32| format!("down {at}; up; wait {gap_ms}; down {at}; up");
    for at in ["60 304", "180 304", "215 272"] {
        let doubled = play(START, &format!("move e2e4; {}; wait 500", twice(at, 150)));
        let single = play(START, &format!("move e2e4; tap {at}"));
        assert!(doubled.panel.pixels() == single.panel.pixels(), "{at}");
    }
    let after_reading = play(START, &format!("move e2e4; {}", twice("180 304", 500)));
    assert_eq!(after_reading.report().status, "resigned");

    // DONE lies over RESIGN, and the picker opens under a second tap on the board.
    let left = play(START, &format!("move e2e4; {MENU}; wait 500; {}", twice("180 304", 150)));
    assert!(left.panel.pixels() == play(START, "move e2e4").panel.pixels());
    assert_eq!(moves(PROMOTION, "move b7b8; down 45 15; up; tap 195 120"), "b8=N");
}

#[test]
fn a_king_that_is_dropped_on_its_rook_castles_if_it_may() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQq";
    assert_eq!(moves(fen, "move e1h1; move e8h8; move e8a8"), "O-O O-O-O");
    assert_eq!(moves(fen, "move e1a1"), "O-O-O");
    assert_eq!(moves(fen, "move e1h8; move h1e1"), "");
}

#[test]
fn a_held_piece_stays_whole_on_the_screen() {
    let white = |script: &str| {
        let simulation = play("7k/8/8/8/8/8/8/R6K w", &format!("down 15 225; {script}"));
        let board = &simulation.panel.pixels()[..240 * 200];
        board.iter().filter(|&&color| color == Theme::Slate.color(assets::Role::WhiteBody)).count()
    };
    let dots = white("drag 100 300");
    let in_the_middle = white("drag 105 105");
    assert!(in_the_middle > dots);
    for finger in ["105 0", "105 -50", "239 105"] {
        assert_eq!(white(&format!("drag {finger}")), in_the_middle, "{finger}");
    }
}

#[test]
fn the_result_lifts_at_a_touch_and_takes_turns_with_the_moves() {
    let board = |script: &str| {
        play(START, &format!("{FOOLS_MATE}; wait 1000; {script}; wait 500")).panel.pixels()
            [..240 * 240]
            .to_vec()
    };
    let (result, moves, bare) = (board(""), board(RESIGN), board("tap 120 120"));
    assert!(result != moves && result != bare && moves != bare);
    assert!(board(&format!("{RESIGN}; {RESIGN}")) == result);
    assert!(board(&format!("{RESIGN}; tap 60 120")) == bare);
}

#[test]
fn the_move_list_turns_its_pages_and_stops_at_either_end() {
    let pawns = "abcdefg".chars().map(|file| {
        format!(
            "move {file}2{file}3; move {file}7{file}6; move {file}3{file}4; move {file}6{file}5; "
        )
    });
    let game = pawns.collect::<String>() + MOVE_LIST;
    let after =
        |taps: &str| play(START, &format!("{game}; {taps}; wait 500")).panel.pixels().to_vec();
    let (earlier, later) = ("tap 200 60", "tap 200 180");
    assert!(after(earlier) != after(""));
    assert!(after(&format!("{earlier}; {earlier}")) == after(earlier));
    assert!(after(&format!("{earlier}; {earlier}; {later}")) == after(""));
    assert!(after(later) == after(""));
}

#[test]
fn the_report_names_the_winner() {
    for (script, winner) in [
        (String::new(), None),
        (FOOLS_MATE.to_owned(), Some("black")),
        (format!("move e2e4; {RESIGN}; {RESIGN}"), Some("white")),
    ] {
        assert_eq!(play(START, &script).report().winner, winner);
    }
}
