//! Decodes a lossy, lossless or animated WebP.

use std::io::Cursor;

use gridsprite_model::limits::{self, Extent};
use gridsprite_model::pixmap::Size;
use gridsprite_model::raster::Raster;
use image::ImageDecoder;
use image::codecs::webp::WebPDecoder;

use crate::image::canvas::{Canvas, Disposal, Patch};
use crate::image::decoded::Image;
use crate::image::extent::checked_extent;
use crate::image::fault::Fault;
use crate::image::profile::{Channels, Profile};
use crate::image::{exif, samples, xmp};

const RIFF_HEADER_BYTES: usize = 12;
/// A flag of the `VP8X` chunk.
const HAS_ALPHA: u8 = 0x10;

// Flags of a frame.
const CLEARS: u8 = 1;
const REPLACES: u8 = 2;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    checked_extent(
        size_of(&WebPDecoder::new(Cursor::new(bytes))?),
        frames(bytes).count().max(1) as u64,
    )
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let in_xmp = named(bytes, b"XMP ").next().and_then(xmp::orientation);
    exif::upright(decode_as_stored(bytes)?, named(bytes, b"EXIF").next(), in_xmp)
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    named(bytes, b"ICCP").next().map_or(Ok(None), |icc| Profile::of_icc(icc, Channels::Rgb))
}

fn decode_as_stored(bytes: &[u8]) -> Result<Image, Fault> {
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    if !decoder.has_animation() {
        return Ok(Image::still(read_still(decoder)?));
    }
    measure(bytes)?;
    // Browsers clear to transparency, whatever background colour the file suggests.
    let mut canvas = Canvas::new(size_of(&decoder))?;
    for frame in frames(bytes) {
        let (header, planes) = frame.split_first_chunk().ok_or_else(Fault::cut_short)?;
        let patch = patch_of(header);
        canvas.check(&patch)?;
        let still = as_still(header, planes);
        canvas.draw(&patch, &read_still(WebPDecoder::new(Cursor::new(&still[..]))?)?)?;
    }
    canvas.finish()
}

fn read_still(decoder: WebPDecoder<Cursor<&[u8]>>) -> Result<Raster, Fault> {
    let size = size_of(&decoder);
    // The library has a buffer of its own as large as ours, and cannot fail to allocate it.
    if !limits::has_room(8 * checked_extent(size, 1)?.pixels) {
        return Err(Fault::Memory);
    }
    let has_alpha = decoder.color_type().has_alpha();
    samples::read(size, has_alpha, |buffer| Ok(decoder.read_image(buffer)?)).map(Raster::Rgba)
}

/// Reads a frame's header, which is five numbers of 24 bits and a byte of flags.
fn patch_of(header: &[u8; 16]) -> Patch {
    let [half_left, half_top, last_column, last_row, ms] = [0, 3, 6, 9, 12]
        .map(|at| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]));
    let flags = header[15];
    Patch {
        left: 2 * half_left as usize,
        top: 2 * half_top as usize,
        size: Size { width: last_column as usize + 1, height: last_row as usize + 1 },
        blends: flags & REPLACES == 0,
        disposal: if flags & CLEARS == 0 { Disposal::Keep } else { Disposal::Clear },
        ms,
    }
}

/// Makes a file of one frame's chunks, so that the library decodes them without composing.
fn as_still(header: &[u8; 16], planes: &[u8]) -> Vec<u8> {
    let has_alpha = chunks(planes).any(|(name, _)| name == b"ALPH" || name == b"VP8L");
    let flags = [if has_alpha { HAS_ALPHA } else { 0 }, 0, 0, 0];
    let size = &header[6..12];
    let body = [b"WEBPVP8X\x0A\0\0\0", &flags[..], size, planes].concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

/// Each chunk's name and body, as far as the bytes go.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (name, rest) = bytes.split_at_checked(4)?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = (u32::from_le_bytes(*length) as usize).min(rest.len());
        bytes = rest.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some((name, &rest[..length]))
    })
}

/// Lists the bodies of the file's chunks of a name.
fn named<'a>(file: &'a [u8], wanted: &[u8]) -> impl Iterator<Item = &'a [u8]> {
    let all = chunks(file.get(RIFF_HEADER_BYTES..).unwrap_or_default());
    all.filter_map(move |(name, body)| (name == wanted).then_some(body))
}

fn frames(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    named(file, b"ANMF")
}

fn size_of(decoder: &impl ImageDecoder) -> Size {
    let (width, height) = decoder.dimensions();
    Size { width: width as usize, height: height as usize }
}
