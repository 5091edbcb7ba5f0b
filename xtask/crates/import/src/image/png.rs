//! Decodes a PNG of any colour type, depth and interlace.
//!
//! This uses the png crate itself, because `image` turns indices into colours.

mod metadata;
mod text;

use std::io::{Cursor, ErrorKind};

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::limits::Extent;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::{IndexedRaster, Raster};
use png::{
    BitDepth, BlendOp, ColorType, Decoder, DecodingError, DisposeOp, FrameControl, Info, Reader,
    Transformations,
};

use crate::image::canvas::{Canvas, Disposal, Patch};
use crate::image::decoded::Image;
use crate::image::exif;
use crate::image::extent::checked_extent;
use crate::image::fault::Fault;
use crate::image::indices::unpack_row;
use crate::image::profile::{Channels, Profile};

type PngReader<'a> = Reader<Cursor<&'a [u8]>>;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let size = declared_size(decoder.read_header_info()?);
    checked_extent(size, 1)?;
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    checked_extent(size, frame_count(decoder.read_info()?.info()))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let image = decode_as_stored(&metadata::with_end(bytes))?;
    exif::upright(image, metadata::chunk(bytes, "eXIf")?, text::orientation(bytes))
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    if header.color_type == ColorType::Indexed || needs_16_bits(&metadata::with_end(bytes), header)?
    {
        return Ok(None);
    }
    metadata::profile(bytes, channels(header))
}

fn decode_as_stored(bytes: &[u8]) -> Result<Image, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info()?;
    let size = declared_size(header);
    checked_extent(size, 1)?;
    let is_indexed = header.color_type == ColorType::Indexed;
    // Cutting to 8 bits before converting would leave bands in the shadows.
    let deep_profile = if needs_16_bits(bytes, header)? {
        metadata::profile(bytes, channels(header))?
    } else {
        None
    };
    if deep_profile.is_some() {
        decoder.set_transformations(Transformations::ALPHA);
    } else if !is_indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let mut reader = decoder.read_info()?;
    check_understood(bytes, reader.info())?;
    if is_animation(reader.info()) {
        checked_extent(size, frame_count(reader.info()))?;
        return read_animation(&mut reader, size, deep_profile.as_ref());
    }
    let raster = read_raster(&mut reader, size, deep_profile.as_ref())?;
    reader.finish()?;
    Ok(Image::still(raster))
}

fn read_animation(
    reader: &mut PngReader<'_>,
    size: Size,
    deep_profile: Option<&Profile>,
) -> Result<Image, Fault> {
    if reader.info().frame_control.is_none() {
        // The first picture is only for viewers that cannot animate.
        read_raster(reader, size, None)?;
    }
    let mut canvas = Canvas::new(size)?;
    for _ in 0..frame_count(reader.info()) {
        let colors = read_raster(reader, size, deep_profile)?;
        let control = reader.info().frame_control.ok_or_else(Fault::cut_short)?;
        canvas.draw(&patch_of(&control), &colors)?;
    }
    canvas.finish()
}

fn patch_of(control: &FrameControl) -> Patch {
    // The delay is a fraction of a second, in which a denominator of 0 stands for 100.
    let denominator = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    Patch {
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
    deep_profile: Option<&Profile>,
) -> Result<Raster, Fault> {
    if reader.info().color_type == ColorType::Indexed {
        let mut palette = palette_of(reader.info())?;
        let indices = read_indices(reader, size)?;
        // The specification makes an index past the palette opaque black, and optimisers rely on it.
        let needed = usize::from(indices.highest()) + 1;
        palette.resize(palette.len().max(needed), [0, 0, 0, u8::MAX]);
        Ok(Raster::Indexed(IndexedRaster { palette: palette.into(), indices }))
    } else if let Some(profile) = deep_profile {
        read_deep_colors(reader, size, profile).map(Raster::Rgba)
    } else {
        read_colors(reader, size).map(Raster::Rgba)
    }
}

/// Checks for a sample that 8 bits cannot hold. Pixel art that was only saved with 16 has none,
/// and is treated as any other art.
fn needs_16_bits(bytes: &[u8], header: &Info<'_>) -> Result<bool, Fault> {
    if header.bit_depth != BitDepth::Sixteen {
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

/// Refuses transparency or an animation that the library has passed over as faulty.
fn check_understood(bytes: &[u8], info: &Info<'_>) -> Result<(), Fault> {
    let has_alpha = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let chunks =
        [("tRNS", has_alpha || info.trns.is_some()), ("acTL", info.animation_control.is_some())];
    for (name, is_understood) in chunks {
        if !is_understood && metadata::chunk(bytes, name)?.is_some() {
            return Err(metadata::damaged(name));
        }
    }
    Ok(())
}

/// Checks for several frames, or for one that is not the picture which older viewers show.
fn is_animation(info: &Info<'_>) -> bool {
    frame_count(info) > 1 || (info.animation_control.is_some() && info.frame_control.is_none())
}

fn channels(header: &Info<'_>) -> Channels {
    match header.color_type {
        ColorType::Grayscale | ColorType::GrayscaleAlpha => Channels::Grey,
        ColorType::Rgb | ColorType::Rgba | ColorType::Indexed => Channels::Rgb,
    }
}

fn frame_count(info: &Info<'_>) -> u64 {
    info.animation_control.map_or(1, |animation| u64::from(animation.num_frames).max(1))
}

fn declared_size(header: &Info<'_>) -> Size {
    Size { width: header.width as usize, height: header.height as usize }
}

fn palette_of(info: &Info<'_>) -> Result<Vec<Rgba>, Fault> {
    let Some(table) = &info.palette else {
        return Err(Fault::Damaged("it has indices but no palette".to_owned()));
    };
    let alphas: &[u8] = info.trns.as_deref().unwrap_or_default();
    let colors: &[[u8; 3]] = table.as_chunks().0;
    let mut palette: Vec<Rgba> = Vec::with_capacity(colors.len());
    for (index, &[r, g, b]) in colors.iter().enumerate().take(256) {
        palette.push([r, g, b, alphas.get(index).copied().unwrap_or(u8::MAX)]);
    }
    Ok(palette)
}

/// Packed rows are decoded into the front of the final buffer and spread out from its end, so that
/// no second buffer is needed.
fn read_indices(reader: &mut PngReader<'_>, size: Size) -> Result<Pixmap<u8>, Fault> {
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

/// Grey is spread out in place, as indices are.
fn read_colors(reader: &mut PngReader<'_>, size: Size) -> Result<Pixmap<Rgba>, Fault> {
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

/// Reads 16 bits a channel, and converts them to sRGB.
fn read_deep_colors(
    reader: &mut PngReader<'_>,
    size: Size,
    profile: &Profile,
) -> Result<Pixmap<Rgba>, Fault> {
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

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::cut_short()
            }
            error => Self::Damaged(error.to_string()),
        }
    }
}
