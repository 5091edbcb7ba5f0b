//! Compares the data that a command gives with what a release gave.
//!
//! A later release may add files, keys and warnings, and may reword messages.

use std::io::Cursor;

use serde_json::Value;

use crate::folder::Files;

/// An empty fixture with this ending stands for a file whose content is not promised.
const ONLY_EXISTS: &str = ".exists";

/// Checks that every released file is among the `actual` ones, and holds the same data.
pub fn files(case: &str, released: &Files, actual: &Files) {
    for (name, released) in released {
        let written = name.strip_suffix(ONLY_EXISTS).unwrap_or(name);
        let place = format!("{case}: {written}");
        let actual = actual.get(written).unwrap_or_else(|| panic!("{place} is missing"));
        match name.rsplit_once('.').unwrap().1 {
            "exists" => assert!(!actual.is_empty(), "{place} is empty"),
            "json" => json(&place, &parse(released), &parse(actual)),
            "png" => assert_eq!(pixels(actual), pixels(released), "{place}"),
            "gpl" | "toml" => assert_eq!(palette_lines(actual), palette_lines(released), "{place}"),
            _ => assert!(actual == released, "{place} is\n{actual:02x?}, and was\n{released:02x?}"),
        }
    }
}

/// Lists a palette's lines, but for its comments, one of which holds its checksum.
fn palette_lines(text: &[u8]) -> Vec<&str> {
    let lines = str::from_utf8(text).unwrap().split_inclusive('\n');
    lines.filter(|line| !line.starts_with('#')).collect()
}

pub fn parse(text: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(text.as_ref()).unwrap()
}

/// Checks that every released key still has its released value.
pub fn json(place: &str, released: &Value, actual: &Value) {
    match (released, actual) {
        (Value::Object(released), Value::Object(actual)) => {
            // The key `generated` is the banner of `index.json`, which is for people.
            for (key, released) in released.iter().filter(|(key, _)| *key != "generated") {
                let place = format!("{place}.{key}");
                let actual = actual.get(key).unwrap_or_else(|| panic!("{place} is missing"));
                json(&place, released, actual);
            }
        }
        (Value::Array(released), Value::Array(actual)) => {
            assert_eq!(actual.len(), released.len(), "the length of {place}");
            for (index, (released, actual)) in released.iter().zip(actual).enumerate() {
                json(&format!("{place}[{index}]"), released, actual);
            }
        }
        _ => assert_eq!(actual, released, "{place}"),
    }
}

/// Decodes a PNG to its width and its RGBA pixels. All transparent pixels are alike.
fn pixels(file: &[u8]) -> (u32, Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    let pixels = samples.chunks(frame.color_type.samples()).map(|pixel| match *pixel {
        [.., 0] => [0; 4],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => unreachable!("the decoder adds alpha"),
    });
    (frame.width, pixels.collect())
}

/// Checks that every released diagnostic is found at the same place with all its keys, and that
/// there is no new error.
pub fn diagnostics(case: &str, released: &str, actual: &str) {
    let identity = |finding: &Value| {
        ["level", "code", "file", "line", "column"].map(|key| finding[key].to_string())
    };
    let mut unmatched: Vec<Value> = actual.lines().map(parse).collect();
    for released in released.lines().map(parse) {
        let index = unmatched.iter().position(|found| identity(found) == identity(&released));
        let index = index.unwrap_or_else(|| panic!("{case} lacks {released}, in:\n{actual}"));
        let found = unmatched.remove(index);
        for (key, value) in released.as_object().unwrap() {
            let kept = found.get(key).unwrap_or_else(|| panic!("{case}: `{key}` is missing"));
            let has_its_type = std::mem::discriminant(kept) == std::mem::discriminant(value);
            // A diagnostic that had no help may gain some.
            assert!(has_its_type || value.is_null(), "{case}: `{key}` is now {kept}");
        }
    }
    // A release wrote no runtime file, so a folder that it left lacks one.
    let is_missing_runtime = |finding: &Value| {
        let file = finding["file"].as_str().unwrap_or_default();
        case == "stale" && finding["code"] == "stale" && file.ends_with("/gridsprite-runtime.h")
    };
    for finding in unmatched.iter().filter(|finding| !is_missing_runtime(finding)) {
        assert_ne!(finding["level"], "error", "{case} has a new error: {finding}");
    }
}

/// Checks that every released workflow annotation is still there, up to its message.
pub fn annotations(case: &str, released: &str, actual: &str) {
    for line in released.lines() {
        let (properties, _message) = line[2..].split_once("::").unwrap();
        let start = format!("::{properties}");
        assert!(actual.lines().any(|found| found.starts_with(&start)), "{case}: {start}\n{actual}");
    }
}
