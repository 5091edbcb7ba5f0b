//! Each `[[maps]]` table's patterns in, and what their files hold out.

#[cfg(feature = "map-editors")]
mod editor;
#[cfg(not(feature = "map-editors"))]
mod no_editor;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridsprite_import::kind::extension;
use gridsprite_import::map::{Document, Level};
use gridsprite_import::{grid, image};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, every};
use gridsprite_model::legend::{Drawing, Legend};
use gridsprite_model::limits::CellCount;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, Spanned, path_name};

#[cfg(not(feature = "map-editors"))]
use self::no_editor as editor;
use super::art::{ArtFile, Content, name_of};
use super::{file, pattern};
use crate::config::manifest::Manifest;
use crate::config::map::MapConfig;
use crate::prepare::map::{CutMaps, OpenPicture, Totals};
use crate::prepare::plan::Plan;
use crate::prepare::profile::PaletteColors;
use crate::prepare::{self};
use crate::progress::Progress;

/// What one table's files hold.
pub enum MapFiles {
    /// With the art of their tiles.
    Cut(Box<CutMaps>, Vec<ArtFile>),
    /// A frame of each is a layer, and a pixel is a cell.
    Grids(Vec<(Name, Drawing)>),
    /// The faults have been reported.
    Faulty,
}

pub(super) fn read_project(
    manifest: &Manifest,
    palette: &PaletteColors,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Vec<MapFiles> {
    let mut reader = Reader {
        root: &manifest.root,
        palette,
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
        let read = editor::read(path, root, &mut named, &mut CellCount::default());
        let pictures = read.iter().flatten().flat_map(Document::pictures);
        named.extend(pictures.map(|picture| picture.path.value.clone()));
    }
    named.sort();
    named.dedup();
    named
}

fn is_from_editor(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tmx" | "tmj" | "json" | "xml" | "ldtk" | "world")
}

/// Lists the folder of each Tiled world among these files. A new map there may match its patterns.
pub(super) fn folders_of_worlds(paths: &[PathBuf]) -> Vec<PathBuf> {
    let folder = |world: &PathBuf| match world.parent() {
        Some(folder) if folder != Path::new("") => folder.to_owned(),
        _ => PathBuf::from("."),
    };
    paths.iter().filter(|path| extension(path) == "world").map(folder).collect()
}

/// Leaves out the maps that a world among these files brings in itself.
fn without_maps_of_worlds(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let worlds = paths.iter().filter(|path| extension(path) == "world");
    let maps = worlds.flat_map(|world| editor::maps_of_world(world));
    let maps: HashSet<PathBuf> = maps.filter_map(|map| file::real_path(&map).ok()).collect();
    paths
        .iter()
        .filter(|path| !file::real_path(path).is_ok_and(|real| maps.contains(&real)))
        .collect()
}

/// Keeps only the `wanted` layers. Each must be in some map, and each map must have one of them.
fn keep_layers(
    documents: &mut [Document],
    wanted: &[Name],
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let levels = documents.iter().flat_map(|document| &document.levels);
    let mut known: Vec<&Name> = levels.flat_map(|level| &level.outline.layers).collect();
    known.sort_by_key(|name| &name.value);
    known.dedup_by_key(|name| &name.value);
    diagnostics.all(wanted.iter().map(|name| name.find("layer", known.iter().copied())))?;

    let keep = |level: &mut Level| {
        let first = level.outline.layers.first().cloned();
        level.keep_layers(wanted);
        let Some(first) = first.filter(|_| level.outline.layers.is_empty()) else { return Ok(()) };
        let message = format!(
            "map `{}` has none of the group's `layers`, and would be empty",
            level.outline.name
        );
        Err(Diagnostic::error(Code::Map, &first.span, message).help(format!(
            "add one of its own, such as `{first}`, or leave the map out of `files`"
        )))
    };
    diagnostics.all(documents.iter_mut().flat_map(|document| &mut document.levels).map(keep))?;
    Some(())
}

struct Reader<'a> {
    root: &'a Path,
    palette: &'a PaletteColors,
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
            let source =
                self.diagnostics.ok(gridsprite_model::text::decode_own_format(path, &bytes))?;
            let drawing = grid::parse(&source, options, self.diagnostics)?;
            let cells = drawing.frames.iter().map(|layer| layer.size().area() as u64).sum();
            self.diagnostics.ok(self.totals.cells.add(cells, &name.span))?;
            Some((name, drawing))
        });
        every(grids).map(MapFiles::Grids)
    }

    fn documents(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let documents = without_maps_of_worlds(paths).into_iter().map(|path| {
            let read = self.read_file(path, config);
            self.diagnostics.ok(read)
        });
        let mut documents: Vec<Document> = every(documents)?.into_iter().flatten().collect();
        if let Some(wanted) = &config.layers {
            keep_layers(&mut documents, wanted, self.diagnostics)?;
        }

        let decode = |path: &Spanned<PathBuf>| {
            let bytes = file::read_named(path, "picture")?;
            if extension(path) == "svg" {
                let message =
                    format!("`{}` is an SVG, and a map's tiles must be pixels", path_name(path));
                return Err(Diagnostic::error(Code::Map, &path.span, message)
                    .help("convert it to a PNG, and choose that in the editor"));
            }
            // Editors show their pictures' stored numbers. One that is itself a map is read as a sprite is.
            let profile =
                if paths.contains(path) { image::profile(path, &bytes) } else { Ok(None) };
            Ok((image::still(path, &bytes)?, profile))
        };
        let open = OpenPicture { decode: &decode, palette: self.palette };
        let (maps, art) = prepare::map::cut(
            documents,
            &config.tile_group(),
            open,
            &mut self.totals,
            self.diagnostics,
        )?;
        let files = art.into_iter().map(|(name, sheets)| {
            let plan = Plan::of_sheets(&name, sheets.rasters.len());
            ArtFile { name, content: Some((Content::Image(sheets), plan)) }
        });
        Some(MapFiles::Cut(Box::new(maps), files.collect()))
    }

    fn read_file(&mut self, path: &Path, config: &MapConfig) -> Result<Vec<Document>, Diagnostic> {
        if is_from_editor(path) {
            return editor::read(path, self.root, &mut Vec::new(), &mut self.declared);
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
        let size = image::still(path, &bytes)?.size();
        Ok(vec![Document::of_picture(
            name,
            Span::file(path).with(path.to_owned()),
            size,
            cell.value,
        )])
    }
}
