//! Resizes, flips and rotates a cut of a sheet, or renders a vector picture at the resulting size.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use gridsprite_import::image::slice::Edges;
use gridsprite_model::limits::OutOfMemory;
use gridsprite_model::pixmap::{Area, Position, Size};
use gridsprite_model::raster::{Raster, truecolor};
use gridsprite_model::sprite::Pivot;
use gridsprite_model::transform::geometry::{Crop, Orient, pad};
use gridsprite_model::transform::resize::{Nearest, smooth};
use gridsprite_model::vector::{DrawError, Vector, VectorPlacement};

use crate::config::art::{Filter, Fit};
use crate::config::group::GroupConfig;

/// How to resize a cut, and then flip and rotate it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reshape {
    /// The size before rotation.
    resize: Option<Size>,
    fit: Fit,
    filter: Option<Filter>,
    /// The width of a vector picture's lines.
    stroke: Option<f32>,
    pub orientation: Option<Orient>,
}

impl Hash for Reshape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { resize, fit, filter, stroke, orientation } = *self;
        let filter: Option<u8> = filter.map(|filter| filter as u8);
        (resize, fit as u8, filter, stroke.map(f32::to_bits), orientation).hash(state);
    }
}

/// How a picture is scaled, cropped and padded to reach the requested size.
struct Fitting {
    /// The size of the whole picture, once scaled.
    scaled: Size,
    /// The part of the scaled picture that shows.
    window: Area,
    /// The position of that part in the result.
    corner: Position,
}

/// How a scaled drawing maps onto whole pixels, along one axis.
struct Side {
    /// How many pixels the drawing touches.
    pixels: usize,
    /// The drawing's offset from the first pixel. It is negative if the ends are cropped.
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

impl Reshape {
    /// Lists a reshape for each size that a group asks for, with the suffix that it adds to a
    /// sprite's name.
    pub fn all(config: &GroupConfig) -> Vec<(String, Self)> {
        let reshape = Self {
            resize: config.resize.as_deref().copied(),
            fit: config.fit.as_deref().copied().unwrap_or_default(),
            filter: config.filter.as_deref().copied(),
            stroke: config.stroke.as_ref().map(|width| width.0 as f32),
            orientation: config.orientation(),
        };
        let Some(sides) = &config.sizes else { return vec![(String::new(), reshape)] };
        let square = |side: usize| {
            (
                format!("-{side}"),
                Self { resize: Some(Size { width: side, height: side }), ..reshape },
            )
        };
        sides.iter().map(|side| square(side.0)).collect()
    }

    /// Adds a last flip or turn.
    pub fn then(self, last: Orient) -> Self {
        Self { orientation: Some(self.orientation.map_or(last, |first| first.then(last))), ..self }
    }

    /// Returns the size of the result, for a picture of this size.
    pub fn size(self, size: Size) -> Size {
        let resized = self.resize.unwrap_or(size);
        self.orientation.map_or(resized, |orientation| orientation.size(resized))
    }

    /// Moves a pivot from sheet coordinates into the reshaped `area`. Returns `None` on overflow.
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
        let (x, y) = self.orientation.map_or((x, y), |orientation| orientation.point(target, x, y));
        Some(Pivot { x: x.try_into().ok()?, y: y.try_into().ok()? })
    }

    /// Moves a rectangle of a cut of this size into the result. It keeps at least one pixel.
    pub fn rectangle(self, edges: Edges, size: Size) -> Edges {
        let target = self.resize.unwrap_or(size);
        let Fitting { scaled, window, corner } = self.fitting(size, target);
        let along = |edge: i64, before: usize, after: usize| {
            (2 * edge * after as i64 + before as i64).div_euclid(2 * before as i64)
        };
        let x =
            |edge| along(edge, size.width, scaled.width) - window.corner.x as i64 + corner.x as i64;
        let y = |edge| {
            along(edge, size.height, scaled.height) - window.corner.y as i64 + corner.y as i64
        };
        let first = (x(edges.left), y(edges.top));
        let last = ((x(edges.right) - 1).max(first.0), (y(edges.bottom) - 1).max(first.1));
        let [one, other] = [first, last]
            .map(|(x, y)| self.orientation.map_or((x, y), |it| it.point(target, x, y)));
        Edges {
            left: one.0.min(other.0),
            top: one.1.min(other.1),
            right: one.0.max(other.0) + 1,
            bottom: one.1.max(other.1) + 1,
        }
    }

    pub fn apply(self, sheet: &Raster, area: Area) -> Result<Raster, OutOfMemory> {
        let raster = match self.resize {
            // Do not crop a whole sheet, since that would copy what may be a large photo.
            Some(target) if area.size == sheet.size() => self.resized(sheet, target)?,
            Some(target) => self.resized(&sheet.rearranged(&Crop(area))?, target)?,
            None => sheet.rearranged(&Crop(area))?,
        };
        self.oriented(raster)
    }

    /// Renders part of a vector picture. Its proportions are kept exactly, so if a side is not a
    /// whole number of pixels, the leftover fraction at each end stays transparent.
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
        let placement = VectorPlacement {
            scale,
            offset: [
                x.start - area.corner.x as f32 * scale[0],
                y.start - area.corner.y as f32 * scale[1],
            ],
            margin: [x.start.max(0.0), y.start.max(0.0)],
            stroke: self.stroke,
        };
        let shown = Size { width: x.pixels, height: y.pixels };
        let drawn = vector.draw(placement, shown)?;
        let is_blank = drawn.find(|[.., alpha]| alpha > 0).is_none();
        if let Some(error) = vector.blank_error(target).filter(|_| is_whole && is_blank) {
            return Err(DrawError::Refused(error));
        }
        Ok(self.oriented(pad(
            Raster::Rgba(drawn),
            Area::centered(shown, target).corner,
            target,
        )?)?)
    }

    fn oriented(self, raster: Raster) -> Result<Raster, OutOfMemory> {
        match &self.orientation {
            Some(orientation) => raster.rearranged(orientation),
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
