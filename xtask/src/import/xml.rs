//! Parses XML, and locates its faults and its elements.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Node, ParsingOptions};

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::text;

/// Decodes a file in the encoding that its XML declaration names, which by default is UTF-8.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let Some(label) = declared_encoding(bytes) else { return text::decode(path, bytes) };
    match Encoding::for_label_no_replacement(label) {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Some(encoding) if encoding.name().starts_with("UTF-16") => {
            text::decode_as(path, bytes, UTF_8)
        }
        Some(encoding) => text::decode_as(path, bytes, encoding),
        None => {
            let message = format!("the file is in an unknown encoding, `{}`", label.escape_ascii());
            Err(Diagnostic::error(Code::Syntax, &Span::file(path), message).help(text::RESAVE))
        }
    }
}

/// Finds the value of `encoding` in `<?xml version="1.0" encoding="..."?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let declaration = bytes.strip_prefix(b"<?xml ")?.split(|byte| *byte == b'>').next()?;
    let mut parts = declaration.split(|byte| matches!(byte, b'"' | b'\''));
    parts.find(|part| part.trim_ascii_start().starts_with(b"encoding"))?;
    parts.next()
}

/// `kind` is what the file should be, such as "an SVG".
pub(super) fn parse<'a>(source: &'a Arc<Source>, kind: &str) -> Result<Document<'a>, Diagnostic> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&source.text, options).map_err(|error| {
        let place = error.pos();
        let line = source.text.split('\n').nth(place.row as usize - 1).unwrap_or(&source.text);
        let column =
            line.char_indices().nth(place.col as usize - 1).map_or(line.len(), |(at, _)| at);
        let cause = error.to_string().replace(&format!(" at {place}"), "");
        let message = format!("cannot read `{}` as {kind}: {cause}", source.name);
        Diagnostic::error(Code::Syntax, &source.span_of(&line[column..column]), message)
    })
}

/// The place of an element's name.
pub(super) fn tag_of(source: &Arc<Source>, element: Node<'_, '_>) -> Span {
    let start = element.range().start;
    source.span(start..start + 1 + element.tag_name().name().len())
}
