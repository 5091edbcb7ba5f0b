//! Measures and shortens text, so that it keeps to its part of the screen.

use annotate_snippets::Renderer;
use annotate_snippets::renderer::{AnsiColor, Style};
use anstream::adapter::strip_str;
use embedded_graphics::prelude::Size;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics, Level};
use unicode_width::UnicodeWidthStr;

/// Renders findings for people. If they need more than the `room`'s columns and rows, each gets one
/// line, with errors first.
pub(super) fn findings(diagnostics: &Diagnostics, room: Option<Size>) -> String {
    let render = |finding: &Diagnostic| finding.render(&Renderer::styled()) + "\n\n";
    let in_full: String = diagnostics.abridged().iter().map(render).collect();
    let Some(room) = room.filter(|room| rows(&in_full, room.width) > room.height) else {
        return in_full;
    };

    let mut all: Vec<&Diagnostic> = diagnostics.iter().collect();
    all.sort_by_key(|finding| finding.level() != Level::Error);
    let shown = all.len().min(room.height.saturating_sub(1).max(1) as usize);
    let mut lines: Vec<String> = all[..shown].iter().map(|finding| one_line(finding)).collect();
    lines.push(match all.len() - shown {
        0 => "`check` prints findings in full".to_owned(),
        more => format!("and {more} more; `check` prints findings in full"),
    });
    lines.truncate(room.height as usize);
    lines.iter().map(|line| cut(line, room.width) + "\n").collect()
}

fn one_line(finding: &Diagnostic) -> String {
    let (word, color) = match finding.level() {
        Level::Error => ("error", AnsiColor::BrightRed),
        Level::Warning => ("warning", AnsiColor::Yellow),
        Level::Note => ("note", AnsiColor::BrightGreen),
    };
    let style: Style = color.on_default().bold();
    let rest = plain(&format!("{}:{}: {}", finding.file(), finding.line(), finding.message()));
    format!("{style}{word}{style:#} {rest}")
}

/// Counts the rows that text takes once its long lines have wrapped.
fn rows(text: &str, columns: u32) -> u32 {
    // A wide character that does not fit leaves the last column empty.
    let rows_of = |line: &str| match width(line) {
        width if width <= columns => 1,
        width => width.div_ceil(columns.max(2) - 1),
    };
    text.lines().map(rows_of).sum()
}

/// Counts the columns of a line, in which styles take none.
pub(super) fn width(line: &str) -> u32 {
    strip_str(line).map(|part| part.width() as u32).sum()
}

/// Replaces control characters, so that a name cannot move the cursor.
pub(super) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Shortens a line that is wider than `columns`, and ends it in an ellipsis. Its styles stay.
pub(super) fn cut(line: &str, columns: u32) -> String {
    if width(line) <= columns {
        return line.to_owned();
    }
    let ends = line.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| width(&line[..end]) < columns).last().unwrap_or(0);
    let reset = if line.contains('\x1B') { "\x1B[0m" } else { "" };
    format!("{}…{reset}", &line[..end])
}

/// Adds spaces to a line until it is `columns` wide.
pub(super) fn padded(line: &str, columns: u32) -> String {
    line.to_owned() + &" ".repeat(columns.saturating_sub(width(line)) as usize)
}
