//! Reads the files that each group's patterns match, and has them cut and shaped.

use std::path::{Path, PathBuf};

use gridsprite_import::grid;
use gridsprite_import::image::atlas::is_atlas;
use gridsprite_import::image::{self, Image, Timeline};
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::legend::Drawing;
use gridsprite_model::limits::Extent;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::text;
use gridsprite_model::vector::Vector;

use super::{atlas, file, pattern, svg};
use crate::config::coloring::Alpha;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::prepare::plan::Plan;
use crate::prepare::profile::{FoundProfile, PaletteColors};
use crate::prepare::{self, Sheets};
use crate::progress::Progress;

/// One file of a group.
pub struct ArtFile {
    /// Its place is the file as a whole.
    pub name: Name,
    /// `None` if it has a fault, which was reported.
    pub content: Option<(Content, Plan)>,
}

pub enum Content {
    Grid(Drawing),
    Image(Sheets),
}

/// Whether a group is coverage: because it says so, or because its art has no colour and nothing
/// else is asked of it.
pub fn is_coverage(group: &GroupConfig, files: &[ArtFile]) -> bool {
    let mut sound = files.iter().filter_map(|file| file.content.as_ref()).peekable();
    let is_colorless = sound.peek().is_some()
        && sound
            .all(|(content, _)| matches!(content, Content::Image(sheets) if sheets.is_colorless));
    group.alpha() == Some(Alpha::Only) || (is_colorless && group.leaves_colors_open())
}

/// The files of a group, sorted by name. A picture that one of its atlases describes is not one.
pub(super) fn files(
    group: &GroupConfig,
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let mut paths = pattern::files(&group.files, root, diagnostics);
    let pictures: Vec<PathBuf> =
        atlas::pictures(&paths).iter().filter_map(|path| file::real_path(path).ok()).collect();
    if !pictures.is_empty() {
        paths.retain(|path| !file::real_path(path).is_ok_and(|real| pictures.contains(&real)));
    }
    paths
}

/// Reads every group's art. Passing a limit ends the reading, and no image is decoded until all
/// have been measured.
pub(super) fn read_project(
    manifest: &Manifest,
    palette: &PaletteColors,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Vec<ArtFile>>> {
    let mut declared = Extent::default();
    let mut paths: Vec<(usize, PathBuf)> = Vec::new();
    for (index, group) in manifest.sprites.iter().enumerate() {
        let found = files(group, &manifest.root, diagnostics);
        let sprites = Extent { sprites: found.len() as u64, ..Extent::default() };
        diagnostics.ok(count(&mut declared, sprites, group))?;
        paths.extend(found.into_iter().map(|path| (index, path)));
    }

    let mut surveyed: Vec<Survey> = Vec::with_capacity(paths.len());
    for (done, (index, path)) in paths.iter().enumerate() {
        progress.at("Reading", done, paths.len());
        let group = &manifest.sprites[*index];
        let survey = survey(path, group, diagnostics);
        diagnostics.ok(count(&mut declared, survey.extent(group), group))?;
        surveyed.push(survey);
    }

    let mut planned = Extent::default();
    let mut groups: Vec<Vec<ArtFile>> = manifest.sprites.iter().map(|_| Vec::new()).collect();
    for (done, ((index, path), survey)) in paths.iter().zip(surveyed).enumerate() {
        let group = &manifest.sprites[*index];
        let name = name_of(path);
        let source = match survey {
            Survey::Grid(drawing) => Some(Source::Grid(drawing)),
            Survey::Faulty => None,
            Survey::Image(_) => {
                progress.at("Decoding", done, paths.len());
                decode(path, group, diagnostics)
            }
        };
        let plan = source.as_ref().and_then(|source| diagnostics.ok(source.plan(&name, group)));
        let extent = plan.as_ref().map_or(Extent::default(), |plan| plan.extent);
        diagnostics.ok(count(&mut planned, extent, group))?;
        let content = source
            .zip(plan)
            .and_then(|(source, plan)| source.prepare(&name, plan, group, palette, diagnostics));
        groups[*index].push(ArtFile { name, content });
    }
    Some(groups)
}

/// Reads one image, outside any project.
pub fn read_one(
    path: &Path,
    group: &GroupConfig,
    palette: Option<&gridsprite_model::palette::Palette>,
    diagnostics: &mut Diagnostics,
) -> ArtFile {
    let name = name_of(path);
    let slots = palette.iter().flat_map(|palette| &palette.slots);
    let palette: PaletteColors = slots.map(|slot| slot.color.value).collect();
    let content = decode(path, group, diagnostics).and_then(|source| {
        let plan = diagnostics.ok(source.plan(&name, group))?;
        source.prepare(&name, plan, group, &palette, diagnostics)
    });
    ArtFile { name, content }
}

/// Reads the frames of one image as it was drawn, and tells how much they hold.
pub fn read_frames(path: &Path, diagnostics: &mut Diagnostics) -> Option<(Vec<Raster>, Extent)> {
    let name = name_of(path);
    let group = GroupConfig::new(name.clone(), gridsprite_model::value::List(Vec::new()));
    let source = decode(path, &group, diagnostics)?;
    let plan = match &source {
        // No sprite is made of it, so it may be longer than a frame can be.
        Source::Image(image, _) => Plan::of_sheets(&name, image.frames.len()),
        Source::Grid(_) | Source::Vector(_) => diagnostics.ok(source.plan(&name, &group))?,
    };
    let prepared = source.prepare(&name, plan, &group, &PaletteColors::default(), diagnostics)?;
    let (Content::Image(Sheets { rasters, .. }), _) = prepared else { return None };
    let pixels = rasters.iter().map(|raster| raster.size().area() as u64).sum();
    let extent = Extent { sprites: 1, frames: rasters.len() as u64, pixels };
    Some((rasters, extent))
}

pub(super) fn name_of(path: &Path) -> Name {
    Span::file(path).with(text::stem(path))
}

fn count(total: &mut Extent, more: Extent, group: &GroupConfig) -> Result<(), Diagnostic> {
    total.add(more);
    total.check("the project", &group.name.span)
}

fn decode(path: &Path, group: &GroupConfig, diagnostics: &mut Diagnostics) -> Option<Source> {
    let bytes = diagnostics.ok(file::read_bytes(path))?;
    if extension(path) == "json" && !image::is_image(path, &bytes) {
        let image = atlas::read(path, &bytes, diagnostics)?;
        return Some(Source::Image(image, profile_of_atlas(path)));
    }
    if svg::is_svg(path, &bytes) {
        return svg::read(path, &bytes, group.frame.is_some(), diagnostics).map(Source::Vector);
    }
    let chosen: &[Name] = group.layers.as_deref().unwrap_or_default();
    let image = image::read(path, &bytes, chosen, diagnostics)?;
    if let Some(layers) = &image.layers {
        let found = chosen.iter().map(|name| match layers.iter().any(|layer| name.is(layer)) {
            true => Ok(()),
            false => Err(name
                .unknown("layer", layers.iter().map(String::as_str))
                .also(&Span::file(path), "in this file")),
        });
        diagnostics.all(found)?;
    }
    Some(Source::Image(image, image::profile(path, &bytes)))
}

/// Reads the profile of an atlas's pictures, which must agree on it.
fn profile_of_atlas(path: &Path) -> FoundProfile {
    let pictures = atlas::pictures(&[path.to_owned()]);
    let read = |picture: &PathBuf| image::profile(picture, &file::read_bytes(picture)?);
    let mut profiles = pictures.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    profiles.dedup();
    if profiles.len() > 1 {
        let message = "the atlas's pictures have different colour profiles";
        return Err(Diagnostic::error(Code::Image, &Span::file(path), message)
            .help("convert them to sRGB in an editor"));
    }
    Ok(profiles.pop().flatten())
}

/// A file's art as it was drawn.
enum Source {
    Grid(Drawing),
    Image(Image, FoundProfile),
    Vector(Box<dyn Vector>),
}

impl Source {
    fn plan(&self, name: &Name, group: &GroupConfig) -> Result<Plan, Diagnostic> {
        match self {
            Self::Grid(drawing) => {
                let sizes: Vec<Size> = drawing.frames.iter().map(Pixmap::size).collect();
                Plan::new(name, &sizes, &Timeline::default(), group)
            }
            Self::Image(image, _) => {
                let sizes: Vec<Size> = image.frames.iter().map(Raster::size).collect();
                Plan::new(name, &sizes, &image.timeline, group)
            }
            Self::Vector(vector) => Plan::new(name, &[vector.size()], &Timeline::default(), group),
        }
    }

    fn prepare(
        self,
        name: &Name,
        mut plan: Plan,
        group: &GroupConfig,
        palette: &PaletteColors,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Content, Plan)> {
        let content = match self {
            Self::Grid(mut drawing) => {
                diagnostics.ok(prepare::grid(name, &mut drawing, &mut plan, group))?;
                Content::Grid(drawing)
            }
            Self::Image(Image { frames, .. }, profile) => {
                // Coverage has no colours to convert.
                let profile = if group.alpha() == Some(Alpha::Only) { Ok(None) } else { profile };
                let sheets =
                    prepare::image(name, frames, profile, &mut plan, group, palette, diagnostics);
                Content::Image(sheets?)
            }
            Self::Vector(vector) => {
                Content::Image(prepare::vector(name, &*vector, &mut plan, group, diagnostics)?)
            }
        };
        Some((content, plan))
    }
}

/// A first look at a file. A grid is no larger than its text, so it is read at once.
enum Survey {
    Grid(Drawing),
    /// What it declares.
    Image(Extent),
    Faulty,
}

impl Survey {
    /// What it adds to a project in which the file itself has been counted.
    fn extent(&self, group: &GroupConfig) -> Extent {
        let whole = match self {
            Self::Grid(Drawing { frames, .. }) => Extent {
                sprites: 0,
                frames: frames.len() as u64,
                pixels: frames.iter().map(|frame| frame.size().area() as u64).sum(),
            },
            // Only what is made of it is kept, so a folder of photos is counted as it is resized.
            Self::Image(_) if group.reshapes() => Extent::default(),
            Self::Image(declared) => {
                Extent { sprites: declared.sprites.saturating_sub(1), ..*declared }
            }
            Self::Faulty => Extent::default(),
        };
        group
            .cell
            .as_ref()
            .filter(|_| !group.reshapes())
            .map_or(whole, |cell| whole.cut(cell.area()))
    }
}

fn survey(path: &Path, group: &GroupConfig, diagnostics: &mut Diagnostics) -> Survey {
    let Some(bytes) = diagnostics.ok(file::read_bytes(path)) else { return Survey::Faulty };
    if image::is_image(path, &bytes) || is_atlas(path, &bytes) || svg::is_svg(path, &bytes) {
        return Survey::Image(image::measure(&bytes).unwrap_or_default());
    }
    read_grid(path, &bytes, group, diagnostics).map_or(Survey::Faulty, Survey::Grid)
}

fn read_grid(
    path: &Path,
    bytes: &[u8],
    group: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Drawing> {
    if let Some(cause) = group.why_only_images() {
        let name = text::stem(path);
        let message =
            format!("`{name}` is not an image, and a group with {cause} takes only images");
        diagnostics.push(Diagnostic::error(Code::Value, &Span::file(path), message));
        return None;
    }
    let source = diagnostics.ok(text::decode_own_format(path, bytes))?;
    // A sheet has the group's size only once it is cut.
    let size = group.size.as_ref().filter(|_| group.cell.is_none() && !group.reshapes());
    grid::parse(
        &source,
        grid::Options { legend: group.legend(), size, subject: grid::Subject::Sprite },
        diagnostics,
    )
}
