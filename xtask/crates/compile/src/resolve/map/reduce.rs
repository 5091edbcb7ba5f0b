//! Repaints the tiles of a group with `reduce = true`, so that they fit its sub-palettes.
//!
//! Art that is matched to a palette keeps to the values that it has, and so still follows themes.
//! Art in its own colours is read in full colour, and gets the colours that suit it best.

use std::cell::OnceCell;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::display::Display;
use gridsprite_model::host::Host;
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::Raster;
use gridsprite_model::sprite::{Frame, Pixels, Sprite};
use gridsprite_model::subpalette::looks::Looks;
use gridsprite_model::subpalette::reduce::{Unit, reduce_colors, reduce_values};
use gridsprite_model::subpalette::{ColorSet, Room};

use super::units::Units;
use crate::config::coloring::Colors;
use crate::config::group::GroupConfig;
use crate::config::map::MapConfig;
use crate::load::art::{ArtFile, Content};
use crate::prepare::PreparedImage;
use crate::prepare::map::CutMaps;
use crate::prepare::origin::RasterOrigin;
use crate::prepare::plan::SpritePlan;

/// Returns the keys that read art with no loss of colour, but for what `colors` asks. A display with
/// few colours is dithered for at this stage, since rounding to it would already make most art fit.
pub(super) fn before_repainting(keys: GroupConfig, display: &Display) -> GroupConfig {
    match keys.colors() {
        Some(Colors::AtMost(_)) => return keys,
        Some(Colors::Display) if display.listed_colors().is_some() => return keys,
        Some(Colors::Display) | None => {}
    }
    let bpp = Some(keys.name.span.with(ColorDepth::True));
    GroupConfig { bpp, adjust: None, ..after_repainting(keys) }
}

/// Returns the keys that take repainted art as it is.
pub(super) fn after_repainting(keys: GroupConfig) -> GroupConfig {
    GroupConfig { colors: None, dither: None, keeps_colors: true, ..keys }
}

/// Repaints tiles in the best colours for them. Returns them as one file, which `cut` now refers
/// to, and the sub-palette of each of its pictures.
pub(super) fn in_own_colors(
    group: &SpriteGroup,
    cut: &mut CutMaps,
    config: &MapConfig,
    display: Display,
    host: &Host,
) -> Result<(ArtFile, Vec<usize>), Diagnostic> {
    let table = group.own_palette().or(group.palette.as_ref());
    let mut inks: Vec<Option<Rgb>> = table.iter().flat_map(|it| it.colors()).map(Some).collect();
    inks.iter_mut().take(group.values.transparent.into()).for_each(|ink| *ink = None);
    let read = |pixels: &Pixels| -> Pixmap<Rgba> {
        let colors = (0..pixels.size().area()).map(|index| pixels.rgba(index, &inks));
        Pixmap::new(pixels.size(), colors.collect())
    };
    let Units { all: mut units, has_clear } = Units::gather(cut, &group.sprites, config, read)?;
    let room = room(config, group, has_clear)?;
    let of_units = reduce_colors(&mut units, room, &display, config.tile_group().dither(), host)
        .map_err(|_| limits::out_of_memory(&config.name.span))?;

    let (pictures, palettes) = each_picture(units, &of_units);
    let name: Name = group.sprites[0].name.clone();
    let plan = SpritePlan::of_sheets(&name, pictures.len());
    let image = PreparedImage {
        origins: vec![RasterOrigin::of_corner(None); pictures.len()],
        rasters: pictures.into_iter().map(Raster::Rgba).collect(),
        ..PreparedImage::default()
    };
    Ok((ArtFile { name, content: Some((Content::Image(image), plan)) }, palettes))
}

/// Repaints a group's tiles in its own values, as one sprite, which `cut` now refers to. Returns the
/// sub-palette of each frame.
pub(super) fn in_values(
    group: &mut SpriteGroup,
    cut: &mut CutMaps,
    config: &MapConfig,
    looks: &Looks,
) -> Result<Vec<usize>, Diagnostic> {
    let read = |pixels: &Pixels| -> Pixmap<[u8; 2]> {
        let firsts = looks.of_frame(pixels).expect("the tiles are indexed");
        let alpha = |index: usize| match pixels {
            Pixels::SoftInks { alpha, .. } => alpha.pixels()[index],
            _ => u8::MAX,
        };
        let each = firsts.pixels().iter().enumerate();
        let each = each.map(|(index, value)| value.map_or([0, 0], |value| [value, alpha(index)]));
        Pixmap::new(pixels.size(), each.collect())
    };
    let Units { all: mut units, has_clear } = Units::gather(cut, &group.sprites, config, read)?;
    let of_units = reduce_values(&mut units, room(config, group, has_clear)?, &looks.colors);

    let (pictures, palettes) = each_picture(units, &of_units);
    // Flattening can leave a tile partly empty. Opaque art has no value for that, so it takes alpha.
    let has_clear = pictures.iter().any(|it| it.pixels().iter().any(|[_, alpha]| *alpha == 0));
    if has_clear && group.softness == Softness::Cut && !group.values.transparent {
        group.softness = Softness::Kept(Depth::Two);
    }
    let is_soft = group.softness != Softness::Cut;
    let frame = |picture: Pixmap<[u8; 2]>| {
        let part = |at: usize| {
            Pixmap::new(picture.size(), picture.pixels().iter().map(|it| it[at]).collect())
        };
        Frame::plain(if is_soft {
            Pixels::SoftInks { values: part(0), alpha: part(1) }
        } else {
            Pixels::Inks(part(0))
        })
    };
    let name = group.sprites[0].name.clone();
    group.sprites = vec![Sprite { name, frames: pictures.into_iter().map(frame).collect() }];
    group.drawn = OnceCell::new();
    Ok(palettes)
}

/// Gathers the values of each sub-palette, given the sub-palette of each frame.
pub(super) fn values_of_palettes(
    frames: &[Frame],
    palettes: &[usize],
    looks: &Looks,
) -> Vec<ColorSet> {
    let mut sets = vec![ColorSet::default(); palettes.iter().max().map_or(0, |last| last + 1)];
    for (frame, &palette) in frames.iter().zip(palettes) {
        sets[palette] |=
            looks.of_frame(&frame.pixels).map(|it| ColorSet::of_tile(&it)).unwrap_or_default();
    }
    sets
}

/// Lists the pictures of all units, and the sub-palette of each.
fn each_picture<P>(units: Vec<Unit<P>>, of_units: &[usize]) -> (Vec<Pixmap<P>>, Vec<usize>) {
    let each = units.into_iter().zip(of_units);
    each.flat_map(|(unit, &palette)| unit.pictures.into_iter().map(move |it| (it, palette))).unzip()
}

fn room(config: &MapConfig, group: &SpriteGroup, has_clear: bool) -> Result<Room, Diagnostic> {
    let (depth, most) = (config.subpalette_depth(), config.most_subpalettes());
    let (depth, most) = match (config.console, depth, most) {
        (Some(console), depth, most) => {
            let depth = console.depth(depth.as_ref())?;
            (depth, console.subpalettes(most.as_ref(), depth)?)
        }
        (None, Some(depth), Some(most)) => (depth.value, most.value),
        (None, ..) => unreachable!("`reduce` has been refused without these keys"),
    };
    // Our own outputs keep a soft tile's transparency in its alpha, and need no slot for it.
    let has_alpha = group.softness != Softness::Cut && config.console.is_none();
    Ok(Room { depth, most, reserves_zero: has_clear && !has_alpha })
}
