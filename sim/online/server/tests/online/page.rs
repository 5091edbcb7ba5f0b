//! Tests the page's files as HTTP serves them. `tests/browser` has the tests that use the page.

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};
use std::net::TcpStream;
use std::path::Path;

use assets::board::{Kind, PieceSet, Side};
use assets::{Color, Role, Theme};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

use crate::*;

struct Answer {
    status: u16,
    headers: HashMap<String, String>,
    body: Vec<u8>,
}

/// Sends a request with these headers, and reads until the server closes the connection.
fn ask(server: &ServerProcess, method_and_path: &str, headers: &[&str]) -> Answer {
    let mut stream = TcpStream::connect(server.address).unwrap();
    write!(stream, "{method_and_path} HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n")).unwrap();
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
    let head = str::from_utf8(&bytes[..end]).unwrap();
    let headers = head.lines().filter_map(|line| line.split_once(": "));
    Answer {
        status: head[9..12].parse().unwrap(),
        headers: headers.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        body: bytes[end + 4..].to_vec(),
    }
}

const HOST: &str = "Host: localhost";

fn get(server: &ServerProcess, path: &str) -> Answer {
    ask(server, &format!("GET /{path}"), &[HOST])
}

fn art(server: &ServerProcess) -> Value {
    serde_json::from_slice(&get(server, "art/index.json").body).unwrap()
}

fn rgb(color: Color) -> [u8; 3] {
    let color = Rgb888::from(color);
    [color.r(), color.g(), color.b()]
}

#[test]
fn the_root_is_the_page_and_the_log_says_where() {
    let server = ServerProcess::start(&[]);
    let page = get(&server, "?room=BCDF");
    assert_eq!((page.status, &*page.headers["content-type"]), (200, "text/html; charset=utf-8"));
    assert!(page.body.starts_with(b"<!doctype html>"));
    assert_eq!(page.headers["x-content-type-options"], "nosniff");
    assert_eq!(page.headers["referrer-policy"], "no-referrer");
    let policy = &page.headers["content-security-policy"];
    assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"), "{policy}");
    assert!(server.log().contains(&format!("open http://{}/\n", server.address)));
}

#[test]
fn every_file_is_served_with_its_type_and_counts_against_no_limit() {
    let server = ServerProcess::start(&["--max-per-address", "2", "--max-connections", "2"]);
    let mut pair = RawClient::pair(&server, None);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    let (mut folders, mut served) = (vec![root.clone()], 0);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            let file = get(&server, &name);
            assert!(file.body == std::fs::read(&path).unwrap(), "{name}");
            assert!(file.headers["content-type"].starts_with("text/"), "{name}");
            served += 1;
        }
    }
    assert!(served > 2);
    RawClient::play_on(&mut pair);
}

#[test]
fn a_browser_must_check_its_copy_and_keeps_it_only_if_it_is_the_same() {
    let server = ServerProcess::start(&[]);
    let [page, art] = ["", "art/index.json"].map(|path| get(&server, path));
    assert_eq!([&page.headers["cache-control"], &art.headers["cache-control"]], ["no-cache"; 2]);
    let holding = |tags: &str| ask(&server, "GET /", &[HOST, &format!("If-None-Match: {tags}")]);
    let (own, other) = (&page.headers["etag"], &art.headers["etag"]);
    for tags in [own, &format!("{other}, W/{own}")] {
        let answer = holding(tags);
        assert_eq!((answer.status, answer.body.len(), &answer.headers["etag"]), (304, 0, own));
    }
    assert_eq!(holding(other).body, page.body);
}

#[test]
fn head_has_no_body_and_other_methods_and_paths_are_refused() {
    let server = ServerProcess::start(&[]);
    let head = ask(&server, "HEAD /", &[HOST]);
    assert_eq!((head.status, head.body.len()), (200, 0));
    assert_eq!(head.headers["content-length"], get(&server, "").body.len().to_string());
    let post = ask(&server, "POST /", &[HOST]);
    assert_eq!((post.status, &*post.headers["allow"]), (405, "GET, HEAD"));
    for path in ["missing.js", "art", "art/", "../Cargo.toml", "rooms/rooms.sqlite", "/"] {
        assert_eq!(get(&server, path).status, 404, "{path}");
    }
}

#[test]
fn the_page_is_held_to_the_checks_of_host_and_origin() {
    let server = ServerProcess::start(&[]);
    let status = |headers: &[&str]| ask(&server, "GET /main.js", headers).status;
    assert_eq!(status(&[HOST, "Origin: http://localhost"]), 200);
    assert_eq!(status(&[HOST, "Origin: https://other.example"]), 403);
    assert_eq!(status(&["Host: rebound.example"]), 403);
}

#[test]
fn a_handshake_that_a_proxy_has_spoilt_is_not_given_the_page() {
    let server = ServerProcess::start(&[]);
    let key = "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==";
    assert_eq!(ask(&server, "GET /", &[HOST, key]).status, 400);
    assert_eq!(ask(&server, "GET /", &[HOST, "Connection: upgrade"]).status, 200);
}

#[test]
fn every_generated_theme_is_listed_with_its_colours() {
    let art = art(&ServerProcess::start(&[]));
    assert_eq!(art["default_theme"], Theme::DEFAULT.name());
    assert_eq!(art["themes"].as_array().unwrap().len(), Theme::ALL.len());
    for (index, theme) in Theme::ALL.iter().enumerate() {
        let listed = &art["themes"][index];
        assert_eq!(listed["name"], theme.name());
        for (name, role) in [("dark-square", Role::DarkSquare), ("check", Role::Check)] {
            let [r, g, b] = rgb(theme.color(role));
            assert_eq!(listed["colors"][name], format!("#{r:02x}{g:02x}{b:02x}"));
        }
    }
}

#[test]
fn every_generated_set_has_a_sheet_of_its_own_pixels_in_every_theme() {
    let server = ServerProcess::start(&[]);
    let art = art(&server);
    assert_eq!(art["sets"].as_array().unwrap().len(), PieceSet::ALL.len());
    for (index, set) in PieceSet::ALL.iter().enumerate() {
        let listed = &art["sets"][index];
        assert_eq!((&listed["name"], &listed["size"]), (&json!(set.name()), &json!(set.size())));
        let cell = listed["cell"].as_u64().unwrap() as u32;
        for &theme in Theme::ALL {
            let file = get(&server, listed["sheets"][theme.name()].as_str().unwrap());
            let mut png = png::Decoder::new(Cursor::new(file.body)).read_info().unwrap();
            let mut sheet = vec![0; png.output_buffer_size().unwrap()];
            png.next_frame(&mut sheet).unwrap();
            assert_eq!(png.info().size(), (6 * cell, 2 * cell));

            // Check the black knight, which is second in the second row and is not symmetrical.
            let knight = set.image(Kind::Knight, Side::Black, theme);
            let corner = Size::new_equal(cell) + (Size::new_equal(cell) - knight.size()) / 2;
            for point in knight.bounding_box().points() {
                let Point { x, y } = point + corner;
                let [r, g, b, alpha] = sheet.as_chunks().0[(y * 6 * cell as i32 + x) as usize];
                assert_eq!((alpha > 0).then_some([r, g, b]), knight.pixel(point).map(rgb));
            }
        }
    }
}
