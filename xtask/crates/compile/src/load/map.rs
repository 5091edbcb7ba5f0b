//! Reads the files of each `[[maps]]` table: maps from Tiled and LDtk, pictures and character
//! grids.

mod adapt;
#[cfg(feature = "map-editors")]
mod editor;
mod namesakes;
mod pictures;

use std::path::{Path, PathBuf};

use gridsprite_import::kind::extension;
use gridsprite_import::map::MapDocument;
use gridsprite_import::{grid, image};
use gridsprite_model::console;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, collect_all};
use gridsprite_model::legend::{Legend, SymbolFrames};
use gridsprite_model::limits::{ArtTotals, CellCount};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Span, Spanned, path_name};

use self::pictures::PictureReader;
pub use self::pictures::Pictures;
use super::art::{ArtFile, Content};
use super::file::{self, ReportProgress, name_of};
use super::pattern;
use crate::config::group::GroupConfig;
use crate::config::manifest::Manifest;
use crate::config::map::MapConfig;
use crate::config::output::is_on;
use crate::files::{Files, Notice};
use crate::prepare::map::{CutMaps, MapTotals, OpenPicture};
use crate::prepare::plan::SpritePlan;
use crate::prepare::profile::PaletteColors;
use crate::prepare::{self};

/// The decoded files of one `[[maps]]` table.
pub enum MapFiles {
    /// Maps from editors or pictures, cut into tiles, and the art of those tiles.
    Cut(Box<CutMaps>, Vec<ArtFile>),
    /// Pictures that are cut once their colours are final.
    Pictures(Pictures),
    /// Character grids. Each frame of a grid is a layer, and each pixel is a cell.
    Grids(Vec<(Name, SymbolFrames)>),
    /// The files have errors, which have been reported.
    Faulty,
}

pub(super) fn read_project(
    files: &dyn Files,
    manifest: &Manifest,
    palette: &PaletteColors,
    progress: ReportProgress<'_>,
    diagnostics: &mut Diagnostics,
) -> Vec<MapFiles> {
    let mut loader = MapLoader {
        files,
        root: &manifest.root,
        palette,
        declared: CellCount::default(),
        totals: MapTotals::default(),
        diagnostics,
    };
    let mut groups: Vec<MapFiles> = Vec::new();
    for (done, config) in manifest.maps.iter().enumerate() {
        progress("Reading maps", done, manifest.maps.len());
        let paths = pattern::find(files, &config.files, &manifest.root, loader.diagnostics);
        let read = match &config.tiles {
            _ if paths.is_empty() => None,
            Some(_) => loader.read_grids(&paths, config),
            None if config.tileset.is_some() && !paths.iter().any(|path| is_from_editor(path)) => {
                loader.read_with_tileset(&paths, config)
            }
            None => loader.read_and_cut(&paths, config),
        };
        groups.push(read.unwrap_or(MapFiles::Faulty));
    }
    groups
}

/// Reads the one picture that `convert` takes as a map, and its tileset if it has one.
pub fn read_alone(
    files: &dyn Files,
    path: &Path,
    config: &MapConfig,
    palette: Option<&Palette>,
    diagnostics: &mut Diagnostics,
) -> MapFiles {
    let palette: &PaletteColors = &palette.iter().flat_map(|palette| palette.colors()).collect();
    let cell = config.cell().map_or(console::TILE, |cell| cell.value);
    let reader = PictureReader { files, group: &config.tile_group(), cell, palette };
    let tileset = adapt::find_tileset(config, files, Path::new(""));
    reader
        .read(&[path.to_owned()], tileset, diagnostics)
        .map_or(MapFiles::Faulty, MapFiles::Pictures)
}

/// Finds all the files of a table, and those that its maps name, without decoding any picture.
pub(super) fn find(
    files: &dyn Files,
    config: &MapConfig,
    root: &Path,
    diagnostics: &mut Diagnostics,
) {
    adapt::find_tileset(config, files, root);
    for path in pattern::find(files, &config.files, root, diagnostics) {
        if is_from_editor(&path) {
            diagnostics.ok(read_editor_file(files, &path, root, &mut CellCount::default()));
        }
    }
}

/// Finds the files of a table that takes character grids. Any other table has none.
pub fn find_grids(files: &dyn Files, config: &MapConfig, root: &Path) -> Vec<PathBuf> {
    let patterns: &[Name] = if config.tiles.is_some() { &config.files } else { &[] };
    pattern::find(files, patterns, root, &mut Diagnostics::default())
}

/// Returns the options that a map's grid is parsed with, given [`MapConfig::characters`].
pub fn grid_options(characters: &[char]) -> grid::GridOptions<'_> {
    let legend = Legend::Custom(characters);
    grid::GridOptions { legend, size: None, subject: grid::GridSubject::Map }
}

/// Reads a file from Tiled or LDtk. Each picture that it names is a source, even if no cell shows
/// it.
#[cfg(feature = "map-editors")]
fn read_editor_file(
    files: &dyn Files,
    path: &Path,
    root: &Path,
    cells: &mut CellCount,
) -> Result<Vec<MapDocument>, Diagnostic> {
    let documents = editor::read(files, path, root, cells)?;
    for picture in documents.iter().flat_map(MapDocument::pictures) {
        files.notify(Notice::Source(&picture.path));
    }
    Ok(documents)
}

#[cfg(not(feature = "map-editors"))]
fn read_editor_file(
    files: &dyn Files,
    path: &Path,
    _: &Path,
    _: &mut CellCount,
) -> Result<Vec<MapDocument>, Diagnostic> {
    files.notify(Notice::MissingFeature { path, feature: "map-editors" });
    let message = "this gridsprite was built without its `map-editors` feature, so it cannot read Tiled or LDtk";
    Err(Diagnostic::error(Code::Map, &Span::file(path), message))
}

fn is_from_editor(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tmx" | "tmj" | "json" | "xml" | "ldtk" | "world")
}

/// Reports a `cell` that has no picture to cut.
fn unused_cell(paths: &[PathBuf], config: &MapConfig) -> Option<Diagnostic> {
    let has_picture = config.tileset.is_some() || !paths.iter().all(|path| is_from_editor(path));
    let cell = config.cell.as_ref().filter(|_| !has_picture)?;
    let message = "`cell` does nothing here: an editor's map has cells of its own";
    Some(
        Diagnostic::warning(Code::Value, &cell.span, message).help(
            "remove it; or to draw the maps with other tiles, name their picture in `tileset`",
        ),
    )
}

/// Returns the size of the cells that a picture is cut into, and refuses keys that are for editors.
fn cell_of_picture(path: &Path, config: &MapConfig) -> Result<Size, Diagnostic> {
    let for_editors =
        [("objects", Spanned::place(&config.objects)), ("remap", Spanned::place(&config.remap))];
    if let Some((key, Some(span))) = for_editors.into_iter().find(|(_, span)| span.is_some()) {
        let message = format!("`{}` is a picture, and so cannot take `{key}`", path_name(path));
        return Err(Diagnostic::error(Code::Value, span, message)
            .help("give it a `[[maps]]` table of its own"));
    }
    config.cell().map(|cell| cell.value).ok_or_else(|| {
        let message =
            format!("`{}` is a picture, so its group needs `cell` to cut it", path_name(path));
        Diagnostic::error(Code::Missing, &config.name.span, message).help("such as `cell = [8, 8]`")
    })
}

struct MapLoader<'a> {
    files: &'a dyn Files,
    root: &'a Path,
    palette: &'a PaletteColors,
    /// The number of cells that the files declare. It is checked before the cells are read.
    declared: CellCount,
    totals: MapTotals,
    diagnostics: &'a mut Diagnostics,
}

impl MapLoader<'_> {
    fn read_grids(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let characters = config.characters();
        let options = grid_options(&characters);
        let grids = paths.iter().map(|path| {
            let name = name_of(path);
            let bytes = self.diagnostics.ok(self.files.read(path))?;
            if is_from_editor(path) || image::is_image(path, &bytes) {
                let message = format!(
                    "`{}` is not a character grid, and a group with `tiles` takes only those",
                    path_name(path)
                );
                let help = "give it a `[[maps]]` table with no `tiles`; there, `tileset` draws an editor's map with other tiles";
                self.diagnostics.push(Diagnostic::error(Code::Map, &name.span, message).help(help));
                return None;
            }
            let source =
                self.diagnostics.ok(gridsprite_model::text::decode_own_format(path, &bytes))?;
            let drawing = grid::parse(&source, options, self.diagnostics)?;
            let cells = drawing.frames.iter().map(|layer| layer.size().area() as u64).sum();
            self.diagnostics.ok(self.totals.cells.add(cells, &name.span))?;
            Some((name, drawing))
        });
        collect_all(grids).map(MapFiles::Grids)
    }

    fn read_with_tileset(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let cell = self.diagnostics.ok(cell_of_picture(&paths[0], config))?;
        let group = &GroupConfig { skips_tags: true, ..config.tile_group() };
        let reader = PictureReader { files: self.files, group, cell, palette: self.palette };
        let tileset = adapt::find_tileset(config, self.files, self.root);
        let pictures = reader.read(paths, tileset, self.diagnostics)?;
        for file in &pictures.art {
            let pixels = file.image_pixels() as u64;
            self.totals.art.add(ArtTotals {
                sprites: 0,
                frames: pixels / cell.area() as u64,
                pixels,
            });
            let whole = "cut into tiles, the art of the project's maps";
            self.diagnostics.ok(self.totals.art.check(whole, &file.name.span))?;
        }
        Some(MapFiles::Pictures(pictures))
    }

    fn read_and_cut(&mut self, paths: &[PathBuf], config: &MapConfig) -> Option<MapFiles> {
        let to_read = paths;
        #[cfg(feature = "map-editors")]
        let to_read = editor::without_maps_of_worlds(self.files, to_read);
        let documents = to_read.iter().map(|path| {
            let read = self.read_file(path, config);
            self.diagnostics.ok(read)
        });
        let mut documents: Vec<MapDocument> =
            collect_all(documents)?.into_iter().flatten().collect();
        self.diagnostics.extend(unused_cell(paths, config));
        namesakes::rename(&mut documents, self.files);
        adapt::apply(&mut documents, config, self.files, self.root, self.diagnostics)?;

        let decode = |path: &Spanned<PathBuf>| {
            let bytes = file::read_named(self.files, path, "picture")?;
            if extension(path) == "svg" {
                let message =
                    format!("`{}` is an SVG, and a map's tiles must be pixels", path_name(path));
                return Err(Diagnostic::error(Code::Map, &path.span, message)
                    .help("convert it to a PNG, and choose that in the editor"));
            }
            // Editors ignore the colour profile of a tileset. A picture that is itself a map keeps
            // its profile, as a sprite does.
            let profile =
                if paths.contains(path) { image::profile(path, &bytes) } else { Ok(None) };
            Ok((image::read_first_frame(path, &bytes)?, profile))
        };
        let open = OpenPicture { files: self.files, decode: &decode, palette: self.palette };
        let (maps, art) = prepare::map::cut(
            documents,
            &config.tile_group(),
            is_on(&config.keep_tiles),
            open,
            &mut self.totals,
            self.diagnostics,
        )?;
        let files = art.into_iter().map(|(name, sheets)| {
            let plan = SpritePlan::of_sheets(&name, sheets.rasters.len());
            ArtFile { name, content: Some((Content::Image(sheets), plan)) }
        });
        Some(MapFiles::Cut(Box::new(maps), files.collect()))
    }

    fn read_file(
        &mut self,
        path: &Path,
        config: &MapConfig,
    ) -> Result<Vec<MapDocument>, Diagnostic> {
        if is_from_editor(path) {
            return read_editor_file(self.files, path, self.root, &mut self.declared);
        }
        let name = name_of(path);
        let bytes = self.files.read(path)?;
        if !image::is_image(path, &bytes) {
            let message =
                format!("`{}` is not a map from Tiled or LDtk, or a picture", path_name(path));
            return Err(Diagnostic::error(Code::Map, &name.span, message).help(
                "a character grid needs `tiles` and `legend`; a map finds its own tilesets",
            ));
        }
        if let Some(tileset) = &config.tileset {
            let message = format!(
                "`{}` is a picture, so it cannot share a `tileset` with an editor's maps",
                path_name(path)
            );
            return Err(Diagnostic::error(Code::Value, &tileset.span, message)
                .help("give it a `[[maps]]` table of its own"));
        }
        let cell = cell_of_picture(path, config)?;
        let size = image::read_first_frame(path, &bytes)?.size();
        Ok(vec![MapDocument::of_picture(name, Span::file(path).with(path.to_owned()), size, cell)])
    }
}
