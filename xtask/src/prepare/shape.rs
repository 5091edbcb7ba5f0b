//! A part of a sheet in, and that part resized and turned out.

use std::borrow::Cow;

use crate::config::art::{Filter, Fit};
use crate::config::group::GroupConfig;
use crate::limits::OutOfMemory;
use crate::model::pixmap::{Area, Position, Size};
use crate::model::raster::Raster;
use crate::model::sprite::Pivot;
use crate::model::vector::Vector;
use crate::transform::crop::Crop;
use crate::transform::nearest::Nearest;
use crate::transform::orient::Orient;
use crate::transform::pad::pad;
use crate::transform::smooth::smooth;
use crate::transform::truecolor::truecolor;

#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    /// The size before it is turned.
    resize: Option<Size>,
    fit: Fit,
    filter: Option<Filter>,
    pub turn: Option<Orient>,
}

/// How a picture lies in the size that was asked for.
struct Fitting {
    /// That of the whole picture.
    scaled: Size,
    /// The part of that which shows.
    window: Area,
    /// Where the window goes.
    corner: Position,
}

impl Shape {
    /// Each that a group asks for, with what it adds to a sprite's name.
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

    /// The same for a picture that can be drawn at any size, and so needs no filter.
    pub fn draw(self, vector: &dyn Vector, area: Area) -> Result<Raster, OutOfMemory> {
        let target = self.resize.unwrap_or(area.size);
        let Fitting { scaled, window, corner } = self.fitting(area.size, target);
        self.turned(pad(Raster::Rgba(vector.draw(area, scaled, window)?), corner, target)?)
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
