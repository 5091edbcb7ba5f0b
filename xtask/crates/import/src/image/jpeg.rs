//! Decodes a baseline or progressive JPEG, and turns it the right way up.
//!
//! This uses zune-jpeg itself, because through `image` a file that is cut short decodes to grey.

mod metadata;

use std::io::Cursor;

use gridsprite_model::color::Rgba;
use gridsprite_model::limits::{self, Extent};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::image::decoded::Image;
use crate::image::extent::checked_extent;
use crate::image::fault::Fault;
use crate::image::profile::{Channels, Profile};
use crate::image::{exif, samples, xmp};

/// A progressive file is held whole as 16-bit coefficients, up to four to a pixel.
const COEFFICIENT_BYTES: u64 = 8;

type Decoder<'a> = JpegDecoder<Cursor<&'a [u8]>>;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    let (_, size) = open(bytes)?;
    checked_extent(size, 1)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let (mut decoder, size) = open(bytes)?;
    let pixels = checked_extent(size, 1)?.pixels;
    if decoder.buffers_all_coefficients() == Some(true)
        && !limits::has_room((4 + COEFFICIENT_BYTES) * pixels)
    {
        return Err(Fault::Memory);
    }
    let ink_profile = match channels(&decoder) {
        Channels::Cmyk => embedded_profile(bytes, Channels::Cmyk)?,
        Channels::Grey | Channels::Rgb => None,
    };
    let colors = match ink_profile {
        Some(profile) => read_inks(decoder, size, &profile)?,
        None => samples::read(size, false, move |buffer| Ok(decoder.decode_into(buffer)?))?,
    };
    let in_xmp = metadata::xmp(bytes).and_then(xmp::orientation);
    exif::upright(Image::still(Raster::Rgba(colors)), metadata::exif(bytes), in_xmp)
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    let (decoder, _) = open(bytes)?;
    match (channels(&decoder), metadata::icc(bytes)?) {
        (Channels::Cmyk, _) => Ok(None),
        (channels, Some(icc)) => Profile::of_icc(&icc, channels),
        (_, None) => exif::profile(metadata::exif(bytes)),
    }
}

fn embedded_profile(bytes: &[u8], channels: Channels) -> Result<Option<Profile>, Fault> {
    metadata::icc(bytes)?.map_or(Ok(None), |icc| Profile::of_icc(&icc, channels))
}

fn channels(decoder: &Decoder<'_>) -> Channels {
    match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => Channels::Grey,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => Channels::Cmyk,
        _ => Channels::Rgb,
    }
}

/// Reads CMYK, and converts it to sRGB.
fn read_inks(
    mut decoder: Decoder<'_>,
    size: Size,
    profile: &Profile,
) -> Result<Pixmap<Rgba>, Fault> {
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(ColorSpace::CMYK));
    let mut colors = samples::read(size, true, move |buffer| Ok(decoder.decode_into(buffer)?))?;
    for color in colors.pixels_mut() {
        // Adobe's programs store 255 for no ink, and all others have followed them.
        let [r, g, b] = profile.convert_8_bit(color.map(|level| u8::MAX - level));
        *color = [r, g, b, u8::MAX];
    }
    Ok(colors)
}

fn open(bytes: &[u8]) -> Result<(Decoder<'_>, Size), Fault> {
    let any_side = usize::from(u16::MAX);
    // Without its vector code, a photo decodes to the same bytes on every system.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(false)
        .set_max_width(any_side)
        .set_max_height(any_side)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    // Some cameras pad their headers, which loses nothing. A fault in the pixels does.
    decoder.decode_headers()?;
    decoder.set_options(options.set_strict_mode(true));
    let (width, height) = decoder.dimensions().ok_or_else(Fault::cut_short)?;
    Ok((decoder, Size { width, height }))
}

impl From<DecodeErrors> for Fault {
    fn from(error: DecodeErrors) -> Self {
        match error {
            DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => Self::cut_short(),
            DecodeErrors::Unsupported(scheme) => Self::Unsupported {
                cause: format!("{scheme:?}").trim().to_owned(),
                help: "save it as a baseline or progressive JPEG",
            },
            error => Self::Damaged(error.to_string().trim_matches(['"', '\n', ' ']).to_owned()),
        }
    }
}
