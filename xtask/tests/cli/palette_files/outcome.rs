//! Runs `palette` on one file, and returns its slots or checks its error.

use crate::project::{Project, place};

pub struct Slots {
    /// The colours, as 0xRRGGBB.
    pub colors: Vec<u32>,
    pub names: Vec<Option<String>>,
}

/// Reads a file that gives no warning.
#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Slots {
    let mut lines =
        Project::empty().write(name, bytes).findings(&format!("palette {name} --json"), 0);
    let palette = lines.pop().unwrap();
    assert!(lines.is_empty(), "{lines:#?}");
    let mut slots = Slots { colors: Vec::new(), names: Vec::new() };
    for slot in palette["slots"].as_array().unwrap() {
        let digits = &slot["color"].as_str().unwrap()[1..];
        slots.colors.push(u32::from_str_radix(digits, 16).unwrap());
        slots.names.push(slot["name"].as_str().map(str::to_owned));
    }
    slots
}

/// Asserts that the file gets one error, which is at `CODE FILE:LINE:COLUMN` and contains `words`.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, code_and_place: &str, words: &str) {
    let errors = Project::empty().write(name, bytes).findings(&format!("palette {name}"), 1);
    let [finding] = &errors[..] else { panic!("expected one finding: {errors:#?}") };
    let rendered = finding["rendered"].as_str().unwrap();
    assert_eq!(place(finding), code_and_place, "{rendered}");
    assert!(rendered.contains(words), "expected {words:?} in:\n{rendered}");
}
