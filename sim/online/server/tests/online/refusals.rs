//! Tests what the server refuses. After anything that could do harm, another room must still play.

use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::*;

#[test]
fn a_move_out_of_turn_illegal_or_from_a_watcher_is_refused_and_nobody_else_hears_of_it() {
    let server = ServerProcess::start(&[]);
    let mut pair = RawClient::pair(&server, None);
    let (mut watcher, _) = RawClient::entering(&server, pair[0].watch());
    let moved = |uci: &str| json!({"type": "move", "uci": uci});
    assert_eq!(pair[1].refused(moved("e7e5")), "not_your_turn");
    assert_eq!(pair[1].refused(moved("e2e4")), "not_your_turn");
    for uci in ["e2e5", "e7e5", "e1g1", "e2e4q"] {
        assert_eq!(pair[0].refused(moved(uci)), "illegal_move");
    }
    let chat = json!({"type": "chat", "text": "psst"});
    let others = ["start", "resign", "draw", "rematch"].map(|kind| json!({"type": kind}));
    for message in [moved("e2e4"), chat].into_iter().chain(others) {
        assert_eq!(watcher.refused(message.clone()), "not_seated");
        assert_eq!(RawClient::connect(&server).refused(message), "not_in_room");
    }
    assert_eq!(watcher.refused(pair[0].resume()), "already_in_room");
    assert_eq!(pair[0].refused(json!({"type": "create", "name": "Ann"})), "already_in_room");
    RawClient::play_on(&mut pair);
    assert_eq!(watcher.state()["moves"], json!(["e2e4"]));
}

#[test]
fn only_the_token_holds_a_seat() {
    let server = ServerProcess::start(&[]);
    let (mut first, _) = RawClient::entering(&server, json!({"type": "create", "name": "Ann"}));
    let join = json!({"type": "join", "room": first.seat["room"], "name": "Ann"});
    let (second, state) = RawClient::entering(&server, join.clone());
    assert_eq!([&state["players"][0]["name"], &state["players"][1]["name"]], ["Ann"; 2]);
    assert_eq!(second.seat["side"], "black");
    assert!(!first.state().to_string().contains(second.seat["token"].as_str().unwrap()));

    // A seat stays taken while its player is away.
    drop(second);
    first.state();
    let mut third = RawClient::connect(&server);
    assert_eq!(third.refused(join), "room_full");
    let token = first.seat["token"].as_str().unwrap().to_owned();
    assert_eq!(token.len(), 32);
    let mut elsewhere = RawClient::pair(&server, None);
    let guesses =
        ["", "Ann", &token[..31], &(token.clone() + "0"), &"0".repeat(32)].map(|it| json!(it));
    for guess in guesses.into_iter().chain([elsewhere[0].seat["token"].clone()]) {
        let resume = json!({"type": "resume", "room": first.seat["room"], "token": guess});
        assert_eq!(third.refused(resume), "bad_token");
    }

    third.send(first.resume());
    assert_eq!(third.state()["players"][0]["connected"], true);
    assert_eq!((&third.seat, first.closing_error().as_str()), (&first.seat.clone(), "replaced"));
    assert_eq!(first.close_code, Some(1000));
    // The older connection's end must not unseat the newer one.
    drop(first);
    assert_eq!(third.refused(json!({"type": "start"})), "no_opponent");
    RawClient::play_on(&mut elsewhere);
}

#[test]
fn broken_json_and_binary_frames_are_refused_and_the_connection_goes_on() {
    let server = ServerProcess::start(&[]);
    let mut pair = RawClient::pair(&server, None);
    let texts = ["", "{\"type\":\"move\"", "null", "{\"type\":\"move\",\"uci\":7}", "\u{0}"];
    let binary = Message::binary(r#"{"type":"resign"}"#);
    for frame in texts.map(Message::text).into_iter().chain([binary]) {
        pair[0].socket.send(frame).unwrap();
        assert_eq!(pair[0].refusal(), "bad_message");
    }
    RawClient::play_on(&mut pair);
}

#[test]
fn an_oversized_or_garbled_frame_is_refused_before_the_connection_is_closed() {
    let server = ServerProcess::start(&[]);
    let mut others = RawClient::pair(&server, None);
    let padded = |length: usize| Message::text(" ".repeat(length - 16) + r#"{"type":"start"}"#);
    let part = |opcode: Data| {
        Message::Frame(Frame::message(vec![b' '; 3000], OpCode::Data(opcode), false))
    };
    let not_utf8 = Message::Frame(Frame::message(vec![0xFF], OpCode::Data(Data::Text), true));
    for (frames, code, close_code) in [
        (vec![padded(4097)], "too_large", 1009),
        (vec![padded(2 << 20)], "too_large", 1009),
        (vec![part(Data::Text), part(Data::Continue)], "too_large", 1009),
        (vec![not_utf8], "bad_message", 1007),
        (vec![part(Data::Continue)], "bad_message", 1002),
        (vec![Message::Ping(vec![0; 126].into())], "bad_message", 1002),
    ] {
        let mut client = RawClient::connect(&server);
        client.socket.send(padded(4096)).unwrap();
        assert_eq!(client.refusal(), "not_in_room");
        frames.into_iter().for_each(|frame| client.socket.send(frame).unwrap());
        assert_eq!(client.closing_error(), code);
        assert_eq!(client.close_code, Some(close_code));
    }
    RawClient::play_on(&mut others);
}

#[test]
fn a_flood_is_refused_and_then_cut_off() {
    let server = ServerProcess::start(&["--max-rate", "1"]);
    let mut others = RawClient::pair(&server, None);
    for frame in [Message::text(r#"{"type":"chat","text":"spam"}"#), Message::Ping("".into())] {
        let (mut flooder, _) =
            RawClient::entering(&server, json!({"type": "create", "name": "Eve"}));
        (0..5000).for_each(|_| flooder.socket.write(frame.clone()).unwrap());
        flooder.socket.flush().unwrap();
        let answers: Vec<Value> = std::iter::from_fn(|| flooder.next()).collect();
        assert!(answers.len() < 100, "{}", answers.len());
        assert!(answers.iter().rev().take(20).all(|answer| answer["code"] == "too_fast"));
        assert!(answers.len() >= 20);
        assert_eq!(flooder.close_code, Some(1008));
    }
    RawClient::play_on(&mut others);
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody_and_is_cut_off() {
    let server = ServerProcess::start(&["--max-rate", "100000", "--drop-silent-after", "600"]);
    let mut others = RawClient::pair(&server, None);
    let mut pair = RawClient::pair(&server, None);
    let (mut deaf, _) = RawClient::entering(&server, pair[0].watch());

    let mut sent = 0;
    while server.health()["connections"] == 5 {
        assert!(sent < 50_000, "it was never cut off");
        for _ in 0..100 {
            pair[0].send(json!({"type": "chat", "text": "🐴".repeat(160)}));
            assert!(pair.iter_mut().all(|player| player.next().unwrap()["type"] == "chat"));
            sent += 1;
        }
    }
    let heard: Vec<Value> = std::iter::from_fn(|| deaf.next()).collect();
    assert!(heard.len() < sent);
    assert_eq!(heard.last().unwrap()["code"], "too_slow");
    RawClient::play_on(&mut pair);
    RawClient::play_on(&mut others);
}

#[test]
fn escape_sequences_reach_neither_the_room_nor_the_log_and_no_token_is_logged() {
    let server = ServerProcess::start(&["--log", "debug", "--behind-proxy"]);
    let hostile = "\u{1b}]0;x\u{7}\u{9b}2J\nERROR";
    let mut eve = RawClient::forwarded(&server, Some("not an address"));
    eve.send(json!({"type": "create", "name": hostile}));
    assert_eq!(eve.state()["players"][0]["name"], "]0;x2J ERROR");
    eve.send(json!({"type": "chat", "text": hostile}));
    assert_eq!(eve.next().unwrap()["text"], "]0;x2J ERROR");
    assert_eq!(eve.refused(json!({"type": hostile})), "bad_message");

    let log = server.log();
    assert!(log.contains("created") && log.contains("BadMessage"), "{log}");
    for secret in ["\u{1b}", "2J", eve.seat["token"].as_str().unwrap()] {
        assert!(!log.contains(secret), "{log}");
    }
}
