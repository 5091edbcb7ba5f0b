//! Draws a square with the generated art, in half blocks. Each character shows two pixels, one
//! above the other.

use assets::board::PieceSet;
use assets::{Color, Role, SpriteImage, Theme, markers, small};
use chess::{Kind, Piece, Side};
use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::*;
use game::PieceFit;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::tile::{Mark, Tile};
use crate::terminal::colors::color;

/// A square of fewer pixels than this has the silhouettes of `art/small`, and no room for an outline
/// or a ring. Its marks tint it instead.
const ROOMY_SIDE: u32 = 14;

/// One square, as a picture.
struct Picture<'a> {
    tile: &'a Tile,
    theme: Theme,
    pieces: PieceSet,
    size: Size,
}

pub(super) fn draw(tile: &Tile, theme: Theme, pieces: PieceSet, area: Rect, buffer: &mut Buffer) {
    let size = Size::new(area.width.into(), 2 * u32::from(area.height));
    let picture = Picture { tile, theme, pieces, size };
    for at in area.positions() {
        let top = Point::new((at.x - area.x).into(), 2 * i32::from(at.y - area.y));
        let [upper, lower] = [top, top + Point::new(0, 1)].map(|point| picture.pixel(point));
        buffer[at].set_char('▀').set_fg(color(upper)).set_bg(color(lower));
    }
}

impl Picture<'_> {
    /// Returns the colour of the frontmost thing at a point.
    fn pixel(&self, point: Point) -> Color {
        if self.size.width < ROOMY_SIDE {
            return self.small_pixel(point);
        }
        let is_check = self.tile.mark == Some(Mark::Check);
        let piece = |piece: Piece| {
            PieceFit::within(self.pieces, self.size.width).pixel(piece, self.theme, point)
        };
        self.cursor(point)
            .or_else(|| self.outline(point))
            .or_else(|| self.tile.piece.and_then(piece))
            .or_else(|| self.marker(point))
            .or_else(|| is_check.then(|| self.theme.color(Role::Check)))
            .unwrap_or(self.tile.shade.color(self.theme))
    }

    fn small_pixel(&self, point: Point) -> Color {
        let [x, y] = self.distances_from_edges(point);
        // The cursor is a bar at each side, which no piece reaches.
        if self.tile.has_cursor && x == 0 {
            return self.theme.color(Role::Selected);
        }
        let is_middle = x >= 3 && y >= 3;
        let drawn = match (self.tile.piece, self.tile.mark) {
            (Some(piece), _) => self.centered(small_piece(piece, self.theme), point),
            (None, Some(Mark::Move | Mark::Capture)) if is_middle => {
                Some(self.theme.color(Role::MoveDot))
            }
            (None, _) => None,
        };
        drawn.unwrap_or(self.tile.paper(self.theme))
    }

    /// The cursor is a wedge in each corner.
    fn cursor(&self, point: Point) -> Option<Color> {
        let [x, y] = self.distances_from_edges(point);
        (self.tile.has_cursor && x + y < 4).then(|| self.theme.color(Role::Selected))
    }

    fn outline(&self, point: Point) -> Option<Color> {
        let mark = self.tile.mark.filter(|mark| matches!(mark, Mark::Held | Mark::LastMove))?;
        self.distances_from_edges(point).contains(&0).then(|| self.theme.color(mark.role()))
    }

    fn marker(&self, point: Point) -> Option<Color> {
        let image = match self.tile.mark? {
            Mark::Move => markers::DOT.image(markers::Skin::Move, self.theme),
            Mark::Capture => markers::RING.image(markers::Skin::Capture, self.theme),
            Mark::Held | Mark::Check | Mark::LastMove => return None,
        };
        let scale = (self.size.width / markers::RING.size().width).max(1);
        self.centered(image.scaled(scale as u16), point)
    }

    fn centered(&self, image: SpriteImage<'_, Color>, point: Point) -> Option<Color> {
        image.pixel(point - (Point::zero() + self.size - image.size()) / 2)
    }

    /// Returns how far a point is from the nearer side, and from the nearer of the top and bottom.
    fn distances_from_edges(&self, point: Point) -> [i32; 2] {
        let mirrored = Point::new(-1, -1) + self.size - point;
        point.component_min(mirrored).into()
    }
}

fn small_piece(piece: Piece, theme: Theme) -> SpriteImage<'static, Color> {
    let sprite = match piece.kind {
        Kind::Pawn => &small::PAWN,
        Kind::Knight => &small::KNIGHT,
        Kind::Bishop => &small::BISHOP,
        Kind::Rook => &small::ROOK,
        Kind::Queen => &small::QUEEN,
        Kind::King => &small::KING,
    };
    let skin = match piece.side {
        Side::White => small::Skin::White,
        Side::Black => small::Skin::Black,
    };
    sprite.image(skin, theme)
}
