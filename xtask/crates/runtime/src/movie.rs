//! Defines a movie, which is a sprite of a group that has `deltas = true`.

use core::fmt;
use core::marker::PhantomData;

use embedded_graphics::geometry::{Point, Size};

use super::delta_pixels::DeltaDecoder;
use super::movie_format::{Delta, MovieHeader, MovieReader};
use super::player::Player;
use super::sprite::Skin;

/// An animation whose frames are stored as what changed. `S` is its group's skin type.
///
/// It plays forwards, through a [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Movie<'a, S> {
    bytes: &'a [u8],
    pivot: (i16, i16),
    skin: PhantomData<S>,
}

/// Why some bytes cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovieError {
    /// They are not a whole movie.
    Damaged,
    /// The movie needs a decoder or a length of row that none of the program's own assets do, or it
    /// is indexed and its group has no inks.
    Unsupported,
}

impl fmt::Display for MovieError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Damaged => "the movie is damaged",
            Self::Unsupported => "the program has no decoder or no inks for this movie",
        })
    }
}

impl core::error::Error for MovieError {}

impl<'a, S: Skin> Movie<'a, S> {
    #[allow(dead_code, reason = "only generated assets call it")]
    pub(crate) const fn new(bytes: &'a [u8], pivot: (i16, i16)) -> Self {
        Self { bytes, pivot, skin: PhantomData }
    }

    /// Takes a movie that a `bin` output wrote, such as one in a partition of flash.
    ///
    /// # Errors
    ///
    /// Fails if the movie is cut short or its structure is damaged, or if the program cannot decode
    /// it. Damage to its pixels is not found, and only draws wrong ones.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, MovieError> {
        let header = MovieReader(bytes).header().ok_or(MovieError::Damaged)?;
        let mut can_decode = S::HAS_INKS || !header.format.needs_inks();
        let check = |delta: Delta<'_>| can_decode &= DeltaDecoder::can_decode(&delta);
        read_through(bytes, check).ok_or(MovieError::Damaged)?;
        if can_decode { Ok(Self::new(bytes, (0, 0))) } else { Err(MovieError::Unsupported) }
    }

    /// Returns the width and height in pixels.
    pub fn size(&self) -> Size {
        self.header().map_or(Size::zero(), |it| Size::new(it.width.into(), it.height.into()))
    }

    /// Returns the number of frames, which is at least one.
    pub fn frame_count(&self) -> usize {
        self.header().map_or(1, |header| header.frames as usize)
    }

    /// Returns how long one pass through all the frames takes.
    pub fn duration_ms(&self) -> u32 {
        read_through(self.bytes, |_| {}).unwrap_or(0)
    }

    /// Returns the pixel by which the movie is placed, relative to its top left one.
    pub const fn pivot(&self) -> Point {
        Point::new(self.pivot.0 as i32, self.pivot.1 as i32)
    }

    /// Returns a player that is before the first frame.
    #[inline(always)]
    pub fn player(&self, skin: S, theme: S::Theme) -> Player<'a, S::Color> {
        Player::new(self.bytes, skin.inks(theme))
    }

    fn header(&self) -> Option<MovieHeader> {
        MovieReader(self.bytes).header()
    }
}

/// Visits every delta of a movie, and returns its duration. Returns `None` if it is damaged.
fn read_through(bytes: &[u8], mut visit: impl FnMut(Delta<'_>)) -> Option<u32> {
    let mut reader = MovieReader(bytes);
    let header = reader.header()?;
    let mut duration_ms: u32 = 0;
    for _ in 0..header.frames {
        let (ms, deltas) = reader.frame()?;
        duration_ms = duration_ms.saturating_add(ms.into());
        for _ in 0..deltas {
            visit(reader.delta(header)?);
        }
    }
    Some(duration_ms)
}
