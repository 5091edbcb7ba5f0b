//! Draws a square with the generated art, in half blocks. Each character shows two pixels, one
//! above the other.

use assets::{Color, Role, SpriteImage, Theme, markers};
use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::*;
use game::PieceFit;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::tile::{Mark, Tile};
use crate::terminal::colors::color;

/// How far the cursor's corners reach along each edge.
const CORNER: i32 = 4;

pub(super) fn draw(tile: &Tile, theme: Theme, area: Rect, buffer: &mut Buffer) {
    for at in area.positions() {
        let top = Point::new((at.x - area.x).into(), 2 * i32::from(at.y - area.y));
        let [upper, lower] =
            [top, top + Point::new(0, 1)].map(|point| pixel(tile, theme, area.width.into(), point));
        buffer[at].set_char('▀').set_fg(color(upper)).set_bg(color(lower));
    }
}

fn pixel(tile: &Tile, theme: Theme, side: i32, point: Point) -> Color {
    let centered = |image: SpriteImage<'_, Color>| {
        image.pixel(point - (Point::new_equal(side) - image.size()) / 2)
    };
    let [x, y] = [point.x, point.y].map(|along| along.min(side - 1 - along));
    let (from_edge, from_corner) = (x.min(y), x.max(y));
    let cursor = (tile.has_cursor && from_edge < 2 && from_corner < CORNER - from_edge)
        .then(|| theme.color(Role::Selected));
    let mark = tile.mark.and_then(|mark| match mark {
        Mark::Move => centered(markers::DOT.image(markers::Skin::Move, theme)),
        Mark::Capture => centered(markers::RING.image(markers::Skin::Capture, theme)),
        Mark::Held | Mark::Check | Mark::LastMove => {
            (from_edge == 0).then(|| theme.color(mark.role()))
        }
    });
    let piece =
        tile.piece.and_then(|piece| PieceFit::within(side as u32).pixel(piece, theme, point));
    let second_outline =
        (tile.mark == Some(Mark::Check) && from_edge == 2).then(|| theme.color(Role::Check));
    cursor.or(mark).or(piece).or(second_outline).unwrap_or(tile.shade.color(theme))
}
