//! Traces a pixel of a prepared raster back to its file, so that a message can tell the artist
//! where it is.

use std::fmt;

use gridsprite_model::pixmap::Position;

use super::plan::Cut;

/// Where a raster came from in its file.
#[derive(Clone, Copy)]
pub struct RasterOrigin {
    /// The frame of the file, or `None` if the file has only one.
    frame: Option<usize>,
    /// The position of the raster's top left pixel, or `None` if it was reshaped.
    corner: Option<Position>,
}

/// The location of a pixel, which displays as in "(3, 4) of frame 2".
pub struct PixelLocation {
    origin: RasterOrigin,
    /// The position within the prepared raster.
    position: Position,
}

impl RasterOrigin {
    pub(super) fn of_frame(frame: usize, frames: usize) -> Self {
        Self { frame: (frames > 1).then_some(frame), corner: Some(Position { x: 0, y: 0 }) }
    }

    pub(super) fn of_cut(cut: &Cut, frames: usize) -> Self {
        let is_as_drawn = cut.reshape.orientation.is_none() && cut.size() == cut.area.size;
        Self { corner: is_as_drawn.then_some(cut.area.corner), ..Self::of_frame(cut.sheet, frames) }
    }

    /// Describes a fragment of a still picture.
    pub(crate) fn of_corner(corner: Option<Position>) -> Self {
        Self { frame: None, corner }
    }

    pub fn place(self, position: Position) -> PixelLocation {
        PixelLocation { origin: self, position }
    }
}

impl PixelLocation {
    pub fn is_reshaped(&self) -> bool {
        self.origin.corner.is_none()
    }
}

impl fmt::Display for PixelLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RasterOrigin { frame, corner } = self.origin;
        corner.map_or(self.position, |corner| self.position.moved(corner)).fmt(f)?;
        if let Some(frame) = frame {
            write!(f, " of frame {frame}")?;
        }
        if corner.is_none() {
            f.write_str(" once resized, flipped or rotated")?;
        }
        Ok(())
    }
}
