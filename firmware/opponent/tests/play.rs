//! Tests the opponent's play, at node budgets small enough for a test.

use std::collections::HashSet;

use chess::{Game, Move, Outcome, Position, Side};
use opponent::{BestMove, Level, Search, SearchOptions, mate_in};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for mv in moves.split_whitespace() {
        game.play(mv.parse().unwrap()).unwrap();
    }
    game
}

fn choose(game: &Game, level: Level, seed: u32) -> BestMove {
    choose_with(game, level.search_options(game.position(), seed))
}

fn choose_with(game: &Game, options: SearchOptions) -> BestMove {
    let mut search = Search::new();
    search.start(game.position(), game.earlier_keys(), options);
    assert!(search.advance(u32::MAX) && search.nodes() <= options.nodes);
    search.best().unwrap()
}

fn medium(fen: &str, moves: &str) -> (String, i32) {
    let choice = choose(&game(fen, moves), Level::Medium, 1);
    (choice.mv.to_string(), choice.score)
}

fn play_out(mut game: Game, mut mover: impl FnMut(&Game) -> Move) -> Outcome {
    loop {
        match game.outcome() {
            Some(outcome) => return outcome,
            None => drop(game.play(mover(&game)).expect("the move is legal")),
        }
    }
}

#[test]
fn the_move_depends_on_neither_the_slices_nor_an_earlier_search() {
    let game = game(KIWIPETE, "");
    let options = Level::Medium.search_options(game.position(), 3);
    let mut search = Search::new();
    for slice in [1, 7, 256] {
        search.start(
            &Position::start(),
            &[],
            Level::Hard.search_options(&Position::start(), slice),
        );
        assert!(!search.advance(1000) && search.nodes() == 1000);
        search.start(game.position(), &[], options);
        while !search.advance(slice) {}
        assert_eq!(
            (search.best(), search.nodes()),
            (Some(choose_with(&game, options)), options.nodes)
        );
    }
}

#[test]
fn it_counts_the_moves_to_mate() {
    let (mv, score) = medium("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    assert_eq!((mv.as_str(), mate_in(score)), ("a1a6", Some(2)));
    assert_eq!(mate_in(medium("kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6").1), Some(-1));
}

#[test]
fn it_promotes_to_whatever_wins() {
    assert_eq!(medium("8/P6k/8/8/8/8/7r/K7 w", "").0, "a7a8q");
    assert_eq!(medium("6nb/5Ppk/6pp/8/8/8/8/K7 w", "").0, "f7f8n", "mates");
    assert_eq!(medium("8/k1P5/2K5/8/8/8/8/8 w", "").0, "c7c8r", "a queen would stalemate");
}

#[test]
fn it_repeats_when_losing_and_not_when_winning() {
    let (fen, shuffle) = ("6k1/8/8/8/8/q7/8/6NK w", "g1f3 g8h8 f3g1 h8g8");
    assert!(medium(fen, "").1 < -300);
    assert_eq!(medium(fen, shuffle), ("g1f3".to_owned(), 0));

    let fen = "7k/8/8/8/8/8/8/KQ6 w";
    let first = medium(fen, "").0;
    let back = format!("{}{}", &first[2..], &first[..2]);
    let reply = game(fen, &first).position().legal_moves()[0];
    let (second, score) =
        medium(fen, &format!("{first} {reply} {back} {}{}", reply.to, reply.from));
    assert!(second != first && score > 500);
}

#[test]
fn it_minds_the_fifty_move_rule_which_mate_outranks() {
    assert!(medium("7k/8/8/8/8/8/P7/KQ6 w - - 99 80", "").0.starts_with("a2"));
    assert_eq!(medium("7k/8/8/8/8/8/8/KQ6 w - - 99 80", "").1, 0);
    assert_eq!(medium("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "").0, "b1b8");
}

#[test]
fn every_level_mates_with_king_and_rook() {
    for (level, seed) in Level::ALL.into_iter().zip(1..) {
        for fen in ["8/8/8/3k4/8/8/8/R3K3 w", "7K/8/8/8/4k3/8/8/7R b", "8/8/2K5/8/8/8/1r6/6k1 w"] {
            let start = game(fen, "");
            let winner = if fen.contains('R') { Side::White } else { Side::Black };
            let outcome = play_out(start, |game| {
                let level =
                    if game.position().side_to_move() == winner { level } else { Level::Medium };
                choose(game, level, seed).mv
            });
            assert_eq!(outcome, Outcome::Checkmate { winner }, "{level:?} from {fen}");
        }
    }
}

#[test]
fn games_vary_with_the_seed() {
    for level in Level::ALL {
        let opening = |seed| {
            let mut game = Game::new(Position::start());
            for _ in 0..3 {
                game.play(choose(&game, level, seed).mv).unwrap();
            }
            game.position().key()
        };
        let openings: HashSet<u64> = (0..5).map(opening).collect();
        assert!(openings.len() >= 3, "{level:?} has {} openings", openings.len());
    }
}

#[test]
fn easy_loses_to_medium_and_beats_random_moves() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (seed, easy) in (0..4).zip(Side::ALL.into_iter().cycle()) {
        for is_random in [false, true] {
            let outcome = play_out(Game::new(Position::start()), |game| match game.position() {
                position if position.side_to_move() == easy => choose(game, Level::Easy, seed).mv,
                position if is_random => *rng.choice(&*position.legal_moves()).unwrap(),
                _ => choose(game, Level::Medium, seed).mv,
            });
            assert_eq!(outcome.winner(), Some(if is_random { easy } else { !easy }), "seed {seed}");
        }
    }
}

#[test]
fn wild_positions_and_tiny_budgets_still_give_a_legal_move() {
    let queens = "kb6/nn6/1qQqQqQ1/1QqQqQq1/1qQqQqQ1/8/6NN/6BK w";
    for fen in [queens, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w", KIWIPETE] {
        for nodes in [0, 1, 2, 50_000] {
            let game = game(fen, "");
            assert!(
                game.position().is_legal(
                    choose_with(
                        &game,
                        SearchOptions { nodes, ..Level::Hard.search_options(game.position(), 0) }
                    )
                    .mv
                )
            );
        }
    }
    let mut search = Search::new();
    search.start(
        &"7k/5Q2/8/8/8/8/8/K7 b".parse().unwrap(),
        &[],
        Level::Hard.search_options(&Position::start(), 0),
    );
    assert!(search.advance(1) && search.best().is_none());
}

#[test]
fn easy_mostly_loses_to_a_player_who_looks_only_one_move_ahead() {
    let mut lost = 0;
    for (seed, easy) in (0..20).zip(Side::ALL.into_iter().cycle()) {
        // This player sees what can be taken at once, and has little feel for a position.
        let beginner = SearchOptions { nodes: 5000, depth: 1, noise: 100, seed };
        let outcome = play_out(Game::new(Position::start()), |game| {
            let is_easy = game.position().side_to_move() == easy;
            if is_easy { choose(game, Level::Easy, seed) } else { choose_with(game, beginner) }.mv
        });
        lost += u32::from(outcome.winner() == Some(!easy));
    }
    println!("Easy lost {lost} of 20");
    assert!(lost >= 12, "Easy lost only {lost} of 20");
}

#[test]
fn it_takes_a_free_promotion_at_once() {
    for (fen, promotion) in [
        ("6k1/8/8/8/8/8/K6p/8 b", "h2h1q"),
        ("8/1P6/8/8/7k/8/8/4K3 w", "b7b8q"),
        ("8/1P6/7p/7k/8/8/8/4K3 w", "b7b8q"),
    ] {
        for (level, seed) in [(Level::Medium, 0), (Level::Medium, 1), (Level::Hard, 0)] {
            assert_eq!(choose(&game(fen, ""), level, seed).mv.to_string(), promotion, "{fen}");
        }
    }
}

#[test]
fn two_knights_alone_are_not_scored_as_a_win() {
    let score = |pieces: &str| medium(&format!("8/8/4k3/8/8/8/{pieces}/4K3 w -"), "").1;
    assert!(score("1NN5") < 200, "{}", score("1NN5"));
    for pieces in ["1NB5", "1BB5", "NNN5", "PNN5"] {
        assert!(score(pieces) > 600, "{pieces}: {}", score(pieces));
    }
}
