//! Tests what the views share: findings, files as text, and the draft.

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridsprite_studio::Studio;
use serde_json::{Value, json};

use crate::client::{Client, MANIFEST};

const SLATE: &str = "palettes/slate.toml";

fn findings_after(path: &str, old: &str, new: &str) -> (Client, Vec<Value>) {
    let mut client = Client::chess();
    assert!(client.text(path).contains(old));
    client.write(path, client.text(path).replace(old, new));
    let findings = client.ask("project/check", json!({}))["findings"].as_array().unwrap().clone();
    (client, findings)
}

#[test]
fn findings_are_worded_as_the_command_line_has_them() {
    let (client, findings) = findings_after("art/pieces/pawn.txt", "b", "?");
    let printed =
        findings.iter().map(|finding| format!("{}\n\n", finding["text"].as_str().unwrap()));
    assert_eq!(String::from_iter(printed), client.check().to_string());
    assert_eq!(findings[0]["file"], "art/pieces/pawn.txt");
    // There is nothing to draw, so the line is the place to go.
    assert_eq!(findings[0]["place"], Value::Null);
}

#[test]
fn a_finding_leads_to_the_thing_at_fault() {
    let place = |path, old, new| findings_after(path, old, new).1[0]["place"].clone();
    assert_eq!(
        place(SLATE, "#2969C5", "#7BA6E6"),
        json!({ "view": "themes", "theme": "Slate", "subject": { "role": "button" } })
    );
    assert_eq!(
        place(SLATE, "[slots]", "[slots]\n6 = '#C4CEDB'"),
        json!({ "view": "themes", "theme": "Slate", "subject": { "slot": 14 } })
    );
    assert_eq!(place(MANIFEST, "crate = true", "max_bytes = 9"), json!({ "view": "sizes" }));

    let client = Client::with(&[
        (MANIFEST, "version = 1\nsprites = [{ name = 'a', files = ['a.txt'] }]\n"),
        ("a.txt", "0\n\n00\n"),
        ("palettes/one.hex", "ffffff\n"),
    ]);
    let finding = &client.ask("project/check", json!({}))["findings"][0];
    assert_eq!(finding["place"], json!({ "view": "pixels", "file": "a.txt" }));
}

#[test]
fn only_the_projects_own_files_can_be_read() {
    let mut client = Client::chess();
    client.write("secrets.txt", "hush");
    assert_eq!(client.ask("project/text", json!({ "path": SLATE }))["text"], client.text(SLATE));
    for path in ["secrets.txt", "palettes/../secrets.txt", "../assets.toml", "/assets.toml"] {
        let refusal = client.refusal("project/text", json!({ "path": path }));
        assert!(refusal.contains("is not one of the project's files"), "{refusal}");
    }
}

#[test]
fn typing_keeps_a_files_encoding_and_line_ends() {
    let utf16 = |text: &str| {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let mut client = Client::chess();
    let mut text: Vec<char> = client.text(SLATE).chars().collect();
    client.write(SLATE, utf16(client.text(SLATE)));
    for _ in 0..100 {
        let start = rng.usize(..=text.len());
        let end = text.len().min(start + rng.usize(..4));
        text.splice(start..end, rng.choice(["", "\n", "é", "a = 1\n\n", " #"]).unwrap().chars());
        let text = String::from_iter(&text);
        client.edit("project/set-text", json!({ "path": SLATE, "text": text }));
        assert_eq!(client.files[SLATE], utf16(&text));
    }
}

#[test]
fn a_file_that_typing_would_damage_is_only_shown() {
    let mut client = Client::chess();
    client.write(SLATE, b"extends = 'PR32' # caf\xE9\n");
    assert_eq!(client.ask("project/text", json!({ "path": SLATE }))["editable"], false);
    client.refusal("project/set-text", json!({ "path": SLATE, "text": "" }));
}

#[test]
fn a_backup_takes_a_free_name_that_the_project_skips() {
    let mut client = Client::chess();
    for text in ["one", "two"] {
        let bytes = BASE64_STANDARD.encode(text);
        client.edit("project/keep-copy", json!({ "path": SLATE, "whose": "disk", "bytes": bytes }));
    }
    assert_eq!(client.text("palettes/slate.toml.disk.bak"), "one");
    assert_eq!(client.text("palettes/slate.toml.disk-2.bak"), "two");
    assert_eq!(client.check().iter().count(), 0);
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_size() {
    let client = Client::default();
    client.ask("project/admit", json!({ "path": "a.png", "size": 64 << 20 }));
    let refusal =
        client.refusal("project/admit", json!({ "path": "a.png", "size": (64 << 20) + 1 }));
    assert!(refusal.contains("the limit is 64 MiB"), "{refusal}");
}

#[test]
fn a_draft_adds_and_removes_files_and_sends_their_bytes_once() {
    let (studio, saved) = (Studio::default(), Arc::new(Client::chess().saved()));
    let files = |path: &str, blob: Value| {
        let draft = json!([{ "path": path, "blob": blob }, { "path": SLATE, "blob": null }]);
        let request = json!({ "draft": draft, "ask": { "area": "project", "action": "files" } });
        let request = serde_json::from_value(request).unwrap();
        json!(studio.answer(request, saved.clone(), Path::new(MANIFEST), &()))
    };
    assert_eq!(files("palettes/new.hex", json!({ "id": "a" })), json!({ "resend": {} }));
    let first = files("palettes/new.hex", json!({ "id": "a", "data": "" }));
    assert_eq!(files("palettes/new.hex", json!({ "id": "a" })), first);
    let listed = first["answer"].as_array().unwrap();
    assert!(listed.contains(&json!("palettes/new.hex")) && !listed.contains(&json!(SLATE)));

    let outside = files("../new.hex", json!({ "id": "a" }));
    assert_eq!(outside["failed"][0]["message"], "`../new.hex` is outside the project's folder");
}

#[test]
fn a_file_that_is_named_by_way_of_another_folder_can_be_edited() {
    let mut client = Client::with(&[
        (MANIFEST, "version = 1\n"),
        ("palettes/a.toml", "tokens = '../tokens/a.css'\nslots.0 = '{sky}'\n"),
        ("tokens/a.css", ":root { --sky: #00f }\n"),
    ]);
    assert!(
        client.ask("project/files", json!({})).as_array().unwrap().contains(&json!("tokens/a.css"))
    );
    client.edit(
        "project/set-text",
        json!({ "path": "tokens/a.css", "text": ":root { --sky: #f00 }\n" }),
    );
    assert_eq!(client.ask("themes/show", json!({}))["slots"][0]["shown"], "#FF0000");
}
