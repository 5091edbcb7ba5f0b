//! Defines [`Pixmap`], a rectangle of pixels of any type, and the sizes and positions within one.

use std::fmt;
use std::slice::ChunksExact;

use crate::limits::{OutOfMemory, try_with_capacity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// Returns the least size that holds each of these.
    pub fn enclosing(sizes: impl Iterator<Item = Self>) -> Self {
        sizes.fold(Self { width: 0, height: 0 }, |all, next| Self {
            width: all.width.max(next.width),
            height: all.height.max(next.height),
        })
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub fn scaled(self, factor: usize) -> Self {
        Self { width: self.width * factor, height: self.height * factor }
    }

    /// Rounds each side up to a multiple of that of `unit`.
    pub fn rounded_up_to(self, unit: Self) -> Self {
        Self {
            width: self.width.next_multiple_of(unit.width),
            height: self.height.next_multiple_of(unit.height),
        }
    }

    /// Returns the position of the pixel with this index, counting row by row.
    pub fn position_of(self, index: usize) -> Position {
        Position { x: index % self.width, y: index / self.width }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// A pixel's column and row, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub x: usize,
    pub y: usize,
}

impl Position {
    /// Converts a position that is relative to `origin` into an absolute one.
    pub fn moved(self, origin: Self) -> Self {
        Self { x: origin.x + self.x, y: origin.y + self.y }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle within a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub corner: Position,
    pub size: Size,
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self { corner: Position { x: 0, y: 0 }, size }
    }

    /// Centres an area of this size in `within`, which must be at least as large.
    pub fn centered(size: Size, within: Size) -> Self {
        let x = (within.width - size.width) / 2;
        let y = (within.height - size.height) / 2;
        Self { corner: Position { x, y }, size }
    }

    pub fn fits_in(self, size: Size) -> bool {
        self.corner.x + self.size.width <= size.width
            && self.corner.y + self.size.height <= size.height
    }

    /// Converts an area that is relative to `origin` into an absolute one.
    pub fn moved(self, origin: Position) -> Self {
        Self { corner: self.corner.moved(origin), ..self }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.size, self.corner)
    }
}

/// A rectangle of pixels, stored row by row from the top. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pixmap<T> {
    size: Size,
    pixels: Vec<T>,
}

impl<T: Copy> Pixmap<T> {
    /// # Panics
    ///
    /// Panics if there are no pixels, or not as many as `size` says.
    pub fn new(size: Size, pixels: Vec<T>) -> Self {
        assert!(pixels.len() == size.area() && !pixels.is_empty(), "not {size} pixels");
        Self { size, pixels }
    }

    /// Collects the pixels from an iterator, row by row.
    pub fn collect(size: Size, pixels: impl Iterator<Item = T>) -> Result<Self, OutOfMemory> {
        let mut buffer = try_with_capacity(size.area())?;
        buffer.extend(pixels);
        Ok(Self::new(size, buffer))
    }

    pub fn filled(size: Size, pixel: T) -> Result<Self, OutOfMemory> {
        let mut buffer = try_with_capacity(size.area())?;
        buffer.resize(size.area(), pixel);
        Ok(Self::new(size, buffer))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixels(&self) -> &[T] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [T] {
        &mut self.pixels
    }

    pub fn rows(&self) -> ChunksExact<'_, T> {
        self.pixels.chunks_exact(self.size.width)
    }

    pub fn map<U: Copy>(&self, change: impl FnMut(T) -> U) -> Result<Pixmap<U>, OutOfMemory> {
        Pixmap::collect(self.size, self.pixels.iter().copied().map(change))
    }

    /// Returns the position of the first pixel that passes `test`, searching row by row.
    pub fn find(&self, test: impl Fn(T) -> bool) -> Option<Position> {
        let index = self.pixels.iter().position(|&pixel| test(pixel))?;
        Some(self.size.position_of(index))
    }
}

impl Pixmap<u8> {
    /// Replaces each pixel by its entry in the table.
    pub fn translate(&mut self, table: &[u8; 256]) {
        for pixel in &mut self.pixels {
            *pixel = table[usize::from(*pixel)];
        }
    }

    pub fn highest(&self) -> u8 {
        // `fold` becomes vector instructions, where `max` does not.
        self.pixels.iter().copied().fold(0, u8::max)
    }
}

/// Returns the different values that occur in these frames, in ascending order.
pub fn values_in<'a>(frames: impl IntoIterator<Item = &'a Pixmap<u8>>) -> Vec<u8> {
    let mut is_used = [false; 256];
    for frame in frames {
        for &value in &frame.pixels {
            is_used[usize::from(value)] = true;
        }
    }
    (0..=u8::MAX).filter(|&value| is_used[usize::from(value)]).collect()
}
