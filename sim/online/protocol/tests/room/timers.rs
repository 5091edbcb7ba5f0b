//! Tests a room's clocks and timeouts.

use chess::Side::{Black, White};

use crate::*;

const AWAY: Millis = Timeouts::DEFAULT.away_ms;
const IDLE: Millis = Timeouts::DEFAULT.idle_ms;
const ENDED: Millis = Timeouts::DEFAULT.ended_ms;

#[test]
fn only_the_movers_clock_runs_and_none_before_the_start() {
    let (mut room, _) = lobby(Some(60));
    assert_eq!(room.state(90_000).clock_ms, Some([60_000; 2]));
    accepts(&mut room, ANN, said("start"), 90_000);
    accepts(&mut room, ANN, moved("e2e4"), 92_500);
    assert_eq!(refusal(&mut room, BOB, moved("e7e4"), 93_000), Some(Cause::IllegalMove));
    assert_eq!(room.state(100_000).clock_ms, Some([57_500, 52_500]));
    assert_eq!(room.deadline(), 152_500);
}

#[test]
fn only_a_played_move_gains_the_increment_which_survives_a_restart_and_a_rematch() {
    let create = json!({"type": "create", "name": "Ann", "seconds": 180, "increment": 2});
    let (mut room, [anns, bobs]) = lobby_from(create);
    accepts(&mut room, ANN, said("start"), 0);
    accepts(&mut room, ANN, moved("e2e4"), 500);
    assert_eq!(refusal(&mut room, BOB, moved("e7e4"), 600), Some(Cause::IllegalMove));
    assert_eq!(room.state(1000).clock_ms, Some([181_500, 179_500]));

    let mut room = restarted(&room, 1000);
    accepts(&mut room, ANN, resume(&anns), 1000);
    accepts(&mut room, BOB, resume(&bobs), 1000);
    accepts(&mut room, BOB, moved("e7e5"), 5500);
    assert_eq!(room.deadline(), 5500 + 181_500);
    accepts(&mut room, ANN, said("resign"), 6000);
    assert_eq!(room.state(6000).clock_ms, Some([181_000, 177_000]));

    accepts(&mut room, ANN, said("rematch"), 7000);
    accepts(&mut room, BOB, said("rematch"), 7000);
    accepts(&mut room, BOB, moved("d2d4"), 8000);
    let state = room.state(8000);
    assert_eq!((state.clock_ms, state.increment), (Some([181_000, 180_000]), Some(2)));
}

#[test]
fn no_move_beats_a_fallen_flag_though_no_tick_has_come() {
    let (mut room, _) = begun(Some(1));
    accepts(&mut room, ANN, moved("e2e4"), 999);
    let reply = room.receive(BOB, message(&moved("e7e5")), 1999);
    assert_eq!((reply.refusal.unwrap().cause, reply.deliveries.len()), (Cause::NotNow, 1));
    assert_eq!(result(&room), (Status::Timeout, Some(White)));
    assert_eq!(room.state(5000).clock_ms, Some([1, 0]));
}

#[test]
fn a_player_who_stays_away_forfeits_and_coming_back_starts_the_wait_again() {
    let (mut room, [anns, _]) = begun(None);
    room.disconnect(ANN, 1000);
    accepts(&mut room, EVE, resume(&anns), AWAY + 999);
    room.disconnect(EVE, AWAY + 2000);
    room.disconnect(BOB, AWAY + 3000);
    assert_eq!(room.tick(2 * AWAY + 1999), []);
    room.tick(2 * AWAY + 2000);
    assert_eq!(result(&room), (Status::Abandoned, Some(Black)));
}

#[test]
fn after_a_restart_both_have_the_whole_wait_and_nobody_wins_if_neither_comes() {
    let (room, [_, bobs]) = begun(None);
    let mut room = restarted(&room, 10 * AWAY);
    assert_eq!(room.deadline(), 11 * AWAY);
    let mut with_bob = room.clone();
    accepts(&mut with_bob, BOB, resume(&bobs), 10 * AWAY + 1);
    with_bob.tick(11 * AWAY);
    room.tick(11 * AWAY);
    assert_eq!(result(&with_bob), (Status::Abandoned, Some(Black)));
    assert_eq!(result(&room), (Status::Abandoned, None));
}

#[test]
fn a_guest_who_stays_away_from_the_lobby_loses_the_seat() {
    let (mut room, _) = lobby(None);
    room.disconnect(BOB, 0);
    room.tick(AWAY);
    assert_eq!((result(&room), room.state(0).players.len()), ((Status::Waiting, None), 1));
}

#[test]
fn a_room_is_dropped_when_it_is_idle_or_over_and_no_watcher_can_keep_it() {
    let (mut ended, _) = begun(None);
    accepts(&mut ended, ANN, said("resign"), 0);
    for (mut room, limit) in [(lobby(Some(5)).0, IDLE), (begun(None).0, IDLE), (ended, ENDED)] {
        accepts(&mut room, BOB, json!({"type": "chat", "text": "hm"}), 500);
        accepts(&mut room, EVE, json!({"type": "watch", "room": "BCDF"}), 900);
        assert_eq!(room.tick(limit + 499), []);
        let closed = room.tick(limit + 500).into_iter().map(|delivery| match delivery {
            Delivery::Close(connection, Some(refusal)) => (connection, refusal.cause),
            other => panic!("{other:?}"),
        });
        assert!(closed.eq([ANN, BOB, EVE].map(|connection| (connection, Cause::RoomClosed))));
        assert_eq!(room.record(), None);
        assert_eq!(refusal(&mut room, ANN, said("start"), limit + 500), Some(Cause::NoSuchRoom));
    }
}

#[test]
fn a_ping_is_answered_to_its_sender_alone_and_keeps_no_room_open() {
    let (mut room, _) = lobby(None);
    accepts(&mut room, EVE, json!({"type": "watch", "room": "BCDF"}), 0);
    for sender in [ANN, EVE] {
        let deliveries = accepts(&mut room, sender, said("ping"), 5000);
        assert_eq!(deliveries, [Delivery::Send(vec![sender], ToClient::Pong)]);
    }
    assert_eq!(room.deadline(), IDLE);
}

#[test]
fn a_long_think_on_a_long_clock_is_not_idleness() {
    let (mut room, _) = begun(Some(10_800));
    accepts(&mut room, ANN, moved("e2e4"), 2 * IDLE);
}
