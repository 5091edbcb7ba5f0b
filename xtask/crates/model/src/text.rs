//! Decodes text files. A byte that is not valid in the file's encoding never reaches an output.
//!
//! Nothing is guessed: the encoding comes from a byte-order mark, or else from the caller.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, composed, path_name};

/// The help for any error about a file's encoding.
pub const RESAVE: &str = "save the file as UTF-8, or as UTF-16 with a byte-order mark";

/// Reads UTF-8, or UTF-16 with a byte-order mark, and refuses any other bytes.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    decode_as(path, bytes, UTF_8)
}

/// Reads a file whose format or header names its encoding. A byte-order mark overrides that.
pub fn decode_as(
    path: &Path,
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<Arc<Source>, Diagnostic> {
    Ok(Source::new(path_name(path), composed(valid_text(path, bytes, encoding)?)))
}

/// Reads as [`decode`] does, but does not normalise the text to NFC.
pub fn as_written(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
    valid_text(path, bytes, UTF_8)
}

/// Reads a manifest, a TOML palette or a grid, whose comments may hold any bytes. Invalid ones
/// become U+FFFD, which the parsers of those formats refuse everywhere but in a comment.
pub fn decode_own_format(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let (text, ..) = UTF_8.decode(bytes);
    Ok(Source::new(path_name(path), composed(plain_lines(path, &text)?)))
}

/// Reports the invalid bytes that U+FFFD stands for at `span`.
pub fn not_valid(span: &Span, encoding: &'static Encoding) -> Diagnostic {
    let message = format!("this text is not valid {}", encoding.name());
    Diagnostic::error(Code::Syntax, span, message).help(RESAVE)
}

fn valid_text(
    path: &Path,
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<String, Diagnostic> {
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let text = plain_lines(path, &text)?;
    if !is_malformed {
        return Ok(text);
    }
    let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    let replaced = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
    Err(not_valid(&Source::new(path_name(path), text).span(replaced), encoding))
}

/// Refuses binary data, and converts every line ending to `\n`.
fn plain_lines(path: &Path, text: &str) -> Result<String, Diagnostic> {
    if text.contains('\0') {
        let message = format!("`{}` is not text: it holds NUL bytes", path_name(path));
        return Err(Diagnostic::error(Code::Syntax, &Span::file(path), message).help(RESAVE));
    }
    if text.contains('\r') {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        Ok(text.to_owned())
    }
}

/// Returns a file's name without its extension, which is the name of the asset in it.
pub fn stem(path: &Path) -> String {
    composed(path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}
