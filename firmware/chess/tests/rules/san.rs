//! Tests reading and writing standard algebraic notation.

use crate::{START, mv, position};

const THREE_QUEENS: &str = "8/7k/8/8/8/Q7/8/Q1Q4K w";
const PROMOTING: &str = "3r3k/4P1pp/8/8/8/8/8/4K3 w";
const CASTLING: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ";
const EN_PASSANT: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";

#[test]
fn moves_are_written_and_read_back() {
    for (case, fen, coordinates, san) in [
        ("pawn", START, "e2e4", "e4"),
        ("piece", START, "g1f3", "Nf3"),
        ("en passant", EN_PASSANT, "e5d6", "exd6"),
        ("b-pawn beside a bishop", "4k3/8/8/8/8/2p5/1P1B4/4K3 w", "b2c3", "bxc3"),
        ("bishop beside a b-pawn", "4k3/8/8/8/8/2p5/1P1B4/4K3 w", "d2c3", "Bxc3"),
        ("file", THREE_QUEENS, "c1b2", "Qcb2"),
        ("rank", THREE_QUEENS, "a3b2", "Q3b2"),
        ("both", THREE_QUEENS, "a1b2", "Qa1b2"),
        ("file where either would do", "4k3/8/8/8/8/5N2/8/1N2K3 w", "b1d2", "Nbd2"),
        ("pinned rival", "4kr2/8/8/8/8/5N2/8/1N3K2 w", "b1d2", "Nd2"),
        ("longest", "8/1k6/8/8/8/Q7/1p6/Q1Q4K w", "a1b2", "Qa1xb2#"),
        ("kingside", CASTLING, "e1g1", "O-O"),
        ("queenside", CASTLING, "e1c1", "O-O-O"),
        ("castling with check", "r3k3/8/8/8/8/8/8/3K4 b q", "e8c8", "O-O-O+"),
        ("castling with mate", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "e1g1", "O-O#"),
        ("underpromotion", PROMOTING, "e7e8n", "e8=N"),
        ("promotion with check", PROMOTING, "e7e8r", "e8=R+"),
        ("promotion with mate", PROMOTING, "e7d8q", "exd8=Q#"),
    ] {
        let position = position(fen);
        assert_eq!(position.san(mv(coordinates)).unwrap().to_string(), san, "{case}");
        assert_eq!(position.parse_san(san), Some(mv(coordinates)), "{case}");
    }
}

#[test]
fn common_liberties_are_read() {
    for (fen, text, coordinates) in [
        (START, " e4!? ", "e2e4"),
        (START, "Ng1f3", "g1f3"),
        (EN_PASSANT, "ed6", "e5d6"),
        (CASTLING, "0-0", "e1g1"),
        (CASTLING, "0-0-0", "e1c1"),
        (PROMOTING, "exd8Q", "e7d8q"),
        (PROMOTING, "e8=b", "e7e8b"),
    ] {
        assert_eq!(position(fen).parse_san(text), Some(mv(coordinates)), "{text}");
    }
}

#[test]
fn text_that_names_no_single_legal_move_is_refused() {
    for (fen, texts) in [
        (START, &["", "+", "N", "4", "e5", "e9", "Zf3", "Nxf3", "e4=Q", "O-O", "♞f3", "é4"][..]),
        (THREE_QUEENS, &["Qb2", "Qab2", "Q1b2"]),
        (PROMOTING, &["e8", "e8=", "e8=K", "e8=P"]),
        (EN_PASSANT, &["d6", "xd6"]),
        (CASTLING, &["Kg1"]),
        ("k7/8/8/8/8/8/8/K3R3 w", &["O-O", "O-O-O"]),
    ] {
        for text in texts {
            assert_eq!(position(fen).parse_san(text), None, "{text} in {fen}");
        }
    }
}
