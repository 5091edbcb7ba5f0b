//! Tests the limits on addresses, connections and rooms.
//!
//! Other addresses appear here only in a proxy's header. Every socket is on the loopback address.

use std::io::Read;
use std::net::TcpStream;

use crate::*;

fn create() -> Value {
    json!({"type": "create", "name": "Ann"})
}

fn nowhere() -> Value {
    // No code has a vowel.
    json!({"type": "watch", "room": "AAAA"})
}

#[test]
fn wrong_codes_are_counted_over_connections_and_then_tell_nothing_but_a_token_still_works() {
    let server = ServerProcess::start(&[]);
    let [white, _black] = RawClient::pair(&server, None);
    // Without --behind-proxy, the header is ignored.
    let guess = |index: u32| {
        RawClient::forwarded(&server, Some(&format!("192.0.2.{index}"))).refused(nowhere())
    };
    let allowed = (0..100).take_while(|&index| guess(index) == "no_such_room").count();
    assert!((20..30).contains(&allowed), "{allowed}");

    // One guess comes back every few seconds, and may do so between any two of these.
    let wrong_token = json!({"type": "resume", "room": white.seat["room"], "token": "x"});
    for message in [white.watch(), wrong_token] {
        eventually("the same answer for a room that exists", || {
            guess(0);
            let mut guesser = RawClient::connect(&server);
            guesser.send(message.clone());
            guesser.next().unwrap()["code"] == "too_many_guesses"
        });
    }
    assert_eq!(RawClient::entering(&server, white.resume()).0.seat, white.seat);
}

#[test]
fn behind_a_proxy_each_address_has_its_own_limits() {
    let server = ServerProcess::start(&["--behind-proxy", "--max-per-address", "2"]);
    let from = |addresses: &str| RawClient::forwarded(&server, Some(addresses));
    for [one, same, other] in [
        ["192.0.2.1", "192.0.2.9, ::ffff:192.0.2.1", "192.0.2.1, 192.0.2.2"],
        ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"],
    ] {
        let mut hosts = [from(one), from(same)];
        for host in &mut hosts {
            host.send(create());
            host.state();
        }
        assert_eq!(from(one).closing_error(), "too_many_connections");
        drop(hosts);
        eventually("their going", || server.health()["connections"] == 0);
        assert_eq!(from(same).refused(create()), "too_many_rooms");

        let mut neighbour = from(other);
        neighbour.send(create());
        neighbour.state();
    }
    let mut guesser = from("192.0.2.50");
    eventually("the last guess", || guesser.refused(nowhere()) == "too_many_guesses");
    assert_eq!(from("192.0.2.51").refused(nowhere()), "no_such_room");
}

#[test]
fn a_proxy_on_this_machine_lifts_no_limit() {
    for (flags, forwarded_for) in [
        (&[][..], None),
        (&[], Some("192.0.2.1")),
        (&["--behind-proxy"], None),
        (&["--behind-proxy"], Some("unknown")),
        (&["--behind-proxy"], Some("127.0.0.1")),
    ] {
        let server = ServerProcess::start(&[flags, &["--max-per-address", "1"]].concat());
        let connect = || RawClient::forwarded(&server, forwarded_for);
        let mut host = connect();
        host.send(create());
        host.state();
        let mut second = connect();
        assert_eq!(second.closing_error(), "too_many_connections");
        assert_eq!(second.close_code, Some(1013));
        drop(host);
        eventually("the host's going", || server.health()["connections"] == 0);
        assert_eq!(connect().refused(create()), "too_many_rooms");
    }
}

#[test]
fn the_server_has_only_so_many_connections_and_rooms_and_gets_them_back() {
    let server = ServerProcess::start(&["--max-connections", "4", "--max-rooms", "2"]);
    let mut pair = RawClient::pair(&server, None);
    let (mut host, _) = RawClient::entering(&server, create());
    let mut last = RawClient::connect(&server);
    assert_eq!(last.refused(create()), "too_many_rooms");
    assert_eq!(RawClient::connect(&server).closing_error(), "too_many_connections");
    assert_eq!(server.health(), json!({"status": "ok", "rooms": 2, "connections": 4}));

    host.send(json!({"type": "leave"}));
    let freed = json!({"status": "ok", "rooms": 1, "connections": 3});
    eventually("the room's going", || server.health() == freed);
    RawClient::entering(&server, create());
    RawClient::play_on(&mut pair);
}

#[test]
fn a_connection_that_is_silent_or_enters_no_room_or_never_asks_anything_is_closed() {
    let server = ServerProcess::start(&["--drop-silent-after", "4"]);
    let mut mute = TcpStream::connect(server.address).unwrap();
    let mut loiterer = RawClient::connect(&server);
    // Reading is what answers the pings, so only Black is silent.
    let [mut white, mut black] = RawClient::pair(&server, None);
    let loitering = std::thread::spawn(move || loiterer.closing_error());
    assert_eq!(white.state()["players"][1]["connected"], false);
    assert_eq!([black.closing_error(), loitering.join().unwrap()], ["idle"; 2]);

    mute.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(mute.read(&mut [0]).unwrap(), 0);
}

#[test]
fn codes_start_with_the_servers_own_letters() {
    let server = ServerProcess::start(&["--codes", "n-p"]);
    let first_letters = (0..40).map(|_| {
        let (host, _) = RawClient::entering(&server, create());
        host.seat["room"].as_str().unwrap().chars().next().unwrap()
    });
    assert!(first_letters.collect::<std::collections::BTreeSet<_>>().into_iter().eq(['N', 'P']));
}
