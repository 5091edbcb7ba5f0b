//! Draws a square as text: a letter for its piece, with marks around it.

use assets::Role;
use assets::board::Shade;
use chess::Side;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::tile::{Mark, Tile};
use crate::terminal::colors::{Look, color};

pub(super) fn draw(tile: &Tile, look: Look, area: Rect, buffer: &mut Buffer) {
    let hatch = match (look.theme, tile.shade) {
        (None, Shade::Dark) if look.is_ascii => ':',
        (None, Shade::Dark) => '░',
        _ => ' ',
    };
    let shade = look.theme.map(|theme| color(tile.shade.color(theme)));
    for at in area.positions() {
        buffer[at].set_char(hatch).set_style(Style { fg: shade, bg: shade, ..Style::new() });
    }
    let (middle, row) = (area.x + area.width / 2, area.y + (area.height - 1) / 2);
    let mut write = |text: &str, style: Style| {
        let left = middle - text.chars().count() as u16 / 2;
        buffer.set_string(left, row, text, style.bold());
    };
    // The parts are written from the outside in, each over the middle of the one before.
    if tile.has_cursor {
        write("[   ]", look.style(Role::PanelText, Role::Panel));
    }
    let colors = tile.piece.map(|piece| match piece.side {
        Side::White => (Role::WhiteOutline, Role::WhiteBody),
        Side::Black => (Role::WhiteBody, Role::BlackBody),
    });
    if let Some(mark) = tile.mark {
        let text = match mark {
            Mark::Held => "< >",
            Mark::Move if look.is_ascii => " * ",
            Mark::Move => " • ",
            Mark::Capture => "(x)",
            Mark::Check => "! !",
            Mark::LastMove => "~~~",
        };
        let style = match (mark, tile.shade) {
            // A dot stays on its square's colour. On a patch of its own it would look like a piece.
            (Mark::Move, Shade::Dark) => {
                Style { bg: shade, ..look.style(Role::MoveDot, Role::Panel) }
            }
            (Mark::Move, Shade::Light) => {
                Style { bg: shade, ..look.style(Role::MoveDotRim, Role::Panel) }
            }
            // A thin stroke in a marker's colour is hard to see, so that colour goes behind it.
            _ => look.style(Role::BlackOutline, mark.role()),
        };
        write(text, style);
    }
    if let Some((piece, (ink, paper))) = tile.piece.zip(colors) {
        let padding = if tile.mark.is_some() { "" } else { " " };
        write(&format!("{padding}{}{padding}", piece.letter()), look.style(ink, paper));
    }
}
