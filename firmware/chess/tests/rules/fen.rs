//! Tests reading and writing FEN, and what is refused.

use chess::{FenError, Game, Outcome, Position, Side};
use fastrand::Rng;

use crate::{STANDARD_POSITIONS, START, position, square};

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3";
const UNUSUAL_POSITIONS: [&str; 4] = [
    "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
    "r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 41",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 99 65535",
    // Unreachable, since no move gives three checks, but the rules still apply.
    "4k3/4r3/8/b7/8/5n2/8/4K3 w - - 0 1",
];

fn assert_refused(fen: &str, error: FenError, cause: &str) {
    assert_eq!(fen.parse::<Position>(), Err(error), "{fen}");
    assert!(error.to_string().contains(cause), "{error:?} says: {error}");
}

#[test]
fn positions_round_trip() {
    assert_eq!(Position::start(), position(START));
    for fen in STANDARD_POSITIONS.into_iter().chain(UNUSUAL_POSITIONS) {
        assert_eq!(position(fen).to_string(), fen);
    }
}

#[test]
fn loose_text_is_written_back_in_full() {
    for (text, fields) in [
        (KINGS.to_owned(), "w - - 0 1"),
        (format!("{KINGS} b"), "b - - 0 1"),
        (format!("{KINGS} b - - 7"), "b - - 7 1"),
        (format!("{KINGS} w - - 0 0"), "w - - 0 1"),
        (format!(" \t{KINGS}  b\t-   - 3  9\r\n"), "b - - 3 9"),
    ] {
        assert_eq!(position(&text).to_string(), format!("{KINGS} {fields}"));
    }
    assert_eq!(position(&START.replace("KQkq", "qkQK")), Position::start());
}

#[test]
fn an_en_passant_square_is_dropped_unless_the_capture_is_legal() {
    for board in ["4k3/8/8/3p4/8/8/8/4K3", "4k3/8/8/K2pP2r/8/8/8/8"] {
        assert_eq!(position(&format!("{board} w - d6")).to_string(), format!("{board} w - - 0 1"));
    }
}

#[test]
fn a_malformed_board_is_refused() {
    let endless_rank = format!("{KINGS}{}", "8".repeat(64));
    for (fen, error, cause) in [
        (" ", FenError::Empty, "empty"),
        ("4k3/8/8/8/8/8/4K3", FenError::RankCount(7), "has 7"),
        ("4k3/8/8/8/8/8/8/4K3/", FenError::RankCount(9), "has 9"),
        ("4k2/8/8/8/8/8/8/4K3", FenError::RankWidth(8), "rank 8"),
        ("4k3/8/8/8/8/8/8p/4K3", FenError::RankWidth(2), "rank 2"),
        (&endless_rank, FenError::RankWidth(1), "rank 1"),
        ("4k3/9/8/8/8/8/8/4K3", FenError::BoardCharacter('9'), "'9'"),
        ("4k3/08/8/8/8/8/8/4K3", FenError::BoardCharacter('0'), "'0'"),
        ("4k3/8/8/8/8/8/8/4♔3", FenError::BoardCharacter('♔'), "'♔'"),
    ] {
        assert_refused(fen, error, cause);
    }
}

#[test]
fn a_malformed_field_is_refused() {
    for (fields, error, cause) in [
        ("white", FenError::SideToMove, "side to move"),
        ("w A", FenError::CastlingField, "castling"),
        ("w KK", FenError::CastlingField, "at most once"),
        ("w - e9", FenError::EnPassantField, "en passant"),
        ("w - - -1", FenError::HalfmoveClock, "half-move clock"),
        ("w - - 0 65536", FenError::FullmoveNumber, "move number"),
        ("w - - 0 1 x", FenError::TooManyFields, "6 fields"),
    ] {
        assert_refused(&format!("{KINGS} {fields}"), error, cause);
    }
}

#[test]
fn a_position_that_makes_no_game_is_refused() {
    use FenError::*;
    use Side::{Black, White};
    for (fen, error, cause) in [
        ("8/8/8/8/8/8/8/4K3", KingCount(Black), "Black must have exactly one king"),
        ("4k3/8/8/8/8/8/8/K3K3", KingCount(White), "White must have exactly one king"),
        ("P3k3/8/8/8/8/8/8/4K3", PawnOnBackRank(square("a8")), "pawn on a8"),
        ("4k3/8/8/8/8/8/8/4K2P", PawnOnBackRank(square("h1")), "pawn on h1"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", TooMuchMaterial(White), "White has more"),
        ("qq2k3/pppppppp/8/8/8/8/8/4K3", TooMuchMaterial(Black), "Black has more"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", WaitingSideInCheck(Black), "Black is in check"),
        ("8/8/8/8/8/8/4k3/4K3 b", WaitingSideInCheck(White), "White is in check"),
        ("4k3/8/8/8/8/8/8/R3K3 w K", CastlingPiecesMoved('K'), "'K'"),
        ("r2k4/8/8/8/8/8/8/4K3 w q", CastlingPiecesMoved('q'), "'q'"),
        ("4k3/8/8/8/8/8/8/r3K3 w Q", CastlingPiecesMoved('Q'), "'Q'"),
    ] {
        assert_refused(fen, error, cause);
    }
}

#[test]
fn an_en_passant_square_needs_a_pawn_that_just_passed() {
    for (fen, target) in [
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "d6"),
        ("4k3/8/8/3PP3/8/8/8/4K3 w - d6", "d6"),
        ("4k3/8/3n4/3pP3/8/8/8/4K3 w - d6", "d6"),
        ("4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "d6"),
        ("4k3/8/8/3pP3/8/8/8/4K3 b - d6", "d6"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d8", "d8"),
    ] {
        assert_refused(fen, FenError::NoPawnPassed(square(target)), target);
    }
}

#[test]
fn mutated_fens_are_refused_or_playable() {
    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    for fen in STANDARD_POSITIONS.into_iter().chain(UNUSUAL_POSITIONS).cycle().take(40_000) {
        if let Ok(position) = mutate(fen, &mut rng).parse() {
            assert_playable(position, &mut rng);
            accepted += 1;
        }
    }
    assert!(accepted > 1_000, "only {accepted} mutants reached the rules code");
}

fn mutate(fen: &str, rng: &mut Rng) -> String {
    let alphabet: Vec<_> = "PNBRQKpnbrqk0123456789/ -wadeh\0é♔".chars().collect();
    let mut text: Vec<_> = fen.chars().collect();
    for _ in 0..rng.usize(1..=3) {
        let [here, there] = [(); 2].map(|()| rng.usize(..text.len()));
        let new = *rng.choice(&alphabet).unwrap();
        match rng.u8(..4) {
            0 => text[here] = new,
            1 => text.insert(here, new),
            2 => text.swap(here, there),
            _ => _ = text.remove(here),
        }
    }
    text.into_iter().collect()
}

/// Plays a few random moves, and checks that the FEN reader accepts every position on the way.
fn assert_playable(start: Position, rng: &mut Rng) {
    let mut game = Game::new(start);
    for _ in 0..4 {
        let now = *game.position();
        assert_eq!(now.to_string().parse(), Ok(now), "from {start}");
        let Some(&mv) = rng.choice(now.legal_moves().iter()) else {
            let mate = Outcome::Checkmate { winner: !now.side_to_move() };
            let ending = if now.in_check() { mate } else { Outcome::Stalemate };
            assert_eq!(game.outcome(), Some(ending), "{now}");
            return;
        };
        assert_eq!(game.outcome().is_none(), game.play(mv).is_some(), "{now} {mv}");
    }
}
