//! Says how each type of pixel is drawn over another.

use std::hash::Hash;

use crate::color::Rgba;
use crate::transform::alpha::over;

/// A type of pixel that tiles can be flattened in. Its default is transparent.
pub trait Pixel: Copy + Default + Eq + Hash {
    /// Returns what shows where this pixel lies on another. Only colours can be mixed.
    fn over(self, below: Self) -> Self {
        if self == Self::default() { below } else { self }
    }
}

/// A value.
impl Pixel for Option<u8> {}

/// A value and its alpha.
impl Pixel for [u8; 2] {}

impl Pixel for Rgba {
    fn over(self, below: Self) -> Self {
        over(below, self)
    }
}
