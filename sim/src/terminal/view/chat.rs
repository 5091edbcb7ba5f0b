//! Draws a room's chat, and the line that is being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panel::write;
use crate::terminal::online::Room;

pub(super) const KEYS: &str = "Enter send  Esc cancel";

/// The chat, wrapped to some width.
pub(super) struct Lines {
    all: Vec<(String, Style)>,
    /// How many of them the latest remark takes, or the one that is being typed.
    pub latest: usize,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.all.len()
    }
}

/// Wraps as much of the chat as could show in `area`.
pub(super) fn lines(room: &Room, area: Rect) -> Lines {
    let said = room.session.chat(area.height.into()).map(|line| {
        (line.to_string(), if line.is_own { Style::new() } else { Style::new().bold() })
    });
    let typed = room.draft.iter().map(|draft| (format!("> {}_", draft.as_str()), Style::new()));

    let options = textwrap::Options::new(area.width.into()).subsequent_indent("  ");
    let mut lines = Lines { all: Vec::new(), latest: 0 };
    for (text, style) in said.chain(typed) {
        let wrapped = textwrap::wrap(&text, &options);
        lines.latest = wrapped.len();
        lines.all.extend(wrapped.iter().map(|line| (line.to_string(), style)));
    }
    lines
}

/// Draws the latest lines that fit.
pub(super) fn draw(lines: &Lines, area: Rect, buffer: &mut Buffer) {
    let shown = &lines.all[lines.len().saturating_sub(area.height.into())..];
    for ((text, style), row) in shown.iter().zip(area.rows()) {
        write(row, text, *style, buffer);
    }
}
