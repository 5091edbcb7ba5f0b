//! A table of command lines, `commands.txt`, with what each gave under `expected/CASE/`.

use std::path::Path;

use crate::compare;
use crate::folder::{self, Files, fixture, fixture_text};

pub struct Case {
    pub name: String,
    table: &'static str,
    status: i32,
    arguments: Vec<String>,
}

pub fn table(table: &'static str) -> Vec<Case> {
    let mut cases = Vec::new();
    for line in fixture_text(&format!("{table}/commands.txt")).lines() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let mut words = words(line);
        let name = words.remove(0);
        let released_status = words.remove(0).parse().unwrap();
        // Its project's one warning said that alpha is cut, where `alpha_threshold` asks for just
        // that. The case `denied` still holds `--deny-warnings`.
        let status = if name == "check-warnings" { 0 } else { released_status };
        cases.push(Case { name, table, status, arguments: words });
    }
    cases
}

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        if index % 2 == 1 {
            words.push(part.to_owned());
        } else {
            words.extend(part.split_whitespace().map(str::to_owned));
        }
    }
    words
}

impl Case {
    /// Runs it in `folder`, holds it to its exit status, and gives its standard output.
    pub fn run(&self, folder: &Path) -> String {
        folder::run(folder::gridsprite(folder).args(&self.arguments), self.status)
    }

    /// Runs it in a copy of `inputs`, and holds it to all that the release printed and wrote.
    pub fn check(&self, inputs: &str) {
        let copy = folder::copy_of(inputs);
        let stdout = self.run(copy.path());
        let written = folder::files(copy.path());
        if self.status != 0 {
            assert!(written == folder::files(&fixture(inputs)), "{} failed, yet wrote", self.name);
        }

        let mut released = self.expected();
        let mut printed = |name| released.remove(name).map(|text| String::from_utf8(text).unwrap());
        if let Some(text) = printed("stdout.json") {
            compare::json(&self.name, &compare::parse(text), &compare::parse(&stdout));
        }
        if let Some(text) = printed("stdout.jsonl") {
            compare::diagnostics(&self.name, &text, &stdout);
        }
        if let Some(text) = printed("stdout.github") {
            compare::annotations(&self.name, &text, &stdout);
        }
        compare::files(&self.name, &released, &written);
    }

    /// A case that wrote nothing and printed only for people has no folder.
    fn expected(&self) -> Files {
        let expected = fixture(&format!("{}/expected/{}", self.table, self.name));
        if expected.exists() { folder::files(&expected) } else { Files::new() }
    }
}
