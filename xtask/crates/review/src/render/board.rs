//! Draws a chess position with a project's board and one of its sets of pieces.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::resolve::board::{Board, PieceSet};
use gridsprite_compile::resolve::fen::{ChessPiece, ChessPosition, ChessRank};
use gridsprite_compile::resolve::project::Project;

use super::canvas::{Canvas, TooLarge};
use super::fen;
use super::figure::{FrameFigure, View};
use super::font::Typeface;

#[derive(Clone, Copy)]
pub struct BoardFigure<'a> {
    pub project: &'a Project,
    pub board: &'a Board,
    pub set: &'a PieceSet,
    pub view: View<'a>,
    pub position: ChessPosition,
    /// If true, the board is seen from Black's side.
    pub flip: bool,
}

impl<'a> BoardFigure<'a> {
    /// Sets up the starting position in the default set, seen from White's side.
    pub fn new(project: &'a Project, board: &'a Board, view: View<'a>) -> Self {
        let set = board.default_set();
        Self { project, board, set, view, position: fen::start(), flip: false }
    }

    /// Lists the starting position in each set of the project's board, if it has one.
    pub fn all(project: &'a Project, view: View<'a>) -> impl Iterator<Item = Self> {
        project.board.iter().flat_map(move |board| {
            board.sets.iter().map(move |set| Self { set, ..Self::new(project, board, view) })
        })
    }

    pub fn has_default_set(&self) -> bool {
        self.set.group == self.board.default_set().group
    }

    pub fn draw(&self) -> Result<Canvas, TooLarge> {
        let mut canvas = Canvas::new(Size::new_equal(8 * self.board.cell))?;
        let font = self.board.coordinates.map(|font| &self.project.fonts[font]);
        let typeface = font.map(Typeface::new);
        for row in 0..8 {
            for column in 0..8 {
                self.fill_square(row, column, &mut canvas);
                if let Some(typeface) = &typeface {
                    self.draw_coordinates(row, column, typeface, &mut canvas);
                }
                if let Some(piece) = self.position[self.turned(row)][self.turned(column)] {
                    self.draw_piece(piece, self.square(row, column), &mut canvas)?;
                }
            }
        }
        Ok(canvas)
    }

    /// Draws one rank as a row of squares like the board's top one, without coordinates.
    pub(super) fn draw_rank(&self, rank: &ChessRank) -> Result<Canvas, TooLarge> {
        let mut canvas = Canvas::new(Size::new(8, 1) * self.board.cell)?;
        for column in 0..8 {
            self.fill_square(0, column, &mut canvas);
            if let Some(piece) = rank[self.turned(column)] {
                self.draw_piece(piece, self.square(0, column), &mut canvas)?;
            }
        }
        Ok(canvas)
    }

    fn fill_square(&self, row: usize, column: usize, canvas: &mut Canvas) {
        let shade = &self.view.theme.squares[(row + column) % 2];
        let Ok(()) = canvas.fill_solid(&self.square(row, column), shade.shown.into());
    }

    fn square(&self, row: usize, column: usize) -> Rectangle {
        let corner = Point::new(column as i32, row as i32) * self.board.cell as i32;
        Rectangle::new(corner, Size::new_equal(self.board.cell))
    }

    /// Converts a row or a column of the picture to one of the position.
    fn turned(&self, index: usize) -> usize {
        if self.flip { 7 - index } else { index }
    }

    fn draw_coordinates(
        &self,
        row: usize,
        column: usize,
        typeface: &Typeface,
        canvas: &mut Canvas,
    ) {
        let Rectangle { top_left, size } = self.square(row, column);
        let ink = self.view.theme.squares[(row + column + 1) % 2].shown.into();
        let label = |labels: &'static str, index: usize| &labels[self.turned(index)..][..1];
        if column == 0 {
            typeface.draw(label("87654321", row), ink, top_left + Point::new(1, 1), canvas);
        }
        if row == 7 {
            // The letter's own spacing serves as the right margin.
            let file = label("abcdefgh", column);
            let room = Size::new(typeface.width(file), typeface.font().line_height() + 1);
            typeface.draw(file, ink, top_left + size - room, canvas);
        }
    }

    /// Draws a piece in the middle of a square, as large as its set fits. A set that is too large
    /// is shrunk, by leaving out rows and columns.
    pub(super) fn draw_piece(
        &self,
        piece: ChessPiece,
        square: Rectangle,
        canvas: &mut Canvas,
    ) -> Result<(), TooLarge> {
        let group = &self.project.groups[self.set.group];
        let frame = &group.sprites[self.set.sprites[piece.kind]].frames[0];
        let skin = self.set.skins[usize::from(piece.is_black)];
        let figure = FrameFigure { frame, group, skin, view: self.view };
        let scale = self.set.scale_within(square.size.width);
        if scale > 0 {
            let margin = (square.size - figure.size() * scale.into()) / 2;
            return figure.draw(scale, square.top_left + margin, canvas);
        }
        let mut whole = Canvas::new(Size::new_equal(self.set.size))?;
        figure.draw(1, Point::zero() + (whole.size() - figure.size()) / 2, &mut whole)?;
        for point in Rectangle::new(Point::zero(), square.size).points() {
            let source = point * self.set.size as i32 / square.size.width as i32;
            let pixel = whole.rgba(source.x as u32, source.y as u32);
            canvas.put(square.top_left + point, pixel, &self.view.display);
        }
        Ok(())
    }
}
