//! Tabulates the colours between a background and an ink, so that soft edges need no blending.

use embedded_graphics::pixelcolor::Rgb888;

use super::inks::{Blend, blend_inline};

/// The difference in alpha between two levels of 4 bits. Levels of 1 or 2 bits are multiples of it.
const STEP: u8 = 17;

/// The blends of two colours, at each level of 4-bit alpha.
pub(super) struct Ramp<C> {
    levels: [C; 16],
    background: Rgb888,
    ink: Rgb888,
}

impl<C: Blend> Ramp<C> {
    #[inline(always)]
    pub fn new(background: C, ink: C) -> Self {
        let mut ramp = Self::ends(background, ink);
        for level in 1..15 {
            ramp.levels[usize::from(level)] = ramp.blend(level * STEP);
        }
        ramp
    }

    /// Makes a ramp that is right only at alphas of 0 and 255, which takes no blending.
    #[inline(always)]
    pub fn ends(background: C, ink: C) -> Self {
        let mut levels = [ink; 16];
        levels[0] = background;
        Self { levels, background: background.into(), ink: ink.into() }
    }

    /// Returns the ink at this alpha, on the background.
    #[inline(always)]
    pub fn at(&self, alpha: u8) -> C {
        // A multiple of 17 has the same two hex digits.
        let level = alpha % 16;
        if alpha / 16 == level { self.levels[usize::from(level)] } else { self.blend(alpha) }
    }

    #[inline(never)]
    fn blend(&self, alpha: u8) -> C {
        blend_inline(self.background, self.ink, alpha).into()
    }
}
