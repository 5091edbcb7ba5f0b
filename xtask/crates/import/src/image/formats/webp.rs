//! Reads a lossy, lossless or animated WebP.
//!
//! image-webp decodes the pixels. It composes some animations wrongly, so each frame is given to it
//! as a still file, and the frames are composed by [`FrameCompositor`].

use std::io::{Cursor, ErrorKind};

use gridsprite_model::limits::{self, ArtTotals};
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::Raster;
use image_webp::{DecodingError, WebPDecoder};

use crate::image::compositor::{Disposal, FrameCompositor, Subframe};
use crate::image::error::{DecodeError, checked_extent};
use crate::image::profile::{ColorModel, Profile};
use crate::image::reader::{Image, ImageFormat, has_bytes_at};
use crate::image::{exif, pixels};

const RIFF_HEADER_BYTES: usize = 12;
/// A flag of the `VP8X` chunk.
const HAS_ALPHA: u8 = 0x10;

// Flags of an `ANMF` chunk, which holds one frame.
const CLEARS: u8 = 1;
const REPLACES: u8 = 2;

pub(super) const FORMAT: ImageFormat = ImageFormat {
    name: "a WebP image",
    extensions: &["webp"],
    extensions_hold_any_format: true,
    has_signature: |bytes| bytes.starts_with(b"RIFF") && has_bytes_at(bytes, 8, b"WEBP"),
    measure,
    decode: |bytes, _| decode(bytes),
    profile,
};

fn measure(bytes: &[u8]) -> Result<ArtTotals, DecodeError> {
    checked_extent(
        canvas_size(&WebPDecoder::new(Cursor::new(bytes))?),
        frames(bytes).count().max(1) as u64,
    )
}

fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let in_xmp = chunks_named(bytes, b"XMP ").next().and_then(exif::xmp_orientation);
    exif::upright(decode_as_stored(bytes)?, chunks_named(bytes, b"EXIF").next(), in_xmp)
}

fn profile(bytes: &[u8]) -> Result<Option<Profile>, DecodeError> {
    chunks_named(bytes, b"ICCP")
        .next()
        .map_or(Ok(None), |icc| Profile::of_icc(icc, ColorModel::Rgb))
}

/// Decodes the frames without applying the file's orientation.
fn decode_as_stored(bytes: &[u8]) -> Result<Image, DecodeError> {
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    if !decoder.is_animated() {
        return Ok(Image::still(read_still(decoder)?));
    }
    measure(bytes)?;
    // Browsers clear to transparency, whatever background colour the file suggests.
    let mut compositor = FrameCompositor::new(canvas_size(&decoder))?;
    for frame in frames(bytes) {
        let (header, frame_chunks) =
            frame.split_first_chunk().ok_or_else(DecodeError::truncated)?;
        let subframe = subframe_of(header);
        compositor.check(&subframe)?;
        let still = as_still(header, frame_chunks);
        compositor.draw(&subframe, &read_still(WebPDecoder::new(Cursor::new(&still[..]))?)?)?;
    }
    compositor.finish()
}

fn read_still(mut decoder: WebPDecoder<Cursor<&[u8]>>) -> Result<Raster, DecodeError> {
    let size = canvas_size(&decoder);
    // image-webp allocates a second buffer of the same size, and would abort if there were no room.
    if !limits::can_allocate(8 * checked_extent(size, 1)?.pixels) {
        return Err(DecodeError::OutOfMemory);
    }
    let has_alpha = decoder.has_alpha();
    pixels::read_samples(size, has_alpha, |buffer| Ok(decoder.read_image(buffer)?))
        .map(Raster::Rgba)
}

/// Reads a frame's header, which is five numbers of 24 bits and a byte of flags.
fn subframe_of(header: &[u8; 16]) -> Subframe {
    let [half_left, half_top, last_column, last_row, ms] = [0, 3, 6, 9, 12]
        .map(|at| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]));
    let flags = header[15];
    Subframe {
        left: 2 * half_left as usize,
        top: 2 * half_top as usize,
        size: Size { width: last_column as usize + 1, height: last_row as usize + 1 },
        blends: flags & REPLACES == 0,
        disposal: if flags & CLEARS == 0 { Disposal::Keep } else { Disposal::Clear },
        ms,
    }
}

/// Wraps one frame's chunks in a file of their own, so that image-webp decodes them without
/// composing.
fn as_still(header: &[u8; 16], frame_chunks: &[u8]) -> Vec<u8> {
    let has_alpha = chunks(frame_chunks).any(|(name, _)| name == b"ALPH" || name == b"VP8L");
    let flags = [if has_alpha { HAS_ALPHA } else { 0 }, 0, 0, 0];
    let size = &header[6..12];
    let body = [b"WEBPVP8X\x0A\0\0\0", &flags[..], size, frame_chunks].concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

/// Lists the name and body of each RIFF chunk. The last body may be cut short.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (name, rest) = bytes.split_at_checked(4)?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = (u32::from_le_bytes(*length) as usize).min(rest.len());
        bytes = rest.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some((name, &rest[..length]))
    })
}

/// Lists the bodies of the file's chunks that have the `wanted` name.
fn chunks_named<'a>(file: &'a [u8], wanted: &[u8]) -> impl Iterator<Item = &'a [u8]> {
    let all = chunks(file.get(RIFF_HEADER_BYTES..).unwrap_or_default());
    all.filter_map(move |(name, body)| (name == wanted).then_some(body))
}

fn frames(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    chunks_named(file, b"ANMF")
}

fn canvas_size(decoder: &WebPDecoder<Cursor<&[u8]>>) -> Size {
    let (width, height) = decoder.dimensions();
    Size { width: width as usize, height: height as usize }
}

impl From<DecodingError> for DecodeError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::truncated()
            }
            error => Self::Damaged(error.to_string()),
        }
    }
}
