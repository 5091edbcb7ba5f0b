//! asefile allocates whatever sizes a file declares, and inflates whatever it holds, so both are
//! checked first. The offsets are those of Aseprite's `ase-file-specs.md`.

use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;

use crate::import::image::{Fault, check_size};
use crate::limits::{self, Extent};

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;

const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const EXTERNAL_FILES: usize = 0x2008;
const TAGS: usize = 0x2018;
const TILESET: usize = 0x2023;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Of the frames and the tags.
    pub extent: Extent,
    /// The pixels of every cel and tile.
    pub stored: Extent,
    /// Each compressed stream, with the size that it claims.
    streams: Vec<(&'a [u8], u64)>,
    bytes_per_pixel: u64,
    layers: usize,
    tags: u64,
    frames_in_tags: usize,
    largest_tile: u64,
    largest_tilemap: u64,
}

impl<'a> Survey<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, Fault> {
        let [frames, width, height, depth] = [6, 8, 10, 12].map(|at| number(bytes, at, 2));
        let (frames, width, height) = (frames?, width?, height?);
        check_size(width, height, frames)?;
        let mut survey = Self { bytes_per_pixel: depth? as u64 / 8, ..Self::default() };
        let mut rest = bytes.get(HEADER..).ok_or_else(short)?;
        for _ in 0..frames {
            let frame = take_sized(&mut rest)?;
            let (mut chunks, mut left) =
                (frame.get(FRAME_HEADER..).ok_or_else(short)?, number(frame, 12, 4)?);
            while !chunks.is_empty() {
                survey.chunk(take_sized(&mut chunks)?)?;
                left = left.saturating_sub(1);
            }
            if left > 0 {
                return Err(short());
            }
        }
        let drawn =
            survey.stored.pixels.max(survey.largest_tilemap.saturating_mul(survey.largest_tile));
        if drawn > limits::PIXELS {
            return Err(Fault::Limit(format!(
                "its layers pass the limit of {} pixels",
                limits::PIXELS
            )));
        } else if frames as u64 * survey.layers as u64 > limits::FRAMES {
            let (layers, most) = (survey.layers, limits::FRAMES);
            return Err(Fault::Limit(format!(
                "{frames} frames of {layers} layers pass the limit of {most} cels"
            )));
        }
        let extent = check_size(width, height, frames + survey.frames_in_tags)?;
        Ok(Self { extent: Extent { sprites: 1 + survey.tags, ..extent }, ..survey })
    }

    /// Refuses a stream that holds more than it claims to.
    pub fn check_streams(&self) -> Result<(), Fault> {
        for &(stream, size) in &self.streams {
            if io::copy(&mut ZlibDecoder::new(stream).take(size + 1), &mut io::sink())? > size {
                return Err(Fault::Content("it holds more pixels than it declares".to_owned()));
            }
        }
        Ok(())
    }

    fn chunk(&mut self, chunk: &'a [u8]) -> Result<(), Fault> {
        match number(chunk, 4, 2)? {
            LAYER => self.layers += 1,
            CEL => self.cel(chunk)?,
            TILESET => self.tileset(chunk)?,
            TAGS => self.tags(chunk)?,
            EXTERNAL_FILES if number(chunk, 6, 4)? > chunk.len() => return Err(short()),
            _ => {}
        }
        Ok(())
    }

    fn cel(&mut self, chunk: &'a [u8]) -> Result<(), Fault> {
        const LINKED: usize = 1;
        const COMPRESSED: usize = 2;
        const TILEMAP: usize = 3;
        self.layers = self.layers.max(number(chunk, 6, 2)? + 1);
        let kind = number(chunk, 13, 2)?;
        if kind == LINKED {
            return Ok(());
        }
        let pixels =
            check_size(number(chunk, 22, 2)?.max(1), number(chunk, 24, 2)?.max(1), 1)?.pixels;
        self.stored.pixels += pixels;
        if kind == COMPRESSED {
            self.stream(chunk, 26, pixels * self.bytes_per_pixel)?;
        } else if kind == TILEMAP {
            self.largest_tilemap = self.largest_tilemap.max(pixels);
            self.stream(chunk, 54, pixels * 4)?;
        }
        Ok(())
    }

    fn tileset(&mut self, chunk: &'a [u8]) -> Result<(), Fault> {
        const IS_LINKED: usize = 1;
        const HAS_TILES: usize = 2;
        let (flags, tiles) = (number(chunk, 10, 4)?, number(chunk, 14, 4)?);
        let tile = check_size(number(chunk, 18, 2)?, number(chunk, 20, 2)?, 1)?.pixels;
        self.largest_tile = self.largest_tile.max(tile);
        if flags & HAS_TILES != 0 {
            let pixels = tile * tiles as u64;
            self.stored.pixels = self.stored.pixels.saturating_add(pixels).min(2 * limits::PIXELS);
            let start = 44 + number(chunk, 38, 2)? + if flags & IS_LINKED == 0 { 0 } else { 8 };
            self.stream(chunk, start, pixels.saturating_mul(self.bytes_per_pixel))?;
        }
        Ok(())
    }

    fn tags(&mut self, chunk: &[u8]) -> Result<(), Fault> {
        const PING_PONG: usize = 2;
        let mut at = 16;
        for _ in 0..number(chunk, 6, 2)? {
            let steps = number(chunk, at + 2, 2)?.saturating_sub(number(chunk, at, 2)?);
            let is_there_and_back = number(chunk, at + 4, 1)? == PING_PONG && steps > 0;
            self.frames_in_tags += if is_there_and_back { 2 * steps } else { steps + 1 };
            self.tags += 1;
            at += 19 + number(chunk, at + 17, 2)?;
        }
        Ok(())
    }

    fn stream(&mut self, chunk: &'a [u8], start: usize, size: u64) -> Result<(), Fault> {
        self.streams.push((chunk.get(start..).ok_or_else(short)?, size));
        Ok(())
    }
}

/// Takes a part that starts with its own length.
fn take_sized<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Fault> {
    bytes.split_off(..number(bytes, 0, 4)?).ok_or_else(short)
}

fn number(part: &[u8], at: usize, size: usize) -> Result<usize, Fault> {
    let digits = part.get(at..at + size).ok_or_else(short)?;
    Ok(digits.iter().rfold(0, |number, byte| number << 8 | usize::from(*byte)))
}

fn short() -> Fault {
    Fault::Content("it ends too soon".to_owned())
}
