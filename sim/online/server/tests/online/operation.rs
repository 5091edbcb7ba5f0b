//! Tests starting, checking and stopping the server, and what it stores.

use rusqlite::Connection;
use tempfile::TempDir;

use crate::*;

/// What version 1 stores. Every later server must open it, so it is never edited.
const VERSION_1: &str = include_str!("version-1.sql");

fn holding(sql: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("rooms")).unwrap();
    Connection::open(folder.path().join("rooms/rooms.sqlite")).unwrap().execute_batch(sql).unwrap();
    folder
}

fn failure(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn its_defaults_are_this_machine_and_the_port_that_clients_try() {
    let folder = tempfile::tempdir().unwrap();
    let help = ServerProcess::command(&folder).arg("--help").output().unwrap().stdout;
    let default = client::ServerUrl::default().to_string().replace("ws://", "[default: ");
    assert_eq!(default, "[default: 127.0.0.1:8769");
    assert!(String::from_utf8(help).unwrap().contains(&default));
}

#[test]
fn it_answers_a_health_check_and_never_lists_a_code() {
    let server = ServerProcess::start(&[]);
    let _pair = RawClient::pair(&server, None);
    let healthy = "{\"connections\":2,\"rooms\":1,\"status\":\"ok\"}\n";
    assert_eq!(server.get("/health").0, 200);
    assert_eq!(server.health(), serde_json::from_str::<Value>(healthy).unwrap());
    let (status, body) = server.get("/rooms");
    assert!(status == 404 && body.starts_with("This is a chess server"), "{body}");
}

#[test]
#[cfg(unix)]
fn on_a_signal_it_tells_its_clients_and_closes_its_database_and_the_games_go_on_later() {
    use std::os::unix::fs::PermissionsExt;

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::TERM, Signal::INT] {
        let mut server = ServerProcess::start(&[]);
        let mut pair = RawClient::pair(&server, None);
        RawClient::play_on(&mut pair);
        kill_process(Pid::from_child(&server.child), signal).unwrap();
        for player in &mut pair {
            let messages: Vec<Value> = std::iter::from_fn(|| player.next()).collect();
            assert_eq!(messages.last().unwrap()["code"], "shutting_down");
            assert_eq!(player.close_code, Some(1001));
        }
        assert!(server.child.wait().unwrap().success());
        assert!(server.log().ends_with("stopped\n"), "{}", server.log());
        let data = server.database().parent().unwrap().to_owned();
        assert_eq!(std::fs::read_dir(&data).unwrap().count(), 1, "the journal is folded in");
        assert_eq!(data.metadata().unwrap().permissions().mode() & 0o077, 0);

        server.start_again();
        assert_eq!(
            RawClient::entering(&server, pair[1].resume()).1["moves"],
            json!(["e2e4", "e7e5"])
        );
    }
}

#[test]
fn a_port_or_a_folder_that_is_taken_gets_a_clear_error() {
    let server = ServerProcess::start(&[]);
    let error = failure(&mut ServerProcess::command(&server.folder));
    assert!(error.ends_with("rooms.sqlite`: another server is using it\n"), "{error}");

    let mut same_port = std::process::Command::new(env!("CARGO_BIN_EXE_server"));
    same_port.current_dir(&server.folder).args(["--listen", &server.address.to_string()]);
    assert!(
        failure(&mut same_port)
            .starts_with(&format!("error: cannot listen on {}: ", server.address))
    );
    let error = failure(ServerProcess::command(&server.folder).args(["--data", "log"]));
    assert!(error.contains("error: cannot make the folder `log`: "), "{error}");
}

#[test]
fn a_database_that_it_does_not_know_is_refused_and_left_as_it_was() {
    let garbage = holding("");
    std::fs::write(garbage.path().join("rooms/rooms.sqlite"), "my notes ".repeat(100)).unwrap();
    for (folder, cause) in [
        (holding(&format!("{VERSION_1} PRAGMA user_version = 3;")), "its format is version 3"),
        (holding("CREATE TABLE recipes (name)"), "it is another program's database"),
        (garbage, "file is not a database"),
    ] {
        let bytes = || std::fs::read(folder.path().join("rooms/rooms.sqlite")).unwrap();
        let permissions =
            || folder.path().join("rooms/rooms.sqlite").metadata().unwrap().permissions();
        let before = (bytes(), permissions());
        let error = failure(&mut ServerProcess::command(&folder));
        assert!(error.contains(cause) && error.contains("rooms.sqlite"), "{error}");
        assert!((bytes(), permissions()) == before, "{cause}");
    }
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let server = ServerProcess::start_in(holding(VERSION_1), &[]);
    let resume = |room: &str, token: &str| {
        RawClient::entering(
            &server,
            json!({"type": "resume", "room": room, "token": token.repeat(32)}),
        )
    };
    let (mut bob, state) = resume("BCDF", "b");
    assert_eq!(bob.seat["side"], "white");
    assert_eq!((&state["game"], &state["moves"]), (&json!(2), &json!(["e2e4", "c7c5"])));
    assert_eq!([&state["clock_ms"][1], &state["increment"]], [297_000, 0]);
    // Bob had 299 s left, and had thought for 10.
    assert!((250_000..=289_000).contains(&state["clock_ms"][0].as_u64().unwrap()), "{state}");
    bob.send(json!({"type": "draw"}));
    assert_eq!(bob.state()["status"], "agreed");

    assert_eq!(
        resume("GHJK", "c").1["players"],
        json!([{"side": "white", "name": "Zoë", "connected": true}])
    );
    let (_, ended) = resume("LMNP", "e");
    assert_eq!([&ended["status"], &ended["winner"]], ["resigned", "black"]);
}

#[test]
fn an_increment_survives_a_kill_in_a_database_that_began_as_version_1() {
    let mut server = ServerProcess::start_in(holding(VERSION_1), &[]);
    let create = json!({"type": "create", "name": "Ann", "seconds": 180, "increment": 2});
    let (ann, _) = RawClient::entering(&server, create);
    server.kill();
    let database = Connection::open(server.database()).unwrap();
    assert_eq!(database.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(2));
    drop(database);

    server.start_again();
    assert_eq!(server.health()["rooms"], 4);
    assert_eq!(RawClient::entering(&server, ann.resume()).1["increment"], 2);
}

#[test]
fn a_damaged_record_is_logged_and_kept_and_the_other_rooms_open() {
    let damage = "UPDATE rooms SET record = replace(record, 'c7c5', 'c7c3') WHERE code = 'BCDF';
        UPDATE rooms SET record = '{' WHERE code = 'GHJK';";
    let mut server = ServerProcess::start_in(holding(&format!("{VERSION_1} {damage}")), &[]);
    assert_eq!(server.health()["rooms"], 1);
    assert_eq!(server.log().matches("its record is damaged").count(), 2);
    server.kill();
    let database = Connection::open(server.database()).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)), Ok(3));
}

#[test]
#[cfg(unix)]
fn in_a_folder_that_others_can_read_the_database_and_its_journal_are_private() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("rooms")).unwrap();
    let server = ServerProcess::start_in(folder, &[]);
    let _pair = RawClient::pair(&server, None);
    assert_eq!(modes(&server.folder.path().join("rooms")), [0o600; 2]);
}
