//! Detects collisions between two images, pixel by pixel.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::primitives::Rectangle;

use super::image::SpriteImage;
use super::reader::FrameReader;
use super::view::View;

impl<C> SpriteImage<'_, C> {
    /// Returns whether this image and `other` draw on any of the same pixels, with their top left
    /// corners at these points.
    pub fn overlaps(
        &self,
        top_left: Point,
        other: &SpriteImage<'_, C>,
        other_top_left: Point,
    ) -> bool {
        let Some(common) = View::new(self, top_left, Rectangle::new(other_top_left, other.size()))
        else {
            return false;
        };
        if !self.bitmap.layout.transparent && !other.bitmap.layout.transparent {
            return true;
        }
        let shift = top_left - other_top_left;
        let rows = common.y.start as i32..common.y.end as i32;
        let columns = common.x.start as i32..common.x.end as i32;
        let mut points = rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y)));
        FrameReader::with(&self.bitmap, |ours| {
            FrameReader::with(&other.bitmap, |theirs| {
                points.any(|point| self.draws(ours, point) && other.draws(theirs, point + shift))
            })
        })
    }

    #[inline]
    fn draws(&self, reader: &mut FrameReader<'_>, point: Point) -> bool {
        let is_opaque = !self.bitmap.layout.transparent;
        self.source(point).is_some_and(|(x, y)| is_opaque || reader.is_drawn(x, y))
    }
}
