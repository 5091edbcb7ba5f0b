//! Reads a PNG of any colour type, depth and interlace, and an animated PNG, with the png crate.
//!
//! An indexed file keeps its indices.

mod metadata;

use std::io::{Cursor, ErrorKind};

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::ArtTotals;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::{IndexedRaster, Raster};
use png::{
    BitDepth, BlendOp, ColorType, Decoder, DecodingError, DisposeOp, FrameControl, Info, Reader,
    Transformations,
};

use crate::image::compositor::{Disposal, FrameCompositor, Subframe};
use crate::image::error::{DecodeError, checked_extent};
use crate::image::exif;
use crate::image::pixels::unpack_row;
use crate::image::profile::{ColorModel, Profile};
use crate::image::reader::{Image, ImageFormat};

type PngReader<'a> = Reader<Cursor<&'a [u8]>>;

pub(super) const FORMAT: ImageFormat = ImageFormat {
    name: "a PNG image",
    extensions: &["png"],
    extensions_hold_any_format: false,
    has_signature: |bytes| bytes.starts_with(b"\x89PNG\r\n\x1A\n"),
    measure,
    decode: |bytes, _| decode(bytes),
    profile,
};

fn measure(bytes: &[u8]) -> Result<ArtTotals, DecodeError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let size = declared_size(decoder.read_header_info()?);
    checked_extent(size, 1)?;
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    checked_extent(size, frame_count(decoder.read_info()?.info()))
}

fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let image = decode_as_stored(&metadata::with_end(bytes))?;
    exif::upright(image, metadata::chunk(bytes, "eXIf")?, metadata::text_orientation(bytes))
}

fn profile(bytes: &[u8]) -> Result<Option<Profile>, DecodeError> {
    // Most sprites have no profile, so this saves making a second decoder for them.
    if !metadata::has_profile_chunk(bytes) {
        return Ok(None);
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    if header.color_type == ColorType::Indexed
        || converts_at_16_bits(&metadata::with_end(bytes), header)?
    {
        return Ok(None);
    }
    metadata::profile(bytes, color_model(header))
}

/// Decodes the frames without applying the file's orientation.
fn decode_as_stored(bytes: &[u8]) -> Result<Image, DecodeError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    let size = declared_size(header);
    checked_extent(size, 1)?;
    let is_indexed = header.color_type == ColorType::Indexed;
    let profile_16_bit = if converts_at_16_bits(bytes, header)? {
        metadata::profile(bytes, color_model(header))?
    } else {
        None
    };
    if profile_16_bit.is_some() {
        decoder.set_transformations(Transformations::ALPHA);
    } else if !is_indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let mut reader = decoder.read_info()?;
    check_no_skipped_chunks(bytes, reader.info())?;
    if is_animation(reader.info()) {
        checked_extent(size, frame_count(reader.info()))?;
        return read_animation(&mut reader, size, profile_16_bit.as_ref());
    }
    let raster = read_raster(&mut reader, size, profile_16_bit.as_ref())?;
    reader.finish()?;
    Ok(Image::still(raster))
}

fn read_animation(
    reader: &mut PngReader<'_>,
    size: Size,
    profile_16_bit: Option<&Profile>,
) -> Result<Image, DecodeError> {
    if reader.info().frame_control.is_none() {
        // The first picture is only for viewers that cannot animate.
        read_raster(reader, size, None)?;
    }
    let mut compositor = FrameCompositor::new(size)?;
    for _ in 0..frame_count(reader.info()) {
        let colors = read_raster(reader, size, profile_16_bit)?;
        let control = reader.info().frame_control.ok_or_else(DecodeError::truncated)?;
        compositor.draw(&subframe_of(&control), &colors)?;
    }
    compositor.finish()
}

fn subframe_of(control: &FrameControl) -> Subframe {
    // The delay is a fraction of a second, in which a denominator of 0 stands for 100.
    let denominator = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    Subframe {
        left: control.x_offset as usize,
        top: control.y_offset as usize,
        size: Size { width: control.width as usize, height: control.height as usize },
        blends: control.blend_op == BlendOp::Over,
        disposal: match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        },
        ms: 1000 * u32::from(control.delay_num) / denominator,
    }
}

/// Reads the next frame. One that is smaller than `size` fills only the raster's first pixels.
fn read_raster(
    reader: &mut PngReader<'_>,
    size: Size,
    profile_16_bit: Option<&Profile>,
) -> Result<Raster, DecodeError> {
    if reader.info().color_type == ColorType::Indexed {
        let mut palette = palette_of(reader.info())?;
        let indices = read_indices(reader, size)?;
        // The specification makes an index past the palette opaque black, and optimisers rely on
        // it.
        let needed = usize::from(indices.highest()) + 1;
        palette.resize(palette.len().max(needed), [0, 0, 0, u8::MAX]);
        Ok(Raster::Indexed(IndexedRaster { palette: palette.into(), indices }))
    } else if let Some(profile) = profile_16_bit {
        read_16_bit_colors(reader, size, profile).map(Raster::Rgba)
    } else {
        read_colors(reader, size).map(Raster::Rgba)
    }
}

/// Checks whether the file must be converted to sRGB while it is decoded, because cutting it to 8
/// bits first would leave bands in the shadows.
///
/// That is so if it has a profile and some sample that 8 bits cannot hold. Pixel art that was
/// merely saved with 16 bits has no such sample. The samples are scanned last, since that decodes
/// the file.
fn converts_at_16_bits(bytes: &[u8], header: &Info<'_>) -> Result<bool, DecodeError> {
    if header.bit_depth != BitDepth::Sixteen
        || matches!(metadata::profile(bytes, color_model(header)), Ok(None))
    {
        return Ok(false);
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    while let Some(row) = reader.next_row()? {
        if row.data().as_chunks().0.iter().any(|[high, low]| high != low) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Refuses a file whose transparency or animation chunk the png crate has skipped as faulty.
fn check_no_skipped_chunks(bytes: &[u8], info: &Info<'_>) -> Result<(), DecodeError> {
    let has_alpha = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let chunks =
        [("tRNS", has_alpha || info.trns.is_some()), ("acTL", info.animation_control.is_some())];
    for (name, was_read) in chunks {
        if !was_read && metadata::chunk(bytes, name)?.is_some() {
            return Err(metadata::damaged(name));
        }
    }
    Ok(())
}

/// Checks for several frames, or for one that is not the picture which older viewers show.
fn is_animation(info: &Info<'_>) -> bool {
    frame_count(info) > 1 || (info.animation_control.is_some() && info.frame_control.is_none())
}

fn color_model(header: &Info<'_>) -> ColorModel {
    match header.color_type {
        ColorType::Grayscale | ColorType::GrayscaleAlpha => ColorModel::Grey,
        ColorType::Rgb | ColorType::Rgba | ColorType::Indexed => ColorModel::Rgb,
    }
}

fn frame_count(info: &Info<'_>) -> u64 {
    info.animation_control.map_or(1, |animation| u64::from(animation.num_frames).max(1))
}

fn declared_size(header: &Info<'_>) -> Size {
    Size { width: header.width as usize, height: header.height as usize }
}

fn palette_of(info: &Info<'_>) -> Result<Vec<Rgba>, DecodeError> {
    let Some(table) = &info.palette else {
        return Err(DecodeError::Damaged("it has indices but no palette".to_owned()));
    };
    let alphas: &[u8] = info.trns.as_deref().unwrap_or_default();
    let colors: &[[u8; 3]] = table.as_chunks().0;
    let mut palette: Vec<Rgba> = Vec::with_capacity(colors.len());
    for (index, &[r, g, b]) in colors.iter().enumerate().take(256) {
        palette.push([r, g, b, alphas.get(index).copied().unwrap_or(u8::MAX)]);
    }
    Ok(palette)
}

/// Reads a frame's indices. The packed rows are decoded into the front of the final buffer and
/// unpacked from the last row up, so that no second buffer is needed.
fn read_indices(reader: &mut PngReader<'_>, size: Size) -> Result<Pixmap<u8>, DecodeError> {
    let mut indices: Pixmap<u8> = Pixmap::filled(size, 0)?;
    let buffer = indices.pixels_mut();
    let layout = reader.next_frame(buffer)?;
    let bits = layout.bit_depth as usize;
    if bits < 8 {
        let mut packed: Vec<u8> = vec![0; layout.line_size];
        let width = layout.width as usize;
        for y in (0..layout.height as usize).rev() {
            packed.copy_from_slice(&buffer[y * layout.line_size..][..layout.line_size]);
            unpack_row(&packed, bits, &mut buffer[y * width..][..width]);
        }
    }
    Ok(indices)
}

/// Reads a frame as 8-bit RGBA. Grey is expanded in place, from the end of the buffer.
fn read_colors(reader: &mut PngReader<'_>, size: Size) -> Result<Pixmap<Rgba>, DecodeError> {
    let mut colors: Pixmap<Rgba> = Pixmap::filled(size, TRANSPARENT)?;
    let buffer = colors.pixels_mut();
    let layout = reader.next_frame(buffer.as_flattened_mut())?;
    if layout.color_type == ColorType::GrayscaleAlpha {
        for at in (0..buffer.len()).rev() {
            let [grey, alpha] = buffer.as_flattened().as_chunks().0[at];
            buffer[at] = [grey, grey, grey, alpha];
        }
    }
    Ok(colors)
}

/// Reads a frame with 16 bits a channel, and converts it to sRGB.
fn read_16_bit_colors(
    reader: &mut PngReader<'_>,
    size: Size,
    profile: &Profile,
) -> Result<Pixmap<Rgba>, DecodeError> {
    let mut stored: Pixmap<[u8; 8]> = Pixmap::filled(size, [0; 8])?;
    let bytes = stored.pixels_mut().as_flattened_mut();
    let channels = reader.next_frame(bytes)?.color_type.samples();
    let colors = bytes.chunks_exact(2 * channels).take(size.area()).map(|pixel| {
        let level =
            |channel: usize| u16::from_be_bytes([pixel[2 * channel], pixel[2 * channel + 1]]);
        let color = if channels == 4 { [0, 1, 2].map(level) } else { [level(0); 3] };
        let [r, g, b] = profile.convert_16_bit(color);
        [r, g, b, pixel[2 * (channels - 1)]]
    });
    Ok(Pixmap::collect(size, colors)?)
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
