//! Locates faults and strings in JSON.

use std::sync::Arc;

use gridsprite_model::source::{Source, Span};

pub(super) fn locate(source: &Arc<Source>, error: &serde_json::Error) -> (Span, String) {
    let lines_before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let said = error.to_string();
    let cause = said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause);
    (source.span(at..at + 1), cause.to_owned())
}

/// Finds where a string is first written, or else the start of the file.
pub(super) fn place_of(source: &Arc<Source>, text: &str) -> Span {
    let quoted = serde_json::Value::from(text).to_string();
    let start = source.text.find(&quoted);
    source.span(start.map_or(0..0, |start| start..start + quoted.len()))
}
