//! Resolves an entry of a rule's `on` that names art, not a colour: a group, sprite, map or layer.

use std::collections::BTreeSet;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::map::Maps;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, ColorRef};
use gridsprite_model::pixmap::values_in;
use gridsprite_model::source::Span;

use super::color_resolver::ColorContext;

/// The inks of some art that other art is drawn on.
pub(super) struct BackgroundArt {
    pub group: usize,
    pub values: Vec<usize>,
}

/// Finds the art that `on` names. Returns `None` if it names a colour instead. A role or a slot
/// wins over a group of the same name.
pub(super) fn find(
    on: &ColorRef,
    groups: &[SpriteGroup],
    context: ColorContext<'_>,
) -> Option<Result<BackgroundArt, Diagnostic>> {
    let ColorName::Word(word) = &on.value else { return None };
    let is_role = context.roles.iter().any(|role| role.name.is(word));
    if is_role || context.palettes.iter().any(|palette| palette.slot_named(word).is_some()) {
        return None;
    }
    let mut path = word.splitn(3, '/').map(|part| on.span.with(part.to_owned()));
    let group = SpriteGroup::find(groups, &path.next()?).ok()?;
    let (sprite_or_map, layer) = (path.next(), path.next());
    let values = values(group, sprite_or_map, layer, on);
    Some(values.map(|values| BackgroundArt { group: group.index, values }))
}

/// Lists the pixel values that a group draws, or one sprite, map or layer of it.
fn values(
    group: &SpriteGroup,
    part: Option<Name>,
    layer: Option<Name>,
    on: &ColorRef,
) -> Result<Vec<usize>, Diagnostic> {
    if group.depth.is_full_color() {
        return Err(no_inks(group, &on.span));
    }
    let frames = match (&group.maps, part) {
        // A group of maps is empty only after an error, which is already reported.
        (Some(maps), _) if maps.maps.is_empty() => return Ok(Vec::new()),
        (Some(maps), map) => shown_frames(maps, map, layer)?
            .into_iter()
            .map(|frame| &group.sprites[0].frames[frame])
            .collect(),
        (None, Some(sprite)) => group.sprites[group.find_sprite(&sprite)?].frames.iter().collect(),
        (None, None) => group.sprites.iter().flat_map(|sprite| &sprite.frames).collect::<Vec<_>>(),
    };
    if let Softness::Coverage(_) = group.softness {
        return Ok(vec![0]);
    }
    let used = values_in(frames.into_iter().filter_map(|frame| frame.pixels.values()));
    Ok(used.into_iter().map(usize::from).collect())
}

/// Lists the frames of the tiles that some maps show. A hidden layer counts only if it is named.
fn shown_frames(
    maps: &Maps,
    map: Option<Name>,
    layer: Option<Name>,
) -> Result<BTreeSet<usize>, Diagnostic> {
    let chosen = match &map {
        Some(name) => std::slice::from_ref(maps.find(name)?),
        None => &maps.maps[..],
    };
    if let Some(layer) = &layer {
        layer.find("layer", chosen[0].info.layers.iter())?;
    }
    let planes = chosen.iter().flat_map(|map| &map.planes);
    let shown = planes
        .filter(|plane| layer.as_ref().map_or(plane.is_visible, |layer| layer.is(&plane.layer)));
    let tiles: BTreeSet<usize> =
        shown.flat_map(|plane| plane.placed()).map(|(_, cell)| cell.tile()).collect();
    Ok(tiles
        .into_iter()
        .flat_map(|tile| &maps.tiles[tile].frames)
        .map(|&(frame, _)| frame)
        .collect())
}

pub(super) fn no_inks(group: &SpriteGroup, place: &Span) -> Diagnostic {
    let message = format!("group `{}` is in full colour, so it has no inks to check", group.name);
    Diagnostic::error(Code::Value, place, message).help("`colors` gives it a palette of its own")
}
