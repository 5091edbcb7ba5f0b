//! Tests that what a released server and simulator stored still opens.

use std::fs;
use std::path::Path;

use client::{Entry, Tickets};
use tempfile::TempDir;

use crate::*;

/// The seat file has this address. Nothing connects to it.
const RELEASED_ADDRESS: &str = "ws://127.0.0.1:41971";

/// Copies the fixtures, with the permissions that the release gave them.
fn released() -> TempDir {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/4dcc567");
    let copy = tempfile::tempdir().unwrap();
    for (folder, _mode) in [("rooms", 0o644), ("seats", 0o600)] {
        fs::create_dir(copy.path().join(folder)).unwrap();
        #[cfg(unix)]
        set_mode(&copy.path().join(folder), 0o755);
        for entry in fs::read_dir(fixtures.join(folder)).unwrap().map(Result::unwrap) {
            let file = copy.path().join(folder).join(entry.file_name());
            fs::copy(entry.path(), &file).unwrap();
            #[cfg(unix)]
            set_mode(&file, _mode);
        }
    }
    copy
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[test]
fn a_released_database_opens_with_the_move_in_its_journal() {
    let server = ServerProcess::start_in(released(), &[]);
    let resume = |room: &str, token: &str| {
        RawClient::entering(&server, json!({"type": "resume", "room": room, "token": token}))
    };
    assert_eq!(server.health()["rooms"], 2);
    let (_, lobby) = resume("LKRS", "a76445e5df71aaa3172b65934a1db45c");
    assert_eq!([&lobby["status"], &lobby["players"][0]["name"]], ["waiting", "Bob"]);

    let (mut ann, game) = resume("FDTW", "e84499cf195e4752cf155414e26986e4");
    assert_eq!(game["moves"], json!(["e2e4", "c7c5"]));
    assert_eq!([&game["seconds"], &game["clock_ms"][1]], [300, 299_967]);
    assert_eq!([&game["players"][1]["name"], &game["draw_offer"]], ["Zoë", "black"]);
    ann.play("g1f3");
    assert_eq!(ann.state()["moves"][2], "g1f3");
}

#[test]
fn a_released_seat_file_takes_its_player_back_to_the_game() {
    let server = ServerProcess::start_in(released(), &[]);
    let seats = server.folder.path().join("seats");
    let ticket = Tickets::at(&seats).unused(&RELEASED_ADDRESS.parse().unwrap()).remove(0);
    assert_eq!([ticket.room.to_string(), ticket.name.to_string()], ["FDTW", "Zoë"]);

    let mut player = Player::enter(&server.url(), Entry::Resume(ticket), &seats);
    player.until("the game", |it| it.session.state().is_some());
    assert_eq!(player.session.side(), Some(chess::Side::Black));
    assert_eq!(player.announced().len(), 2);
}

#[test]
#[cfg(unix)]
fn released_files_become_their_owners_alone() {
    use std::os::unix::fs::PermissionsExt;

    let server = ServerProcess::start_in(released(), &[]);
    assert_eq!(modes(&server.folder.path().join("rooms")), [0o600; 2]);

    let seats = server.folder.path().join("seats");
    Tickets::at(&seats).unused(&server.url());
    assert_eq!(seats.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
