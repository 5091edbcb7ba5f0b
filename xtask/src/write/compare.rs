//! Looks at a file on disk a piece at a time, so that a large output is never held twice.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::output_file::MARK;

/// Enough for the first line of a generated file.
const HEAD_BYTES: u64 = 4096;

/// Only a comment sign or a JSON key comes before the mark.
const LATEST_MARK: usize = 32;

/// The offset in `wanted` at which the file departs from it. Git may check text out with CRLF, which
/// is no difference.
pub(super) fn first_difference(
    path: &Path,
    wanted: &[u8],
    is_text: bool,
) -> io::Result<Option<usize>> {
    let mut matched = 0;
    let is_prefix = each_piece(path, is_text, |piece| {
        let rest = &wanted[matched..];
        let agrees = rest.starts_with(piece);
        matched += if agrees {
            piece.len()
        } else {
            piece.iter().zip(rest).take_while(|(a, b)| a == b).count()
        };
        agrees
    })?;
    Ok((!is_prefix || matched < wanted.len()).then_some(matched))
}

pub(super) fn checksum(path: &Path, is_text: bool) -> io::Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    each_piece(path, is_text, |piece| {
        hasher.update(piece);
        true
    })?;
    Ok(hasher.finalize())
}

/// Whether the file starts by saying that it is generated.
pub(super) fn is_marked(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && starts_with_mark(&head)
}

pub(super) fn starts_with_mark(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES as usize)]);
    let [opening, closing] = MARK;
    let Some((before, after)) = head.split_once(opening) else { return false };
    before.len() < LATEST_MARK && after.lines().next().is_some_and(|line| line.contains(closing))
}

/// Visits the file, without its carriage returns if it is text, for as long as `visit` agrees to go
/// on. Says whether that was to the end.
fn each_piece(
    path: &Path,
    is_text: bool,
    mut visit: impl FnMut(&[u8]) -> bool,
) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(64 << 10, File::open(path)?);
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
