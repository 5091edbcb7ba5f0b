//! Tests the server of `studio` over HTTP: whom it answers, and what it reads and writes. The page
//! is tested in a browser, by `tests/browser/studio`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::cache;
use crate::project::Project;

const SLATE: &str = "palettes/slate.toml";

struct Server {
    process: Child,
    /// The address and the port.
    host: String,
    token: String,
}

impl Server {
    fn start(project: &Project, folder: &str) -> Self {
        Self::spawn(project.command(folder).args(["studio", "--no-open"]))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let ["http:", "", host, token, "\n"] = Vec::from_iter(line.split('/'))[..] else {
            panic!("the first line is {line:?}");
        };
        assert!(host.starts_with("127.0.0.1:") && token.len() == 32, "{line}");
        Self { host: host.to_owned(), token: token.to_owned(), process }
    }

    /// Sends a request in HTTP/1.0, so that the response is not in chunks.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        stream
    }

    fn status(&self, request: &str, headers: &str) -> u16 {
        let mut line = String::new();
        BufReader::new(self.send(request, headers, "")).read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn start_post(&self, route: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.len());
        self.send(&format!("POST /{}/{route}", self.token), &headers, &body)
    }

    fn post(&self, route: &str, body: Value) -> Value {
        let mut response = String::new();
        self.start_post(route, &body).read_to_string(&mut response).unwrap();
        serde_json::from_str(response.lines().last().unwrap()).expect(&response)
    }

    /// Saves files, each given by its path, what it held and what it is to hold.
    fn save(&self, files: &[(&str, Option<&str>, Option<&str>)]) -> Value {
        self.post("save", changes(files))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn changes(files: &[(&str, Option<&str>, Option<&str>)]) -> Value {
    let encoded = |text: Option<&str>| text.map(|text| BASE64_STANDARD.encode(text));
    let changes = files.iter().map(|&(path, before, after)| {
        json!({ "path": path, "before": encoded(before), "after": encoded(after) })
    });
    json!({ "changes": Vec::from_iter(changes) })
}

fn check_with(path: &str, text: &str) -> Value {
    let blob = json!({ "id": text, "data": BASE64_STANDARD.encode(text) });
    json!({ "draft": [{ "path": path, "blob": blob }], "ask": { "area": "project", "action": "check" } })
}

#[track_caller]
fn assert_refused(reply: &Value, why: &str) {
    let message = reply["failed"][0]["message"].as_str().unwrap_or_default();
    assert!(message.contains(why), "{reply}");
}

#[test]
fn an_edit_finds_the_photos_in_the_cache() {
    let project = cache::with_photo("colors = 4");
    let server = Server::spawn(&mut cache::command(&project, "studio --no-open"));
    for (palette, misses) in [("000000\nFFFFFF", 3), ("000000\nFF0000", 0)] {
        let check = || {
            let reply = server.post("ask", check_with("palettes/day.hex", palette));
            assert!(reply.get("answer").is_some(), "{reply}");
        };
        assert_eq!(cache::count_misses(&project, check), misses);
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let project = Project::small();
    let server = Server::start(&project, "");
    let Server { host, token, .. } = &server;
    let own = format!("Host: {host}");
    let port = host.split(':').nth(1).unwrap();
    let page = format!("GET /{token}/");
    assert_eq!(server.status(&page, &own), 200);
    assert_eq!(server.status(&page, &format!("Host: localhost:{port}")), 200);
    assert_eq!(
        server.status(&format!("{page}main.js"), &format!("{own}\r\nOrigin: http://{host}")),
        200
    );
    assert_eq!(server.status(&format!("GET /{token}"), &own), 303);

    let wrong = format!("{}x", &token[1..]);
    for path in ["", "main.js", "ask", "save", &wrong, &format!("{wrong}/"), &format!("x/{token}/")]
    {
        for method in ["GET", "POST"] {
            assert_eq!(server.status(&format!("{method} /{path}"), &own), 403, "{path}");
        }
    }
    for headers in [
        format!("Host: example.com:{port}"),
        format!("Host: 127.0.0.1:{port}0"),
        format!("{own}\r\nOrigin: http://example.com"),
        format!("{own}\r\nOrigin: http://127.0.0.1:{port}0"),
        format!("{own}\r\nOrigin: null"),
        "Accept: */*".to_owned(),
    ] {
        assert_eq!(server.status(&page, &headers), 403, "{headers}");
        assert_eq!(server.status(&format!("POST /{token}/save"), &headers), 403, "{headers}");
    }
    for path in ["assets.toml", "../assets.toml", "..%2F..%2FCargo.toml"] {
        assert_eq!(server.status(&format!("{page}{path}"), &own), 404, "{path}");
    }
    assert_ne!(Server::start(&project, "").token, *token);
}

#[test]
fn a_request_that_is_too_long_or_malformed_is_refused_and_the_server_goes_on() {
    let project = Project::small();
    let server = Server::start(&project, "");
    let (ask, own) = (format!("POST /{}/ask", server.token), format!("Host: {}", server.host));
    assert_eq!(server.status(&ask, &format!("{own}\r\nContent-Length: {}", (128 << 20) + 1)), 413);
    assert_eq!(server.status(&ask, &own), 400);
    assert_eq!(server.post("ask", check_with("notes.txt", ""))["answer"]["errors"], 0);
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let project = Project::small();
    let server = Server::start(&project, "");
    let port = server.host.split(':').nth(1).unwrap();
    project.run(&format!("studio --no-open --port {port}")).exits(1).says("cannot listen on port");
}

/// Makes a project in the folder `game`, whose palettes are outside it, beside a secret.
fn nested() -> (Project, &'static str) {
    let manifest =
        "version = 1\npalettes = '../colors'\nsprites = [{ name = 'a', files = ['art/*'] }]\n";
    let project = Project::empty();
    project.write("game/assets.toml", manifest).write("game/art/dot.txt", "0\n");
    project.write("colors/one.toml", "slots.0 = '#FFF'\n").write("secret.txt", "hush\n");
    (project, manifest)
}

#[test]
fn outside_the_project_it_reads_only_what_the_saved_project_refers_to() {
    let (project, manifest) = nested();
    let server = Server::start(&project, "game/art");
    assert_eq!(server.post("ask", check_with("assets.toml", manifest))["answer"]["errors"], 0);

    let absolute = project.path("secret.txt").to_str().unwrap().to_owned();
    for path in ["../secret.txt", "../*.txt", &absolute] {
        let reply = server.post("ask", check_with("assets.toml", &manifest.replace("art/*", path)));
        assert_eq!(reply["answer"]["errors"], 1, "{reply}");
        assert!(!reply.to_string().contains("hush"), "{reply}");
    }
    for path in ["../secret.txt", &absolute] {
        let ask = json!({ "ask": { "area": "project", "action": "text", "path": path } });
        assert_refused(&server.post("ask", ask), "not one of the project's files");
        assert_refused(&server.post("poll", json!({ "paths": [path] })), "outside the project");
    }
    project.write("game/.env", "hush");
    let polled = server.post("poll", json!({ "paths": [".env", "art/dot.txt", "art/new.txt"] }));
    assert_eq!(polled["answer"]["saved"], json!({ "art/dot.txt": "MAo=", "art/new.txt": null }));
}

#[test]
fn it_writes_only_the_projects_own_files_inside_its_folder() {
    let (project, _) = nested();
    let server = Server::start(&project, "game");
    let before = project.files("");
    let absolute = project.path("secret.txt").to_str().unwrap().to_owned();
    let good = ("art/dot.txt", Some("0\n"), Some("00\n"));
    for (path, held, why) in [
        ("../secret.txt", Some("hush\n"), "outside the project"),
        ("art/../../secret.txt", Some("hush\n"), "outside the project"),
        (&absolute, Some("hush\n"), "outside the project"),
        ("../colors/one.toml", Some("slots.0 = '#FFF'\n"), "outside the project"),
        ("build.rs", None, "does not refer to"),
        (".git/config.bak", None, "belongs to git"),
    ] {
        assert_refused(&server.save(&[good, (path, held, Some("0\n"))]), why);
        assert_refused(&server.save(&[good, (path, held, None)]), why);
    }
    assert_eq!(project.files(""), before);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_a_save_out_of_the_project() {
    use std::os::unix::fs::symlink;
    let (project, _) = nested();
    symlink("../../secret.txt", project.path("game/art/file.txt")).unwrap();
    symlink("../../absent.txt", project.path("game/art/broken.txt")).unwrap();
    symlink("../colors", project.path("game/folder")).unwrap();
    let server = Server::start(&project, "game");
    for (path, held) in
        [("art/file.txt", Some("hush\n")), ("art/broken.txt", None), ("folder/a.bak", None)]
    {
        assert_refused(&server.save(&[(path, held, Some("0\n"))]), "outside the project");
    }
    assert_eq!(project.read("secret.txt"), "hush\n");
    assert!(!project.path("absent.txt").exists() && !project.path("colors/a.bak").exists());
}

#[test]
fn a_save_replaces_only_what_its_edits_were_made_from() {
    let project = Project::chess();
    let server = Server::start(&project, "");
    let (slate, wood) = (project.read(SLATE), project.read("palettes/wood.toml"));
    let text = "extends = 'PR32'\n";
    let new = Some(text);
    let before = project.files("");
    for stale in [(SLATE, Some("older"), new), (SLATE, None, new), (SLATE, Some("older"), None)] {
        let reply = server.save(&[("palettes/new.toml", None, new), stale]);
        assert_refused(&reply, "`palettes/slate.toml` changed");
    }
    assert_eq!(project.files(""), before);

    let files = [
        ("palettes/new.toml", None, new),
        (SLATE, Some(&*slate), new),
        ("palettes/wood.toml", Some(&*wood), None),
    ];
    assert_eq!(server.save(&files), json!({ "answer": null }));
    assert_eq!([project.read("palettes/new.toml"), project.read(SLATE)], [text; 2]);
    assert!(!project.path("palettes/wood.toml").exists());
}

#[test]
fn a_kill_during_a_save_leaves_every_file_whole() {
    const FILES: usize = 300;
    let (old, new) = ("0000\n".repeat(1000), ".0.0\n".repeat(900));
    let paths = Vec::from_iter((0..FILES).map(|number| format!("art/{number:03}.txt")));
    let files = Vec::from_iter(paths.iter().map(|path| (&**path, Some(&*old), Some(&*new))));

    // The first kill comes as soon as a file is staged, and the second as soon as one is replaced.
    for is_late in [false, true] {
        let (project, _) = nested();
        let in_game = |path: &str| format!("game/{path}");
        paths.iter().for_each(|path| _ = project.write(&in_game(path), &old));
        let server = Server::start(&project, "game");
        let _request = server.start_post("save", &changes(&files));
        let is_staged = || project.path("game/art").read_dir().unwrap().count() > FILES + 1;
        while project.read("game/art/000.txt") == old && (is_late || !is_staged()) {}
        drop(server);

        for path in &paths {
            assert!([&old, &new].contains(&&project.read(&in_game(path))), "{path} is damaged");
        }
        project.run_in("game", &["check"]).exits(0);
    }
}

/// Stopping the server needs the two builds to be one process, which they are only on Unix.
#[test]
#[cfg(unix)]
#[ignore = "builds `cargo xtask` in one more profile: `.ci/run assets`"]
fn the_lean_build_hands_the_studio_to_one_that_has_it() {
    let project = Project::small();
    let mut xtask = crate::lean_build::xtask(&project, "studio --no-open");
    // Optimising would take minutes, and has no part in the hand-over.
    let server = Server::spawn(xtask.env("CARGO_PROFILE_STUDIO_OPT_LEVEL", "0"));
    let page = format!("GET /{}/main.js", server.token);
    assert_eq!(server.status(&page, &format!("Host: {}", server.host)), 200);
    let checked = server.post("ask", check_with(SLATE, "extends = 'nothing'"));
    assert!(checked.to_string().contains("unknown palette `nothing`"), "{checked}");
}
