//! Says what each of a grid's inks is called, and what the canvas paints it with.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::{SpriteGroup, ValueSource};
use gridsprite_model::color::{Rgb, Rgba, TRANSPARENT};
use gridsprite_model::legend::{Legend, Symbol};
use gridsprite_review::render::canvas::TooLarge;
use serde::Serialize;

use super::catalog::GroupKind;
use super::names::{color_name, slot_name};
use super::sample::Sample;
use super::table;
use crate::blobs::Bytes;

/// The inks of a grid, in the order of its legend.
#[derive(Serialize)]
pub(super) struct Paints {
    /// The size of what one character stands for: a pixel, or a map's tile.
    width: u32,
    height: u32,
    inks: Vec<Ink>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Ink {
    name: String,
    /// The RGBA bytes of the pixel or the tile, or `None` if it draws nothing.
    rgba: Option<Bytes>,
    /// False if drawing with it would be an error.
    is_usable: bool,
}

impl Paints {
    pub fn new(
        kind: &GroupKind,
        sample: &Sample<'_>,
        theme: &Theme,
        skin: usize,
    ) -> Result<Self, TooLarge> {
        let project = sample.project;
        let inks = match *kind {
            GroupKind::Sprites { index, is_opaque, .. } => {
                let group = &project.groups[index];
                match &group.values.origin {
                    ValueSource::Slots(_) => of_slots(project, group, theme, is_opaque),
                    _ => of_legend(group, theme, skin),
                }
            }
            GroupKind::Font { shades, .. } => of_shades(shades),
            GroupKind::Maps { ref tile_group, ref tiles, ref objects, .. } => {
                let mut paints = Self::of_tiles(sample, tile_group, tiles, theme, skin)?;
                paints.inks.extend(objects.iter().map(|class| Ink::new(class, None)));
                return Ok(paints);
            }
        };
        Ok(Self { width: 1, height: 1, inks })
    }

    fn of_tiles(
        sample: &Sample<'_>,
        group: &str,
        tiles: &[String],
        theme: &Theme,
        skin: usize,
    ) -> Result<Self, TooLarge> {
        let mut paints = Self { width: 1, height: 1, inks: vec![Ink::new("empty", None)] };
        let group = sample.project.groups.iter().find(|each| each.name.is(group));
        for name in tiles {
            let mut ink = Ink::new(name, None);
            if let Some(group) = group
                && let Some(sprite) = group.sprites.iter().find(|sprite| sprite.name.is(name))
            {
                let tile = sample.draw_frame(group, &sprite.frames[0], theme, skin)?;
                Size { width: paints.width, height: paints.height } = tile.size();
                let points = Rectangle::new(Point::zero(), tile.size()).points();
                let rgba: Vec<u8> =
                    points.flat_map(|at| tile.rgba(at.x as u32, at.y as u32)).collect();
                ink.rgba = Some(rgba.into());
            }
            paints.inks.push(ink);
        }
        Ok(paints)
    }
}

impl Ink {
    fn new(name: &str, color: Option<Rgba>) -> Self {
        let rgba = color.filter(|color| *color != TRANSPARENT).map(Bytes::from);
        Self { name: name.to_owned(), rgba, is_usable: true }
    }
}

fn of_legend(group: &SpriteGroup, theme: &Theme, skin: usize) -> Vec<Ink> {
    let ink = |color: &Option<ResolvedColor>| match color {
        Some(color) => Ink::new(&color_name(color), Some(color.shown.opaque())),
        None => Ink::new("transparent", None),
    };
    theme.inks(group, skin).iter().map(ink).collect()
}

/// Lists `.` and every hex digit, whether or not the group draws with it yet.
fn of_slots(project: &Project, group: &SpriteGroup, theme: &Theme, is_opaque: bool) -> Vec<Ink> {
    let palette = group.palette.as_ref().unwrap_or_else(|| theme.palettes.layer(group.layer));
    let ink = |symbol: Symbol| {
        let Some(slot) = symbol.slot() else {
            return Ink { is_usable: !is_opaque, ..Ink::new("transparent", None) };
        };
        let entry = palette.slots.get(usize::from(slot.0));
        let color = entry.map(|entry| project.display.show(*entry.color).opaque());
        let is_allowed =
            matches!(&group.values.origin, ValueSource::Slots(usable) if usable.contains(&slot.0));
        Ink {
            is_usable: is_allowed && entry.is_some(),
            ..Ink::new(&slot_name(palette, slot), color)
        }
    };
    (0..).map(Symbol).take(table::characters(Legend::Hex).len()).map(ink).collect()
}

/// Lists a font's shades as its sample draws them: in white, from no ink to full ink.
fn of_shades(shades: usize) -> Vec<Ink> {
    let darkest = shades - 1;
    let ink = |shade: usize| match shade {
        0 => Ink::new("no ink", None),
        _ => {
            let name = format!("{}% ink", shade * 100 / darkest);
            let color = Rgb([u8::MAX; 3]).with_alpha((shade * 255 / darkest) as u8);
            Ink::new(if shade == darkest { "ink" } else { &name }, Some(color))
        }
    };
    (0..shades).map(ink).collect()
}
