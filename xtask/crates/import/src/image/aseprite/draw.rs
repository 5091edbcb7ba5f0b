//! Draws the steps of one frame.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gridsprite_model::pixmap::{Pixmap, Size};

use crate::image::aseprite::blend::Style;
use crate::image::aseprite::cel::{Stored, TileFormat};
use crate::image::aseprite::document::Document;
use crate::image::aseprite::plan::{Plan, Source, Step, Tileset};
use crate::image::fault::Fault;

/// How the pixels of one colour mode are read and combined.
pub(super) trait Painter {
    type Pixel: Copy;

    fn blank(&self) -> Self::Pixel;
    /// One pixel, from its bytes in the file.
    fn read(&self, stored: &[u8]) -> Self::Pixel;
    fn paint(&mut self, backdrop: Self::Pixel, source: Self::Pixel, style: Style) -> Self::Pixel;
}

/// What the drawing of every frame shares.
pub(super) struct Canvas<'a> {
    size: Size,
    bytes_per_pixel: usize,
    /// Each tileset with its inflated pixels, by its id.
    tilesets: BTreeMap<u32, (Tileset<'a>, Cow<'a, [u8]>)>,
}

/// Where a picture goes on a frame, which it may overhang.
#[derive(Clone, Copy)]
struct Placement {
    left: i64,
    top: i64,
    size: Size,
    style: Style,
}

impl<'a> Canvas<'a> {
    pub fn new(document: &Document<'a>, plan: &Plan<'a>) -> Result<Self, Fault> {
        let bytes_per_pixel = document.color_mode.bytes_per_pixel();
        let mut tilesets: BTreeMap<u32, (Tileset<'a>, Cow<'a, [u8]>)> = BTreeMap::new();
        for (&id, &tileset) in &plan.tilesets {
            tilesets.insert(id, (tileset, tileset.strip.bytes(bytes_per_pixel)?));
        }
        Ok(Self { size: document.size, bytes_per_pixel, tilesets })
    }

    pub fn draw<P: Painter>(
        &self,
        steps: &[Step<'_>],
        painter: &mut P,
    ) -> Result<Pixmap<P::Pixel>, Fault> {
        let mut frame: Pixmap<P::Pixel> = Pixmap::filled(self.size, painter.blank())?;
        for step in steps {
            let place =
                |size: Size| Placement { left: step.x, top: step.y, size, style: step.style };
            match &step.source {
                Source::Pixels(stored) => {
                    let bytes = stored.bytes(self.bytes_per_pixel)?;
                    paint(&mut frame, place(stored.size), painter, |painter, x, y| {
                        painter.read(self.pixel(&bytes, y * stored.size.width + x))
                    });
                }
                Source::Tiles { map, format, tileset } => {
                    self.draw_tiles(&mut frame, step, map, *format, *tileset, painter)?;
                }
                Source::Group(steps) => {
                    let group = self.draw(steps, painter)?;
                    paint(&mut frame, place(self.size), painter, |_, x, y| {
                        group.pixels()[y * self.size.width + x]
                    });
                }
            }
        }
        Ok(frame)
    }

    fn draw_tiles<P: Painter>(
        &self,
        frame: &mut Pixmap<P::Pixel>,
        step: &Step<'_>,
        map: &Stored<'_>,
        format: TileFormat,
        tileset_id: u32,
        painter: &mut P,
    ) -> Result<(), Fault> {
        let (tileset, strip) = &self.tilesets[&tileset_id];
        let size = tileset.tile_size;
        let tile_count = tileset.strip.size.height / size.height;
        let entry_length = usize::from(format.bits / 8);
        for (nth, bytes) in map.bytes(entry_length)?.chunks_exact(entry_length).enumerate() {
            let mut padded = [0; 4];
            padded[..entry_length].copy_from_slice(bytes);
            let entry = u32::from_le_bytes(padded);
            let id = (entry & format.id_mask).unbounded_shr(format.id_mask.trailing_zeros());
            let id = id as usize;
            if id >= tile_count || (id == 0 && tileset.zero_is_empty) {
                continue;
            }

            let cell = map.size.position_of(nth);
            let left = step.x + (cell.x * size.width) as i64;
            let top = step.y + (cell.y * size.height) as i64;
            let placement = Placement { left, top, size, style: step.style };
            paint(frame, placement, painter, |painter, x, y| {
                match unflipped(entry, format, size, x, y) {
                    Some(at) => painter.read(self.pixel(strip, id * size.area() + at)),
                    None => painter.blank(),
                }
            });
        }
        Ok(())
    }

    fn pixel<'b>(&self, bytes: &'b [u8], nth: usize) -> &'b [u8] {
        &bytes[nth * self.bytes_per_pixel..][..self.bytes_per_pixel]
    }
}

/// Which of a tile's pixels shows at a place, given the flips of its entry in the map. An oblong
/// tile that is flipped diagonally leaves some places empty.
fn unflipped(entry: u32, format: TileFormat, tile: Size, x: usize, y: usize) -> Option<usize> {
    let mut x = if entry & format.x_flip_mask != 0 { tile.width - 1 - x } else { x };
    let mut y = if entry & format.y_flip_mask != 0 { tile.height - 1 - y } else { y };
    if entry & format.diagonal_flip_mask != 0 {
        std::mem::swap(&mut x, &mut y);
    }
    (x < tile.width && y < tile.height).then_some(y * tile.width + x)
}

/// Paints the part of a picture that is on the frame. `source` gives its pixel at `x` and `y`.
fn paint<P: Painter>(
    frame: &mut Pixmap<P::Pixel>,
    placement: Placement,
    painter: &mut P,
    source: impl Fn(&P, usize, usize) -> P::Pixel,
) {
    let Placement { left, top, size, style } = placement;
    let frame_size = frame.size();
    let columns = overlap(left, size.width, frame_size.width);
    if columns.is_empty() {
        return;
    }
    for frame_y in overlap(top, size.height, frame_size.height) {
        let row = &mut frame.pixels_mut()[frame_y * frame_size.width..][..frame_size.width];
        let y = (frame_y as i64 - top) as usize;
        for frame_x in columns.clone() {
            let pixel = source(painter, (frame_x as i64 - left) as usize, y);
            row[frame_x] = painter.paint(row[frame_x], pixel, style);
        }
    }
}

/// The part of `0..limit` that `length` places from `start` cover.
fn overlap(start: i64, length: usize, limit: usize) -> Range<usize> {
    let clamp = |place: i64| place.clamp(0, limit as i64) as usize;
    clamp(start)..clamp(start + length as i64)
}
