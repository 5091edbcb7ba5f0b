//! Cuts one frame out of an atlas's sheet, and gives it back its shape from before it was packed.

use gridsprite_model::color::TRANSPARENT;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::{Area, Pixmap, Position, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::crop::Crop;
use gridsprite_model::transform::orient::Orient;
use gridsprite_model::transform::pad::pad;
use gridsprite_model::transform::truecolor::truecolor;

use super::json::Entry;

impl Entry {
    /// Returns the transparent border that Aseprite's inner padding adds to each side of `frame`.
    /// Only Aseprite writes durations.
    fn padding(&self) -> u16 {
        let extra = self.sprite_source_size.as_ref().and_then(|trim| {
            Some((self.frame.w.checked_sub(trim.w?)?, self.frame.h.checked_sub(trim.h?)?))
        });
        match extra {
            Some((across, down))
                if self.duration.is_some() && across == down && across % 2 == 0 =>
            {
                across / 2
            }
            _ => 0,
        }
    }

    /// Returns the size of what was packed, upright.
    fn packed_size(&self) -> Size {
        let border = 2 * self.padding();
        Size { width: (self.frame.w - border).into(), height: (self.frame.h - border).into() }
    }

    /// A rotated frame lies a quarter turn clockwise, but its size is given upright.
    fn in_sheet(&self) -> Area {
        let start = |edge: u16| usize::from(edge) + usize::from(self.padding());
        let size = if self.rotated { self.packed_size().transposed() } else { self.packed_size() };
        Area { corner: Position { x: start(self.frame.x), y: start(self.frame.y) }, size }
    }

    /// Returns its size from before transparent edges were trimmed off, if any were. Some packers
    /// leave `trimmed` out.
    fn untrimmed_size(&self) -> Option<Size> {
        let source = self.source_size.filter(|_| self.trimmed != Some(false))?;
        let (source, packed) =
            (Size { width: source.w.into(), height: source.h.into() }, self.packed_size());
        (packed.width < source.width || packed.height < source.height).then_some(source)
    }

    pub fn full_size(&self) -> Size {
        self.untrimmed_size().unwrap_or(self.packed_size())
    }

    fn in_full_frame(&self) -> Area {
        let trim = self.sprite_source_size.as_ref().filter(|_| self.untrimmed_size().is_some());
        let (x, y) = trim.map_or((0, 0), |trim| (trim.x.into(), trim.y.into()));
        Area { corner: Position { x, y }, size: self.packed_size() }
    }

    /// Whether it needs transparent pixels that are not on its sheet.
    pub fn is_filled_out(&self) -> bool {
        self.untrimmed_size().is_some() || !self.triangles.is_empty()
    }

    /// Estimates the pixels that cutting it goes through. Each triangle of a mesh counts as a column.
    pub fn work(&self) -> u64 {
        self.full_size().area() as u64
            + self.triangles.len() as u64 * self.in_sheet().size.height as u64
    }

    /// Says what is wrong with it on a sheet of this size, if anything is.
    pub fn fault(&self, sheet: Size) -> Option<String> {
        let (in_sheet, in_full, full) = (self.in_sheet(), self.in_full_frame(), self.full_size());
        Some(if in_sheet.size.area() == 0 {
            "has no pixels".to_owned()
        } else if !in_sheet.fits_in(sheet) {
            format!("is {in_sheet}, which passes the edge of a picture of {sheet}")
        } else if !in_full.fits_in(full) {
            format!("is {in_full}, which passes the edge of its `sourceSize` of {full}")
        } else if full.longer_side() > limits::SIDE {
            format!("is {full}, and the limit is {0} x {0}", limits::SIDE)
        } else if self.triangles.iter().flatten().any(|corner| *corner >= self.corners.len()) {
            "has a triangle with a corner that `verticesUV` lacks".to_owned()
        } else {
            return None;
        })
    }

    pub fn cut(&self, sheet: &Raster) -> Result<Raster, OutOfMemory> {
        let mut raster = sheet.rearranged(&Crop(self.in_sheet()))?;
        if !self.triangles.is_empty() {
            raster = self.within_mesh(raster)?;
        }
        if self.rotated {
            raster = raster.rearranged(&Orient::ANTICLOCKWISE)?;
        }
        pad(raster, self.in_full_frame().corner, self.full_size())
    }

    /// Keeps the pixels whose centres are in a triangle. Polygon packing puts parts of other frames
    /// in the rest of the rectangle.
    fn within_mesh(&self, cropped: Raster) -> Result<Raster, OutOfMemory> {
        let Area { corner, size } = self.in_sheet();
        let colors = truecolor(cropped)?;
        let mut kept = Pixmap::filled(size, TRANSPARENT)?;
        let rows = kept.pixels_mut().chunks_mut(size.width).zip(colors.rows());
        for (y, (kept, colors)) in (corner.y..).zip(rows) {
            for triangle in &self.triangles {
                let corners = triangle.map(|number| self.corners[number]);
                let Some((left, right)) = crossing(corners, y as f64 + 0.5) else { continue };
                let column = |x: f64| ((x - corner.x as f64) as usize).min(size.width);
                let columns = column((left - 0.5).ceil())..column((right + 0.5).floor());
                if !columns.is_empty() {
                    kept[columns.clone()].copy_from_slice(&colors[columns]);
                }
            }
        }
        Ok(Raster::Rgba(kept))
    }
}

/// Returns where a level line enters a triangle and where it leaves it.
fn crossing([a, b, c]: [[f64; 2]; 3], y: f64) -> Option<(f64, f64)> {
    let crossed =
        [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    let mut places =
        crossed.map(|(from, to)| from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1]));
    let (one, other) = (places.next()?, places.next()?);
    Some((one.min(other), one.max(other)))
}
