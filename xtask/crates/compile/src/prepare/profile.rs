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

/// What was done about a file's colour profile.
#[derive(Clone, Copy)]
pub enum ProfileUse {
    NoProfile,
    /// The art kept its numbers, since all its colours are in the palettes.
    Ignored,
    /// The art was converted, since at least this one of its colours is in no palette.
    Converted {
        outsider: Rgb,
    },
}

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
    ) -> Result<ProfileUse, Diagnostic> {
        let Some(profile) = profile.transpose() else { return Ok(ProfileUse::NoProfile) };
        let outsider = used.iter().find_map(|&(sheet, area)| self.outsider(&sheets[sheet], area));
        let Some(outsider) = outsider else { return Ok(ProfileUse::Ignored) };
        let profile = profile?;
        sheets.iter_mut().for_each(|sheet| profile.convert(sheet));
        Ok(ProfileUse::Converted { outsider })
    }

    /// Returns true if these colours are sure to lead to the same decision as some earlier ones did.
    pub fn would_repeat(&self, earlier: ProfileUse) -> bool {
        match earlier {
            ProfileUse::NoProfile => true,
            ProfileUse::Ignored => false,
            ProfileUse::Converted { outsider } => !self.0.contains(&outsider),
        }
    }

    /// Finds the first colour that is drawn in an area, and is not one of these.
    fn outsider(&self, sheet: &Raster, area: Area) -> Option<Rgb> {
        let drawn = sheet.colors_in(area).filter(|&[.., alpha]| alpha > 0);
        drawn.map(Rgb::without_alpha).find(|color| !self.0.contains(color))
    }
}
