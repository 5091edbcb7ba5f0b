//! Builds a BMP of any version from its fields.

use crate::image_files::fields;

pub const RUNS_8: usize = 1;
pub const RUNS_4: usize = 2;
pub const MASKS: usize = 3;

#[derive(Clone, Copy)]
pub struct Bitmap<'a> {
    /// The length of the header, which tells its version.
    pub header: usize,
    pub width: usize,
    /// Negative if the top row comes first.
    pub height: isize,
    pub bits: usize,
    pub compression: usize,
    /// The bit masks of red, green, blue and alpha.
    pub masks: &'a [u32],
    pub palette: &'a [u32],
    pub pixels: &'a [u8],
}

impl<'a> Bitmap<'a> {
    /// Describes a picture of one row, with the usual header and no compression.
    pub fn row(width: usize, bits: usize, palette: &'a [u32], pixels: &'a [u8]) -> Self {
        Self { header: 40, width, height: 1, bits, compression: 0, masks: &[], palette, pixels }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let is_oldest = self.header == 12;
        let side = if is_oldest { 2 } else { 4 };
        let mut info = fields(&[
            (4, self.header),
            (side, self.width),
            (side, self.height as usize),
            (2, 1),
            (2, self.bits),
            (16, self.compression),
            (8, self.palette.len()),
        ]);
        info.truncate(self.header);
        info.extend(self.masks.iter().flat_map(|mask| mask.to_le_bytes()));
        info.resize(info.len().max(self.header), 0);
        for color in self.palette {
            info.extend(fields(&[(if is_oldest { 3 } else { 4 }, *color as usize >> 8)]));
        }
        let start = 14 + info.len();
        let front = fields(&[(8, start + self.pixels.len()), (4, start)]);
        [b"BM", &front[..], &info, self.pixels].concat()
    }
}
