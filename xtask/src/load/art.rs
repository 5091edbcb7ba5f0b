//! Each group's patterns in, and what their files hold out.

use std::path::{Path, PathBuf};

use super::{file, pattern};
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::grid;
use crate::import::image::{self, Image};
use crate::limits::Extent;
use crate::model::legend::Drawing;
use crate::name::Name;
use crate::progress::Progress;
use crate::source::Span;
use crate::text;

/// One sprite's file.
pub(crate) struct ArtFile {
    /// Its place is the file as a whole.
    pub name: Name,
    pub content: Content,
}

pub(crate) enum Content {
    Grid(Drawing),
    Image(Image),
    /// It has a fault, which was reported.
    Faulty,
}

impl ArtFile {
    fn new(path: &Path, content: Content) -> Self {
        Self { name: Span::file(path).with(text::stem(path)), content }
    }
}

/// Reads every group's art, sorted by name. Passing a limit ends the reading, and no image is
/// decoded until all have been measured.
pub(super) fn read_project(
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Vec<ArtFile>>> {
    let mut total = Extent::default();
    let mut count = |more: Extent, group: &GroupConfig| {
        total.add(group.cell.as_ref().map_or(more, |cell| more.cut(cell.area())));
        total.check("the project", &group.name.span)
    };

    let mut files: Vec<(usize, PathBuf)> = Vec::new();
    for (index, group) in manifest.sprites.iter().enumerate() {
        let paths = pattern::files(&group.files, &manifest.root, diagnostics);
        let sprites = Extent { sprites: paths.len() as u64, ..Extent::default() };
        diagnostics.ok(count(sprites, group))?;
        files.extend(paths.into_iter().map(|path| (index, path)));
    }

    let mut surveyed: Vec<Survey> = Vec::with_capacity(files.len());
    for (done, (index, path)) in files.iter().enumerate() {
        progress.at("Reading", done, files.len());
        let group = &manifest.sprites[*index];
        let survey = survey(path, group, diagnostics);
        diagnostics.ok(count(survey.extent(), group))?;
        surveyed.push(survey);
    }

    let mut groups: Vec<Vec<ArtFile>> = manifest.sprites.iter().map(|_| Vec::new()).collect();
    for (done, ((index, path), survey)) in files.iter().zip(surveyed).enumerate() {
        groups[*index].push(match survey {
            Survey::Grid(drawing) => ArtFile::new(path, Content::Grid(drawing)),
            Survey::Faulty => ArtFile::new(path, Content::Faulty),
            Survey::Image(_) => {
                progress.at("Decoding", done, files.len());
                read_image(path, diagnostics)
            }
        });
    }
    Some(groups)
}

pub(crate) fn read_image(path: &Path, diagnostics: &mut Diagnostics) -> ArtFile {
    let bytes = diagnostics.ok(file::read_bytes(path));
    let image = bytes.and_then(|bytes| image::read(path, &bytes, diagnostics));
    ArtFile::new(path, image.map_or(Content::Faulty, Content::Image))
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
    fn extent(&self) -> Extent {
        match self {
            Self::Grid(Drawing { frames, .. }) => Extent {
                sprites: 0,
                frames: frames.len() as u64,
                pixels: frames.iter().map(|frame| frame.size().area() as u64).sum(),
            },
            Self::Image(declared) => {
                Extent { sprites: declared.sprites.saturating_sub(1), ..*declared }
            }
            Self::Faulty => Extent::default(),
        }
    }
}

fn survey(path: &Path, group: &GroupConfig, diagnostics: &mut Diagnostics) -> Survey {
    let Some(bytes) = diagnostics.ok(file::read_bytes(path)) else { return Survey::Faulty };
    if image::is_image(path, &bytes) {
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
    if group.is_full_color() {
        let name = text::stem(path);
        let message =
            format!("`{name}` is not an image, and a group with `bpp = 16` takes only images");
        diagnostics.push(Diagnostic::error(Code::Value, &Span::file(path), message));
        return None;
    }
    let source = diagnostics.ok(text::decode(path, bytes))?;
    // A sheet has the group's size only once it is cut.
    let size = group.size.as_ref().filter(|_| group.cell.is_none());
    grid::parse(&source, grid::Options { legend: group.legend(), size }, diagnostics)
}
