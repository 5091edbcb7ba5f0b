//! Bytes in, and text out, however an editor saved it.

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, composed, path_name};

pub(crate) const RESAVE: &str = "save the file as UTF-8, or as UTF-16 with a byte-order mark";

/// Reads UTF-8, or UTF-16 with a byte-order mark. Undecodable bytes become U+FFFD, which is
/// harmless in a comment and refused by the readers anywhere else.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    Ok(Source::new(path_name(path), composed(as_written(path, bytes)?)))
}

/// The same, with each character left as it is, and no accent composed.
pub(crate) fn as_written(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let message = format!("`{}` is not text: it holds NUL bytes", path_name(path));
        return Err(Diagnostic::error(Code::Syntax, &Span::file(path), message).help(RESAVE));
    }
    let text = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    };
    Ok(text)
}

/// A file's name without its extension, which is what the thing in it is called.
pub(crate) fn stem(path: &Path) -> String {
    composed(path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}
