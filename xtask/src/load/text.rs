//! Files to text, however an editor saved them.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{Source, Span, composed, path_name};

/// Reads UTF-8, or UTF-16 with a byte-order mark. Undecodable bytes become U+FFFD, which is
/// harmless in a comment and refused by the readers anywhere else.
pub(crate) fn read(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    decode(path, &read_bytes(path)?)
}

#[cfg(feature = "xtask")]
pub(crate) fn read_standard_input() -> Result<Arc<Source>, Diagnostic> {
    let (path, mut bytes) = (Path::new("<stdin>"), Vec::new());
    let read = std::io::stdin().take(limits::FILE_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| Diagnostic::io("read", path, &error))?;
    decode(path, &bytes)
}

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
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
    Ok(Source::new(path_name(path), composed(text)))
}

pub(super) const RESAVE: &str = "save the file as UTF-8, or as UTF-16 with a byte-order mark";

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: std::io::Error| Diagnostic::io("read", path, &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device could block, or never end.
    if !metadata.is_file() {
        return Err(unreadable(std::io::Error::other("it is not a regular file")));
    }
    if metadata.len() > limits::FILE_BYTES {
        let (size, most) = (metadata.len(), limits::FILE_BYTES >> 20);
        let message = format!("the file has {size} bytes, and the limit is {most} MiB");
        return Err(Diagnostic::error(Code::Limit, &Span::file(path), message));
    }
    // Text is copied as it is decoded, and a grid becomes as many pixels.
    if !limits::has_room(4 * metadata.len()) {
        return Err(limits::no_room(&Span::file(path)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(limits::FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Whether this is a dotfile or an editor's backup, which no folder scan or pattern picks up.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || [".bak", ".orig", ".swp"].iter().any(|suffix| name.ends_with(suffix))
}

pub(crate) fn stem(path: &Path) -> String {
    composed(path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}
