//! Draws the part of a map that a camera sees, into a buffer or onto a panel.

use embedded_graphics::Drawable;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::block::rgb565;
use super::buffer::PixelBuffer;
use super::cell::Cell;
use super::changes::Change;
use super::fade::{Fade, Faded};
use super::image::SpriteImage;
use super::object::Object;
use super::pixel_format::PixelFormat;
use super::plane::{Content, Plane};
use super::scene::Scene;
use super::stack::{CellSpan, CellVisitor, PlaneStack, TileFrame};
use super::tile_blit::{self, TileBlitter};
use super::tileset::{Tileset, image_of};

/// The size of the patches in which layers are composed on the stack, since a panel cannot be read
/// back.
const PATCH_PIXELS: u32 = 640;
const MAX_PATCH_ROWS: u32 = 16;

/// A map as a camera sees it at one moment: a `Drawable` that fills its target.
#[derive(Clone, Copy, Debug)]
pub struct MapView<'a, S: Tileset> {
    planes: &'a [Plane<'a>],
    changes: &'a [Change],
    inks: &'a [S::Color],
    /// The skin that a scene colours it with. It is `None` once the program has chosen its colours.
    skin: Option<S>,
    camera: Point,
    ms: u32,
    layer: Option<u8>,
    background: Option<S::Color>,
}

impl<'a, S: Tileset> MapView<'a, S> {
    pub(super) fn new(planes: &'a [Plane<'a>], inks: &'a [S::Color]) -> Self {
        Self {
            planes,
            changes: &[],
            inks,
            skin: None,
            camera: Point::zero(),
            ms: 0,
            layer: None,
            background: None,
        }
    }

    pub(super) fn with_changes(self, changes: &'a [Change]) -> Self {
        Self { changes, ..self }
    }

    /// Has a scene draw it in this skin, and in the scene's own theme.
    #[must_use]
    pub fn in_skin(self, skin: S) -> Self {
        Self { skin: Some(skin), ..self }
    }

    fn in_theme(self, theme: S::Theme) -> Self {
        Self { inks: self.skin.map_or(self.inks, |skin| skin.inks(theme)), ..self }
    }

    /// Moves the camera, so that this point of the map is at the target's origin.
    #[must_use]
    pub fn camera(self, top_left: Point) -> Self {
        Self { camera: top_left, ..self }
    }

    /// Shows animated tiles as they are after `ms` milliseconds.
    #[must_use]
    pub fn at_ms(self, ms: u32) -> Self {
        Self { ms, ..self }
    }

    /// Shows only this layer, even if it is hidden.
    #[must_use]
    pub fn layer(self, layer: S::Layer) -> Self {
        Self { layer: Some(layer.into()), ..self }
    }

    /// Fills with this colour wherever there is no opaque tile, so that every pixel is drawn, and
    /// only once.
    #[must_use]
    pub fn over(self, background: S::Color) -> Self {
        Self { background: Some(background), ..self }
    }

    /// Replaces the map's colours. `inks` has one for each pixel value.
    ///
    /// # Panics
    ///
    /// If there are fewer than its skin has.
    #[must_use]
    pub fn with_inks(self, inks: &'a [S::Color]) -> Self {
        Self { inks: &inks[..self.inks.len()], skin: None, ..self }
    }

    /// Returns the image of the tile that an object shows, if it is a tile object.
    pub fn image_of(&self, object: &Object<S>) -> Option<SpriteImage<'a, S::Color>> {
        Some(image_of::<S>(Cell::from_word(object.tile)?, self.ms, self.inks))
    }

    /// Draws the part that a buffer holds. This is the quickest way to draw.
    pub fn draw_into<F: PixelFormat<Color = S::Color>>(&self, buffer: &mut PixelBuffer<'_, F>) {
        self.compose(&TileBlitter::new(self.inks), buffer);
    }

    #[inline(always)]
    fn shows(&self, plane: &Plane<'_>) -> bool {
        match self.layer {
            None => plane.content == Content::Tiles,
            Some(layer) => plane.layer == layer && plane.content != Content::Values,
        }
    }

    /// Draws every shown layer into a buffer, and returns whether that covered all of its pixels.
    #[inline(never)]
    fn compose<F: PixelFormat<Color = S::Color>>(
        &self,
        blitter: &TileBlitter<'_, F>,
        buffer: &mut PixelBuffer<'_, F>,
    ) -> bool {
        let area = buffer.bounding_box();
        if area.is_zero_sized() {
            return true;
        }
        let start = buffer.index(area.top_left);
        let mut visitor = BufferVisitor {
            view: self,
            blitter,
            buffer,
            area,
            start,
            background: self.background,
            has_gaps: false,
        };
        let mut is_covered = self.background.is_some();
        let mut stack = PlaneStack::new(self.planes, self.changes);
        while stack.advance(|plane| self.shows(plane), area, self.camera) {
            stack.visit_cells::<S>(area, self.ms, &mut visitor);
            is_covered |= !visitor.has_gaps;
            (visitor.background, visitor.has_gaps) = (None, false);
        }
        if let Some(color) = visitor.background {
            buffer.fill(area, color);
        }
        is_covered
    }

    /// Draws tile by tile, leaving alone the target's pixels that show between and through them.
    fn draw_each_tile<D: DrawTarget<Color = S::Color>>(
        &self,
        area: Rectangle,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let mut visitor = TargetVisitor { view: self, target, area, result: Ok(()) };
        let mut stack = PlaneStack::new(self.planes, self.changes);
        while stack.advance(|plane| self.shows(plane), area, self.camera) {
            stack.visit_cells::<S>(area, self.ms, &mut visitor);
        }
        visitor.result
    }

    /// Chooses the size of the patch at a point. If it can, the patch ends on a cell boundary of
    /// the lowest plane.
    fn patch_at(&self, top_left: Point, room: Size) -> Size {
        let lowest = self.planes.iter().find(|plane| self.shows(plane));
        let (cell, inset) = lowest.map_or(([1, 1], [0, 0]), |plane| {
            (
                plane.cell.map(u32::from),
                plane.locate(top_left, self.camera).map(|position| position.inset as u32),
            )
        });
        let along = |axis: usize, most: u32| match (inset[axis] + most) % cell[axis] {
            past_an_edge if past_an_edge < most => most - past_an_edge,
            _ => most,
        };
        let height = along(1, MAX_PATCH_ROWS).min(room.height);
        Size::new(along(0, PATCH_PIXELS / height).min(room.width), height)
    }
}

impl<F: PixelFormat, T: Copy> Scene<PixelBuffer<'_, F>, T> {
    /// Draws a map, as `Map::seen_from` gives it.
    pub fn draw_map<S: Tileset<Theme = T, Color = F::Color>>(&mut self, view: MapView<'_, S>) {
        view.in_theme(self.theme).draw_into(&mut self.target);
    }
}

impl<D: DrawTarget<Color: Fade>, T: Copy> Scene<Faded<'_, D>, T> {
    /// Draws a map, as `Map::seen_from` gives it.
    pub fn draw_map<S: Tileset<Theme = T, Color = D::Color>>(
        &mut self,
        view: MapView<'_, S>,
    ) -> Result<(), D::Error> {
        view.in_theme(self.theme).draw(&mut self.target)
    }
}

/// Returns where the visible part of a cell is on the target, and where the whole cell starts.
#[inline(always)]
fn place(area: Rectangle, [x, y]: [CellSpan; 2]) -> (Rectangle, Point) {
    let top_left = area.top_left + Size::new(x.start as u32, y.start as u32);
    let part = Rectangle::new(top_left, Size::new(x.count as u32, y.count as u32));
    (part, top_left - Size::new(x.inset as u32, y.inset as u32))
}

/// Draws each cell of a stack into a buffer.
struct BufferVisitor<'a, 'b, S: Tileset, F: PixelFormat> {
    view: &'a MapView<'a, S>,
    blitter: &'a TileBlitter<'a, F>,
    buffer: &'a mut PixelBuffer<'b, F>,
    area: Rectangle,
    /// The index of the area's first pixel.
    start: usize,
    /// The colour for uncovered cells. Only the lowest stack has one.
    background: Option<S::Color>,
    has_gaps: bool,
}

impl<S: Tileset, F: PixelFormat<Color = S::Color>> CellVisitor for BufferVisitor<'_, '_, S, F> {
    #[inline(always)]
    fn uncovered(&mut self, part: [CellSpan; 2]) {
        self.has_gaps = true;
        if let Some(color) = self.background {
            self.buffer.fill(place(self.area, part).0, color);
        }
    }

    #[inline(always)]
    fn tile(&mut self, tile: &TileFrame, part @ [x, y]: [CellSpan; 2]) {
        if tile_blit::can_blit(tile) {
            let pitch = self.buffer.width;
            return self.blitter.blit(
                tile,
                part,
                self.buffer.pixels,
                self.start + y.start * pitch + x.start,
                pitch,
            );
        }
        let (shown, top_left) = place(self.area, part);
        image_of::<S>(tile.cell, self.view.ms, self.view.inks).draw_into_area(
            self.buffer,
            top_left,
            shown,
        );
    }
}

/// Sends each tile of a stack to a `DrawTarget`, until that gives an error.
struct TargetVisitor<'a, S: Tileset, D: DrawTarget> {
    view: &'a MapView<'a, S>,
    target: &'a mut D,
    area: Rectangle,
    result: Result<(), D::Error>,
}

impl<S: Tileset, D: DrawTarget<Color = S::Color>> CellVisitor for TargetVisitor<'_, S, D> {
    fn uncovered(&mut self, _: [CellSpan; 2]) {}

    fn tile(&mut self, tile: &TileFrame, part: [CellSpan; 2]) {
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
        let mut colors: [S::Color; PATCH_PIXELS as usize] = [rgb565([0, 0]).into(); _];
        let blitter = TileBlitter::new(self.inks);
        let whole = target.bounding_box();
        let mut done = Size::zero();
        while done.height < whole.size.height && whole.size.width > 0 {
            let top_left = whole.top_left + done;
            let patch = Rectangle::new(top_left, self.patch_at(top_left, whole.size - done));
            let Size { width, height } = patch.size;
            let colors = &mut colors[..(width * height) as usize];
            if self.compose(&blitter, &mut PixelBuffer::new(colors, width as usize).at(top_left)) {
                target.fill_contiguous(&patch, colors.iter().copied())?;
            } else {
                self.draw_each_tile(patch, target)?;
            }
            done.width += width;
            if done.width == whole.size.width {
                done = Size::new(0, done.height + height);
            }
        }
        Ok(())
    }
}
