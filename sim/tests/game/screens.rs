//! Pictures of the main screens, for review with `cargo insta review`.

use assets::board::PieceSet;
use game::{Input, Layout};

use crate::*;

fn snapshot(name: &str, fen: &str, script: &str) {
    snapshot_of(name, &play(fen, script));
}

/// Takes a snapshot of the screen that a window starts with.
fn window_snapshot(name: &str, script: &str) {
    let setup = changed(START, |settings| {
        (settings.pieces, settings.input) = (PieceSet::Fine, Input::Either);
        settings.clock = "3+2".parse().unwrap();
    });
    snapshot_of(name, &play_with(Setup { layout: &Layout::WIDE, ..setup }, script));
}

fn snapshot_of(name: &str, simulation: &Simulation) {
    let png = simulation.panel.to_png(1).unwrap();
    insta::with_settings!({ prepend_module_to_snapshot => false }, {
        insta::assert_binary_snapshot!(&format!("{name}.png"), png);
    });
}

#[test]
fn dragging() {
    snapshot("dragging", START, &format!("{ITALIAN}; wait 1200; down 75 135; drag 48 172"));
}

#[test]
fn check() {
    snapshot("check", START, &format!("{ITALIAN}; move d1f3; wait 1200"));
}

#[test]
fn picker() {
    snapshot("picker", PROMOTION, "move b7a8; wait 500; down 195 120");
}

#[test]
fn mate() {
    snapshot("mate", START, &format!("{FOOLS_MATE}; wait 1500"));
}

#[test]
fn mid_capture() {
    snapshot(
        "mid-capture",
        START,
        "move e2e4; move d7d5; move e4d5; move d8d5; move b1c3; move a7a6; wait 900; move c3d5; wait 200",
    );
}

#[test]
fn asking() {
    snapshot("asking", START, &format!("move e2e4; {RESIGN}"));
}

#[test]
fn menu() {
    snapshot("menu", START, &format!("{MENU}; {OPPONENT}; {OPPONENT}; {CLOCK}"));
}

#[test]
fn clocks() {
    let tapping = format!("{MENU}; {CLOCK}; {CLOCK}; {INPUT}; {DONE}");
    snapshot("clocks", START, &format!("{tapping}; {ITALIAN}; wait 75000; tap 75 135"));
}

#[test]
fn free_board() {
    snapshot(
        "free-board",
        PROMOTION,
        &format!("{MENU}; {FREE_BOARD}; move b7b8; down 112 281; drag 120 130"),
    );
}

#[test]
fn move_list() {
    snapshot("move-list", START, &format!("{ITALIAN}; {MOVE_LIST}; wait 1200"));
}

#[test]
fn low_time() {
    snapshot("low-time", START, &format!("{MENU}; {CLOCK}; {DONE}; {ITALIAN}; wait 280000"));
}

#[test]
fn review() {
    snapshot(
        "review",
        START,
        &format!("{MENU}; {PIECES}; {DONE}; {ITALIAN}; {MOVE_LIST}; tap 70 77"),
    );
}

#[test]
fn window() {
    window_snapshot("window", &format!("{ITALIAN}; move d1f3; wait 7000; tap 165 45"));
}

#[test]
fn window_menu() {
    window_snapshot("window-menu", "move e2e4; tap 380 200");
}

#[test]
fn window_free_board() {
    window_snapshot("window-free-board", "tap 380 200; tap 380 200; tap 290 10");
}
