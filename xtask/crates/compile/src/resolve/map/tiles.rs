//! Merges tiles that are identical in their final colours, or mirror images, and numbers the rest.

use std::collections::HashMap;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::map::{Flips, PlacedTile, Tile};
use gridsprite_model::name::Name;
use gridsprite_model::property::Value;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};
use gridsprite_model::transform::geometry::{Orient, ways_to_show};
use gridsprite_runtime::cell::Cell;

use crate::prepare::map::{CutMaps, CutTile, FragmentId};

pub(super) struct Tiles {
    pub all: Vec<Tile>,
    pub sprite: Sprite,
    /// The final number and flips of each cut tile, or `None` if no map shows it.
    became: Vec<Option<(usize, Flips)>>,
}

/// What two tiles must share to be merged: each frame's pixels and duration, and the properties.
type Identity<'a> = (Vec<(&'a Pixels, u16)>, Vec<(&'a str, &'a Value)>);

impl Tiles {
    pub fn number(
        cut: &CutMaps,
        pictures: &[Sprite],
        name: Name,
        merges_mirrors: bool,
    ) -> Result<Self, Diagnostic> {
        let frame_of = |number: FragmentId| &pictures[number.picture].frames[number.fragment];
        let pixels = |number: FragmentId| &frame_of(number).pixels;
        let mut kept: Vec<&CutTile> = Vec::new();
        let mut numbers: HashMap<Identity<'_>, usize> = HashMap::new();
        let mut became: Vec<Option<(usize, Flips)>> = vec![None; cut.tiles.len()];
        for index in in_use(cut) {
            let tile = &cut.tiles[index];
            let frames = tile.frames.iter().map(|&(number, ms)| (pixels(number), ms));
            let properties =
                tile.properties.iter().map(|property| (property.name.as_str(), &property.value));
            let identity: Identity<'_> = (frames.collect(), properties.collect());
            let mirrors: &[Flips] = &ways_to_show(merges_mirrors)[1..];
            became[index] = find(&identity, &numbers, mirrors)
                .map_err(|_| limits::out_of_memory(&name.span))?;
            if became[index].is_none() {
                became[index] = Some((kept.len(), Flips::default()));
                numbers.insert(identity, kept.len());
                kept.push(tile);
            }
            if kept.len() > Cell::MOST_TILES {
                return Err(too_many(&name, Cell::MOST_TILES, "different tiles"));
            }
        }

        let mut shown: Vec<&Frame> = kept.iter().map(|tile| frame_of(tile.frames[0].0)).collect();
        let mut frame_numbers: HashMap<&Pixels, usize> =
            shown.iter().map(|frame| &frame.pixels).zip(0..).collect();
        let mut all: Vec<Tile> = Vec::new();
        for (number, tile) in kept.iter().enumerate() {
            let mut frames = vec![(number, tile.frames[0].1)];
            for &(fragment, ms) in &tile.frames[1..] {
                let frame = *frame_numbers.entry(pixels(fragment)).or_insert(shown.len());
                if frame == shown.len() {
                    shown.push(frame_of(fragment));
                }
                frames.push((frame, ms));
            }
            all.push(Tile { frames, properties: tile.properties.clone() });
        }
        if shown.len() > usize::from(u16::MAX) {
            return Err(too_many(&name, u16::MAX.into(), "frames of tiles"));
        }
        // Even a group with no tile has a frame.
        if shown.is_empty() {
            shown.push(&pictures[0].frames[0]);
        }
        let frames = shown.into_iter().map(Frame::as_tile);
        Ok(Self { all, sprite: Sprite { name, frames: frames.collect() }, became })
    }

    /// Returns the final cell for a cut tile. Only unflipped tiles are merged with a mirror image,
    /// so two flips never have to be combined.
    pub fn cell(&self, placed: PlacedTile) -> Option<Cell> {
        let (tile, mirror) = self.became[placed.tile as usize]?;
        Cell::new(tile, if mirror == Flips::default() { placed.flips } else { mirror })
    }
}

/// Lists the indices of the cut tiles that are kept, which by default some cell or object must
/// show. Animated tiles come first.
fn in_use(cut: &CutMaps) -> Vec<usize> {
    let mut is_used = vec![cut.keeps_unused_tiles; cut.tiles.len()];
    for map in &cut.maps {
        let in_cells = map.planes.iter().flat_map(|plane| plane.placed()).map(|(_, placed)| placed);
        for placed in in_cells.chain(map.objects.iter().filter_map(|object| object.tile)) {
            is_used[placed.tile as usize] = true;
        }
    }
    let mut used: Vec<usize> = (0..cut.tiles.len()).filter(|&index| is_used[index]).collect();
    used.sort_by_key(|&index| cut.tiles[index].frames.len() == 1);
    used
}

/// Finds an equal tile among those already kept. A still fragment of a picture may also match a
/// mirror image. An editor's tile may not, because programs can ask how it is flipped.
fn find(
    identity: &Identity<'_>,
    numbers: &HashMap<Identity<'_>, usize>,
    mirrors: &[Flips],
) -> Result<Option<(usize, Flips)>, OutOfMemory> {
    if let Some(&number) = numbers.get(identity) {
        return Ok(Some((number, Flips::default())));
    }
    let ([(pixels, ms)], []) = (&identity.0[..], &identity.1[..]) else { return Ok(None) };
    for &flips in mirrors {
        let mirrored = pixels.rearranged(&Orient::from(flips))?;
        if let Some(&number) = numbers.get(&(vec![(&mirrored, *ms)], Vec::new())) {
            return Ok(Some((number, flips)));
        }
    }
    Ok(None)
}

fn too_many(group: &Name, most: usize, what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        &group.span,
        format!("the group has more than {most} {what}, which is the limit"),
    )
    .help("split it, or use a larger `cell`; a photo is better as a sprite")
}
