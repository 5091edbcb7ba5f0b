//! Turns an image's rasters into a sprite's pixels, with their alpha beside them.

use gridsprite_model::asset::Softness;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{Raster, truecolor};
use gridsprite_model::sprite::Pixels;
use gridsprite_model::transform::alpha;

/// The alpha of each raster, set aside while its colours become pixel values. Empty if the group
/// cuts its alpha.
pub(super) struct AlphaChannels(Vec<Pixmap<u8>>);

impl AlphaChannels {
    pub fn of(rasters: &[Raster], softness: Softness) -> Result<Self, OutOfMemory> {
        let kept: &[Raster] = if softness == Softness::Cut { &[] } else { rasters };
        kept.iter().map(alpha::channel).collect::<Result<_, _>>().map(Self)
    }

    /// Derives the alpha of a character grid, in which value 0 may be transparent.
    pub fn of_values(
        frames: &[Pixmap<u8>],
        is_zero_clear: bool,
        softness: Softness,
    ) -> Result<Self, OutOfMemory> {
        let kept: &[Pixmap<u8>] =
            if softness != Softness::Cut && is_zero_clear { frames } else { &[] };
        let channel =
            |values: &Pixmap<u8>| values.map(|value| if value == 0 { 0 } else { u8::MAX });
        kept.iter().map(channel).collect::<Result<_, _>>().map(Self)
    }

    pub fn with_values(self, frames: Vec<Pixmap<u8>>) -> Vec<Pixels> {
        let mut channels = self.0.into_iter();
        let pixels = |values: Pixmap<u8>| match channels.next() {
            Some(alpha) => Pixels::SoftInks { values, alpha },
            None => Pixels::Inks(values),
        };
        frames.into_iter().map(pixels).collect()
    }

    pub fn into_coverage(self) -> Vec<Pixels> {
        self.0.into_iter().map(Pixels::Coverage).collect()
    }
}

pub(super) fn in_full_color(name: &Name, frames: Vec<Raster>) -> Result<Vec<Pixels>, Diagnostic> {
    let direct = frames.into_iter().map(|frame| truecolor(frame).map(Pixels::Direct));
    direct.collect::<Result<_, _>>().map_err(|_| limits::out_of_memory(&name.span))
}
