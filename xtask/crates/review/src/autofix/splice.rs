//! Makes a change to a file's text, and leaves every other byte as it was.
//!
//! The text is not the bytes: it has lost its byte-order mark and carriage returns, and its accents
//! are composed. Encoding it again would change all those.
//! But TOML's punctuation comes through one for one, so a place is found by counting that.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const LANDMARKS: &[u8] = b"\n\t \"'=,[]{}";

/// `text` is what `bytes` decode to. Each end of `range` is at the text's end, or has only ASCII
/// between it and the last landmark, as the ends of a line or of a TOML value do.
pub(super) fn splice(bytes: &[u8], text: &str, range: Range<usize>, new: &str) -> Vec<u8> {
    let file = File::new(bytes);
    let [start, end] = [range.start, range.end].map(|offset| file.offset(text, offset));
    let new: Vec<u8> = file.encode(&new.replace('\n', file.line_end()));
    [&bytes[..start], &new, &bytes[end..]].concat()
}

struct File {
    encoding: &'static Encoding,
    mark_length: usize,
    /// Bytes, or UTF-16's pairs of them.
    units: Vec<u16>,
}

impl File {
    fn new(bytes: &[u8]) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let body = &bytes[mark_length..];
        let pairs = body.as_chunks::<2>().0.iter().copied();
        let units: Vec<u16> = match encoding {
            it if it == UTF_16LE => pairs.map(u16::from_le_bytes).collect(),
            it if it == UTF_16BE => pairs.map(u16::from_be_bytes).collect(),
            _ => body.iter().copied().map(u16::from).collect(),
        };
        Self { encoding, mark_length, units }
    }

    /// encoding_rs reads UTF-16, but does not write it.
    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    fn ascii(&self, index: usize) -> Option<u8> {
        u8::try_from(*self.units.get(index)?).ok()
    }

    /// Gives the line end that its first line has.
    fn line_end(&self) -> &'static str {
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

    /// Where an offset in the text is in the bytes.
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
