//! Moves pixels without changing them: rotates, mirrors, crops and pads pictures, and locates the
//! cells of a sprite sheet.

use gridsprite_runtime::cell::Flips;

use crate::color::TRANSPARENT;
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Area, Pixmap, Position, Size};
use crate::raster::{Raster, Rearrange, truecolor};

/// Rows are written this many at a time, so that reading a photo's columns stays in the cache.
const BAND: usize = 32;

/// One of the eight ways to rotate and mirror a picture. Rows and columns are swapped first, and
/// the flips apply to the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orient {
    pub transposed: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Orient {
    pub const CLOCKWISE: Self = Self { transposed: true, flip_x: true, flip_y: false };
    pub const HALF_TURN: Self = Self { transposed: false, flip_x: true, flip_y: true };
    pub const ANTICLOCKWISE: Self = Self { transposed: true, flip_x: false, flip_y: true };

    /// Returns the one change that has the effect of this one and then `next`.
    pub fn then(self, next: Self) -> Self {
        let (flip_x, flip_y) =
            if next.transposed { (self.flip_y, self.flip_x) } else { (self.flip_x, self.flip_y) };
        Self {
            transposed: self.transposed != next.transposed,
            flip_x: flip_x != next.flip_x,
            flip_y: flip_y != next.flip_y,
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.transposed { size.transposed() } else { size }
    }

    /// Returns where a pixel of a picture of this size ends up. It may lie outside the picture.
    pub fn point(self, size: Size, x: i64, y: i64) -> (i64, i64) {
        let size = self.size(size);
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let x = if self.flip_x { size.width as i64 - 1 - x } else { x };
        let y = if self.flip_y { size.height as i64 - 1 - y } else { y };
        (x, y)
    }
}

impl From<Flips> for Orient {
    fn from(Flips { transposed, x, y }: Flips) -> Self {
        Self { transposed, flip_x: x, flip_y: y }
    }
}

impl Rearrange for Orient {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let source = pixmap.pixels();
        let pitch = pixmap.size().width;
        let (step_x, step_y) = if self.transposed { (pitch, 1) } else { (1, pitch) };
        let size = self.size(pixmap.size());
        let mut turned = Pixmap::filled(size, source[0])?;
        let out = turned.pixels_mut();
        for top in (0..size.height).step_by(BAND) {
            for x in 0..size.width {
                let from_x = if self.flip_x { size.width - 1 - x } else { x };
                for y in top..size.height.min(top + BAND) {
                    let from_y = if self.flip_y { size.height - 1 - y } else { y };
                    out[y * size.width + x] = source[from_x * step_x + from_y * step_y];
                }
            }
        }
        Ok(turned)
    }
}

const MIRRORS: [Flips; 4] = [
    Flips { transposed: false, x: false, y: false },
    Flips { transposed: false, x: true, y: false },
    Flips { transposed: false, x: false, y: true },
    Flips { transposed: false, x: true, y: true },
];

/// Lists the ways to show a tile: upright first, and then its three mirror images if it `can_flip`.
pub fn ways_to_show(can_flip: bool) -> &'static [Flips] {
    if can_flip { &MIRRORS } else { &MIRRORS[..1] }
}

/// Mirrors a picture that is too small to run out of memory. It is never transposed.
pub fn mirrored<T: Copy>(pixmap: &Pixmap<T>, Flips { x, y, .. }: Flips) -> Pixmap<T> {
    let mut mirrored = pixmap.clone();
    if y {
        mirrored.pixels_mut().reverse();
    }
    // Reversing all the pixels has mirrored each row too.
    if x != y {
        mirrored.pixels_mut().chunks_mut(pixmap.size().width).for_each(<[T]>::reverse);
    }
    mirrored
}

/// Keeps one area of a picture. The area must fit in the picture.
pub struct Crop(pub Area);

impl Rearrange for Crop {
    fn apply<T: Copy>(&self, pixmap: &Pixmap<T>) -> Result<Pixmap<T>, OutOfMemory> {
        let Area { corner, size } = self.0;
        let mut pixels = try_with_capacity(size.area())?;
        for row in pixmap.rows().skip(corner.y).take(size.height) {
            pixels.extend_from_slice(&row[corner.x..][..size.width]);
        }
        Ok(Pixmap::new(size, pixels))
    }
}

/// Places a picture at `corner` on a transparent canvas of `size`. The picture must fit there.
pub fn pad(raster: Raster, corner: Position, size: Size) -> Result<Raster, OutOfMemory> {
    if raster.size() == size {
        return Ok(raster);
    }
    let colors = truecolor(raster)?;
    let mut padded = Pixmap::filled(size, TRANSPARENT)?;
    let rows = padded.pixels_mut().chunks_mut(size.width).skip(corner.y);
    for (out, row) in rows.zip(colors.rows()) {
        out[corner.x..][..row.len()].copy_from_slice(row);
    }
    Ok(Raster::Rgba(padded))
}

/// The grid of a sprite sheet, as Tiled lays it out: a margin above and to the left of the first
/// cell, and spacing between cells.
#[derive(Clone, Copy)]
pub struct SheetGrid {
    pub size: Size,
    pub margin: usize,
    pub spacing: usize,
}

impl SheetGrid {
    /// Returns how many whole cells fit across a sheet, and how many down.
    pub fn count(self, sheet: Size) -> Size {
        let along = |room: usize, cell: usize| {
            (room + self.spacing).saturating_sub(self.margin) / (cell + self.spacing)
        };
        Size {
            width: along(sheet.width, self.size.width),
            height: along(sheet.height, self.size.height),
        }
    }

    /// Returns the area of the cell with this number, counting row by row.
    pub fn area(self, sheet: Size, number: usize) -> Area {
        let Position { x: column, y: row } = self.count(sheet).position_of(number);
        let x = self.margin + column * (self.size.width + self.spacing);
        let y = self.margin + row * (self.size.height + self.spacing);
        Area { corner: Position { x, y }, size: self.size }
    }
}
