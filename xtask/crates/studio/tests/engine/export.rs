//! Tests packing a project and unpacking a zip. The browser's tests compare a download with what the
//! command line writes.

use std::collections::BTreeMap;
use std::io::Write;

use rawzip::ZipArchiveWriter;
use serde_json::{Value, json};

use crate::client::{Client, MANIFEST, bytes};

const LEDGER: &str = "out/.gridsprite-files";

fn project(output: &str) -> Client {
    let manifest = format!(
        "version = 1\nsprites = [{{ name = 'sky', files = ['art/*.txt'] }}]\noutputs = [{output}]\n"
    );
    Client::with(&[
        (MANIFEST, &manifest),
        ("palettes/dusk.toml", "slots = { 0 = '#202040', 1 = '#FFC080' }"),
        ("art/star.txt", ".1.\n111\n.1.\n"),
        ("notes/é.md", "Not a source."),
    ])
}

fn rust_project() -> Client {
    project("{ format = 'rust', path = 'out' }")
}

fn dropping(zip: &[u8]) -> Client {
    Client { dropped: BTreeMap::from([("a.zip".to_owned(), zip.to_vec())]), ..Client::default() }
}

fn unzip(zip: &[u8]) -> Value {
    dropping(zip).ask("export/unzip", json!({ "file": "a.zip" }))
}

fn refusal(zip: &[u8]) -> String {
    dropping(zip).refusal("export/unzip", json!({ "file": "a.zip" }))
}

/// Downloads a project, and returns the answer and the project that is in its zip.
fn download(client: &Client) -> (Value, Client) {
    let client = Client { dropped: client.files.clone(), ..client.clone() };
    let answer = client.ask("export/project", json!({ "folder": "sky", "modified": 1 << 30 }));
    let mut packed = Client::default();
    for (path, data) in unzip(&bytes(&answer["zip"])).as_object().unwrap() {
        packed.write(path.strip_prefix("sky/").unwrap(), bytes(data));
    }
    (answer, packed)
}

/// Makes a zip without compression, from each file's name, Unix mode and bytes.
fn stored(files: &[(&str, u32, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(name, mode, bytes) in files {
        let (mut entry, config) = archive.new_file(name).unix_permissions(mode).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn the_zip_has_every_file_and_the_outputs_with_their_ledger() {
    let client = rust_project();
    let (answer, packed) = download(&client);
    assert_eq!(answer["errors"], json!([]));
    assert_eq!(answer["kept"], json!(Vec::from_iter(client.files.keys())));
    assert!(client.files.iter().all(|(path, bytes)| packed.files[path] == *bytes));
    assert_eq!(bytes(&answer["generated"]["out/assets.rs"]), packed.files["out/assets.rs"]);
    assert!(packed.text(LEDGER).ends_with("assets.rs\tsealed\ngridsprite_runtime.rs\tsealed\n"));
    assert!(download(&packed).1.files == packed.files);
}

#[test]
fn a_source_that_is_named_through_a_parent_folder_is_packed_once() {
    let mut client = rust_project();
    client.write("brand.css", ":root { --sky: #202040; }");
    client.write(
        "palettes/dusk.toml",
        "tokens = '../brand.css'\nslots = { 0 = '{sky}', 1 = '#FFC080' }",
    );
    let (answer, _) = download(&client);
    assert_eq!(answer["errors"], json!([]));
    assert_eq!(answer["kept"], json!(Vec::from_iter(client.files.keys())));
}

#[test]
fn two_spellings_of_a_folder_share_a_ledger() {
    let both = project("{ format = 'rust', path = 'out' }, { format = 'c', path = './out' }");
    let (_, packed) = download(&both);
    assert!(packed.text(LEDGER).contains("assets.rs") && packed.text(LEDGER).contains("assets.h"));
}

#[test]
fn left_overs_go_unless_they_have_been_edited() {
    let (_, mut packed) = download(&rust_project());
    packed.write(MANIFEST, packed.text(MANIFEST).replace("'rust'", "'c'"));
    packed.write("out/assets.rs", format!("{}// Mine.\n", packed.text("out/assets.rs")));
    let (_, again) = download(&packed);
    assert_eq!(again.text("out/assets.rs"), packed.text("out/assets.rs"));
    assert!(!again.files.contains_key("out/gridsprite_runtime.rs"));
    assert!(!again.text(LEDGER).contains(".rs"));
}

#[test]
fn whatever_stops_gen_leaves_the_files_as_they_are_and_says_why() {
    let mut broken = rust_project();
    broken.write("art/star.txt", "1?\n");
    let mut in_the_way = rust_project();
    in_the_way.write("out/assets.rs", "// Mine.\n");
    let outside = project("{ format = 'rust', path = '../out' }");
    for (client, reason) in [
        (broken, "art/star.txt:1:2"),
        (in_the_way, "`out/assets.rs` exists"),
        (outside, "is outside the project's folder"),
    ] {
        let (answer, packed) = download(&client);
        let text = answer["errors"][0]["text"].as_str().unwrap();
        assert!(text.contains(reason), "{text}");
        assert_eq!(answer["generated"], json!({}));
        assert!(packed.files == client.files);
    }
}

#[test]
fn a_link_is_listed_without_bytes_and_no_path_leads_outside() {
    let zip = stored(&[("link", 0o120_777, b"/etc"), ("..\\..\\a\\b.txt", 0o100_644, b"1")]);
    assert_eq!(unzip(&zip), json!({ "link": null, "a/b.txt": "MQ==" }));
}

#[test]
fn a_faulty_zip_is_refused() {
    assert!(refusal(b"version = 1").contains("this is not a readable zip"));
    let twice = stored(&[("a.txt", 0o100_644, b"1"), ("a.txt", 0o100_644, b"2")]);
    assert!(refusal(&twice).contains("`a.txt` is in the zip twice"));

    let mut damaged = stored(&[("a.txt", 0o100_644, b"~~~~")]);
    let at = damaged.windows(4).position(|window| window == b"~~~~").unwrap();
    damaged[at] = b'!';
    assert!(refusal(&damaged).contains("cannot unpack `a.txt`"));
}

#[test]
fn no_damage_to_a_zip_panics() {
    let zip = bytes(&download(&project("")).0["zip"]);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut damaged = zip.clone();
        damaged[rng.usize(..zip.len())] = rng.u8(..);
        let reply = dropping(&damaged).send("export/unzip", json!({ "file": "a.zip" }));
        assert!(reply["answer"].is_object() || reply["failed"][0].is_object(), "{reply}");
    }
}
