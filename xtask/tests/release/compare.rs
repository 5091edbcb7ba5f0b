//! Holds a result to the released one, as far as it is promised.
//!
//! A later release may add files, keys, lines and warnings, and may reword comments and messages.

use std::io::Cursor;
use std::path::Path;

use serde_json::Value;

use crate::folder::{FILE_LIST, Files};

/// An empty fixture with this ending stands for a file whose content is not promised.
const ONLY_EXISTS: &str = ".exists";

/// Every released file must be among the `actual` ones, and keep what its kind promises.
pub fn files(case: &str, released: &Files, actual: &Files) {
    for (name, released) in released {
        let written = name.strip_suffix(ONLY_EXISTS).unwrap_or(name);
        let place = format!("{case}: {written}");
        let actual = actual.get(written).unwrap_or_else(|| panic!("{place} is missing"));
        if name.ends_with(FILE_LIST) {
            lines(&place, "#", released, actual);
            continue;
        }
        match Path::new(name).extension().unwrap().to_str().unwrap() {
            // Generated Rust is held by the program that uses it.
            "exists" | "rs" => assert!(!actual.is_empty(), "{place} is empty"),
            "h" | "c" => lines(&place, "//", released, actual),
            "toml" if name.ends_with("assets.toml") => lines(&place, "# ", released, actual),
            "json" => json(&place, &parse(released), &parse(actual)),
            "png" => assert_eq!(pixels(actual), pixels(released), "{place}"),
            _ => assert_eq!(actual, released, "{place}"),
        }
    }
}

/// Every released line that is not a comment must still be there, in order.
fn lines(place: &str, comment: &str, released: &[u8], actual: &[u8]) {
    let mut rest = code(actual, comment).into_iter();
    for line in code(released, comment) {
        assert!(rest.any(|found| found == line), "{place} has lost or moved `{line}`");
    }
}

fn code<'a>(text: &'a [u8], comment: &str) -> Vec<&'a str> {
    let mut lines = Vec::new();
    for line in str::from_utf8(text).unwrap().lines() {
        let code = line.split_once(comment).map_or(line, |(code, _)| code).trim();
        if !code.is_empty() {
            lines.push(code);
        }
    }
    lines
}

pub fn parse(text: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(text.as_ref()).unwrap()
}

/// Every released key must still have its released value.
pub fn json(place: &str, released: &Value, actual: &Value) {
    match (released, actual) {
        (Value::Object(released), Value::Object(actual)) => {
            for (key, released) in released {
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

/// The width, and each pixel as RGBA. All transparent pixels are alike.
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

/// Every released diagnostic must be found at the same place, with all its keys, and there must be
/// no new error.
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
    for finding in unmatched {
        assert_ne!(finding["level"], "error", "{case} has a new error: {finding}");
    }
}

/// Every released workflow annotation must still be there, up to its message.
pub fn annotations(case: &str, released: &str, actual: &str) {
    for line in released.lines() {
        let (properties, _message) = line[2..].split_once("::").unwrap();
        let start = format!("::{properties}");
        assert!(actual.lines().any(|found| found.starts_with(&start)), "{case}: {start}\n{actual}");
    }
}
