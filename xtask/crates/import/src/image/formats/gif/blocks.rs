//! Scans a GIF's blocks to find its size, count its frames and pick out the blocks that draw them.
//!
//! The gif crate refuses a missing trailer and padding between blocks, both of which viewers
//! accept. If told to allow unknown blocks, it mistakes padding for the start of one and skips part
//! of a frame. So it is given only the blocks that are picked out here.

use gridsprite_model::limits::{self, ArtTotals};
use gridsprite_model::pixmap::Size;

use crate::image::error::{DecodeError, checked_extent};

// The first byte of each kind of block.
const PADDING: u8 = 0x00;
const EXTENSION: u8 = 0x21;
const FRAME: u8 = 0x2C;
const TRAILER: u8 = 0x3B;

/// The label of the extension that holds a frame's delay, disposal and transparent index.
const FRAME_CONTROL: u8 = 0xF9;

/// What a scan of the blocks finds.
pub(super) struct GifSummary {
    /// The size of the composed frames.
    pub size: Size,
    /// The size that the header declares.
    screen: Size,
    /// The smallest size that would hold every frame.
    frame_bounds: Size,
    frames: u64,
    /// The pixels in all the frames, including those that lie outside `size`.
    stored_pixels: u64,
}

impl GifSummary {
    /// Scans a file, and calls `keep` with each part of a well-formed file that has the same
    /// frames.
    pub fn read(bytes: &[u8], mut keep: impl FnMut(&[u8])) -> Result<Self, DecodeError> {
        let mut rest = bytes;
        let header = take(&mut rest, 13)?;
        keep(header);
        keep(take(&mut rest, palette_length(header[10]))?);
        let screen = Size { width: word(header, 6), height: word(header, 8) };
        let mut summary = Self {
            size: screen,
            screen,
            frame_bounds: Size { width: 0, height: 0 },
            frames: 0,
            stored_pixels: 0,
        };

        let mut awaits_frame = false;
        loop {
            let block = rest;
            let is_needed = match rest.first() {
                Some(&PADDING) => {
                    take(&mut rest, 1)?;
                    false
                }
                Some(&EXTENSION) => {
                    let label = take(&mut rest, 2)?[1];
                    skip_sub_blocks(&mut rest)?;
                    awaits_frame |= label == FRAME_CONTROL;
                    label == FRAME_CONTROL
                }
                Some(&FRAME) => {
                    let descriptor = take(&mut rest, 10)?;
                    summary.add_frame(descriptor);
                    awaits_frame = false;
                    // One more byte gives the size of the first compressed codes.
                    take(&mut rest, palette_length(descriptor[9]) + 1)?;
                    skip_sub_blocks(&mut rest)?;
                    true
                }
                None if awaits_frame => return Err(DecodeError::truncated()),
                // Some writers leave the trailer out, and every viewer shows the frames all the
                // same.
                Some(&TRAILER) | None => break,
                // Junk after the last frame is ignored.
                Some(_) if summary.frames > 0 && !rest.contains(&FRAME) => break,
                Some(_) => {
                    return Err(DecodeError::Damaged("a block is of no known kind".to_owned()));
                }
            };
            if is_needed {
                keep(&block[..block.len() - rest.len()]);
            }
        }
        keep(&[TRAILER]);
        Ok(summary)
    }

    fn add_frame(&mut self, descriptor: &[u8]) {
        let width = word(descriptor, 5);
        let height = word(descriptor, 7);
        self.frame_bounds.width = self.frame_bounds.width.max(word(descriptor, 1) + width);
        self.frame_bounds.height = self.frame_bounds.height.max(word(descriptor, 3) + height);
        // Browsers enlarge the screen to hold the first frame, and crop the later ones.
        if self.frames == 0 || self.screen.area() == 0 {
            self.size.width = self.size.width.max(self.frame_bounds.width);
            self.size.height = self.size.height.max(self.frame_bounds.height);
        }
        self.frames += 1;
        self.stored_pixels += width as u64 * height as u64;
    }

    pub fn extent(&self) -> Result<ArtTotals, DecodeError> {
        let extent = checked_extent(self.size, self.frames)?;
        if self.stored_pixels > limits::PIXELS {
            let most = limits::PIXELS;
            return Err(DecodeError::Limit(format!("its frames pass the limit of {most} pixels")));
        }
        Ok(extent)
    }
}

/// Returns the length of a palette in bytes, given the flags of the header or of a frame.
fn palette_length(flags: u8) -> usize {
    let has_palette = flags & 0x80 != 0;
    if has_palette { 3 * (2 << (flags & 0b111)) } else { 0 }
}

/// Skips a block's data. Each sub-block starts with its length, and an empty one is the last.
fn skip_sub_blocks(rest: &mut &[u8]) -> Result<(), DecodeError> {
    loop {
        let length = usize::from(take(rest, 1)?[0]);
        if length == 0 {
            return Ok(());
        }
        take(rest, length)?;
    }
}

fn take<'a>(rest: &mut &'a [u8], length: usize) -> Result<&'a [u8], DecodeError> {
    rest.split_off(..length).ok_or_else(DecodeError::truncated)
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}
