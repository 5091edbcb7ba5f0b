//! A table of command lines, `commands.txt`, with what each gave under `expected/CASE/`.

use std::path::Path;

use crate::folder::{self, Files, fixture, fixture_text};
use crate::{results, upgrades};

pub struct Case {
    pub name: String,
    table: String,
    status: i32,
    arguments: Vec<String>,
}

/// Reads the cases of a folder such as `d9ebb7b/convert`.
pub fn table(table: &str) -> Vec<Case> {
    let mut cases = Vec::new();
    for line in fixture_text(&format!("{table}/commands.txt")).lines() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let mut words = words(line);
        let name = words.remove(0);
        let status = words.remove(0).parse().unwrap();
        cases.push(Case { name, table: table.to_owned(), status, arguments: words });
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
        let flags = upgrades::apply(&self.table, &self.name, folder);
        folder::run(folder::gridsprite(folder).args(&self.arguments).args(flags), self.status)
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
            results::json(&self.name, &results::parse(text), &results::parse(&stdout));
        }
        if let Some(text) = printed("stdout.jsonl") {
            results::diagnostics(&self.name, &text, &stdout);
        }
        if let Some(text) = printed("stdout.github") {
            results::annotations(&self.name, &text, &stdout);
        }
        results::files(&self.name, &released, &written);
    }

    /// Reads the released results. A case has none if it only wrote source or printed for people.
    fn expected(&self) -> Files {
        let expected = fixture(&format!("{}/expected/{}", self.table, self.name));
        if expected.exists() { folder::files(&expected) } else { Files::new() }
    }
}
