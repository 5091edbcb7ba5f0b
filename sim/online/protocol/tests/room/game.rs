//! Tests a room's rules for starting, playing, offering and leaving.

use chess::Side::{Black, White};

use crate::*;

#[test]
fn only_the_host_starts_and_only_with_the_guest_there() {
    let (mut room, [_, bobs]) = lobby(None);
    assert_eq!(refusal(&mut room, ANN, moved("e2e4"), 0), Some(Cause::NotNow));
    assert_eq!(refusal(&mut room, BOB, said("start"), 0), Some(Cause::NotHost));
    room.disconnect(BOB, 0);
    assert_eq!(refusal(&mut room, ANN, said("start"), 0), Some(Cause::NoOpponent));
    accepts(&mut room, EVE, resume(&bobs), 0);
    accepts(&mut room, ANN, said("start"), 0);
    assert_eq!(refusal(&mut room, ANN, said("start"), 0), Some(Cause::NotNow));
}

#[test]
fn an_offer_of_a_draw_outlasts_its_makers_move_but_not_the_answering_one() {
    let (mut room, _) = begun(None);
    accepts(&mut room, ANN, said("draw"), 0);
    assert_eq!(refusal(&mut room, ANN, said("draw"), 0), Some(Cause::AlreadyOffered));
    accepts(&mut room, ANN, moved("e2e4"), 0);
    assert_eq!(restarted(&room, 0).state(0).draw_offer, Some(White));
    accepts(&mut room, BOB, moved("e7e5"), 0);
    accepts(&mut room, BOB, said("draw"), 0);
    assert_eq!((result(&room), room.state(0).draw_offer), ((Status::Playing, None), Some(Black)));
    accepts(&mut room, ANN, said("draw"), 0);
    assert_eq!((result(&room), room.state(0).draw_offer), ((Status::Agreed, None), None));
}

#[test]
fn a_rematch_swaps_the_sides_and_winds_the_clocks_and_each_token_follows_its_player() {
    let (mut room, [anns, _]) = begun(Some(60));
    accepts(&mut room, ANN, moved("e2e4"), 5000);
    assert_eq!(refusal(&mut room, BOB, said("rematch"), 5000), Some(Cause::NotNow));
    accepts(&mut room, ANN, said("resign"), 6000);
    assert_eq!(result(&room), (Status::Resigned, Some(Black)));
    assert_eq!(room.state(9000).clock_ms, Some([55_000, 59_000]));

    accepts(&mut room, ANN, said("rematch"), 7000);
    let deliveries = accepts(&mut room, BOB, said("rematch"), 8000);
    let seated = ToClient::Seated { room: room.code(), side: Black, token: anns };
    assert!(deliveries.contains(&Delivery::Send(vec![ANN], seated)));
    let state = room.state(8100);
    assert_eq!((state.game, state.moves.len(), state.clock_ms), (2, 0, Some([59_900, 60_000])));
    assert_eq!(state.player(White).unwrap().name.to_string(), "Bob");
    assert_eq!(refusal(&mut room, ANN, moved("e2e4"), 8100), Some(Cause::NotYourTurn));
}

#[test]
fn an_offer_of_a_rematch_goes_with_its_maker() {
    let (mut room, _) = begun(None);
    accepts(&mut room, BOB, said("resign"), 0);
    accepts(&mut room, BOB, said("rematch"), 0);
    room.disconnect(BOB, 0);
    accepts(&mut room, ANN, said("rematch"), 0);
    assert_eq!(result(&room), (Status::Resigned, Some(White)));
}

#[test]
fn a_move_that_is_sent_again_is_not_played_again() {
    let (mut room, _) = begun(None);
    let first = json!({"type": "move", "uci": "g1f3", "ply": 0});
    accepts(&mut room, ANN, first.clone(), 0);
    for (from, uci) in [(BOB, "g8f6"), (ANN, "f3g1"), (BOB, "f6g8")] {
        accepts(&mut room, from, moved(uci), 0);
    }
    assert_eq!(refusal(&mut room, ANN, first, 0), Some(Cause::StaleMove));
}

#[test]
fn a_repetition_is_counted_across_a_restart() {
    let (mut room, tokens) = begun(None);
    for (index, uci) in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2).into_iter().enumerate() {
        room = restarted(&room, 0);
        accepts(&mut room, EVE, resume(&tokens[index % 2]), 0);
        accepts(&mut room, EVE, moved(uci), 0);
    }
    assert_eq!(result(&room), (Status::Repetition, None));
}

#[test]
fn leaving_frees_a_guests_seat_closes_a_hosts_lobby_and_forfeits_a_game() {
    let (mut room, [_, bobs]) = lobby(None);
    accepts(&mut room, BOB, said("leave"), 0);
    accepts(&mut room, EVE, json!({"type": "join", "room": "BCDF", "name": "Bob"}), 0);
    assert_eq!(refusal(&mut room, BOB, resume(&bobs), 0), Some(Cause::BadToken));
    let deliveries = accepts(&mut room, ANN, said("leave"), 0);
    assert!(matches!(deliveries[..], [Delivery::Close(ANN, None), Delivery::Close(EVE, Some(_))]));
    assert_eq!(room.record(), None);

    let (mut room, _) = begun(None);
    accepts(&mut room, BOB, said("leave"), 0);
    assert_eq!(result(&room), (Status::Abandoned, Some(White)));
}

#[test]
fn a_room_has_only_so_many_watchers() {
    let (mut room, _) = begun(None);
    let watch = json!({"type": "watch", "room": "BCDF"});
    for id in 0..MAX_WATCHERS {
        accepts(&mut room, ConnectionId(100 + id as u64), watch.clone(), 0);
    }
    assert_eq!(refusal(&mut room, EVE, watch.clone(), 0), Some(Cause::RoomFull));
    room.disconnect(ConnectionId(100), 0);
    accepts(&mut room, EVE, watch, 0);
}

#[test]
fn whatever_comes_a_refusal_changes_nothing_and_a_change_is_announced_and_restorable() {
    let mut statuses = Vec::new();
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut room, tokens) = lobby(rng.bool().then_some(30));
        let mut now = 0;
        while room.record().is_some() && now < 400_000 {
            now += if rng.u8(..60) == 0 { 130_000 } else { rng.u64(..3000) };
            room.tick(now);
            let (before, record) = (room.state(now), room.record().cloned());
            let from = ConnectionId(rng.u64(1..5));
            let mv = rng.choice(before.position.legal_moves().iter().copied());
            let json = match rng.u8(..40) {
                0 => {
                    room.disconnect(from, now);
                    assert_eq!(room.record(), record.as_ref());
                    continue;
                }
                1 => said(rng.choice(["resign", "leave"]).unwrap()),
                2..6 => resume(&tokens[rng.usize(..2)]),
                6 => json!({"type": "watch", "room": "BCDF"}),
                7 => json!({"type": "join", "room": "BCDF", "name": "Eve"}),
                8 => json!({"type": "create", "name": "Eve"}),
                9..20 => said(rng.choice(["start", "draw", "rematch"]).unwrap()),
                _ => moved(&mv.map_or("a1a1".to_owned(), |mv| mv.to_string())),
            };
            let reply = room.receive(from, message(&json), now);
            let after = room.state(now);
            if reply.refusal.is_some() {
                assert_eq!((&after, room.record()), (&before, record.as_ref()), "{seed}: {json}");
                assert_eq!(reply.deliveries, []);
            } else if after != before && room.record().is_some() {
                for connection in room.connections() {
                    let told = state_for(connection, &reply.deliveries);
                    assert!(told.played.ends_with(&after.played), "{seed}: {json}");
                    let played = after.played.clone();
                    assert_eq!(State { played, ..told }, after, "{seed}: {json}");
                }
                let restored = restarted(&room, now).state(now);
                let players = after.players.clone();
                assert_eq!(
                    State { players, rematch_offer: after.rematch_offer, ..restored },
                    after
                );
            }
            statuses.push(after.status);
        }
    }
    for status in [Status::Resigned, Status::Agreed, Status::Abandoned, Status::Timeout] {
        assert!(statuses.contains(&status), "{status:?}");
    }
}
