//! Draws frames by running their draw commands, for any colour mode.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::try_with_capacity;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;

use crate::image::error::DecodeError;
use crate::image::formats::aseprite::blend::{BlendStyle, SaturationRule, blend};
use crate::image::formats::aseprite::cel::{StoredGrid, TileFormat};
use crate::image::formats::aseprite::document::AsepriteFile;
use crate::image::formats::aseprite::draw_list::{DrawCommand, DrawList, DrawSource, TileStrip};

/// Reads and combines the pixels of one colour mode.
pub(super) trait PixelBlender {
    type Pixel: Copy;

    /// Returns the pixel for a place where nothing is drawn.
    fn blank(&self) -> Self::Pixel;
    /// Reads one pixel from its bytes in the file.
    fn read(&self, stored: &[u8]) -> Self::Pixel;
    /// Returns the result of drawing `source` over `backdrop`.
    fn paint(
        &mut self,
        backdrop: Self::Pixel,
        source: Self::Pixel,
        style: BlendStyle,
    ) -> Self::Pixel;
}

/// Draws frames, and holds what they all share.
pub(super) struct FrameRenderer<'a> {
    size: Size,
    bytes_per_pixel: usize,
    /// Each tileset and its inflated pixels, by id.
    tilesets: BTreeMap<u32, (TileStrip<'a>, Cow<'a, [u8]>)>,
}

/// Where a picture is drawn on a frame, and how. It may overhang the frame.
#[derive(Clone, Copy)]
struct Blit {
    left: i64,
    top: i64,
    size: Size,
    style: BlendStyle,
}

impl<'a> FrameRenderer<'a> {
    pub fn new(document: &AsepriteFile<'a>, draw_list: &DrawList<'a>) -> Result<Self, DecodeError> {
        let bytes_per_pixel = document.color_mode.bytes_per_pixel();
        let mut tilesets: BTreeMap<u32, (TileStrip<'a>, Cow<'a, [u8]>)> = BTreeMap::new();
        for (&id, &tileset) in &draw_list.tilesets {
            tilesets.insert(id, (tileset, tileset.strip.bytes(bytes_per_pixel)?));
        }
        Ok(Self { size: document.size, bytes_per_pixel, tilesets })
    }

    pub fn draw<P: PixelBlender>(
        &self,
        commands: &[DrawCommand<'_>],
        blender: &mut P,
    ) -> Result<Pixmap<P::Pixel>, DecodeError> {
        let mut frame: Pixmap<P::Pixel> = Pixmap::filled(self.size, blender.blank())?;
        for command in commands {
            let place =
                |size: Size| Blit { left: command.x, top: command.y, size, style: command.style };
            match &command.source {
                DrawSource::Pixels(stored) => {
                    let bytes = stored.bytes(self.bytes_per_pixel)?;
                    paint(&mut frame, place(stored.size), blender, |blender, x, y| {
                        blender.read(self.pixel(&bytes, y * stored.size.width + x))
                    });
                }
                DrawSource::Tiles { map, format, tileset } => {
                    self.draw_tiles(&mut frame, command, map, *format, *tileset, blender)?;
                }
                DrawSource::Group(commands) => {
                    let group = self.draw(commands, blender)?;
                    paint(&mut frame, place(self.size), blender, |_, x, y| {
                        group.pixels()[y * self.size.width + x]
                    });
                }
            }
        }
        Ok(frame)
    }

    fn draw_tiles<P: PixelBlender>(
        &self,
        frame: &mut Pixmap<P::Pixel>,
        command: &DrawCommand<'_>,
        map: &StoredGrid<'_>,
        format: TileFormat,
        tileset_id: u32,
        blender: &mut P,
    ) -> Result<(), DecodeError> {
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
            let left = command.x + (cell.x * size.width) as i64;
            let top = command.y + (cell.y * size.height) as i64;
            let blit = Blit { left, top, size, style: command.style };
            paint(frame, blit, blender, |blender, x, y| {
                match unflipped(entry, format, size, x, y) {
                    Some(at) => blender.read(self.pixel(strip, id * size.area() + at)),
                    None => blender.blank(),
                }
            });
        }
        Ok(())
    }

    fn pixel<'b>(&self, bytes: &'b [u8], nth: usize) -> &'b [u8] {
        &bytes[nth * self.bytes_per_pixel..][..self.bytes_per_pixel]
    }
}

/// Returns the index of the tile's pixel that shows at `x` and `y`, given the flips in its tilemap
/// entry. Returns `None` for the places that an oblong tile leaves empty when it is flipped
/// diagonally.
fn unflipped(entry: u32, format: TileFormat, tile: Size, x: usize, y: usize) -> Option<usize> {
    let mut x = if entry & format.x_flip_mask != 0 { tile.width - 1 - x } else { x };
    let mut y = if entry & format.y_flip_mask != 0 { tile.height - 1 - y } else { y };
    if entry & format.diagonal_flip_mask != 0 {
        std::mem::swap(&mut x, &mut y);
    }
    (x < tile.width && y < tile.height).then_some(y * tile.width + x)
}

/// Paints the part of a picture that is on the frame. `source` gives its pixel at `x` and `y`.
fn paint<P: PixelBlender>(
    frame: &mut Pixmap<P::Pixel>,
    blit: Blit,
    blender: &mut P,
    source: impl Fn(&P, usize, usize) -> P::Pixel,
) {
    let Blit { left, top, size, style } = blit;
    let frame_size = frame.size();
    let columns = overlap(left, size.width, frame_size.width);
    if columns.is_empty() {
        return;
    }
    for frame_y in overlap(top, size.height, frame_size.height) {
        let row = &mut frame.pixels_mut()[frame_y * frame_size.width..][..frame_size.width];
        let y = (frame_y as i64 - top) as usize;
        for frame_x in columns.clone() {
            let pixel = source(blender, (frame_x as i64 - left) as usize, y);
            row[frame_x] = blender.paint(row[frame_x], pixel, style);
        }
    }
}

/// Clips the range of `length` places from `start` to `0..limit`.
fn overlap(start: i64, length: usize, limit: usize) -> Range<usize> {
    let clamp = |place: i64| place.clamp(0, limit as i64) as usize;
    clamp(start)..clamp(start + length as i64)
}

/// Draws every frame of a grey or RGBA sprite.
pub(super) fn draw_rgba(
    draw_list: &DrawList<'_>,
    renderer: &FrameRenderer<'_>,
    saturation_rule: SaturationRule,
) -> Result<Vec<Raster>, DecodeError> {
    let mut frames: Vec<Raster> = try_with_capacity(draw_list.frames.len())?;
    for commands in &draw_list.frames {
        frames.push(Raster::Rgba(renderer.draw(commands, &mut RgbaBlender { saturation_rule })?));
    }
    Ok(frames)
}

/// Blends the pixels of a grey or RGBA sprite.
struct RgbaBlender {
    saturation_rule: SaturationRule,
}

impl PixelBlender for RgbaBlender {
    type Pixel = Rgba;

    fn blank(&self) -> Rgba {
        TRANSPARENT
    }

    fn read(&self, stored: &[u8]) -> Rgba {
        match *stored {
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [stored[0], stored[1], stored[2], stored[3]],
        }
    }

    fn paint(&mut self, backdrop: Rgba, source: Rgba, style: BlendStyle) -> Rgba {
        blend(backdrop, source, style, self.saturation_rule)
    }
}
