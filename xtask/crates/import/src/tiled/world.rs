//! Reads a `.world` file, which says where each of several maps lies.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::property::Property;
use gridsprite_model::source::{Source, Spanned};
use regex_lite::Regex;

use super::project;
use super::properties::PropertyScope;
use crate::element::parse::checked_pixels;
use crate::element::{self, Element};
use crate::map::OpenMapFile;

/// World fields that say what the editor loads at once, and what a dragged map snaps to.
const SETTINGS: &str = "type onlyShowAdjacentMaps gridWidth gridHeight";
/// Fields that the editor uses to find a map's neighbours without loading them.
const CACHED_SIZES: &str = "width height mapWidth mapHeight";

pub struct World {
    /// Each map's file, and where its origin lies.
    pub maps: Vec<(Spanned<PathBuf>, Point)>,
    pub properties: Vec<Property>,
}

/// Reads a world. Its patterns are matched against `sibling_files`, the files in its folder.
pub fn read(
    path: &Path,
    source: &Arc<Source>,
    sibling_files: &[String],
    project: Option<&Spanned<PathBuf>>,
    open: OpenMapFile<'_>,
) -> Result<World, Diagnostic> {
    let types = project::read(project, open)?;
    element::read(source, "a Tiled world", |world| {
        world.ignore(SETTINGS);
        let mut maps: Vec<(Spanned<PathBuf>, Point)> = Vec::new();
        for map in world.list("maps")? {
            map.ignore(CACHED_SIZES);
            let file = map.path("fileName", path).ok_or_else(|| map.missing("fileName"))?;
            maps.push((file, map.point("x", "y")?));
        }
        for pattern in world.list("patterns")? {
            maps.extend(matches(&pattern, path, sibling_files)?);
        }
        if maps.is_empty() {
            return Err(world.error("the world has no map"));
        }
        Ok(World { maps, properties: PropertyScope { types: &types, map: "" }.read(world)? })
    })
}

/// Finds the maps whose file names match a pattern. The pattern captures a column and a row.
fn matches(
    pattern: &Element<'_>,
    path: &Path,
    sibling_files: &[String],
) -> Result<Vec<(Spanned<PathBuf>, Point)>, Diagnostic> {
    pattern.ignore(CACHED_SIZES);
    let written = pattern.required("regexp")?;
    let refuse = |message: String| Diagnostic::error(Code::Map, &written.span, message);
    let regex = Regex::new(&written)
        .map_err(|cause| refuse(format!("cannot read this pattern: {cause}")))?;
    if regex.captures_len() != 3 {
        return Err(refuse("a world's pattern must capture two numbers".to_owned()));
    }
    let offset = pattern.point("offsetX", "offsetY")?;
    let multiplier = |name: &str| Ok(pattern.float(name)?.unwrap_or(1.0));
    let steps = [multiplier("multiplierX")?, multiplier("multiplierY")?];

    let mut maps: Vec<(Spanned<PathBuf>, Point)> = Vec::new();
    for name in sibling_files {
        let Some(captures) = regex.captures(name) else { continue };
        let along = |axis: usize| {
            let index = captures.get(axis + 1).and_then(|text| text.as_str().parse::<i32>().ok());
            let index = index
                .ok_or_else(|| refuse(format!("this does not capture two numbers of `{name}`")))?;
            checked_pixels(f64::from(index) * steps[axis], &written.span)
        };
        maps.push((
            written.span.with(path.with_file_name(name)),
            offset + Point::new(along(0)?, along(1)?),
        ));
    }
    Ok(maps)
}
