//! Short texts, made with no heap.

use core::fmt::{Arguments, Write};

/// Formats a short text with no heap. The longest that is needed is a move with its number.
pub(super) fn words(arguments: Arguments<'_>) -> heapless::String<16> {
    let mut text = heapless::String::new();
    let written = text.write_fmt(arguments);
    debug_assert!(written.is_ok(), "`{arguments}` is too long");
    text
}
