//! Short texts, made with no heap.

use core::fmt::{Arguments, Write};

/// Room for a move with its number, which is the longest that is made.
pub(super) fn words(arguments: Arguments<'_>) -> heapless::String<16> {
    let mut text = heapless::String::new();
    let written = text.write_fmt(arguments);
    debug_assert!(written.is_ok(), "`{arguments}` is too long");
    text
}
