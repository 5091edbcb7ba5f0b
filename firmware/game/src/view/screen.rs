//! Keeps the panel equal to the latest view, without a copy of its pixels.

use assets::Color;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::damage::Damage;
use super::strip::Strip;
use super::whole::View;
use crate::layout::SCREEN;

/// The size of the strip buffer: ten rows of the screen, or more rows of a narrower area.
const STRIP_PIXELS: u32 = 10 * SCREEN.size.width;

pub(crate) struct Screen {
    /// What the panel shows, if that is known.
    shown: Option<View>,
}

impl Screen {
    pub const fn new() -> Self {
        Self { shown: None }
    }

    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn show<D: DrawTarget<Color = Color>>(
        &mut self,
        view: View,
        display: &mut D,
    ) -> Result<(), D::Error> {
        for &region in view.layout().regions {
            let mut damage = Damage::new(region);
            match &self.shown {
                Some(old) => view.compare(old, &mut damage),
                None => damage.add(region),
            }
            send(&view, &mut damage, display).inspect_err(|_| self.forget())?;
        }
        self.shown = Some(view);
        Ok(())
    }
}

/// Paints each damaged area a strip at a time, and sends it to the display.
fn send<D: DrawTarget<Color = Color>>(
    view: &View,
    damage: &mut Damage,
    display: &mut D,
) -> Result<(), D::Error> {
    let mut buffer = [Color::default(); STRIP_PIXELS as usize];
    while let Some(mut left) = damage.take() {
        while left.size.height > 0 {
            let rows = left.size.height.min(STRIP_PIXELS / left.size.width);
            let area = Rectangle::new(left.top_left, Size::new(left.size.width, rows));
            let pixels = &mut buffer[..(area.size.width * rows) as usize];
            view.paint(&mut Strip::new(area, pixels));
            display.fill_contiguous(&area, pixels.iter().copied())?;
            left.top_left.y += rows as i32;
            left.size.height -= rows;
        }
    }
    Ok(())
}
