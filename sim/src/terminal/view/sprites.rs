//! Draws a square with the generated art, in half blocks. Each character shows two pixels, one
//! above the other.

use assets::board::PieceSet;
use assets::{Color, Role, SpriteImage, Theme, blend_colors, markers, small};
use chess::{Kind, Piece, Side};
use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::*;
use game::PieceFit;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::tile::{Mark, Tile};
use crate::terminal::colors::color;

/// A square of fewer pixels than this has the small pieces, which leave no room for an outline or a
/// ring. Its marks tint it instead.
const ROOMY_SIDE: u32 = 14;
/// How far a small square is tinted toward the colour of the last move or the held piece.
const TINT: u8 = 170;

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
        self.cursor(point)
            .or_else(|| self.outline(point))
            .or_else(|| self.piece(point))
            .or_else(|| self.marker(point))
            .unwrap_or_else(|| self.background())
    }

    /// The cursor is a wedge in each corner.
    fn cursor(&self, point: Point) -> Option<Color> {
        let [x, y] = self.distances_from_edges(point);
        let reach = if self.is_roomy() { 4 } else { 3 };
        let is_in_corner = x + y < reach && (self.is_roomy() || x.min(y) == 0);
        (self.tile.has_cursor && is_in_corner).then(|| self.theme.color(Role::Selected))
    }

    fn outline(&self, point: Point) -> Option<Color> {
        let mark = self.tile.mark.filter(|mark| matches!(mark, Mark::Held | Mark::LastMove))?;
        let is_on_edge = self.distances_from_edges(point).contains(&0);
        (self.is_roomy() && is_on_edge).then(|| self.theme.color(mark.role()))
    }

    fn piece(&self, point: Point) -> Option<Color> {
        let piece = self.tile.piece?;
        match self.is_roomy() {
            true => PieceFit::within(self.pieces, self.size.width).pixel(piece, self.theme, point),
            false => self.centered(small_piece(piece, self.theme), point),
        }
    }

    fn marker(&self, point: Point) -> Option<Color> {
        let (sprite, skin) = match (self.tile.mark?, self.is_roomy()) {
            (Mark::Move, true) => (&markers::DOT, markers::Skin::Move),
            (Mark::Move, false) => (&markers::SMALL_DOT, markers::Skin::Move),
            (Mark::Capture, true) => (&markers::RING, markers::Skin::Capture),
            _ => return None,
        };
        let scale = (self.size.width / markers::RING.size().width).max(1);
        self.centered(sprite.image(skin, self.theme).scaled(scale as u16), point)
    }

    fn background(&self) -> Color {
        let shade = self.tile.shade.color(self.theme);
        match (self.tile.mark, self.is_roomy()) {
            (Some(mark @ Mark::Check), _) | (Some(mark @ Mark::Capture), false) => {
                self.theme.color(mark.role())
            }
            (Some(mark @ (Mark::Held | Mark::LastMove)), false) => {
                blend_colors(shade, self.theme.color(mark.role()), TINT)
            }
            _ => shade,
        }
    }

    fn is_roomy(&self) -> bool {
        self.size.width >= ROOMY_SIDE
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
