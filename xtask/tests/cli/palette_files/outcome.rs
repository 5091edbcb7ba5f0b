//! Runs `palette` on one file, and returns its slots or checks its error.

use serde_json::Value;

use crate::project::{Project, place};

pub struct Slots {
    /// The colours, as 0xRRGGBB.
    pub colors: Vec<u32>,
    pub names: Vec<Option<String>>,
}

/// Reads a file that gives no warning.
#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Slots {
    let (slots, warnings) = read_with_warnings(name, bytes.as_ref());
    assert!(warnings.is_empty(), "{warnings:#?}");
    slots
}

/// Asserts that the file gets one error, which is at `CODE FILE:LINE:COLUMN` and contains `words`.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, code_and_place: &str, words: &str) {
    let errors = Project::empty().write(name, bytes).findings(&format!("palette {name}"), 1);
    assert_one(&errors, code_and_place, words);
}

#[track_caller]
fn read_with_warnings(name: &str, bytes: &[u8]) -> (Slots, Vec<Value>) {
    let mut lines =
        Project::empty().write(name, bytes).findings(&format!("palette {name} --json"), 0);
    let palette = lines.pop().unwrap();
    let mut slots = Slots { colors: Vec::new(), names: Vec::new() };
    for slot in palette["slots"].as_array().unwrap() {
        let digits = &slot["color"].as_str().unwrap()[1..];
        slots.colors.push(u32::from_str_radix(digits, 16).unwrap());
        slots.names.push(slot["name"].as_str().map(str::to_owned));
    }
    (slots, lines)
}

#[track_caller]
fn assert_one(findings: &[Value], code_and_place: &str, words: &str) {
    let [finding] = findings else { panic!("expected one finding: {findings:#?}") };
    let rendered = finding["rendered"].as_str().unwrap();
    assert_eq!(place(finding), code_and_place, "{rendered}");
    assert!(rendered.contains(words), "expected {words:?} in:\n{rendered}");
}
