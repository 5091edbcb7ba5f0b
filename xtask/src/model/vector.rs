//! A picture that has no pixels until it is drawn at some size.

use super::color::Rgba;
use super::pixmap::{Area, Pixmap, Size};
use crate::limits::OutOfMemory;

pub(crate) trait Vector {
    /// The size that it asks for, in whole pixels.
    fn size(&self) -> Size;

    /// Whether it leaves some colour to whoever shows it. That is drawn as black.
    fn has_current_color(&self) -> bool;

    /// This `area` of it is brought to the size `scaled`, of which only `window` is made.
    fn draw(&self, area: Area, scaled: Size, window: Area) -> Result<Pixmap<Rgba>, OutOfMemory>;
}
