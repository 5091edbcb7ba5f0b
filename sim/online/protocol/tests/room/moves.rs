//! Tests what a state tells a client that knows no rules.

use crate::*;

/// Leads to a position in which White can castle, and can take en passant.
const OPENING: &str = "e2e4 a7a6 g1f3 a6a5 f1c4 a5a4 e4e5 d7d5";

fn play(room: &mut Room, moves: &str) {
    for uci in moves.split(' ') {
        let mover = [ANN, BOB][room.state(0).moves.len() % 2];
        accepts(room, mover, moved(uci), 0);
    }
}

fn after(moves: &str) -> (Room, [Token; 2]) {
    let (mut room, tokens) = begun(None);
    play(&mut room, moves);
    (room, tokens)
}

#[test]
fn a_legal_move_says_what_it_takes_and_which_rook_it_moves() {
    let (room, _) = after(OPENING);
    let mut legal = room.state(0).legal;
    legal.retain(|legal| legal.captures.is_some() || legal.rook.is_some());
    legal.sort_by_key(|legal| legal.uci.to_string());
    let expected = json!([
        {"uci": "c4d5", "captures": "d5"},
        {"uci": "e1g1", "rook": "h1f1"},
        {"uci": "e5d6", "captures": "d5"},
    ]);
    assert_eq!(json!(legal), expected);
}

#[test]
fn a_promotion_is_listed_once_for_each_piece() {
    let (room, _) = after("a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6a7 h5h4");
    let legal = room.state(0).legal.into_iter().map(|legal| legal.uci.to_string());
    let mut promotions: Vec<String> = legal.filter(|uci| uci.starts_with("a7")).collect();
    promotions.sort();
    assert_eq!(promotions, ["a7b8b", "a7b8n", "a7b8q", "a7b8r"]);
}

#[test]
fn no_move_is_legal_before_or_after_the_game_and_a_rematch_has_no_last_move() {
    assert_eq!(lobby(None).0.state(0).legal, []);
    let (mut room, _) = after("e2e4");
    accepts(&mut room, ANN, said("resign"), 0);
    assert_eq!(room.state(0).legal, []);
    accepts(&mut room, ANN, said("rematch"), 0);
    accepts(&mut room, BOB, said("rematch"), 0);
    assert_eq!((room.state(0).legal.len(), room.state(0).played.len()), (20, 0));
}

#[test]
fn whoever_enters_is_told_of_every_move_and_the_others_only_of_the_last() {
    let (room, [anns, bobs]) = after(&format!("{OPENING} e5d6 b7b6 e1g1 b6b5 c4f7"));
    let check = json!({"uci": "c4f7", "captures": "f7", "san": "Bxf7+", "check": "e8"});
    let mut room = restarted(&room, 0);
    accepts(&mut room, BOB, resume(&bobs), 0);

    let deliveries = accepts(&mut room, ANN, resume(&anns), 0);
    assert_eq!(json!(state_for(BOB, &deliveries).played), json!([check]));
    let played = json!(state_for(ANN, &deliveries).played);
    assert_eq!(played[0], json!({"uci": "e2e4", "san": "e4"}));
    assert_eq!(played[8], json!({"uci": "e5d6", "captures": "d5", "san": "exd6"}));
    assert_eq!(played[10], json!({"uci": "e1g1", "rook": "h1f1", "san": "O-O"}));
    assert_eq!(played[12], check);

    let deliveries = accepts(&mut room, EVE, json!({"type": "watch", "room": "BCDF"}), 0);
    assert_eq!(json!(state_for(EVE, &deliveries).played), played);
}

/// The fifty-move rule ends every game within 11,898 half-moves, and `client` takes up to 1 MiB.
#[test]
fn the_first_state_of_the_longest_game_fits_what_a_client_takes() {
    let longest_move = json!({"uci": "a1b2", "san": "Qa1b2+", "check": "h8"});
    let mut state = begun(None).0.state(0);
    let played: PlayedMove = serde_json::from_value(longest_move).unwrap();
    state.moves = vec![played.mv.uci; 11_898];
    state.played = vec![played; 11_898];
    let bytes = ToClient::State(state.into()).to_json().len();
    assert!(bytes < 700_000, "{bytes}");
}

#[test]
fn a_state_from_a_server_that_describes_no_moves_is_still_read() {
    let mut state = json!(after("e2e4").0.state(0));
    for field in ["played", "legal", "increment"] {
        state.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(serde_json::from_value::<State>(state).unwrap().moves.len(), 1);
}
