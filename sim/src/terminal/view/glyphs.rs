//! Draws a square with Unicode's chess pieces, for a terminal that is too small for sprites.

use assets::{Role, Theme};
use chess::{Kind, Side};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::tile::{Mark, Tile};
use crate::terminal::colors::color;

/// Solid for both sides, since the hollow ones are too thin to read. The pawn is followed by the
/// selector that keeps it from becoming an emoji.
const PIECES: [&str; Kind::ALL.len()] = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"];

/// `above` is the square over this one, if there is one.
pub(super) fn draw(
    tile: &Tile,
    above: Option<&Tile>,
    theme: Theme,
    area: Rect,
    buffer: &mut Buffer,
) {
    let own = tile.paper(theme);
    for at in area.positions() {
        buffer[at].set_char(' ').set_bg(color(own));
    }
    // An even number of rows has no middle one, so such a square is drawn half a row higher.
    if area.height.is_multiple_of(2) {
        let panel = theme.color(Role::Panel);
        let over = above.map_or(panel, |above| above.paper(theme));
        let edges = [(area.y.checked_sub(1), over, own), (Some(area.bottom() - 1), own, panel)];
        for (row, upper, lower) in edges {
            for at in row.into_iter().flat_map(|y| Rect { y, height: 1, ..area }.positions()) {
                buffer[at].set_char('▀').set_fg(color(upper)).set_bg(color(lower));
            }
        }
    }

    let (middle, row) = (area.x + area.width / 2, area.y + (area.height - 1) / 2);
    let mut write = |x: u16, text: &str, ink: Role| {
        buffer[(x, row)].set_symbol(text).set_style(Style::new().fg(color(theme.color(ink))));
    };
    if let Some(piece) = tile.piece {
        let ink = if piece.side == Side::White { Role::WhiteBody } else { Role::BlackOutline };
        write(middle, PIECES[piece.kind.index()], ink);
    } else if matches!(tile.mark, Some(Mark::Move | Mark::Capture)) {
        write(middle, "•", Role::MoveDot);
    }
    // Many fonts draw a piece wider than its cell, so the cells beside it stay empty.
    let sides = match tile.mark {
        Some(Mark::Held) => ["<", ">"],
        _ if tile.has_cursor => ["[", "]"],
        Some(Mark::Capture) => ["(", ")"],
        Some(Mark::Check) => ["!", "!"],
        Some(Mark::Move | Mark::LastMove) | None => return,
    };
    write(middle - 2, sides[0], Role::BlackOutline);
    write(middle + 2, sides[1], Role::BlackOutline);
}
