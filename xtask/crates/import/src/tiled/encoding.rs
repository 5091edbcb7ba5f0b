//! Turns the bytes of a map's files into text.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Source, Span};
use gridsprite_model::text;

use crate::xml::declared_encoding;

/// Decodes XML in the encoding that it declares, and any other file as ordinary text.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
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
