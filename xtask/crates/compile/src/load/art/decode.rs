//! Decodes one file of a group, plans its sprites, and has `prepare` cut and shape it.

use std::path::{Path, PathBuf};

use gridsprite_import::image::{self, Image, Timeline, nine_patch};
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::SymbolFrames;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::vector::Vector;

use super::cached::{CachedImage, ImageEntry};
use super::content::Content;
use super::source::ArtSource;
use crate::files::Files;
use crate::load::{atlas, svg};
use crate::prepare::plan::SpritePlan;
use crate::prepare::profile::{FoundProfile, PaletteColors};
use crate::prepare::{self, planner};

/// Decodes a file, unless the cache has what its group makes of it.
pub(super) fn decode<'a>(
    files: &'a dyn Files,
    source: &ArtSource<'_>,
    palette: &PaletteColors,
    diagnostics: &mut Diagnostics,
) -> Option<Decoded<'a>> {
    let (path, group) = (source.path.as_path(), &source.config);
    let bytes = diagnostics.ok(files.read(path))?;
    if extension(path) == "json" && !image::is_image(path, &bytes) {
        let image = atlas::read(files, path, &bytes, diagnostics)?;
        return Some(Decoded::Image(image, profile_of_atlas(files, path), ImageEntry::default()));
    }
    if svg::is_svg(path, &bytes) {
        return svg::read(files, path, &bytes, group.frame.is_some(), diagnostics)
            .map(Decoded::Vector);
    }
    let entry = ImageEntry::new(files.host(), source, &bytes);
    if let Some(cached) = entry.get(source, palette) {
        return Some(Decoded::Cached(cached));
    }
    let chosen: &[Name] = group.layers.as_deref().unwrap_or_default();
    let mut image = image::read(path, &bytes, chosen, diagnostics)?;
    if source.is_nine_patch {
        let is_overridden = group.nine_slice.is_some();
        diagnostics.ok(nine_patch::unpack(&mut image, is_overridden, &source.name.span))?;
    }
    if let Some(layers) = &image.layers {
        let check_exists = |name: &Name| {
            if layers.iter().any(|layer| name.is(layer)) {
                return Ok(());
            }
            let error = name.unknown("layer", layers.iter().map(String::as_str));
            Err(error.also(&Span::file(path), "in this file"))
        };
        diagnostics.all(chosen.iter().map(check_exists))?;
    }
    Some(Decoded::Image(image, image::profile(path, &bytes), entry))
}

/// Reads the colour profile of an atlas's pictures, which must all have the same one.
fn profile_of_atlas(files: &dyn Files, path: &Path) -> FoundProfile {
    let pictures = atlas::pictures(files, path);
    let read = |picture: &PathBuf| image::profile(picture, &files.read(picture)?);
    let mut profiles = pictures.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    profiles.dedup();
    if profiles.len() > 1 {
        let message = "the atlas's pictures have different colour profiles";
        return Err(Diagnostic::error(Code::Image, &Span::file(path), message)
            .help("convert them to sRGB in an editor"));
    }
    Ok(profiles.pop().flatten())
}

/// A file's art as it was drawn, before it is cut and shaped.
pub(super) enum Decoded<'a> {
    Grid(SymbolFrames),
    Image(Image, FoundProfile, ImageEntry<'a>),
    /// An image that an earlier run has cut and shaped already.
    Cached(CachedImage),
    Vector(Box<dyn Vector>),
}

impl Decoded<'_> {
    pub fn plan(&self, source: &ArtSource<'_>) -> Result<SpritePlan, Diagnostic> {
        let (name, group) = (&source.name, &source.config);
        let mut plan = match self {
            Self::Grid(drawing) => {
                let sizes: Vec<Size> = drawing.frames.iter().map(Pixmap::size).collect();
                planner::plan(name, &sizes, &Timeline::default(), group)
            }
            Self::Cached(cached) => cached.outline.plan(source),
            Self::Image(image, ..) => {
                let sizes: Vec<Size> = image.frames.iter().map(Raster::size).collect();
                planner::plan(name, &sizes, &image.timeline, group)
            }
            Self::Vector(vector) => {
                planner::plan(name, &[vector.size()], &Timeline::default(), group)
            }
        }?;
        source.join_sequence(&mut plan);
        Ok(plan)
    }

    pub fn prepare(
        self,
        source: &ArtSource<'_>,
        mut plan: SpritePlan,
        palette: &PaletteColors,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Content, SpritePlan)> {
        let (name, group) = (&source.name, &source.config);
        let content = match self {
            Self::Grid(mut drawing) => {
                diagnostics.ok(prepare::grid(name, &mut drawing, &mut plan, group))?;
                Content::Grid(drawing)
            }
            Self::Image(image, profile, entry) => {
                let sheets = image.frames.len();
                let outline = entry.outline_to_keep(&image, &plan);
                let mut found = Diagnostics::default();
                let shaped =
                    prepare::shape(name, image.frames, profile, &plan, group, palette, &mut found);
                diagnostics.extend(found.iter().cloned());
                let shaped = shaped?;
                // The cache holds no findings, so an image that has any is decoded in every run.
                if let Some(outline) = outline.filter(|_| found.iter().next().is_none()) {
                    entry.put(source, &plan, outline, &shaped);
                }
                let image = prepare::image(name, shaped.rasters, sheets, &mut plan, group);
                Content::Image(diagnostics.ok(image)?)
            }
            Self::Cached(CachedImage { outline, rasters }) => {
                let image = prepare::image(name, rasters, outline.sizes.len(), &mut plan, group);
                Content::Image(diagnostics.ok(image)?)
            }
            Self::Vector(vector) => {
                Content::Image(prepare::vector(name, &*vector, &mut plan, group, diagnostics)?)
            }
        };
        Some((content, plan))
    }
}
