//! Aligns rows of text in columns.

use unicode_width::UnicodeWidthStr;

/// Lays `rows` out under `header`. A column whose heading starts with `>` is aligned right.
pub(super) fn columns<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut lines: Vec<[String; N]> =
        vec![header.map(|heading| heading.trim_start_matches('>').to_owned())];
    lines.extend(rows.into_iter().map(|row| row.map(|cell| inert(&cell))));
    let widths: [usize; N] =
        std::array::from_fn(|at| lines.iter().map(|row| row[at].width()).max().unwrap_or(0));

    let mut text = String::new();
    for row in &lines {
        let mut line = String::new();
        for (at, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[at] - cell.width());
            let is_right = header[at].starts_with('>');
            line +=
                &if is_right { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// Users' text, without the control characters that a terminal would obey.
pub(super) fn inert(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_characters_take_two_columns() {
        let rows = [["日本", "1"], ["abc", "22"]].map(|row| row.map(str::to_owned));
        assert_eq!(super::columns(["n", ">x"], rows), "n      x\n日本   1\nabc   22\n");
    }
}
