//! Finds places in a JSON file for diagnostics, since serde_json keeps no spans.

use std::sync::Arc;

use gridsprite_model::source::{Source, Span};

/// Splits a serde_json error into its place and its message.
pub(super) fn locate(source: &Arc<Source>, error: &serde_json::Error) -> (Span, String) {
    let lines_before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    (source.span(at..at + 1), cause.to_owned())
}

/// Finds where a JSON string is first written. Returns the start of the file if it is not there.
pub(super) fn place_of(source: &Arc<Source>, text: &str) -> Span {
    let quoted = serde_json::Value::from(text).to_string();
    let start = source.text.find(&quoted);
    source.span(start.map_or(0..0, |start| start..start + quoted.len()))
}
