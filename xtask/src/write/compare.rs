//! Compares and checksums files on the disk a piece at a time, so that a large output is never
//! in memory twice.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use gridsprite_compile::output_file::seal::{self, Seal};

/// Returns true if the file holds `wanted`. Git may check text out with CRLF, which is no
/// difference.
pub(super) fn is_equal(path: &Path, wanted: &[u8], is_text: bool) -> io::Result<bool> {
    let mut rest = wanted;
    let is_prefix = each_piece(path, is_text, |piece| {
        let Some(after) = rest.strip_prefix(piece) else { return false };
        rest = after;
        true
    })?;
    Ok(is_prefix && rest.is_empty())
}

/// Returns true if there is no file, or one with nothing in it.
pub(super) fn is_empty(path: &Path) -> bool {
    match path.metadata() {
        Ok(found) => found.len() == 0,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}

/// Returns true if the file holds exactly these bytes.
pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    is_equal(path, bytes, false).unwrap_or(false)
}

/// Returns true if the file's checksum is a known one, with or without its carriage returns.
pub(super) fn has_checksum(path: &Path, is_known: impl Fn(u32) -> bool) -> bool {
    seal::has_checksum(|| open(path), is_known)
}

/// Checks the file's seal. A file that cannot be read has none.
pub(super) fn seal(path: &Path) -> Seal {
    open(path).and_then(seal::inspect).unwrap_or(Seal::Missing)
}

/// Opens only a regular file, since a pipe could block for ever.
pub(super) fn open(path: &Path) -> io::Result<BufReader<File>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok(BufReader::with_capacity(64 << 10, File::open(path)?))
}

/// Passes the file to `visit` in pieces, without its carriage returns if it is text. Stops and
/// returns false as soon as `visit` returns false.
fn each_piece(
    path: &Path,
    is_text: bool,
    mut visit: impl FnMut(&[u8]) -> bool,
) -> io::Result<bool> {
    let mut reader = open(path)?;
    loop {
        let buffer = reader.fill_buf()?;
        if buffer.is_empty() {
            return Ok(true);
        }
        let goes_on = if is_text && buffer.contains(&b'\r') {
            buffer.split(|&byte| byte == b'\r').all(&mut visit)
        } else {
            visit(buffer)
        };
        if !goes_on {
            return Ok(false);
        }
        let length = buffer.len();
        reader.consume(length);
    }
}
