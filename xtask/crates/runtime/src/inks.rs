//! Fades, tints and cycles colours at run time, using only integers.

use core::ops::{Bound, Deref, DerefMut, RangeBounds};

use embedded_graphics::pixelcolor::{PixelColor, Rgb565, Rgb888, RgbColor};

/// A colour type that can be mixed, as each of embedded-graphics' own can.
pub trait Blend: PixelColor + From<Rgb565> + From<Rgb888> + Into<Rgb888> {}

impl<C: PixelColor + From<Rgb565> + From<Rgb888> + Into<Rgb888>> Blend for C {}

/// A colour for each of a group's `N` pixel values, to change and then give to
/// `SpriteImage::with_inks`. A skin's `to_inks` makes one, and it is also a slice.
///
/// An `amount` runs from 0, for no change, to 255, for the whole of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inks<C, const N: usize>(pub [C; N]);

impl<C: Copy + From<Rgb888> + Into<Rgb888>, const N: usize> Inks<C, N> {
    /// Blends each ink towards its counterpart in `other`, such as the same skin in another theme.
    #[must_use]
    pub fn blended(self, other: Self, amount: u8) -> Self {
        Self(core::array::from_fn(|value| blend_colors(self.0[value], other.0[value], amount)))
    }

    /// Blends every ink towards one colour.
    #[must_use]
    pub fn faded(self, color: C, amount: u8) -> Self {
        Self(self.0.map(|ink| blend_colors(ink, color, amount)))
    }

    /// Multiplies every ink by the colour of a light. White changes nothing.
    #[must_use]
    pub fn tinted(self, light: C) -> Self {
        Self(self.0.map(|ink| each_channel(ink, light, |ink, light| ink * light)))
    }

    /// Sets every ink to one colour, as for the instant of a hit. Transparent pixels stay
    /// transparent.
    #[must_use]
    pub fn flashed(self, color: C) -> Self {
        Self([color; N])
    }

    /// Rotates the inks of a range of values up by `steps` places, wrapping at the end of the
    /// range. Values that the group does not have are ignored.
    #[must_use]
    pub fn cycled(mut self, values: impl RangeBounds<usize>, steps: i32) -> Self {
        let start = match values.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match values.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => N,
        };
        let before = self.0;
        let count = end.min(N).saturating_sub(start);
        for index in 0..count {
            let moved = (index + steps.rem_euclid(count as i32) as usize) % count;
            self.0[start + moved] = before[start + index];
        }
        self
    }
}

impl<C, const N: usize> Deref for Inks<C, N> {
    type Target = [C];

    fn deref(&self) -> &[C] {
        &self.0
    }
}

impl<C, const N: usize> DerefMut for Inks<C, N> {
    fn deref_mut(&mut self) -> &mut [C] {
        &mut self.0
    }
}

/// Returns a colour between two others: `from` at an `amount` of 0, and `to` at 255.
pub fn blend_colors<C: From<Rgb888> + Into<Rgb888>>(from: C, to: C, amount: u8) -> C {
    let amount = u32::from(amount);
    each_channel(from, to, |from, to| from * (255 - amount) + to * amount)
}

/// Does what [`blend_colors`] does, in a loop. A colour that stays the same is then widened once.
///
/// That function does not call this one, because programs that use it would then draw more slowly.
#[inline(always)]
pub(super) fn blend_inline<C: From<Rgb888> + Into<Rgb888>>(from: C, to: C, amount: u8) -> C {
    let amount = u32::from(amount);
    each_channel(from, to, |from, to| from * (255 - amount) + to * amount)
}

/// Combines two colours channel by channel. `mix` returns 255 times the channel of the result.
fn each_channel<C: From<Rgb888> + Into<Rgb888>>(a: C, b: C, mix: impl Fn(u32, u32) -> u32) -> C {
    let (a, b): (Rgb888, Rgb888) = (a.into(), b.into());
    let channel = |a: u8, b: u8| ((mix(a.into(), b.into()) + 127) / 255) as u8;
    Rgb888::new(channel(a.r(), b.r()), channel(a.g(), b.g()), channel(a.b(), b.b())).into()
}
