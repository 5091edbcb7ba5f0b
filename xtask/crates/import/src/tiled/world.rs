//! Reads a `.world` file, which says where each of several maps lies.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::property::Property;
use gridsprite_model::source::{Source, Spanned};
use regex_lite::Regex;

use super::project;
use super::properties::Scope;
use super::types::Types;
use crate::element::{self, Element, within_reach};
use crate::map::Open;

/// These say what the editor loads at once, and what a dragged map snaps to.
const SETTINGS: &str = "type onlyShowAdjacentMaps gridWidth gridHeight";
/// The editor uses these to find a map's neighbours without loading them.
const CACHED_SIZES: &str = "width height mapWidth mapHeight";

pub struct World {
    /// Each map's file, and where its origin lies.
    pub maps: Vec<(Spanned<PathBuf>, Point)>,
    pub properties: Vec<Property>,
}

/// `beside` names the files in the world's folder, which its patterns are matched against.
pub fn read(
    path: &Path,
    source: &Arc<Source>,
    beside: &[String],
    project: Option<&Spanned<PathBuf>>,
    open: Open<'_>,
) -> Result<World, Diagnostic> {
    let types = project.map_or(Ok(Types::default()), |file| project::read(file, open))?;
    element::read(source, "a Tiled world", |world| {
        world.dismiss(SETTINGS);
        let mut maps: Vec<(Spanned<PathBuf>, Point)> = Vec::new();
        for map in world.list("maps")? {
            map.dismiss(CACHED_SIZES);
            let file = map.path("fileName", path).ok_or_else(|| map.lacks("fileName"))?;
            maps.push((file, map.point("x", "y")?));
        }
        for pattern in world.list("patterns")? {
            maps.extend(matches(&pattern, path, beside)?);
        }
        if maps.is_empty() {
            return Err(world.error("the world has no map"));
        }
        Ok(World { maps, properties: Scope { types: &types, map: "" }.read(world)? })
    })
}

/// Finds the maps whose names match a pattern. It captures their column and their row.
fn matches(
    pattern: &Element<'_>,
    path: &Path,
    beside: &[String],
) -> Result<Vec<(Spanned<PathBuf>, Point)>, Diagnostic> {
    pattern.dismiss(CACHED_SIZES);
    let written = pattern.required("regexp")?;
    let refuse = |message: String| Diagnostic::error(Code::Map, &written.span, message);
    let regex = Regex::new(&written)
        .map_err(|cause| refuse(format!("cannot read this pattern: {cause}")))?;
    if regex.captures_len() != 3 {
        return Err(refuse("a world's pattern must capture two numbers".to_owned()));
    }
    let offset = pattern.point("offsetX", "offsetY")?;
    let multiplier = |name: &str| Ok(pattern.real(name)?.unwrap_or(1.0));
    let steps = [multiplier("multiplierX")?, multiplier("multiplierY")?];

    let mut maps: Vec<(Spanned<PathBuf>, Point)> = Vec::new();
    for name in beside {
        let Some(captures) = regex.captures(name) else { continue };
        let along = |axis: usize| {
            let index = captures.get(axis + 1).and_then(|text| text.as_str().parse::<i32>().ok());
            let index = index
                .ok_or_else(|| refuse(format!("this does not capture two numbers of `{name}`")))?;
            within_reach(f64::from(index) * steps[axis], &written.span)
        };
        maps.push((
            written.span.with(path.with_file_name(name)),
            offset + Point::new(along(0)?, along(1)?),
        ));
    }
    Ok(maps)
}
