//! The menu, and the free board.

use assets::board::PieceSet;
use chess::Side;
use game::{Input, Level, Settings, TimeLimit};

use crate::*;

const PLAY: &str = NEW_GAME;
const BACK: &str = RESIGN;
const TURN: &str = MENU;

fn placement(simulation: &Simulation) -> String {
    simulation.report().fen.rsplitn(3, ' ').last().unwrap().to_owned()
}

#[test]
fn each_row_steps_its_setting_and_the_board_turns_for_black() {
    let mut simulation = play(
        START,
        &format!(
            "{MENU}; {PIECES}; {OPPONENT}; {OPPONENT}; {SIDE}; {CLOCK}; {THEME}; {SOUND}; {INPUT}"
        ),
    );
    let expected = Settings {
        opponent: Some(Level::Medium),
        side: Side::Black,
        clock: TimeLimit::BLITZ,
        theme: Theme::Wood,
        pieces: PieceSet::Fine,
        has_sound: false,
        input: Input::Tap,
    };
    assert_eq!(*simulation.app.settings(), expected);
    more(&mut simulation, &format!("{DONE}; wait 1000; tap 105 195; tap 105 135"));
    assert_eq!(simulation.report().moves[1], "e5");
}

#[test]
fn every_theme_can_be_switched_to_live() {
    let mut simulation = play(START, "");
    let mut seen = Vec::new();
    for _ in Theme::ALL {
        more(&mut simulation, &format!("{MENU}; {THEME}; {DONE}"));
        let settings = *simulation.app.settings();
        assert!(
            simulation.panel.pixels()
                == Simulation::new(Setup { settings, ..Setup::default() }).panel.pixels()
        );
        seen.push(settings.theme);
    }
    assert!(Theme::ALL.iter().all(|theme| seen.contains(theme)));
}

#[test]
fn every_set_of_pieces_can_be_switched_to_live_and_is_drawn_as_its_preview() {
    let folder = tempfile::tempdir().unwrap();
    let mut simulation = play(START, "");
    for set in PieceSet::ALL {
        let picture = folder.path().join(format!("{}.png", set.name()));
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo.args(["xtask", "preview"]).arg(&picture).args(["Slate", "--pieces", set.name()]);
        assert!(cargo.output().unwrap().status.success());
        assert_shows(&simulation, &picture);
        more(&mut simulation, &format!("{MENU}; {PIECES}; {DONE}"));
    }
    assert!(simulation.panel.pixels() == play(START, "").panel.pixels());
}

#[test]
fn with_sound_off_nothing_is_heard() {
    let folder = tempfile::tempdir().unwrap();
    for (toggles, is_heard) in [(1, false), (2, true)] {
        let script = format!("{MENU}; {}{DONE}; move e2e4", format!("{SOUND}; ").repeat(toggles));
        play(START, &script).save_sound(&folder.path().join("a.wav")).unwrap();
        let mut wav = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
        assert_eq!(wav.samples::<i16>().any(|sample| sample.unwrap() != 0), is_heard);
    }
}

#[test]
fn tapping_selects_reselects_cancels_and_promotes() {
    let tapping = format!("{MENU}; {INPUT}; {DONE}");
    let simulation = play(START, &format!("{tapping}; tap 135 195; tap 105 195; tap 105 135"));
    assert_eq!(simulation.report().moves, ["d4"]);
    for cancel in ["tap 135 195", "tap 135 75", "tap 60 262"] {
        let simulation = play(START, &format!("{tapping}; tap 135 195; {cancel}; tap 135 135"));
        assert!(simulation.panel.pixels() == play(START, "").panel.pixels(), "{cancel}");
    }
    assert_eq!(play(PROMOTION, &format!("{tapping}; move b7a8n")).report().moves, ["bxa8=N"]);
}

#[test]
fn taking_back_restores_the_screen_the_trays_and_the_count_of_repetitions() {
    let (opening, undo) = ("move e2e4; move d7d5", format!("{MENU}; {TAKE_BACK}"));
    let undone = play(START, &format!("{opening}; move e4d5; {undo}"));
    assert!(undone.panel.pixels() == play(START, opening).panel.pixels());
    assert_eq!(undone.report().moves, ["e4", "d5"]);

    let shuffle = "move g1f3; move g8f6; move f3g1; move f6g8; ".repeat(2);
    let mut simulation = play(START, &format!("{shuffle}{undo}"));
    assert_eq!(simulation.report().status, "playing");
    more(&mut simulation, "move f6g8");
    assert_eq!(simulation.report().status, "repetition");
}

#[test]
fn the_last_128_plies_of_a_long_game_can_be_taken_back() {
    let mut contest = game::Contest::new(chess::Position::start(), &Settings::default(), 0);
    let (mut rng, mut past) = (fastrand::Rng::with_seed(2), Vec::new());
    for _ in 0..150 {
        past.push(contest.game().clone());
        contest.play(*rng.choice(&*contest.game().position().legal_moves()).unwrap()).unwrap();
    }
    while contest.take_back().is_some() {
        assert_eq!(Some(contest.game()), past.pop().as_ref());
    }
    assert_eq!(past.len(), 150 - 128);
}

#[test]
fn on_the_free_board_any_piece_goes_to_any_empty_square_or_off_it() {
    // The rook leaves, a knight leaps, a bishop cannot land on a pawn, and a spare rook arrives.
    let dragged =
        "down 15 225; drag 15 270; up; move g8d4; move c1b2; down 81 264; drag 225 105; up";
    let tapped = "tap 15 225; tap 15 270; move g8d4; tap 75 225; tap 45 195; tap 45 195; tap 81 264; tap 225 105";
    for (input, edits) in [("", dragged), (INPUT, tapped)] {
        let simulation =
            play(START, &format!("{MENU}; {input}; {FREE_BOARD}; {edits}; {TURN}; {PLAY}"));
        assert_eq!(
            placement(&simulation),
            "rnbqkb1r/pppppppp/8/7R/3n4/8/PPPPPPPP/1NBQKBNR b Kkq -"
        );
    }
}

#[test]
fn play_starts_only_from_a_legal_position_and_asks_before_losing_a_game() {
    let before = play(START, "move e2e4");
    let open = format!("move e2e4; {MENU}; {FREE_BOARD}");
    for illegal in [
        "down 135 15; drag 135 270; up",
        "move b1d6; down 15 15; drag 0 270; up; move a2a8",
        "move d8e2",
    ] {
        let simulation = play(START, &format!("{open}; {illegal}; {PLAY}; {PLAY}; {BACK}"));
        assert!(simulation.panel.pixels() == before.panel.pixels(), "{illegal}");
    }
    let mut simulation = play(START, &format!("{open}; move d8d4; {PLAY}"));
    assert_eq!(simulation.report().moves, ["e4"]);
    more(&mut simulation, &format!("{PLAY}; move d4e4"));
    assert_eq!(simulation.report().moves, ["Qxe4+"]);
}

#[test]
fn the_left_arrows_step_back() {
    let simulation = play(START, &format!("{MENU}; tap 80 50; tap 80 120; tap 80 120"));
    let settings = simulation.app.settings();
    assert_eq!((settings.opponent, settings.clock), (Some(Level::Hard), "10+5".parse().unwrap()));
}

#[test]
fn the_free_board_can_be_cleared_and_reset() {
    let open = format!("{MENU}; {FREE_BOARD}");
    let kings = "down 18 264; drag 15 225; up; down 18 281; drag 225 15; up";
    let cleared = play(START, &format!("{open}; tap 165 248; {kings}; {PLAY}"));
    assert_eq!(placement(&cleared), "7k/8/8/8/8/8/8/K7 w - -");
    let reset = play(PROMOTION, &format!("{open}; {TURN}; tap 213 248; {PLAY}; {PLAY}"));
    assert_eq!(reset.report().fen, START);
}

#[test]
fn clocks_leave_no_trace_on_the_free_board() {
    let edit = "down 50 264; drag 170 270; wait 2000; drag 120 130; up; wait 2000";
    let screen = |clock: &str| {
        let script = format!("{MENU}; {clock}; {DONE}; move e2e4; {MENU}; {FREE_BOARD}; {edit}");
        play(START, &script).panel.pixels().to_vec()
    };
    assert!(screen(CLOCK) == screen(""));
}
