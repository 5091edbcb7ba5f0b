//! Draws the board, with sprites, glyphs or letters as the terminal allows.

use chess::{Side, Square};
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::tile::Tile;
use super::{glyphs, letters, sprites};
use crate::terminal::colors::Look;
use crate::terminal::geometry::{Geometry, SMALLEST};
use crate::terminal::play::Play;

pub(super) fn draw(play: &Play, look: Look, geometry: Geometry, buffer: &mut Buffer) {
    // Draw from the top down, since a square of glyphs finishes the edge of the one above it.
    let ranks = (0..8).map(|row| (!play.bottom).rank(row));
    for square in ranks.flat_map(|rank| (0..8).filter_map(move |file| Square::new(file, rank))) {
        let (tile, area) = (Tile::of(play, square), geometry.square(square, play.bottom));
        match look.theme.filter(|_| !look.is_ascii) {
            Some(theme) if geometry.holds_sprites() => {
                sprites::draw(&tile, theme, look.pieces, area, buffer)
            }
            Some(theme) => {
                let up = if play.bottom == Side::White { 1 } else { -1 };
                let above = Square::new(square.file(), square.rank().wrapping_add_signed(up));
                let above = above.map(|square| Tile::of(play, square));
                glyphs::draw(&tile, above.as_ref(), theme, area, buffer);
            }
            None => letters::draw(&tile, look, area, buffer),
        }
        if square.file() == square.rank() {
            let (name, board) = (square.to_string(), geometry.board());
            buffer.set_string(area.x + area.width / 2, board.bottom(), &name[..1], Style::new());
            buffer.set_string(
                board.x - 2,
                area.y + (area.height - 1) / 2,
                &name[1..],
                Style::new(),
            );
        }
    }
}

/// Says what size the terminal must be, in place of a board that does not fit.
pub(super) fn draw_too_small(buffer: &mut Buffer) {
    let needed = format!("{} x {}", SMALLEST.width, SMALLEST.height);
    let lines = ["Too small. It needs", &needed, "q quits"];
    for (line, row) in lines.into_iter().zip(0..buffer.area.height) {
        buffer.set_string(0, row, line, Style::new());
    }
}
