//! Tests that games survive cut connections, a killed server and a full disk.

use chess::{Game, Position};
use client::Connection;
use game::Event;

use crate::*;

fn white_clock(state: &Value) -> u64 {
    state["clock_ms"][0].as_u64().unwrap()
}

#[test]
fn through_seeded_cuts_and_kills_no_announced_move_is_lost_and_none_is_played_twice() {
    for seed in 0..3 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut server = ServerProcess::start(&["--max-rate", "10000"]);
        let lines = [(); 3].map(|()| Relay::to(server.address));
        let mut table = Table::begin(lines.each_ref().map(Relay::url), Some(600));
        let mut game = Game::new(Position::start());
        let mut moves = Vec::new();
        while game.outcome().is_none() && moves.len() < 30 {
            let mv = choose(game.position(), &mut rng);
            let movers_line = &lines[moves.len() % 2];
            game.play(mv).unwrap();
            moves.push(mv);

            // The move may be lost on its way, or its announcement on the way back.
            movers_line.lose(rng.u8(..4) == 0, rng.u8(..4) == 0);
            table.mover().play(mv);
            // From before the server has the move to after it has announced it.
            sleep(Duration::from_micros(1 << rng.u8(4..14)));
            let is_a_kill = rng.bool();
            if is_a_kill {
                lines.iter().for_each(|line| line.lead_to(None));
                server.kill();
            }
            movers_line.cut();
            lines[rng.usize(..3)].cut();

            if is_a_kill {
                // No client can reach the new server yet, so it knows only what it stored.
                table.until("the loss", |it| *it.session.connection() == Connection::Lost);
                let announced = table.people.iter().map(|it| it.announced().len()).max().unwrap();
                server.start_again();
                let watch = json!({"type": "watch", "room": table.people[0].session.room()});
                let stored =
                    RawClient::entering(&server, watch).1["moves"].as_array().unwrap().len();
                assert!((announced..=moves.len()).contains(&stored), "seed {seed}");
                lines.iter().for_each(|line| line.lead_to(Some(server.address)));
            }
            // Hearing a line of chat shows that each has a connection which was not cut.
            let word = format!("ply {}", moves.len());
            eventually("the mending", || {
                table.people.iter_mut().for_each(Player::sync);
                let has_heard = |it: &Player| {
                    it.session.chat(usize::MAX).any(|line| line.text.to_string() == word)
                };
                let is_mended = table.people.iter().all(has_heard);
                table.people[0].session.say(word.parse().unwrap());
                sleep(Duration::from_millis(20));
                is_mended
            });
            table.until("the move", |it| it.announced().len() >= moves.len());
            for person in &table.people {
                assert_eq!((person.announced(), person.contest.game()), (&moves[..], &game));
                assert!(!person.events.iter().any(|event| matches!(event, Event::TookBack(_))));
            }
        }
    }
}

#[test]
fn a_kill_amid_many_games_loses_no_move_that_anyone_has_seen() {
    let mut server = ServerProcess::start(&["--max-rate", "10000"]);
    let games = (0..20).map(|seed| {
        let mut pair = RawClient::pair(&server, None);
        move || {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut game = Game::new(Position::start());
            let (mut sent, mut seen) = (Vec::new(), 0);
            while game.outcome().is_none() && seen == sent.len() {
                let mv = choose(game.position(), &mut rng);
                game.play(mv);
                let frame = json!({"type": "move", "uci": mv.to_string()}).to_string();
                let _ = pair[sent.len() % 2].socket.send(frame.into());
                sent.push(json!(mv.to_string()));
                seen +=
                    usize::from(pair.each_mut().map(RawClient::next).iter().any(Option::is_some));
            }
            (pair[0].resume(), sent, seen)
        }
    });
    let games: Vec<_> = games.collect::<Vec<_>>().into_iter().map(std::thread::spawn).collect();
    sleep(Duration::from_millis(300));
    server.kill();
    server.start_again();
    for game in games {
        let (resume, sent, seen) = game.join().unwrap();
        let stored = RawClient::entering(&server, resume).1["moves"].as_array().unwrap().clone();
        assert!(stored.len() >= seen && sent.starts_with(&stored), "{stored:?} of {sent:?}");
    }
}

#[test]
fn time_before_a_kill_stays_charged_and_time_after_it_is_charged_to_nobody() {
    let mut server = ServerProcess::start(&[]);
    let began = Instant::now();
    let [white, _black] = RawClient::pair(&server, Some(600));
    eventually("White's thinking", || {
        sleep(Duration::from_millis(100));
        white_clock(&RawClient::entering(&server, white.watch()).1) < 596_500
    });
    server.kill();
    let killed = Instant::now();
    sleep(Duration::from_secs(2));
    let down = killed.elapsed();

    server.start_again();
    let (_, state) = RawClient::entering(&server, white.resume());
    let charged = Duration::from_millis(600_000 - white_clock(&state));
    assert!(charged >= Duration::from_secs(1) && charged <= began.elapsed() - down, "{charged:?}");
    assert_eq!(state["clock_ms"][1], 600_000);
}

/// Simulates a full disk by limiting the server's file size to zero, which fails every write.
#[cfg(target_os = "linux")]
fn fill_disk(server: &ServerProcess, is_full: bool) {
    let limit = (if is_full { 0 } else { rlimit::INFINITY }, rlimit::INFINITY);
    rlimit::prlimit(server.child.id() as i32, rlimit::Resource::FSIZE, Some(limit), None).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn with_a_full_disk_a_move_is_refused_and_not_announced_and_the_clocks_stand() {
    let mut server = ServerProcess::start(&[]);
    let mut pair = RawClient::pair(&server, Some(600));
    fill_disk(&server, true);
    assert_eq!(pair[0].refused(json!({"type": "move", "uci": "d2d4"})), "not_stored");
    assert_eq!(pair[1].refused(json!({"type": "resign"})), "not_stored");
    let create = json!({"type": "create", "name": "Eve"});
    assert_eq!(RawClient::connect(&server).refused(create), "not_stored");
    assert_eq!(server.get("/health").0, 503);

    let before = RawClient::entering(&server, pair[0].watch()).1;
    sleep(Duration::from_millis(1200));
    assert_eq!(RawClient::entering(&server, pair[0].watch()).1, before);
    assert_eq!((&before["moves"], &server.health()["rooms"]), (&json!([]), &json!(1)));

    fill_disk(&server, false);
    eventually("its health", || server.get("/health").0 == 200);
    // Each player's next message must be the state after e4.
    RawClient::play_on(&mut pair);
    server.kill();
    server.start_again();
    assert_eq!(RawClient::entering(&server, pair[0].resume()).1["moves"], json!(["e2e4", "e7e5"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_refused_move_goes_back_with_the_reason() {
    let server = ServerProcess::start(&[]);
    let mut table = Table::begin([(); 3].map(|()| server.url()), None);
    fill_disk(&server, true);
    let white = &mut table.people[0];
    white.play("e2e4".parse().unwrap());
    white.hears("The server cannot store that just now");
    assert_eq!(white.events.last(), Some(&Event::TookBack(1)));
    assert_eq!(*white.contest.game().position(), Position::start());

    fill_disk(&server, false);
    white.play("d2d4".parse().unwrap());
    assert_eq!(white.session.news(), None);
    table.until("the other move", |it| it.announced() == ["d2d4".parse().unwrap()]);
}
