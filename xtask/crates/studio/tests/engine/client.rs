//! Plays the page's part: holds a project's files, sends requests, and keeps the edits.

#![expect(clippy::disallowed_methods, reason = "the tests take their projects from the disk")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_studio::Studio;
use serde_json::{Value, json};

pub const MANIFEST: &str = "assets.toml";

#[derive(Clone, Default)]
pub struct Client {
    pub files: BTreeMap<String, Vec<u8>>,
    /// The files that go with each request as dropped on the page.
    pub dropped: BTreeMap<String, Vec<u8>>,
}

impl Client {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), text.into()));
        Self { files: files.collect(), ..Self::default() }
    }

    /// Opens this repository's own project.
    pub fn chess() -> Self {
        Self::read(&repository(), &[MANIFEST, "art", "palettes"])
    }

    pub fn template(name: &str) -> Self {
        let templates = repository().join("xtask/templates/init");
        let mut client = Self::read(&templates.join(name), &[""]);
        // Two templates share this font.
        let font = std::fs::read(templates.join("shared/pixel.png")).unwrap();
        client.files.insert("fonts/pixel.png".to_owned(), font);
        client
    }

    fn read(root: &Path, places: &[&str]) -> Self {
        let mut client = Self::default();
        for entry in places.iter().flat_map(|place| walkdir::WalkDir::new(root.join(place))) {
            let entry = entry.unwrap();
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(root).unwrap().to_str().unwrap();
                client.files.insert(name.replace('\\', "/"), std::fs::read(entry.path()).unwrap());
            }
        }
        client
    }

    pub fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.files[path]).unwrap()
    }

    pub fn write(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.to_owned(), bytes.into());
    }

    pub fn saved(&self) -> MemoryFiles {
        let mut files = MemoryFiles::default();
        self.files.iter().for_each(|(path, bytes)| files.insert(Path::new(path), &bytes[..]));
        files
    }

    /// Sends an action, such as "themes/show", and returns the whole reply.
    pub fn send(&self, name: &str, mut arguments: Value) -> Value {
        let (area, action) = name.split_once('/').unwrap();
        arguments["area"] = json!(area);
        arguments["action"] = json!(action);
        let dropped = self.dropped.iter().map(|(path, bytes)| {
            json!({ "path": path, "blob": { "id": path, "data": BASE64_STANDARD.encode(bytes) } })
        });
        let request = json!({ "ask": arguments, "dropped": Vec::from_iter(dropped) });
        let request = serde_json::from_value(request).unwrap();
        json!(Studio::default().answer(request, Arc::new(self.saved()), Path::new(MANIFEST), &()))
    }

    #[track_caller]
    pub fn ask(&self, name: &str, arguments: Value) -> Value {
        let mut reply = self.send(name, arguments);
        assert!(reply.get("answer").is_some(), "{name} gave {reply:#}");
        reply["answer"].take()
    }

    /// Sends an action that must fail, and returns what the command line would print.
    #[track_caller]
    pub fn refusal(&self, name: &str, arguments: Value) -> String {
        let reply = self.send(name, arguments);
        let findings = reply["failed"].as_array().unwrap_or_else(|| panic!("{name} gave {reply}"));
        findings.iter().map(|finding| format!("{}\n", finding["text"].as_str().unwrap())).collect()
    }

    /// Sends an action that edits, keeps its changes, and returns its answer.
    #[track_caller]
    pub fn edit(&mut self, name: &str, arguments: Value) -> Value {
        let answer = self.ask(name, arguments);
        self.apply(&answer["changes"]);
        answer
    }

    pub fn apply(&mut self, changes: &Value) {
        for change in changes.as_array().unwrap() {
            let path = change["path"].as_str().unwrap();
            let before = change["before"].is_string().then(|| bytes(&change["before"]));
            assert_eq!(self.files.get(path), before.as_ref(), "{path} was made from another file");
            self.write(path, bytes(&change["after"]));
        }
    }

    pub fn project(&self) -> Project {
        let ignored = &mut Diagnostics::default();
        pipeline::open(&self.saved(), Path::new(MANIFEST), &(), ignored).unwrap()
    }

    pub fn passes_its_rules(&self) -> bool {
        self.project().themes.iter().all(Theme::passes)
    }

    /// Returns what `check` says, with no part of the studio involved.
    pub fn check(&self) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        if let Some(project) =
            pipeline::open(&self.saved(), Path::new(MANIFEST), &(), &mut diagnostics)
        {
            pipeline::check(&project, &(), &mut diagnostics);
        }
        diagnostics
    }
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

pub fn bytes(base64: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(base64.as_str().unwrap()).unwrap()
}

/// Decodes a picture of a reply, and returns its pixels row by row.
pub fn pixels(picture: &Value) -> Vec<[u8; 4]> {
    decode_png(&bytes(&picture["png"]))
}

/// Returns the pixels of an indexed or a true-colour PNG, row by row.
pub fn decode_png(file: &[u8]) -> Vec<[u8; 4]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    assert_eq!(reader.output_color_type(), (png::ColorType::Rgba, png::BitDepth::Eight));
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut buffer).unwrap();
    buffer.as_chunks().0.to_vec()
}
