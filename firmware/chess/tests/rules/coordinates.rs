//! Squares, sets of them, and moves in coordinate form.

use chess::{Kind, Move, ParseMoveError, ParseSquareError, Side, Square, SquareSet};

use crate::{mv, square};

#[test]
fn indices_follow_the_order_of_all() {
    assert_eq!(Side::ALL.map(Side::index), [0, 1]);
    assert_eq!(Kind::ALL.map(Kind::index), [0, 1, 2, 3, 4, 5]);
    assert!(Square::all().map(Square::index).eq(0..64));
}

#[test]
fn squares_go_to_names_and_coordinates_and_back() {
    assert_eq!(Square::new(0, 0), Some(square("a1")));
    assert_eq!(Square::new(4, 1), Some(square("E2")));
    for each in Square::all() {
        assert_eq!(Square::new(each.file(), each.rank()), Some(each));
        assert_eq!(each.to_string().parse(), Ok(each));
    }
}

#[test]
fn there_are_no_squares_off_the_board() {
    for (file, rank) in [(8, 0), (0, 8), (255, 255)] {
        assert_eq!(Square::new(file, rank), None);
    }
    for text in ["", "a", "a0", "a9", "i1", "1a", "a11", "é"] {
        assert_eq!(text.parse::<Square>(), Err(ParseSquareError), "{text}");
    }
    assert!(ParseSquareError.to_string().contains("a1 to h8"));
}

#[test]
fn sets_combine() {
    let [a1, e4, h8] = ["a1", "e4", "h8"].map(|name| SquareSet::from(square(name)));
    assert_eq!((a1 | e4) & (e4 | h8), e4);
    assert_eq!((a1 | e4) ^ (e4 | h8), a1 | h8);
    assert_eq!((!a1).len(), 63);
    assert!(e4.contains(square("e4")) && !e4.contains(square("e5")));
    assert!(SquareSet::default().is_empty() && !h8.is_empty());
    assert!((!SquareSet::EMPTY).into_iter().eq(Square::all()));
}

#[test]
fn moves_are_read_in_either_case_and_written_in_lower_case() {
    let promotion = Move { from: square("e7"), to: square("e8"), promotion: Some(Kind::Knight) };
    assert_eq!(mv("E7E8N"), promotion);
    for text in ["e2e4", "a7a8q", "a7a8r", "h2g1b", "e7e8n"] {
        assert_eq!(mv(&text.to_uppercase()).to_string(), text);
        assert_eq!(mv(text).to_string(), text);
    }
}

#[test]
fn malformed_moves_are_refused() {
    for text in ["", "e2", "e2e", "e2e9", "e2-e4", "e7e8k", "e7e8p", "e7e8qq", "eé4", "e2e4 "] {
        assert_eq!(text.parse::<Move>(), Err(ParseMoveError), "{text}");
    }
    assert!(ParseMoveError.to_string().contains("such as e2e4 or e7e8n"));
}
