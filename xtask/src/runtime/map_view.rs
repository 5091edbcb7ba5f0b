//! A map, a camera and a moment in, and the part that a target shows out.
//!
//! The target is cut into patches, each of which lies within one cell of every plane. A patch is
//! drawn from its topmost opaque tile up, so whatever that tile hides costs nothing.

use core::convert::Infallible;

use embedded_graphics::Drawable;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::block::rgb565;
use super::buffer::PixelBuffer;
use super::cell::Cell;
use super::image::SpriteImage;
use super::inks::Blend;
use super::object::Object;
use super::pixel_format::PixelFormat;
use super::plane::{Content, Plane};
use super::tileset::{Tileset, image_of};

/// The longest side of a patch on its way to a panel. Stacked tiles are put together in a square
/// of this size on the stack, since a panel cannot be read.
const PATCH: u32 = 16;

/// A map as a camera sees it at one moment: a `Drawable` that fills its target.
#[derive(Clone, Copy, Debug)]
pub struct MapView<'a, S: Tileset> {
    planes: &'a [Plane<'a>],
    inks: &'a [S::Color],
    camera: Point,
    ms: u32,
    layer: Option<u8>,
    background: Option<S::Color>,
}

/// A tile, and where it starts on the target.
#[derive(Clone, Copy)]
struct Tile<'a, C> {
    image: SpriteImage<'a, C>,
    top_left: Point,
}

/// A rectangle of the target, and the tiles that show in it.
struct Patch<'a, C> {
    area: Rectangle,
    /// The topmost opaque tile, if it has one.
    ground: Option<Tile<'a, C>>,
    /// From the lowest to the highest of the planes that have a tile above that.
    above: &'a [Plane<'a>],
}

impl<'a, S: Tileset> MapView<'a, S> {
    pub(super) fn new(planes: &'a [Plane<'a>], inks: &'a [S::Color]) -> Self {
        Self { planes, inks, camera: Point::zero(), ms: 0, layer: None, background: None }
    }

    /// With this point of the map at the target's origin.
    #[must_use]
    pub fn camera(self, top_left: Point) -> Self {
        Self { camera: top_left, ..self }
    }

    /// With its animated tiles as they are after so many milliseconds.
    #[must_use]
    pub fn at_ms(self, ms: u32) -> Self {
        Self { ms, ..self }
    }

    /// Only this layer, even if it is hidden.
    #[must_use]
    pub fn layer(self, layer: S::Layer) -> Self {
        Self { layer: Some(layer.into()), ..self }
    }

    /// With this colour wherever no opaque tile is, so that every pixel is drawn, and only once.
    #[must_use]
    pub fn over(self, background: S::Color) -> Self {
        Self { background: Some(background), ..self }
    }

    /// In other colours, one for each pixel value.
    ///
    /// # Panics
    ///
    /// If there are fewer than its skin has.
    #[must_use]
    pub fn with_inks(self, inks: &'a [S::Color]) -> Self {
        Self { inks: &inks[..self.inks.len()], ..self }
    }

    /// The tile that an object shows, if it is a tile object.
    pub fn image_of(&self, object: &Object<S>) -> Option<SpriteImage<'a, S::Color>> {
        Some(image_of::<S>(Cell::from_word(object.tile)?, self.ms, self.inks))
    }

    /// Draws the part that a buffer holds. This is the quickest way to draw.
    pub fn draw_into<F: PixelFormat<Color = S::Color>>(&self, buffer: &mut PixelBuffer<'_, F>) {
        let Ok(()) = self.for_each_patch::<Infallible>(buffer.bounding_box(), u32::MAX, |patch| {
            self.paint(patch, buffer);
            Ok(())
        });
    }

    #[inline(always)]
    fn shows(&self, plane: &Plane<'_>) -> bool {
        match self.layer {
            None => plane.content == Content::Tiles,
            Some(layer) => plane.layer == layer && plane.content != Content::Values,
        }
    }

    /// Goes through an area in bands from the top, and through each band from the left.
    #[inline(always)]
    fn for_each_patch<E>(
        &self,
        area: Rectangle,
        longest: u32,
        mut visit: impl FnMut(&Patch<'a, S::Color>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut y = area.top_left.y;
        let mut rows_left = area.size.height;
        while rows_left > 0 {
            let shown = self.planes.iter().filter(|plane| self.shows(plane));
            let to_next_row = shown.map(|plane| plane.row_at(y, self.camera.y).left);
            let height = to_next_row.fold(rows_left.min(longest), u32::min);

            let mut x = area.top_left.x;
            let mut columns_left = area.size.width;
            while columns_left > 0 {
                let largest = Size::new(columns_left.min(longest), height);
                let patch = self.patch(Rectangle::new(Point::new(x, y), largest));
                visit(&patch)?;
                x = x.wrapping_add_unsigned(patch.area.size.width);
                columns_left -= patch.area.size.width;
            }
            y = y.wrapping_add_unsigned(height);
            rows_left -= height;
        }
        Ok(())
    }

    /// The widest that starts where `area` does, and lies within it.
    #[inline(always)]
    fn patch(&self, mut area: Rectangle) -> Patch<'a, S::Color> {
        let mut ground = None;
        let mut above = 0..0;
        for (index, plane) in self.planes.iter().enumerate().rev() {
            let Some(tile) = self.tile(plane, &mut area) else { continue };
            if !tile.image.bitmap.layout.transparent {
                ground = Some(tile);
                break;
            }
            above = index..above.end.max(index + 1);
        }
        Patch { area, ground, above: &self.planes[above] }
    }

    /// The tile that a plane has where an area starts. The area is narrowed to that cell.
    #[inline(always)]
    fn tile(&self, plane: &Plane<'_>, area: &mut Rectangle) -> Option<Tile<'a, S::Color>> {
        if !self.shows(plane) {
            return None;
        }
        let column = plane.column_at(area.top_left.x, self.camera.x);
        let row = plane.row_at(area.top_left.y, self.camera.y);
        area.size.width = area.size.width.min(column.left);
        let (word, top_left) = plane.word_at(area.top_left, column, row);
        Some(Tile { image: image_of::<S>(Cell::from_word(word)?, self.ms, self.inks), top_left })
    }

    /// Those of a patch that are not opaque, from the bottom up.
    #[inline(always)]
    fn tiles_above(
        &self,
        patch: &Patch<'a, S::Color>,
    ) -> impl Iterator<Item = Tile<'a, S::Color>> + use<'_, 'a, S> {
        let mut area = patch.area;
        patch.above.iter().filter_map(move |plane| self.tile(plane, &mut area))
    }

    #[inline(always)]
    fn paint<F: PixelFormat<Color = S::Color>>(
        &self,
        patch: &Patch<'a, S::Color>,
        buffer: &mut PixelBuffer<'_, F>,
    ) {
        match (&patch.ground, self.background) {
            (Some(tile), _) => tile.paint(patch.area, buffer),
            (None, Some(color)) => buffer.fill(patch.area, color),
            (None, None) => {}
        }
        for tile in self.tiles_above(patch) {
            tile.paint(patch.area, buffer);
        }
    }
}

impl<C: Blend> Tile<'_, C> {
    #[inline(never)]
    fn paint<F: PixelFormat<Color = C>>(&self, area: Rectangle, buffer: &mut PixelBuffer<'_, F>) {
        self.image.paint_within(buffer, self.top_left, area);
    }

    fn send<D: DrawTarget<Color = C>>(
        &self,
        area: &Rectangle,
        target: &mut D,
    ) -> Result<(), D::Error> {
        self.image.draw_within(target, self.top_left, area)
    }
}

impl<S: Tileset> Drawable for MapView<'_, S> {
    type Color = S::Color;
    type Output = ();

    fn draw<D: DrawTarget<Color = S::Color>>(&self, target: &mut D) -> Result<(), D::Error> {
        let mut colors: [S::Color; (PATCH * PATCH) as usize] = [rgb565([0, 0]).into(); _];
        self.for_each_patch(target.bounding_box(), PATCH, |patch| {
            let area = &patch.area;
            match (&patch.ground, self.background, patch.above) {
                (Some(tile), _, []) if tile.image.pose.keeps_rows() => tile.send(area, target),
                (None, Some(color), []) => target.fill_solid(area, color),
                // What is behind these is the target's own, so only their drawn pixels may go.
                (None, None, _) => {
                    self.tiles_above(patch).try_for_each(|tile| tile.send(area, target))
                }
                _ => {
                    let Size { width, height } = area.size;
                    let colors = &mut colors[..(width * height) as usize];
                    self.paint(
                        patch,
                        &mut PixelBuffer::new(colors, width as usize).at(area.top_left),
                    );
                    target.fill_contiguous(area, colors.iter().copied())
                }
            }
        })
    }
}
