//! A picture that has no pixels until it is drawn at some size.

use super::color::Rgba;
use super::pixmap::{Pixmap, Size};
use crate::diagnostic::Diagnostic;
use crate::limits::{self, OutOfMemory};
use crate::source::Span;

pub trait Vector {
    /// Gives the width and height that it asks for, which need not be whole pixels.
    fn exact_size(&self) -> [f32; 2];

    /// Tells whether it leaves some colour to whoever shows it. That is drawn as black.
    fn has_current_color(&self) -> bool;

    /// Gives the error for the whole of it coming out blank, unless it is meant to be blank.
    fn blank_error(&self, size: Size) -> Option<Diagnostic>;

    fn draw(&self, placement: Placement, size: Size) -> Result<Pixmap<Rgba>, DrawError>;

    /// Gives the size that it asks for, to the nearest pixel.
    fn size(&self) -> Size {
        // Past this, a side is still over every limit, and an area cannot overflow.
        let [width, height] =
            self.exact_size().map(|side| (side.round() as usize).clamp(1, 1 << 24));
        Size { width, height }
    }
}

/// Where a drawing goes in a picture. Each pair is across, then down.
#[derive(Clone, Copy)]
pub struct Placement {
    pub scale: [f32; 2],
    /// Where its origin goes, in the picture's pixels.
    pub offset: [f32; 2],
    /// The part of a pixel that stays clear at each edge, where the drawing falls short of it.
    pub margin: [f32; 2],
}

pub enum DrawError {
    OutOfMemory,
    /// Something in it cannot be drawn at this scale.
    Refused(Diagnostic),
}

impl DrawError {
    /// Reports it. `file` is the place to blame for a lack of memory.
    pub fn located(self, file: &Span) -> Diagnostic {
        match self {
            Self::OutOfMemory => limits::no_room(file),
            Self::Refused(diagnostic) => diagnostic,
        }
    }
}

impl From<OutOfMemory> for DrawError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
