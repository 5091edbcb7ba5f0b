//! What came of reading one palette file.

use serde_json::Value;

use crate::project::{Project, place};

pub struct Outcome {
    /// As 0xRRGGBB.
    pub colors: Vec<u32>,
    pub names: Vec<Option<String>>,
}

/// Reads a file that gives no warning.
#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Outcome {
    let (outcome, warnings) = read_with_warnings(name, bytes.as_ref());
    assert!(warnings.is_empty(), "{warnings:#?}");
    outcome
}

/// `code_and_place` is `CODE FILE:LINE:COLUMN`.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, code_and_place: &str, words: &str) {
    let errors = Project::empty().write(name, bytes).findings(&format!("palette {name}"), 1);
    assert_one(&errors, code_and_place, words);
}

#[track_caller]
fn read_with_warnings(name: &str, bytes: &[u8]) -> (Outcome, Vec<Value>) {
    let mut lines =
        Project::empty().write(name, bytes).findings(&format!("palette {name} --json"), 0);
    let palette = lines.pop().unwrap();
    let mut outcome = Outcome { colors: Vec::new(), names: Vec::new() };
    for slot in palette["slots"].as_array().unwrap() {
        let digits = &slot["color"].as_str().unwrap()[1..];
        outcome.colors.push(u32::from_str_radix(digits, 16).unwrap());
        outcome.names.push(slot["name"].as_str().map(str::to_owned));
    }
    (outcome, lines)
}

#[track_caller]
fn assert_one(findings: &[Value], code_and_place: &str, words: &str) {
    let [finding] = findings else { panic!("expected one finding: {findings:#?}") };
    let rendered = finding["rendered"].as_str().unwrap();
    assert_eq!(place(finding), code_and_place, "{rendered}");
    assert!(rendered.contains(words), "expected {words:?} in:\n{rendered}");
}
