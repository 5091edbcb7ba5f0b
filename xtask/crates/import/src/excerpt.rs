//! Quotes users' text in messages.

/// Shortens a value to what fits in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim().replace('\n', " ");
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
