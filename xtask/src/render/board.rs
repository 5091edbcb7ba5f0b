//! A chess position in, and its picture out.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::canvas::{Canvas, TooLarge};
use super::fen::Placement;
use super::figure::{Figure, View};
use crate::model::asset::SpriteGroup;
use crate::resolve::board::Board;

/// Draws the board from White's side or, if `flip`, from Black's.
pub(crate) fn draw(
    board: &Board,
    groups: &[SpriteGroup],
    view: View<'_>,
    placement: &Placement,
    flip: bool,
) -> Result<Canvas, TooLarge> {
    let group = &groups[board.group];
    let cell = Size::new_equal(board.cell);
    let mut canvas = Canvas::new(cell * 8)?;
    for row in 0..8 {
        for column in 0..8 {
            let corner = Point::new(column as i32, row as i32) * board.cell as i32;
            let shade = &view.theme.squares[(row + column) % 2];
            let Ok(()) = canvas.fill_solid(&Rectangle::new(corner, cell), shade.shown.into());

            let piece = if flip { placement[7 - row][7 - column] } else { placement[row][column] };
            let Some(piece) = piece else { continue };
            let frame = &group.sprites[board.sprites[piece.kind]].frames[0];
            let skin = board.skins[usize::from(piece.is_black)];
            let figure = Figure { frame, group, skin, view };
            let factor = figure.factor_within(board.cell);
            let margin = (cell - figure.size() * factor.into()) / 2;
            figure.draw(factor, corner + margin, &mut canvas)?;
        }
    }
    Ok(canvas)
}
