//! Pictures of what the panel will show, drawn from the packed bytes through the runtime.

pub(crate) mod board;
mod canvas;
pub(crate) mod fen;
pub(crate) mod sheet;
pub(crate) mod terminal;

use std::ops::Range;

pub(crate) use canvas::{Canvas, TooLarge};
use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

use crate::load::manifest::FULL_COLOR;
use crate::model::display::Display;
use crate::pack::{PackedFrame, PackedSprite};
use crate::resolve::{Group, Theme};
use crate::runtime::SpriteImage;

/// A frame and the colour of each of its pixel values.
struct Figure<'a> {
    frame: &'a PackedFrame,
    inks: Vec<Rgb888>,
    display: Display,
}

impl<'a> Figure<'a> {
    fn new(frame: &'a PackedFrame, group: &Group, skin: usize, theme: &Theme) -> Self {
        let inks =
            theme.shown_inks(group, skin).into_iter().map(|ink| ink.unwrap_or_default().into());
        Self { frame, inks: inks.collect(), display: theme.display }
    }

    fn image(&self) -> SpriteImage<'_, Rgb888> {
        SpriteImage::new(self.frame.bitmap(), &self.inks)
    }

    /// The largest whole factor at which it fits a square with this `side`; at least 1.
    fn factor_within(&self, side: u32) -> u16 {
        let size = self.image().size();
        (side / size.width.max(size.height)).max(1) as u16
    }

    fn draw(&self, factor: u16, top_left: Point, canvas: &mut Canvas) {
        let image = self.image().scaled(factor);
        if self.frame.bitmap().bpp != FULL_COLOR || self.display == Display::RGB565 {
            let Ok(()) = Image::new(&image, top_left).draw(canvas);
            return;
        }
        // Full colour is stored as RGB565, and becomes the display's own as it is drawn.
        let Ok(()) = canvas.draw_iter(image.bounding_box().points().filter_map(|point| {
            Some(Pixel(top_left + point, self.display.show(image.pixel(point)?.into()).into()))
        }));
    }
}

/// One frame at its own size, on transparency.
pub(crate) fn frame(
    frame: &PackedFrame,
    group: &Group,
    skin: usize,
    theme: &Theme,
) -> Result<Canvas, TooLarge> {
    let figure = Figure::new(frame, group, skin, theme);
    let mut canvas = Canvas::new(figure.image().size())?;
    figure.draw(1, Point::zero(), &mut canvas);
    Ok(canvas)
}

/// A sprite's frames side by side in equal cells, with a row for each of these skins.
pub(crate) fn strip(
    sprite: &PackedSprite<'_>,
    group: &Group,
    skins: Range<usize>,
    theme: &Theme,
) -> Result<Canvas, TooLarge> {
    let sizes = sprite.frames.iter().map(|frame| frame.bitmap().size());
    let cell = sizes.fold(Size::zero(), Size::component_max);
    let (columns, rows) = (sprite.frames.len() as u64, skins.len() as u64);
    TooLarge::check(columns * u64::from(cell.width), rows * u64::from(cell.height))?;
    let mut canvas = Canvas::new(cell.component_mul(Size::new(columns as u32, rows as u32)))?;
    for (row, skin) in (0..).zip(skins) {
        for (column, frame) in (0..).zip(&sprite.frames) {
            let corner = Point::zero() + cell.component_mul(Size::new(column, row));
            Figure::new(frame, group, skin, theme).draw(1, corner, &mut canvas);
        }
    }
    Ok(canvas)
}
