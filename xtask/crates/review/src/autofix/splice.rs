//! Replaces a range of a file's decoded text, and leaves every other byte of the file as it was.
//!
//! Spans refer to the decoded text, which has lost its byte-order mark and carriage returns, and
//! has its accents composed. Encoding that text again would change all of those. But TOML's
//! punctuation and white space (the *landmarks*) survive decoding one for one, so an offset in the
//! text is found in the bytes by counting them.
//!
//! `toml_edit` cannot do this job. It drops carriage returns, reorders dotted keys and adds a final
//! newline when it writes, and it reads only valid UTF-8. Its spans would still need this mapping.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const LANDMARKS: &[u8] = b"\n\t \"'=,[]{}";

/// Returns `bytes` with `range` replaced by `new`. `text` is what `bytes` decode to, and `range` is
/// in it. Each end of the range must be the text's end, or have only ASCII between it and the
/// landmark before it. The ends of a line or of a TOML value always do.
pub(super) fn splice(bytes: &[u8], text: &str, range: Range<usize>, new: &str) -> Vec<u8> {
    let file = EncodedFile::new(bytes);
    let [start, end] = [range.start, range.end].map(|offset| file.offset(text, offset));
    let new: Vec<u8> = file.encode(&new.replace('\n', file.line_end()));
    [&bytes[..start], &new, &bytes[end..]].concat()
}

/// A text file's bytes, in the encoding that its byte-order mark names.
pub struct EncodedFile<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
    mark_length: usize,
    /// The code units after the byte-order mark: bytes, or 16-bit units in UTF-16.
    units: Vec<u16>,
}

/// The bytes of one line.
#[derive(Clone, Copy)]
pub struct EncodedLine<'a> {
    pub content: &'a [u8],
    /// Empty for the last line.
    pub end: &'a [u8],
}

impl<'a> EncodedFile<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let body = &bytes[mark_length..];
        let pairs = body.as_chunks::<2>().0.iter().copied();
        let units: Vec<u16> = match encoding {
            it if it == UTF_16LE => pairs.map(u16::from_le_bytes).collect(),
            it if it == UTF_16BE => pairs.map(u16::from_be_bytes).collect(),
            _ => body.iter().copied().map(u16::from).collect(),
        };
        Self { bytes, encoding, mark_length, units }
    }

    /// Returns the byte-order mark, which may be empty.
    pub fn mark(&self) -> &'a [u8] {
        &self.bytes[..self.mark_length]
    }

    /// Splits all that follows the mark into lines, as `split('\n')` does the decoded text.
    pub fn lines(&self) -> Vec<EncodedLine<'a>> {
        let body = &self.bytes[self.mark_length..];
        let unit_length = self.encode(" ").len();
        let part = |units: Range<usize>| &body[units.start * unit_length..units.end * unit_length];
        let mut lines: Vec<EncodedLine<'a>> = Vec::new();
        let (mut start, mut at) = (0, 0);
        while at < self.units.len() {
            let end_length = match [self.ascii(at), self.ascii(at + 1)] {
                [Some(b'\r'), Some(b'\n')] => 2,
                [Some(b'\r' | b'\n'), _] => 1,
                _ => {
                    at += 1;
                    continue;
                }
            };
            lines.push(EncodedLine { content: part(start..at), end: part(at..at + end_length) });
            at += end_length;
            start = at;
        }
        lines.push(EncodedLine { content: &body[start * unit_length..], end: &[] });
        lines
    }

    /// Decodes some of the file's bytes as they are, with no accent composed. Invalid ones become
    /// U+FFFD.
    pub fn decode(&self, bytes: &[u8]) -> String {
        self.encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Encodes text like the rest of the file. `encoding_rs` reads UTF-16, but does not write it.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    fn ascii(&self, index: usize) -> Option<u8> {
        u8::try_from(*self.units.get(index)?).ok()
    }

    /// Returns the line ending of the file's first line.
    pub fn line_end(&self) -> &'static str {
        let first = (0..self.units.len()).find(|&at| matches!(self.ascii(at), Some(b'\r' | b'\n')));
        match first.map(|at| [self.ascii(at), self.ascii(at + 1)]) {
            Some([Some(b'\r'), Some(b'\n')]) => "\r\n",
            Some([Some(b'\r'), _]) => "\r",
            _ => "\n",
        }
    }

    fn is_landmark(&self, index: usize) -> bool {
        match self.ascii(index) {
            Some(b'\r') => self.ascii(index + 1) != Some(b'\n'),
            other => other.is_some_and(|byte| LANDMARKS.contains(&byte)),
        }
    }

    /// Converts an offset in the decoded text to an offset in the file's bytes.
    fn offset(&self, text: &str, offset: usize) -> usize {
        let before = &text.as_bytes()[..offset];
        let passed = before.iter().filter(|byte| LANDMARKS.contains(byte)).count();
        let since = before.iter().rev().take_while(|byte| !LANDMARKS.contains(byte)).count();
        let landmarks = (0..self.units.len()).filter(|&index| self.is_landmark(index));
        let after_last = landmarks.take(passed).last().map_or(0, |index| index + 1);
        let end = self.units.len();
        let unit = if offset == text.len() { end } else { end.min(after_last + since) };
        self.mark_length + unit * self.encode(" ").len()
    }
}
