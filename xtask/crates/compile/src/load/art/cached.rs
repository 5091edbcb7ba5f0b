//! Keeps what is left of a large image once it is cut and resized, so that later runs need not
//! decode it.
//!
//! An image has two entries. Its outline depends only on the file, and is enough to plan its
//! sprites. Its shaped rasters depend on that plan's cuts too. So a key that changes no pixel, such
//! as a pivot, can be edited without losing either.

use gridsprite_import::image::{self, Image, Timeline};
use gridsprite_import::kind::extension;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::host::stored::Stored;
use gridsprite_model::host::{Entry, Host};
use gridsprite_model::limits;
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::{Raster, total_pixels};

use super::source::ArtSource;
use crate::prepare::plan::SpritePlan;
use crate::prepare::profile::{PaletteColors, ProfileUse};
use crate::prepare::{self, Shaped, planner};

/// A smaller image is decoded in a millisecond or two.
const LEAST_PIXELS: u64 = 250_000;

/// An image file's place in the cache. The default one is always empty.
#[derive(Clone, Copy, Default)]
pub(super) struct ImageEntry<'a>(Entry<'a>);

pub(super) struct CachedImage {
    pub outline: Outline,
    pub rasters: Vec<Raster>,
}

/// All that the planner needs to know of a photo or a plain animation.
pub(super) struct Outline {
    pub sizes: Vec<Size>,
    frame_ms: Vec<u16>,
}

impl<'a> ImageEntry<'a> {
    pub fn new(host: &'a Host, source: &ArtSource<'_>, bytes: &[u8]) -> Self {
        if !source.config.reshapes() || source.is_nine_patch {
            return Self::default();
        }
        match image::measure(bytes) {
            // The extension counts, because a wrong one is an error.
            Some(declared) if declared.pixels >= LEAST_PIXELS => {
                let inputs = ("image", extension(&source.path), bytes);
                Self(host.entry(declared.pixels as usize, inputs))
            }
            _ => Self::default(),
        }
    }

    pub fn get(self, source: &ArtSource<'_>, palette: &PaletteColors) -> Option<CachedImage> {
        let outline: Outline = self.0.get()?;
        let shaped: Shaped = self.of_rasters(source, &outline.plan(source).ok()?).get()?;
        let is_valid = palette.would_repeat(shaped.profile);
        is_valid.then_some(CachedImage { outline, rasters: shaped.rasters })
    }

    /// Returns an image's outline, if that describes it in full and the plan leaves so little of it
    /// that keeping the result pays.
    pub fn outline_to_keep(self, image: &Image, plan: &SpritePlan) -> Option<Outline> {
        if !self.0.is_usable() {
            return None;
        }
        let Image { frames, timeline, layers } = image;
        let Timeline { frame_ms, tags, pivots, slices, named } = timeline;
        let has_marks = tags.is_some() || !pivots.is_empty() || !slices.is_empty();
        let is_plain = layers.is_none() && !has_marks && named.is_empty();
        // Each frame may be stored with a palette.
        let kept: u64 = plan.extent.pixels + plan.extent.frames * limits::SLOTS as u64;
        let pays = 2 * kept <= total_pixels(frames) as u64;
        (is_plain && pays).then(|| Outline {
            sizes: frames.iter().map(Raster::size).collect(),
            frame_ms: frame_ms.clone(),
        })
    }

    pub fn put(self, source: &ArtSource<'_>, plan: &SpritePlan, outline: Outline, shaped: &Shaped) {
        self.of_rasters(source, plan).put(shaped);
        self.0.put(&outline);
    }

    fn of_rasters(self, source: &ArtSource<'_>, plan: &SpritePlan) -> Entry<'a> {
        self.0.with(prepare::settings_of_shape(plan, &source.config))
    }
}

impl Outline {
    pub fn plan(&self, source: &ArtSource<'_>) -> Result<SpritePlan, Diagnostic> {
        let timeline = Timeline { frame_ms: self.frame_ms.clone(), ..Timeline::default() };
        planner::plan(&source.name, &self.sizes, &timeline, &source.config)
    }
}

impl Stored for Outline {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.sizes.write(out)?;
        self.frame_ms.write(out)
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { sizes: Stored::read(bytes)?, frame_ms: Stored::read(bytes)? })
    }
}

impl Stored for Shaped {
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        self.rasters.write(out)?;
        match self.profile {
            ProfileUse::NoProfile => None::<Rgb>.write(out),
            ProfileUse::Converted { outsider } => Some(outsider).write(out),
            // To tell whether this still holds, the image would have to be decoded.
            ProfileUse::Ignored => None,
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (rasters, outsider): (Vec<Raster>, Option<Rgb>) = Stored::read(bytes)?;
        let converted = |outsider: Rgb| ProfileUse::Converted { outsider };
        Some(Self { rasters, profile: outsider.map_or(ProfileUse::NoProfile, converted) })
    }
}
