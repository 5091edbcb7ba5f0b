//! Reads the grids, images and SVGs of each `[[sprites]]` table, and has `prepare` cut and shape
//! them.
//!
//! A project is read in two passes. The first adds up the sizes that the files declare, so that a
//! project over the limits is refused before any image is decoded. The second decodes them, on
//! all cores.

mod cached;
mod content;
mod decode;
mod source;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use gridsprite_import::grid;
use gridsprite_import::image;
use gridsprite_import::image::atlas::is_atlas;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::host::{Host, UNKNOWN_SIZE};
use gridsprite_model::legend::SymbolFrames;
use gridsprite_model::limits::ArtTotals;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::text;

pub use self::content::{ArtFile, Content};
use self::decode::{Decoded, decode};
use self::source::ArtSource;
pub use self::source::sequences;
use super::file::{ReportProgress, name_of};
use super::{atlas, pattern, svg};
use crate::config::coloring::Alpha;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::files::Files;
use crate::prepare::PreparedImage;
use crate::prepare::plan::SpritePlan;
use crate::prepare::profile::PaletteColors;

/// Drawing an SVG icon takes about as long as decoding this many pixels.
const PIXELS_FOR_SVG: usize = 30_000;

/// Returns true if a group stores only alpha. Either it says so, or its art has no colour and none
/// of its keys asks for any.
pub(crate) fn is_coverage(group: &GroupConfig, files: &[ArtFile]) -> bool {
    let mut valid = files.iter().filter_map(|file| file.content.as_ref()).peekable();
    let is_colorless = valid.peek().is_some()
        && valid
            .all(|(content, _)| matches!(content, Content::Image(sheets) if sheets.is_colorless));
    group.alpha() == Some(Alpha::Only) || (is_colorless && group.leaves_colors_open())
}

/// Finds a group's files, sorted by name. A picture that one of its atlases names is left out.
pub fn find(
    files: &dyn Files,
    group: &GroupConfig,
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let mut paths = pattern::find(files, &group.files, root, diagnostics);
    let pictures = paths.iter().flat_map(|path| atlas::pictures(files, path));
    let pictures: Vec<PathBuf> = pictures.filter_map(|path| files.real_path(&path).ok()).collect();
    if !pictures.is_empty() {
        paths.retain(|path| !files.real_path(path).is_ok_and(|real| pictures.contains(&real)));
    }
    paths
}

/// Reads every group's art. Returns `None` as soon as the project is over a limit.
pub(super) fn read_project(
    files: &dyn Files,
    manifest: &Manifest,
    palette: &PaletteColors,
    progress: ReportProgress<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Vec<ArtFile>>> {
    let mut host: Host = files.host().clone();
    loop {
        let mut found = Diagnostics::default();
        let groups = read_groups(files, manifest, palette, &host, progress, &mut found);
        // With several files under way at once, chance decides which of them passes a limit or runs
        // out of memory. So such a project is read again, a file at a time.
        if host.is_parallel() && found.iter().any(|finding| finding.code() == "limit") {
            host.cores = None;
            continue;
        }
        diagnostics.extend(found.iter().cloned());
        return groups;
    }
}

fn read_groups(
    files: &dyn Files,
    manifest: &Manifest,
    palette: &PaletteColors,
    host: &Host,
    progress: ReportProgress<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Vec<ArtFile>>> {
    let mut declared = ArtTotals::default();
    let mut sources: Vec<(usize, ArtSource<'_>)> = Vec::new();
    for (index, group) in manifest.sprites.iter().enumerate() {
        let found = find(files, group, &manifest.root, diagnostics);
        let sprites = ArtTotals { sprites: found.len() as u64, ..ArtTotals::default() };
        diagnostics.ok(add_to_total(&mut declared, sprites, group))?;
        let found = source::of_group(found, group, &manifest.root, diagnostics);
        sources.extend(found.into_iter().map(|source| (index, source)));
    }

    let mut surveyed: Vec<Survey> = Vec::with_capacity(sources.len());
    for (done, (_, ArtSource { path, config, .. })) in sources.iter().enumerate() {
        progress("Reading", done, sources.len());
        let survey = survey(files, path, config, diagnostics);
        diagnostics.ok(add_to_total(&mut declared, survey.extent(config), config))?;
        surveyed.push(survey);
    }

    let pass = SecondPass {
        files,
        palette,
        progress,
        total: sources.len(),
        started: AtomicUsize::new(0),
        planned: Mutex::default(),
        is_over_limit: AtomicBool::new(false),
    };
    let read = host.map(
        sources.iter().zip(surveyed),
        |(_, survey)| if let Survey::Image { pixels, .. } = survey { *pixels } else { 0 },
        |((_, source), survey)| {
            let mut found = Diagnostics::default();
            (pass.read(source, survey, &mut found), found)
        },
    );
    let mut groups: Vec<Vec<ArtFile>> = manifest.sprites.iter().map(|_| Vec::new()).collect();
    for ((index, source), (content, found)) in sources.iter().zip(read) {
        diagnostics.extend(found.iter().cloned());
        groups[*index].push(ArtFile { name: source.name.clone(), content });
    }
    if pass.is_over_limit.into_inner() {
        return None;
    }
    for (group, art) in manifest.sprites.iter().zip(&groups) {
        diagnostics.ok(check_stroke(group, art));
    }
    Some(groups)
}

/// What the threads of the second pass share.
struct SecondPass<'a> {
    files: &'a dyn Files,
    palette: &'a PaletteColors,
    progress: ReportProgress<'a>,
    /// The number of files in all groups.
    total: usize,
    started: AtomicUsize,
    /// The size of all the sprites that have been planned so far.
    planned: Mutex<ArtTotals>,
    is_over_limit: AtomicBool,
}

impl SecondPass<'_> {
    /// Decodes and prepares one file, unless the project has passed a limit.
    fn read(
        &self,
        source: &ArtSource<'_>,
        survey: Survey,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Content, SpritePlan)> {
        if self.is_over_limit.load(Ordering::Relaxed) {
            return None;
        }
        let done = self.started.fetch_add(1, Ordering::Relaxed);
        let decoded = match survey {
            Survey::Grid(drawing) => Decoded::Grid(drawing),
            Survey::Faulty => return None,
            Survey::Image { .. } => {
                (self.progress)("Decoding", done, self.total);
                decode(self.files, source, self.palette, diagnostics)?
            }
        };
        let plan = diagnostics.ok(decoded.plan(source))?;
        diagnostics.ok(self.count(&plan, &source.config))?;
        decoded.prepare(source, plan, self.palette, diagnostics)
    }

    fn count(&self, plan: &SpritePlan, group: &GroupConfig) -> Result<(), Diagnostic> {
        let mut planned = self.planned.lock().unwrap_or_else(PoisonError::into_inner);
        add_to_total(&mut planned, plan.extent, group)
            .inspect_err(|_| self.is_over_limit.store(true, Ordering::Relaxed))
    }
}

/// Reads some images outside any project: one, or the parts of a sequence.
pub fn read_alone(
    files: &dyn Files,
    paths: &[PathBuf],
    group: &GroupConfig,
    palette: Option<&gridsprite_model::palette::Palette>,
    diagnostics: &mut Diagnostics,
) -> Vec<ArtFile> {
    let slots = palette.iter().flat_map(|palette| &palette.slots);
    read_files(files, paths, group, &slots.map(|slot| slot.color.value).collect(), diagnostics)
}

/// Reads some files as a group's keys direct, with no cache and no count against the project's limits.
pub(super) fn read_files(
    files: &dyn Files,
    paths: &[PathBuf],
    group: &GroupConfig,
    palette: &PaletteColors,
    diagnostics: &mut Diagnostics,
) -> Vec<ArtFile> {
    let mut art: Vec<ArtFile> = Vec::new();
    for source in source::of_group(paths.to_vec(), group, Path::new(""), diagnostics) {
        let content = decode(files, &source, palette, diagnostics).and_then(|decoded| {
            let plan = diagnostics.ok(decoded.plan(&source))?;
            decoded.prepare(&source, plan, palette, diagnostics)
        });
        art.push(ArtFile { name: source.sprite_name(), content });
    }
    diagnostics.ok(check_stroke(group, &art));
    art
}

/// Refuses a `stroke` in a group that has no line for it to change.
fn check_stroke(group: &GroupConfig, art: &[ArtFile]) -> Result<(), Diagnostic> {
    let of_each = || group.each().iter().find_map(|(_, each)| each.keys().stroke.as_ref());
    let Some(stroke) = group.stroke.as_ref().or_else(of_each) else { return Ok(()) };
    let has_no_lines = |file: &ArtFile| match &file.content {
        Some((Content::Image(image), _)) => !image.has_lines,
        Some((Content::Grid(_), _)) => true,
        None => false,
    };
    if art.is_empty() || !art.iter().all(has_no_lines) {
        return Ok(());
    }
    let message = format!("{} does nothing: no SVG here has a stroke", stroke.span.key("stroke"));
    Err(Diagnostic::error(Code::Value, &stroke.span, message)
        .help("some sets of icons draw their lines as filled shapes, whose width is fixed"))
}

/// Reads the frames of one image as it was drawn, and returns them with their total size.
pub fn read_frames(
    files: &dyn Files,
    path: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<(Vec<Raster>, ArtTotals)> {
    let name = name_of(path);
    let group = GroupConfig::new(name.clone(), gridsprite_model::value::List(Vec::new()));
    let source = ArtSource::new(path.to_owned(), &group);
    let palette = PaletteColors::default();
    let decoded = decode(files, &source, &palette, diagnostics)?;
    let plan = match &decoded {
        // No sprite is made of it, so it may be longer than a frame can be.
        Decoded::Image(image, ..) => SpritePlan::of_sheets(&name, image.frames.len()),
        _ => diagnostics.ok(decoded.plan(&source))?,
    };
    let prepared = decoded.prepare(&source, plan, &palette, diagnostics)?;
    let (Content::Image(PreparedImage { rasters, .. }), _) = prepared else { return None };
    let pixels = rasters.iter().map(|raster| raster.size().area() as u64).sum();
    let extent = ArtTotals { sprites: 1, frames: rasters.len() as u64, pixels };
    Some((rasters, extent))
}

/// Adds to the project's total, and fails if that is then over a limit.
fn add_to_total(
    total: &mut ArtTotals,
    more: ArtTotals,
    group: &GroupConfig,
) -> Result<(), Diagnostic> {
    total.add(more);
    total.check("the project", &group.name.span)
}

/// What the first pass learns about a file.
enum Survey {
    /// A grid is no larger than its text, so it is parsed at once.
    Grid(SymbolFrames),
    Image {
        /// The size that the image's header declares.
        declared: ArtTotals,
        /// The size of the work of decoding it.
        pixels: usize,
    },
    Faulty,
}

impl Survey {
    /// Returns what the file adds to the project's total, which already counts it as one sprite.
    fn extent(&self, group: &GroupConfig) -> ArtTotals {
        let whole = match self {
            Self::Grid(SymbolFrames { frames, .. }) => ArtTotals {
                sprites: 0,
                frames: frames.len() as u64,
                pixels: frames.iter().map(|frame| frame.size().area() as u64).sum(),
            },
            // Only the reshaped image is kept, so it is counted in the second pass.
            Self::Image { .. } if group.reshapes() => ArtTotals::default(),
            Self::Image { declared, .. } => {
                ArtTotals { sprites: declared.sprites.saturating_sub(1), ..*declared }
            }
            Self::Faulty => ArtTotals::default(),
        };
        match &group.cell {
            Some(cell) if !group.reshapes() => whole.cut(cell.area()),
            _ => whole,
        }
    }
}

fn survey(
    files: &dyn Files,
    path: &Path,
    group: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Survey {
    let Some(bytes) = diagnostics.ok(files.read(path)) else { return Survey::Faulty };
    if !is_grid(path, &bytes) {
        let declared: Option<ArtTotals> = image::measure(&bytes);
        let pixels = size_of_work(path, &bytes, declared);
        return Survey::Image { declared: declared.unwrap_or_default(), pixels };
    }
    read_grid(path, &bytes, group, diagnostics).map_or(Survey::Faulty, Survey::Grid)
}

/// Estimates the work of decoding a file, in pixels, from what its header `declared`.
fn size_of_work(path: &Path, bytes: &[u8], declared: Option<ArtTotals>) -> usize {
    match declared {
        Some(declared) => declared.pixels as usize,
        None if cfg!(feature = "svg") && svg::is_svg(path, bytes) => PIXELS_FOR_SVG,
        None => UNKNOWN_SIZE,
    }
}

fn read_grid(
    path: &Path,
    bytes: &[u8],
    group: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<SymbolFrames> {
    if let Some(cause) = group.why_only_images() {
        let name = text::stem(path);
        let message =
            format!("`{name}` is not an image, and a group with {cause} takes only images");
        diagnostics.push(Diagnostic::error(Code::Value, &Span::file(path), message));
        return None;
    }
    let source = diagnostics.ok(text::decode_own_format(path, bytes))?;
    grid::parse(&source, grid_options(group), diagnostics)
}

/// Returns true if a group would read this file as a character grid.
pub fn is_grid(path: &Path, bytes: &[u8]) -> bool {
    !(image::is_image(path, bytes) || is_atlas(path, bytes) || svg::is_svg(path, bytes))
}

/// Returns the options that a group's grids are parsed with.
pub fn grid_options(group: &GroupConfig) -> grid::GridOptions<'_> {
    // A sheet has the group's size only once it is cut.
    let size = group
        .size
        .as_ref()
        .filter(|_| !group.or_each(|keys| keys.cell.is_some() || keys.reshapes()));
    grid::GridOptions { legend: group.legend(), size, subject: grid::GridSubject::Sprite }
}
