//! Reads a file from Tiled or LDtk, and the files that it names.

use std::path::{Path, PathBuf};

use gridsprite_import::kind::extension;
use gridsprite_import::map::{Document, WORLD_NAME, WORLD_POSITION};
use gridsprite_import::tiled::world::World;
use gridsprite_import::{ldtk, tiled};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::text;

use crate::load::file;

/// Gives a document for each map of a Tiled world, and one for any other file.
///
/// Adds to `named` each other file that it tries to read. `root` is the manifest's folder.
pub(super) fn read(
    path: &Path,
    root: &Path,
    named: &mut Vec<PathBuf>,
    cells: &mut CellCount,
) -> Result<Vec<Document>, Diagnostic> {
    let source = tiled::decode(path, &file::read_bytes(path)?)?;
    let mut open = |other: &Spanned<PathBuf>, what: &str| {
        named.push(other.value.clone());
        tiled::decode(other, &file::read_named(other, what)?)
    };
    if extension(path) == "ldtk" || ldtk::is_project(&source) {
        return Ok(vec![ldtk::read(path, &source, &mut open, cells)?]);
    }
    let project = tiled_project(path, root);
    if extension(path) != "world" {
        return Ok(vec![tiled::read(path, &source, project.as_ref(), &mut open, cells)?]);
    }

    let world =
        tiled::world::read(path, &source, &files_beside(path), project.as_ref(), &mut open)?;
    let mut documents: Vec<Document> = Vec::new();
    for (number, (file, _)) in world.maps.iter().enumerate() {
        let source = open(file, "map")?;
        let project = tiled_project(file, root);
        let mut document = tiled::read(file, &source, project.as_ref(), &mut open, cells)?;
        for level in &mut document.levels {
            level.borrowed_properties.extend(place_in(&world, number, path));
        }
        documents.push(document);
    }
    Ok(documents)
}

/// Lists the maps of a Tiled world without reading them. A faulty world has none.
pub(super) fn maps_of_world(path: &Path) -> Vec<PathBuf> {
    let mut open = |other: &Spanned<PathBuf>, _: &str| file::read_text(other);
    let world = file::read_text(path)
        .and_then(|source| tiled::world::read(path, &source, &files_beside(path), None, &mut open));
    world.into_iter().flat_map(|world| world.maps).map(|(file, _)| file.value).collect()
}

/// Returns the properties that a world gives to its map with this number.
fn place_in(world: &World, number: usize, path: &Path) -> Vec<Property> {
    let (file, position) = &world.maps[number];
    let name = Value::Variant(text::stem(path));
    let mut properties = vec![
        Property::new(&file.span, WORLD_POSITION, Type::Point, Value::Point(*position)),
        Property::new(&file.span, WORLD_NAME, Type::Enum(WORLD_NAME.to_owned()), name),
    ];
    properties.extend(world.properties.iter().map(|each| each.clone().within("world")));
    properties
}

/// Names the files in the folder of a file, in order.
fn files_beside(path: &Path) -> Vec<String> {
    let mut names: Vec<String> = files_in(path.parent().unwrap_or(Path::new("")))
        .filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()))
        .collect();
    names.sort();
    names
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    entries.map(|entry| folder.join(entry.file_name())).filter(|path| !file::is_clutter(path))
}

/// No map names its project. It is the nearest one, from the map's folder up to the manifest's.
fn tiled_project(map: &Path, root: &Path) -> Option<Spanned<PathBuf>> {
    let own = map.parent()?;
    let mut folders =
        own.ancestors().take_while(|folder| *folder == own || folder.starts_with(root));
    let is_project = |path: &PathBuf| extension(path) == "tiled-project";
    let project = folders.find_map(|folder| files_in(folder).filter(is_project).min())?;
    Some(Span::file(&project).with(project))
}
