//! Reads an LDtk project's worlds and their levels.

mod background;
mod definitions;
mod entities;
mod fields;
mod layers;
mod levels;
mod tilesets;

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
use self::levels::Placed;
use super::element::{self, Element, expected, within_reach};
use super::map::{Document, Level, Open, WORLD_NAME, WORLD_POSITION};

/// The pixels that LDtk's `World.reorganizeWorld` leaves between the levels of a linear world.
const LINEAR_GAP: f64 = 48.0;

/// These describe the file, or repeat what its levels hold.
const BOOKKEEPING: &str =
    "__header__ __FORCED_REFS jsonVersion appBuildId nextUid dummyWorldIid name toc";
/// These say how the editor saves, exports, and fills in what is new.
const SETTINGS: &str = "backupLimit backupOnSave backupRelPath bgColor customCommands \
    defaultEntityWidth defaultEntityHeight defaultLevelBgColor defaultPivotX defaultPivotY \
    exportLevelBg exportPng exportTiled externalLevels flags identifierStyle imageExportMode \
    levelNamePattern minifyJson pngFilePattern simplifiedExport tutorialDesc";
/// These say how the editor sizes and snaps the levels of a world.
const WORLD_SETTINGS: &str =
    "iid defaultLevelWidth defaultLevelHeight worldGridWidth worldGridHeight";

/// Whether JSON is LDtk's, which can be saved as `.json` too.
pub fn is_project(source: &Source) -> bool {
    source.text.contains("\"jsonVersion\"") && source.text.contains("\"defs\"")
}

pub fn read(
    path: &Path,
    source: &Arc<Source>,
    open: Open<'_>,
    cells: &mut CellCount,
) -> Result<Document, Diagnostic> {
    element::read(source, "an LDtk project", |project| {
        project.dismiss(BOOKKEEPING);
        project.dismiss(SETTINGS);
        let definitions = Definitions::read(project, path)?;
        let mut levels: Vec<(Option<Name>, Placed)> = Vec::new();
        // A project of one world holds that world's fields itself.
        for world in [project].into_iter().chain(&project.list("worlds")?) {
            let name = world.name("identifier");
            let placed = read_world(world, path, &definitions, open, cells)?;
            levels.extend(placed.into_iter().map(|level| (name.clone(), level)));
        }
        if levels.is_empty() {
            return Err(project.error("the project has no level"));
        }
        let Definitions { tilesets, declared, .. } = definitions;
        Ok(Document { levels: with_places(levels), tilesets, declared })
    })
}

fn read_world(
    world: &Element<'_>,
    path: &Path,
    definitions: &Definitions,
    open: Open<'_>,
    cells: &mut CellCount,
) -> Result<Vec<Placed>, Diagnostic> {
    world.dismiss(WORLD_SETTINGS);
    let mut levels: Vec<Placed> = Vec::new();
    for entry in world.list("levels")? {
        let mut read = |level: &Element<'_>| levels::read(level, path, definitions, cells);
        levels.push(match entry.path("externalRelPath", path) {
            Some(file) => {
                entry.dismiss_all();
                element::read(&open(&file, "level")?, "an LDtk level", read)?
            }
            None => read(&entry)?,
        });
    }
    let Some(layout) = world.name("worldLayout") else { return Ok(levels) };
    let axis = match layout.as_str() {
        "Free" | "GridVania" => return Ok(levels),
        "LinearHorizontal" => 0,
        "LinearVertical" => 1,
        _ => return Err(expected("one of LDtk's layouts", &layout)),
    };
    // The file has no places for these, so they are lined up as the editor does it.
    let mut next = [0.0; 2];
    for placed in &mut levels {
        placed.position =
            Point::new(within_reach(next[0], &layout.span)?, within_reach(next[1], &layout.span)?);
        next[axis] += f64::from(placed.level.outline.bounds.size[axis]) + LINEAR_GAP;
    }
    Ok(levels)
}

/// Gives each level its place as properties. A name that two worlds use takes its world's in front.
fn with_places(levels: Vec<(Option<Name>, Placed)>) -> Vec<Level> {
    let has_depths = levels.iter().any(|(_, placed)| placed.depth != 0);
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (_, placed) in &levels {
        *uses.entry(placed.level.outline.name.to_lowercase()).or_default() += 1;
    }
    let with_place = |(world, Placed { mut level, position, depth }): (Option<Name>, Placed)| {
        let (name, properties) = (&mut level.outline.name, &mut level.outline.properties);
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
    levels.into_iter().map(with_place).collect()
}
