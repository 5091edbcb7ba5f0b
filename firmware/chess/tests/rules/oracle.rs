//! Seeded random games, played side by side with cozy-chess.

use chess::{Game, Move, Outcome, Position, Side};
use cozy_chess::Board;
use cozy_chess::util::{display_san_move, display_uci_move, parse_uci_move};
use fastrand::Rng;

use crate::{STANDARD_POSITIONS, position};

const GAMES_PER_POSITION: u64 = 16;

#[test]
fn random_games_agree_with_cozy_chess() {
    let mut outcomes = Vec::new();
    for fen in STANDARD_POSITIONS {
        outcomes.extend((0..GAMES_PER_POSITION).map(|seed| play_side_by_side(fen, seed)));
    }
    // The comparison says little about an ending that no game reached.
    for ending in [
        Outcome::Checkmate { winner: Side::White },
        Outcome::Checkmate { winner: Side::Black },
        Outcome::Stalemate,
        Outcome::FiftyMoves,
        Outcome::InsufficientMaterial,
    ] {
        assert!(outcomes.contains(&ending), "no game ended in {ending:?}");
    }
}

fn play_side_by_side(fen: &str, seed: u64) -> Outcome {
    let mut rng = Rng::with_seed(seed);
    let mut game = Game::new(position(fen));
    let mut oracle: Board = fen.parse().unwrap();
    let mut history = Vec::new();
    loop {
        let ours = *game.position();
        history.push(oracle.clone());
        assert_same_position(&ours, &oracle);
        assert_eq!(game.outcome(), expected_outcome(&oracle, &history), "{ours}");
        if let Some(outcome) = game.outcome() {
            return outcome;
        }

        let mv: Move = *rng.choice(ours.legal_moves().iter()).unwrap();
        let oracle_move = parse_uci_move(&oracle, &mv.to_string()).unwrap();
        let played = game.play(mv).unwrap();
        let expected_san = display_san_move(&oracle, oracle_move).to_string();
        assert_eq!(played.san.as_str(), expected_san, "{ours}");
        assert_eq!(ours.parse_san(&expected_san), Some(mv), "{ours}");

        let pieces_before = oracle.occupied().len();
        oracle.play(oracle_move);
        assert_eq!(played.victim.is_some(), oracle.occupied().len() < pieces_before, "{ours} {mv}");
        assert_eq!(played.check, !oracle.checkers().is_empty(), "{ours} {mv}");
    }
}

fn assert_same_position(ours: &Position, oracle: &Board) {
    let is_forcing = |mv: &&Move| mv.promotion.is_some() || ours.victim(**mv).is_some();
    assert!(ours.forcing_moves().iter().eq(ours.legal_moves().iter().filter(is_forcing)), "{ours}");
    let mut moves: Vec<_> = ours.legal_moves().iter().map(Move::to_string).collect();
    let mut expected: Vec<_> = legal_moves(oracle)
        .into_iter()
        .map(|mv| display_uci_move(oracle, mv).to_string())
        .collect();
    moves.sort();
    expected.sort();
    assert_eq!(moves, expected, "{ours}");
    assert_eq!(ours.in_check(), !oracle.checkers().is_empty(), "{ours}");

    let fen = expected_fen(oracle);
    assert_eq!(ours.to_string(), fen);
    // Equality includes the Zobrist key, so this checks the incremental key against a fresh one.
    assert_eq!(*ours, position(&fen));
}

fn legal_moves(oracle: &Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    oracle.generate_moves(|piece_moves| {
        moves.extend(piece_moves);
        false
    });
    moves
}

/// Returns the oracle's FEN, without the en passant square unless the capture is legal. cozy-chess
/// writes one after every double step.
fn expected_fen(oracle: &Board) -> String {
    let fen = oracle.to_string();
    let mut fields: Vec<_> = fen.split(' ').collect();
    let pawns = oracle.pieces(cozy_chess::Piece::Pawn);
    let takes = |mv: &cozy_chess::Move| pawns.has(mv.from) && mv.to.to_string() == fields[3];
    if !legal_moves(oracle).iter().any(takes) {
        fields[3] = "-";
    }
    fields.join(" ")
}

fn expected_outcome(oracle: &Board, history: &[Board]) -> Option<Outcome> {
    let stuck = legal_moves(oracle).is_empty();
    let winner = Side::ALL[!oracle.side_to_move() as usize];
    let occurrences = history.iter().filter(|earlier| earlier.same_position(oracle)).count();
    [
        (stuck && !oracle.checkers().is_empty(), Outcome::Checkmate { winner }),
        (stuck, Outcome::Stalemate),
        (oracle.halfmove_clock() >= 100, Outcome::FiftyMoves),
        (occurrences >= 3, Outcome::Repetition),
        (nobody_can_mate(oracle), Outcome::InsufficientMaterial),
    ]
    .into_iter()
    .find_map(|(applies, outcome)| applies.then_some(outcome))
}

fn nobody_can_mate(oracle: &Board) -> bool {
    use cozy_chess::Piece::{Bishop, King, Knight};
    let material: Vec<_> = (oracle.occupied() ^ oracle.pieces(King))
        .into_iter()
        .map(|at| (oracle.piece_on(at).unwrap(), (at.file() as u8 + at.rank() as u8) % 2))
        .collect();
    matches!(material[..], [(Knight, _)])
        || (0..2).any(|colour| material.iter().all(|&piece| piece == (Bishop, colour)))
}
