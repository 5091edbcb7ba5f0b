//! Reads a baseline or progressive JPEG with zune-jpeg, and turns it the right way up.
//!
//! The pixels are decoded in strict mode, since otherwise a file that is cut short decodes to grey.

mod metadata;

use std::io::Cursor;

use gridsprite_model::color::Rgba;
use gridsprite_model::limits::{self, ArtTotals};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::Raster;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::image::error::{DecodeError, checked_extent};
use crate::image::profile::{ColorModel, Profile};
use crate::image::reader::{Image, ImageFormat, has_bytes_at};
use crate::image::{exif, pixels};

/// The extra bytes a pixel that a progressive file needs: up to four 16-bit coefficients.
const COEFFICIENT_BYTES: u64 = 8;

type SliceDecoder<'a> = JpegDecoder<Cursor<&'a [u8]>>;

pub(super) const FORMAT: ImageFormat = ImageFormat {
    name: "a JPEG image",
    extensions: &["jpg", "jpeg"],
    extensions_hold_any_format: true,
    has_signature,
    measure,
    decode: |bytes, _| decode(bytes),
    profile,
};

/// Checks for the start marker, and for a first segment that is JFIF, EXIF or a quantisation table.
/// Any other first segment must be followed by a marker, in a file that has the end marker.
fn has_signature(bytes: &[u8]) -> bool {
    let [0xFF, 0xD8, 0xFF, marker, high, low, ..] = *bytes else { return false };
    let at = |offset: usize, expected: &[u8]| has_bytes_at(bytes, offset, expected);
    let next_segment = 4 + usize::from(u16::from_be_bytes([high, low]));
    let is_well_framed =
        marker >= 0xC0 && at(next_segment, b"\xFF") && bytes.ends_with(b"\xFF\xD9");
    at(6, b"JFIF") || at(6, b"Exif") || at(3, b"\xDB\0") || is_well_framed
}

fn measure(bytes: &[u8]) -> Result<ArtTotals, DecodeError> {
    let (_, size) = open(bytes)?;
    checked_extent(size, 1)
}

fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let (mut decoder, size) = open(bytes)?;
    let pixels = checked_extent(size, 1)?.pixels;
    if decoder.buffers_all_coefficients() == Some(true)
        && !limits::can_allocate((4 + COEFFICIENT_BYTES) * pixels)
    {
        return Err(DecodeError::OutOfMemory);
    }
    let cmyk_profile = match color_model(&decoder) {
        ColorModel::Cmyk => embedded_profile(bytes, ColorModel::Cmyk)?,
        ColorModel::Grey | ColorModel::Rgb => None,
    };
    let colors = match cmyk_profile {
        Some(profile) => read_cmyk(decoder, size, &profile)?,
        None => pixels::read_samples(size, false, move |buffer| Ok(decoder.decode_into(buffer)?))?,
    };
    let in_xmp = metadata::xmp(bytes).and_then(exif::xmp_orientation);
    exif::upright(Image::still(Raster::Rgba(colors)), metadata::exif(bytes), in_xmp)
}

fn profile(bytes: &[u8]) -> Result<Option<Profile>, DecodeError> {
    let (decoder, _) = open(bytes)?;
    match (color_model(&decoder), metadata::icc(bytes)?) {
        (ColorModel::Cmyk, _) => Ok(None),
        (model, Some(icc)) => Profile::of_icc(&icc, model),
        (_, None) => exif::profile(metadata::exif(bytes)),
    }
}

fn embedded_profile(bytes: &[u8], model: ColorModel) -> Result<Option<Profile>, DecodeError> {
    metadata::icc(bytes)?.map_or(Ok(None), |icc| Profile::of_icc(&icc, model))
}

fn color_model(decoder: &SliceDecoder<'_>) -> ColorModel {
    match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => ColorModel::Grey,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => ColorModel::Cmyk,
        _ => ColorModel::Rgb,
    }
}

/// Decodes a CMYK file, and converts it to sRGB.
fn read_cmyk(
    mut decoder: SliceDecoder<'_>,
    size: Size,
    profile: &Profile,
) -> Result<Pixmap<Rgba>, DecodeError> {
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(ColorSpace::CMYK));
    let mut colors =
        pixels::read_samples(size, true, move |buffer| Ok(decoder.decode_into(buffer)?))?;
    for color in colors.pixels_mut() {
        // Adobe's programs store 255 for no ink, and all others have followed them.
        let [r, g, b] = profile.convert_8_bit(color.map(|level| u8::MAX - level));
        *color = [r, g, b, u8::MAX];
    }
    Ok(colors)
}

/// Reads the headers, and returns the picture's size with a decoder that is ready for its pixels.
fn open(bytes: &[u8]) -> Result<(SliceDecoder<'_>, Size), DecodeError> {
    let max_side = usize::from(u16::MAX);
    // Turning off the vector code makes a photo decode to the same bytes on every system.
    let options = DecoderOptions::default()
        .set_use_unsafe(false)
        .set_strict_mode(false)
        .set_max_width(max_side)
        .set_max_height(max_side)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    // The headers are read leniently, because some cameras pad them. The pixels are read strictly.
    decoder.decode_headers()?;
    decoder.set_options(options.set_strict_mode(true));
    let (width, height) = decoder.dimensions().ok_or_else(DecodeError::truncated)?;
    Ok((decoder, Size { width, height }))
}

impl From<DecodeErrors> for DecodeError {
    fn from(error: DecodeErrors) -> Self {
        match error {
            DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => Self::truncated(),
            DecodeErrors::Unsupported(scheme) => Self::Unsupported {
                cause: format!("{scheme:?}").trim().to_owned(),
                help: "save it as a baseline or progressive JPEG",
            },
            error => Self::Damaged(error.to_string().trim_matches(['"', '\n', ' ']).to_owned()),
        }
    }
}
