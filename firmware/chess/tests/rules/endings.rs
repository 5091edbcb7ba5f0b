//! Every way that a game ends, and the near misses.

use chess::{Game, Outcome, Side};

use crate::{START, mv, position};

const WHITE_MATES: Option<Outcome> = Some(Outcome::Checkmate { winner: Side::White });
const REPETITION: Option<Outcome> = Some(Outcome::Repetition);

/// Plays the moves. A finished game refuses moves, so this also shows that none but the last ended
/// it.
fn play(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        assert!(game.play(mv(text)).is_some(), "{text} refused in {game:?}");
    }
    game
}

fn outcome(fen: &str, moves: &str) -> Option<Outcome> {
    play(fen, moves).outcome()
}

#[test]
fn either_side_can_mate() {
    assert_eq!(outcome(START, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"), WHITE_MATES);
    let black_mates = Some(Outcome::Checkmate { winner: Side::Black });
    assert_eq!(outcome(START, "f2f3 e7e5 g2g4 d8h4"), black_mates);
}

#[test]
fn en_passant_can_be_the_only_way_out_of_mate() {
    let game = play("5B2/8/5K2/7k/7p/7P/6P1/8 w", "g2g4");
    assert_eq!(*game.position().legal_moves(), [mv("h4g3")]);
    assert_eq!(game.outcome(), None);
}

#[test]
fn no_move_and_no_check_is_stalemate() {
    assert_eq!(outcome("7k/8/8/6Q1/8/8/8/K7 w", "g5g6"), Some(Outcome::Stalemate));
}

#[test]
fn the_hundredth_quiet_half_move_draws() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 98 80";
    assert_eq!(outcome(fen, "a1a2"), None);
    assert_eq!(outcome(fen, "a1a2 h8g8"), Some(Outcome::FiftyMoves));
}

#[test]
fn mate_on_the_hundredth_half_move_wins() {
    assert_eq!(outcome("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8"), WHITE_MATES);
}

#[test]
fn only_captures_and_pawn_moves_restart_the_count() {
    let fen = "4k3/8/8/n7/8/8/6P1/R3K2R w K - 99 80";
    assert_eq!(outcome(fen, "a1a5"), None);
    assert_eq!(outcome(fen, "g2g3"), None);
    assert_eq!(outcome(fen, "e1g1"), Some(Outcome::FiftyMoves));
}

#[test]
fn a_full_fifty_moves_fit_in_the_history() {
    // Laps of 7 and 8 squares line up again only after 56 moves, so nothing repeats.
    let lap = |moves: &'static str| moves.split(' ').cycle().take(50);
    let white = lap("a2b2 b2c2 c2d2 d2e2 e2f2 f2g2 g2a2");
    let black = lap("a7b7 b7c7 c7d7 d7e7 e7e6 e6b6 b6a6 a6a7");
    let moves: Vec<_> = white.zip(black).flat_map(<[_; 2]>::from).collect();
    assert_eq!(outcome("7k/r7/8/8/8/8/R7/7K w", &moves.join(" ")), Some(Outcome::FiftyMoves));
}

#[test]
fn the_third_occurrence_draws() {
    assert_eq!(outcome(START, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2)), REPETITION);
    let by_other_routes = "g1f3 g8f6 f3g1 f6g8 b1c3 b8c6 g1h3 g8h6 c3b1 c6b8 h3g1 h6g8";
    assert_eq!(outcome(START, by_other_routes), REPETITION);
}

#[test]
fn the_same_board_with_the_other_side_to_move_is_no_repetition() {
    let lose_a_move_twice = "a1a2 h8g8 a2a3 g8h8 a3a1 h8g8 a1a2 g8h8 a2a3 h8g8 a3a1 g8h8";
    assert_eq!(outcome("7k/8/8/8/8/8/8/R3K3 w", lose_a_move_twice), None);
}

#[test]
fn en_passant_tells_positions_apart_only_where_it_is_legal() {
    let twice_around = format!("e2e4 {}", "d8c8 h1g1 c8d8 g1h1 ".repeat(2));
    let no_capturer = "3k4/8/8/8/8/8/4P3/R6K w";
    let pinned_capturer = "3k4/8/8/8/3p4/8/4P3/3R3K w";
    let free_capturer = "3k4/8/8/8/3p4/8/4P3/R6K w";
    assert_eq!(outcome(no_capturer, &twice_around), REPETITION);
    assert_eq!(outcome(pinned_capturer, &twice_around), REPETITION);
    assert_eq!(outcome(free_capturer, &twice_around), None);
    assert_eq!(outcome(free_capturer, &format!("{twice_around} d8c8")), REPETITION);
}

#[test]
fn lost_castling_rights_tell_positions_apart() {
    let twice_around = "h1g1 e8d8 g1h1 d8e8 ".repeat(2);
    assert_eq!(outcome("4k3/8/8/8/8/8/8/4K2R w -", &twice_around), REPETITION);
    assert_eq!(outcome("4k3/8/8/8/8/8/8/4K2R w K", &twice_around), None);
    assert_eq!(outcome("4k3/8/8/8/8/8/8/4K2R w K", &format!("{twice_around} h1g1")), REPETITION);
}

#[test]
fn material_that_cannot_mate_draws() {
    for (case, fen) in [
        ("bare kings", "4k3/8/8/8/8/8/8/4K3"),
        ("a white knight", "4k3/8/8/8/8/8/8/1N2K3"),
        ("a black knight", "1n2k3/8/8/8/8/8/8/4K3"),
        ("a dark bishop", "4k3/8/8/8/8/8/8/2B1K3"),
        ("a light bishop", "2b1k3/8/8/8/8/8/8/4K3"),
        ("a dark bishop each", "4kb2/8/8/8/8/8/8/2B1K3"),
        ("many light bishops", "b1b1k3/8/8/8/8/8/8/1B1BKB2"),
    ] {
        assert_eq!(outcome(fen, ""), Some(Outcome::InsufficientMaterial), "{case}");
    }
}

#[test]
fn material_that_could_mate_with_help_plays_on() {
    for (case, fen) in [
        ("a pawn", "4k3/8/8/8/8/8/P7/4K3"),
        ("a rook", "4k3/8/8/8/8/8/8/R3K3"),
        ("a queen", "3qk3/8/8/8/8/8/8/4K3"),
        ("two knights", "4k3/8/8/8/8/8/8/1N2K1N1"),
        ("a knight each", "1n2k3/8/8/8/8/8/8/1N2K3"),
        ("knight against bishop", "2b1k3/8/8/8/8/8/8/1N2K3"),
        ("a pair of bishops", "4k3/8/8/8/8/8/8/2B1KB2"),
        ("opposite bishops", "2b1k3/8/8/8/8/8/8/2B1K3"),
        ("bishop against pawn", "4k3/p7/8/8/8/8/8/2B1K3"),
    ] {
        assert_eq!(outcome(fen, ""), None, "{case}");
    }
}

#[test]
fn a_capture_or_an_underpromotion_can_leave_too_little() {
    let draw = Some(Outcome::InsufficientMaterial);
    assert_eq!(outcome("4k3/8/8/8/8/8/4r3/4K3 w", "e1e2"), draw);
    assert_eq!(outcome("8/P6k/8/8/8/8/8/4K3 w", "a7a8n"), draw);
    assert_eq!(outcome("8/P6k/8/8/8/8/8/4K3 w", "a7a8r"), None);
}

#[test]
fn a_finished_position_has_its_outcome_at_once() {
    assert_eq!(outcome("R6k/8/6K1/8/8/8/8/8 b - - 120 90", ""), WHITE_MATES);
    assert_eq!(outcome("7k/8/6Q1/8/8/8/8/K7 b", ""), Some(Outcome::Stalemate));
    assert_eq!(outcome("7k/8/8/8/8/8/8/KR6 w - - 65535 1", ""), Some(Outcome::FiftyMoves));
}

#[test]
fn the_side_to_move_resigns() {
    for (moves, winner) in [("", Side::Black), ("e2e4", Side::White)] {
        let mut game = play(START, moves);
        game.resign(game.position().side_to_move());
        assert_eq!(game.outcome(), Some(Outcome::Resigned { winner }));
    }
}

#[test]
fn nothing_changes_a_finished_game() {
    let finished = play(START, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2));
    let mut game = finished.clone();
    assert_eq!(game.play(mv("e2e4")), None);
    game.resign(Side::White);
    game.time_out();
    assert_eq!(game, finished);
}

#[test]
fn a_fallen_flag_loses_unless_the_other_king_is_bare() {
    for (fen, winner) in
        [("k7/p7/8/8/8/8/8/KQ6 w", Some(Side::Black)), ("k7/8/8/8/8/8/8/KQ6 w", None)]
    {
        let mut game = play(fen, "");
        game.time_out();
        assert_eq!(game.outcome(), Some(Outcome::Timeout { winner }));
    }
}

#[test]
fn a_fallen_flag_loses_only_to_pieces_that_could_mate() {
    for (placement, can_mate) in [
        ("7k/8/8/8/8/8/8/KR6", false),
        ("6bk/8/8/8/8/8/8/KR6", false),
        ("6bk/8/8/8/8/8/8/KQ6", false),
        ("6bk/5b2/8/8/8/8/8/KRRB4", false),
        ("6nk/8/8/8/8/8/8/KQ6", false),
        ("6nk/8/8/8/8/8/8/KR6", true),
        ("6bk/8/8/8/8/8/P7/K7", true),
        ("6bk/8/8/8/8/8/8/KN6", true),
        ("6bk/8/8/8/8/8/8/K1B5", true),
        ("5bbk/8/8/8/8/8/8/KQ6", true),
        ("5nnk/8/8/8/8/8/8/KQ6", true),
        ("7k/7p/8/8/8/8/8/KQ6", true),
    ] {
        let mut game = chess::Game::new(format!("{placement} w").parse().unwrap());
        game.time_out();
        let winner = can_mate.then_some(chess::Side::Black);
        assert_eq!(game.outcome(), Some(chess::Outcome::Timeout { winner }), "{placement}");
    }
}
