//! A map, a camera and a moment in, and the part that a target shows out.

use embedded_graphics::Drawable;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::block::rgb565;
use super::buffer::PixelBuffer;
use super::cell::Cell;
use super::image::SpriteImage;
use super::object::Object;
use super::pass::{Pass, Slice, Tile, Visitor};
use super::pixel_format::PixelFormat;
use super::plane::{Content, Plane};
use super::stamp::{self, Stamper};
use super::tileset::{Tileset, image_of};

/// A panel cannot be read, so layers are put together on the stack, in patches of so many pixels.
const PATCH: u32 = 512;
const TALLEST_PATCH: u32 = 16;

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
        self.paint(&Stamper::new(self.inks), buffer);
    }

    #[inline(always)]
    fn shows(&self, plane: &Plane<'_>) -> bool {
        match self.layer {
            None => plane.content == Content::Tiles,
            Some(layer) => plane.layer == layer && plane.content != Content::Values,
        }
    }

    #[inline(always)]
    fn passes(&self, area: Rectangle) -> impl Iterator<Item = Pass<'a>> + '_ {
        let mut planes = self.planes;
        core::iter::from_fn(move || {
            Pass::next(&mut planes, |plane| self.shows(plane), area, self.camera)
        })
    }

    /// Says whether it has painted every pixel.
    #[inline(never)]
    fn paint<F: PixelFormat<Color = S::Color>>(
        &self,
        stamper: &Stamper<'_, F>,
        buffer: &mut PixelBuffer<'_, F>,
    ) -> bool {
        let area = buffer.bounding_box();
        if area.is_zero_sized() {
            return true;
        }
        let start = buffer.index(area.top_left);
        let mut brush = Brush {
            view: self,
            stamper,
            buffer,
            area,
            start,
            background: self.background,
            has_gaps: false,
        };
        let mut is_covered = self.background.is_some();
        for pass in self.passes(area) {
            pass.run::<S>(area, self.ms, &mut brush);
            is_covered |= !brush.has_gaps;
            (brush.background, brush.has_gaps) = (None, false);
        }
        if let Some(color) = brush.background {
            buffer.fill(area, color);
        }
        is_covered
    }

    /// Draws tile by tile, since what is behind them is the target's own and must stay.
    fn send<D: DrawTarget<Color = S::Color>>(
        &self,
        area: Rectangle,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let mut sender = Sender { view: self, target, area, result: Ok(()) };
        for pass in self.passes(area) {
            pass.run::<S>(area, self.ms, &mut sender);
        }
        sender.result
    }

    /// The size of a patch at this point. It ends where cells of the lowest plane do, if it can.
    fn patch_at(&self, top_left: Point, room: Size) -> Size {
        let lowest = self.planes.iter().find(|plane| self.shows(plane));
        let (cell, inset) = lowest.map_or(([1, 1], [0, 0]), |plane| {
            (
                plane.cell.map(u32::from),
                plane.locate(top_left, self.camera).map(|spot| spot.inset as u32),
            )
        });
        let along = |axis: usize, most: u32| match (inset[axis] + most) % cell[axis] {
            past_an_edge if past_an_edge < most => most - past_an_edge,
            _ => most,
        };
        let height = along(1, TALLEST_PATCH).min(room.height);
        Size::new(along(0, PATCH / height).min(room.width), height)
    }
}

/// Where part of a cell is on the target, and where the whole cell starts.
#[inline(always)]
fn place(area: Rectangle, [x, y]: [Slice; 2]) -> (Rectangle, Point) {
    let top_left = area.top_left + Size::new(x.start as u32, y.start as u32);
    let part = Rectangle::new(top_left, Size::new(x.count as u32, y.count as u32));
    (part, top_left - Size::new(x.inset as u32, y.inset as u32))
}

struct Brush<'a, 'b, S: Tileset, F: PixelFormat> {
    view: &'a MapView<'a, S>,
    stamper: &'a Stamper<'a, F>,
    buffer: &'a mut PixelBuffer<'b, F>,
    area: Rectangle,
    /// The index of the area's first pixel.
    start: usize,
    /// Only the lowest pass has one.
    background: Option<S::Color>,
    has_gaps: bool,
}

impl<S: Tileset, F: PixelFormat<Color = S::Color>> Visitor for Brush<'_, '_, S, F> {
    #[inline(always)]
    fn bare(&mut self, part: [Slice; 2]) {
        self.has_gaps = true;
        if let Some(color) = self.background {
            self.buffer.fill(place(self.area, part).0, color);
        }
    }

    #[inline(always)]
    fn tile(&mut self, tile: &Tile, part @ [x, y]: [Slice; 2]) {
        if stamp::takes(tile) {
            let pitch = self.buffer.width;
            return self.stamper.stamp(
                tile,
                part,
                self.buffer.pixels,
                self.start + y.start * pitch + x.start,
                pitch,
            );
        }
        let (shown, top_left) = place(self.area, part);
        image_of::<S>(tile.cell, self.view.ms, self.view.inks).paint_within(
            self.buffer,
            top_left,
            shown,
        );
    }
}

struct Sender<'a, S: Tileset, D: DrawTarget> {
    view: &'a MapView<'a, S>,
    target: &'a mut D,
    area: Rectangle,
    result: Result<(), D::Error>,
}

impl<S: Tileset, D: DrawTarget<Color = S::Color>> Visitor for Sender<'_, S, D> {
    fn bare(&mut self, _: [Slice; 2]) {}

    fn tile(&mut self, tile: &Tile, part: [Slice; 2]) {
        if self.result.is_ok() {
            let (shown, top_left) = place(self.area, part);
            self.result = image_of::<S>(tile.cell, self.view.ms, self.view.inks).draw_within(
                self.target,
                top_left,
                &shown,
            );
        }
    }
}

impl<S: Tileset> Drawable for MapView<'_, S> {
    type Color = S::Color;
    type Output = ();

    fn draw<D: DrawTarget<Color = S::Color>>(&self, target: &mut D) -> Result<(), D::Error> {
        let mut colors: [S::Color; PATCH as usize] = [rgb565([0, 0]).into(); _];
        let stamper = Stamper::new(self.inks);
        let whole = target.bounding_box();
        let mut done = Size::zero();
        while done.height < whole.size.height && whole.size.width > 0 {
            let top_left = whole.top_left + done;
            let patch = Rectangle::new(top_left, self.patch_at(top_left, whole.size - done));
            let Size { width, height } = patch.size;
            let colors = &mut colors[..(width * height) as usize];
            if self.paint(&stamper, &mut PixelBuffer::new(colors, width as usize).at(top_left)) {
                target.fill_contiguous(&patch, colors.iter().copied())?;
            } else {
                self.send(patch, target)?;
            }
            done.width += width;
            if done.width == whole.size.width {
                done = Size::new(0, done.height + height);
            }
        }
        Ok(())
    }
}
