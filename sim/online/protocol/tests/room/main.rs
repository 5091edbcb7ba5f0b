//! Tests a room on a simulated clock.

mod game;
mod json;
mod moves;
mod timers;

use std::cell::Cell;

use protocol::*;
use serde_json::{Value, json};

const ANN: ConnectionId = ConnectionId(1);
const BOB: ConnectionId = ConnectionId(2);
const EVE: ConnectionId = ConnectionId(3);

fn new_token() -> Token {
    thread_local!(static MINTED: Cell<u8> = const { Cell::new(0) });
    Token::from_bytes([MINTED.replace(MINTED.get().wrapping_add(1)); 16])
}

fn message(json: &Value) -> ToServer {
    ToServer::from_json(&json.to_string()).unwrap()
}

fn said(kind: &str) -> Value {
    json!({"type": kind})
}

fn moved(uci: &str) -> Value {
    json!({"type": "move", "uci": uci})
}

#[track_caller]
fn accepts(room: &mut Room, from: ConnectionId, json: Value, now: Millis) -> Vec<Delivery> {
    let reply = room.receive(from, message(&json), now);
    assert_eq!(reply.refusal, None);
    reply.deliveries
}

fn refusal(room: &mut Room, from: ConnectionId, json: Value, now: Millis) -> Option<Cause> {
    room.receive(from, message(&json), now).refusal.map(|refusal| refusal.cause)
}

/// Returns a room that Ann created and Bob joined at time 0, with their tokens.
fn lobby(seconds: Option<u32>) -> (Room, [Token; 2]) {
    lobby_from(json!({"type": "create", "name": "Ann", "seconds": seconds}))
}

fn lobby_from(create: Value) -> (Room, [Token; 2]) {
    let mut room = Room::new("BCDF".parse().unwrap(), Timeouts::DEFAULT, new_token);
    let join = json!({"type": "join", "room": "BCDF", "name": "Bob"});
    let tokens = [(ANN, create), (BOB, join)].map(|(from, json)| {
        match accepts(&mut room, from, json, 0).remove(0) {
            Delivery::Send(to, ToClient::Seated { token, .. }) if to == [from] => token,
            other => panic!("{other:?}"),
        }
    });
    (room, tokens)
}

fn begun(seconds: Option<u32>) -> (Room, [Token; 2]) {
    let (mut room, tokens) = lobby(seconds);
    accepts(&mut room, ANN, said("start"), 0);
    (room, tokens)
}

fn resume(token: &Token) -> Value {
    json!({"type": "resume", "room": "BCDF", "token": token})
}

fn restarted(room: &Room, now: Millis) -> Room {
    let record = Record::from_json(&room.record().unwrap().to_json()).unwrap();
    Room::restore(record, Timeouts::DEFAULT, new_token, now).unwrap()
}

/// Returns the one state that the deliveries have for a connection.
fn state_for(receiver: ConnectionId, deliveries: &[Delivery]) -> State {
    let mut states = Vec::new();
    for delivery in deliveries {
        if let Delivery::Send(to, ToClient::State(state)) = delivery
            && to.contains(&receiver)
        {
            states.push(State::clone(state));
        }
    }
    assert_eq!(states.len(), 1);
    states.remove(0)
}

fn result(room: &Room) -> (Status, Option<chess::Side>) {
    let state = room.state(0);
    (state.status, state.winner)
}
