//! Tells where the artist will find a pixel of a prepared sheet.

use std::fmt;

use gridsprite_model::pixmap::Position;

use super::plan::Piece;

/// Where a sheet came from in its file.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Only if the file has several.
    frame: Option<usize>,
    /// Its top left pixel, unless it has been resized or turned.
    corner: Option<Position>,
}

/// Where a pixel is, in words.
pub struct Place {
    origin: Origin,
    /// On its sheet.
    position: Position,
}

impl Origin {
    pub(super) fn of_frame(frame: usize, frames: usize) -> Self {
        Self { frame: (frames > 1).then_some(frame), corner: Some(Position { x: 0, y: 0 }) }
    }

    pub(super) fn of_piece(piece: &Piece, frames: usize) -> Self {
        let is_as_drawn = piece.shape.turn.is_none() && piece.size() == piece.area.size;
        Self {
            corner: is_as_drawn.then_some(piece.area.corner),
            ..Self::of_frame(piece.sheet, frames)
        }
    }

    /// A piece of a still picture.
    pub(super) fn of_corner(corner: Option<Position>) -> Self {
        Self { frame: None, corner }
    }

    pub fn place(self, position: Position) -> Place {
        Place { origin: self, position }
    }
}

impl Place {
    pub fn is_reshaped(&self) -> bool {
        self.origin.corner.is_none()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Origin { frame, corner } = self.origin;
        corner.map_or(self.position, |corner| self.position.moved(corner)).fmt(f)?;
        if let Some(frame) = frame {
            write!(f, " of frame {frame}")?;
        }
        if corner.is_none() {
            f.write_str(" once resized or rotated")?;
        }
        Ok(())
    }
}
