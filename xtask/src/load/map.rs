//! Each `[[maps]]` table's patterns in, and what their files hold out.

mod editor;

use std::path::{Path, PathBuf};

use super::art::{ArtFile, Content, name_of};
use super::{file, pattern};
use crate::config::manifest::Manifest;
use crate::config::map::MapConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, every};
use crate::import::kind::extension;
use crate::import::map::Document;
use crate::import::{grid, image};
use crate::limits::CellCount;
use crate::model::legend::{Drawing, Legend};
use crate::name::Name;
use crate::prepare::map::{CutMaps, Totals};
use crate::prepare::{self, plan::Plan};
use crate::progress::Progress;
use crate::source::{Span, Spanned, path_name};

/// What one table's files hold.
pub(crate) enum MapFiles {
    /// With the art of their tiles.
    Cut(Box<CutMaps>, Vec<ArtFile>),
    /// A frame of each is a layer, and a pixel is a cell.
    Grids(Vec<(Name, Drawing)>),
    /// The faults have been reported.
    Faulty,
}

pub(super) fn read_project(
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Vec<MapFiles> {
    let mut reader = Reader {
        root: &manifest.root,
        declared: CellCount::default(),
        totals: Totals::default(),
        diagnostics,
    };
    let mut groups: Vec<MapFiles> = Vec::new();
    for (done, config) in manifest.maps.iter().enumerate() {
        progress.at("Reading maps", done, manifest.maps.len());
        let paths = pattern::files(&config.files, &manifest.root, reader.diagnostics);
        let read = match &config.tiles {
            _ if paths.is_empty() => None,
            Some(_) => reader.grids(&paths, config),
            None => reader.documents(&paths, config),
        };
        groups.push(read.unwrap_or(MapFiles::Faulty));
    }
    groups
}

/// The files that a table's maps name, and those that these name, whether or not they are there.
pub(super) fn referred_to(paths: &[PathBuf], root: &Path) -> Vec<PathBuf> {
    let mut named: Vec<PathBuf> = Vec::new();
    for path in paths.iter().filter(|path| is_from_editor(path)) {
        let read = editor::read(
            path,
            root,
            &mut named,
            &mut CellCount::default(),
            &mut Diagnostics::default(),
        );
        named.extend(
            read.iter().flat_map(Document::pictures).map(|picture| picture.path.value.clone()),
        );
    }
    named.sort();
    named.dedup();
    named
}

fn is_from_editor(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tmx" | "tmj" | "json" | "xml" | "ldtk")
}

struct Reader<'a> {
    root: &'a Path,
    /// The cells that files say they have, which are counted before they are read.
    declared: CellCount,
    totals: Totals,
    diagnostics: &'a mut Diagnostics,
}

impl Reader<'_> {
    fn grids(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let characters = config.characters();
        let options = grid::Options {
            legend: Legend::Custom(&characters),
            size: None,
            subject: grid::Subject::Map,
        };
        let grids = paths.iter().map(|path| {
            let name = name_of(path);
            let bytes = self.diagnostics.ok(file::read_bytes(path))?;
            if is_from_editor(path) || image::is_image(path, &bytes) {
                let message = format!(
                    "`{}` is not a character grid, and a group with `tiles` takes only those",
                    path_name(path)
                );
                self.diagnostics.push(
                    Diagnostic::error(Code::Map, &name.span, message)
                        .help("give it a `[[maps]]` table of its own"),
                );
                return None;
            }
            let source = self.diagnostics.ok(crate::text::decode_own_format(path, &bytes))?;
            let drawing = grid::parse(&source, options, self.diagnostics)?;
            let cells = drawing.frames.iter().map(|layer| layer.size().area() as u64).sum();
            self.diagnostics.ok(self.totals.cells.add(cells, &name.span))?;
            Some((name, drawing))
        });
        every(grids).map(MapFiles::Grids)
    }

    fn documents(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let documents = paths.iter().map(|path| {
            let read = self.document(path, config);
            self.diagnostics.ok(read)
        });
        let mut documents: Vec<Document> = every(documents)?;
        if let Some(wanted) = &config.layers {
            let levels = documents.iter().flat_map(|document| &document.levels);
            let mut known: Vec<&Name> = levels.flat_map(|level| &level.outline.layers).collect();
            known.sort_by_key(|name| &name.value);
            known.dedup_by_key(|name| &name.value);
            self.diagnostics
                .all(wanted.iter().map(|name| name.find("layer", known.iter().copied())))?;
            documents.iter_mut().for_each(|document| document.keep_layers(wanted));
        }

        let mut warnings = Diagnostics::default();
        let mut open = |path: &Spanned<PathBuf>| {
            image::first_frame(path, &file::read_named(path, "picture")?, &mut warnings)
        };
        let cut = prepare::map::cut(
            documents,
            &config.tile_group(),
            &mut open,
            &mut self.totals,
            self.diagnostics,
        );
        self.diagnostics.extend(warnings.iter().cloned());
        let (maps, art) = cut?;
        let files = art.into_iter().map(|(name, sheets)| {
            let plan = Plan::of_sheets(&name, sheets.rasters.len());
            ArtFile { name, content: Some((Content::Image(sheets), plan)) }
        });
        Some(MapFiles::Cut(Box::new(maps), files.collect()))
    }

    fn document(&mut self, path: &Path, config: &MapConfig) -> Result<Document, Diagnostic> {
        if is_from_editor(path) {
            return editor::read(
                path,
                self.root,
                &mut Vec::new(),
                &mut self.declared,
                self.diagnostics,
            );
        }
        let name = name_of(path);
        let bytes = file::read_bytes(path)?;
        if !image::is_image(path, &bytes) {
            let message =
                format!("`{}` is not a map from Tiled or LDtk, or a picture", path_name(path));
            return Err(Diagnostic::error(Code::Map, &name.span, message).help(
                "a character grid needs `tiles` and `legend`; a map finds its own tilesets",
            ));
        }
        let Some(cell) = &config.cell else {
            let message =
                format!("`{}` is a picture, so its group needs `cell` to cut it", path_name(path));
            return Err(Diagnostic::error(Code::Missing, &config.name.span, message)
                .help("such as `cell = [8, 8]`"));
        };
        let size = image::first_frame(path, &bytes, self.diagnostics)?.size();
        Ok(Document::of_picture(name, Span::file(path).with(path.to_owned()), size, cell.value))
    }
}
