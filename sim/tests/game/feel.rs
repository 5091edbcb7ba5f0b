//! How moves are made and shown: either way of moving, sliding, and the wait before a result.

use assets::Role;
use game::{Input, Level};

use crate::*;

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq";

fn either(fen: &str, script: &str) -> Simulation {
    play_with(changed(fen, |settings| settings.input = Input::Either), script)
}

fn has(simulation: &Simulation, name: &str, role: Role) -> bool {
    square(simulation, name).contains(&Theme::Slate.color(role))
}

#[test]
fn either_way_takes_drags_and_taps_in_any_mixture() {
    for (script, made) in [
        ("move e2e4", "e4"),
        ("tap 135 195; tap 135 135", "e4"),
        // A shaky click, and a drag that comes home, both select.
        ("down 135 195; drag 139 192; up; tap 135 135", "e4"),
        ("down 135 195; drag 135 100; drag 135 195; up; tap 135 135", "e4"),
        // Another piece takes over, and a selected one can still be dragged.
        ("tap 135 195; tap 105 195; tap 105 135", "d4"),
        ("tap 135 195; move d2d4; tap 135 135", "d4"),
        ("tap 135 195; move e2e3", "e3"),
        // A second tap, a tap on a square out of reach, and a refused drag put the piece back.
        ("tap 135 195; tap 135 195; tap 135 135", ""),
        ("tap 135 195; tap 135 75; tap 135 135", ""),
        ("tap 135 195; move e2e5; tap 135 135", ""),
    ] {
        assert_eq!(either(START, script).report().moves.join(" "), made, "{script}");
    }
    assert_eq!(either(CASTLING, "tap 135 225; tap 225 225").report().moves, ["O-O"]);
    assert_eq!(either(PROMOTION, "tap 45 45; tap 15 15; tap 195 120").report().moves, ["bxa8=N"]);
}

#[test]
fn either_way_edits_the_free_board() {
    // A spare queen is tapped in, a rook is tapped off, and a spare is dragged while a pawn waits.
    let edits = "tap 50 264; tap 105 105; tap 15 225; tap 100 248; \
        tap 15 195; down 112 281; drag 15 105; up";
    let script = format!("{MENU}; {FREE_BOARD}; {edits}; {NEW_GAME}; {NEW_GAME}");
    let simulation = either("4k3/8/8/8/8/8/P7/R3K3", &script);
    assert!(simulation.report().fen.starts_with("4k3/8/8/b2Q4/8/8/P7/4K3 w"));
}

#[test]
fn a_dragged_pieces_own_square_is_outlined_and_keeps_a_trace_of_it() {
    let simulation = play(START, "down 135 195; drag 15 105");
    assert!(has(&simulation, "e2", Role::Selected) && !has(&simulation, "e2", Role::WhiteBody));
    let mut colors = square(&simulation, "e2");
    colors.dedup();
    assert!(colors.len() > 100, "the square is empty");
}

#[test]
fn the_ring_of_a_recapture_is_as_plain_as_any_other() {
    let recapture = play(START, "move e2e4; move d7d5; move e4d5; wait 1200; down 105 15");
    let later = play("3qk3/8/8/3P4/8/8/8/4K3 b", "down 105 15");
    assert!(has(&later, "d5", Role::CaptureRing));
    assert!(square(&recapture, "d5") == square(&later, "d5"));
}

#[test]
fn a_tapped_piece_slides_and_a_dragged_one_does_not() {
    const ROOK: &str = "7k/8/8/8/8/8/8/R6K w";
    let landed = play(ROOK, "move a1a7");
    assert_eq!(more(&mut play(ROOK, "move a1a7"), "wait 1000"), 0);

    let mut tapped = either(ROOK, "tap 15 225; down 15 45; wait 60");
    assert!(has(&tapped, "a4", Role::WhiteBody) && !has(&tapped, "a7", Role::WhiteBody));
    more(&mut tapped, "wait 120");
    assert!(tapped.panel.pixels() == landed.panel.pixels());
}

#[test]
fn a_castling_rook_slides_past_a_king_that_was_dragged() {
    let mut simulation = play(CASTLING, "move e1c1");
    assert!(has(&simulation, "c1", Role::WhiteBody) && has(&simulation, "a1", Role::WhiteBody));
    assert!(!has(&simulation, "d1", Role::WhiteBody));
    more(&mut simulation, "wait 180");
    assert!(has(&simulation, "d1", Role::WhiteBody) && !has(&simulation, "a1", Role::WhiteBody));
}

#[test]
fn the_computers_piece_slides_to_a_victim_that_waits_for_it() {
    // Black's one legal move is to take the rook.
    let setup = changed("r6k/6pp/8/8/8/8/8/1R5K w", |it| it.opponent = Some(Level::Medium));
    let mut simulation = play_with(setup, "move b1b8");
    while simulation.report().moves.len() < 2 {
        more(&mut simulation, "wait 20");
    }
    assert!(has(&simulation, "a8", Role::BlackBody) && has(&simulation, "b8", Role::WhiteBody));
    more(&mut simulation, "wait 2000");
    assert!(!has(&simulation, "a8", Role::BlackBody) && !has(&simulation, "b8", Role::WhiteBody));
}

#[test]
fn a_mate_is_in_plain_sight_for_a_second_and_a_touch_does_not_cancel_the_result() {
    let mut simulation = play(START, &format!("{FOOLS_MATE}; tap 120 120; wait 940"));
    assert!(has(&simulation, "e1", Role::Check) && !has(&simulation, "d4", Role::Panel));
    more(&mut simulation, "wait 20");
    assert!(has(&simulation, "d4", Role::Panel));
    assert!(has(&play(START, &format!("{RESIGN}; {RESIGN}")), "d4", Role::Panel));
}

#[test]
fn undo_takes_back_as_the_menu_does_and_at_once() {
    let undone = play(START, &format!("{ITALIAN}; down 120 304; up; down 120 304; up"));
    let by_menu = play(START, &format!("{ITALIAN}; {MENU}; {TAKE_BACK}; {MENU}; {TAKE_BACK}"));
    assert_eq!(undone.report().moves.len(), 10);
    assert!(undone.panel.pixels() == by_menu.panel.pixels());
    for refused in [format!("{RESIGN}; {RESIGN}"), format!("{MENU}; {FREE_BOARD}"), RESIGN.into()] {
        assert_eq!(play(START, &format!("move e2e4; {refused}; {UNDO}")).report().moves, ["e4"]);
    }
}
