//! Compresses encoded frames, and expands them again to check the result.
//!
//! [`rle`], [`lz`] and [`context`] write the formats that the runtime decodes, and [`lz4`] the one
//! that LVGL does. Both LZ formats choose their tokens with [`parse`], which gets its candidates
//! from [`matches`](mod@matches).

pub(super) mod context;
pub(super) mod layout;
pub(super) mod lz;
mod lz4;
mod matches;
mod parse;
pub(super) mod rle;

use std::cmp::min_by_key;

use gridsprite_runtime::context::{ContextDecoder, Header};
use gridsprite_runtime::decoder::{CompressedPlane, Decoder, cells};
use gridsprite_runtime::decoders;
use gridsprite_runtime::layout::Compression;

use self::context::{Reading, new_model};
use self::layout::{StreamLayout, stream_layouts};
use super::decoder_needs::DecoderNeeds;
use super::encoding::{BitOrder, ByteOrder, Encoding, Scan};
use super::frame::{Compressed, Container, EncodedFrame, Form, Parts};
use super::lvgl_picture;
use super::movie::Footage;
use crate::compress::Compress;
use crate::depth::Depth;
use crate::limits::{OutOfMemory, try_with_capacity};

/// LVGL's header is three little-endian words: the method, the compressed size and the plain size.
const LVGL_HEADER_BYTES: usize = 12;

impl Container {
    /// Returns the fewest bytes that `auto` must save, to cover a compressed frame's overhead.
    fn least_saving(self) -> usize {
        match self {
            Self::Separate => 1,
            // The frame needs an entry in a table, and a share of the table's own cost.
            Self::Joined => 8,
            // Images are aligned to four bytes.
            Self::Lvgl | Self::LvglDecoder => 4,
        }
    }
}

/// Compresses a frame for any container. `plain` is the one frame of `footage`, encoded.
pub fn compress_for(
    plain: &EncodedFrame,
    footage: &Footage<'_>,
    choice: Compress,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    if container != Container::LvglDecoder {
        return compress(plain, footage.recipe.encoding, choice, container);
    }
    let picture = lvgl_picture::encode(footage, choice)?;
    if choice.chooses() { unless_larger(picture, plain, container) } else { Ok(picture) }
}

/// Returns the compressed frame if it is worth having, and otherwise the plain one.
fn unless_larger(
    compressed: EncodedFrame,
    plain: &EncodedFrame,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let pays = compressed.bytes.len() + container.least_saving() <= plain.bytes.len();
    if pays { Ok(compressed) } else { plain.try_clone() }
}

/// Compresses a plain frame into streams. `auto` and `smallest` try each of their methods, and keep
/// the frame plain if none pays.
pub fn compress(
    plain: &EncodedFrame,
    encoding: Encoding,
    choice: Compress,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let with = |method: Compression| compress_with(plain, encoding, method, container);
    match choice {
        Compress::None | Compress::Jpeg => return plain.try_clone(),
        Compress::Rle => return with(Compression::Rle),
        Compress::Lz => return with(Compression::Lz),
        Compress::Auto | Compress::Smallest => {}
    }
    // Of two that are equally small, the quicker one stays.
    let smaller = |one, other| min_by_key(one, other, |frame: &EncodedFrame| frame.bytes.len());
    let mut best = smaller(with(Compression::Rle)?, with(Compression::Lz)?);
    if choice == Compress::Smallest
        && container != Container::Lvgl
        && let Some(coded) = context_coded(plain, encoding, container)?
    {
        best = smaller(best, coded);
    }
    unless_larger(best, plain, container)
}

/// Returns an upper bound on the compressed size. At worst, LZ adds 2 bits to each byte, and RLE
/// adds 1 byte to every 4.
fn worst_case_bytes(plain: usize) -> usize {
    plain / 4 * 5 + 32
}

/// Compresses a frame with RLE or LZ.
fn compress_with(
    plain: &EncodedFrame,
    encoding: Encoding,
    method: Compression,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let layouts = stream_layouts(plain.size.width, plain.has_alpha(), encoding, method);
    let encode = |plane: &[u8], layout: StreamLayout| {
        let mut stream: Vec<u8> = try_with_capacity(worst_case_bytes(plane.len()))?;
        match (method, container) {
            (Compression::Lz, Container::Lvgl) => lz4::encode(plane, &mut stream),
            (Compression::Lz, _) => lz::encode(plane, layout, &mut stream),
            _ => rle::encode(plane, layout.unit, &mut stream),
        }
        Ok(stream)
    };
    let streams = match container {
        Container::Lvgl => [encode(&plain.bytes, layouts[0])?, Vec::new()],
        _ if !plain.has_alpha() => [encode(plain.pixels(), layouts[0])?, Vec::new()],
        _ => [encode(plain.pixels(), layouts[0])?, encode(plain.alpha(), layouts[1])?],
    };
    wrap(plain, streams, layouts, method, container)
}

/// Compresses a frame with the context coder. Returns `None` if its rows are too long for that.
fn context_coded(
    plain: &EncodedFrame,
    encoding: Encoding,
    container: Container,
) -> Result<Option<EncodedFrame>, OutOfMemory> {
    let method = Compression::Context;
    let layouts = stream_layouts(plain.size.width, plain.has_alpha(), encoding, method);
    let flags = match encoding.scan {
        Scan::Pages => Header::PAGES | Header::REVERSED,
        Scan::Rows(BitOrder::Lsb) => Header::REVERSED,
        Scan::Rows(BitOrder::Msb) | Scan::Words => 0,
    };
    let packed = |depth: Depth| vec![Reading::symbols(depth, flags)];
    let readings: Vec<Reading> = encoding.depth().map(packed).unwrap_or_else(|| {
        let is_swapped = encoding.byte_order == ByteOrder::Little;
        let colors =
            Reading::colors(!encoding.is_words(), false, is_swapped && encoding.is_words());
        let listed = Reading::through_palette(plain.pixels(), usize::from(encoding.bits() / 8));
        listed.into_iter().chain([colors]).collect()
    });
    let smallest = |plane: &[u8], readings: &[Reading], StreamLayout { stride, .. }| {
        let streams = readings.iter().filter(|reading| reading.fits(stride)).map(|reading| {
            let mut stream: Vec<u8> = Vec::new();
            reading.encode(plane, stride, &mut new_model(), &mut stream);
            stream
        });
        streams.min_by_key(Vec::len)
    };
    let pixels = smallest(plain.pixels(), &readings, layouts[0]);
    let mask = match plain.alpha() {
        [] => Some(Vec::new()),
        alpha => smallest(alpha, &packed(encoding.alpha), layouts[1]),
    };
    let wrapped = |(pixels, mask)| wrap(plain, [pixels, mask], layouts, method, container);
    pixels.zip(mask).map(wrapped).transpose()
}

/// Puts the streams of a frame's pixels and of its mask, which may be empty, in their container.
fn wrap(
    plain: &EncodedFrame,
    [pixels, mask]: [Vec<u8>; 2],
    layouts: [StreamLayout; 2],
    method: Compression,
    container: Container,
) -> Result<EncodedFrame, OutOfMemory> {
    let mut bytes: Vec<u8> = try_with_capacity(LVGL_HEADER_BYTES + pixels.len() + mask.len())?;
    match container {
        Container::Lvgl => {
            let number = if method == Compression::Rle { 1 } else { 2 };
            let header = [number, pixels.len(), plain.bytes.len()];
            bytes.extend(header.map(|field| (field as u32).to_le_bytes()).as_flattened());
        }
        Container::Joined if !mask.is_empty() => bytes.extend((pixels.len() as u32).to_be_bytes()),
        Container::Joined | Container::Separate | Container::LvglDecoder => {}
    }
    bytes.extend(&pixels);
    let alpha_start = bytes.len();
    bytes.extend(&mask);

    let needs_of = |stream: &[u8], StreamLayout { stride, unit, .. }| {
        DecoderNeeds::of_stream(method, stream, stride, unit)
    };
    let mut needs = needs_of(&pixels, layouts[0]);
    if !mask.is_empty() {
        needs = needs.and(needs_of(&mask, layouts[1]));
        needs.context_masks = needs.has_context();
    }
    let parts = Parts { pixels_start: 0, alpha_start, end: bytes.len() };
    let compressed = Compressed { method, container, plain: plain.parts, needs };
    Ok(EncodedFrame { size: plain.size, bytes, parts, form: Form::Streams(compressed) })
}

/// Decompresses a frame, with the decoders that a device runs.
pub fn expand(frame: &EncodedFrame, compressed: Compressed, encoding: Encoding) -> EncodedFrame {
    let Compressed { method, container, plain: parts, .. } = compressed;
    let has_mask = parts.alpha_start < parts.end;
    let [pixels, mask] = stream_layouts(frame.size.width, has_mask, encoding, method);
    let mut bytes: Vec<u8> = vec![0; parts.end];
    if container == Container::Lvgl {
        let stream = &frame.bytes[LVGL_HEADER_BYTES..];
        if method == Compression::Rle {
            decode(stream, method, pixels, &mut bytes);
        } else if lz4_flex::decompress_into(stream, &mut bytes).ok() != Some(parts.end) {
            // Decoding failed. Invert the bytes, so that the caller's comparison fails too.
            bytes.iter_mut().for_each(|byte| *byte = !*byte);
        }
    } else {
        let prefix = if container == Container::Joined && has_mask { 4 } else { 0 };
        let (colors, alpha) = bytes.split_at_mut(parts.alpha_start);
        decode(&frame.pixels()[prefix..], method, pixels, colors);
        decode(frame.alpha(), method, mask, alpha);
    }
    EncodedFrame { size: frame.size, bytes, parts, form: Form::Plain }
}

/// Runs the runtime's decoder, with a window of the same size as on a device.
fn decode(stream: &[u8], method: Compression, layout: StreamLayout, out: &mut [u8]) {
    let plane =
        CompressedPlane { stream, compression: method, stride: layout.stride, unit: layout.unit };
    let mut decoder = Decoder::START;
    let mut context = [ContextDecoder::BLANK];
    let mut window: Vec<u8> = vec![0; layout.window];
    for part in out.chunks_mut(layout.window) {
        decoders::decode(&mut decoder, &mut context, plane, cells(&mut window), 0..part.len());
        part.copy_from_slice(&window[..part.len()]);
    }
}

#[cfg(test)]
mod tests;
