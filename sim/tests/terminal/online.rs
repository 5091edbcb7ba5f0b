//! Tests online play in pseudo-terminals, against a real server.

use crate::pty::Person;
use crate::relay::Relay;
use crate::server::Server;

/// Starts a player on `server`, without colour so that pieces are letters. All who play on one
/// server share one home folder.
fn at(server: &Server, flags: &[&str]) -> Person {
    let home = server.folder.path().to_str().unwrap();
    Person::start(&[&["--server", &server.url()], flags].concat(), &[("HOME", home)])
}

fn code(host: &Person) -> String {
    let screen = host.sees("Waiting for an opponent to join").screen();
    screen.split_once("Room").unwrap().1.trim_start()[..4].to_owned()
}

/// Plays moves by steering the cursor from the mover's left corner, and waits until both players
/// list each. The first move must be White's.
fn play([white, black]: [&Person; 2], first_ply: usize, moves: &[(&str, &str)]) {
    let mut row = String::new();
    for (ply, (uci, san)) in (first_ply..).zip(moves) {
        let is_white = ply % 2 == 0;
        let mover = if is_white { white } else { black };
        for square in uci.as_bytes().as_chunks::<2>().0 {
            let steps = |at: u8| usize::from(if is_white { at } else { 7 - at });
            let (right, up) = (steps(square[0] - b'a'), steps(square[1] - b'1'));
            mover.press(&format!("hhhhhhhjjjjjjj{}{}\r", "l".repeat(right), "k".repeat(up)));
        }
        mover.press(&uci[4..]);
        row = if is_white { format!("{}. {san}", ply / 2 + 1) } else { format!("{row:<12}{san}") };
        white.sees(&row);
        black.sees(&row);
    }
}

#[test]
fn two_people_play_two_whole_games_by_keys_alone_while_a_third_watches() {
    let server = Server::start();
    let games = server.folder.path().join("games.pgn");
    let ann = at(&server, &["--pgn", games.to_str().unwrap()]);
    ann.sees("Your name").press("Ann\r>").sees("Blitz 5").press("\r");
    let code = code(&ann);
    let bob = at(&server, &[]);
    bob.sees("Your name").press("Bob \"B\" \\\r_").press(&code.to_lowercase()).press("\r");
    bob.sees("Waiting for Ann to start").sees("5:00 each").press("tGood luck\r");
    ann.sees("Bob \"B\" \\: Good luck").sees("is waiting for you").press("\r");

    let is_turned = |screen: &str| screen.contains("h    g    f    e    d    c    b    a");
    bob.sees("White is thinking").sees("Black (you)").until("Black's board", is_turned);
    ann.sees("White to move").sees("a    b    c    d    e    f    g    h").sees("4:5");
    #[rustfmt::skip]
    play([&ann, &bob], 0, &[
        ("e2e4", "e4"), ("g8f6", "Nf6"), ("e4e5", "e5"), ("d7d5", "d5"), ("e5d6", "exd6"),
        ("e7e6", "e6"), ("d6c7", "dxc7"), ("f8e7", "Be7"), ("c7b8n", "cxb8=N"), ("e8g8", "O-O"),
        ("f1d3", "Bd3"), ("a8b8", "Rxb8"), ("d1h5", "Qh5"), ("f6d5", "Nd5"), ("h5h7", "Qxh7#"),
    ]);
    let eve = at(&server, &["--room", &code, "--watch"]);
    eve.sees("8. Qxh7#").sees("Checkmate: White wins");

    bob.sees("Checkmate: White wins").press("n").sees("You have offered a rematch");
    ann.sees("offers a rematch").press("n").sees("Black (you)").until("her board", is_turned);
    bob.sees("White (you)").sees("White to move");
    play([&bob, &ann], 0, &[("d2d4", "d4"), ("d7d5", "d5")]);
    ann.press("o").sees("Offer a draw?").press("y");
    bob.sees("Ann offers a draw");
    play([&bob, &ann], 2, &[("c2c4", "c4"), ("d5c4", "dxc4")]);
    assert!(!bob.screen().contains("offers"));

    // Bob's program is killed, and he starts it again.
    drop(bob);
    ann.sees("has lost the connection");
    let bob = at(&server, &[]);
    bob.sees(&format!("Resume {code} as")).press("^\r").sees("2. c4       dxc4");
    play([&bob, &ann], 4, &[("e2e4", "e4")]);
    // A paste is only ever text, whatever keys it spells.
    ann.press("t\x1b[200~well\rry played\x1b[201~\r");
    eve.sees("Ann: well ry played").press("ry").sees("Black is thinking");
    ann.press("r").sees("Resign for Black?").press("y");
    for person in [&ann, &bob, &eve] {
        person.sees("Black resigns: White wins");
    }
    ann.quits("q");
    bob.sees("Ann has left").press("x").sees("Create a room");
    assert!(!bob.screen().contains("Resume"));

    let pgn = std::fs::read_to_string(games).unwrap();
    let undated: Vec<&str> = pgn.lines().filter(|line| !line.starts_with("[Date")).collect();
    insta::assert_snapshot!("two_games", undated.join("\n"));
}

#[test]
fn the_entrance_says_what_is_wrong_and_a_second_room_gets_its_own_place_in_the_file() {
    let server = Server::start();
    let games = server.folder.path().join("games.pgn");
    let ann = at(&server, &["--name", "Ann", "--pgn", games.to_str().unwrap()]);
    for (uci, san) in [("e2e4", "e4"), ("d2d4", "d4")] {
        ann.sees("Create a room").press("\r");
        let code = code(&ann);
        let bob = at(&server, &["--room", &code, "--name", "Böb", "--ascii"]);
        bob.sees("Black  B?b (you)");

        let eve = at(&server, &["--name", "Eve"]);
        eve.sees("Join a room").press("_aa\r").sees("Type the room's four letters");
        eve.press("aa\r").sees("There is no room AAAA").press("\x7f\x7f\x7f\x7f");
        eve.press(&code).press("\r").sees("is full, but you can watch it");
        eve.press("_\r").sees("Waiting for Ann to start");

        ann.sees("Enter start").press("\r").sees("White to move");
        play([&ann, &bob], 0, &[(uci, san)]);
        // Neither leaving nor taking back is possible in a game.
        ann.press("xuoy");
        bob.sees("Ann offers a draw").press("o").sees("Accept the draw?").press("y");
        eve.sees("Draw: by agreement");
        ann.sees("Draw: by agreement").press("x");
    }
    ann.sees("Create a room");
    ann.quits("\x03");
    let pgn = std::fs::read_to_string(games).unwrap();
    let movetext: Vec<&str> = pgn.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(movetext, ["1. e4 1/2-1/2", "1. d4 1/2-1/2"]);
}

#[test]
fn the_title_leads_online_and_back() {
    let person = Person::start(&[], &[]);
    person.sees("PLAY ONLINE").press("^").sees("[ PLAY ONLINE ]").press("\r");
    person.sees("ws://127.0.0.1:8769").press("\x1b").sees("C H E S S");
    person.press("j").sees("> Join a room").press("\x1b").sees("C H E S S");
    person.quits("q");
}

#[test]
fn c_creates_a_room_and_j_joins_it_and_the_increment_reaches_both_clocks_and_the_file() {
    let server = Server::start();
    let games = server.folder.path().join("games.pgn");
    let ann =
        at(&server, &["--name", "Ann", "--clock", "60+120", "--pgn", games.to_str().unwrap()]);
    ann.sees("c create").press("c").sees("60:00 each, and 120 s a move");
    let bob = at(&server, &["--name", "Bob"]);
    bob.sees("j join").press("J").press(&code(&ann)).press("\r");
    ann.sees("Enter start").press("\r").sees("White to move");
    play([&ann, &bob], 0, &[("e2e4", "e4")]);
    bob.until("the increment", |screen| screen.contains("61:") || screen.contains("62:00"));
    ann.quits("qy");
    assert!(std::fs::read_to_string(games).unwrap().contains("[TimeControl \"3600+120\"]"));
}

#[test]
fn wss_needs_a_trusted_certificate_and_a_lost_connection_shows_and_mends() {
    let server = Server::start();
    let [relay, other] = [(); 2].map(|()| Relay::to(server.address));
    let trusting = |certificate: &str| {
        let file = server.folder.path().join("trusted.pem");
        std::fs::write(&file, certificate).unwrap();
        let home = ("HOME", server.folder.path().to_str().unwrap());
        let variables = [home, ("SSL_CERT_FILE", file.to_str().unwrap())];
        let person = Person::start(&["--server", &relay.url, "--name", "Ann"], &variables);
        person.sees("Create a room").press("\r");
        person
    };
    trusting(&other.certificate).sees("Cannot reach wss://").sees("certificate");

    let ann = trusting(&relay.certificate);
    let bob = at(&server, &["--room", &code(&ann)]);
    ann.sees("Player is waiting for you").press("\r").sees("White to move");
    let held = relay.gate.blocking_lock();
    relay.cut();
    ann.sees("Connection lost: trying again").sees("Not connected");
    bob.sees("Ann has lost the connection");
    drop(held);
    ann.sees("White to move");
    play([&ann, &bob], 0, &[("e2e4", "e4"), ("e7e5", "e5")]);
}
