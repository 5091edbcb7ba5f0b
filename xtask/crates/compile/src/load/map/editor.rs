//! Reads a file from Tiled or LDtk, and the files that it names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridsprite_import::kind::extension;
use gridsprite_import::map::{MapDocument, WORLD_NAME, WORLD_POSITION};
use gridsprite_import::tiled::world::World;
use gridsprite_import::{ldtk, tiled};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::text;

use crate::files::Files;
use crate::load::file;

/// Returns a document for each map of a Tiled world, and one document for any other file. `root` is
/// the manifest's folder.
pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    root: &Path,
    cells: &mut CellCount,
) -> Result<Vec<MapDocument>, Diagnostic> {
    let source = tiled::decode(path, &files.read(path)?)?;
    let mut open = |other: &Spanned<PathBuf>, what: &str| {
        tiled::decode(other, &file::read_named(files, other, what)?)
    };
    if extension(path) == "ldtk" || ldtk::is_project(&source) {
        return Ok(vec![ldtk::read(path, &source, &mut open, cells)?]);
    }
    let project = find_tiled_project(files, path, root);
    if extension(path) != "world" {
        return Ok(vec![tiled::read(path, &source, project.as_ref(), &mut open, cells)?]);
    }

    let world =
        tiled::world::read(path, &source, &names_beside(files, path), project.as_ref(), &mut open)?;
    let mut documents: Vec<MapDocument> = Vec::new();
    for (number, (file, _)) in world.maps.iter().enumerate() {
        let source = open(file, "map")?;
        let project = find_tiled_project(files, file, root);
        let mut document = tiled::read(file, &source, project.as_ref(), &mut open, cells)?;
        for level in &mut document.levels {
            level.inherited_properties.extend(world_properties(&world, number, path));
        }
        documents.push(document);
    }
    Ok(documents)
}

/// Leaves out each map that a world among these files brings in itself.
pub(super) fn without_maps_of_worlds(files: &dyn Files, paths: &[PathBuf]) -> Vec<PathBuf> {
    let worlds = paths.iter().filter(|path| extension(path) == "world");
    let maps = worlds.flat_map(|world| maps_of_world(files, world));
    let maps: HashSet<PathBuf> = maps.filter_map(|map| files.real_path(&map).ok()).collect();
    let is_in_world = |path: &Path| files.real_path(path).is_ok_and(|real| maps.contains(&real));
    paths.iter().filter(|path| !is_in_world(path)).cloned().collect()
}

/// Lists the maps of a Tiled world without reading them. A faulty world has none.
fn maps_of_world(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let mut open = |other: &Spanned<PathBuf>, _: &str| file::read_text(files, other);
    let world = file::read_text(files, path).and_then(|source| {
        tiled::world::read(path, &source, &names_beside(files, path), None, &mut open)
    });
    world.into_iter().flat_map(|world| world.maps).map(|(file, _)| file.value).collect()
}

/// Returns the properties that a world gives to its map with this number.
fn world_properties(world: &World, number: usize, path: &Path) -> Vec<Property> {
    let (file, position) = &world.maps[number];
    let name = Value::Variant(text::stem(path));
    let mut properties = vec![
        Property::new(&file.span, WORLD_POSITION, Type::Point, Value::Point(*position)),
        Property::new(&file.span, WORLD_NAME, Type::Enum(WORLD_NAME.to_owned()), name),
    ];
    properties.extend(world.properties.iter().map(|each| each.clone().within("world")));
    properties
}

/// Lists the names in a file's folder, sorted.
fn names_beside(files: &dyn Files, path: &Path) -> Vec<String> {
    let mut names: Vec<String> = paths_in(files, path.parent().unwrap_or(Path::new("")))
        .filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()))
        .collect();
    names.sort();
    names
}

fn paths_in(files: &dyn Files, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = files.list(folder).unwrap_or_default().into_iter();
    entries.map(|entry| folder.join(entry.name)).filter(|path| !file::is_clutter(path))
}

/// Finds the `.tiled-project` file of a map, which the map does not name. It is the nearest one,
/// from the map's folder up to the manifest's.
fn find_tiled_project(files: &dyn Files, map: &Path, root: &Path) -> Option<Spanned<PathBuf>> {
    // A build that depended on the manifest's folder would run again for any file written there.
    let files = files.unrecorded();
    let own = map.parent()?;
    let mut folders =
        own.ancestors().take_while(|folder| *folder == own || folder.starts_with(root));
    let is_project = |path: &PathBuf| extension(path) == "tiled-project";
    let project = folders.find_map(|folder| paths_in(files, folder).filter(is_project).min())?;
    Some(Span::file(&project).with(project))
}
