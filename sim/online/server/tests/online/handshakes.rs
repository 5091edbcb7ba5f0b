//! Who may open a WebSocket, and how one ends.
//!
//! Other names appear here only in headers. Every socket is on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use tokio_tungstenite::tungstenite::protocol::CloseFrame;

use crate::*;

const UPGRADE: &str = "Upgrade: websocket\nConnection: keep-alive, Upgrade\n\
    Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==";

/// Sends a request's lines, and gives the lines of the response's head, in lower case.
fn head(server: &ServerProcess, request: &str) -> Vec<String> {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream.write_all(format!("{request}\n\n").replace('\n', "\r\n").as_bytes()).unwrap();
    let lines = BufReader::new(stream).lines().map(|line| line.unwrap().to_lowercase());
    lines.take_while(|line| !line.is_empty()).collect()
}

fn status(server: &ServerProcess, request: &str) -> u16 {
    head(server, request)[0][9..12].parse().unwrap()
}

/// Gives the status of a handshake that has these headers too.
fn handshake(server: &ServerProcess, headers: &str) -> u16 {
    status(server, &format!("GET / HTTP/1.1\n{UPGRADE}\nSec-WebSocket-Version: 13\n{headers}"))
}

#[test]
fn a_page_connects_only_if_it_is_the_servers_own_or_is_allowed() {
    let allowed = "HTTPS://Chess.Example:443/,http://localhost:3000";
    let server =
        ServerProcess::start(&["--allow-origin", allowed, "--allow-origin", "app://board"]);
    let from =
        |origin: &str| handshake(&server, &format!("Host: localhost:8769\nOrigin: {origin}"));
    assert_eq!(handshake(&server, "Host: localhost:8769"), 101);
    for origin in
        ["http://localhost:8769", "https://chess.example", "http://localhost:3000", "app://board"]
    {
        assert_eq!(from(origin), 101, "{origin}");
    }
    for origin in [
        "https://other.example",
        "http://chess.example",
        "https://chess.example:8443",
        "https://chess.example.other.example",
        "https://www.chess.example",
        "http://other.example@localhost:8769",
        "http://localhost",
        "http://localhost:8080",
        "https://chess.example\nOrigin: https://other.example",
        "null",
        "",
    ] {
        assert_eq!(from(origin), 403, "{origin}");
    }
    assert!(server.log().contains("https://other.example"), "{}", server.log());
}

#[test]
fn an_allowed_origin_must_be_one() {
    let folder = tempfile::tempdir().unwrap();
    for origin in [
        "*",
        "null",
        "chess.example",
        "https://*.example",
        "https://a/play",
        "http://a:b",
        "http://",
    ] {
        let output =
            ServerProcess::command(&folder).args(["--allow-origin", origin]).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains("SCHEME://HOST"), "{error}");
    }
}

#[test]
fn on_the_loopback_address_it_goes_only_by_this_machines_names() {
    let server = ServerProcess::start(&["--allow-origin", "https://chess.example"]);
    for (host, is_known) in [
        ("127.0.0.1:8769", true),
        ("LocalHost", true),
        ("chess.localhost:1", true),
        ("[::1]:8769", true),
        ("chess.example", true),
        ("rebound.example:8769", false),
        ("localhost.example", false),
        ("127.0.0.1.example", false),
        ("192.0.2.1", false),
    ] {
        let headers = format!("Host: {host}\nOrigin: http://{host}");
        let health = status(&server, &format!("GET /health HTTP/1.1\n{headers}"));
        let expected = if is_known { [101, 200] } else { [403, 403] };
        assert_eq!([handshake(&server, &headers), health], expected, "{host}");
    }
    assert_eq!(handshake(&server, "Host: rebound.example\nX-Forwarded-For: 192.0.2.1"), 403);
}

#[test]
fn a_proxy_may_send_any_host_and_its_pages_are_still_checked() {
    let server = ServerProcess::start(&["--behind-proxy"]);
    let proxied = |headers| handshake(&server, &format!("X-Forwarded-For: 192.0.2.1\n{headers}"));
    assert_eq!(proxied("Host: first"), 101);
    assert_eq!(proxied("Host: chess.example\nOrigin: https://chess.example"), 101);
    assert_eq!(proxied("Host: chess.example:443\nOrigin: https://chess.example"), 101);
    assert_eq!(proxied("Host: chess.example\nOrigin: https://other.example"), 403);
    // A page on this machine reaches the port without passing the proxy.
    assert_eq!(handshake(&server, "Host: rebound.example\nOrigin: http://rebound.example"), 403);
}

#[test]
fn a_faulty_handshake_gets_400_and_another_version_is_told_which_to_use() {
    let server = ServerProcess::start(&[]);
    for headers in ["Accept: */*", "Host: localhost\nHost: localhost", "Host: a@localhost"] {
        assert_eq!(handshake(&server, headers), 400, "{headers}");
    }
    let good = format!("GET / HTTP/1.1\nHost: localhost\n{UPGRADE}\nSec-WebSocket-Version: 13");
    assert_eq!(status(&server, &good), 101);
    for (right, wrong) in [("GET", "POST"), ("/1.1", "/1.0"), ("Dw==", ""), (", Upgrade", "")] {
        assert_eq!(status(&server, &good.replace(right, wrong)), 400, "{right}");
    }

    let head = head(&server, &good.replace("Version: 13", "Version: 8"));
    for line in ["http/1.1 426 upgrade required", "sec-websocket-version: 13", "upgrade: websocket"]
    {
        assert!(head.iter().any(|found| found == line), "{head:?}");
    }
    assert_eq!(status(&server, "GET /health HTTP/1.0"), 200);
}

#[test]
fn leaving_is_a_normal_closure_and_a_clients_own_code_is_echoed() {
    let server = ServerProcess::start(&[]);
    let [mut white, mut black] = RawClient::pair(&server, None);
    white.send(json!({"type": "leave"}));
    while white.next().is_some() {}
    assert_eq!(white.close_code, Some(1000));

    black.socket.close(Some(CloseFrame { code: 4000.into(), reason: "".into() })).unwrap();
    while black.next().is_some() {}
    assert_eq!(black.close_code, Some(4000));
}
