//! A chess position.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::fen::Placement;
use super::{Canvas, Figure, TooLarge};
use crate::pack::PackedGroup;
use crate::resolve::{Board, Theme};

/// Draws the board from White's side or, if `flip`, from Black's.
pub(crate) fn draw(
    board: &Board,
    packed: &[PackedGroup<'_>],
    theme: &Theme,
    placement: &Placement,
    flip: bool,
) -> Result<Canvas, TooLarge> {
    let pieces = &packed[board.group];
    let cell = Size::new_equal(board.cell);
    let mut canvas = Canvas::new(cell * 8)?;
    for (row, column) in
        (0..8).flat_map(|row: usize| (0..8).map(move |column: usize| (row, column)))
    {
        let corner = Point::new(column as i32, row as i32) * board.cell as i32;
        let shade = &theme.squares[(row + column) % 2];
        let Ok(()) = canvas.fill_solid(&Rectangle::new(corner, cell), shade.shown.into());

        let piece = if flip { placement[7 - row][7 - column] } else { placement[row][column] };
        let Some(piece) = piece else { continue };
        let frame = &pieces.sprites[board.sprites[piece.kind]].frames[0];
        let figure =
            Figure::new(frame, pieces.group, board.skins[usize::from(piece.is_black)], theme);
        let factor = figure.factor_within(board.cell);
        let margin = (cell - figure.image().scaled(factor).size()) / 2;
        figure.draw(factor, corner + margin, &mut canvas);
    }
    Ok(canvas)
}
