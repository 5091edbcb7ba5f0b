//! Draws two versions of a theme, with only what changed colour on each.
//!
//! Both have the same things in the same places, so their difference shows colour and nothing else.

use gridsprite_model::sprite::Frame;

use super::sprite::{SpriteVersion, differs};
use crate::changes::{ColorChange, Versions};
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::contact_sheet::ContactSheet;
use crate::render::figure::{FrameFigure, View};

const MOST_SWATCHES: usize = 32;
const MOST_FIGURES: usize = 16;
/// A larger frame would crowd the others out.
const LARGEST_SIDE: usize = 512;

/// Draws the swatches and the sprites whose colours changed. `sprites` pairs the two versions'
/// sprites.
pub(super) fn draw<'a>(
    views: Versions<View<'a>>,
    colors: &[ColorChange],
    sprites: &[Versions<SpriteVersion<'a>>],
) -> Result<Versions<Canvas>, TooLarge> {
    let mut pages: [ContactSheet<'a>; 2] = Default::default();
    for change in colors.iter().take(MOST_SWATCHES) {
        for (page, shown) in pages.iter_mut().zip(change.shown) {
            // An added or removed colour still takes its place, so that nothing after it moves.
            page.swatch(shown.unwrap_or_default(), [&change.what, ""]);
        }
    }
    let mut figures = sprites
        .iter()
        .flat_map(|versions| recolored(views, versions))
        .take(MOST_FIGURES)
        .peekable();
    if figures.peek().is_some() {
        pages.iter_mut().for_each(|page| page.heading("some of its sprites"));
    }
    for (name, versions) in figures {
        for (page, figure) in pages.iter_mut().zip(versions) {
            if let Some(figure) = figure {
                page.figure(figure, [name, ""]);
            }
        }
    }
    let [before, after] = [0, 1].map(|side| views[side].map(|_| pages[side].draw()).transpose());
    Ok([before?, after?])
}

/// Finds, for each skin, a frame of the sprite that looks different now. In an added or removed
/// theme, any frame will do.
fn recolored<'a>(
    views: Versions<View<'a>>,
    versions: &Versions<SpriteVersion<'a>>,
) -> Vec<(&'a str, Versions<FrameFigure<'a>>)> {
    let present: Vec<SpriteVersion<'a>> =
        (0..2).filter_map(|side| views[side].and(versions[side])).collect();
    let is_on_every_side = present.len() == views.iter().flatten().count();
    let Some(first) = present.first().filter(|_| is_on_every_side) else { return Vec::new() };
    // A sprite whose art changed has a section of its own.
    if present[1..].iter().any(|other| !first.has_art_of(other)) {
        return Vec::new();
    }

    let figures = |skin: usize, index: usize| {
        [0, 1].map(|side| {
            let (view, SpriteVersion { group, sprite, .. }) = views[side].zip(versions[side])?;
            Some(FrameFigure { frame: &sprite.frames[index], group, skin, view })
        })
    };
    let fits = |frame: &Frame| frame.size().longer_side() <= LARGEST_SIDE;
    let skins = present.iter().map(|version| version.group.skins().len()).min().unwrap_or(0);
    let mut found = Vec::new();
    for skin in 0..skins {
        let frames =
            (0..first.sprite.frames.len()).filter(|&index| fits(&first.sprite.frames[index]));
        let changed = frames.map(|index| figures(skin, index)).find(|versions| match *versions {
            [Some(old), Some(new)] => differs(&[old, new]),
            _ => true,
        });
        found.extend(changed.map(|versions| (first.sprite.name.as_str(), versions)));
    }
    found
}
