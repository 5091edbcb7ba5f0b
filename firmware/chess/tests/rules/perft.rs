//! The published move counts of the standard positions.

use crate::{KIWIPETE, POSITION_3, POSITION_4, POSITION_5, START, position};

#[test]
fn standard_positions_have_the_published_counts() {
    let cases: [(&str, &[u64]); 5] = [
        (START, &[1, 20, 400, 8_902, 197_281]),
        (KIWIPETE, &[1, 48, 2_039, 97_862]),
        (POSITION_3, &[1, 14, 191, 2_812, 43_238, 674_624]),
        (POSITION_4, &[1, 6, 264, 9_467, 422_333]),
        (POSITION_5, &[1, 44, 1_486, 62_379]),
    ];
    for (fen, counts) in cases {
        for (depth, &count) in (0..).zip(counts) {
            assert_eq!(position(fen).perft(depth), count, "{fen} at depth {depth}");
        }
    }
}

#[test]
fn the_position_with_most_known_moves_lists_them_all() {
    assert_eq!(position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w").perft(1), 218);
}
