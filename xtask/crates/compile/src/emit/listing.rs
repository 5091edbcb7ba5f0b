//! Formats numbers as the body of an array in source code.

use std::borrow::Cow;
use std::fmt;

use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::EncodedFrame;

const BYTES_PER_LINE: usize = 16;

/// Bytes that display as lines of hexadecimal numbers. Each line starts with a line break and ends
/// in a comma.
pub(super) struct Listing<'a> {
    bytes: Cow<'a, [u8]>,
    /// The bytes in a row of the picture, which starts a line of its own.
    stride: usize,
    /// The bytes in a number, which is big-endian.
    unit: usize,
    indent: usize,
}

impl<'a> Listing<'a> {
    pub fn bytes(bytes: impl Into<Cow<'a, [u8]>>, stride: usize) -> Self {
        Self { bytes: bytes.into(), stride, unit: 1, indent: 4 }
    }

    /// Lists bytes that have no rows.
    pub fn stream(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self::bytes(bytes, BYTES_PER_LINE)
    }

    /// Lists a frame's pixels as bytes, a row to a line unless they are compressed.
    pub fn pixels(frame: &'a EncodedFrame, encoding: Encoding) -> Self {
        Self::plane(frame, frame.pixels(), encoding.stride(frame.size.width))
    }

    pub fn alpha(frame: &'a EncodedFrame, encoding: Encoding) -> Self {
        Self::plane(frame, frame.alpha(), encoding.alpha_stride(frame.size.width))
    }

    fn plane(frame: &EncodedFrame, bytes: &'a [u8], stride: usize) -> Self {
        Self::bytes(bytes, if frame.is_plain() { stride } else { BYTES_PER_LINE })
    }

    /// Lists big-endian pairs of bytes as 16-bit numbers.
    pub fn words(bytes: impl Into<Cow<'a, [u8]>>, stride: usize) -> Self {
        Self { unit: 2, ..Self::bytes(bytes, stride) }
    }

    pub fn of_words(words: impl IntoIterator<Item = u16>, per_line: usize) -> Self {
        let bytes: Vec<u8> = words.into_iter().flat_map(u16::to_be_bytes).collect();
        Self::words(bytes, 2 * per_line)
    }

    pub fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    /// Returns how many numbers the listing holds.
    pub fn count(&self) -> usize {
        self.bytes.len() / self.unit
    }

    /// Names the C type of one number.
    pub fn c_type(&self) -> &'static str {
        if self.unit == 1 { "uint8_t" } else { "uint16_t" }
    }
}

impl fmt::Display for Listing<'_> {
    // Most of a large project's output comes through here, and `{:02X}` is several times slower.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
        let mut text: Vec<u8> = Vec::new();
        for row in self.bytes.chunks(self.stride) {
            text.clear();
            for line in row.chunks(BYTES_PER_LINE) {
                text.push(b'\n');
                text.resize(text.len() + self.indent - 1, b' ');
                for number in line.chunks(self.unit) {
                    text.extend_from_slice(b" 0x");
                    for byte in number {
                        text.extend_from_slice(&[digit(byte >> 4), digit(byte & 15)]);
                    }
                    text.push(b',');
                }
            }
            f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

/// Splits a long array of decimal numbers into lines.
pub(super) fn lines<T: ToString>(items: &[T]) -> Vec<String> {
    items.chunks(2 * BYTES_PER_LINE).map(|line| inline(line.iter().map(T::to_string))).collect()
}

/// Joins items with commas, for a short array on one line.
pub(super) fn inline<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(", ")
}
