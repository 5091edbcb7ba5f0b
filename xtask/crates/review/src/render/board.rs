//! Draws a chess position with a project's board and pieces.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::resolve::board::Board;
use gridsprite_compile::resolve::project::Project;

use super::canvas::{Canvas, TooLarge};
use super::fen::ChessPosition;
use super::figure::{FrameFigure, View};
use super::font::Typeface;

/// Draws the board from White's side or, if `flip`, from Black's.
pub fn draw(
    board: &Board,
    project: &Project,
    view: View<'_>,
    position: &ChessPosition,
    flip: bool,
) -> Result<Canvas, TooLarge> {
    let group = &project.groups[board.group];
    let font = board.coordinates.map(|font| &project.fonts[font]);
    let lettering = font.map(|font| (Typeface::new(font), font.face.line_height));
    let cell = Size::new_equal(board.cell);
    let mut canvas = Canvas::new(cell * 8)?;
    for row in 0..8 {
        for column in 0..8 {
            let corner = Point::new(column as i32, row as i32) * board.cell as i32;
            let shade = &view.theme.squares[(row + column) % 2];
            let Ok(()) = canvas.fill_solid(&Rectangle::new(corner, cell), shade.shown.into());

            if let Some((typeface, height)) = &lettering {
                let ink = view.theme.squares[(row + column + 1) % 2].shown.into();
                let name = |names: &'static str, index: usize| {
                    let index = if flip { 7 - index } else { index };
                    &names[index..=index]
                };
                if column == 0 {
                    typeface.draw(
                        name("87654321", row),
                        ink,
                        corner + Point::new(1, 1),
                        &mut canvas,
                    );
                }
                if row == 7 {
                    // The letter's own spacing serves as the right margin.
                    let file = name("abcdefgh", column);
                    let size = Point::new(typeface.width(file) as i32, height + 1);
                    typeface.draw(file, ink, corner + cell - size, &mut canvas);
                }
            }

            let piece = if flip { position[7 - row][7 - column] } else { position[row][column] };
            let Some(piece) = piece else { continue };
            let frame = &group.sprites[board.sprites[piece.kind]].frames[0];
            let skin = board.skins[usize::from(piece.is_black)];
            let figure = FrameFigure { frame, group, skin, view };
            let factor = figure.factor_within(board.cell);
            let margin = (cell - figure.size() * factor.into()) / 2;
            figure.draw(factor, corner + margin, &mut canvas)?;
        }
    }
    Ok(canvas)
}
