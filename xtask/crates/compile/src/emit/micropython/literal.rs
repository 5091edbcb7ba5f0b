//! Writes bytes, text and tuples as Python literals.

use std::fmt::{self, Write};

use crate::emit::listing::inline;

const BYTES_PER_LINE: usize = 20;
const CHARACTERS_PER_LINE: usize = 40;

/// Displays bytes as literals on lines of their own, which Python joins.
pub(super) struct BytesLiteral<'a>(pub &'a [u8]);

/// Displays text as literals on lines of their own. Everything but ASCII letters and digits is
/// escaped.
pub(super) struct StringLiteral<'a>(pub &'a str);

impl fmt::Display for BytesLiteral<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("\n    b\"\"");
        }
        for line in self.0.chunks(BYTES_PER_LINE) {
            f.write_str("\n    b\"")?;
            line.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))?;
            f.write_char('"')?;
        }
        Ok(())
    }
}

impl fmt::Display for StringLiteral<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\n    \"")?;
        for (index, character) in self.0.chars().enumerate() {
            if index > 0 && index % CHARACTERS_PER_LINE == 0 {
                f.write_str("\"\n    \"")?;
            }
            match u32::from(character) {
                _ if character.is_ascii_alphanumeric() => f.write_char(character)?,
                code @ ..=0xFFFF => write!(f, "\\u{code:04x}")?,
                code => write!(f, "\\U{code:08x}")?,
            }
        }
        f.write_char('"')
    }
}

pub(super) fn tuple<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let comma = if items.len() == 1 { "," } else { "" };
    format!("({}{comma})", inline(items))
}

pub(super) fn colors(colors: &[u16]) -> String {
    tuple(colors.iter().map(|color| format!("0x{color:04X}")))
}
