//! Tests the JSON of messages.

use crate::*;

#[test]
fn a_state_has_the_documented_fields() {
    let (mut room, _) = begun(Some(300));
    accepts(&mut room, ANN, moved("e2e4"), 1500);
    accepts(&mut room, ANN, said("draw"), 1500);
    room.disconnect(BOB, 2000);
    let mut state = room.state(2000);
    state.legal.sort_by_key(|legal| legal.uci.to_string());
    let state = ToClient::State(state.into());
    let legal = "a7a5 a7a6 b7b5 b7b6 b8a6 b8c6 c7c5 c7c6 d7d5 d7d6 e7e5 e7e6 f7f5 f7f6 g7g5 g7g6 \
        g8f6 g8h6 h7h5 h7h6";
    let expected = json!({
        "type": "state",
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "moves": ["e2e4"],
        "played": [{"uci": "e2e4", "san": "e4"}],
        "legal": legal.split(' ').map(|uci| json!({"uci": uci})).collect::<Value>(),
        "status": "playing",
        "winner": null,
        "clock_ms": [298_500, 299_500],
        "seconds": 300,
        "increment": 0,
        "players": [
            {"side": "white", "name": "Ann", "connected": true},
            {"side": "black", "name": "Bob", "connected": false},
        ],
        "game": 1,
        "draw_offer": "white",
        "rematch_offer": null,
    });
    assert_eq!(serde_json::from_str::<Value>(&state.to_json()).unwrap(), expected);
    assert_eq!(ToClient::from_json(&expected.to_string()).unwrap(), state);
}

#[test]
fn what_a_later_version_adds_is_passed_over() {
    assert_eq!(message(&json!({"type": "start", "variant": [960]})), ToServer::Start);
    assert_eq!(ToClient::from_json(r#"{"type":"rating","elo":9}"#).unwrap(), ToClient::Unknown);
    assert_eq!(
        ToClient::from_json(r#"{"type":"error","code":"banned","message":"No"}"#).unwrap(),
        ToClient::Error(Refusal::new(Cause::Unknown, "No"))
    );
}

#[test]
fn a_bad_message_is_told_its_cause() {
    let long = json!({"type": "chat", "text": "é".repeat(161)}).to_string();
    let deep = "{\"a\":".repeat(800);
    for (json, cause) in [
        ("{\"type\": ", "EOF while parsing a value at line 1"),
        (r#"["start"]"#, "expected a map"),
        ("{}", "missing field `type`"),
        (r#"{"type":"fly"}"#, "unknown variant `fly`"),
        (r#"{"type":"create"}"#, "missing field `name`"),
        (r#"{"type":"create","name":" \u001b "}"#, "a name cannot be empty"),
        (r#"{"type":"create","name":"123456789012345678901"}"#, "at most 20 characters"),
        (r#"{"type":"create","name":"a","seconds":0}"#, "from 1 to 10800 seconds"),
        (r#"{"type":"create","name":"a","seconds":4294967297}"#, "from 1 to 10800 seconds"),
        (r#"{"type":"create","name":"a","seconds":9,"increment":181}"#, "from 0 to 180 seconds"),
        (r#"{"type":"create","name":"a","seconds":9,"increment":0.5}"#, "floating point"),
        (r#"{"type":"create","name":"a","increment":2}"#, "an increment needs `seconds`"),
        (r#"{"type":"watch","room":"BCÉ"}"#, "four letters"),
        (r#"{"type":"move","uci":"Nf3"}"#, "such as e2e4"),
        (&long, "at most 160 characters"),
        (&deep, "recursion limit"),
    ] {
        let refusal = ToServer::from_json(json).unwrap_err();
        assert_eq!(refusal.cause, Cause::BadMessage);
        assert!(refusal.to_string().contains(cause), "{json}: {refusal}");
    }
}

#[test]
fn no_control_character_gets_through_in_either_direction() {
    let hostile = "a\u{1b}[2J\u{9b}b\r\n\u{7}\u{202e}c\u{2028}\u{0}";
    let clean = "a[2Jb  c";
    let chat = message(&json!({"type": "chat", "text": hostile}));
    assert_eq!(chat, ToServer::Chat { text: clean.parse().unwrap() });
    let quoting = ToServer::from_json(&json!({"type": hostile}).to_string()).unwrap_err();
    assert!(!quoting.to_string().contains(char::is_control), "{quoting:?}");

    let from_a_server = |json: Value| ToClient::from_json(&json.to_string()).unwrap();
    let chat = json!({"type": "chat", "side": "white", "name": hostile, "text": hostile});
    let ToClient::Chat { name, text, .. } = from_a_server(chat) else { panic!() };
    let error = json!({"type": "error", "code": "idle", "message": hostile});
    let ToClient::Error(refusal) = from_a_server(error) else { panic!() };
    assert_eq!([name.to_string(), text.to_string(), refusal.to_string()], [clean; 3]);
}
