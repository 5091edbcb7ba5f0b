//! Tests the real client when something goes wrong.

use std::net::TcpListener;

use chess::{Outcome, Side};
use client::{Connection, Entry, Tickets};
use tokio_tungstenite::tungstenite;

use crate::*;

fn why_not(server: &str, entry: Entry) -> String {
    let tickets = tempfile::tempdir().unwrap();
    let player = Player::enter(&server.parse().unwrap(), entry, tickets.path());
    assert!(matches!(player.session.connection(), Connection::Closed(_)));
    player.session.news().unwrap()
}

fn join(room: &str) -> Entry {
    Entry::Join { room: room.parse().unwrap(), name: None }
}

#[test]
fn a_dead_address_a_wrong_code_and_a_full_room_each_get_a_plain_message() {
    // This socket holds a port, so that nothing else can be there, but does not listen.
    let dead = tokio::net::TcpSocket::new_v4().unwrap();
    dead.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let dead = format!("ws://{}", dead.local_addr().unwrap());
    #[cfg(not(target_os = "macos"))]
    assert_eq!(
        why_not(&dead, join("BCDF")),
        format!("Cannot reach {dead}: no server is running there")
    );

    let server = ServerProcess::start(&[]);
    let url = server.url().to_string();
    let [white, _black] = RawClient::pair(&server, None);
    let room = white.seat["room"].as_str().unwrap();
    assert_eq!(why_not(&url, join("aaaa")), "There is no room AAAA");
    assert_eq!(why_not(&url, join(room)), format!("Room {room} is full, but you can watch it"));
    let health = format!("{url}/health");
    assert_eq!(why_not(&health, join(room)), format!("Cannot reach {health}: it answered 200 OK"));
}

#[test]
fn what_a_faulty_server_sends_is_never_printed_as_it_came() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        let state = json!({"type": "state", "status": "\u{1b}[2J"});
        socket.send(state.to_string().into()).unwrap();
        while socket.read().is_ok() {}
    });
    let why = why_not(&url, join("BCDF"));
    assert!(why.contains("it sent something unreadable: unknown variant `[2J`"), "{why:?}");
}

#[test]
fn a_line_that_goes_silent_is_noticed_and_mends_itself() {
    let server = ServerProcess::start(&[]);
    let line = Relay::to(server.address);
    let mut table = Table::begin([line.url(), server.url(), server.url()], None);
    line.lose(true, true);
    let white = &mut table.people[0];
    white.hears("Connection lost: trying again");
    assert_eq!((white.contest.status(), white.contest.is_players_turn()), ("Not connected", false));
    assert!(!white.session.say("Hello?".parse().unwrap()));
    line.cut();
    white.until("the mending", |it| it.session.news().is_none() && it.contest.is_players_turn());
}

#[test]
fn a_restarted_program_gets_its_own_seat_back_and_no_other() {
    let server = ServerProcess::start(&[]);
    let mut table = Table::begin([(); 3].map(|()| server.url()), Some(60));
    table.mover().play("e2e4".parse().unwrap());
    table.until("the move", |it| it.announced().len() == 1);
    let Table { people: [mut ann, bob, _], tickets } = table;
    let unused = || Tickets::at(tickets.path()).unused(&server.url());
    assert_eq!(unused().len(), 0, "both are in use");

    let room = bob.session.room().unwrap();
    drop(bob);
    ann.hears("Bob has lost the connection");
    std::fs::write(tickets.path().join("torn.json"), "{\"version\":").unwrap();
    // A process that another test is just starting can share the lock for a moment.
    eventually("the ticket", || unused().len() == 1);
    assert_eq!(unused()[0].name.to_string(), "Bob");
    assert!(Tickets::at(tickets.path()).unused(&"ws://127.0.0.1:1".parse().unwrap()).is_empty());
    let as_eve = Entry::Join { room, name: "Eve".parse().ok() };
    assert_eq!(Player::enter(&server.url(), as_eve, tickets.path()).session.side(), None);

    let ticket = unused().remove(0);
    let mut bob = Player::enter(&server.url(), Entry::Join { room, name: None }, tickets.path());
    assert!(bob.contest.is_players_turn() && bob.session.side() == Some(Side::Black));

    // The one that is replaced must not fight to get the seat back.
    let mut again = Player::enter(&server.url(), Entry::Resume(ticket), tickets.path());
    bob.hears("Your seat is now played from elsewhere");
    assert!(matches!(bob.session.connection(), Connection::Closed(_)));

    again.contest.resign();
    again.until("the end", |it| it.contest.mover().is_none());
    ann.until("the end", |it| {
        it.contest.game().outcome() == Some(Outcome::Resigned { winner: Side::White })
    });
    drop((ann, bob, again));
    assert_eq!(std::fs::read_dir(tickets.path()).unwrap().count(), 1, "only the torn file is left");
}

#[test]
fn a_guest_whose_seat_has_lapsed_joins_anew() {
    let server = ServerProcess::start(&["--forfeit-after", "1"]);
    let tickets = tempfile::tempdir().unwrap();
    let (mut host, _) = RawClient::entering(&server, json!({"type": "create", "name": "Ann"}));
    let entry = join(host.seat["room"].as_str().unwrap());
    drop(Player::enter(&server.url(), entry.clone(), tickets.path()));
    while host.state()["players"].as_array().unwrap().len() == 2 {}

    let guest = Player::enter(&server.url(), entry, tickets.path());
    assert_eq!(guest.session.news().unwrap(), "Waiting for Ann to start");
    assert_eq!(std::fs::read_dir(tickets.path()).unwrap().count(), 1);
}
