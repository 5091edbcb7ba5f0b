//! Parses a movie: an animation whose frames are stored as the rectangles that changed.
//!
//! `docs/reference/streams.md` in gridsprite's repository specifies the format. Every read is
//! checked, since the bytes may come from a file.

use super::layout::Compression;

/// What a movie's pixels are: a colour of 0 to 3 bytes, and then perhaps a byte of alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueFormat(pub u8);

impl ValueFormat {
    /// A byte of alpha follows the colour.
    pub const ALPHA: u8 = 1 << 2;
    /// The index 0 is transparent.
    pub const CLEAR_ZERO: u8 = 1 << 3;

    /// Returns 0 if each pixel takes the first ink, 1 for an index into the inks, 2 for RGB565 and
    /// 3 for RGB888.
    pub const fn color_bytes(self) -> usize {
        self.0 as usize & 3
    }

    /// Returns whether the colours come from a skin, and are not in the movie.
    pub const fn needs_inks(self) -> bool {
        self.color_bytes() < 2
    }

    /// Returns whether [`Self::ALPHA`] is set.
    pub const fn has_alpha(self) -> bool {
        self.0 & Self::ALPHA != 0
    }

    /// Returns the bytes in a whole value.
    pub const fn bytes(self) -> usize {
        self.color_bytes() + self.has_alpha() as usize
    }
}

/// What a movie starts with.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct MovieHeader {
    pub format: ValueFormat,
    pub width: u16,
    pub height: u16,
    pub frames: u32,
}

/// One rectangle of a frame, which replaces what the frame before had there.
#[derive(Clone, Copy)]
pub struct Delta<'a> {
    /// Its left and top edges.
    pub corner: [u16; 2],
    /// Its width and height.
    pub size: [u16; 2],
    /// The bits in a stored pixel. Up to 8 it is a symbol, and beyond that a whole value.
    pub bits: u8,
    /// The stored pixel that means "unchanged", if any does.
    pub key: Option<u32>,
    /// The value of each symbol, from here on. If this is empty, the last palette still holds.
    pub palette: &'a [u8],
    /// How the rows of pixels are compressed.
    pub compression: Compression,
    /// Those rows.
    pub stream: &'a [u8],
}

impl Delta<'_> {
    /// The methods, by their number in a delta's two lowest flags.
    pub const METHODS: [Compression; 4] =
        [Compression::None, Compression::Rle, Compression::Lz, Compression::Context];
    /// The two flags from here are the logarithm of the bits in a symbol.
    pub const DEPTH_SHIFT: u8 = 2;
    /// The pixels are whole values, and not symbols.
    pub const WHOLE_VALUES: u8 = 1 << 4;
    /// The delta has a key.
    pub const KEYED: u8 = 1 << 5;
    /// The delta has a palette.
    pub const NEW_PALETTE: u8 = 1 << 6;

    /// Returns the bytes in a row, once it is decoded.
    pub const fn stride(&self) -> usize {
        (self.size[0] as usize * self.bits as usize).div_ceil(8)
    }
}

/// The bytes of a movie that have not been read yet. Each method returns `None` if they are damaged.
#[derive(Clone, Copy)]
pub struct MovieReader<'a>(pub &'a [u8]);

impl<'a> MovieReader<'a> {
    /// Reads the header. Frames follow it.
    pub fn header(&mut self) -> Option<MovieHeader> {
        let format = ValueFormat(self.take(1)?[0]);
        let (width, height, frames) = (self.short()?, self.short()?, self.number()?);
        let is_known = format.0 < 16 && format.bytes() > 0;
        (is_known && frames > 0).then_some(MovieHeader { format, width, height, frames })
    }

    /// Reads the start of a frame: how many milliseconds it shows, and how many deltas follow.
    pub fn frame(&mut self) -> Option<(u16, u32)> {
        Some((self.short()?, self.number()?))
    }

    /// Reads a delta, which is then known to lie within the movie.
    pub fn delta(&mut self, header: MovieHeader) -> Option<Delta<'a>> {
        let flags = self.take(1)?[0];
        let has = |flag: u8| flags & flag != 0;
        let [x, y, width, height] = [self.short()?, self.short()?, self.short()?, self.short()?];
        let key = if has(Delta::KEYED) { Some(self.number()?) } else { None };
        let entries = if has(Delta::NEW_PALETTE) { usize::from(self.take(1)?[0]) + 1 } else { 0 };
        let palette = self.take(entries * header.format.bytes())?;
        let length = usize::try_from(self.number()?).ok()?;
        let bits = if has(Delta::WHOLE_VALUES) {
            8 * header.format.bytes() as u8
        } else {
            1 << ((flags >> Delta::DEPTH_SHIFT) & 3)
        };
        let is_inside =
            x.checked_add(width)? <= header.width && y.checked_add(height)? <= header.height;
        (is_inside && width > 0 && height > 0).then_some(Delta {
            corner: [x, y],
            size: [width, height],
            bits,
            key,
            palette,
            compression: Delta::METHODS[usize::from(flags & 3)],
            stream: self.take(length)?,
        })
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        Some(taken)
    }

    /// Reads an unsigned LEB128 number: 7 bits from each byte, lowest first, until one is below 128.
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.take(1)?[0];
            number |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return Some(number);
            }
        }
        None
    }

    fn short(&mut self) -> Option<u16> {
        u16::try_from(self.number()?).ok()
    }
}
