//! Decides whether art is converted from its colour profile, or keeps its numbers.
//!
//! Editors tag pixel art with the monitor's profile, while its artist picks colours by number. So
//! art that is drawn wholly in a palette's colours is taken to mean those numbers.

use std::collections::HashSet;

use gridsprite_import::image::Profile;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::pixmap::Area;
use gridsprite_model::raster::Raster;

use crate::config::palette::{PaletteBody, PaletteFile};

/// A file's colour profile, if it has one, or why that cannot be used. The error counts only if
/// the art needs converting.
pub(crate) type FoundProfile = Result<Option<Profile>, Diagnostic>;

/// Every colour that is written in the palettes at hand.
#[derive(Default)]
pub struct PaletteColors(HashSet<Rgb>);

impl FromIterator<Rgb> for PaletteColors {
    fn from_iter<I: IntoIterator<Item = Rgb>>(colors: I) -> Self {
        Self(colors.into_iter().collect())
    }
}

impl PaletteColors {
    pub fn of_files<'a>(files: impl Iterator<Item = &'a PaletteFile>) -> Self {
        let bodies = files.filter_map(|file| file.body.as_ref());
        bodies.flat_map(PaletteBody::slot_colors).collect()
    }

    /// Converts a file's sheets to sRGB, unless everything drawn in the `used` areas is in these
    /// colours. Each area comes with the index of its sheet.
    pub fn convert_others(
        &self,
        sheets: &mut [Raster],
        used: &[(usize, Area)],
        profile: FoundProfile,
    ) -> Result<(), Diagnostic> {
        let Some(profile) = profile.transpose() else { return Ok(()) };
        if !used.iter().all(|&(sheet, area)| self.has_all(&sheets[sheet], area)) {
            let profile = profile?;
            sheets.iter_mut().for_each(|sheet| profile.convert(sheet));
        }
        Ok(())
    }

    fn has_all(&self, sheet: &Raster, area: Area) -> bool {
        sheet.colors_in(area).all(|[r, g, b, alpha]| alpha == 0 || self.0.contains(&Rgb([r, g, b])))
    }
}
