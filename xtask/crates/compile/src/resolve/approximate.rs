//! Repaints an image in the colours that it will be matched to, by dithering or with the nearest.
//!
//! This is the slow part of matching. It needs no other file and reports nothing, so it runs on any
//! core and its result is cached.

use gridsprite_model::asset::Softness;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::display::Display;
use gridsprite_model::host::Host;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{Raster, total_pixels, truecolor};
use gridsprite_model::transform::dither::{Dither, dither};
use gridsprite_model::transform::nearest::NearestInOklab;

use crate::config::group::{GroupConfig, Matching};
use crate::prepare::PreparedImage;

/// All that decides how an image is repainted.
#[derive(Hash)]
pub(super) struct Approximation {
    /// Never empty.
    colors: Vec<Rgb>,
    /// With [`Dither::None`], each pixel takes the nearest colour.
    method: Dither,
    display: Display,
}

impl Approximation {
    /// Returns `None` if the group's images go to the matcher as they are.
    pub fn new(
        colors: Vec<Rgb>,
        config: &GroupConfig,
        softness: Softness,
        display: Display,
    ) -> Option<Self> {
        // What a soft pixel is matched to depends on the pixels before it, even in other files.
        let takes_nearest = config.matching() == Matching::Nearest && softness == Softness::Cut;
        let method = config.dither();
        (takes_nearest || method != Dither::None).then_some(Self { colors, method, display })
    }

    pub fn apply(
        &self,
        name: &Name,
        sheets: &mut PreparedImage,
        host: &Host,
    ) -> Result<(), Diagnostic> {
        let rasters = std::mem::take(&mut sheets.rasters);
        let entry = host.entry(total_pixels(&rasters), ("approximate", self, &rasters));
        let repainted = entry.get_or_make(|| self.repaint(rasters, host));
        sheets.rasters = repainted.map_err(|_| limits::out_of_memory(&name.span))?;
        Ok(())
    }

    fn repaint(&self, mut rasters: Vec<Raster>, host: &Host) -> Result<Vec<Raster>, OutOfMemory> {
        if self.method == Dither::None {
            let nearest = NearestInOklab::new(&self.colors);
            for raster in &mut rasters {
                // An indexed raster has few colours, and the matcher needs them as they are.
                if let Raster::Rgba(picture) = raster {
                    nearest.repaint(picture);
                }
            }
            return Ok(rasters);
        }
        let mut pictures: Vec<Pixmap<Rgba>> =
            rasters.into_iter().map(truecolor).collect::<Result<_, _>>()?;
        dither(&mut pictures, Some(&self.colors), &self.display, self.method, host);
        Ok(pictures.into_iter().map(Raster::Rgba).collect())
    }
}
