//! The special moves, and the questions that a screen asks about a move.

use chess::{Game, Kind, Move, MoveList, Piece, Position, Side, Square};

use crate::{STANDARD_POSITIONS, START, mv, position, square};

fn destinations(fen: &str, from: &str) -> String {
    let squares = position(fen).destinations(square(from)).into_iter();
    squares.map(|to| to.to_string()).collect::<Vec<_>>().join(" ")
}

fn fen_after(fen: &str, text: &str) -> String {
    position(fen).after(mv(text)).unwrap().to_string()
}

#[test]
fn only_the_side_to_move_has_destinations() {
    assert_eq!(destinations(START, "g1"), "f3 h3");
    assert_eq!(destinations(START, "g8"), "");
    assert_eq!(destinations(START, "e4"), "");
}

#[test]
fn is_legal_accepts_exactly_the_listed_moves() {
    let promotions = [None, Some(Kind::Queen), Some(Kind::Pawn), Some(Kind::King)];
    for position in STANDARD_POSITIONS.map(position) {
        let listed = position.legal_moves();
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            for mv in promotions.map(|promotion| Move { from, to, promotion }) {
                assert_eq!(position.is_legal(mv), listed.contains(&mv), "{position} {mv}");
            }
        }
    }
}

#[test]
fn castling_needs_a_right_and_a_safe_clear_path() {
    for (case, fen, kingside, queenside) in [
        ("free", "4k3/8/8/8/8/8/8/R3K2R w KQ", true, true),
        ("one right", "4k3/8/8/8/8/8/8/R3K2R w Q", false, true),
        ("out of check", "4k3/4r3/8/8/8/8/8/R3K2R w KQ", false, false),
        ("across check", "3rkr2/8/8/8/8/8/8/R3K2R w KQ", false, false),
        ("into check", "2r1k1r1/8/8/8/8/8/8/R3K2R w KQ", false, false),
        ("only the rooks are attacked", "rr2k2r/8/8/8/8/8/8/R3K2R w KQ", true, true),
        ("blocked", "4k3/8/8/8/8/8/8/RN2K1nR w KQ", false, false),
    ] {
        let legal = ["e1g1", "e1c1"].map(|text| position(fen).is_legal(mv(text)));
        assert_eq!(legal, [kingside, queenside], "{case}");
    }
}

#[test]
fn rights_go_when_a_king_or_rook_moves_or_a_rook_is_taken() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq";
    assert_eq!(fen_after(fen, "e1c1"), "r3k2r/8/8/8/8/8/8/2KR3R b kq - 1 1");
    assert_eq!(fen_after(fen, "e1e2"), "r3k2r/8/8/8/8/8/4K3/R6R b kq - 1 1");
    assert_eq!(fen_after(fen, "h1h8"), "r3k2R/8/8/8/8/8/8/R3K3 b Qq - 0 1");
}

#[test]
fn en_passant_never_exposes_the_king() {
    for (case, fen, expected) in [
        ("free", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "d6 e6"),
        ("both pawns leave the rank", "4k3/8/8/K2pP2r/8/8/8/8 w - d6", "e6"),
        ("the victim shields a diagonal", "4k1b1/8/8/3pP3/8/8/K7/8 w - d6", "e6"),
        ("along the pin", "1b2k3/8/8/3pP3/8/8/7K/8 w - d6", "d6"),
        ("the victim gives check", "4k3/8/8/3pP3/2K5/8/8/8 w - d6", "d6"),
        ("only the other pawn is free", "4k3/4r3/8/2PpP3/8/8/8/4K3 w - d6", "e6"),
    ] {
        assert_eq!(destinations(fen, "e5"), expected, "{case}");
    }
}

#[test]
fn the_en_passant_victim_is_not_on_the_destination() {
    let position = position("4k3/8/8/3pP3/4N3/8/8/4K3 w - d6");
    let black_pawn = Piece { side: Side::Black, kind: Kind::Pawn };
    assert_eq!(position.victim(mv("e5d6")), Some((square("d5"), black_pawn)));
    assert_eq!(position.victim(mv("e4d6")), None, "a knight takes nothing there");
    assert_eq!(position.victim(mv("e4e5")), None, "a side's own piece is no victim");
}

#[test]
fn a_promotion_is_reported_as_a_pawn_move() {
    let mut game = Game::new(position("1r2k3/P7/8/8/8/8/8/4K3 w"));
    let played = game.play(mv("a7b8q")).unwrap();
    let black_rook = Piece { side: Side::Black, kind: Kind::Rook };
    assert_eq!(played.mv, mv("a7b8q"));
    assert_eq!(played.piece, Piece { side: Side::White, kind: Kind::Pawn });
    assert_eq!(played.victim, Some((square("b8"), black_rook)));
    assert!(played.check);
    assert_eq!(game.position().to_string(), "1Q2k3/8/8/8/8/8/8/4K3 b - - 0 1");
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = Game::new(Position::start());
    for mv in ["e2e5", "e7e5", "e4e5", "e2e2", "e2e4q"].map(mv) {
        assert_eq!(game.position().after(mv), None, "{mv}");
        assert_eq!(game.position().san(mv), None, "{mv}");
        assert_eq!(game.play(mv), None, "{mv}");
    }
    assert_eq!(game, Game::new(Position::start()));
}

#[test]
fn counters_saturate() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 b - - 65535 65535";
    assert_eq!(fen_after(fen, "e8e7"), "8/4k3/8/8/8/8/8/R3K3 w - - 65535 65535");
}

#[test]
fn values_fit_a_small_stack() {
    assert!(size_of::<Position>() <= 80);
    assert!(size_of::<MoveList>() < 1024);
    assert!(size_of::<Game>() < 1024);
}
