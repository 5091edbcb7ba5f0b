//! Resizes and turns a part of a sheet, or draws a vector picture to the same size.

use std::borrow::Cow;

use gridsprite_model::limits::OutOfMemory;
use gridsprite_model::pixmap::{Area, Position, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::sprite::Pivot;
use gridsprite_model::transform::crop::Crop;
use gridsprite_model::transform::nearest::Nearest;
use gridsprite_model::transform::orient::Orient;
use gridsprite_model::transform::pad::pad;
use gridsprite_model::transform::smooth::smooth;
use gridsprite_model::transform::truecolor::truecolor;
use gridsprite_model::vector::{DrawError, Placement, Vector};

use crate::config::art::{Filter, Fit};
use crate::config::group::GroupConfig;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The size before it is turned.
    resize: Option<Size>,
    fit: Fit,
    filter: Option<Filter>,
    pub turn: Option<Orient>,
}

/// How a picture lies in the size that was asked for.
struct Fitting {
    /// The size of the whole picture, once scaled.
    scaled: Size,
    /// The part of that which shows.
    window: Area,
    /// Where the window goes.
    corner: Position,
}

/// How one side of a scaled drawing lies in whole pixels.
struct Side {
    /// The pixels that it shows in.
    pixels: usize,
    /// Where it starts, from the first of those. Below 0, its ends are cut off.
    start: f32,
}

impl Side {
    /// Centres a length in the pixels that it needs, or in all the `room` if it needs more.
    fn of(length: f32, room: usize) -> Self {
        // A size in millimetres is rarely a whole number of pixels to the last digit.
        const TOLERANCE: f32 = 0.01;
        let needed = ((length - TOLERANCE).ceil() as usize).max(1);
        if needed > room {
            return Self {
                pixels: room,
                start: -((length - room as f32 + TOLERANCE) / 2.0).floor(),
            };
        }
        let spare = needed as f32 - length;
        Self { pixels: needed, start: if spare > TOLERANCE { spare / 2.0 } else { 0.0 } }
    }
}

impl Shape {
    /// Lists the shapes that a group asks for, each with what it adds to a sprite's name.
    pub fn all(config: &GroupConfig) -> Vec<(String, Self)> {
        let shape = Self {
            resize: config.resize.as_deref().copied(),
            fit: config.fit.as_deref().copied().unwrap_or_default(),
            filter: config.filter.as_deref().copied(),
            turn: config.rotate,
        };
        let Some(sides) = &config.sizes else { return vec![(String::new(), shape)] };
        let square = |side: usize| {
            (format!("-{side}"), Self { resize: Some(Size { width: side, height: side }), ..shape })
        };
        sides.iter().map(|side| square(side.0)).collect()
    }

    /// What a picture of this size comes to.
    pub fn size(self, size: Size) -> Size {
        let resized = self.resize.unwrap_or(size);
        self.turn.map_or(resized, |turn| turn.size(resized))
    }

    /// Where a pixel of the sheet is, once this area of it has been shaped.
    pub fn pivot(self, pivot: Pivot, area: Area) -> Option<Pivot> {
        let target = self.resize.unwrap_or(area.size);
        let Fitting { scaled, window, corner } = self.fitting(area.size, target);
        let along = |at: i16, start: usize, before: usize, after: usize| {
            (i64::from(at) - start as i64).saturating_mul(after as i64).div_euclid(before as i64)
        };
        let x = along(pivot.x, area.corner.x, area.size.width, scaled.width)
            - window.corner.x as i64
            + corner.x as i64;
        let y = along(pivot.y, area.corner.y, area.size.height, scaled.height)
            - window.corner.y as i64
            + corner.y as i64;
        let (x, y) = self.turn.map_or((x, y), |turn| turn.point(target, x, y));
        Some(Pivot { x: x.try_into().ok()?, y: y.try_into().ok()? })
    }

    pub fn apply(self, sheet: &Raster, area: Area) -> Result<Raster, OutOfMemory> {
        let raster = match self.resize {
            // A whole photo is too large to copy on its way.
            Some(target) if area.size == sheet.size() => self.resized(sheet, target)?,
            Some(target) => self.resized(&sheet.rearranged(&Crop(area))?, target)?,
            None => sheet.rearranged(&Crop(area))?,
        };
        self.turned(raster)
    }

    /// Draws part of a vector picture in this shape. Its proportions are kept exactly, so where a
    /// side does not come to whole pixels, the last part of a pixel at each end stays clear.
    pub fn draw(self, vector: &dyn Vector, area: Area) -> Result<Raster, DrawError> {
        let target = self.resize.unwrap_or(area.size);
        let sides = |size: Size| [size.width as f32, size.height as f32];
        let is_whole = area == Area::whole(vector.size());
        let [width, height] = if is_whole { vector.exact_size() } else { sides(area.size) };
        let (across, down) = (target.width as f32 / width, target.height as f32 / height);
        let scale = match self.fit {
            Fit::Stretch => [across, down],
            Fit::Contain => [across.min(down); 2],
            Fit::Cover => [across.max(down); 2],
        };
        let x = Side::of(width * scale[0], target.width);
        let y = Side::of(height * scale[1], target.height);
        let placement = Placement {
            scale,
            offset: [
                x.start - area.corner.x as f32 * scale[0],
                y.start - area.corner.y as f32 * scale[1],
            ],
            margin: [x.start.max(0.0), y.start.max(0.0)],
        };
        let shown = Size { width: x.pixels, height: y.pixels };
        let drawn = vector.draw(placement, shown)?;
        let is_blank = drawn.find(|[.., alpha]| alpha > 0).is_none();
        if let Some(error) = vector.blank_error(target).filter(|_| is_whole && is_blank) {
            return Err(DrawError::Refused(error));
        }
        Ok(self.turned(pad(Raster::Rgba(drawn), Area::centered(shown, target).corner, target)?)?)
    }

    fn turned(self, raster: Raster) -> Result<Raster, OutOfMemory> {
        match &self.turn {
            Some(turn) => raster.rearranged(turn),
            None => Ok(raster),
        }
    }

    fn resized(self, raster: &Raster, target: Size) -> Result<Raster, OutOfMemory> {
        let size = raster.size();
        let Fitting { scaled, window, corner } = self.fitting(size, target);
        let is_whole_enlargement =
            scaled.width.is_multiple_of(size.width) && scaled.height.is_multiple_of(size.height);
        let default = if is_whole_enlargement { Filter::Nearest } else { Filter::Smooth };
        let shown = match self.filter.unwrap_or(default) {
            Filter::Nearest => raster.rearranged(&Nearest { scaled, window })?,
            Filter::Smooth => {
                let colors = match raster {
                    Raster::Rgba(colors) => Cow::Borrowed(colors),
                    Raster::Indexed(_) => Cow::Owned(truecolor(raster.clone())?),
                };
                Raster::Rgba(smooth(&colors, scaled, window)?)
            }
        };
        pad(shown, corner, target)
    }

    fn fitting(self, size: Size, target: Size) -> Fitting {
        let in_proportion =
            |side: usize, new: usize, old: usize| ((side * new + old / 2) / old).max(1);
        let as_wide =
            Size { height: in_proportion(size.height, target.width, size.width), ..target };
        let as_tall =
            Size { width: in_proportion(size.width, target.height, size.height), ..target };
        let is_wider = size.width * target.height > size.height * target.width;
        let scaled = match (self.fit, is_wider) {
            (Fit::Stretch, _) => target,
            (Fit::Contain, true) | (Fit::Cover, false) => as_wide,
            (Fit::Contain, false) | (Fit::Cover, true) => as_tall,
        };
        let shown = Size {
            width: scaled.width.min(target.width),
            height: scaled.height.min(target.height),
        };
        Fitting {
            scaled,
            window: Area::centered(shown, scaled),
            corner: Area::centered(shown, target).corner,
        }
    }
}
