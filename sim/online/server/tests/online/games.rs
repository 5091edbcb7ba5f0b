//! Tests whole games, and the server's timers.

use std::collections::BTreeSet;

use chess::{Game, Position};

use crate::*;

#[test]
fn in_seeded_games_both_players_and_a_watcher_equal_the_referee_after_every_move() {
    let server = ServerProcess::start(&["--max-rate", "1000"]);
    let mut rarities = BTreeSet::new();
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut table = Table::begin([(); 3].map(|()| server.url()), None);
        let room = table.people[0].session.room();
        let (mut referee, _) = RawClient::entering(&server, json!({"type": "watch", "room": room}));
        let mut game = Game::new(Position::start());
        let mut moves = Vec::new();
        // The longer games outgrow a contest's history.
        while game.outcome().is_none() && moves.len() < 150 {
            let mv = choose(game.position(), &mut rng);
            rarities.extend(rarity(game.position(), mv));
            game.play(mv).unwrap();
            moves.push(mv);

            table.mover().play(mv);
            let ruled = referee.state();
            assert_eq!(ruled["fen"], game.position().to_string());
            assert_eq!(
                ruled["moves"],
                json!(moves.iter().map(|it| it.to_string()).collect::<Vec<_>>())
            );
            assert_eq!(ruled["status"] == "playing", game.outcome().is_none());
            table.until("the move", |it| it.announced().len() == moves.len());
            for person in &table.people {
                assert_eq!((person.contest.game(), &person.moves), (&game, &moves), "seed {seed}");
            }
        }
    }
    // For each side: four promotions, castling on either wing, and en passant.
    assert_eq!(rarities.len(), 14, "{rarities:?}");
}

#[test]
fn a_bare_client_plays_a_whole_game_with_the_documented_messages() {
    let server = ServerProcess::start(&[]);
    let (mut ann, waiting) = RawClient::entering(&server, json!({"type": "create", "name": "Ann"}));
    assert_eq!((&ann.seat["side"], &waiting["status"]), (&json!("white"), &json!("waiting")));
    let room = ann.seat["room"].as_str().unwrap().to_lowercase();
    let join = json!({"type": "join", "room": room, "name": "Bob", "colour": "any"});
    let (mut bob, _) = RawClient::entering(&server, join);
    assert_eq!(
        ann.state()["players"][1],
        json!({"side": "black", "name": "Bob", "connected": true})
    );
    let (mut eve, _) = RawClient::entering(&server, ann.watch());

    bob.send(json!({"type": "chat", "text": "Good luck"}));
    let chat = json!({"type": "chat", "side": "black", "name": "Bob", "text": "Good luck"});
    assert_eq!([ann.next(), bob.next(), eve.next()], [(); 3].map(|()| Some(chat.clone())));

    ann.send(json!({"type": "start"}));
    let mut pair = [ann, bob];
    let mut last = eve.state();
    for (ply, uci) in ["f2f3", "e7e5", "g2g4", "d8h4"].into_iter().enumerate() {
        pair[ply % 2].play(uci);
        last = eve.state();
    }
    assert_eq!([&last["status"], &last["winner"]], ["checkmate", "black"]);
    assert_eq!(last["clock_ms"], Value::Null);
}

#[test]
fn the_servers_timers_drop_a_flag_forfeit_the_absent_and_drop_rooms() {
    let server = ServerProcess::start(&["--forfeit-after", "1", "--drop-ended-after", "1"]);
    let [mut slow, _waiting] = RawClient::pair(&server, Some(1));
    let [mut stayer, leaver] = RawClient::pair(&server, None);
    drop(leaver);
    assert_eq!(stayer.state()["players"][1]["connected"], false);

    let (fallen, forfeited) = (slow.state(), stayer.state());
    assert_eq!([&fallen["status"], &fallen["winner"]], ["timeout", "black"]);
    assert_eq!(fallen["clock_ms"], json!([0, 1000]));
    assert_eq!([&forfeited["status"], &forfeited["winner"]], ["abandoned", "white"]);
    assert_eq!([slow.closing_error(), stayer.closing_error()], ["room_closed"; 2]);

    let mut server = server;
    server.kill();
    server.start_again();
    assert_eq!(server.health()["rooms"], 0);

    let server = ServerProcess::start(&["--drop-idle-after", "1"]);
    let (mut host, _) = RawClient::entering(&server, json!({"type": "create", "name": "Ann"}));
    assert_eq!(host.closing_error(), "room_closed");
}
