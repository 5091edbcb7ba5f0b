//! Writes and checks seals. A seal is a checksum inside a file, which shows that gridsprite wrote
//! the file and that nobody has edited it since.
//!
//! A seal is [`LABEL`] and eight hex digits, near the start of a file: in a comment, or in a PNG's
//! text chunk. The digits are the CRC-32 of the rest of the file. So an editor that keeps the
//! comment or the chunk still breaks the seal. It guards against accidents, and is no signature.

use std::io::{self, Read};
use std::ops::Range;

const LABEL: &str = "gridsprite-checksum: ";
const DIGITS: usize = 8;
/// A seal is looked for only this far into a file.
const HEAD_BYTES: usize = 4096;
/// The comment that holds the seal of a file that users may go on to edit. [`fill`] completes it.
pub const COMMENT: &str =
    "gridsprite may replace this file until it is edited. gridsprite-checksum: 00000000";

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
/// Each chunk of a PNG ends in a CRC of its own.
const CHUNK_CRC_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    Missing,
    /// The file has changed since it was sealed.
    Broken,
    Intact,
}

/// Finds the digits of a file's seal.
pub fn find(bytes: &[u8]) -> Option<Range<usize>> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let position = head.windows(LABEL.len() + DIGITS).position(|window| {
        let (label, digits) = window.split_at(LABEL.len());
        label == LABEL.as_bytes() && digits.iter().all(u8::is_ascii_hexdigit)
    })?;
    let start = position + LABEL.len();
    Some(start..start + DIGITS)
}

/// Writes a finished file's checksum into its seal, if it has one.
pub fn fill(bytes: &mut [u8]) {
    if let Some(digits) = find(bytes) {
        let checksum = Checksum::without_seal(bytes, &digits).into_digits();
        bytes[digits].copy_from_slice(checksum.as_bytes());
    }
}

/// Seals text that has [`COMMENT`] near its start.
pub fn text(text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    fill(&mut bytes);
    bytes
}

/// Seals a PNG, with a `tEXt` chunk right after its header.
pub fn png(mut bytes: Vec<u8>) -> Vec<u8> {
    /// The signature and the `IHDR` chunk.
    const HEADER_BYTES: usize = 33;
    let data = format!("Comment\0{COMMENT}");
    let length = (data.len() as u32).to_be_bytes();
    let chunk = [&length[..], b"tEXt", data.as_bytes(), &[0; CHUNK_CRC_BYTES]].concat();
    // A chunk's CRC covers its type and its data.
    let covered = HEADER_BYTES + length.len()..HEADER_BYTES + chunk.len() - CHUNK_CRC_BYTES;

    bytes.reserve_exact(chunk.len());
    bytes.splice(HEADER_BYTES..HEADER_BYTES, chunk);
    fill(&mut bytes);
    let crc = crc32fast::hash(&bytes[covered.clone()]);
    bytes[covered.end..][..CHUNK_CRC_BYTES].copy_from_slice(&crc.to_be_bytes());
    bytes
}

/// Checks a file against its seal, a piece at a time.
pub fn inspect(mut file: impl Read) -> io::Result<Seal> {
    let mut head = Vec::new();
    file.by_ref().take((HEAD_BYTES + CHUNK_CRC_BYTES) as u64).read_to_end(&mut head)?;
    let Some(digits) = find(&head) else { return Ok(Seal::Missing) };
    let mut checksum = Checksum::without_seal(&head, &digits);
    io::copy(&mut file, &mut checksum)?;
    let agrees = checksum.into_digits().as_bytes() == &head[digits];
    Ok(if agrees { Seal::Intact } else { Seal::Broken })
}

/// Returns true if a file's checksum is a known one, with or without its carriage returns.
pub fn has_checksum<R: Read>(
    open: impl Fn() -> io::Result<R>,
    is_known: impl Fn(u32) -> bool,
) -> bool {
    [false, true].into_iter().any(|is_text| {
        let mut checksum = Checksum::new(is_text);
        let read = open().and_then(|mut file| io::copy(&mut file, &mut checksum));
        read.is_ok() && is_known(checksum.value())
    })
}

/// A CRC-32 that skips the carriage returns of text, since git may check it out with CRLF.
pub struct Checksum {
    hasher: crc32fast::Hasher,
    is_text: bool,
}

impl Checksum {
    pub fn new(is_text: bool) -> Self {
        Self { hasher: crc32fast::Hasher::new(), is_text }
    }

    /// Starts a checksum of `bytes` without the seal's digits. In a PNG it also skips the chunk's
    /// CRC, which depends on those digits.
    fn without_seal(bytes: &[u8], digits: &Range<usize>) -> Self {
        let is_png = bytes.starts_with(PNG_SIGNATURE);
        let resume = if is_png { digits.end + CHUNK_CRC_BYTES } else { digits.end };
        let mut checksum = Self::new(!is_png);
        checksum.add(&bytes[..digits.start]);
        checksum.add(bytes.get(resume..).unwrap_or_default());
        checksum
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if self.is_text && bytes.contains(&b'\r') {
            bytes.split(|&byte| byte == b'\r').for_each(|piece| self.hasher.update(piece));
        } else {
            self.hasher.update(bytes);
        }
    }

    pub fn value(self) -> u32 {
        self.hasher.finalize()
    }

    pub fn into_digits(self) -> String {
        format!("{:08x}", self.value())
    }
}

/// Returns the checksum of a text in hex, for a file that lists the checksums of others.
pub fn digits_of_text(bytes: &[u8]) -> String {
    let mut checksum = Checksum::new(true);
    checksum.add(bytes);
    checksum.into_digits()
}

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(bytes: &[u8]) -> Seal {
        inspect(bytes).unwrap()
    }

    #[test]
    fn changing_any_byte_of_a_text_or_cutting_it_short_spoils_its_seal() {
        let sealed = text(format!("# {COMMENT}\n{}", "a line\n".repeat(700)));
        assert!(sealed.len() > HEAD_BYTES);
        assert_eq!(state(&sealed), Seal::Intact);
        for index in (0..sealed.len()).filter(|index| *index < 128 || index % 13 == 0) {
            let mut edited = sealed.clone();
            edited[index] ^= 1;
            assert_ne!(state(&edited), Seal::Intact, "byte {index}");
            assert_ne!(state(&sealed[..index]), Seal::Intact, "{index} bytes");
        }
    }

    #[test]
    fn a_carriage_return_is_an_edit_only_in_a_picture() {
        let sealed = String::from_utf8(text(format!("first\n# {COMMENT}\nlast\n"))).unwrap();
        assert_eq!(state(sealed.replace('\n', "\r\n").as_bytes()), Seal::Intact);

        let mut picture = png([PNG_SIGNATURE, &[0; 40]].concat());
        assert_eq!(state(&picture), Seal::Intact);
        for length in 0..picture.len() {
            assert_ne!(state(&picture[..length]), Seal::Intact, "{length} bytes");
        }
        picture.push(b'\r');
        assert_eq!(state(&picture), Seal::Broken);
    }
}
