//! Lays out text in aligned columns, and makes the tables of palettes and themes.

use annotate_snippets::renderer::Style;
use gridsprite_compile::resolve::pair::PairFigures;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Palette, Slot};
use unicode_width::UnicodeWidthStr;

use super::shell::terminal_colors;

/// Puts a swatch of each colour before the rows of a table, below its header.
pub(super) fn with_swatches(table: &str, colors: impl Iterator<Item = Rgb>) -> String {
    let terminal = terminal_colors();
    let swatches = colors.map(|color| {
        let style = Style::new().bg_color(terminal.nearest(color));
        format!("{style}  {style:#}")
    });
    let margin = std::iter::once("  ".to_owned()).chain(swatches);
    margin.zip(table.lines()).map(|(swatch, row)| format!("{swatch} {row}\n")).collect()
}

pub(super) fn slot_table(
    palette: &Palette,
    display: Display,
    include: impl Fn(Slot) -> bool,
) -> String {
    let rows = palette.numbered().filter(|(slot, _)| include(*slot)).map(|(slot, entry)| {
        [
            slot.to_string(),
            entry.name.as_ref().map_or(String::new(), Name::to_string),
            entry.color.to_string(),
            format!("0x{:04X}", entry.color.to_rgb565()),
            display.show(*entry.color).to_string(),
        ]
    });
    columns([">slot", "name", "color", "rgb565", "shown"], rows)
}

/// Lists a theme's slots, its roles and every pair that was measured.
pub(super) fn theme_in_full(project: &Project, theme: &Theme) -> String {
    let mut sections = vec![format!("theme {}\n", theme.name)];
    for palette in project.palettes_of(std::slice::from_ref(theme)) {
        let is_used = |slot: Slot| theme.depends_on(palette, slot);
        sections.push(format!(
            "palette {}\n{}",
            palette.name,
            slot_table(palette, project.display, is_used)
        ));
    }
    let roles = theme.roles.iter().map(|role| {
        [
            role.name(),
            role.palette.name.value.clone(),
            role.palette_slot().map_or(role.typed().to_string(), |slot| slot.to_string()),
            role.shown.to_string(),
        ]
    });
    sections.push(columns(["role", "palette", ">slot", "shown"], roles));
    let pairs =
        theme.pairs().into_iter().map(|pair| {
            let PairFigures {
                distance,
                min_distance,
                ratio,
                min_ratio,
                delta_e,
                min_delta_e,
                verdict,
            } = pair.measures();
            [
                pair.subject.name(),
                pair.other.name(),
                distance,
                min_distance,
                ratio,
                min_ratio,
                delta_e,
                min_delta_e,
                verdict.to_owned(),
            ]
        });
    sections.push(columns(
        [
            "colour",
            "against",
            ">distance",
            ">minimum",
            ">ratio",
            ">minimum",
            "least CIEDE2000",
            ">minimum",
            "",
        ],
        pairs,
    ));
    sections.join("\n")
}

/// Lays `rows` out under `header`. A column whose heading starts with `>` is aligned right.
pub(super) fn columns<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut lines: Vec<[String; N]> =
        vec![header.map(|heading| heading.trim_start_matches('>').to_owned())];
    lines.extend(rows.into_iter().map(|row| row.map(|cell| without_controls(&cell))));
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

/// Replaces the control characters in users' text, which a terminal would obey.
pub(super) fn without_controls(text: &str) -> String {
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
