//! Gathers the different tiles of some maps, as they will share sub-palettes, so that they can be
//! repainted.
//!
//! On a console a palette covers 8 x 8 pixels of all the layers in a background together. So there
//! the maps are first cut as the console will cut them, and previews then show what it will.

use std::collections::HashMap;

use gridsprite_model::console::{Console, TILE};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::flatten::{Flattener, Layout, Pixel, Steps, layouts};
use gridsprite_model::map::{Cells, PlacedTile, Plane, TileMap, own_tiles};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::sprite::{Pixels, Sprite};
use gridsprite_model::subpalette::reduce::Unit;

use crate::config::map::MapConfig;
use crate::config::output::is_on;
use crate::prepare::map::{CutMaps, CutTile, FragmentId};

/// The tiles to repaint.
pub(super) struct Units<P> {
    pub all: Vec<Unit<P>>,
    /// True if the sub-palettes need a slot for transparency.
    pub has_clear: bool,
}

impl<P: Pixel> Units<P> {
    /// Reads the tiles from `pictures`. Afterwards `cut` refers to one picture instead, whose
    /// fragments are the pictures of each unit in turn.
    pub fn gather(
        cut: &mut CutMaps,
        pictures: &[Sprite],
        config: &MapConfig,
        read: impl Fn(&Pixels) -> Pixmap<P>,
    ) -> Result<Self, Diagnostic> {
        let step = |&(id, ms): &(FragmentId, u16)| {
            (read(&pictures[id.picture].frames[id.fragment].pixels), ms)
        };
        let mut art: Vec<Steps<P>> =
            cut.tiles.iter().map(|tile| tile.frames.iter().map(step).collect()).collect();
        let on_console =
            config.console.map(|console| flatten(cut, &mut art, console, config)).transpose()?;

        let mut all: Vec<Unit<P>> = Vec::new();
        // The number of each unit, and that of its first fragment.
        let mut known: HashMap<Vec<Pixmap<P>>, (usize, usize)> = HashMap::new();
        let mut fragments = 0;
        let uses = uses(cut, config.console.is_some());
        for ((tile, steps), uses) in cut.tiles.iter_mut().zip(art).zip(uses) {
            let Some(uses) = uses else { continue };
            let pictures: Vec<Pixmap<P>> = steps.into_iter().map(|(picture, _)| picture).collect();
            let (unit, first) = *known.entry(pictures.clone()).or_insert((all.len(), fragments));
            if unit == all.len() {
                fragments += pictures.len();
                all.push(Unit { pictures, uses: 0 });
            }
            all[unit].uses += uses;
            for (fragment, (id, _)) in (first..).zip(&mut tile.frames) {
                *id = FragmentId { picture: 0, fragment };
            }
        }
        // A group needs at least one frame, even if its maps hold only objects and values.
        if all.is_empty() {
            let blank = Pixmap::new(Size { width: 1, height: 1 }, vec![P::default()]);
            all.push(Unit { pictures: vec![blank], uses: 0 });
        }
        let has_clear =
            on_console.unwrap_or_else(|| all.iter().flat_map(|unit| &unit.pictures).any(has_clear));
        Ok(Self { all, has_clear })
    }
}

fn has_clear<P: Pixel>(picture: &Pixmap<P>) -> bool {
    picture.pixels().contains(&P::default())
}

fn is_blank<P: Pixel>(steps: &Steps<P>) -> bool {
    steps.iter().flat_map(|(picture, _)| picture.pixels()).all(|&pixel| pixel == P::default())
}

/// Counts how often each cut tile is shown, or gives `None` if it is not kept at all.
fn uses(cut: &CutMaps, only_backgrounds: bool) -> Vec<Option<usize>> {
    let mut uses = vec![cut.keeps_unused_tiles.then_some(0); cut.tiles.len()];
    let mut add = |placed: PlacedTile, is_shown: bool| {
        *uses[placed.tile as usize].get_or_insert(0) += usize::from(is_shown || !only_backgrounds);
    };
    for map in &cut.maps {
        for plane in &map.planes {
            plane.placed().for_each(|(_, placed)| add(placed, plane.is_visible));
        }
        map.objects.iter().filter_map(|object| object.tile).for_each(|placed| add(placed, false));
    }
    uses
}

/// Makes each of a console's backgrounds one plane of its own tiles, unless it is that already. The
/// planes that it replaces are hidden, and still say what is where. Returns true if the console's
/// palettes need a slot for transparency.
fn flatten<P: Pixel>(
    cut: &mut CutMaps,
    art: &mut Vec<Steps<P>>,
    console: &Console,
    config: &MapConfig,
) -> Result<bool, Diagnostic> {
    let mut flattener = Flattener::new(art, !config.keeps_mirrors());
    if cut.keeps_unused_tiles {
        let properties = cut.tiles.iter().map(|tile| &tile.properties[..]);
        flattener.blocks(&own_tiles(properties), &config.name, false)?;
    }
    let first_new = art.len() as u32;
    let mut is_replaced = false;
    for map in &mut cut.maps {
        // From the top down, a new plane moves none of those that are still to be replaced.
        for layout in layouts(map, console, is_on(&config.flatten))?.into_iter().rev() {
            let cells = flattener.background(map, &layout)?;
            let stays = match layout.planes[..] {
                [] => true,
                // A tileset's tiles must stay the ones that are shown.
                [only] => map.planes[only].cell == TILE || cut.keeps_unused_tiles,
                _ => false,
            };
            if !stays {
                is_replaced = true;
                let place = |&cell: &PlacedTile| {
                    let is_empty = is_blank(&flattener.tiles.all[cell.tile as usize]);
                    (!is_empty).then_some(PlacedTile { tile: first_new + cell.tile, ..cell })
                };
                let placed = cells.pixels().iter().map(place).collect();
                replace_planes(map, &layout, Pixmap::new(cells.size(), placed));
            }
        }
    }
    let new = flattener.tiles.all;
    // With only shades to choose from, the backdrop's is one that the art can use too.
    let shows_backdrop = !console.has_shades && new.iter().flatten().any(|(it, _)| has_clear(it));
    let needs_slot = console.backgrounds.is_zero_clear || shows_backdrop;
    for steps in new.into_iter().filter(|_| is_replaced) {
        let frames = steps.iter().map(|&(_, ms)| (FragmentId { picture: 0, fragment: 0 }, ms));
        cut.tiles.push(CutTile { frames: frames.collect(), properties: Vec::new() });
        art.push(steps);
    }
    Ok(needs_slot)
}

/// Hides the planes of a background, and puts one with these cells above them.
fn replace_planes(
    map: &mut TileMap<PlacedTile>,
    layout: &Layout,
    cells: Pixmap<Option<PlacedTile>>,
) {
    let Some(&top) = layout.planes.last() else { return };
    layout.planes.iter().for_each(|&index| map.planes[index].is_visible = false);
    let Plane { ref layer, parallax, .. } = map.planes[top];
    let plane = Plane {
        layer: layer.clone(),
        is_visible: true,
        origin: layout.origin,
        cell: TILE,
        parallax,
        cells: Cells::Tiles(cells),
    };
    map.planes.insert(top + 1, plane);
    // An object that was above any of the old planes is above the new one.
    let stackings = map.objects.iter_mut().map(|object| &mut object.facts.stacking);
    for stacking in stackings.filter(|stacking| stacking.planes_below > layout.planes[0]) {
        stacking.planes_below = stacking.planes_below.max(top + 1) + 1;
    }
}
