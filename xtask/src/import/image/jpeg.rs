//! A JPEG in, baseline or progressive, and one frame out, the right way up.
//!
//! This uses zune-jpeg itself, because through `image` a file that is cut short decodes to grey.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::import::image::decoded::Image;
use crate::import::image::exif::upright;
use crate::import::image::extent::checked_extent;
use crate::import::image::fault::Fault;
use crate::import::image::samples;
use crate::limits::{self, Extent};
use crate::model::pixmap::Size;
use crate::model::raster::Raster;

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
    let exif: Option<Vec<u8>> = decoder.exif().cloned();
    let colors = samples::read(size, false, move |buffer| Ok(decoder.decode_into(buffer)?))?;
    Ok(Image::still(upright(Raster::Rgba(colors), exif.as_deref())?))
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
