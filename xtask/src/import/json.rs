//! A fault that serde_json has found in, and its place and its cause out.

use std::sync::Arc;

use crate::source::{Source, Span};

pub(super) fn locate(source: &Arc<Source>, error: &serde_json::Error) -> (Span, String) {
    let lines_before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let said = error.to_string();
    let cause = said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause);
    (source.span(at..at + 1), cause.to_owned())
}
