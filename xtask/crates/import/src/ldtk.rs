//! Reads an LDtk project: its worlds and their levels.
//!
//! The `ldtk_rust` crate opens files itself, panics on a bad one, and skips fields that it does not
//! know. This reader takes text, keeps the place of each value for errors, and reports unknown
//! fields.

mod definitions;
mod entities;
mod fields;
mod layers;
mod levels;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::CellCount;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_model::source::Source;

use self::definitions::Definitions;
use self::levels::PositionedLevel;
use super::element::parse::{checked_pixels, expected};
use super::element::{self, Element};
use super::map::{MapDocument, MapLevel, OpenMapFile, WORLD_NAME, WORLD_POSITION};

/// The pixels that LDtk's `World.reorganizeWorld` leaves between the levels of a linear world.
const LINEAR_GAP: f64 = 48.0;

/// Project fields that describe the file, or repeat what its levels hold.
const BOOKKEEPING: &str =
    "__header__ __FORCED_REFS jsonVersion appBuildId nextUid dummyWorldIid name toc";
/// Project fields that control saving, exporting and the defaults for new things.
const SETTINGS: &str = "backupLimit backupOnSave backupRelPath bgColor customCommands \
    defaultEntityWidth defaultEntityHeight defaultLevelBgColor defaultPivotX defaultPivotY \
    exportLevelBg exportPng exportTiled externalLevels flags identifierStyle imageExportMode \
    levelNamePattern minifyJson pngFilePattern simplifiedExport tutorialDesc";
/// World fields that control how the editor sizes and snaps levels.
const WORLD_SETTINGS: &str =
    "iid defaultLevelWidth defaultLevelHeight worldGridWidth worldGridHeight";

/// Returns true if a JSON file is an LDtk project. LDtk can save those as `.json` too.
pub fn is_project(source: &Source) -> bool {
    source.text.contains("\"jsonVersion\"") && source.text.contains("\"defs\"")
}

pub fn read(
    path: &Path,
    source: &Arc<Source>,
    open: OpenMapFile<'_>,
    cells: &mut CellCount,
) -> Result<MapDocument, Diagnostic> {
    element::read(source, "an LDtk project", |project| {
        project.ignore(BOOKKEEPING);
        project.ignore(SETTINGS);
        let definitions = Definitions::read(project, path)?;
        let mut levels: Vec<(Option<Name>, PositionedLevel)> = Vec::new();
        // A project of one world holds that world's fields itself.
        let worlds = project.list("worlds")?;
        for world in std::iter::once(project).chain(&worlds) {
            let name = world.non_blank("identifier");
            let positioned = read_world(world, path, &definitions, open, cells)?;
            levels.extend(positioned.into_iter().map(|level| (name.clone(), level)));
        }
        if levels.is_empty() {
            return Err(project.error("the project has no level"));
        }
        let Definitions { tilesets, declared, .. } = definitions;
        Ok(MapDocument { levels: with_world_properties(levels), tilesets, declared })
    })
}

fn read_world(
    world: &Element<'_>,
    path: &Path,
    definitions: &Definitions,
    open: OpenMapFile<'_>,
    cells: &mut CellCount,
) -> Result<Vec<PositionedLevel>, Diagnostic> {
    world.ignore(WORLD_SETTINGS);
    let mut levels: Vec<PositionedLevel> = Vec::new();
    for entry in world.list("levels")? {
        let mut read = |level: &Element<'_>| levels::read(level, path, definitions, cells);
        levels.push(match entry.path("externalRelPath", path) {
            Some(file) => {
                entry.ignore_all();
                element::read(&open(&file, "level")?, "an LDtk level", read)?
            }
            None => read(&entry)?,
        });
    }
    let Some(layout) = world.non_blank("worldLayout") else { return Ok(levels) };
    let axis = match layout.as_str() {
        "Free" | "GridVania" => return Ok(levels),
        "LinearHorizontal" => 0,
        "LinearVertical" => 1,
        _ => return Err(expected("one of LDtk's layouts", &layout)),
    };
    // A linear world stores no positions, so line the levels up as the editor does.
    let mut next = [0.0; 2];
    for positioned in &mut levels {
        positioned.position = Point::new(
            checked_pixels(next[0], &layout.span)?,
            checked_pixels(next[1], &layout.span)?,
        );
        next[axis] += f64::from(positioned.level.info.bounds.size[axis]) + LINEAR_GAP;
    }
    Ok(levels)
}

/// Adds each level's world, position and depth to its properties. If two levels share a name, each
/// is prefixed with the name of its world.
fn with_world_properties(levels: Vec<(Option<Name>, PositionedLevel)>) -> Vec<MapLevel> {
    let has_depths = levels.iter().any(|(_, positioned)| positioned.depth != 0);
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (_, positioned) in &levels {
        *uses.entry(positioned.level.info.name.to_lowercase()).or_default() += 1;
    }
    let add_properties = |(world, PositionedLevel { mut level, position, depth }): (
        Option<Name>,
        PositionedLevel,
    )| {
        let (name, properties) = (&mut level.info.name, &mut level.info.properties);
        properties.push(Property::new(
            &name.span,
            WORLD_POSITION,
            Type::Point,
            Value::Point(position),
        ));
        if has_depths {
            properties.push(Property::new(&name.span, "world depth", Type::Int, Value::Int(depth)));
        }
        if let Some(world) = world {
            if uses[&name.to_lowercase()] > 1 {
                name.value = format!("{world}_{name}");
            }
            let kind = Type::Enum(WORLD_NAME.to_owned());
            properties.push(Property::new(
                &world.span,
                WORLD_NAME,
                kind,
                Value::Variant(world.value),
            ));
        }
        level
    };
    levels.into_iter().map(add_properties).collect()
}
