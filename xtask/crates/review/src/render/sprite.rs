//! Frames in, and all of them in one picture out.

use std::ops::Range;

use embedded_graphics::prelude::*;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::sprite::Frame;

use super::canvas::{Canvas, TooLarge};
use super::figure::{Figure, View};

/// The frames side by side in equal cells, with a row for each of these skins.
pub fn strip<'a>(
    frames: impl IntoIterator<Item = &'a Frame, IntoIter: Clone>,
    group: &SpriteGroup,
    skins: Range<usize>,
    view: View<'_>,
) -> Result<Canvas, TooLarge> {
    let frames = frames.into_iter();
    let figures =
        |skin: usize| frames.clone().map(move |frame| Figure { frame, group, skin, view });
    let cell = figures(0).map(|figure| figure.size()).fold(Size::zero(), Size::component_max);
    let columns = frames.clone().count() as u32;
    let rows = skins.len() as u32;
    TooLarge::check(
        u64::from(columns) * u64::from(cell.width),
        u64::from(rows) * u64::from(cell.height),
    )?;

    let mut canvas = Canvas::new(cell.component_mul(Size::new(columns, rows)))?;
    for (row, skin) in (0..).zip(skins) {
        for (column, figure) in (0..).zip(figures(skin)) {
            let corner = Point::zero() + cell.component_mul(Size::new(column, row));
            figure.draw(1, corner, &mut canvas)?;
        }
    }
    Ok(canvas)
}
