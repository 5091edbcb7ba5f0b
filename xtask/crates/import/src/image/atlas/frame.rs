//! Cuts one frame out of an atlas's page, and undoes the packer's padding, rotation and trimming.

use gridsprite_model::color::TRANSPARENT;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::{Area, Pixmap, Position, Size};
use gridsprite_model::raster::{Raster, truecolor};
use gridsprite_model::transform::geometry::{Crop, Orient, pad};

use super::json::{AtlasFrame, TrimRect};

impl AtlasFrame {
    /// Returns the width of the transparent border that Aseprite's inner padding adds on each side.
    /// An export is known to be Aseprite's by its durations, which no other packer writes.
    fn padding(&self) -> u16 {
        let Some(TrimRect { w: Some(width), h: Some(height), .. }) = self.sprite_source_size else {
            return 0;
        };
        match (self.frame.w.checked_sub(width), self.frame.h.checked_sub(height)) {
            (Some(across), Some(down))
                if self.duration.is_some() && across == down && across % 2 == 0 =>
            {
                across / 2
            }
            _ => 0,
        }
    }

    /// Returns the size of the packed pixels, upright and without padding.
    fn packed_size(&self) -> Size {
        let border = 2 * self.padding();
        Size { width: (self.frame.w - border).into(), height: (self.frame.h - border).into() }
    }

    /// Returns the area that the frame takes on its page. A rotated frame lies a quarter turn
    /// clockwise, though the JSON gives its size upright.
    fn on_page(&self) -> Area {
        let start = |edge: u16| usize::from(edge) + usize::from(self.padding());
        let size = if self.rotated { self.packed_size().transposed() } else { self.packed_size() };
        Area { corner: Position { x: start(self.frame.x), y: start(self.frame.y) }, size }
    }

    /// Returns the frame's size before its transparent edges were trimmed, or `None` if they were
    /// not. The sizes are compared, because some packers leave `trimmed` out.
    fn untrimmed_size(&self) -> Option<Size> {
        let source = self.source_size.filter(|_| self.trimmed != Some(false))?;
        let (source, packed) =
            (Size { width: source.w.into(), height: source.h.into() }, self.packed_size());
        (packed.width < source.width || packed.height < source.height).then_some(source)
    }

    pub fn full_size(&self) -> Size {
        self.untrimmed_size().unwrap_or(self.packed_size())
    }

    /// Returns where the packed pixels belong in the untrimmed frame.
    fn in_full_frame(&self) -> Area {
        let trim = self.sprite_source_size.as_ref().filter(|_| self.untrimmed_size().is_some());
        let (x, y) = trim.map_or((0, 0), |trim| (trim.x.into(), trim.y.into()));
        Area { corner: Position { x, y }, size: self.packed_size() }
    }

    /// Checks whether the frame needs transparent pixels that are not on its page.
    pub fn needs_transparency(&self) -> bool {
        self.untrimmed_size().is_some() || !self.triangles.is_empty()
    }

    /// Estimates the cost of cutting the frame, in pixels. Each triangle of a mesh counts as a
    /// column.
    pub fn cost(&self) -> u64 {
        self.full_size().area() as u64
            + self.triangles.len() as u64 * self.on_page().size.height as u64
    }

    /// Describes what is wrong with the frame on a page of this size, if anything is.
    pub fn problem(&self, page: Size) -> Option<String> {
        let (on_page, in_full, full) = (self.on_page(), self.in_full_frame(), self.full_size());
        Some(if on_page.size.area() == 0 {
            "has no pixels".to_owned()
        } else if !on_page.fits_in(page) {
            format!("is {on_page}, which passes the edge of a picture of {page}")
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

    pub fn cut(&self, page: &Raster) -> Result<Raster, OutOfMemory> {
        let mut raster = page.rearranged(&Crop(self.on_page()))?;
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
        let Area { corner, size } = self.on_page();
        let colors = truecolor(cropped)?;
        let mut kept = Pixmap::filled(size, TRANSPARENT)?;
        let rows = kept.pixels_mut().chunks_mut(size.width).zip(colors.rows());
        for (y, (kept, colors)) in (corner.y..).zip(rows) {
            for triangle in &self.triangles {
                let corners = triangle.map(|number| self.corners[number]);
                let Some((left, right)) = scanline_span(corners, y as f64 + 0.5) else { continue };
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

/// Returns the x at which a horizontal line enters a triangle, and the x at which it leaves.
fn scanline_span([a, b, c]: [[f64; 2]; 3], y: f64) -> Option<(f64, f64)> {
    let crossed =
        [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    let mut places =
        crossed.map(|(from, to)| from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1]));
    let (one, other) = (places.next()?, places.next()?);
    Some((one.min(other), one.max(other)))
}
