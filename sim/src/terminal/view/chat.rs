//! Draws a room's chat, and the line that is being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panel::write;
use crate::terminal::online::Room;

pub(super) const KEYS: &str = "Enter send  Esc cancel";

/// Draws the latest lines that fit.
pub(super) fn draw(room: &Room, area: Rect, buffer: &mut Buffer) {
    let height = usize::from(area.height);
    let said = room.session.chat(height).map(|line| {
        (line.to_string(), if line.is_own { Style::new() } else { Style::new().bold() })
    });
    let typed = room.draft.iter().map(|draft| (format!("> {}_", draft.as_str()), Style::new()));

    let options = textwrap::Options::new(area.width.into()).subsequent_indent("  ");
    let mut lines: Vec<(String, Style)> = Vec::new();
    for (text, style) in said.chain(typed) {
        lines.extend(textwrap::wrap(&text, &options).iter().map(|line| (line.to_string(), style)));
    }
    let shown = &lines[lines.len().saturating_sub(height)..];
    for ((text, style), row) in shown.iter().zip(area.rows()) {
        write(row, text, *style, buffer);
    }
}
