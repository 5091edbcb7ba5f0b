//! Decodes a lossy, lossless or animated WebP.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder};

use crate::import::image::decoded::Image;
use crate::import::image::exif;
use crate::import::image::extent::checked_extent;
use crate::import::image::fault::Fault;
use crate::import::image::profile::{Channels, Profile};
use crate::import::image::samples;
use crate::limits::{self, Extent};
use crate::model::pixmap::Size;
use crate::model::raster::Raster;

const RIFF_HEADER_BYTES: usize = 12;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    checked_extent(
        size_of(&WebPDecoder::new(Cursor::new(bytes))?),
        frames(bytes).count().max(1) as u64,
    )
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    exif::upright(decode_as_stored(bytes)?, named(bytes, b"EXIF").next())
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    named(bytes, b"ICCP").next().map_or(Ok(None), |icc| Profile::of_icc(icc, Channels::Rgb))
}

fn decode_as_stored(bytes: &[u8]) -> Result<Image, Fault> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let size = size_of(&decoder);
    // The library has a buffer of its own as large as ours, and cannot fail to allocate it.
    if !limits::has_room(8 * checked_extent(size, 1)?.pixels) {
        return Err(Fault::Memory);
    }
    if decoder.has_animation() {
        measure(bytes)?;
        frames(bytes).try_for_each(check_frame)?;
        // Browsers clear to transparency, whatever background colour the file suggests.
        decoder.set_background_color(image::Rgba([0; 4]))?;
        return samples::animation(size, decoder.into_frames());
    }
    let has_alpha = decoder.color_type().has_alpha();
    let colors = samples::read(size, has_alpha, |buffer| Ok(decoder.read_image(buffer)?))?;
    Ok(Image::still(Raster::Rgba(colors)))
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

/// The library panics on a lossy frame with alpha whose colours are not of the frame's own size.
fn check_frame(frame: &[u8]) -> Result<(), Fault> {
    let (header, rest) = frame.split_first_chunk::<16>().ok_or_else(Fault::cut_short)?;
    let mut planes = chunks(rest);
    if planes.next().is_none_or(|(name, _)| name != b"ALPH") {
        return Ok(());
    }
    let colors = planes
        .next()
        .and_then(|(_, body)| body.first_chunk::<10>())
        .ok_or_else(Fault::cut_short)?;
    let of_frame =
        [6, 9].map(|at| 1 + u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]));
    let of_colors =
        [6, 8].map(|at| u32::from(u16::from_le_bytes([colors[at], colors[at + 1]]) & 0x3FFF));
    if of_frame == of_colors {
        return Ok(());
    }
    Err(Fault::Damaged("a frame's colours are not of its own size".to_owned()))
}

fn size_of(decoder: &impl ImageDecoder) -> Size {
    let (width, height) = decoder.dimensions();
    Size { width: width as usize, height: height as usize }
}
