//! Turns results into the bytes that the cache keeps, and back.
//!
//! Only the build that wrote some bytes ever reads them, so the form has no version and may change
//! freely. serde would visit each channel of each pixel, where this copies whole pictures.

use crate::color::{Rgb, Rgba};
use crate::limits::try_with_capacity;
use crate::pixmap::{Pixmap, Size};
use crate::raster::{IndexedRaster, Raster};
use crate::transform::index::{IndexOutcome, Indexed};

/// The most bytes in one result. A larger one would push too much else out of the cache.
pub const MOST_BYTES: usize = 32 << 20;

/// A value that the cache can keep. Writing gives `None` if it is too large, and reading gives
/// `None` if the bytes are not such a value.
pub trait Stored: Sized {
    fn write(&self, out: &mut Vec<u8>) -> Option<()>;

    /// Reads a value from the start of `bytes`, and moves past it.
    fn read(bytes: &mut &[u8]) -> Option<Self>;

    /// Writes several values. Pixels do that with one copy.
    fn write_all(items: &[Self], out: &mut Vec<u8>) -> Option<()> {
        items.iter().try_for_each(|item| item.write(out))
    }

    fn read_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        (0..count).map(|_| Self::read(bytes)).collect()
    }
}

pub(super) fn to_bytes(value: &impl Stored) -> Option<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    value.write(&mut bytes)?;
    Some(bytes)
}

pub(super) fn from_bytes<T: Stored>(mut bytes: &[u8]) -> Option<T> {
    T::read(&mut bytes).filter(|_| bytes.is_empty())
}

fn append(bytes: &[u8], out: &mut Vec<u8>) -> Option<()> {
    if out.len() + bytes.len() > MOST_BYTES {
        return None;
    }
    out.try_reserve(bytes.len()).ok()?;
    out.extend_from_slice(bytes);
    Some(())
}

fn take_array<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn copy<T: Copy>(items: &[T]) -> Option<Vec<T>> {
    let mut copy: Vec<T> = try_with_capacity(items.len()).ok()?;
    copy.extend_from_slice(items);
    Some(copy)
}

impl Stored for u8 {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        append(&[*self], out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        bytes.split_off_first().copied()
    }

    fn write_all(items: &[Self], out: &mut Vec<u8>) -> Option<()> {
        append(items, out)
    }

    fn read_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        copy(bytes.split_off(..count)?)
    }
}

impl Stored for Rgba {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        append(self, out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        take_array(bytes)
    }

    fn write_all(items: &[Self], out: &mut Vec<u8>) -> Option<()> {
        append(items.as_flattened(), out)
    }

    fn read_all(count: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        copy(bytes.split_off(..count.checked_mul(size_of::<Self>())?)?.as_chunks().0)
    }
}

impl Stored for Rgb {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        append(&self.0, out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        take_array(bytes).map(Self)
    }
}

impl Stored for bool {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        u8::from(*self).write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(u8::read(bytes)? != 0)
    }
}

impl Stored for u16 {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        append(&self.to_le_bytes(), out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        take_array(bytes).map(Self::from_le_bytes)
    }
}

impl Stored for usize {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        append(&self.to_le_bytes(), out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        take_array(bytes).map(Self::from_le_bytes)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.is_some().write(out)?;
        T::write_all(self.as_slice(), out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(if bool::read(bytes)? { Some(T::read(bytes)?) } else { None })
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.len().write(out)?;
        T::write_all(self, out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        T::read_all(usize::read(bytes)?, bytes)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.0.write(out)?;
        self.1.write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::read(bytes)?, B::read(bytes)?))
    }
}

impl Stored for Size {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        (self.width, self.height).write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (width, height): (usize, usize) = Stored::read(bytes)?;
        (width.checked_mul(height)? > 0).then_some(Self { width, height })
    }
}

impl<T: Stored + Copy> Stored for Pixmap<T> {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.size().write(out)?;
        T::write_all(self.pixels(), out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let size = Size::read(bytes)?;
        Some(Self::new(size, T::read_all(size.area(), bytes)?))
    }
}

impl Stored for Raster {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        matches!(self, Self::Indexed(_)).write(out)?;
        match self {
            Self::Indexed(IndexedRaster { palette, indices }) => {
                palette.to_vec().write(out)?;
                indices.write(out)
            }
            Self::Rgba(colors) => colors.write(out),
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let is_indexed = bool::read(bytes)?;
        if !is_indexed {
            return Stored::read(bytes).map(Self::Rgba);
        }
        let (palette, indices): (Vec<Rgba>, Pixmap<u8>) = Stored::read(bytes)?;
        let is_within = usize::from(indices.highest()) < palette.len();
        is_within.then(|| Self::Indexed(IndexedRaster { palette: palette.into(), indices }))
    }
}

impl Stored for IndexOutcome {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        matches!(self, Self::Indexed(_)).write(out)?;
        match self {
            Self::Indexed(Indexed { colors, transparent, frames }) => {
                colors.write(out)?;
                transparent.write(out)?;
                frames.write(out)
            }
            Self::TooColorful(rasters) => rasters.write(out),
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let is_indexed = bool::read(bytes)?;
        if !is_indexed {
            return Stored::read(bytes).map(Self::TooColorful);
        }
        let colors: Vec<Rgb> = Stored::read(bytes)?;
        let transparent = bool::read(bytes)?;
        Some(Self::Indexed(Indexed { colors, transparent, frames: Stored::read(bytes)? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rasters() -> Vec<Raster> {
        let size = Size { width: 1, height: 2 };
        let colors: Vec<Rgba> = vec![[1, 2, 3, 4], [5, 6, 7, 8]];
        let indices = Pixmap::new(size, vec![1, 0]);
        let indexed = IndexedRaster { palette: colors.clone().into(), indices };
        vec![Raster::Indexed(indexed), Raster::Rgba(Pixmap::new(size, colors))]
    }

    #[test]
    fn a_value_comes_back_only_from_all_of_its_bytes() {
        type Value = (Vec<Raster>, (Option<Rgb>, Vec<u16>));
        let value: Value = (rasters(), (Some(Rgb([9, 8, 7])), vec![300, 1]));
        let bytes = to_bytes(&value).unwrap();
        assert_eq!(from_bytes(&bytes), Some(value));
        for length in 0..bytes.len() {
            assert_eq!(from_bytes::<Value>(&bytes[..length]), None);
        }
        assert_eq!(from_bytes::<Value>(&[&bytes[..], &[0]].concat()), None);
    }

    #[test]
    fn no_change_to_a_byte_gives_a_raster_that_cannot_be_drawn() {
        let bytes = to_bytes(&rasters()).unwrap();
        for (at, new) in (0..bytes.len()).flat_map(|at| [(at, 0), (at, 2), (at, 255)]) {
            let mut changed = bytes.clone();
            changed[at] = new;
            for raster in from_bytes::<Vec<Raster>>(&changed).unwrap_or_default() {
                assert_eq!(raster.colors().collect::<Vec<Rgba>>().len(), 2);
            }
        }
    }

    #[test]
    fn a_value_that_is_too_large_is_not_written() {
        assert_eq!(to_bytes(&vec![0_u8; MOST_BYTES]), None);
    }
}
