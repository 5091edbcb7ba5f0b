//! Lays out the colours of palettes and themes as tables.

use annotate_snippets::renderer::Style;
use gridsprite_compile::resolve::pair::Measures;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Palette, Slot};

use super::columns::columns;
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

/// Its slots, its roles and every pair that was measured.
pub(super) fn theme_in_full(project: &Project, theme: &Theme) -> String {
    let mut sections = vec![format!("theme {}\n", theme.name)];
    for palette in project.palettes_of(std::slice::from_ref(theme)) {
        let is_taken = |slot: Slot| theme.depends_on(palette, slot);
        sections.push(format!(
            "palette {}\n{}",
            palette.name,
            slot_table(palette, project.display, is_taken)
        ));
    }
    let roles = theme.roles.iter().map(|paint| {
        [
            paint.name(),
            paint.palette.name.value.clone(),
            paint.slot.to_string(),
            paint.shown.to_string(),
        ]
    });
    sections.push(columns(["role", "palette", ">slot", "shown"], roles));
    let pairs = theme.pairs().into_iter().map(|pair| {
        let Measures { distance, min_distance, ratio, min_ratio, delta_e, min_delta_e, verdict } =
            pair.measures();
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
